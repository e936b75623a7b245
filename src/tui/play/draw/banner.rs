//! The box over the map at the end of a run, or of a guest's connection.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Widget};
use skyholm_protocol::event::Outcome;
use skyholm_seats::Progress;

use crate::tui::play::state::Play;
use crate::tui::session::Disconnection;
use crate::tui::shared::{palette, text};

const WIDTH: u16 = 36;

pub fn draw(play: &Play, over: Rect, screen: &mut Buffer) {
    let (scene, view) = (play.scene(), play.view());
    let result = || {
        let seed = scene.seed.map(|seed| format!("Seed {}", seed.0).fg(palette::DIM).into());
        let figures = format!("Stage {}, score {}, {}", view.stage, view.score, view.now);
        [figures.into()].into_iter().chain(seed).collect::<Vec<Line<'_>>>()
    };
    let (word, colour, mut lines) = match (scene.progress, play.session.disconnection()) {
        (Progress::Over(Outcome::Won), _) => ("VICTORY", palette::GOLD, result()),
        (Progress::Over(_), _) => ("DEFEAT", palette::DANGER, result()),
        (_, Some(Disconnection::HostLeft(why) | Disconnection::Dropped(why))) => {
            let rows = text::wrapped(why, usize::from(WIDTH) - 2, 6);
            let rows = rows.iter().map(|row| row.trim().to_owned().into());
            ("DISCONNECTED", palette::AMBER, rows.collect())
        }
        _ => return,
    };
    lines.insert(0, word.fg(colour).bold().into());
    let height = over.height.min(lines.len() as u16 + 2);
    let area = Rect { height, ..over }.centered_horizontally(Constraint::Max(WIDTH));
    Clear.render(area, screen);
    let frame = Block::bordered().border_style(Style::new().fg(colour));
    Paragraph::new(lines)
        .centered()
        .block(frame)
        .fg(palette::TEXT)
        .bg(palette::NIGHT)
        .render(area, screen);
}
