//! The title menu.

use std::sync::Arc;

use super::Start;
use super::keys::{Action, TurnAction};
use crate::base::{Facing, Seed};
use crate::content::{Content, Difficulty, Map};
use crate::game::Game;

const DIFFICULTIES: [Difficulty; 4] =
    [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard, Difficulty::Merciless];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Continue,
    NewGame,
    People,
    Bots,
    Map,
    Difficulty,
    Help,
    Quit,
}

pub struct Title {
    content: Arc<Content>,
    pub can_continue: bool,
    pub selected: Item,
    pub people: usize,
    pub bots: usize,
    map: usize,
    pub difficulty: Difficulty,
    pub notice: Option<String>,
}

/// The place `by` steps on from `index` in a ring of `count`.
pub fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The option `by` steps on from `current`, or else the first.
pub fn neighbour<T: Copy + PartialEq>(options: &[T], current: Option<T>, by: isize) -> Option<T> {
    let index = options.iter().position(|option| Some(*option) == current);
    options.get(index.map_or(0, |index| cycle(index, by, options.len()))).copied()
}

impl Title {
    pub fn new(content: Arc<Content>, can_continue: bool) -> Self {
        Self {
            content,
            can_continue,
            selected: if can_continue { Item::Continue } else { Item::NewGame },
            people: 1,
            bots: 1,
            map: 0,
            difficulty: Difficulty::default(),
            notice: None,
        }
    }

    pub fn items(&self) -> &'static [Item] {
        use Item::{Bots, Continue, Difficulty, Help, Map, NewGame, People, Quit};
        let all = &[Continue, NewGame, People, Bots, Map, Difficulty, Help, Quit];
        &all[usize::from(!self.can_continue)..]
    }

    /// `None` for generated stages, which come first.
    pub fn map(&self) -> Option<&Map> {
        self.content.maps().get(self.map.checked_sub(1)?)
    }

    pub fn new_game(&self, seed: Seed) -> Start {
        let Self { people, bots, difficulty, .. } = *self;
        Start::New { map: self.map().cloned(), people, bots, seed, difficulty }
    }

    /// The item that the key picks, if it picks one.
    pub fn press(&mut self, letter: Option<char>, action: Action) -> Option<Item> {
        self.notice = None;
        match (letter, action) {
            (Some('n'), _) => return Some(Item::NewGame),
            (Some('c'), _) if self.can_continue => return Some(Item::Continue),
            (_, Action::Quit) => return Some(Item::Quit),
            (_, Action::Confirm | Action::Turn(TurnAction::Wait)) => {
                self.adjust(1);
                return Some(self.selected);
            }
            (_, Action::Direction(Facing::North)) => self.select(-1),
            (_, Action::Direction(Facing::South)) => self.select(1),
            (_, Action::Direction(Facing::West)) => self.adjust(-1),
            (_, Action::Direction(Facing::East)) => self.adjust(1),
            _ => {}
        }
        None
    }

    fn select(&mut self, by: isize) {
        self.selected = neighbour(self.items(), Some(self.selected), by).unwrap_or(self.selected);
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
                    neighbour(&DIFFICULTIES, Some(self.difficulty), by).unwrap_or_default();
            }
            Item::Continue | Item::NewGame | Item::Help | Item::Quit => {}
        }
    }
}
