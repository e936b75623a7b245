//! The enemies that a quiet bot knows of, and the ground that they watch.

use serde::{Deserialize, Serialize};
use skyholm_content::Rules;
use skyholm_core::{BitGrid, Cell, EnemyId, Facing, Metres, Text, Tick};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{Posture, Stance};
use skyholm_referee::VisionCone;

use crate::context::SeatContext;

/// An enemy may have come this much nearer by the time that a step is taken.
const MARGIN: Metres = Metres(6.0);
/// One that is on the move is taken to be coming this way, and is foreseen at every so many steps.
const STRIDE: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sentries(Vec<Sentry>);

/// An enemy, as it was last seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Sentry {
    id: EnemyId,
    kind: Text,
    at: Cell,
    facing: Facing,
    posture: Posture,
    /// It is on the move, so where it was soon says little.
    is_roaming: bool,
    seen: Tick,
}

impl Sentries {
    pub fn look(&mut self, context: SeatContext<'_>) {
        let (view, memory) = (context.view, context.rules().quiet.memory);
        self.0.retain(|old| {
            let kept = if old.is_roaming { memory.times(0.1) } else { memory };
            view.now.since(old.seen) < kept
                && !view.visible.contains(old.at)
                && view.enemies.iter().all(|enemy| enemy.id != old.id)
        });
        self.0.extend(view.enemies.iter().map(|enemy| Sentry {
            id: enemy.id,
            kind: context.content[enemy.kind].name.clone(),
            at: enemy.at,
            facing: enemy.facing,
            posture: enemy.posture,
            is_roaming: matches!(enemy.demeanour, Demeanour::Advancing | Demeanour::Searching),
            seen: view.now,
        }));
    }

    pub fn exposure<'a>(&self, context: SeatContext<'a>) -> Exposure<'a> {
        let (kinds, rules) = (context.content, &context.content.rules);
        let eyes = |&Sentry { ref kind, at, facing, posture, is_roaming, .. }: &Sentry| {
            let cone =
                VisionCone { kind: &kinds[kinds.kind_named(kind).ok()?], at, facing, posture };
            let range = cone.range(rules, Stance::Sneaking);
            let terrain = &context.view.terrain;
            let mut sight = terrain.cast_sight(at, Metres(range.0 + MARGIN.0));
            let ahead =
                is_roaming.then(|| terrain.route(at, context.me.at)).flatten().unwrap_or_default();
            for cell in ahead.iter().take(ahead.len() * 2 / 3).skip(STRIDE).step_by(STRIDE) {
                sight.absorb(&terrain.cast_sight(*cell, range));
            }
            Some((cone, sight))
        };

        Exposure { rules, eyes: self.0.iter().filter_map(eyes).collect() }
    }
}

/// How each cell lies to the sentries.
pub struct Exposure<'a> {
    rules: &'a Rules,
    /// Each with the cells that it would see if it turned, or came on.
    eyes: Vec<(VisionCone<'a>, BitGrid)>,
}

impl Exposure<'_> {
    /// A sneaking player would be seen there at a turn of somebody's head.
    pub fn is_risky(&self, cell: Cell) -> bool {
        self.eyes.iter().any(|(_, sight)| sight.contains(cell))
    }

    pub fn is_watched(&self, cell: Cell) -> bool {
        self.watcher_of(cell).is_some()
    }

    /// Where the enemy stands that would see a sneaking player there, as it faces now.
    pub fn watcher_of(&self, cell: Cell) -> Option<Cell> {
        let watching = self.eyes.iter().find(|(cone, sight)| {
            sight.contains(cell) && cone.holds(self.rules, cell, Stance::Sneaking)
        });
        watching.map(|(cone, _)| cone.at)
    }
}
