//! Single routes, by A*. Where many share a goal, a [`Field`] is cheaper.

use super::{Field, Length, Terrain};
use crate::{Cell, Facing, Grid};

/// Cells wait in buckets this wide, by the least that a route through them could be.
const BUCKET: u32 = Length::STRAIGHT / 4;
/// No step adds more than two diagonals to that, so the buckets can be used over again.
const BUCKETS: usize = 16;
const LANDMARKS: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The search that this is from.
    search: u32,
    length: Length,
    entered: Facing,
}

/// Keeps its storage between searches of one terrain.
#[derive(Debug, Default)]
pub struct Pathfinder {
    visits: Grid<Visit>,
    searches: u32,
    buckets: [Vec<(Cell, Length)>; BUCKETS],
    /// The cells that the last search examined.
    pub work: usize,
    /// Each cell's distance from a few remote ones, which bounds its distance from any other.
    landmarks: Option<Grid<[u32; LANDMARKS]>>,
    /// The work done without them.
    unguided: usize,
}

impl Pathfinder {
    /// A shortest route by the steps that are allowed, last cell first and without `from`.
    /// Gives up after examining `most` cells.
    pub fn route(
        &mut self,
        terrain: &Terrain,
        (from, to): (Cell, Cell),
        most: usize,
        mut may_step: impl FnMut(Cell, Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        if self.visits.area() != terrain.area() || self.searches == u32::MAX {
            *self = Self { visits: terrain.grid(), ..Self::default() };
        }
        (self.searches, self.work) = (self.searches + 1, 0);
        let Self { visits, searches: search, buckets, landmarks, work, .. } = self;
        let (search, landmarks) = (*search, landmarks.as_ref().map(|marks| (marks, marks.get(to))));
        let least_left = |cell: Cell| {
            let (dx, dy) = (cell.x.abs_diff(to.x), cell.y.abs_diff(to.y));
            let open_ground = dx.min(dy) * Length::DIAGONAL + dx.abs_diff(dy) * Length::STRAIGHT;
            landmarks.map_or(open_ground, |(marks, goal)| {
                marks
                    .get(cell)
                    .into_iter()
                    .zip(goal)
                    .map(|(a, b)| a.abs_diff(b))
                    .fold(open_ground, u32::max)
            })
        };
        let mut current = least_left(from) / BUCKET;
        let mut best = if from == to { 0 } else { u32::MAX };
        buckets.iter_mut().for_each(Vec::clear);
        buckets[current as usize % BUCKETS].push((from, Length::ZERO));
        visits.set(from, Visit { search, ..Visit::default() });

        while current * BUCKET < best {
            let Some((cell, length)) = buckets[current as usize % BUCKETS].pop() else {
                if buckets.iter().all(Vec::is_empty) {
                    break;
                }
                current += 1;
                continue;
            };
            if visits.get(cell).length < length
                || (best != u32::MAX && length.0 + least_left(cell) >= best)
            {
                continue;
            }
            *work += 1;
            if *work > most {
                return None;
            }
            for (entered, next) in terrain.steps(cell) {
                let (length, known) = (length + Length::of_step(entered), visits.get(next));
                if (known.search != search || length < known.length) && may_step(cell, next) {
                    visits.set(next, Visit { search, length, entered });
                    best = if next == to { length.0 } else { best };
                    buckets[((length.0 + least_left(next)) / BUCKET) as usize % BUCKETS]
                        .push((next, length));
                }
            }
        }
        let back = |cell: &Cell| Some(cell.step(visits.get(*cell).entered.turned(4)));
        (best != u32::MAX).then(|| {
            std::iter::successors(Some(to), back).take_while(|cell| *cell != from).collect()
        })
    }

    /// The exact length of a shortest route, in cells.
    pub fn walking_distance(&mut self, terrain: &Terrain, from: Cell, to: Cell) -> Option<f64> {
        terrain.is_joined(from, to).then_some(())?;
        let route = self.route(terrain, (from, to), usize::MAX, |_, _| true)?;
        // Landmarks are worth their cost once the map has been gone over without them.
        self.unguided += self.work;
        let last = terrain.area().to;
        if self.landmarks.is_none()
            && self.searches > 1
            && self.unguided > (last.x * last.y) as usize
        {
            self.landmarks = Some(landmarks(terrain, from));
        }
        let before = route.iter().skip(1).chain([&from]);
        Some(route.iter().zip(before).fold(0.0, |sum, (a, b)| sum + (a.gap(*b) as f64).sqrt()))
    }
}

/// Each is the cell of `start`'s region that is furthest from those before it.
fn landmarks(terrain: &Terrain, start: Cell) -> Grid<[u32; LANDMARKS]> {
    let mut marks: Grid<[u32; LANDMARKS]> = terrain.grid();
    let ground: Vec<Cell> =
        terrain.area().cells().filter(|cell| terrain.is_joined(start, *cell)).collect();
    let mut landmark = ground.iter().copied().max_by_key(|cell| cell.gap(start)).unwrap_or(start);
    for index in 0..LANDMARKS {
        let (mut field, mut furthest) = (Field::new(terrain, landmark.into()), 0);
        for &cell in &ground {
            let mut lengths = marks.get(cell);
            lengths[index] = field.distance(terrain, cell).unwrap_or_default().0;
            marks.set(cell, lengths);
            let nearest = lengths[..=index].iter().copied().min().unwrap_or(0);
            if nearest > furthest {
                (furthest, landmark) = (nearest, cell);
            }
        }
    }
    marks
}

impl Terrain {
    /// For a single question. A [`Pathfinder`] gets quicker with each that it is asked.
    pub fn walking_distance(&self, from: Cell, to: Cell) -> Option<f64> {
        Pathfinder::default().walking_distance(self, from, to)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::{Purpose, Seed, Tick};

    #[test]
    fn it_agrees_with_a_field_before_and_after_it_has_landmarks() {
        let (glyphs, mut random) = (
            "...............##1/ ".chars().collect::<Vec<_>>(),
            Seed(3).stream(Tick(0), 0, Purpose::Site),
        );
        let mut row = || (0..120).filter_map(|_| glyphs.choose(&mut random)).collect();
        let terrain = Terrain::from_rows(&(0..90).map(|_| row()).collect::<Vec<String>>()).unwrap();
        let ground: Vec<Cell> =
            terrain.area().cells().filter(|cell| terrain.is_walkable(*cell)).collect();
        let mut pathfinder = Pathfinder::default();
        for (&from, &to) in ground.iter().step_by(53).zip(ground.iter().rev().step_by(31)) {
            let found = pathfinder.walking_distance(&terrain, from, to);
            let field = terrain.is_joined(from, to).then(|| Field::new(&terrain, to.into()));
            let exact = field.and_then(|mut field| field.distance(&terrain, from));
            let rounded = |cells: f64| (cells * 100.0).round();
            let in_cells = |length: Length| f64::from(length.0) / f64::from(Length::STRAIGHT);
            assert_eq!(found.map(rounded), exact.map(in_cells).map(rounded), "{from} to {to}");
        }
        assert!(pathfinder.landmarks.is_some());
    }
}
