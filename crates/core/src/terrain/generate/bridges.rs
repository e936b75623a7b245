//! Straight bridges: enough to join the islands, and then spares that make ways round.

use super::canvas::{ARENA, Canvas, Island, round};
use super::plan::{Disc, FIRST, LAST, Point};
use super::shape::in_cells;
use super::{Dice, Shape, Shortfall};
use crate::terrain::Surface;
use crate::{Cell, Facing};

/// Two bridges between the same islands lie at least this many cells apart.
const TWIN_GAP: i32 = 16;

#[derive(Clone, Copy)]
struct Span {
    /// The last cell of land before it.
    from: Cell,
    way: Facing,
    /// Cells of sky.
    length: i32,
    joins: [Island; 2],
}

impl Span {
    fn at(canvas: &Canvas, from: Cell, way: Facing, longest: i32) -> Option<Self> {
        let here = canvas.island.get(from)?;
        let length = (0..=longest).find(|steps| !canvas.is_sky(from.stride(way, steps + 1)))?;
        let there = canvas.island.get(from.stride(way, length + 1))?;
        let joins = [here.min(there), here.max(there)];
        (length >= 2 && here != there).then_some(Self { from, way, length, joins })
    }

    fn heads(self) -> [(Cell, Facing); 2] {
        [(self.from, self.way.turned(4)), (self.from.stride(self.way, self.length + 1), self.way)]
    }

    fn deck(self) -> impl Iterator<Item = Cell> {
        (1..=self.length).map(move |steps| self.from.stride(self.way, steps))
    }

    /// It lands squarely, outside the arena, and grazes nothing on the way.
    fn is_sound(self, canvas: &Canvas) -> bool {
        let lands = |(head, inland): (Cell, Facing)| {
            head.stride(inland, 2).surroundings(1).cells().all(|cell| !canvas.is_sky(cell))
                && head.gap(canvas.beacon) > i64::from((ARENA + 3).pow(2))
        };
        let is_clear = |cell: Cell| {
            [-2, -1, 1, 2].iter().all(|by| canvas.is_sky(cell.stride(self.way.turned(2), *by)))
        };
        let mut middle = self.deck().skip(2).take((self.length - 4).max(0) as usize);
        self.heads().into_iter().all(lands)
            && self.deck().all(|cell| canvas.is_sky(cell))
            && middle.all(is_clear)
    }

    fn build(self, canvas: &mut Canvas, wide: bool) {
        let side = self.way.turned(2);
        for cell in self.deck() {
            canvas.put(cell, Surface::Bridge);
        }
        // The second lane runs on by up to two cells to meet a coast that falls away.
        for steps in (-1..=self.length + 2).filter(|_| wide) {
            let cell = self.from.stride(self.way, steps).step(side);
            if canvas.is_sky(cell) {
                canvas.put(cell, Surface::Bridge);
            }
        }
        for (head, inland) in self.heads() {
            canvas.keep(round(head, 2));
            canvas.bridgeheads.push((head, inland));
        }
    }
}

pub fn span(
    canvas: &mut Canvas,
    discs: &[Disc],
    shape: &Shape,
    dice: &mut Dice,
) -> Result<(), Shortfall> {
    let spans = candidates(canvas, discs, shape, dice);
    let mut built: Vec<Span> = Vec::new();
    for &span in &spans {
        let is_needed = || !reached(&built, span.joins[0], None).contains(&span.joins[1]);
        if built.iter().all(|old| old.joins != span.joins) && is_needed() && span.is_sound(canvas) {
            span.build(canvas, dice.chance(shape.wide_bridges));
            built.push(span);
        }
    }
    let joined = reached(&built, FIRST, None);
    if !joined.contains(&LAST) {
        return Err(Shortfall::Apart);
    }

    let mut offered: Vec<_> = built.iter().map(|span| span.joins).collect();
    for &span in &spans {
        if !offered.contains(&span.joins) && span.is_sound(canvas) {
            offered.push(span.joins);
            if dice.chance(shape.spare_bridges) || !chokes(&built).is_empty() {
                span.build(canvas, dice.chance(shape.wide_bridges));
                built.push(span);
            }
        }
    }
    for choke in chokes(&built) {
        let is_twin = |span: &&Span| {
            span.joins == choke.joins
                && span.from.steps(choke.from) >= TWIN_GAP
                && span.is_sound(canvas)
        };
        if let Some(&twin) = spans.iter().find(is_twin) {
            twin.build(canvas, false);
            built.push(twin);
        }
    }
    // One crossing that everybody must make is a set piece; more is a corridor.
    if chokes(&built).len() > 1 {
        return Err(Shortfall::OneWay);
    }
    sink_strays(canvas);
    Ok(())
}

/// Every line of sky between two islands: the short ones that face both centres first.
fn candidates(canvas: &Canvas, discs: &[Disc], shape: &Shape, dice: &mut Dice) -> Vec<Span> {
    let longest = (in_cells(shape.channel) * 1.5) as i32 + 10;
    let mut spans = Vec::new();
    for from in canvas.land() {
        for way in [Facing::East, Facing::South] {
            let Some(span) = Span::at(canvas, from, way, longest) else { continue };
            let middle = Point::of(from.stride(way, span.length / 2));
            let [a, b] = span.joins.map(|island| discs[island.0].centre);
            let detour = a.distance(middle) + middle.distance(b) - a.distance(b);
            spans.push((span.length + detour as i32 + dice.roll(0, 4), span));
        }
    }
    spans.sort_by_key(|(cost, _)| *cost);
    spans.into_iter().map(|(_, span)| span).collect()
}

/// The islands that can be walked to from `first`, without the bridge of index `closed`.
fn reached(built: &[Span], first: Island, closed: Option<usize>) -> Vec<Island> {
    let (mut islands, mut done) = (vec![first], 0);
    while let Some(&island) = islands.get(done) {
        done += 1;
        for (index, Span { joins: [a, b], .. }) in built.iter().enumerate() {
            let other = if *a == island { *b } else { *a };
            if Some(index) != closed && [*a, *b].contains(&island) && !islands.contains(&other) {
                islands.push(other);
            }
        }
    }
    islands
}

/// The bridges that every way to the beacon crosses.
fn chokes(built: &[Span]) -> Vec<Span> {
    let is_choke = |index: &usize| !reached(built, FIRST, Some(*index)).contains(&LAST);
    (0..built.len()).filter(is_choke).map(|index| built[index]).collect()
}

/// Removes the islands that no bridge from the rest reaches, with their own bridges.
fn sink_strays(canvas: &mut Canvas) {
    let solid = canvas.tiles.cells_where(|tile| tile.surface != Surface::Sky);
    for patch in canvas.patches(&solid, |_| ()) {
        if !patch.contains(&canvas.beacon) {
            for cell in patch {
                canvas.sink(cell);
            }
        }
    }
}
