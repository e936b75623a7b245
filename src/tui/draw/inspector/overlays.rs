//! What lies over the rest: a notice, the help for a command being typed, and a menu.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Widget};
use skyholm_core::printable;

use super::View;
use crate::tui::draw::{palette, text};
use crate::tui::inspector::{COMMANDS, Menu, Mode, Zone};
use crate::tui::list::first_shown;

impl View<'_> {
    pub(super) fn overlays(&mut self, quiet: Rect, body: Rect) {
        let inspector = self.inspector;
        let notice = inspector.notice.as_ref().map(|notice| match notice {
            Ok(news) => (news.clone(), palette::GOOD),
            Err(refusal) => (refusal.clone(), palette::DANGER),
        });
        let error = inspector
            .tuner
            .error
            .as_ref()
            .map(|error| (format!("The old values stay. {error}"), palette::DANGER));
        if let Some((text, colour)) = notice.or(error) {
            self.banner(&text, colour, quiet);
        }
        match &inspector.mode {
            Mode::Type(line) => self.banner(&usage(line), palette::DIM, body),
            Mode::Choose(menu, place) => self.menu(*menu, *place, body),
            Mode::Watch | Mode::Mark => {}
        }
    }

    /// Along the bottom of `area`.
    fn banner(&mut self, text: &str, colour: Color, area: Rect) {
        let rows = text::folded(&printable(text), usize::from(area.width).saturating_sub(2), 4);
        let height = area.height.min(rows.len() as u16);
        let area = Rect { y: area.bottom() - height, height, ..area };
        self.blank(area);
        text::lines(
            rows.into_iter().map(|row| format!(" {row}").fg(colour).into()).collect(),
            area,
            self.screen,
        );
    }

    fn blank(&mut self, area: Rect) {
        Clear.render(area, self.screen);
        self.screen.set_style(area, Style::new().fg(palette::TEXT).bg(palette::PANEL));
    }

    fn menu(&mut self, menu: Menu, place: usize, body: Rect) {
        let entries = menu.entries(self.inspector);
        let widest = |width: fn(&str, &str) -> usize| {
            entries.iter().map(|entry| width(&entry.label, &entry.about)).max()
        };
        let labels = widest(|label, _| label.chars().count()).unwrap_or(0);
        let width = (labels + widest(|_, about| about.chars().count()).unwrap_or(0) + 7).max(40);
        let height = body.height.min(entries.len() as u16 + 2);
        // At the bottom, so that a layer can be seen to change.
        let area = Rect {
            y: body.bottom() - height,
            height,
            ..body.centered_horizontally(Constraint::Max(width as u16))
        };
        let title = format!(" {} ", menu.title()).fg(palette::GOLD);
        let count = Line::from(format!(" {}/{} ", place + 1, entries.len())).right_aligned();
        let frame = Block::bordered()
            .title(title)
            .title_bottom(count)
            .border_style(Style::new().fg(palette::DIM));
        let inside = frame.inner(area);
        self.blank(area);
        frame.render(area, self.screen);
        let first = first_shown(place, entries.len(), inside.height.into());
        for ((index, entry), row) in entries.iter().enumerate().skip(first).zip(inside.rows()) {
            let label = format!(
                "{} {}  ",
                if index == place { '▶' } else { ' ' },
                text::fitted(&entry.label, labels)
            );
            let line = Line::from(vec![label.fg(palette::GOLD), entry.about.as_str().into()]);
            (if index == place { line.bold() } else { line }).render(row, self.screen);
            self.zone(row, Zone::Entry(index));
        }
    }
}

/// How the command being typed is used, or else the names that it might still become.
fn usage(line: &str) -> String {
    let typed = line.split_whitespace().next().unwrap_or_default();
    let possible: Vec<_> = COMMANDS.iter().filter(|(name, _)| name.starts_with(typed)).collect();
    match possible[..] {
        [(_, usage)] => (*usage).to_owned(),
        [] => "No command starts so.".to_owned(),
        _ => possible.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" "),
    }
}
