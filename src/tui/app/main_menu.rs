//! The title menu, and the list of trials that can cover it.

use std::time::SystemTime;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use skyholm_formats::SaveDir;

use super::Transition;
use crate::tui::launch::{Launch, Start, daily_seed, fresh_seed};
use crate::tui::menus::{Document, Item, Title, TrialList, score_table, title};
use crate::tui::shared::action::{Action, Flow};
use crate::tui::shared::keymap::Keymap;

pub struct MainMenu {
    pub title: Title,
    trials: Option<TrialList>,
}

impl MainMenu {
    pub fn new(launch: &Launch) -> Self {
        let title = Title::new(launch.content.clone(), launch.saves.current().is_file());
        Self { title, trials: None }
    }

    /// After a trial it opens on their list, and after anything else on the title.
    pub fn reopen(&mut self, saves: &SaveDir, trial_played: Option<&str>) {
        self.title.can_continue = saves.current().is_file();
        if trial_played.is_some() {
            self.list_trials(saves, trial_played);
        }
    }

    /// Says whether the seed's field took the key.
    pub fn type_seed(&mut self, key: KeyCode) -> bool {
        self.trials.is_none() && self.title.type_seed(key)
    }

    pub(super) fn press(
        &mut self,
        key: KeyEvent,
        action: Action,
        launch: &Launch,
    ) -> Option<Transition> {
        if self.trials.is_some() {
            let list = self.trials.take_if(|list| list.press(action) == Flow::Quit)?;
            let source = list.chosen().filter(|_| action == Action::Confirm)?;
            return Some(start(Start::Trial(source.clone(), None)));
        }
        Some(match self.title.press(key.code.as_char(), action)? {
            Item::NewGame => start(self.title.new_game(fresh_seed())),
            Item::Daily => start(self.title.game_on(None, daily_seed(SystemTime::now()))),
            Item::Tutorial => start(Start::Tutorial),
            Item::Scenarios => Transition::Browse,
            Item::Trials => {
                self.list_trials(&launch.saves, None);
                return None;
            }
            Item::Scores => {
                Transition::Read(Document::Page(score_table(&launch.content, &launch.saves)))
            }
            Item::Continue => Transition::Continue,
            Item::Help => Transition::Read(Document::Help),
            Item::Quit => Transition::Quit,
            _ => return None,
        })
    }

    pub fn draw(&self, keys: &Keymap, screen: &mut Buffer) {
        match &self.trials {
            Some(list) => list.draw(keys, screen),
            None => title::draw(&self.title, keys, screen),
        }
    }

    fn list_trials(&mut self, saves: &SaveDir, last_played: Option<&str>) {
        match TrialList::open(saves, last_played) {
            Ok(list) => self.trials = Some(list),
            Err(error) => self.title.notice = Some(error.to_string()),
        }
    }
}

fn start(start: Start) -> Transition {
    Transition::Start(Box::new(start))
}
