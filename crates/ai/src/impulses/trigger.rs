//! What sets each impulse off, and what it would start.

use skyholm_content::{AttackSlot, Condition, Power, Reflex, Trigger, Usage};
use skyholm_core::{Metres, Share, Tick, Ticks};
use skyholm_protocol::behaviour::ImpulseName as Name;
use skyholm_protocol::body::Status;

use super::reaction::Reaction;
use crate::behaviour::Controls;
use crate::blackboard::{Blackboard, Loss, Manner, Mood};
use crate::context::BehaviourContext;
use crate::tactics::aim::choose_attack;
use crate::tactics::dodge::{last_moment_escape, sidestep};
use crate::tactics::errand::{vehicle_to_enter, vehicle_to_re_enter};
use crate::tactics::lane::is_closed_on;

/// A target must have been out of sight this long to be flushed out: less is a peek.
const GONE_TO_GROUND: Ticks = Ticks(10);
/// An enemy that has known of its target for longer is not surprised by them.
const SURPRISE: Ticks = Ticks(5);
/// A fight opens with gunfire, and grenades come after this long.
const OPENING_SHOTS: Ticks = Ticks(60);

const PANIC: Reaction = Reaction::Rout(Manner::Panic);
const THROW: Reaction = Reaction::Urge(Usage::Grenade);

/// The impulse's name in a trace and its reaction, if its condition holds.
#[expect(clippy::too_many_lines, reason = "it is a table, with an arm for each trigger")]
pub fn provocation(
    context: &BehaviourContext<'_>,
    controls: &Controls<'_>,
    trigger: Trigger,
) -> Option<(Option<Name>, Reaction)> {
    let (blackboard, body, now) = (&*controls.blackboard, context.body, context.now);
    let (feels, morale) = (Feelings { context, blackboard }, &blackboard.morale);
    let is_steady = morale.mood.is_steady();
    let (name, reaction, holds) = match trigger {
        Trigger::When(condition, reflex) => {
            let name = if reflex == Reflex::CallForHelp { Name::CallForHelp } else { Name::React };
            (name, feels.meets(condition).then(|| reaction_of(reflex, context, controls))??, true)
        }
        Trigger::Grenade => {
            (Name::GrenadeImpulse, THROW, is_steady && feels.in_a_firefight() && feels.may_throw())
        }
        Trigger::AntiVehicleGrenade => (
            Name::AntiVehicleGrenade,
            THROW,
            is_steady && is_target_riding(context) && feels.may_throw(),
        ),
        Trigger::GrenadeUncover => (
            Name::GrenadeUncover,
            THROW,
            is_steady && has_gone_to_ground(context) && feels.may_throw(),
        ),
        Trigger::RetreatGrenade => {
            // One that is startled needs a moment to see what it is throwing at.
            let has_just_broken = matches!(morale.mood, Mood::Routed(rout) if now.since(rout.began) <= context.rules.perception.reaction);
            (Name::RetreatGrenade, THROW, has_just_broken && feels.may_throw())
        }
        Trigger::VehicleEntry { within } => (
            Name::VehicleEntryEngageImpulse,
            Reaction::Fetch(vehicle_to_enter(context, blackboard, within)?),
            true,
        ),
        Trigger::ReEnterVehicle => (
            Name::ReEnterFlippedVehicle,
            Reaction::Fetch(vehicle_to_re_enter(context, blackboard)?),
            true,
        ),
        Trigger::Flurry { damage, health } => {
            let is_hurt = morale.taken >= damage && body.health <= context.kind.health * health;
            let holds =
                is_hurt && choose_attack(context, blackboard, Usage::Flurry, None).is_some();
            (Name::JuggernautFlurry, Reaction::Urge(Usage::Flurry), holds)
        }
        Trigger::WeaponControl { swap } => {
            (Name::WeaponControl, Reaction::Wield(better_weapon(context, blackboard)?, swap), true)
        }

        Trigger::LastManBerserk => (Name::LastManBerserk, Reaction::Berserk, feels.last_standing()),
        Trigger::StuckBerserk => {
            (Name::StuckWithPlasmaGrenadeBerserk, Reaction::Berserk, feels.just(morale.stuck))
        }
        Trigger::SuicideCharge { lost } => {
            (Name::SuicideCharge, Reaction::Berserk, feels.squad_lost(lost))
        }
        Trigger::ProximityMelee { within } => {
            let is_sheltering = matches!(morale.mood, Mood::Sheltering(_));
            (
                Name::ProximityMelee,
                Reaction::Charge,
                is_sheltering && context.sees_target_within(within),
            )
        }

        Trigger::Evasion { danger } => {
            let target = context.target.filter(|_| is_steady && feels.in_danger(danger))?;
            (Name::EvasionImpulse, Reaction::Hop(sidestep(context, controls, target.at)?), true)
        }
        Trigger::Dive => {
            (Name::DiveImpulse, Reaction::Hop(last_moment_escape(context, controls)?), true)
        }
        Trigger::DangerCrouch { danger } => {
            let target = context.target.filter(|_| is_steady && feels.in_danger(danger))?;
            (
                Name::DangerCrouchImpulse,
                Reaction::Duck,
                context.terrain.cover_hides(body.at, target.at),
            )
        }
        Trigger::DangerCover { danger, shield } => (
            Name::DangerCoverImpulse,
            Reaction::Shelter,
            feels.in_danger(danger) && is_worn_to(context, shield),
        ),
        Trigger::ProximitySelfPreserve { within } => (
            Name::ProximitySelfPreserve,
            Reaction::Shelter,
            is_closed_on(context, blackboard, within),
        ),
        Trigger::ScaryTargetCover { power } => {
            (Name::ScaryTargetCover, Reaction::Shelter, feels.scared(power))
        }

        Trigger::LowShieldRetreat { shield } => (
            Name::LowShieldRetreat,
            PANIC,
            feels.just(morale.under_fire) && is_worn_to(context, shield),
        ),
        Trigger::ScaryTargetRetreat { power } => {
            (Name::ScaryTargetRetreat, PANIC, feels.scared(power))
        }
        Trigger::LeaderDeadRetreat => (Name::LeaderDeadRetreat, PANIC, feels.leaderless()),
        Trigger::PeerDeadRetreat => {
            let is_peer =
                |loss: &Loss| context.world.content[loss.kind].class == context.kind.class;
            (Name::PeerDeadRetreat, PANIC, feels.loss_of(is_peer))
        }
        Trigger::DangerRetreat { danger } => (Name::DangerRetreat, PANIC, feels.in_danger(danger)),
        Trigger::ProximityRetreat { within } => {
            (Name::ProximityRetreat, PANIC, is_closed_on(context, blackboard, within))
        }
        Trigger::SurpriseRetreat { within } => {
            (Name::SurpriseRetreat, PANIC, feels.surprised(within))
        }
        Trigger::OverheatedWeaponRetreat => {
            (Name::OverheatedWeaponRetreat, PANIC, body.statuses.has(Status::Overheated, now))
        }
        Trigger::SquadPanic { lost } => (Name::SquadPanic, PANIC, feels.squad_lost(lost)),

        // A scatter lasts, so its name stands in the stack instead.
        Trigger::Scatter { lost } => {
            return feels.squad_lost(lost).then_some((None, Reaction::Rout(Manner::Scatter)));
        }
        // These two are asked for by the behaviour that they come out of.
        Trigger::ChargeWhenCornered | Trigger::ScareByElite => return None,
    };
    holds.then_some((Some(name), reaction))
}

