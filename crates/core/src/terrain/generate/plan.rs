//! Where the islands lie, as discs: a bent chain from the start to the beacon, and more beside it.

use super::canvas::{ARENA, Island};
use super::shape::in_cells;
use super::{Dice, Shape};
use crate::Cell;

/// The party's island.
pub const FIRST: Island = Island(0);
/// The beacon's island.
pub const LAST: Island = Island(1);

/// Sky between a disc and the edge of the map, which a ragged coast may use.
const MARGIN: f32 = 3.0;
/// The places that are tried for each further island.
const TRIES: usize = 60;

/// A place or a step, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x as f32, y: cell.y as f32 }
    }

    pub fn cell(self) -> Cell {
        Cell::new((self.x + 0.5) as i32, (self.y + 0.5) as i32)
    }

    pub fn moved(self, way: Self, times: f32) -> Self {
        Self { x: self.x + way.x * times, y: self.y + way.y * times }
    }

    pub fn distance(self, other: Self) -> f32 {
        other.moved(self, -1.0).length()
    }

    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 {
            Self { x: self.x / length, y: self.y / length }
        } else {
            Self { x: 1.0, y: 0.0 }
        }
    }

    fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: Point,
    pub radius: f32,
}

impl Disc {
    /// How far inside the rim a point lies; negative outside.
    pub fn depth(self, point: Point) -> f32 {
        self.radius - self.centre.distance(point)
    }

    fn gap(self, other: Self) -> f32 {
        -self.depth(other.centre) - other.radius
    }

    fn held_inside(self, shape: &Shape) -> Self {
        let (width, height) = shape.size();
        let edge = self.radius + MARGIN;
        let hold = |at: f32, side: i32| at.min(side as f32 - edge).max(edge);
        let centre = Point { x: hold(self.centre.x, width), y: hold(self.centre.y, height) };
        Self { centre, ..self }
    }
}

/// Indexed by [`Island`].
pub fn lay_out(shape: &Shape, dice: &mut Dice) -> Vec<Disc> {
    let mut discs = ends(shape, dice).to_vec();
    let (goal, channel) = (discs[LAST.0], in_cells(shape.channel));
    let wanted = usize::from(shape.islands);
    let mut tip = discs[FIRST.0];
    let bend = dice.direction();
    while tip.gap(goal) > channel + in_cells(shape.radius.0) && discs.len() < wanted {
        let onward = goal.centre.moved(tip.centre, -1.0).unit();
        let link = (0..TRIES).find_map(|_| {
            let way = onward.moved(bend, 0.4).moved(dice.direction(), 0.8).unit();
            beside(tip, way, &discs, shape, dice)
        });
        let Some(link) = link else { break };
        discs.push(link);
        tip = link;
    }
    while discs.len() < wanted {
        let options = (0..TRIES).filter_map(|_| {
            let from = discs[dice.roll(0, discs.len() as i32 - 1) as usize];
            beside(from, dice.direction(), &discs, shape, dice)
        });
        // An island that is near to two others makes a way round.
        let cost = |disc: &Disc| {
            let mut gaps: Vec<f32> = discs.iter().map(|other| other.gap(*disc)).collect();
            gaps.sort_by(f32::total_cmp);
            gaps[1].max(channel) - disc.radius
        };
        let Some(best) = options.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { break };
        discs.push(best);
    }
    discs
}

/// The first and the last island, at opposite ends of the map's longer side.
fn ends(shape: &Shape, dice: &mut Dice) -> [Disc; 2] {
    let (width, height) = shape.size();
    let (along, across) = (f32::from(u8::from(dice.flip())), dice.real(0.0, 0.35));
    let across = if dice.flip() { across } else { 1.0 - across };
    let end = |along: f32, across: f32, radius| {
        let (x, y) = if width >= height { (along, across) } else { (across, along) };
        let centre = Point { x: x * width as f32, y: y * height as f32 };
        Disc { centre, radius }.held_inside(shape)
    };
    let usual = in_cells(shape.radius.0).midpoint(in_cells(shape.radius.1));
    let arena = (ARENA + 6 + 2 * i32::from(shape.arena_level)) as f32;
    [end(along, across, usual.max(15.0)), end(1.0 - along, 1.0 - across, usual.max(arena))]
}

/// A new island across a channel from `from`, if there is room for it that way.
fn beside(from: Disc, way: Point, discs: &[Disc], shape: &Shape, dice: &mut Dice) -> Option<Disc> {
    let radius = dice.real(in_cells(shape.radius.0), in_cells(shape.radius.1));
    let channel = in_cells(shape.channel);
    let centre = from.centre.moved(way, from.radius + radius + channel * dice.real(0.6, 1.2));
    let disc = Disc { centre, radius }.held_inside(shape);
    // Discs may overlap a little, since the coasts are parted when they are drawn.
    discs.iter().all(|other| other.gap(disc) > channel * 0.6 - radius * 0.3).then_some(disc)
}
