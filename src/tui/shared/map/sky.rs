//! Open sky: banks of cloud far below, and the undersides of the islands that hang over them.

use ratatui::style::Color;
use skyholm_core::Cell;

use crate::tui::shared::theme::Theme;

/// The cells across and down that one swell of cloud takes. Clouds are flat.
const SWELL: (i32, i32) = (11, 4);
/// The most cells by which an underside hangs down.
pub const DEEPEST: i32 = 5;

/// `at` is in the cloud layer's own cells, which slide by more slowly than the ground's.
pub fn clouds(theme: &Theme, at: Cell) -> ([char; 2], Color, Color) {
    let density = |half: i32| {
        let (x, y) = (2 * at.x + half, at.y);
        0.7 * noise(x, y, (2 * SWELL.0, SWELL.1))
            + 0.3 * noise(x + 1000, y, (SWELL.0 * 2 / 3, SWELL.1 / 2))
    };
    let glyph = |half| match density(half) {
        ..0.66 => ' ',
        ..0.75 => '░',
        _ => '▒',
    };
    let shade = match density(0) {
        ..0.36 => 0,
        ..0.56 => 1,
        _ => 2,
    };
    ([glyph(0), glyph(1)], theme.cloud, theme.sky[shade])
}

/// The glyph `below` cells under a coast, which runs on for `inset` cells to the nearer side. The rock
/// tapers, and each half of a cell has its own length, which gives it a ragged tip.
pub fn underside(coast: Cell, below: i32, inset: i32) -> Option<[char; 2]> {
    let glyph = |half: i32| {
        let jag = (hash(2 * coast.x + half, coast.y) * 3.0) as i32;
        // In halves of a row.
        match (2 + inset + jag).min(2 * DEEPEST) - 2 * (below - 1) {
            ..=0 => ' ',
            1 => '▀',
            _ => '▓',
        }
    };
    Some([glyph(0), glyph(1)]).filter(|glyphs| *glyphs != [' '; 2])
}

/// Value noise from 0 to 1.
fn noise(x: i32, y: i32, (across, down): (i32, i32)) -> f32 {
    let (column, row) = (x.div_euclid(across), y.div_euclid(down));
    let mix = |from: f32, to: f32, part: i32, whole: i32| {
        let share = part.rem_euclid(whole) as f32 / whole as f32;
        from + (to - from) * share * share * (3.0 - 2.0 * share)
    };
    let along = |row| mix(hash(column, row), hash(column + 1, row), x, across);
    mix(along(row), along(row + 1), y, down)
}

fn hash(x: i32, y: i32) -> f32 {
    let place = i64::from(x) << 32 | i64::from(y as u32);
    f32::from(xxhash_rust::xxh3::xxh3_64(&place.to_le_bytes()) as u16) / f32::from(u16::MAX)
}
