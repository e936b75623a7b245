//! Moving surplus pressure to a player who stands free.
//!
//! An enemy that waits for its turn wants its target less and less, so its selection turns to any
//! other player that it sees. If it sees none, it follows its squad's task to one instead.

use skyholm_content::BehaviourSpec;
use skyholm_core::{PlayerId, Ticks};
use skyholm_protocol::behaviour::{HoldPurpose, ImpulseName};
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::assessment::lead_for;
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Lead, Target};
use crate::navigation::FlowFieldCache;
use crate::tactics::combos::is_pin_coming;

/// Hysteresis: with it there, the other player would still be under this many times less threat.
const IMBALANCE: f32 = 1.5;
/// It gives its selection this long to turn to the player that it was sent to, once it sees them.
const A_GOOD_LOOK: Ticks = Ticks(30);

/// How it stands with its target.
#[derive(Clone, Copy)]
pub struct Turn {
    pub hold: Option<HoldPurpose>,
    /// A taunt or a script names them.
    pub is_forced: bool,
}

/// While it is on its way to another player, the context has that lead and no target.
pub fn review_assignment(
    context: &mut BehaviourContext<'_>,
    blackboard: &mut Blackboard,
    turn: Turn,
    flow_fields: &mut FlowFieldCache,
    log: &mut Log,
) {
    blackboard.surplus.follow(context.target.map(|target| target.player));
    let Some(target) = context.target else { return };
    let is_drawn = turn.is_forced
        || blackboard
            .hurt_by
            .is_some_and(|(by, when)| by == target.player && context.is_news(when));
    let was_sent = blackboard.surplus.sent_to;
    if was_sent.is_none() {
        count_the_wait(context, blackboard, &target, turn.hold);
    }
    let other =
        was_sent.or_else(|| free_player(context, blackboard, &target)).filter(|_| !is_drawn);
    match other.and_then(|other| lead_to(other, context, blackboard, flow_fields)) {
        Some(lead) => {
            if was_sent.is_none() {
                log.push(EventKind::Impulse {
                    id: context.body.id.into(),
                    name: ImpulseName::Reassign,
                });
            }
            blackboard.surplus.sent_to = other;
            (context.target, context.lead, context.is_reassigned) = (None, Some(lead), true);
        }
        None if was_sent.is_some() => blackboard.surplus.stay(),
        None => {}
    }
}

fn count_the_wait(
    context: &BehaviourContext<'_>,
    blackboard: &mut Blackboard,
    target: &Target<'_>,
    hold: Option<HoldPurpose>,
) {
    // Protection and the reward freeze are the player's, and no sign of a crowd.
    let is_refused = !matches!(
        context.body.refused,
        None | Some(TokenRule::Protection | TokenRule::RewardFreeze)
    );
    let has_no_room =
        target.is_in_sight() && matches!(hold, Some(HoldPurpose::Queue | HoldPurpose::AllyInBlast));
    if !context.world.party.iter().any(|other| is_freer(context, other.id, target)) {
        blackboard.surplus.stay();
    } else if is_refused || has_no_room || is_pin_coming(context, blackboard, target.player) {
        blackboard.surplus.wait(context.rules.aggro.desirability.patience);
    }
}

fn is_freer(context: &BehaviourContext<'_>, other: PlayerId, target: &Target<'_>) -> bool {
    let own = context.rules.aggro.class_weights.of(context.kind.class).0;
    context.world.is_standing(other)
        && (context.allies.density_on(other) + own) * IMBALANCE
            <= context.allies.density_on(target.player)
}

/// The player that its task names, once it has waited long enough. Enemies ask on different ticks,
/// so that each knows who has gone before it.
fn free_player(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    target: &Target<'_>,
) -> Option<PlayerId> {
    let (rules, other) = (&context.rules.aggro, context.task?.guidance.player);
    let may_go = blackboard.surplus.waited_on(target.player) >= rules.desirability.patience
        && context.now.is_every(rules.period, context.body.id.0)
        && context.domain.is_none()
        && context.kind.behaviours.contains(&BehaviourSpec::Advance)
        && blackboard.morale.mood.is_steady()
        && !context.is_held()
        && context.seen.iter().all(|seen| seen.player != other);
    (may_go && is_freer(context, other, target)).then_some(other)
}

fn lead_to(
    other: PlayerId,
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    flow_fields: &mut FlowFieldCache,
) -> Option<Lead> {
    let watch = context.knowledge.record(other).and_then(|record| record.notes.watch);
    let is_still_sought = watch.is_none_or(|watch| context.now.since(watch.since) < A_GOOD_LOOK);
    let guidance = context.briefing.guidance.iter().find(|guidance| guidance.player == other)?;
    lead_for(*guidance, context, blackboard, flow_fields)
        .filter(|lead| is_still_sought && !lead.swept)
}
