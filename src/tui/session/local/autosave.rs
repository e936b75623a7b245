//! When a run is saved, and which file it may write over.

use std::path::PathBuf;

use skyholm_content::InputError;
use skyholm_core::{Tick, Ticks};
use skyholm_formats::{Save, SaveDir};
use skyholm_game::Game;
use skyholm_protocol::event::Outcome;

/// Windows gives no time to save as its window is closed, so less is left unsaved there.
const PERIOD: Ticks = Ticks(if cfg!(windows) { 40 } else { 600 });

/// The stage and the period. A run is saved whenever either changes.
type Milestone = (u32, u32);

pub struct Autosave {
    milestone: Milestone,
    /// Held while a beat is played, so that a panic half-way through one leaves a whole save.
    pub before_beat: Option<Save>,
    /// When the game stood as its save has it.
    last_saved: Option<Tick>,
    /// Whether the save that "continue" opens is this run's.
    pub owns_slot: bool,
}

impl Autosave {
    pub fn new(game: &Game) -> Self {
        Self { milestone: milestone(game), before_beat: None, last_saved: None, owns_slot: false }
    }

    /// True once for each milestone.
    pub fn falls_due(&mut self, game: &Game) -> bool {
        std::mem::replace(&mut self.milestone, milestone(game)) != self.milestone
    }

    pub fn is_up_to_date(&self, game: &Game) -> bool {
        self.last_saved == Some(game.now())
    }

    /// A finished run is not saved. Another run's save is first moved aside, not overwritten.
    pub fn write(
        &mut self,
        current: &Save,
        saves: &SaveDir,
    ) -> Result<Option<PathBuf>, InputError> {
        let save = self.before_beat.as_ref().unwrap_or(current);
        if save.game.outcome() != Outcome::Running {
            return Ok(None);
        }
        let path = saves.current();
        if !self.owns_slot && path.is_file() {
            let aside = if Save::read(&path).is_ok() { saves.previous() } else { saves.damaged() };
            Save::set_aside(&path, &aside)?;
        }
        save.write(&path)?;
        (self.before_beat, self.owns_slot) = (None, true);
        self.last_saved = Some(current.game.now());
        Ok(Some(path))
    }

    /// A run that has ended cannot be continued.
    pub fn discard(&self, saves: &SaveDir) {
        if self.owns_slot {
            // If it cannot be removed, the worst is a second chance.
            std::fs::remove_file(saves.current()).ok();
        }
    }
}

fn milestone(game: &Game) -> Milestone {
    (game.stage_title().0, game.now().0 / PERIOD.0)
}
