//! Draws and smooth noise that come out the same on every platform.

use rand::RngExt;

use super::Between;
use super::plan::Point;
use crate::{Cell, Facing, Grid, Share, Stream};

pub struct Dice(pub Stream);

impl Dice {
    /// Both ends are included.
    pub fn roll(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most.max(least))
    }

    pub fn count(&mut self, Between(least, most): Between<u8>) -> usize {
        self.roll(least.into(), most.into()) as usize
    }

    pub fn real(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.roll(0, 4095) as f32 / 4096.0
    }

    pub fn chance(&mut self, share: Share) -> bool {
        self.real(0.0, 1.0) < share.0
    }

    pub fn flip(&mut self) -> bool {
        self.roll(0, 1) == 1
    }

    pub fn straight(&mut self) -> Facing {
        Facing::STRAIGHT[self.roll(0, 3) as usize]
    }

    pub fn facing(&mut self) -> Facing {
        Facing::ALL[self.roll(0, 7) as usize]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(0, last as i32) as usize);
        }
        items
    }

    /// A step of length 1.
    pub(super) fn direction(&mut self) -> Point {
        Point { x: self.real(-1.0, 1.0), y: self.real(-1.0, 1.0) }.unit()
    }

    /// Values from -1 to 1 over a whole map, in swells about `wavelength` cells apart.
    pub(super) fn noise(&mut self, (width, height): (i32, i32), wavelength: i32) -> Grid<f32> {
        let mut knots = Grid::new(width / wavelength + 2, height / wavelength + 2);
        for knot in knots.area().cells() {
            knots.set(knot, self.real(-1.0, 1.0));
        }
        let parts: Vec<f32> =
            (0..wavelength).map(|along| along as f32 / wavelength as f32).collect();
        let blend =
            |from: f32, to: f32, part: f32| from + (to - from) * part * part * (3.0 - 2.0 * part);
        let mut noise = Grid::new(width, height);
        for y in 0..height {
            let column = |x| {
                let knot = Cell::new(x, y / wavelength);
                blend(
                    knots.get(knot),
                    knots.get(knot.step(Facing::South)),
                    parts[(y % wavelength) as usize],
                )
            };
            for knot in 0..=width / wavelength {
                let (left, right) = (column(knot), column(knot + 1));
                for (part, x) in parts.iter().zip(knot * wavelength..) {
                    noise.set(Cell::new(x, y), blend(left, right, *part));
                }
            }
        }
        noise
    }
}
