//! The runs that experiments have replaced: an undo stack, and a comparison with its top.

use skyholm_core::{EnemyId, Tick};
use skyholm_lab::{Comparison, Recording};

const MOST_UNDOS: usize = 8;

/// The first decision that the last experiment changed.
pub struct FirstDifference {
    pub tick: Tick,
    pub enemy: Option<EnemyId>,
    pub headline: String,
    /// What was decided before it, and what is now.
    pub sides: [Vec<String>; 2],
}

#[derive(Default)]
pub struct Branches {
    /// The runs that experiments have replaced, oldest first.
    earlier: Vec<Recording>,
    comparison: Option<Comparison>,
    pub difference: Option<FirstDifference>,
    pub count: usize,
    /// The last experiment only took up an edit, so playing that edit again replaces it.
    pub is_provisional: bool,
}

impl Branches {
    /// `old` is the same as the run that replaces it before tick `from`.
    pub fn push(&mut self, old: Recording, from: Tick) {
        if self.earlier.len() == MOST_UNDOS {
            self.earlier.remove(1);
        }
        if let Some(older) = self.earlier.last_mut() {
            older.timeline.reduce_memory();
        }
        self.earlier.push(old);
        self.count += 1;
        self.comparison = Some(Comparison::from(from));
        (self.difference, self.is_provisional) = (None, false);
    }

    pub fn pop(&mut self) -> Option<Recording> {
        let run = self.earlier.pop()?;
        let count = if self.earlier.is_empty() { 0 } else { self.count - 1 };
        *self = Self { earlier: std::mem::take(&mut self.earlier), count, ..Self::default() };
        Some(run)
    }

    /// Drops the last run replaced, so that the last two experiments count as one.
    pub fn squash(&mut self) {
        self.earlier.pop();
        self.count -= 1;
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.is_some()
    }

    /// Compares a little more of `run` with the one before, and says when there is an answer.
    pub fn compare(&mut self, run: &Recording) -> Option<String> {
        let (comparison, old) = self.comparison.as_mut().zip(self.earlier.last_mut())?;
        let last = run.horizon().min(old.horizon());
        if comparison.has_covered(last) {
            let divergence = self.comparison.take()?.divergence?;
            let sides =
                [divergence.explain(0, &old.timeline), divergence.explain(1, &run.timeline)];
            let (tick, enemy, headline) =
                (divergence.tick, divergence.enemy, divergence.headline());
            let news = format!("{headline} d shows both.");
            self.difference = Some(FirstDifference { tick, enemy, headline, sides });
            return Some(news);
        }
        if run.timeline.last() >= comparison.needs().min(last) {
            old.load_through(comparison.needs());
            comparison.work([&old.timeline, &run.timeline], last);
        }
        None
    }
}
