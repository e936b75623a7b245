//! A way of its own, where the shared flow field leads to the wrong side.

use skyholm_core::Cell;
use skyholm_core::terrain::Length;
use skyholm_protocol::behaviour::Failure;
use smallvec::SmallVec;

use super::state::Detour;
use super::{Navigator, Visit};

/// Searches outwards for the cell at which `visit` stops, past nobody who will not give way.
/// [`Navigator::go`] then takes that route, for as long as it is bound for `goal`.
pub fn plan_detour(
    navigator: &mut Navigator<'_>,
    goal: Cell,
    most: u16,
    visit: &mut dyn FnMut(Cell, Length) -> Visit,
) -> Result<Cell, Failure> {
    let (context, body) = (navigator.context, navigator.context.body);
    navigator
        .planner
        .admit(body.id, context.now)
        .inspect_err(|failure| navigator.fail(*failure))?;
    let players: SmallVec<[Cell; 4]> = context.knowledge.bodies(context.world).collect();
    let is_fixed =
        |cell| context.allies.at(cell).is_some_and(|ally| ally.statuses.is_held(context.now));
    let mut reach = std::mem::take(&mut navigator.planner.scratch.reach);
    let may_step =
        |from, to| !players.contains(&to) && !is_fixed(to) && !navigator.breaks_bar(from, to);
    let end = reach.search(context.terrain, body.at, most, may_step, visit);
    navigator.planner.charge(reach.cells.len());
    if let Some(end) = end {
        navigator.state.detour = Some(Detour { bound_for: goal, path: reach.path_to(end).into() });
    }
    navigator.planner.scratch.reach = reach;
    end.ok_or(Failure::NoLane)
}
