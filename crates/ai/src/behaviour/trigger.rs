//! What sets each impulse off, and what it would start.

use skyholm_content::{Power, Trigger, Usage};
use skyholm_core::{Metres, Share, Tick, Ticks};
use skyholm_protocol::behaviour::ImpulseName as Name;
use skyholm_protocol::body::Status;

use super::Thought;
use super::impulse::Reaction;
use super::nerve::{Loss, Mood};
use super::retreat::Manner;
use super::thought::Quarry;

/// A target must have been out of sight this long to be flushed out: less is a peek.
const GONE_TO_GROUND: Ticks = Ticks(10);
/// An enemy that has known of its target for longer is not surprised by them.
const SURPRISE: Ticks = Ticks(5);
/// A fight opens with gunfire, and grenades come after this long.
const OPENING_SHOTS: Ticks = Ticks(60);

impl Thought<'_, '_> {
    /// The impulse's name in a trace and its reaction, if its condition holds.
    pub(super) fn provocation(&self, trigger: Trigger) -> Option<(Option<Name>, Reaction)> {
        let nerve = &self.mind.conduct.nerve;
        let is_steady = matches!(nerve.mood, Mood::Steady);
        let (holds, name, reaction) = match trigger {
            Trigger::Grenade
            | Trigger::AntiVehicleGrenade
            | Trigger::GrenadeUncover
            | Trigger::RetreatGrenade => {
                (true, self.cause_to_throw(trigger)?, Reaction::Urge(Usage::Grenade))
            }
            Trigger::VehicleEntry { .. } | Trigger::ReEnterVehicle if self.vehicles.is_empty() => {
                return None;
            }
            Trigger::VehicleEntry { within } => (
                true,
                Name::VehicleEntryEngageImpulse,
                Reaction::Fetch(self.vehicle_to_enter(within)?),
            ),
            Trigger::ReEnterVehicle => {
                (true, Name::ReEnterFlippedVehicle, Reaction::Fetch(self.vehicle_to_re_enter()?))
            }
            Trigger::Flurry { damage, health } => {
                let is_hurt =
                    nerve.taken >= damage && self.body.health <= self.kind.health * health;
                (
                    is_hurt && self.order_for(Usage::Flurry, None).is_some(),
                    Name::JuggernautFlurry,
                    Reaction::Urge(Usage::Flurry),
                )
            }
            Trigger::WeaponControl { swap } => {
                (true, Name::WeaponControl, Reaction::Wield(self.better_weapon()?, swap))
            }

            Trigger::LastManBerserk => {
                (self.is_last_standing(), Name::LastManBerserk, Reaction::Berserk)
            }
            Trigger::StuckBerserk => {
                (self.is_news(nerve.stuck), Name::StuckWithPlasmaGrenadeBerserk, Reaction::Berserk)
            }
            Trigger::SuicideCharge { lost } => {
                (self.has_squad_lost(lost), Name::SuicideCharge, Reaction::Berserk)
            }
            Trigger::ProximityMelee { within } => (
                matches!(nerve.mood, Mood::Sheltering(_)) && self.is_quarry_within(within),
                Name::ProximityMelee,
                Reaction::Charge,
            ),

            Trigger::Evasion { danger } if is_steady && self.is_in_danger(danger) => {
                (true, Name::EvasionImpulse, Reaction::Hop(self.sidestep(self.quarry?.at())?))
            }
            Trigger::Dive => (true, Name::DiveImpulse, Reaction::Hop(self.last_moment_escape()?)),
            Trigger::DangerCrouch { danger } => {
                let has_cover = self.context.terrain.cover_hides(self.body.at, self.quarry?.at());
                (
                    is_steady && self.is_in_danger(danger) && has_cover,
                    Name::DangerCrouchImpulse,
                    Reaction::Duck,
                )
            }
            Trigger::DangerCover { danger, shield } => (
                self.is_in_danger(danger) && self.is_worn_to(shield),
                Name::DangerCoverImpulse,
                Reaction::Shelter,
            ),
            Trigger::ProximitySelfPreserve { within } => {
                (self.is_quarry_within(within), Name::ProximitySelfPreserve, Reaction::Shelter)
            }
            Trigger::ScaryTargetCover { power } => {
                (self.is_scared(power), Name::ScaryTargetCover, Reaction::Shelter)
            }

            Trigger::LowShieldRetreat { .. }
            | Trigger::ScaryTargetRetreat { .. }
            | Trigger::LeaderDeadRetreat
            | Trigger::PeerDeadRetreat
            | Trigger::DangerRetreat { .. }
            | Trigger::ProximityRetreat { .. }
            | Trigger::SurpriseRetreat { .. }
            | Trigger::OverheatedWeaponRetreat
            | Trigger::SquadPanic { .. } => {
                (true, self.cause_for_panic(trigger)?, Reaction::Rout(Manner::Panic))
            }
            // A scatter lasts, so its name stands in the stack instead.
            Trigger::Scatter { lost } => {
                return self
                    .has_squad_lost(lost)
                    .then_some((None, Reaction::Rout(Manner::Scatter)));
            }
            // These two are asked for by the behaviour that they come out of.
            Trigger::ChargeWhenCornered | Trigger::ScareByElite | Trigger::Evasion { .. } => {
                return None;
            }
        };
        holds.then_some((Some(name), reaction))
    }

