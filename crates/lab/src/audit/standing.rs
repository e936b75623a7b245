//! An enemy with a task stands still only for a stated purpose, and not for long.

use std::collections::BTreeMap;

use skyholm_core::{ActorId, Cell, EnemyId, Tick, Ticks};
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::body::{PlayerBody, Status};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::snapshot::{EnemyView, StrandingView};

use super::check::{AuditContext, Check, Rule};
use super::movement::DIAGONAL;

#[derive(Clone, Copy, Default)]
struct Stillness {
    /// Since its last move, attack or link.
    in_all: Ticks,
    /// Since it last had a purpose, too.
    unexplained: Ticks,
}

#[derive(Default)]
pub(super) struct Standing {
    enemies: BTreeMap<EnemyId, Stillness>,
}

impl Check for Standing {
    fn event(&mut self, _: &mut AuditContext, event_kind: &EventKind) {
        if let EventKind::Move { id: ActorId::Enemy(id), .. }
        | EventKind::Gone { id: ActorId::Enemy(id), .. }
        | EventKind::Attack { id, .. }
        | EventKind::Link { id, .. } = event_kind
        {
            self.enemies.remove(id);
        }
    }

    fn end_of_tick(&mut self, context: &mut AuditContext) {
        let limit = context.content.rules.positioning.hold_limit;
        for enemy in &context.moment.after.enemies {
            let (id, at) = (enemy.body.id, enemy.body.at);
            let still = self.enemies.entry(id).or_default();
            if is_exempt(context, enemy) {
                *still = Stillness::default();
                continue;
            }
            let is_holding = enemy.mind.hold.is_some_and(|(_, until)| context.now <= until);
            let has_purpose = is_holding || enemy.body.is_busy(context.now);
            still.unexplained =
                if has_purpose { Ticks::ZERO } else { still.unexplained + Ticks::ONE };
            still.in_all += Ticks::ONE;
            let (rule, stood) =
                if still.unexplained > time_to_set_off(context, enemy, still.unexplained) {
                    (Rule::Purpose, still.unexplained)
                } else if has_purpose && still.in_all > limit + Ticks::ONE {
                    // A step under way is no hold, and has its own limit above.
                    (Rule::HoldLimit, still.in_all)
                } else {
                    continue;
                };
            *still = Stillness::default();
            if rule == Rule::Purpose || has_room_to_step(context, enemy) {
                context.report(rule, format!("{id} at {at} for {stood}"));
            }
        }
    }
}

fn is_exempt(context: &AuditContext, EnemyView { body, mind }: &EnemyView) -> bool {
    context.after.director.briefing.task(body.squad).is_none()
        || body.statuses.is_held(context.now)
        || !body.links.is_empty()
        || mind.on_guard
        || mind.stranding == StrandingView::Stranded
        || !context.after.players.iter().any(PlayerBody::is_standing)
}

fn has_room_to_step(context: &AuditContext, enemy: &EnemyView) -> bool {
    let mut steps = context.after.terrain.steps(enemy.body.at);
    steps.any(|(_, next)| context.after.occupants().all(|(at, _)| at != next))
}

/// A walker stays in its cell until a step is paid for. This allows for a longest one that is
/// begun, given up and begun again.
fn time_to_set_off(context: &AuditContext, enemy: &EnemyView, stood: Ticks) -> Ticks {
    let since = Tick(context.now.0.saturating_sub(stood.0));
    let slowed = enemy.body.statuses.has(Status::Slowed, since);
    let pace = if slowed { context.content.rules.combat.slowed_speed.0 } else { 1.0 };
    let stride = context.content[enemy.body.kind].speed.per_tick().0 * pace;
    Ticks((DIAGONAL.0 / stride).ceil() as u32) * 2 + Ticks::BEAT
}

/// A queue is behind an ally. One that stands behind nobody but a player will never move up, so the
/// enemy has to admit the failure.
#[derive(Default)]
pub(super) struct Queuing {
    /// Where each such wait began, and how long it has been in all. Shuffling about does not end it.
    waits: BTreeMap<EnemyId, (Cell, Ticks)>,
}

impl Queuing {
    const SHUFFLE: i32 = 2;
}

impl Check for Queuing {
    fn event(&mut self, _: &mut AuditContext, event_kind: &EventKind) {
        if let EventKind::Gone { id: ActorId::Enemy(id), .. }
        | EventKind::Attack { id, .. }
        | EventKind::Attempt { id, .. }
        | EventKind::PursuitEnd { id, .. } = event_kind
        {
            self.waits.remove(id);
        }
    }

    fn end_of_tick(&mut self, context: &mut AuditContext) {
        let enemies = &context.moment.after.enemies;
        for EnemyView { body, mind } in enemies {
            let (id, at) = (body.id, body.at);
            if self.waits.get(&id).is_some_and(|(began, _)| began.steps(at) > Self::SHUFFLE) {
                self.waits.remove(&id);
            }
            let is_queuing = matches!(mind.hold, Some((HoldPurpose::Queue, _)));
            if is_queuing && !enemies.iter().any(|ally| ally.body.at.is_beside(at)) {
                let (_, waited) = self.waits.entry(id).or_insert((at, Ticks::ZERO));
                *waited += Ticks::ONE;
                if *waited > context.content.rules.positioning.hold_limit {
                    context.report(
                        Rule::Queue,
                        format!("{id} at {at} for {}", std::mem::take(waited)),
                    );
                }
            }
        }
    }
}
