//! Where actors go, how fast, and whether they get anywhere.

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

use skyholm_content::Kind;
use skyholm_core::{ActorId, Cell, EnemyId, Metres, Tick, Ticks};
use skyholm_protocol::body::{Status, Statuses};
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::snapshot::Snapshot;

use super::check::{AuditContext, Check, Rule};

pub(super) const DIAGONAL: Metres = Metres(Metres::CELL.0 * SQRT_2);

const ROUNDING: f32 = 1e-3;

pub(super) struct Footing;

impl Check for Footing {
    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        let EventKind::Move { id, from, to, how } = *event_kind else { return };
        let terrain = &context.after.terrain;
        let is_supported = match (how, id) {
            (Gait::Placed, _) => true,
            (Gait::Dash | Gait::Rise | Gait::Passage, ActorId::Player(_)) => {
                terrain.is_walkable(to)
            }
            (Gait::Thrown, _) => terrain.is_walkable(to),
            (Gait::Drive, _) => terrain.roads().joins(from, to),
            (Gait::Climb, _) => terrain.can_climb(from, to),
            (Gait::Blink, ActorId::Enemy(id)) => {
                terrain.is_joined(from, to)
                    && context.before.enemy(id).is_some_and(|enemy| enemy.body.blinking.is_some())
            }
            (Gait::Fly, ActorId::Enemy(id)) => {
                from.is_beside(to)
                    && terrain.is_airspace(to)
                    && context.kind(id).is_some_and(Kind::is_harmless)
            }
            (Gait::Swap, _) => terrain.joins(from, to) && is_answered(context, from, to),
            _ => terrain.joins(from, to),
        };
        if !is_supported || context.cell_of(id) != Some(from) {
            context.report(Rule::Footing, format!("{id} went from {from} to {to} by {how}"));
        }
    }

    fn end_of_tick(&mut self, context: &mut AuditContext) {
        for (at, id) in context.moment.after.occupants() {
            if context.cell_of(id) != Some(at) {
                context
                    .report(Rule::Footing, format!("{id} is at {at}, and no move took it there"));
            }
        }
    }
}

/// Whether somebody went the other way on the same tick.
fn is_answered(context: &AuditContext, here: Cell, there: Cell) -> bool {
    let is_back = |event_kind: &EventKind| matches!(*event_kind, EventKind::Move { from, to, .. } if (from, to) == (there, here));
    context.events.iter().any(|event| is_back(&event.kind))
}

#[derive(Default)]
pub(super) struct Speed {
    /// The ground that each enemy has walked and not yet paid for in time.
    owed: BTreeMap<EnemyId, f32>,
}

impl Speed {
    /// The most that it can cover on this tick.
    fn stride(context: &AuditContext, id: EnemyId) -> Option<f32> {
        let full = full_stride(context.kind(id)?);
        let slowed = throughout(context, id, |statuses| statuses.has(Status::Slowed, context.now));
        Some(if slowed { full * context.content.rules.combat.slowed_speed.0 } else { full })
    }
}

fn full_stride(kind: &Kind) -> f32 {
    kind.speed.per_tick().0.max(kind.alert_speed.unwrap_or_default().per_tick().0)
}

/// Whether a status held both before the tick and after it.
fn throughout(context: &AuditContext, id: EnemyId, holds: impl Fn(&Statuses) -> bool) -> bool {
    let holds = |world: &Snapshot| world.enemy(id).is_some_and(|enemy| holds(&enemy.body.statuses));
    holds(context.before) && holds(context.after)
}

impl Check for Speed {
    fn start_of_tick(&mut self, context: &mut AuditContext) {
        self.owed.retain(|id, owed| {
            *owed -= Self::stride(context, *id).unwrap_or(f32::INFINITY);
            *owed > 0.0
        });
    }

    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        let EventKind::Move { id: ActorId::Enemy(id), from, to, how } = *event_kind else { return };
        // A vehicle's own pace is checked with its seats.
        let is_carried = context.before.enemy(id).is_some_and(|enemy| enemy.body.seat.is_some());
        if is_carried
            || matches!(
                how,
                Gait::Knockback
                    | Gait::Pull
                    | Gait::Placed
                    | Gait::Mount
                    | Gait::Drive
                    | Gait::Thrown
            )
        {
            return;
        }
        let is_held = |statuses: &Statuses| match how {
            Gait::Stumble => statuses.has(Status::Rooted, context.now),
            _ => statuses.is_held(context.now),
        };
        if throughout(context, id, is_held) {
            context.report(Rule::Speed, format!("{id} moved by {how} while rooted or stunned"));
        }
        let (Some(kind), Some(stride)) = (context.kind(id), Self::stride(context, id)) else {
            return;
        };
        let too_fast = match how {
            Gait::Lunge | Gait::Charge => {
                let start = context.before.cell_of(id.into()).unwrap_or(from);
                let mut lunges = kind.attacks.iter().filter(|attack| attack.form.moves_attacker());
                !lunges.any(|lunge| to.is_within(lunge.max_range, start))
            }
            Gait::Dodge | Gait::Blink => false,
            _ => {
                let owed = self.owed.entry(id).or_default();
                *owed += from.distance(to).0;
                // A step is taken whole, and a fraction of a tick carries over, even into a slow.
                *owed > DIAGONAL.0 + full_stride(kind).max(2.0 * stride) + ROUNDING
            }
        };
        if too_fast {
            self.owed.remove(&id);
            context.report(Rule::Speed, format!("{id} reached {to} too soon by {how}"));
        }
    }
}

#[derive(Default)]
pub(super) struct Dithering {
    /// Each enemy's latest walks, for as long as each undoes the one before.
    walks: BTreeMap<EnemyId, Vec<(Tick, Cell)>>,
}

impl Dithering {
    const WALKS: usize = 4;
    const WITHIN: Ticks = Ticks(40);
}

impl Check for Dithering {
    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        match *event_kind {
            EventKind::Move { id: ActorId::Enemy(id), from, to, how: Gait::Walk } => {
                let walks = self.walks.entry(id).or_default();
                if walks.last().is_some_and(|(_, left)| *left != to) {
                    walks.clear();
                }
                walks.retain(|(tick, _)| context.now.since(*tick) <= Self::WITHIN);
                walks.push((context.now, from));
                if walks.len() >= Self::WALKS {
                    walks.clear();
                    context.report(Rule::Dithering, format!("{id} between {from} and {to}"));
                }
            }
            EventKind::Move { id: ActorId::Enemy(id), .. }
            | EventKind::Gone { id: ActorId::Enemy(id), .. } => {
                self.walks.remove(&id);
            }
            _ => {}
        }
    }
}
