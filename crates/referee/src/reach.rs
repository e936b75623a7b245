//! The cells that shots and abilities reach. They depend on nothing but the terrain, so a preview
//! leaks nothing.

use skyholm_content::AbilityForm;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Metres};

/// The cells that a level shot crosses within its range, and the wall that stops it.
pub fn line_of_fire(
    terrain: &Terrain,
    from: Cell,
    aim: Cell,
    range: Metres,
) -> (Vec<Cell>, Option<Cell>) {
    let mut flight = terrain.flight(from, from, aim, range.cells());
    flight.cells.retain(|cell| cell.is_within(range, from));
    (flight.cells, flight.stopped_by.filter(|cell| cell.is_within(range, from)))
}

/// Row by row, or for a shot, in the order that it crosses them.
pub fn reach_of(terrain: &Terrain, form: AbilityForm, from: Cell, aim: Cell) -> Vec<Cell> {
    let (centre, radius) = match form {
        AbilityForm::Shot { range } => return line_of_fire(terrain, from, aim, range).0,
        AbilityForm::Grenade { radius, .. } | AbilityForm::Spot { radius, .. } => (aim, radius),
        AbilityForm::Cone { range: radius, .. }
        | AbilityForm::Whirl { radius }
        | AbilityForm::Taunt { radius, .. }
        | AbilityForm::Heal { radius, .. }
        | AbilityForm::Cloak { radius, .. } => (from, radius),
    };
    let near = centre.surroundings(radius.cells()).overlap(terrain.area());
    reach_among(terrain, form, from, aim, near.cells())
}

/// Those of `cells` that [`reach_of`] holds, which is far less work for a few.
pub fn reach_among(
    terrain: &Terrain,
    form: AbilityForm,
    from: Cell,
    aim: Cell,
    cells: impl Iterator<Item = Cell>,
) -> Vec<Cell> {
    if let AbilityForm::Shot { range } = form {
        let (mut path, wanted) =
            (line_of_fire(terrain, from, aim, range).0, cells.collect::<Vec<_>>());
        path.retain(|cell| wanted.contains(cell));
        return path;
    }
    let is_reached = |&cell: &Cell| match form {
        AbilityForm::Shot { .. } => false,
        AbilityForm::Grenade { radius, .. } | AbilityForm::Spot { radius, .. } => {
            terrain.blast_reaches(aim, radius, cell)
        }
        AbilityForm::Cone { range, arc } => terrain.cone_fills(from, aim, arc, range, cell),
        AbilityForm::Whirl { radius } => terrain.blast_reaches(from, radius, cell),
        AbilityForm::Taunt { radius, .. }
        | AbilityForm::Heal { radius, .. }
        | AbilityForm::Cloak { radius, .. } => {
            cell.is_within(radius, from) && terrain.sees(from, cell)
        }
    };
    cells.filter(is_reached).collect()
}
