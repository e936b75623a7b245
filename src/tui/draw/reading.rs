//! Pages of text that cover the screen: the help, and every message so far.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use skyholm_core::printable;

use super::{palette, text};
use crate::tui::app::{App, Reading};
use crate::tui::keymap::Keymap;
use crate::tui::play::Play;
use crate::tui::scroll::Scroll;

/// `#` starts a heading, and backticks hold a key or a glyph.
const HELP: &str = include_str!("help.txt");

pub fn draw(what: &Reading, scroll: &Scroll, app: &App, screen: &mut Buffer) {
    let [body, keys] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen.area);
    let lines = match what {
        Reading::Help => {
            let invitation = app.play.as_ref().and_then(|play| play.table.invitation());
            let invitation = invitation
                .iter()
                .flat_map(|invitation| wrapped(&format!("#To join this game: {invitation}"), body.width));
            invitation.chain(HELP.lines().map(|line| help_line(line, &app.keys))).collect()
        }
        Reading::Page(page) => page.iter().flat_map(|line| wrapped(line, body.width)).collect(),
        Reading::Messages => app.play.iter().flat_map(|play| messages(play, body.width)).collect(),
    };
    text::scrolled(lines, scroll, &app.keys.spell("{south}"), body, screen);
    let pairs = [("{south}{north}", "scroll"), ("{wait}", "page"), ("{cancel}", "back")];
    text::hints(&pairs, &app.keys, keys, screen);
}

fn help_line<'a>(line: &'a str, keys: &Keymap) -> Line<'a> {
    if line.starts_with('#') {
        return line.trim_start_matches('#').bold().into();
    }
    let colours = [palette::TEXT, palette::GOLD].into_iter().cycle();
    line.split('`').zip(colours).map(|(part, colour)| keys.spell(part).fg(colour)).collect()
}

/// Broken at spaces, with the rest indented.
pub fn wrapped(line: &str, width: u16) -> Vec<Line<'static>> {
    let (text, style) = line
        .strip_prefix('#')
        .map_or((line, Style::new()), |heading| (heading, Style::new().fg(palette::GOLD).bold()));
    let rows = text::folded(
        &format!(" {}", printable(text)),
        usize::from(width).saturating_sub(1),
        usize::MAX,
    );
    rows.into_iter().map(|row| Line::styled(row, style)).collect()
}

fn messages(play: &Play, width: u16) -> Vec<Line<'static>> {
    const MARGIN: usize = 11;
    let mut lines = Vec::new();
    for message in &play.scene().journal.messages {
        let room = usize::from(width).saturating_sub(MARGIN);
        let mut time = format!("{:>9}  ", message.tick);
        for row in text::folded(&play.keys.spell(&message.text), room, usize::MAX) {
            let margin = std::mem::replace(&mut time, " ".repeat(MARGIN)).fg(palette::DIM);
            lines.push(Line::from(vec![margin, row.fg(palette::tone(message.tone))]));
        }
    }
    lines
}
