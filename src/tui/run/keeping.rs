//! What a run leaves on disk: its recording, its save and its score.

use std::path::PathBuf;

use skyholm_content::InputError;
use skyholm_core::Ticks;
use skyholm_formats::{Recorder, Save, SaveDir, Story};
use skyholm_game::Game;
use skyholm_protocol::event::Outcome;
use skyholm_seats::{Progress, Tone};

use super::Run;
use super::backlog::Backlog;
use crate::tui::ending;

impl Run {
    /// Brings the recording up to date, and saves at each stage and each game minute.
    pub fn write_up(&mut self, saves: &SaveDir) {
        self.recording.iter_mut().for_each(Backlog::write);
        if std::mem::replace(&mut self.saved_at, milestone(&self.game)) != self.saved_at
            && let Err(error) = self.save(saves)
        {
            self.note(Tone::Trouble, &format!("Not saved: {error}"));
        }
    }

    /// The page that sums the run up, once only, as soon as its outcome is known.
    pub fn conclude(&mut self, saves: &SaveDir) -> Option<Vec<String>> {
        if self.game.outcome() == Outcome::Running
            || self.is_practice()
            || std::mem::replace(&mut self.is_concluded, true)
        {
            return None;
        }
        if self.owns_save {
            // If it cannot be removed, the worst is a second chance.
            std::fs::remove_file(saves.current()).ok();
        }
        Some(ending::conclude(&self.game, &self.story, saves))
    }

    pub fn record(&mut self, saves: &SaveDir) {
        if self.scene.progress == Progress::Lobby {
            return;
        }
        let opening = std::mem::take(&mut self.opening);
        match saves
            .shelve_trace()
            .and_then(|()| Recorder::create(&saves.trace(), &self.game, &opening))
        {
            Ok(recorder) => self.recording = Some(Backlog::new(recorder)),
            Err(error) => self.note(Tone::Trouble, &format!("Play is not being recorded: {error}")),
        }
    }

    /// A finished run is not saved. Another run's save is first moved aside, not overwritten.
    pub fn save(&mut self, saves: &SaveDir) -> Result<Option<PathBuf>, InputError> {
        let is_finished = self.before_beat.as_ref().map_or(&self.game, |save| &save.game).outcome()
            != Outcome::Running;
        if is_finished || self.scene.progress == Progress::Lobby || self.is_practice() {
            return Ok(None);
        }
        let path = saves.current();
        if !self.owns_save && path.is_file() {
            Save::set_aside(&path, &saves.previous())?;
        }
        self.before_beat.take().unwrap_or_else(|| self.to_save()).write(&path)?;
        self.owns_save = true;
        self.last_saved = Some(self.game.now());
        Ok(Some(path))
    }

    pub fn is_saved(&self) -> bool {
        self.last_saved == Some(self.game.now())
    }

    fn is_practice(&self) -> bool {
        self.tutorial.is_some() || self.is_experiment
    }

    pub fn finish_recording(&mut self) -> Result<(), InputError> {
        self.recording.take().map_or(Ok(()), |recording| recording.finish(&self.game))
    }

    pub fn to_save(&self) -> Save {
        let story = Story { journal: self.scene.journal.since(0), ..self.story.clone() };
        Save { game: self.game.clone(), seats: self.seats.clone(), story }
    }
}

pub(super) fn milestone(game: &Game) -> (u32, u32) {
    (game.stage_title().0, game.now().0 / (Ticks::SECOND * 60).0)
}
