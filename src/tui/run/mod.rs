//! A game in play on this machine: its beats, and the scene that they leave.

mod backlog;
mod keeping;
mod opening;
mod requests;

use std::collections::BTreeMap;
use std::sync::Arc;

use backlog::Backlog;
use skyholm_content::Content;
use skyholm_core::Tick;
use skyholm_formats::{Save, Story};
use skyholm_game::{Game, Setup};
use skyholm_lab::{Timeline, Witness};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::{Event, EventKind, Outcome};
use skyholm_seats::{Progress, Scene, Seats, Tone};

use super::barks::Hush;
use super::narrate::Narrator;
use super::tutorial::Tutorial;
use super::wording;

pub struct Run {
    pub game: Game,
    pub seats: Seats,
    pub scene: Scene,
    pub story: Story,
    pub tutorial: Option<Tutorial>,
    /// Goes up whenever the scene changes.
    pub revision: u64,
    /// The run so far, for the inspector.
    pub reel: Timeline,
    /// What is to be done to the game besides playing it.
    pub script: BTreeMap<Tick, Vec<Intervention>>,
    /// It was taken over from the inspector, and is neither saved nor scored.
    is_experiment: bool,
    witness: Witness,
    hush: Hush,
    /// While the victors have the field, after the party has fallen.
    epilogue_ends: Option<Tick>,
    /// The stage and the game minute of the last save.
    saved_at: (u32, u32),
    /// Of a new run, which can be set up again while it is in the lobby.
    setup: Option<Setup>,
    /// The events that set the game up, until the recording starts.
    opening: Vec<Event>,
    recording: Option<Backlog>,
    /// Held while a beat is played, so that a panic half-way through one leaves a whole save.
    before_beat: Option<Save>,
    /// When the game stood as its save has it.
    last_saved: Option<Tick>,
    /// Whether the save that "continue" opens is this run's.
    owns_save: bool,
    is_concluded: bool,
}

impl Run {
    pub fn content(&self) -> &Arc<Content> {
        self.game.content()
    }

    pub fn skip_epilogue(&mut self) {
        self.epilogue_ends = None;
        self.refresh();
    }

    pub fn note(&mut self, tone: Tone, text: &str) {
        self.revision += 1;
        self.scene.journal.write(self.game.now(), tone, text);
    }

    /// Plays a beat, with whatever has been chosen for it.
    pub fn beat(&mut self) {
        self.before_beat = Some(self.to_save());
        self.scene.journal.flashes.clear();
        let (chosen, view) = (std::mem::take(&mut self.scene.chosen), &self.scene.view);
        let commands = self.seats.commands(self.game.content(), view, &chosen);
        let interventions = self.seats.comings_and_goings(view);
        let lesson = self.tutorial.as_ref().map(Tutorial::instruction);
        self.tick(&Input { interventions, commands });
        for (was, is) in self.seats.welcome(&self.scene.view) {
            self.note(Tone::Good, &format!("{was} is back, as {is}."));
        }
        self.play_to_beat();
        if lesson != self.tutorial.as_ref().map(Tutorial::instruction) {
            self.scene.seats.iter().for_each(|(pupil, _)| self.seats.call_off_order(*pupil));
        }
        self.place_props();
        for (player, stop) in self.seats.review(self.game.content(), &self.scene.view) {
            if let Some(why) = wording::stop(self.content(), stop) {
                self.note(Tone::Routine, &format!("{player} stops: {why}."));
            }
        }
        self.before_beat = None;
        self.refresh();
    }

    /// Brings the rest of the scene into line with its view, and with the seats.
    pub fn refresh(&mut self) {
        self.revision += 1;
        let outcome = self.game.outcome();
        self.scene.progress = match outcome {
            _ if self.scene.progress == Progress::Lobby => Progress::Lobby,
            _ if self.is_over() => Progress::Over(outcome),
            Outcome::Running if self.seats.are_deserted(&self.scene.view) => Progress::Deserted,
            Outcome::Running => Progress::Playing,
            Outcome::Won | Outcome::Lost => Progress::Epilogue,
        };
        self.scene.seats = self.seats.roles(&self.scene.view);
        self.scene.stage_name = self.game.stage_title().1;
        self.scene.look = self.game.look();
    }

    fn is_over(&self) -> bool {
        self.game.outcome() != Outcome::Running
            && self.epilogue_ends.is_none_or(|ends| self.game.now() >= ends)
    }

    /// Plays a beat more if a lesson needs props, so that it never speaks of what is not there.
    fn place_props(&mut self) {
        let pupil = self.scene.view.players.first().map(|body| body.at).unwrap_or_default();
        let interventions =
            self.tutorial.as_mut().map(|tutorial| tutorial.props(pupil)).unwrap_or_default();
        if !interventions.is_empty() {
            self.tick(&Input { interventions, ..Input::default() });
            self.play_to_beat();
        }
    }

    fn play_to_beat(&mut self) {
        while !self.game.now().is_beat() && !self.is_over() {
            self.tick(&Input::default());
        }
    }

    fn tick(&mut self, input: &Input) {
        let tick = self.game.now();
        let mut input = input.clone();
        input.interventions.extend(self.script.remove(&tick).into_iter().flatten());
        let events = self.game.step(&input);
        self.reel.record(&input, &events, &self.game);
        for event in &events {
            self.witness.watch(event, &mut self.story);
            if event.kind == (EventKind::Outcome { outcome: Outcome::Lost }) {
                self.epilogue_ends = Some(tick + self.content().rules.conduct.postcombat);
            }
        }
        if let Some(tutorial) = &mut self.tutorial {
            tutorial.watch(&events);
        }
        let before = std::mem::replace(&mut self.scene.view, self.game.view());
        let mut narrator = Narrator {
            content: self.game.content(),
            before: &before,
            after: &self.scene.view,
            commands: &input.commands,
            journal: &mut self.scene.journal,
            hush: &mut self.hush,
        };
        narrator.tell(&events);
        if let Some(recording) = &mut self.recording {
            recording.push(tick, input, events, &self.game);
        }
    }
}