    fn cause_to_throw(&self, trigger: Trigger) -> Option<Name> {
        let (holds, name) = match (trigger, self.mood()) {
            (Trigger::Grenade, Mood::Steady) => (self.is_in_a_firefight(), Name::GrenadeImpulse),
            (Trigger::AntiVehicleGrenade, Mood::Steady) => {
                (self.is_quarry_riding(), Name::AntiVehicleGrenade)
            }
            (Trigger::GrenadeUncover, Mood::Steady) => {
                (self.has_just_lost_sight(), Name::GrenadeUncover)
            }
            // One that is startled needs a moment to see what it is throwing at.
            (Trigger::RetreatGrenade, Mood::Routed(rout)) => (
                self.now().since(rout.began) <= self.rules().perception.reaction,
                Name::RetreatGrenade,
            ),
            _ => return None,
        };
        (holds && self.may_throw()).then_some(name)
    }

    fn cause_for_panic(&self, trigger: Trigger) -> Option<Name> {
        let conduct = &self.mind.conduct;
        let (holds, name) = match trigger {
            Trigger::LowShieldRetreat { shield } => (
                self.is_worn_to(shield) && self.is_news(conduct.nerve.under_fire),
                Name::LowShieldRetreat,
            ),
            Trigger::ScaryTargetRetreat { power } => {
                (self.is_scared(power), Name::ScaryTargetRetreat)
            }
            Trigger::LeaderDeadRetreat => (self.is_leaderless(), Name::LeaderDeadRetreat),
            Trigger::PeerDeadRetreat => {
                (self.has_lost(|loss| self.is_peer(loss)), Name::PeerDeadRetreat)
            }
            Trigger::DangerRetreat { danger } => (self.is_in_danger(danger), Name::DangerRetreat),
            Trigger::ProximityRetreat { within } => {
                (self.is_quarry_within(within), Name::ProximityRetreat)
            }
            Trigger::SurpriseRetreat { within } => {
                let is_sudden = conduct.met.is_some_and(|met| self.now().since(met) <= SURPRISE);
                (is_sudden && self.is_quarry_within(within), Name::SurpriseRetreat)
            }
            Trigger::OverheatedWeaponRetreat => (
                self.body.statuses.has(Status::Overheated, self.now()),
                Name::OverheatedWeaponRetreat,
            ),
            Trigger::SquadPanic { lost } => (self.has_squad_lost(lost), Name::SquadPanic),
            _ => return None,
        };
        holds.then_some(name)
    }

    fn is_in_danger(&self, least: Share) -> bool {
        let nerve = &self.mind.conduct.nerve;
        nerve.danger >= least.0 && self.is_news(nerve.under_fire)
    }

