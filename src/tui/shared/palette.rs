//! Every colour but the land's. Colour only ever repeats what a glyph or a word says.

use ratatui::style::{Color, Style};
use skyholm_content::Class;
use skyholm_core::PlayerId;
use skyholm_seats::Tone;

pub const fn rgb(hex: u32) -> Color {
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
pub const WATCHED: Color = rgb(0x4a_3c14);
pub const FUSE: Color = rgb(0x8a_5a00);
pub const MARKED: Color = rgb(0xa0_1818);
pub const WINDING_UP: Color = rgb(0x6e_3400);

pub const HULL: Color = rgb(0xc0_c8d0);
pub const TIMBER: Color = rgb(0xc8_9a5a);
pub const PLANKS: Color = rgb(0x46_321e);
pub const STONE: Color = rgb(0xd0_d0c0);
pub const SHADE: Color = rgb(0x2c_2830);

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
        Tone::Danger | Tone::Trouble => DANGER,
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

/// For what lies in its own shadow.
pub fn shaded(colour: Color) -> Color {
    match colour {
        Color::Rgb(r, g, b) => Color::Rgb(r / 3 * 2, g / 3 * 2, b / 3 * 2),
        other => other,
    }
}

pub fn bold(colour: Color) -> Style {
    Style::new().fg(colour).bold()
}
