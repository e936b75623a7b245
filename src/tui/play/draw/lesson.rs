//! The strip of a lesson or a trial, above the play screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;

use crate::tui::play::state::Play;
use crate::tui::session::{TrialRun, Tutorial};
use crate::tui::shared::{palette, text};

/// Returns the area that is left for play.
pub fn draw(play: &Play, screen: &mut Buffer) -> Rect {
    let tutorial = play.session.tutorial();
    let lesson =
        tutorial.map(Tutorial::instruction).map(|(heading, text)| (heading, text.to_owned()));
    let Some((heading, advice)) =
        lesson.or_else(|| play.session.trial().map(TrialRun::instruction))
    else {
        return screen.area;
    };
    let width = screen.area.width;
    let heading =
        text::paragraph(&heading, width).into_iter().map(|row| row.fg(palette::GOLD).bold());
    let lines: Vec<_> = heading.chain(text::paragraph(&play.keys.expand(&advice), width)).collect();
    let height = lines.len().clamp(3, 6) as u16;
    let [strip, rest] =
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(screen.area);
    text::lines(lines, strip, screen);
    rest
}
