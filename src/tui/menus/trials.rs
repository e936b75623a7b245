//! The list of trials, with the best time for each.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use skyholm_content::{InputError, Scenario, Source};
use skyholm_core::Tick;
use skyholm_formats::{SaveDir, TrialRecord};
use skyholm_lab::TrialFile;

use crate::built_in::built_in;
use crate::tui::shared::action::{Action, Flow};
use crate::tui::shared::keymap::Keymap;
use crate::tui::shared::list::{cycle, first_shown};
use crate::tui::shared::{palette, text};

pub struct TrialList {
    trials: Vec<(Source, Scenario)>,
    best: BTreeMap<String, Tick>,
    place: usize,
}

impl TrialList {
    /// On the first trial that is yet to be won, counting from the one `last_played`.
    pub fn open(saves: &SaveDir, last_played: Option<&str>) -> Result<Self, InputError> {
        let read = |source: Source| Scenario::read(&source).map(|scenario| (source, scenario));
        let trials: Vec<_> =
            built_in().sources("trials")?.into_iter().map(read).collect::<Result<_, _>>()?;
        let best = TrialRecord::best(&saves.trials());
        let names: Vec<_> = trials.iter().map(|(source, _)| TrialFile::name_of(source)).collect();
        let from = names.iter().position(|name| Some(name.as_str()) == last_played).unwrap_or(0);
        let place =
            (from..names.len()).find(|place| !best.contains_key(&names[*place])).unwrap_or(from);
        Ok(Self { trials, best, place })
    }

    pub fn press(&mut self, action: Action) -> Flow {
        match action {
            Action::Confirm | Action::Cancel | Action::Quit => return Flow::Quit,
            Action::Direction(way) => {
                self.place = cycle(self.place, way.offset().1 as isize, self.trials.len());
            }
            _ => {}
        }
        Flow::Stay
    }

    pub fn chosen(&self) -> Option<&Source> {
        self.trials.get(self.place).map(|(source, _)| source)
    }

    pub fn draw(&self, keys: &Keymap, screen: &mut Buffer) {
        let rows = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(3),
            Constraint::Length(1),
        ];
        let [header, list, about, footer] = Layout::vertical(rows).areas(screen.area);
        let best_of = |source| self.best.get(&TrialFile::name_of(source));
        let won = self.trials.iter().filter(|(source, _)| best_of(source).is_some()).count();
        screen.set_style(header, Style::new().bg(palette::PANEL));
        Line::from(vec![
            " Trials ".fg(palette::GOLD).bold(),
            format!(" {won} of {} won", self.trials.len()).into(),
        ])
        .render(header, screen);
        let first = first_shown(self.place, self.trials.len(), list.height.into());
        for ((place, (source, scenario)), row) in
            self.trials.iter().enumerate().skip(first).zip(list.rows())
        {
            let par = scenario.trial.as_ref().map(|trial| trial.par).unwrap_or_default();
            let result = best_of(source).map(|time| {
                format!("✓ {time}{}", if time.0 <= par.0 { ", within par" } else { "" })
            });
            let pointer = if place == self.place { '▶' } else { ' ' };
            let name = format!(
                "{pointer} {:>2} {} par {par:>7}  ",
                place + 1,
                text::fit(&scenario.name, 36)
            );
            let name =
                if place == self.place { name.fg(palette::GOLD).bold() } else { name.into() };
            Line::from(vec![name, result.unwrap_or_default().fg(palette::GOOD)])
                .render(row, screen);
        }
        if let Some(trial) =
            self.trials.get(self.place).and_then(|(_, scenario)| scenario.trial.as_ref())
        {
            text::lines(
                [vec![Line::default()], text::paragraph(&format!("  {}", trial.goal), about.width)]
                    .concat(),
                about,
                screen,
            );
        }
        text::hints(
            &[("{south}{north}", "choose"), ("{confirm}", "play"), ("{cancel}", "back")],
            keys,
            footer,
            screen,
        );
    }
}
