//! A game in play on this machine: its beats, and the scene that they leave.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use skyholm_content::{Content, InputError};
use skyholm_core::{PlayerId, Text, Tick};
use skyholm_formats::{Recorder, Save, SaveDir, Story};
use skyholm_game::{Game, Setup};
use skyholm_lab::{RecapBuilder, Timeline};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::{Event, EventKind, Outcome};
use skyholm_seats::{Order, Progress, Scene, Seats, Tone};

use super::autosave::Autosave;
use super::trace_buffer::TraceBuffer;
use crate::tui::session::ending;
use crate::tui::session::narration::{BarkCooldown, Narrator};
use crate::tui::session::purpose::Purpose;
use crate::tui::session::tutorial::Tutorial;
use crate::tui::shared::wording;

pub struct LocalGame {
    pub game: Game,
    pub seats: Seats,
    pub scene: Scene,
    pub story: Story,
    pub purpose: Purpose,
    /// Goes up whenever the scene changes.
    pub revision: u64,
    /// The run so far, for the inspector.
    pub timeline: Timeline,
    /// What is to be done to the game besides playing it.
    pub script: BTreeMap<Tick, Vec<Intervention>>,
    recap: RecapBuilder,
    bark_cooldown: BarkCooldown,
    /// While the victors have the field, after the party has fallen.
    epilogue_ends: Option<Tick>,
    pub(super) autosave: Autosave,
    /// Of a new run, which can be set up again while it is in the lobby.
    pub(super) setup: Option<Setup>,
    /// The events that set the game up, until the recording starts.
    pub(super) opening: Vec<Event>,
    recording: Option<TraceBuffer>,
    is_concluded: bool,
}

impl LocalGame {
    pub fn resume(Save { game, seats, mut story }: Save) -> Self {
        let (view, mut journal) = (game.screen_view(), std::mem::take(&mut story.journal));
        journal.meet(&view.enemies, view.now);
        let scene = Scene {
            view,
            stage_name: Text::default(),
            look: game.look(),
            seed: Some(game.seed()),
            progress: Progress::Playing,
            seats: Vec::new(),
            chosen: Vec::new(),
            journal,
            instructions: Vec::new(),
        };
        let mut run = Self {
            timeline: Timeline::with_low_memory(&game, &[]),
            script: BTreeMap::new(),

            recap: RecapBuilder::new(&game),
            autosave: Autosave::new(&game),
            game,
            seats,
            scene,
            story,
            purpose: Purpose::Run,
            bark_cooldown: BarkCooldown::default(),
            epilogue_ends: None,
            setup: None,
            opening: Vec::new(),
            recording: None,
            revision: 0,
            is_concluded: false,
        };
        run.refresh();
        run
    }

    pub fn content(&self) -> &Arc<Content> {
        self.game.content()
    }

    pub fn skip_epilogue(&mut self) {
        self.epilogue_ends = None;
        self.refresh();
    }

    pub fn log(&mut self, tone: Tone, text: &str) {
        self.revision += 1;
        self.scene.journal.write(self.game.now(), tone, text);
    }

    /// Plays a beat, with whatever has been chosen for it.
    pub fn beat(&mut self) {
        self.autosave.before_beat = Some(self.to_save());
        self.scene.journal.flashes.clear();
        let (chosen, view) = (std::mem::take(&mut self.scene.chosen), &self.scene.view);
        let commands = self.seats.commands(self.game.content(), view, &chosen);
        let interventions = self.seats.comings_and_goings(view);
        match &mut self.purpose {
            Purpose::Trial(trial) => trial.note_beat(&commands, !chosen.is_empty()),
            Purpose::Tutorial(tutorial) => tutorial.note_choices(&chosen),
            Purpose::Run | Purpose::Experiment => {}
        }
        for remark in self.seats.take_remarks() {
            self.log(Tone::Danger, &remark.to_string());
        }
        let lesson = self.purpose.tutorial().map(Tutorial::instruction);
        self.tick(&Input { interventions, commands });
        for (was, is) in self.seats.welcome(&self.scene.view) {
            self.log(Tone::Good, &format!("{was} is back, as {is}."));
        }
        self.play_to_beat();
        if lesson != self.purpose.tutorial().map(Tutorial::instruction) {
            self.scene.seats.iter().for_each(|(pupil, _)| self.seats.call_off_order(*pupil));
        }
        self.place_props();
        for (player, stop) in self.seats.review(self.game.content(), &self.scene.view) {
            if let Some(why) = wording::stop(self.content(), stop) {
                self.log(Tone::Routine, &format!("{player} stops: {why}."));
            }
        }
        self.autosave.before_beat = None;
        self.refresh();
    }

    /// Brings the rest of the scene into line with its view, and with the seats.
    pub fn refresh(&mut self) {
        self.revision += 1;
        let outcome = self.ruling().unwrap_or(self.game.outcome());
        self.scene.progress = match outcome {
            _ if self.scene.progress == Progress::Lobby => Progress::Lobby,
            _ if self.is_over() => Progress::Over(outcome),
            Outcome::Running if self.seats.are_deserted(&self.scene.view) => Progress::Deserted,
            Outcome::Running => Progress::Playing,
            Outcome::Won | Outcome::Lost => Progress::Epilogue,
        };
        self.scene.seats = self.seats.roles(self.game.content(), &self.scene.view);
        self.scene.instructions = self.seats.instructions();
        self.scene.stage_name = self.game.stage_title().1;
        self.scene.look = self.game.look();
    }

