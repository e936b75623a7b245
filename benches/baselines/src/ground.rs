//! A map as the baselines see it: flat ground, walls and sky.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, DistanceAlg, Point, SmallVec};

pub struct Ground {
    width: i32,
    height: i32,
    glyphs: Vec<u8>,
}

impl Ground {
    pub fn of_moving_ai(text: &str) -> Self {
        let glyph = |drawn| match drawn {
            b'.' | b'G' | b'S' => b'.',
            b'T' => b'#',
            _ => b' ',
        };
        Self::of(&text.lines().skip(4).collect::<Vec<_>>(), glyph)
    }

    /// Of a map file. Levels are flattened, which can only make the baseline's routes shorter.
    pub fn of_skyholm(text: &str) -> Self {
        let after = text.split_once("rows:").map_or("", |(_, rows)| rows);
        let quoted = after.lines().skip(1).map_while(|line| line.trim().strip_prefix('"'));
        let rows: Vec<&str> = quoted.map(|row| row.trim_end_matches([',', '"'])).collect();
        Self::of(&rows, |drawn| match drawn {
            b'#' | b'x' => b'#',
            b' ' | b'~' | b'o' => b' ',
            _ => b'.',
        })
    }

    fn of(rows: &[&str], glyph: impl Fn(u8) -> u8) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let padded = rows
            .iter()
            .flat_map(|row| row.bytes().map(&glyph).chain(std::iter::repeat(b' ')).take(width));
        Self { width: width as i32, height: rows.len() as i32, glyphs: padded.collect() }
    }

    pub fn is_open(&self, at: Point) -> bool {
        self.in_bounds(at) && self.glyphs[self.point2d_to_index(at)] == b'.'
    }

    pub fn open_cells(&self) -> Vec<Point> {
        let cells = (0..self.glyphs.len()).map(|index| self.index_to_point2d(index));
        cells.filter(|at| self.is_open(*at)).collect()
    }

    /// Each step, and whether it is a diagonal. No corner is cut.
    pub fn steps(&self, from: Point) -> impl Iterator<Item = (Point, bool)> {
        let ways = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        ways.into_iter().filter_map(move |(dx, dy)| {
            let is_open = |x, y| self.is_open(from + Point::new(x, y));
            let is_diagonal = dx != 0 && dy != 0;
            (is_open(dx, dy) && (!is_diagonal || (is_open(dx, 0) && is_open(0, dy))))
                .then_some((from + Point::new(dx, dy), is_diagonal))
        })
    }
}

impl Algorithm2D for Ground {
    fn dimensions(&self) -> Point {
        Point::new(self.width, self.height)
    }
}

impl BaseMap for Ground {
    fn is_opaque(&self, index: usize) -> bool {
        self.glyphs[index] == b'#'
    }

    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let cost = |is_diagonal| if is_diagonal { std::f32::consts::SQRT_2 } else { 1.0 };
        let steps = self.steps(self.index_to_point2d(index));
        steps.map(|(to, is_diagonal)| (self.point2d_to_index(to), cost(is_diagonal))).collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        DistanceAlg::Pythagoras.distance2d(self.index_to_point2d(from), self.index_to_point2d(to))
    }
}
