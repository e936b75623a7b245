//! What an impulse starts, and how its urges then bear on the running behaviour.

use skyholm_content::{AttackSlot, Trigger, Usage};
use skyholm_core::{Cell, Hp, Tick, Ticks};
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::body::Posture;
use skyholm_protocol::intent::Motion;

use crate::behaviour::Controls;
use crate::blackboard::{Blackboard, Errand, Manner, Mood, Rout, Shelter};
use crate::context::BehaviourContext;
use crate::tactics::aim::bid;

/// Long enough to spoil a burst, and short enough that its fight goes on.
const DUCK: Ticks = Ticks(12);

#[derive(Clone, Copy, Debug)]
pub enum Reaction {
    Shelter,
    Rout(Manner),
    Charge,
    Berserk,
    Urge(Usage),
    Hop(Cell),
    Duck,
    Call,
    Fetch(Errand),
    /// The weapon, and the time that it takes to bring to bear.
    Wield(AttackSlot, Ticks),
}

impl Reaction {
    pub(super) fn is_possible(
        self,
        context: &BehaviourContext<'_>,
        blackboard: &Blackboard,
    ) -> bool {
        let needs_legs =
            matches!(self, Self::Shelter | Self::Rout(_) | Self::Charge | Self::Hop(_));
        // With its target upon it, it would only turn round again to strike.
        let is_too_late = matches!(self, Self::Shelter) && context.kind.impulses.iter().any(|impulse| {
matches!(impulse.name, Trigger::ProximityMelee { within } if context.sees_target_within(within))
});
        !(is_too_late || (needs_legs && context.is_held()))
            && self.mood(context).is_none_or(|mood| mood.overrides(blackboard.morale.mood))
    }

    pub fn start(
        self,
        context: &BehaviourContext<'_>,
        Controls { blackboard, navigator, .. }: &mut Controls<'_>,
    ) {
        let now = context.now;
        match self {
            Self::Shelter | Self::Rout(_) | Self::Charge | Self::Berserk => {
                blackboard.morale.mood = self.mood(context).unwrap_or(blackboard.morale.mood);
            }
            Self::Urge(usage) => {
                blackboard.urges.attack = Some((usage, now + context.rules.conduct.urge));
                if usage == Usage::Flurry {
                    blackboard.morale.taken = Hp::ZERO;
                }
            }
            Self::Hop(to) => {
                navigator.release_claim();
                navigator.planner.reserve(to, context.body.id);
                navigator.steering.motion = Motion::Dodge(to);
            }
            Self::Duck => blackboard.urges.ducks_until = now + DUCK,
            Self::Call => blackboard.urges.calls_for_help = true,
            Self::Fetch(errand) => blackboard.crewing.errand = Some(errand),
            Self::Wield(slot, swap) => blackboard.urges.weapon = Some((slot, now + swap)),
        }
    }

    fn mood(self, context: &BehaviourContext<'_>) -> Option<Mood> {
        let (rules, now) = (&context.rules.conduct, context.now);
        match self {
            Self::Shelter => Some(Mood::Sheltering(Shelter::new(context.danger_source()?, now))),
            Self::Rout(manner) => {
                Some(Mood::Routed(Rout::new(manner, context.danger_source()?, now)))
            }
            Self::Charge => Some(Mood::Charging(now + rules.charge)),
            Self::Berserk => Some(Mood::Berserk(now + rules.berserk)),
            Self::Urge(_)
            | Self::Hop(_)
            | Self::Duck
            | Self::Call
            | Self::Fetch(_)
            | Self::Wield(..) => None,
        }
    }
}

/// Lays what impulses have asked for over the behaviour's own intent.
pub fn follow_urges(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
    if context.now < controls.blackboard.urges.ducks_until {
        (controls.action.attack, controls.action.posture) = (None, Posture::Crouched);
        controls.navigator.steering.motion = Motion::Stand;
        controls.navigator.hold(HoldPurpose::Cover);
    } else if let Some((usage, until)) = controls.blackboard.urges.attack {
        press_attack(context, controls, usage, until);
    }
    if matches!(controls.blackboard.morale.mood, Mood::Berserk(_)) {
        controls.action.posture = Posture::Berserk;
    }
}

/// Keeps to an impulse's attack until it is made or stale. Its turn for a token is worth waiting
/// for, unless it has somewhere to run to.
fn press_attack(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    usage: Usage,
    until: Tick,
) {
    let (presearch, now, body) = (context.rules.conduct.presearch, context.now, context.body);
    let is_queuing = body.refused.is_some() && controls.blackboard.morale.mood.is_steady();
    let is_stale = now >= until + if is_queuing { presearch } else { Ticks::ZERO };
    if is_stale || context.kind.kit(usage).all(|(slot, _)| now < body.ready[slot.index()]) {
        controls.blackboard.urges.attack = None;
    } else if !bid(context, controls, usage, Some(presearch))
        && let Some(target) = context.target
    {
        controls.face(target.at);
    }
}
