//! Hopping to the next cell, out of a blast or a line of fire.

use skyholm_content::Usage;
use skyholm_core::Cell;

use crate::behaviour::Controls;
use crate::context::BehaviourContext;

/// A safe cell beside it, when there is no time left to walk there.
pub fn last_moment_escape(context: &BehaviourContext<'_>, controls: &Controls<'_>) -> Option<Cell> {
    let (at, soon) = (context.body.at, context.now + context.rules.conduct.dive);
    context.zones.iter().find(|zone| zone.lands <= soon && zone.cells.contains(&at))?;
    let mut beside = context.terrain.steps(at).map(|(_, cell)| cell);
    beside.find(|cell| may_hop_to(context, controls, *cell))
}

/// Across the line of fire, and if possible to where its counter still reaches.
pub fn sidestep(
    context: &BehaviourContext<'_>,
    controls: &Controls<'_>,
    threat: Cell,
) -> Option<Cell> {
    let body = context.body;
    let facing = body.at.bearing(threat).filter(|_| !context.is_held())?;
    let side = if body.id.0.wrapping_add(context.now.0).is_multiple_of(2) { 1 } else { -1 };
    let can_counter = |cell: &Cell| {
        context
            .kind
            .kit(Usage::Counter)
            .any(|(_, counter)| counter.reaches(context.terrain, *cell, threat))
    };
    let cells = [2, -2, 1, -1, 3, -3].map(|turn| body.at.step(facing.turned(turn * side)));
    cells
        .into_iter()
        .filter(|cell| may_hop_to(context, controls, *cell))
        .min_by_key(|cell| !can_counter(cell))
}

/// Not even a hop may close on a player whose chase is barred.
pub fn may_hop_to(context: &BehaviourContext<'_>, controls: &Controls<'_>, cell: Cell) -> bool {
    let (body, barred) = (context.body, controls.blackboard.chases.barred(context.now));
    let mut believed =
        barred.filter_map(|player| Some(context.knowledge.record(player)?.latest.at));
    context.terrain.joins(body.at, cell)
        && context.is_open(cell)
        && !context.is_in_blast(cell)
        && !controls.navigator.planner.is_claimed(cell, body.id)
        && believed.all(|player| cell.gap(player) >= body.at.gap(player))
}
