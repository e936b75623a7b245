//! Impulses are considered before any behaviour. One has no duration: it changes the enemy's mood,
//! leaves an urge on the blackboard, or starts an instant act.

mod crew;
mod reaction;
mod trigger;

use std::mem::discriminant;

pub use crew::follow_crew_impulses;
use rand::RngExt;
pub use reaction::{Reaction, follow_urges};
use skyholm_content::{ImpulseSpec, Response, Trigger};
use skyholm_core::{Purpose, Ticks};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::intent::Act;
use trigger::provocation;

use crate::behaviour::Controls;
use crate::blackboard::{Blackboard, Mood, Rout, RoutStage};
use crate::context::BehaviourContext;

/// Says whether an impulse has taken the whole tick.
pub fn follow_impulses(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> bool {
    let (kind, body) = (context.kind, context.body);
    if kind.parasite.as_ref().is_some_and(|parasite| body.health <= kind.health * parasite.health) {
        controls.report_impulse(ImpulseName::EjectParasite);
        controls.action.act = Some(Act::Eject);
        return true;
    }
    band_together(context, controls);
    join_rout(context, controls.blackboard);
    for (place, spec) in kind.impulses.iter().enumerate() {
        if !is_resting(context, controls.blackboard, place)
            && let Some((name, reaction)) = provocation(context, controls, spec.name)
            && reaction.is_possible(context, controls.blackboard)
            && takes_chance(context, controls.blackboard, place, spec)
        {
            reaction.start(context, controls);
            match (reaction, &mut controls.blackboard.morale.mood, name) {
                (Reaction::Shelter, Mood::Sheltering(shelter), _) => shelter.cause = name,
                (.., Some(name)) => controls.report_impulse(name),
                _ => {}
            }
            if matches!(reaction, Reaction::Hop(_)) {
                return true;
            }
        }
    }
    false
}

/// For a behaviour that has met an impulse's condition: whether the kind has it, and it fires.
pub fn is_moved_to(
    context: &BehaviourContext<'_>,
    blackboard: &mut Blackboard,
    trigger: Trigger,
) -> bool {
    let mut listed = context.kind.impulses.iter().enumerate();
    let found = listed.find(|(_, spec)| discriminant(&spec.name) == discriminant(&trigger));
    found.is_some_and(|(place, spec)| {
        !is_resting(context, blackboard, place) && takes_chance(context, blackboard, place, spec)
    })
}

fn is_resting(context: &BehaviourContext<'_>, blackboard: &Blackboard, place: usize) -> bool {
    blackboard.urges.cooldowns.iter().any(|&(which, until)| which == place && context.now < until)
}

/// It rests afterwards, whichever way the chance goes.
fn takes_chance(
    context: &BehaviourContext<'_>,
    blackboard: &mut Blackboard,
    place: usize,
    spec: &ImpulseSpec,
) -> bool {
    let (now, body, cooldowns) = (context.now, context.body, &mut blackboard.urges.cooldowns);
    cooldowns.retain(|(_, until)| now < *until);
    cooldowns.push((place, now + spec.rest.unwrap_or(context.rules.conduct.impulse_rest)));
    let (tick, subject) = match (spec.name, blackboard.morale.losses.last()) {
        (Trigger::SuicideCharge { .. }, Some(loss)) => (loss.when, body.squad.0),
        _ => (now, body.id.0),
    };
    // Each impulse takes its own draw from the stream.
    let mut random = context.world.seed.stream(tick, subject, Purpose::Impulse);
    let draw = std::iter::repeat_with(|| random.random::<f32>()).nth(place);
    spec.chance.zip(draw).is_none_or(|(chance, draw)| draw < chance.0)
}

/// Squads of a kind that bands run together into the oldest of them.
fn band_together(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
    let body = context.body;
    let Some(range) = context.kind.bands.filter(|_| context.now.is_every(Ticks::SECOND, body.id.0))
    else {
        return;
    };
    let elders = context.allies.near(body, range).filter(|peer| {
        peer.squad < body.squad
            && peer.kind == body.kind
            && context.terrain.is_joined(body.at, peer.body.at)
    });
    if let Some(squad) = elders.map(|peer| peer.squad).min() {
        controls.report_impulse(ImpulseName::Band);
        controls.action.act = Some(Act::JoinSquad(squad));
    }
}

/// A kind whose recovery is flight runs when another of its kind has just begun to.
fn join_rout(context: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
    let flees = || {
        context
            .kind
            .recovery
            .iter()
            .any(|own| own.responses().any(|response| response == Response::Flight))
    };
    if !context.allies.are_any_routed || !blackboard.morale.mood.is_steady() || !flees() {
        return;
    }
    let fresh = context.comrades().find_map(|peer| match peer.mood {
        Mood::Routed(rout) if peer.kind == context.body.kind && rout.is_shared() => {
            context.is_news(rout.began).then_some(Rout { stage: RoutStage::SettingOff, ..rout })
        }
        _ => None,
    });
    // One that was at bay in this very rout has had its turn.
    if let Some(rout) = fresh.filter(|rout| blackboard.joined_rout != Some(rout.began)) {
        blackboard.joined_rout = Some(rout.began);
        blackboard.morale.mood = Mood::Routed(rout);
    }
}
