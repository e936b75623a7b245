//! Where caches lie, garrisons stand and gulls fly.

use super::canvas::{ARENA, round};
use super::survey::{Survey, rings};
use super::{Archipelago, Dice, Shape, Shortfall};
use crate::terrain::{Surface, Terrain};
use crate::{Cell, Facing, Grid, Metres};

/// Caches lie at least this many cells apart, and so do gulls.
const SPACING: i32 = 15;
/// No member of a garrison, and no stop on its round, is more steps than this from its post.
const ROUND: usize = 8;

/// A place for one garrison.
#[derive(Clone, Debug)]
pub struct Post {
    /// One for each member: [`Self::ROOM`] of them, the middle first.
    pub cells: Vec<Cell>,
    /// The way that the party will probably come from.
    pub facing: Facing,
    /// The stops of a patrol round the post.
    pub stops: Vec<Cell>,
    /// A cell close by with a long view towards the party, for a turret.
    pub lookout: Cell,
}

impl Post {
    pub const ROOM: usize = 6;

    fn at(survey: &Survey, middle: Cell, caches: &[Cell]) -> Option<Self> {
        let terrain = &survey.terrain;
        let rings: Vec<_> = rings(terrain, &[middle]).take(ROUND + 1).collect();
        // Every other cell, so that members do not stand in each other's way.
        let is_spaced = |cell: &Cell| {
            (cell.x - middle.x + cell.y - middle.y) % 2 == 0 && !caches.contains(cell)
        };
        let cells: Vec<Cell> =
            rings.iter().flatten().copied().filter(is_spaced).take(Self::ROOM).collect();
        let rim = rings.get(ROUND)?;
        let furthest = |from: &[Cell]| {
            rim.iter().copied().max_by_key(|cell| from.iter().map(|stop| stop.gap(*cell)).min())
        };
        let first = rim.iter().copied().min_by_key(|cell| cell.gap(survey.start))?;
        let second = furthest(&[first])?;
        let stops = vec![first, furthest(&[first, second])?, second];
        let passing = (0..survey.way.len()).min_by_key(|index| survey.way[*index].gap(middle))?;
        let facing = middle.bearing(survey.way[passing.saturating_sub(ROUND)]).unwrap_or_default();
        let overlooks = |cell: &Cell| {
            let stretch = survey.way[..=passing].iter().rev().take(20);
            stretch.filter(|step| terrain.shot_clear(*cell, **step)).count()
        };
        let near = rings[1..=3].iter().flatten().copied().filter(|cell| !cells.contains(cell));
        let lookout = near.max_by_key(overlooks)?;
        (cells.len() == Self::ROOM).then_some(Self { cells, facing, stops, lookout })
    }
}