/// What a `When` starts, if it can now.
fn reaction_of(
    reflex: Reflex,
    context: &BehaviourContext<'_>,
    controls: &Controls<'_>,
) -> Option<Reaction> {
    let blackboard = &*controls.blackboard;
    match reflex {
        Reflex::Retreat => Some(PANIC),
        Reflex::TakeCover => Some(Reaction::Shelter),
        Reflex::Charge => Some(Reaction::Charge),
        Reflex::Berserk => Some(Reaction::Berserk),
        Reflex::Dodge => sidestep(context, controls, context.target?.at).map(Reaction::Hop),
        Reflex::Duck => context
            .terrain
            .cover_hides(context.body.at, context.target?.at)
            .then_some(Reaction::Duck),
        Reflex::Grenade => Feelings { context, blackboard }.may_throw().then_some(THROW),
        Reflex::Flurry => choose_attack(context, blackboard, Usage::Flurry, None)
            .map(|_| Reaction::Urge(Usage::Flurry)),
        // With nobody to tell of, a scream would bring nobody.
        Reflex::CallForHelp => (!context.knowledge.is_empty()).then_some(Reaction::Call),
    }
}

/// Questions about its morale.
struct Feelings<'a> {
    context: &'a BehaviourContext<'a>,
    blackboard: &'a Blackboard,
}

