//! What the behaviours remember from tick to tick.

use serde::{Deserialize, Serialize};
use skyholm_content::Module;
use skyholm_core::{Area, Cell, EnemyId, PlayerId, Tick, VehicleId};
use skyholm_protocol::behaviour::{BehaviourName, Demeanour};
use skyholm_protocol::decision::Ward;
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::Step;
use super::advance::Sweep;
use super::ambush::Ambush;
use super::impulse::Urges;
use super::nerve::{Mood, Nerve};
use super::orders::Orders;
use super::recover::Composure;
use super::vehicle::Crewing;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each belongs to a different behaviour")]
pub struct Conduct {
    /// An index into the full list, and when it started.
    pub(super) running: Option<(usize, Tick)>,
    pub(super) step: Step,
    pub(super) stack: SmallVec<[BehaviourName; 8]>,
    pub(super) resting: ThinVec<(usize, Tick)>,

    pub(super) nerve: Nerve,
    pub(super) urges: Urges,
    pub(super) orders: Orders,
    pub(super) composure: Composure,
    pub(super) crewing: Crewing,
    pub(super) is_garrison: bool,
    /// Who last hurt it, and when.
    pub(super) hurt_by: Option<(PlayerId, Tick)>,
    /// When it was last winding up.
    pub(super) last_attack: Option<Tick>,

    // Each of these happens once in a fight, which begins when it has `met` a target.
    pub(super) met: Option<Tick>,
    pub(super) is_ready: bool,
    pub(super) has_given_up: bool,
    pub(super) has_stood_down: bool,

    pub(super) ambush: Option<Ambush>,
    pub sprang: Option<Tick>,
    /// When the last flight that it took part in began.
    pub(super) joined: Option<Tick>,
    pub(super) escape_ready: Tick,
    pub(super) crowded_since: Option<Tick>,
    pub(super) perched_until: Tick,
    /// A cell of the ground that it is climbing out of.
    pub(super) pen: Option<Cell>,
    /// A flier's roost, where it is drifting to, and whether it is frightened.
    pub(super) drift: Option<(Cell, Cell, bool)>,
    pub(super) sweep: Option<Box<Sweep>>,
    /// The block that it has planned a way into, and the cell to go by if it is not there yet.
    pub(super) way_in: Option<(Area, Option<Cell>)>,
    /// The ally that a support keeps up with.
    pub(super) charge: Option<EnemyId>,
    pub wards: ThinVec<Ward>,
}

impl Conduct {
    pub fn feel(&mut self, context: AiContext<'_>, percept: &Percept) {
        let now = context.now;
        self.nerve.feel(context, percept);
        if percept.body.windup.is_some() {
            self.last_attack = Some(now);
        }
        for stimulus in &percept.stimuli {
            match *stimulus {
                Stimulus::Born { garrison, .. } => self.is_garrison = garrison,
                Stimulus::FlippedOut(vehicle) => self.crewing.flipped_out = Some((vehicle, now)),
                Stimulus::Ordered(order) => self.orders.take(order, now),
                Stimulus::Hurt { player, .. } => {
                    // Of several on one tick it minds the lowest id, whichever hit came first.
                    let rival = self.hurt_by.filter(|(_, when)| *when == now);
                    self.hurt_by = Some((rival.map_or(player, |(it, _)| it.min(player)), now));
                    self.orders.countermand();
                }
                Stimulus::Ambush { player, .. } => self.ambush = Some(Ambush::on(player, now)),
                _ => {}
            }
        }
    }

    pub fn provoke(&mut self, source: PlayerId, module: Module, now: Tick) {
        if now >= self.composure.ready {
            self.composure.provoked = Some((source, module, now));
        }
    }

    pub fn stack(&self) -> Vec<BehaviourName> {
        self.stack.to_vec()
    }

    pub fn doing(&self) -> BehaviourName {
        self.stack.last().copied().unwrap_or(BehaviourName::Root)
    }

    /// Whether it feels nothing that fades, and has nothing in hand but its running behaviour.
    pub fn is_calm(&self, now: Tick) -> bool {
        self.nerve.danger == 0.0
            && self.nerve.losses.is_empty()
            && matches!(self.mood(), Mood::Steady)
            && self.composure.provoked.is_none()
            && self.urges.are_spent(now)
            && self.crewing.errand.is_none()
    }

    pub fn is_ambushing(&self) -> bool {
        self.ambush.is_some()
    }

    pub fn bound_for(&self) -> Option<VehicleId> {
        self.crewing.errand.map(|errand| errand.vehicle)
    }

    pub fn mood(&self) -> Mood {
        self.nerve.mood
    }

    pub fn danger(&self) -> f32 {
        self.nerve.danger
    }

    /// Keeps only what does not depend on the kind's lists.
    pub fn forget_plans(&mut self) {
        let Self { ambush, composure, orders, is_garrison, .. } = std::mem::take(self);
        *self = Self { orders, is_garrison, ambush, ..Self::default() };
        self.composure.ready = composure.ready;
    }

    /// How its behaviour looks from outside: by the top of the stack, or else by its branch.
    pub fn demeanour(&self) -> Demeanour {
        use BehaviourName as B;
        if matches!(self.mood(), Mood::Berserk(_)) && self.doing() != B::Stunned {
            return Demeanour::Berserk;
        }
        let of = |name: &BehaviourName| {
            Some(match name {
                B::Stunned => Demeanour::Stunned,
                B::FallAsleep => Demeanour::Asleep,
                B::Guard | B::Patrol => Demeanour::Guarding,
                B::Alert | B::Ready => Demeanour::Alert,
                B::Pressure | B::Obey | B::CureIsolation => Demeanour::Advancing,
                B::Search | B::Presearch => Demeanour::Searching,
                B::SuppressingFire | B::DestroyCover => Demeanour::Suppressing,
                B::Engage | B::Recovery | B::SwarmAttack | B::CoverPeek => Demeanour::Fighting,
                B::Stalk | B::Surprise | B::SupportAttack => Demeanour::Stalking,
                B::Burrow => Demeanour::Burrowing,
                B::Formation => Demeanour::Marching,
                B::DeployTurret => Demeanour::Deploying,
                B::Support => Demeanour::Shielding,
                B::SelfPreservation => Demeanour::Hiding,
                B::Avoid | B::VehicleAvoid | B::DodgeCounter => Demeanour::Dodging,
                B::BlockCounter | B::VehicleTurtle => Demeanour::Blocking,
                B::Blink => Demeanour::Blinking,
                B::Retreat | B::Scatter | B::HuskSelfPreservation | B::Withdraw | B::Flight => {
                    Demeanour::Fleeing
                }
                B::Cower => Demeanour::Cowering,
                B::Ambush => Demeanour::Lurking,
                B::Vehicle | B::Dismount | B::VehiclePickup => Demeanour::Mounting,
                B::VehicleFlip => Demeanour::Lifting,
                B::Ride => Demeanour::Riding,
                B::VehicleRam => Demeanour::Ramming,
                B::Infect => Demeanour::Raising,
                B::Stranded => Demeanour::Stranded,
                _ => return None,
            })
        };
        self.stack.iter().rev().find_map(of).unwrap_or_default()
    }
}
