//! The blackboard: what one enemy's behaviours and impulses leave for each other, from tick to tick.
//! What only one behaviour needs is that behaviour's own `State` instead.

mod chases;
mod crewing;
mod morale;
mod orders;
mod stranding;
mod surplus;

pub use chases::Chases;
pub use crewing::{Crewing, Errand};
pub use morale::{Loss, Manner, Mood, Morale, Peek, Rout, RoutStage, Shelter};
pub use orders::{Ambush, Orders, Pastime, ScriptStep};
use serde::{Deserialize, Serialize};
use skyholm_content::{AttackSlot, Kind, Module, Usage};
use skyholm_core::{Cell, EnemyId, Facing, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::Linked;
use skyholm_protocol::decision::{Firing, Ward};
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use smallvec::SmallVec;
pub use stranding::{Prospect, Stranding, Swept};
pub use surplus::Surplus;
use thin_vec::ThinVec;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Blackboard {
    /// The behaviour that last took a tick, root first.
    pub stack: SmallVec<[BehaviourName; 8]>,
    pub morale: Morale,
    pub urges: Urges,
    pub recovery: Recovery,
    pub engagement: Engagement,
    pub chases: Chases,
    pub stranding: Stranding,

    pub orders: Orders,
    pub ambush: Option<Ambush>,
    pub is_garrison: bool,
    /// Where it stands guard, if it is a garrison that nothing has alerted or has a domain.
    pub post: Option<(Cell, Facing)>,

    pub crewing: Crewing,
    pub climb: Climb,
    pub support: Support,

    /// Who last hurt it, and when.
    pub hurt_by: Option<(PlayerId, Tick)>,
    /// When it was last winding up.
    pub last_attack: Option<Tick>,
    /// When it last came out of hiding to attack.
    pub sprang: Option<Tick>,
    /// When the last shared rout that it took part in began.
    pub joined_rout: Option<Tick>,
    /// It does not back off from a player again before this.
    pub escape_ready: Tick,
    #[serde(default)]
    pub surplus: Surplus,
    #[serde(default)]
    pub way_round: Option<WayRound>,
    /// It does not look for a way to flank again before this.
    #[serde(default)]
    pub flank_ready: Tick,
    /// The player that it or an ally last set out to hold still, and when that was due to take hold.
    #[serde(default)]
    pub opening: Option<(PlayerId, Tick)>,
}

impl Blackboard {
    pub fn sense(&mut self, world: AiContext<'_>, percept: &Percept) {
        let now = world.now;
        self.morale.sense(world, percept);
        if percept.body.windup.is_some() {
            self.last_attack = Some(now);
        }
        for stimulus in &percept.stimuli {
            self.chases.sense(stimulus, &world.content.rules.pursuit);
            match *stimulus {
                // A pin only sets up somebody else's turn.
                Stimulus::Attacked { usage, .. } if usage != Usage::Setup => {
                    self.surplus.take_turn();
                }
                Stimulus::Born { garrison, .. } => self.is_garrison = garrison,
                Stimulus::FlippedOut(vehicle) => self.crewing.flipped_out = Some((vehicle, now)),
                Stimulus::Ordered(order) => self.orders.take(order, now),
                Stimulus::FoundBody => self.orders.grow_wary(),
                Stimulus::Hurt { player, .. } => {
                    // Of several on one tick it minds the lowest id, whichever hit came first.
                    let rival = self.hurt_by.filter(|(_, when)| *when == now);
                    self.hurt_by =
                        Some((rival.map_or(player, |(rival, _)| rival.min(player)), now));
                    self.orders.countermand();
                }
                Stimulus::Ambush { player, .. } => {
                    self.ambush = Some(Ambush { player, ordered: now, in_place_since: None });
                }
                _ => {}
            }
        }
    }

    /// The top of its stack.
    pub fn doing(&self) -> BehaviourName {
        self.stack.last().copied().unwrap_or(BehaviourName::Root)
    }

    pub fn is_doing(&self, name: BehaviourName) -> bool {
        self.doing() == name
    }

    pub fn was_hit_since(&self, tick: Tick) -> bool {
        self.hurt_by.is_some_and(|(_, when)| when > tick)
    }

    pub fn is_hit_while_peeking(&self) -> bool {
        matches!(self.morale.mood, Mood::Sheltering(Shelter { peek: Peek::Since(began), .. }) if self.was_hit_since(began))
    }

    /// Whether it feels nothing that fades, and has nothing in hand but its running behaviour.
    pub fn is_calm(&self, now: Tick) -> bool {
        self.morale.is_calm()
            && self.recovery.provoked.is_none()
            && self.urges.attack.is_none()
            && now >= self.urges.ducks_until
            && self.crewing.errand.is_none()
            && self.stranding.is_free()
    }

    /// Keeps only what does not depend on the kind's lists.
    pub fn forget_plans(&mut self) {
        let Self { chases, stranding, orders, ambush, is_garrison, post, recovery, .. } =
            std::mem::take(self);
        let recovery = Recovery { ready: recovery.ready, ..Recovery::default() };
        *self = Self {
            recovery,
            chases,
            stranding,
            orders,
            ambush,
            is_garrison,
            post,
            ..Self::default()
        };
    }
}

/// What its impulses have asked for, beyond a mood.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Urges {
    /// Each impulse that is being passed over, by its place in the kind's list, and until when.
    pub cooldowns: ThinVec<(usize, Tick)>,
    /// An attack that it means to begin before then.
    pub attack: Option<(Usage, Tick)>,
    pub ducks_until: Tick,
    /// Only within a tick: the mind turns it into a scream.
    #[serde(skip)]
    pub calls_for_help: bool,
    /// The only ordinary attack that it may use, and from when.
    pub weapon: Option<(AttackSlot, Tick)>,
}