impl Feelings<'_> {
    fn meets(&self, condition: Condition) -> bool {
        let (context, morale) = (self.context, &self.blackboard.morale);
        match condition {
            Condition::HealthBelow(share) => context.body.health <= context.kind.health * share,
            Condition::ShieldBelow(share) => is_worn_to(context, share),
            Condition::Danger(least) => self.in_danger(least),
            Condition::Hurt => self.just(self.blackboard.hurt_by.map(|(_, when)| when)),
            Condition::TargetWithin(range) => context.sees_target_within(range),
            Condition::Surprised(within) => self.surprised(within),
            Condition::TargetHidden => has_gone_to_ground(context),
            Condition::ScaredBy(power) => self.scared(power),
            Condition::AllyFell => self.loss_of(|_| true),
            Condition::LeaderFell => self.leaderless(),
            Condition::SquadLost(share) => self.squad_lost(share),
            Condition::LastStanding => self.last_standing(),
            Condition::Stuck => self.just(morale.stuck),
            Condition::Overheated => context.body.statuses.has(Status::Overheated, context.now),
        }
    }

    fn surprised(&self, within: Metres) -> bool {
        let met = self.blackboard.engagement.met;
        met.is_some_and(|met| self.context.now.since(met) <= SURPRISE)
            && self.context.sees_target_within(within)
    }

    fn just(&self, when: Option<Tick>) -> bool {
        when.is_some_and(|when| self.context.is_news(when))
    }

    fn in_danger(&self, least: Share) -> bool {
        self.blackboard.morale.danger >= least.0 && self.just(self.blackboard.morale.under_fire)
    }

    fn in_a_firefight(&self) -> bool {
        let met = self.blackboard.engagement.met;
        self.context.seen_target().is_ok()
            && met.is_some_and(|met| self.context.now.since(met) >= OPENING_SHOTS)
    }

    /// Never at a player who may not yet be attacked.
    fn may_throw(&self) -> bool {
        let BehaviourContext { world, rules, .. } = self.context;
        let order = choose_attack(
            self.context,
            self.blackboard,
            Usage::Grenade,
            Some(rules.conduct.presearch),
        );
        order
            .and_then(|order| world.status_of(order.target))
            .is_some_and(|player| world.now >= player.protected_until)
    }

    /// By a target who faces it, and is that powerful or has just been seen to kill.
    fn scared(&self, by: Power) -> bool {
        self.context.seen_target().is_ok_and(|target| {
            let slaying =
                self.blackboard.morale.slayer.filter(|(slayer, _)| *slayer == target.player);
            let is_mighty = self
                .context
                .world
                .status_of(target.player)
                .is_some_and(|player| player.power.0 >= by.0);
            !target.has_back_to(self.context.body.at)
                && (is_mighty || self.just(slaying.map(|(_, when)| when)))
        })
    }

    fn loss_of(&self, which: impl Fn(&Loss) -> bool) -> bool {
        self.blackboard
            .morale
            .losses
            .iter()
            .any(|loss| self.context.is_news(loss.when) && which(loss))
    }

    fn leaderless(&self) -> bool {
        let leads = |kind| self.context.world.content[kind].leads;
        self.loss_of(|loss| leads(loss.kind))
            && !self.context.comrades().any(|peer| leads(peer.kind))
    }

    /// The last of its kind hereabouts, or of its squad.
    fn last_standing(&self) -> bool {
        let kind = self.context.body.kind;
        (self.loss_of(|loss| loss.kind == kind)
            && self.context.comrades().all(|peer| peer.kind != kind))
            || (self.loss_of(|loss| loss.from_squad) && self.context.squad_mates().next().is_none())
    }

    /// Counting only its own kind.
    fn squad_lost(&self, share: Share) -> bool {
        let kind = self.context.body.kind;
        let is_kin = |loss: &Loss| loss.from_squad && loss.kind == kind;
        self.loss_of(is_kin) && {
            let lost = self.blackboard.morale.losses.iter().filter(|loss| is_kin(loss)).count();
            let left = self.context.squad().filter(|mate| mate.kind == kind).count();
            lost as f32 >= share.0 * (lost + left) as f32
        }
    }
}

fn is_target_riding(context: &BehaviourContext<'_>) -> bool {
    let target = context.target.map(|target| target.player);
    context.seen.iter().any(|seen| seen.is_riding && Some(seen.player) == target)
}

fn has_gone_to_ground(context: &BehaviourContext<'_>) -> bool {
    context
        .out_of_sight_for()
        .is_some_and(|time| (GONE_TO_GROUND..context.rules.conduct.presearch).contains(&time))
}

/// A kind with no shield goes by its health.
fn is_worn_to(BehaviourContext { kind, body, .. }: &BehaviourContext<'_>, share: Share) -> bool {
    match kind.shield {
        Some(shield) => body.shield <= shield.strength * share,
        None => body.health <= kind.health * share,
    }
}

/// The first ordinary attack that reaches its target, or else that suits the range, if it holds another.
fn better_weapon(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Option<AttackSlot> {
    let (at, aim) = (context.body.at, context.target?.at);
    let suited = context
        .arsenal
        .only(|_, attack| (attack.min_range..=attack.max_range).contains(&at.distance(aim)));
    // Once they are hidden, it wants the weapon that it can pin them with.
    let reaching = suited.attacks().find(|(_, attack)| {
        context.seen_target().is_ok() && attack.reaches(context.terrain, at, aim)
    });
    let (slot, _) = reaching.or_else(|| suited.attacks().next())?;
    blackboard.urges.weapon.is_none_or(|(held, _)| held != slot).then_some(slot)
}