/// `islets` and `ruins` are the places for a cache in each.
pub fn choose(
    survey: Survey,
    islets: &[Cell],
    ruins: &[Cell],
    shape: &Shape,
    dice: &mut Dice,
) -> Result<Archipelago, Shortfall> {
    let Survey { terrain, start, beacon, way } = &survey;
    let mut detour: Grid<Option<usize>> = terrain.grid();
    for (ring, steps) in rings(terrain, way).zip(0..) {
        for cell in ring {
            detour.set(cell, Some(steps));
        }
    }
    let is_outside_arena = |cell: &Cell| cell.steps(*beacon) > ARENA + 3;
    let clearance = Metres(shape.calm.0 + Metres::CELL.0 * 1.5 * ROUND as f32);
    // Some kinds see further than players do, and would open fire as the party lands.
    let may_be_held = |cell: &Cell| {
        cell.distance(*start) >= clearance
            && is_outside_arena(cell)
            && cell.surroundings(2).cells().all(|near| !terrain.sees(*start, near))
    };
    let nooks = terrain.area().cells().filter(|cell| {
        detour.get(*cell).is_some() && is_outside_arena(cell) && is_nook(terrain, *cell)
    });
    let nooks = dice.shuffled(nooks);
    let beside = |part: usize| {
        let mark = way[(way.len() - 1) * part / 100];
        let by_the_way = nooks.iter().copied().filter(|cell| detour.get(*cell) >= Some(2));
        by_the_way.filter(move |cell| cell.steps(mark) <= 8)
    };

    let mut side_ruins: Vec<Cell> = ruins.iter().copied().filter(may_be_held).collect();
    // A ruin is best some way off the path, but not a journey of its own.
    side_ruins.sort_by_key(|cell| detour.get(*cell).map_or(usize::MAX, |steps| steps.abs_diff(18)));
    let mut islets = islets.to_vec();
    islets.sort_by_key(|islet| way.iter().map(|cell| cell.gap(*islet)).min());

    let mut caches = Spaced::new(dice.count(shape.caches));
    caches.take_one(beside(22));
    caches.take_one(side_ruins.iter().copied());
    if !caches.take_one(islets.iter().copied()) && !islets.is_empty() && caches.wanted > 2 {
        return Err(Shortfall::Sites);
    }
    caches.take_one(beside(68));
    caches.fill(side_ruins.iter().chain(&islets).chain(&nooks).copied());

    let mut posts =
        Spaced { steps: shape.post_spacing.cells(), ..Spaced::new(dice.count(shape.garrisons)) };
    let guarded = side_ruins.iter().filter(|ruin| caches.cells.contains(ruin));
    posts.fill(
        guarded.filter_map(|ruin| terrain.steps(*ruin).map(|(_, cell)| cell).find(may_be_held)),
    );
    for part in [36, 76, 56] {
        posts.take_one(beside(part).filter(may_be_held));
    }
    let by_other_ways = nooks.iter().filter(|cell| detour.get(**cell) <= Some(30));
    posts.fill(by_other_ways.chain(&nooks).copied().filter(may_be_held));

    let manned: Vec<Post> =
        posts.cells.iter().filter_map(|at| Post::at(&survey, *at, &caches.cells)).collect();
    if caches.cells.len() < caches.wanted || manned.len() < posts.wanted {
        return Err(Shortfall::Sites);
    }
    let roosts = roosts(&survey, shape, dice);
    Ok(Archipelago { terrain: survey.terrain, caches: caches.cells, posts: manned, roosts })
}

/// Plain ground with something to get behind, and room to move.
fn is_nook(terrain: &Terrain, cell: Cell) -> bool {
    let shelters = |way: Facing| {
        let surface = terrain.tile(cell.step(way)).surface;
        surface.is_solid() || surface == Surface::Cover
    };
    terrain.tile(cell).surface == Surface::Ground
        && Facing::STRAIGHT.into_iter().any(shelters)
        && terrain.steps(cell).count() >= 5
}

/// Sky within sight of the way, where the party will put them up.
fn roosts(survey: &Survey, shape: &Shape, dice: &mut Dice) -> Vec<Cell> {
    let terrain = &survey.terrain;
    let is_sky = |cell| terrain.area().contains(cell) && terrain.tile(cell).surface == Surface::Sky;
    let near_the_way =
        survey.way.iter().flat_map(|cell| Facing::ALL.map(|way| cell.stride(way, 9)));
    let mut roosts = Spaced::new(shape.gulls.into());
    roosts.fill(dice.shuffled(near_the_way).into_iter().filter(|cell| round(*cell, 1).all(is_sky)));
    roosts.cells
}

/// Up to `wanted` cells, no two of them close.
struct Spaced {
    cells: Vec<Cell>,
    wanted: usize,
    /// The fewest between two of them.
    steps: i32,
}

impl Spaced {
    fn new(wanted: usize) -> Self {
        Self { cells: Vec::new(), wanted, steps: SPACING }
    }

    fn take_one(&mut self, mut options: impl Iterator<Item = Cell>) -> bool {
        let is_apart =
            |cell: &Cell| self.cells.iter().all(|other| other.steps(*cell) >= self.steps);
        let found = if self.cells.len() < self.wanted { options.find(is_apart) } else { None };
        self.cells.extend(found);
        found.is_some()
    }

    fn fill(&mut self, mut options: impl Iterator<Item = Cell>) {
        while self.take_one(&mut options) {}
    }
}
