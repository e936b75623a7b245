//! Brings a finished screen down to the colours and glyphs that the terminal has.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use rustc_hash::FxHashMap;
use skyholm_content::Class;
use skyholm_formats::{Colours, Glyphs};

use super::display::Display;
use super::palette;
use super::palette::faded;
use super::theme::Theme;

/// Each ASCII character, and the glyphs that it stands in for.
const STAND_INS: [(char, &str); 19] = [
    ('.', "·…"),
    (',', "°"),
    (';', "∴"),
    ('"', "∷“”▀"),
    ('#', "█■"),
    ('=', "□"),
    ('+', "▚†✓┌┐└┘"),
    ('_', "▁"),
    ('-', "▔─–—"),
    ('|', "▏▕│"),
    ('/', "╱↗↙"),
    ('\\', "╲↘↖▓"),
    ('`', "░▒"),
    ('>', "≡→›»▶≥"),
    ('<', "←‹«≤"),
    ('^', "↑"),
    ('v', "↓"),
    ('*', "•"),
    ('x', "×"),
];

pub fn reduce(screen: &mut Buffer, display: Display) {
    let width = usize::from(screen.area.width).max(1);
    // A screen has thousands of cells, and few pairs of colours.
    let mut known = FxHashMap::default();
    for (index, cell) in screen.content.iter_mut().enumerate() {
        let (fg, bg) = (cell.fg, cell.bg);
        let mut is_sky = false;
        if display.colours != Colours::Full {
            (cell.fg, cell.bg, is_sky) = *known.entry((fg, bg)).or_insert_with(|| {
                let (ink, paper) = pair_within(display.colours, fg, bg);
                (ink, paper, sky_of_256(bg).is_some())
            });
        }
        // With no colour of its own, sky needs a texture to differ from the unexplored.
        if display.colours == Colours::Mono
            && is_sky
            && (index % width + index / width * 3).is_multiple_of(6)
            && cell.symbol() == " "
        {
            cell.set_char('`').modifier.insert(Modifier::DIM);
        }
        if matches!(display.colours, Colours::Full | Colours::Ansi256) {
            // These have darker colours for what is remembered, and need not dim it again.
            cell.modifier.remove(Modifier::DIM);
        }
        if display.glyphs == Glyphs::Ascii && !cell.symbol().is_ascii() {
            let stand_in = STAND_INS.iter().find(|(_, glyphs)| glyphs.contains(cell.symbol()));
            cell.set_char(stand_in.map_or('?', |(plain, _)| *plain));
        }
    }
}

fn pair_within(colours: Colours, fg: Color, bg: Color) -> (Color, Color) {
    match colours {
        Colours::Full => (fg, bg),
        Colours::Ansi256 => (nearest_of_256(fg), nearest_of_256(bg)),
        Colours::Ansi16 => pair_of_16(fg, bg),
        Colours::Mono => (Color::Reset, Color::Reset),
    }
}

fn sky_of_256(colour: Color) -> Option<u8> {
    let skies = Theme::ALL.into_iter().flat_map(|theme| {
        theme
            .sky
            .into_iter()
            .flat_map(|shade| [shade, faded(shade)].into_iter().zip(theme.sky_of_256))
    });
    skies.into_iter().find(|(sky, _)| *sky == colour).map(|(_, index)| index)
}

fn nearest_of_256(colour: Color) -> Color {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let Color::Rgb(r, g, b) = colour else { return colour };
    if let Some(index) = sky_of_256(colour) {
        return Color::Indexed(index);
    }
    if r.max(g).max(b) - r.min(g).min(b) < 44 {
        let mean = (u16::from(r) + u16::from(g) + u16::from(b)) / 3;
        return Color::Indexed(232 + (mean.saturating_sub(3) / 10).min(23) as u8);
    }
    let step = |part: u8| (0..6).min_by_key(|step| CUBE[usize::from(*step)].abs_diff(part));
    let [r, g, b] = [r, g, b].map(|part| step(part).unwrap_or(0_u8));
    Color::Indexed(16 + 36 * r + 6 * g + b)
}

/// Only the backgrounds that mean something keep a colour, and no glyph is lost in its own.
fn pair_of_16(fg: Color, bg: Color) -> (Color, Color) {
    let paper = match bg {
        palette::MARKED => Color::Red,
        palette::FUSE => Color::Magenta,
        palette::REACH => Color::Cyan,
        palette::GOLD => return (Color::Black, Color::Yellow),
        _ if sky_of_256(bg).is_some() => Color::Blue,
        _ => Color::Black,
    };
    let ink = ink_of_16(fg);
    (if ink == paper { Color::Gray } else { ink }, paper)
}

/// The nearest hue, except where that would say the wrong thing.
fn ink_of_16(colour: Color) -> Color {
    // Rock would glare, and red ground or cliffs would look like danger.
    let is_backdrop = |theme: &&Theme| {
        let is_red = hue_of_16(colour) == Color::Red;
        colour == theme.rock
            || (is_red
                && (colour == theme.cliff || theme.levels.iter().any(|level| level.1 == colour)))
    };
    match colour {
        palette::DIM => Color::DarkGray,
        // Yellow is for what the party wants.
        _ if [Class::Fodder, Class::Common].map(palette::enemy).contains(&colour) => {
            Color::LightRed
        }
        _ if Theme::ALL.iter().any(is_backdrop) => Color::DarkGray,
        _ => hue_of_16(colour),
    }
}

fn hue_of_16(colour: Color) -> Color {
    let Color::Rgb(r, g, b) = colour else { return colour };
    let (most, least) = (r.max(g).max(b), r.min(g).min(b));
    if most - least < 36 {
        return match most {
            ..112 => Color::DarkGray,
            112..208 => Color::Gray,
            _ => Color::White,
        };
    }
    let (dark, light) = match [r, g, b].map(|part| part - least >= (most - least) / 5 * 2) {
        [true, false, false] => (Color::Red, Color::LightRed),
        [true, true, _] => (Color::Yellow, Color::LightYellow),
        [false, true, false] => (Color::Green, Color::LightGreen),
        [false, true, true] => (Color::Cyan, Color::LightCyan),
        [true, false, true] => (Color::Magenta, Color::LightMagenta),
        [false, false, _] => (Color::LightBlue, Color::LightBlue),
    };
    if most < 208 { dark } else { light }
}
