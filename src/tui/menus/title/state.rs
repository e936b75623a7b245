//! The title menu's state and keys.

use std::sync::Arc;

use crossterm::event::KeyCode;
use skyholm_content::{Content, Difficulty, Map, PlayerClass};
use skyholm_core::{Facing, Seed};
use skyholm_game::{Admissions, Game};
use strum::VariantArray;

use crate::tui::launch::Start;
use crate::tui::shared::action::{Action, TurnAction};
use crate::tui::shared::list::{cycle, neighbour};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Continue,
    NewGame,
    Daily,
    SetUp,
    Tutorial,
    Trials,
    Scenarios,
    Scores,
    Help,
    People,
    Bots,
    /// Of the seat at this place in the order.
    Class(usize),
    Map,
    Difficulty,
    Seed,
    Back,
    Quit,
}

pub struct Title {
    content: Arc<Content>,
    pub can_continue: bool,
    /// The latest save would not open, and the one before it does.
    pub offers_previous: bool,
    /// The party set-up is showing, rather than the main menu.
    pub is_setting_up: bool,
    pub selected: Item,
    pub people: usize,
    pub bots: usize,
    classes: [usize; Game::MAX_PLAYERS],
    map: usize,
    /// As typed. With none, the clock gives one.
    pub seed: Option<Seed>,
    pub difficulty: Difficulty,
    pub notice: Option<String>,
}

impl Title {
    pub fn new(content: Arc<Content>, can_continue: bool) -> Self {
        Self {
            content,
            can_continue,
            offers_previous: false,
            selected: if can_continue { Item::Continue } else { Item::NewGame },
            people: 1,
            bots: 1,
            is_setting_up: false,
            classes: [0, 1, 2, 3],
            map: 0,
            seed: None,
            difficulty: Difficulty::default(),
            notice: None,
        }
    }

    pub fn items(&self) -> Vec<Item> {
        if self.is_setting_up {
            let classes = (0..self.people + self.bots).map(Item::Class);
            let rest = [Item::Map, Item::Difficulty, Item::Seed, Item::NewGame, Item::Back];
            return [Item::People, Item::Bots].into_iter().chain(classes).chain(rest).collect();
        }
        let all = [
            Item::Continue,
            Item::NewGame,
            Item::Daily,
            Item::SetUp,
            Item::Tutorial,
            Item::Trials,
            Item::Scenarios,
            Item::Scores,
            Item::Help,
            Item::Quit,
        ];
        all[usize::from(!self.can_continue)..].into()
    }

    pub fn class(&self, seat: usize) -> &PlayerClass {
        let classes = &self.content.rules.party.classes;
        &classes[self.classes[seat] % classes.len()]
    }

    /// `None` for generated stages, which come first.
    pub fn map(&self) -> Option<&Map> {
        self.content.maps().get(self.map.checked_sub(1)?)
    }

    pub fn new_game(&self, fresh: Seed) -> Start {
        self.game_on(self.map().cloned(), self.seed.unwrap_or(fresh))
    }

    /// With no map, on generated stages.
    pub fn game_on(&self, map: Option<Map>, seed: Seed) -> Start {
        let Self { people, bots, difficulty, .. } = *self;
        let classes = (0..people + bots).map(|seat| self.class(seat).name.to_string()).collect();
        Start::New {
            map,
            people,
            bots,
            classes,
            seed,
            difficulty,
            styles: Vec::new(),
            admissions: Admissions::Paced,
        }
    }

    /// Says whether the key was a digit or a deletion for the seed.
    pub fn type_seed(&mut self, key: KeyCode) -> bool {
        let typed = self.seed.map(|seed| seed.0);
        let new = match (self.selected, key, key.as_char().and_then(|letter| letter.to_digit(10))) {
            (Item::Seed, KeyCode::Backspace, _) => {
                typed.filter(|seed| *seed > 9).map(|seed| seed / 10)
            }
            (Item::Seed, _, Some(digit)) => typed
                .unwrap_or(0)
                .checked_mul(10)
                .and_then(|tens| tens.checked_add(digit.into()))
                .or(typed),
            _ => return false,
        };
        self.seed = new.map(Seed);
        true
    }

    /// The item that the key picks, if it picks one.
    pub fn press(&mut self, letter: Option<char>, action: Action) -> Option<Item> {
        self.notice = None;
        let picked = match (letter, action) {
            (Some('n'), _) => Item::NewGame,
            (Some('d'), _) if !self.is_setting_up => Item::Daily,
            (Some('p'), _) => Item::SetUp,
            (Some('t'), _) => Item::Tutorial,
            (Some('r'), _) => Item::Trials,
            (Some('a'), _) => Item::Scenarios,
            (Some('s'), _) => Item::Scores,
            (Some('c'), _) if self.can_continue => Item::Continue,
            (_, Action::Quit) => Item::Quit,
            (_, Action::Cancel) if self.is_setting_up => Item::Back,
            (_, Action::Confirm | Action::Turn(TurnAction::Wait)) => {
                self.adjust(1);
                self.selected
            }
            (_, Action::Direction(way)) => {
                match way {
                    Facing::North | Facing::South => self.select(way.offset().1 as isize),
                    Facing::West | Facing::East => self.adjust(way.offset().0 as isize),
                    _ => {}
                }
                return None;
            }
            _ => return None,
        };
        if matches!(picked, Item::SetUp | Item::Back | Item::NewGame) {
            self.is_setting_up = picked == Item::SetUp;
            self.selected = if self.is_setting_up { Item::People } else { Item::NewGame };
        }
        Some(picked)
    }

    fn select(&mut self, by: isize) {
        self.selected = neighbour(&self.items(), Some(self.selected), by).unwrap_or(self.selected);
    }

    fn adjust(&mut self, by: isize) {
        match self.selected {
            Item::People => {
                self.people = 1 + cycle(self.people - 1, by, Game::MAX_PLAYERS);
                self.bots = self.bots.min(Game::MAX_PLAYERS - self.people);
            }
            Item::Bots => self.bots = cycle(self.bots, by, Game::MAX_PLAYERS - self.people + 1),
            Item::Map => self.map = cycle(self.map, by, self.content.maps().len() + 1),
            Item::Difficulty => {
                self.difficulty =
                    neighbour(Difficulty::VARIANTS, Some(self.difficulty), by).unwrap_or_default();
            }
            Item::Class(seat) => {
                self.classes[seat] =
                    cycle(self.classes[seat], by, self.content.rules.party.classes.len());
            }
            _ => {}
        }
    }
}
