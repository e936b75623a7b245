//! A position in text that may not fit its window.

use std::cell::Cell;

#[derive(Debug, Default)]
pub struct Scroll {
    /// Only drawing knows the window's height, so it is drawing that keeps this in range.
    hidden: Cell<usize>,
}

impl Scroll {
    pub fn at_end() -> Self {
        Self { hidden: Cell::new(usize::MAX) }
    }

    pub fn by(&mut self, lines: isize) {
        self.hidden.set(self.hidden.get().saturating_add_signed(lines));
    }

    /// The first of `lines` to show in a window of `height`.
    pub fn first(&self, lines: usize, height: usize) -> usize {
        self.hidden.set(self.hidden.get().min(lines.saturating_sub(height)));
        self.hidden.get()
    }
}
