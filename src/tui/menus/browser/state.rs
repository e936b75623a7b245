//! The browser's state and keys.

use std::cell::RefCell;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use skyholm_content::{InputError, Scenario, Source};
use skyholm_core::PlayerId;

use crate::built_in::built_in;
use crate::tui::shared::action::MouseInput;
use crate::tui::shared::line_editor::LineEditor;

const LONGEST_SEARCH: usize = 40;

/// What a key or a click comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Row(usize),
    Watch,
    NextSeat,
    Sit,
    Close,
}

pub struct Browser {
    all: Vec<(Source, Scenario)>,
    /// Typed, to narrow the list.
    pub search: LineEditor,
    pub place: usize,
    seat: usize,
    pub notice: Option<String>,
    /// Left by drawing, for the mouse.
    pub zones: RefCell<Vec<(Rect, Pick)>>,
}

impl Browser {
    pub fn open() -> Result<Self, InputError> {
        let sources = built_in().sources("scenarios")?.into_iter();
        let all = sources
            .map(|source| Scenario::read(&source).map(|scenario| (source, scenario)))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            all,
            search: LineEditor::new(LONGEST_SEARCH),
            place: 0,
            seat: 0,
            notice: None,
            zones: RefCell::default(),
        })
    }

    /// Those that have every word of the search in their file's name, their own, or their description.
    pub fn listed(&self) -> Vec<&(Source, Scenario)> {
        let search = self.search.text().to_lowercase();
        let is_found = |(source, scenario): &&(Source, Scenario)| {
            let text =
                format!("{} {} {}", source.stem(), scenario.name, scenario.about).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        self.all.iter().filter(is_found).collect()
    }

    pub fn chosen(&self) -> Option<&(Source, Scenario)> {
        self.listed().get(self.place).copied()
    }

    pub fn seat(&self) -> PlayerId {
        let seats = self.chosen().map_or(1, |(_, scenario)| scenario.players.len().max(1));
        PlayerId((self.seat % seats) as u32 + 1)
    }

    /// What is left for the caller to do.
    pub fn press(&mut self, key: KeyCode) -> Option<Pick> {
        self.notice = None;
        match key {
            KeyCode::Enter => return Some(Pick::Watch),
            KeyCode::Tab => return Some(Pick::Sit),
            KeyCode::Esc if self.search.text().is_empty() => return Some(Pick::Close),
            KeyCode::Left | KeyCode::Right => self.seat += 1,
            KeyCode::Up => self.go(-1),
            KeyCode::Down => self.go(1),
            KeyCode::PageUp => self.go(-12),
            KeyCode::PageDown => self.go(12),
            KeyCode::Home => self.go(isize::MIN),
            KeyCode::End => self.go(isize::MAX),
            KeyCode::Esc => {
                self.search.set(String::new());
                self.place = 0;
            }
            KeyCode::Backspace | KeyCode::Char(_) => {
                self.search.press(key.into());
                self.place = 0;
            }
            _ => {}
        }
        None
    }

    /// A second click on a row watches it.
    pub fn point(&mut self, mouse_input: MouseInput) -> Option<Pick> {
        let place = match mouse_input {
            MouseInput::Click(place) => place,
            MouseInput::RightClick(_) => return Some(Pick::Close),
            MouseInput::Wheel(lines) => {
                self.go(lines);
                return None;
            }
        };
        let pick = self.zones.borrow().iter().find(|(area, _)| area.contains(place))?.1;
        match pick {
            Pick::Row(row) if row == self.place => return Some(Pick::Watch),
            Pick::Row(row) => self.place = row,
            Pick::NextSeat => self.seat += 1,
            other => return Some(other),
        }
        None
    }

    fn go(&mut self, by: isize) {
        self.place =
            self.place.saturating_add_signed(by).min(self.listed().len().saturating_sub(1));
    }
}