    fn is_news(&self, when: Option<Tick>) -> bool {
        when.is_some_and(|when| self.now().since(when) <= self.rules().conduct.news)
    }

    fn is_quarry_within(&self, range: Metres) -> bool {
        self.seen_quarry().is_some_and(|quarry| quarry.at().is_within(range, self.body.at))
    }

    fn is_quarry_riding(&self) -> bool {
        self.quarry.is_some_and(|quarry| {
            self.seen.iter().any(|seen| seen.player == quarry.player && seen.is_riding)
        })
    }

    fn is_in_a_firefight(&self) -> bool {
        self.seen_quarry().is_some()
            && self.mind.conduct.met.is_some_and(|met| self.now().since(met) >= OPENING_SHOTS)
    }

    fn has_just_lost_sight(&self) -> bool {
        self.out_of_sight_for()
            .is_some_and(|time| (GONE_TO_GROUND..self.rules().conduct.presearch).contains(&time))
    }

    /// Never on to its own side, nor at a player who may not yet be attacked.
    fn may_throw(&self) -> bool {
        self.order_for(Usage::Grenade, Some(self.rules().conduct.presearch)).is_some_and(|order| {
            let radius = self.attack_in(order.slot).form.blast_radius().unwrap_or_default();
            let mut blast = order.aim.surroundings(radius.cells()).cells();
            self.context.status_of(order.target).is_some_and(|it| self.now() >= it.protected_until)
                && blast.all(|cell| self.context.occupants.get(cell).is_none())
        })
    }

    fn is_worn_to(&self, share: Share) -> bool {
        match self.kind.shield {
            Some(shield) => self.body.shield <= shield.strength * share,
            None => self.body.health <= self.kind.health * share,
        }
    }

    /// By a target who faces it, and is that powerful or has just been seen to kill.
    fn is_scared(&self, by: Power) -> bool {
        let is_dreadful = |quarry: &Quarry| {
            let slaying =
                self.mind.conduct.nerve.slayer.filter(|(slayer, _)| *slayer == quarry.player);
            self.is_news(slaying.map(|(_, when)| when))
                || self
                    .context
                    .status_of(quarry.player)
                    .is_some_and(|status| status.power.0 >= by.0)
        };
        self.seen_quarry()
            .is_some_and(|quarry| !quarry.has_back_to(self.body.at) && is_dreadful(&quarry))
    }

    fn has_lost(&self, which: impl Fn(&Loss) -> bool) -> bool {
        self.mind
            .conduct
            .nerve
            .losses
            .iter()
            .any(|loss| self.is_news(Some(loss.when)) && which(loss))
    }

    fn is_peer(&self, loss: &Loss) -> bool {
        self.context.content[loss.kind].class == self.kind.class
    }

    fn is_leaderless(&self) -> bool {
        let leads = |kind| self.context.content[kind].leads;
        self.has_lost(|loss| leads(loss.kind)) && !self.comrades().any(|peer| leads(peer.body.kind))
    }

    /// The last of its kind hereabouts, or of its squad.
    fn is_last_standing(&self) -> bool {
        let kind = self.body.kind;
        (self.has_lost(|loss| loss.kind == kind)
            && self.comrades().all(|peer| peer.body.kind != kind))
            || (self.has_lost(|loss| loss.from_squad) && self.squad_mates().next().is_none())
    }

    /// Counting only its own kind.
    fn has_squad_lost(&self, share: Share) -> bool {
        let (body, losses) = (self.body, &self.mind.conduct.nerve.losses);
        let is_kin = |loss: &Loss| loss.from_squad && loss.kind == body.kind;
        self.has_lost(is_kin) && {
            let lost = losses.iter().filter(|loss| is_kin(loss)).count();
            let left = self.squad().filter(|mate| mate.body.kind == body.kind);
            let were = lost + left.count();
            lost as f32 >= share.0 * were as f32
        }
    }
}
