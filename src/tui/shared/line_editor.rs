//! A line of text that is being typed.

use crossterm::event::{Event, KeyEvent, KeyModifiers};
use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_core::printable;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

pub struct LineEditor {
    input: Input,
    most_bytes: usize,
}

impl LineEditor {
    pub fn new(most_bytes: usize) -> Self {
        Self { input: Input::default(), most_bytes }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Puts the cursor at the end.
    pub fn set(&mut self, text: String) {
        self.input = Input::new(text);
    }

    /// The usual keys of a shell's line editor.
    pub fn press(&mut self, mut key: KeyEvent) {
        // Alt alone changes nothing about a character: some keyboards need it to type one.
        if key.code.as_char().is_some() && !key.modifiers.contains(KeyModifiers::CONTROL) {
            key.modifiers = KeyModifiers::NONE;
        }
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(_) | InputRequest::Yank)
                if self.text().len() >= self.most_bytes => {}
            Some(request) => _ = self.input.handle(request),
            None => {}
        }
    }

    /// Scrolled so that at most `room` characters come before the cursor.
    pub fn with_cursor(&self, room: usize) -> Line<'static> {
        let (letters, cursor): (Vec<char>, _) =
            (self.text().chars().collect(), self.input.cursor());
        let shown = |letters: &[char]| printable(&String::from_iter(letters));
        let (before, rest) = letters.split_at(cursor.min(letters.len()));
        let before = &before[before.len().saturating_sub(room)..];
        let (under, after) = rest.split_first().unwrap_or((&' ', &[]));
        let after = &after[..after.len().min(room - before.len())];
        Line::from(vec![shown(before).into(), shown(&[*under]).reversed(), shown(after).into()])
    }
}
