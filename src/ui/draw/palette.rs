//! Every colour on screen. Colour only ever repeats what a glyph or a word says.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::base::PlayerId;
use crate::content::Class;
use crate::ui::journal::Tone;

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

pub const NIGHT: Color = rgb(0x0b_0e14);
pub const PANEL: Color = rgb(0x1c_2230);
pub const TEXT: Color = rgb(0xd8_dce4);
pub const DIM: Color = rgb(0x86_8ea0);
pub const FAINT: Color = rgb(0x48_5062);
pub const GOLD: Color = rgb(0xff_d75f);
pub const GOOD: Color = rgb(0x87_d787);
pub const DANGER: Color = rgb(0xff_6b5f);
pub const AMBER: Color = rgb(0xff_af5f);
pub const DEBUG: Color = rgb(0xd7_afff);
pub const SPEECH: Color = rgb(0xaf_c7e8);
pub const REACH: Color = rgb(0x1f_5f7a);
pub const FUSE: Color = rgb(0x8a_5a00);
pub const MARKED: Color = rgb(0xa0_1818);
pub const WINDING_UP: Color = rgb(0x6e_3400);

pub const SKY: Color = rgb(0x12_3a66);
pub const CLOUD: Color = rgb(0x4f_7fb0);
pub const CLIFF: Color = rgb(0x70_5038);
pub const ROCK: Color = rgb(0x8a_8a90);
pub const TIMBER: Color = rgb(0xc8_9a5a);
pub const PLANKS: Color = rgb(0x46_321e);
pub const STONE: Color = rgb(0xd0_d0c0);
pub const SHADE: Color = rgb(0x2c_2830);
/// The ground and its markings at each level: higher is paler.
pub const LEVELS: [(Color, Color); 4] = [
    (rgb(0x1a_2e1c), rgb(0x5a_9458)),
    (rgb(0x2e_4020), rgb(0x8c_b060)),
    (rgb(0x46_4a28), rgb(0xb8_b870)),
    (rgb(0x58_5644), rgb(0xdc_d8b8)),
];

pub fn player(id: PlayerId) -> Color {
    [rgb(0x5f_d7ff), rgb(0xaf_ff87), rgb(0xff_afd7), rgb(0xff_ffaf)][(id.0 as usize + 3) % 4]
}

pub fn enemy(class: Class) -> Color {
    match class {
        Class::Fodder => rgb(0xff_c8a0),
        Class::Common => rgb(0xff_9a4a),
        Class::Elite => rgb(0xff_6060),
        Class::Special => rgb(0xe0_80ff),
        Class::Miniboss | Class::Boss => rgb(0xff_4fa0),
    }
}

pub fn tone(tone: Tone) -> Color {
    match tone {
        Tone::Bark => SPEECH,
        Tone::Routine => TEXT,
        Tone::Good => GOOD,
        Tone::Danger => DANGER,
        Tone::Turn => GOLD,
    }
}

pub fn health(share: f32) -> Color {
    match share {
        ..0.3 => DANGER,
        ..0.6 => AMBER,
        _ => GOOD,
    }
}

/// Darker and bluer, for ground that is remembered and messages that are old.
pub fn faded(colour: Color) -> Color {
    match colour {
        Color::Rgb(r, g, b) => Color::Rgb(r / 2 + 2, g / 2 + 4, b / 2 + 10),
        other => other,
    }
}

/// For terminals that do not announce true colour.
pub fn reduce_to_256_colours(screen: &mut Buffer) {
    for cell in &mut screen.content {
        (cell.fg, cell.bg) = (nearest_of_256(cell.fg), nearest_of_256(cell.bg));
    }
}

fn nearest_of_256(colour: Color) -> Color {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let Color::Rgb(r, g, b) = colour else { return colour };
    // The cube has few dark colours, and the nearest to these two would be a grey like the ground's.
    if colour == SKY || colour == faded(SKY) {
        return Color::Indexed(if colour == SKY { 24 } else { 17 });
    }
    if r.max(g).max(b) - r.min(g).min(b) < 44 {
        let mean = (u16::from(r) + u16::from(g) + u16::from(b)) / 3;
        return Color::Indexed(232 + (mean.saturating_sub(3) / 10).min(23) as u8);
    }
    let step = |part: u8| (0..6).min_by_key(|step| CUBE[usize::from(*step)].abs_diff(part));
    let [r, g, b] = [r, g, b].map(|part| step(part).unwrap_or(0_u8));
    Color::Indexed(16 + 36 * r + 6 * g + b)
}