/// How a threat module's firing reaches the behaviour that answers it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Recovery {
    /// Who fired which module, and when, until a recovery answers it.
    pub provoked: Option<(PlayerId, Module, Tick)>,
    pub ready: Tick,
    /// How many it has made.
    pub count: u32,
}

impl Recovery {
    pub fn provoke(&mut self, kind: &Kind, firing: &Firing, now: Tick) {
        if self.would_answer(kind, firing.module, now) {
            self.provoked = Some((firing.source, firing.module, now));
        }
    }

    pub fn would_answer(&self, kind: &Kind, module: Module, now: Tick) -> bool {
        kind.recovery.as_ref().is_some_and(|own| {
            // `ready` is by its ordinary cooldown, and the module may have another.
            let is_rested = self.ready == Tick(0)
                || now + own.cooldown >= self.ready + own.cooldown_for(module);
            is_rested && !own.ignores.contains(&module)
        })
    }

    pub fn is_provoked(&self, kind: &Kind) -> bool {
        kind.recovery.is_some() && self.provoked.is_some()
    }

    pub fn expire(&mut self, limit: Ticks, now: Tick) {
        self.provoked.take_if(|(.., when)| now.since(*when) > limit);
    }
}

/// What happens only once in a fight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Engagement {
    /// When the fight began.
    pub met: Option<Tick>,
    pub is_ready: bool,
    pub has_given_up: bool,
    pub has_stood_down: bool,
    /// Where its target stood when they were last outside its personal space.
    #[serde(default)]
    pub stood_off: Option<Cell>,
    /// The running behaviour is taking it to a cell from which it expects to attack.
    #[serde(default)]
    pub is_changing_lane: bool,
    /// Where it saw its target when it last found no lane nearby, and set off towards them.
    #[serde(default)]
    pub no_lane_on: Option<Cell>,
}

impl Engagement {
    pub fn review(&mut self, has_target: bool, has_trail: bool, now: Tick) {
        self.met = has_target.then(|| self.met.unwrap_or(now));
        self.is_ready &= has_target;
        self.has_given_up &= !has_trail;
        self.has_stood_down &= !has_trail;
    }
}

/// A detour that it is taking, to get at a target who is believed to be on the cell `of`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WayRound {
    pub of: Cell,
    pub to: Cell,
    pub purpose: WayRoundFor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WayRoundFor {
    /// To come at a hidden target from the side that its allies do not.
    Flank,
    /// To where it can attack from, since it cannot from beside them.
    Vantage,
}

/// Why it is on top of low cover.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Climb {
    /// It stays up to fire until then.
    pub perched_until: Tick,
    /// A cell of the ground that it is climbing out of.
    pub pen: Option<Cell>,
    /// It has yet to get there.
    #[serde(default)]
    pub is_running_up: bool,
}

/// The allies that it serves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Support {
    /// The one that it keeps up with.
    pub charge: Option<EnemyId>,
    /// Best first.
    pub wards: ThinVec<Ward>,
    /// It is on guard, or its kind has no links, so it shields nobody whatever its wards are.
    #[serde(skip)]
    pub is_off_duty: bool,
}

impl Support {
    /// Those that it shields, in id order.
    pub fn links(&self) -> Linked {
        let linked = self.wards.iter().filter(|ward| ward.linked && !self.is_off_duty);
        let mut ids: Linked = linked.map(|ward| ward.id).collect();
        ids.sort_unstable();
        ids
    }
}
