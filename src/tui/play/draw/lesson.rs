//! The strip of a lesson or a trial, above the play screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Padding, Paragraph, Widget, Wrap};
use skyholm_core::printable;

use crate::tui::play::state::Play;
use crate::tui::session::TrialRun;
use crate::tui::session::Tutorial;
use crate::tui::shared::palette;

/// Returns the area that is left for play.
pub fn draw(play: &Play, screen: &mut Buffer) -> Rect {
    let tutorial = play.session.tutorial();
    let lesson =
        tutorial.map(Tutorial::instruction).map(|(heading, text)| (heading, text.to_owned()));
    let Some((heading, text)) = lesson.or_else(|| play.session.trial().map(TrialRun::instruction))
    else {
        return screen.area;
    };
    let [strip, rest] =
        Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]).areas(screen.area);
    let lines = vec![
        Line::from(printable(&heading).fg(palette::GOLD).bold()),
        printable(&play.keys.expand(&text)).into(),
    ];
    Paragraph::new(lines)
        .wrap(Wrap { trim: true })
        .block(Block::new().padding(Padding::horizontal(1)))
        .render(strip, screen);
    rest
}