    fn ruling(&self) -> Option<Outcome> {
        Some(self.purpose.trial()?.ruling.as_ref()?.0.outcome())
    }

    fn is_over(&self) -> bool {
        self.ruling().is_some()
            || self.game.outcome() != Outcome::Running
                && self.epilogue_ends.is_none_or(|ends| self.game.now() >= ends)
    }

    /// Plays a beat more if a lesson needs props, so that it never speaks of what is not there.
    fn place_props(&mut self) {
        let Purpose::Tutorial(tutorial) = &mut self.purpose else { return };
        let pupil = self.scene.view.players.first().map(|body| body.at).unwrap_or_default();
        let interventions = tutorial.props(pupil);
        if !interventions.is_empty() {
            self.tick(&Input { interventions, ..Input::default() });
            self.play_to_beat();
        }
    }

    pub(super) fn play_to_beat(&mut self) {
        while !self.game.now().is_beat() && !self.is_over() {
            self.tick(&Input::default());
        }
    }

    fn tick(&mut self, input: &Input) {
        let tick = self.game.now();
        let mut input = input.clone();
        input.interventions.extend(self.script.remove(&tick).into_iter().flatten());
        let events = self.game.step(&input);
        self.timeline.record(&input, &events, &self.game);
        for event in &events {
            self.recap.watch(event, (self.game.content(), &self.scene.journal), &mut self.story);
            if event.kind == (EventKind::Outcome { outcome: Outcome::Lost }) {
                self.epilogue_ends = Some(tick + self.content().rules.conduct.postcombat);
            }
        }
        match &mut self.purpose {
            Purpose::Trial(trial) => trial.watch(&self.game, &events),
            Purpose::Tutorial(tutorial) => tutorial.watch(&events),
            Purpose::Run | Purpose::Experiment => {}
        }
        let before = std::mem::replace(&mut self.scene.view, self.game.screen_view());
        let is_automatic = |id: &PlayerId| {
            self.seats.is_bot(*id)
                || self.seats.order_of(*id).is_some_and(|order| order != Order::FinishChore)
        };
        let automatic: Vec<_> =
            before.players.iter().map(|body| body.id).filter(is_automatic).collect();
        let mut narrator = Narrator {
            content: self.game.content(),
            before: &before,
            after: &self.scene.view,
            commands: &input.commands,
            automatic: &automatic,
            journal: &mut self.scene.journal,
            bark_cooldown: &mut self.bark_cooldown,
        };
        narrator.narrate(&events);
        if let Some(recording) = &mut self.recording {
            recording.push(tick, input, events, &self.game);
        }
    }

    /// Brings the recording up to date, and saves at each stage and each game minute.
    pub fn flush_to_disk(&mut self, saves: &SaveDir) {
        self.recording.iter_mut().for_each(TraceBuffer::write);
        if self.autosave.falls_due(&self.game) {
            self.save_or_complain(saves);
        }
    }

    pub fn save_or_complain(&mut self, saves: &SaveDir) {
        if let Err(error) = self.save(saves) {
            self.log(Tone::Trouble, &format!("Not saved: {error}"));
        }
    }

    /// The page that sums the run up, once only, as soon as its outcome is known.
    pub fn conclude(&mut self, saves: &SaveDir) -> Option<Vec<String>> {
        if let Purpose::Trial(trial) = &mut self.purpose {
            return trial.debrief(saves);
        }
        if self.game.outcome() == Outcome::Running
            || self.purpose.is_practice()
            || std::mem::replace(&mut self.is_concluded, true)
        {
            return None;
        }
        self.autosave.discard(saves);
        Some(ending::conclude(&self.game, &self.story, saves))
    }

    /// Says where, unless there is nothing to save.
    pub fn save(&mut self, saves: &SaveDir) -> Result<Option<PathBuf>, InputError> {
        if self.scene.progress == Progress::Lobby || self.purpose.is_practice() {
            return Ok(None);
        }
        self.autosave.write(&self.to_save(), saves)
    }

    pub fn is_saved(&self) -> bool {
        self.autosave.is_up_to_date(&self.game)
    }

    pub fn record(&mut self, saves: &SaveDir) {
        // A trial is tried too often for each attempt to push a run's recording out.
        if self.scene.progress != Progress::Lobby && self.purpose.trial().is_none() {
            self.record_in(saves.shelve_trace().map(|()| saves.trace()));
        }
    }

    pub(super) fn record_in(&mut self, path: Result<PathBuf, InputError>) {
        let opening = std::mem::take(&mut self.opening);
        match path.and_then(|path| Recorder::create(&path, &self.game, &opening)) {
            Ok(recorder) => self.recording = Some(TraceBuffer::new(recorder)),
            Err(error) => self.log(Tone::Trouble, &format!("Play is not being recorded: {error}")),
        }
    }

    pub fn finish_recording(&mut self) -> Result<(), InputError> {
        self.recording.take().map_or(Ok(()), |recording| recording.finish(&self.game))
    }

    pub fn to_save(&self) -> Save {
        let story = Story { journal: self.scene.journal.since(0), ..self.story.clone() };
        Save { game: self.game.clone(), seats: self.seats.clone(), story }
    }
}
