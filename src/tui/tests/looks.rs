//! Whole screens with their colours, and what becomes of them on poorer terminals.

use std::fmt::Write;

use ratatui::style::Color;
use skyholm_content::TokenClass;
use skyholm_core::{AttackId, Facing, Hp, PlayerId, Tick};
use skyholm_formats::{Colours, Glyphs};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{Phase, Zone};
use skyholm_protocol::view::Telegraph;

use super::*;
use crate::tui::shared::display::Display;
use crate::tui::shared::reduce::reduce;

const ISLES: &[&str] = &[
    "  .......     .....  ",
    " ....o.....  ...##.. ",
    ".....o.......x.......",
    "..@.................&",
    "...........  ........",
    "  ...#....    .....  ",
];

/// No beat is played, and every figure on screen is set here, so tuning changes nothing.
fn tableau() -> Desk {
    let foes = vec![dummy("fusilier", 9, 3), dummy("duelist", 7, 0), dummy("zealot", 9, 5)];
    let mut desk = Desk::staged_with(ISLES, &["ranger", "sapper"], foes, vec![(3, 5).into()]);
    let (content, view) = (content(), desk.view());
    for (body, health) in view.players.iter_mut().zip([40.0, 15.0]) {
        (body.health, body.max_health) = (Hp::of(health), Hp::of(40.0));
    }
    view.players[0].ready[1] = Tick(52);
    let states = [Demeanour::Fighting, Demeanour::Searching, Demeanour::Asleep];
    for (enemy, state) in view.enemies.iter_mut().zip(states) {
        (enemy.demeanour, enemy.shield) = (state, Hp::ZERO);
        enemy.health = content[enemy.kind].health.times(0.5);
    }
    view.enemies[0].aiming = Some((PlayerId(1), Phase::Commit));
    view.telegraphs.push(Telegraph {
        damage: skyholm_core::Hp::of(4.0),
        attack: AttackId(1),
        attacker: Some(view.enemies[0].id),
        from: Some(Facing::East),
        target: PlayerId(1),
        token: Some(TokenClass::Light),
        cells: (2..9).map(|x: i16| (x, 3).into()).collect(),
        lands: Tick(5),
    });
    let cells = [(7, 1), (8, 1), (9, 1), (8, 2)].map(|at: (i16, i16)| at.into()).into();
    view.grenades.push(Zone { centre: (8, 1).into(), cells, lands: Tick(8), by: None });
    desk
}

/// The text, then a letter for each cell's style, then what the letters mean.
pub fn picture(screen: &Buffer) -> String {
    let (mut text, mut letters, mut styles) = (String::new(), String::new(), Vec::new());
    for row in screen.content.chunks(screen.area.width.into()) {
        for cell in row {
            let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
            let place = styles.iter().position(|known| *known == style).unwrap_or_else(|| {
                styles.push(style);
                styles.len() - 1
            });
            text.push_str(cell.symbol());
            letters.push(char::from(b'0' + place as u8));
        }
        text.push_str("|\n");
        letters.push('\n');
    }
    for (letter, style) in ('0'..).zip(styles) {
        write!(letters, "\n{letter} {style}").unwrap();
    }
    format!("{text}\n{letters}")
}

pub fn reduced(mut screen: Buffer, colours: Colours, glyphs: Glyphs) -> Buffer {
    reduce(&mut screen, Display { colours, glyphs });
    screen
}

#[test]
fn the_play_screen_in_colour() {
    let desk = tableau();
    let shown = |width, height, colours, glyphs| {
        picture(&reduced(desk.buffer(width, height), colours, glyphs))
    };
    insta::assert_snapshot!("80x24", shown(80, 24, Colours::Full, Glyphs::Unicode));
    insta::assert_snapshot!("160x48", shown(160, 48, Colours::Full, Glyphs::Unicode));
    insta::assert_snapshot!(
        "80x24_16_colours_ascii",
        shown(80, 24, Colours::Ansi16, Glyphs::Ascii)
    );
}

#[test]
fn every_screen_comes_down_to_ascii_and_no_colour_with_no_glyph_lost() {
    let check = |desk: &Desk| {
        let full = desk.buffer(160, 70);
        let plain = reduced(full.clone(), Colours::Mono, Glyphs::Ascii);
        for (was, is) in full.content.iter().zip(&plain.content) {
            assert!(is.symbol().is_ascii() && (is.fg, is.bg) == (Color::Reset, Color::Reset));
            assert_eq!(is.symbol() == "?", was.symbol() == "?", "{}", was.symbol());
        }
    };
    check(&Desk::open(content(), Start::Title));
    let mut desk = tableau();
    for key in "gz?.M..fDpppp".chars() {
        check(&desk);
        desk.press(KeyCode::Char(key));
        check(&desk);
        desk.app.reader = None;
    }
}

#[test]
fn the_environment_decides_what_the_settings_leave_unsaid() {
    let choose = |settings: &Settings, variables: &str| {
        let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
        let value = |name: &str| pairs().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        let Display { colours, glyphs } = Display::choose(settings, value);
        format!("{colours} {glyphs}")
    };
    let mut settings = Settings::default();
    for (variables, expected) in [
        ("TERM=xterm COLORTERM=truecolor LANG=en_GB.UTF-8", "full unicode"),
        ("TERM=xterm-256color NO_COLOR=", "256 unicode"),
        ("TERM=linux LC_ALL=C LANG=en_GB.UTF-8", "16 ascii"),
        ("COLORTERM=truecolor NO_COLOR=1", "mono unicode"),
        ("TERM=vt100", "mono ascii"),
    ] {
        assert_eq!(choose(&settings, variables), expected, "{variables}");
    }
    (settings.colours, settings.glyphs) = (Some(Colours::Ansi16), Some(Glyphs::Unicode));
    assert_eq!(choose(&settings, "TERM=vt100 NO_COLOR=1"), "16 unicode");
}
