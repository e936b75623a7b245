//! A game in play: its beats, its recording and its save.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::journal::{Journal, Tone};
use super::narrate::Narrator;
use super::tutorial::Tutorial;
use super::{Launch, PlayError, Start, ending, wording};
use crate::base::{PlayerId, Tick, Ticks};
use crate::content::{Content, InputError};
use crate::game::{Game, Setup};
use crate::lab::Witness;
use crate::protocol::{Event, Input, Outcome, PartyView, SeenEnemy, What};
use crate::seats::{Choice, Seats};
use crate::store::{Recorder, Save, SaveDir, Story};

pub struct Run {
    pub game: Game,
    pub seats: Seats,
    pub view: PartyView,
    pub journal: Journal,
    pub story: Story,
    pub tutorial: Option<Tutorial>,
    witness: Witness,
    /// While the victors have the field, after the party has fallen.
    epilogue_ends: Option<Tick>,
    /// The stage and the game minute of the last save.
    saved_at: (u32, u32),
    /// The events that set the game up, until the recording starts.
    opening: Vec<Event>,
    recorder: Option<Recorder>,
    /// Held while a beat is played, so that a panic half-way through one leaves a whole save.
    before_beat: Option<Save>,
    /// Whether the save that "continue" opens is this run's.
    owns_save: bool,
    is_concluded: bool,
}

impl Run {
    /// `None` for the title menu.
    pub fn open(launch: &Launch, start: Start) -> Result<Option<Self>, PlayError> {
        Ok(Some(match start {
            Start::Title => return Ok(None),
            Start::Load(path) => Self::load(launch, &path)?,
            Start::New { map, people, bots, classes, seed, difficulty } => {
                let size = people.saturating_add(bots);
                let mut setup = Setup::choose(&launch.content, map, size, seed, difficulty)
                    .map_err(PlayError::Setup)?;
                setup.enlist(&launch.content, &classes).map_err(PlayError::Setup)?;
                let mut run = Self::begin(launch, &setup, people)?;
                if !setup.map.about.is_empty() {
                    run.note(Tone::Routine, &*setup.map.about);
                }
                run.note(Tone::Good, "Light the beacon ({beacon} walks there, {explore} explores). Step off red ! marks.");
                run
            }
            Start::Tutorial => Self {
                tutorial: Some(Tutorial::default()),
                ..Self::begin(launch, &Tutorial::setup(), 1)?
            },
        }))
    }

    fn begin(launch: &Launch, setup: &Setup, people: usize) -> Result<Self, PlayError> {
        let (game, opening) =
            Game::start(launch.content.clone(), setup).map_err(PlayError::Setup)?;
        let seats = Seats::new(&game.players(), people);
        let story =
            Story { stages: vec![(setup.map.name.clone(), game.now())], ..Story::default() };
        Ok(Self { opening, ..Self::resume(Save { game, seats, story }) })
    }

    fn load(launch: &Launch, path: &Path) -> Result<Self, InputError> {
        let mut save = Save::read(path)?;
        if let Some(layer) = &launch.overlay {
            let content = Content::clone(save.game.content()).overlaid(layer)?;
            save.game.replace_content(Arc::new(content));
        }
        let players = save.game.players();
        if players.iter().all(|body| save.seats.is_bot(body.id))
            && let Some(first) = players.first()
        {
            save.seats.hand_over(first.id);
        }
        let mut run = Self { owns_save: path == launch.saves.current(), ..Self::resume(save) };
        let world = run.game.inspect();
        let quarry = |seen: &SeenEnemy| Some((seen.id, world.enemy(seen.id)?.mind.target?));
        run.journal.quarry = run.view.enemies.iter().filter_map(quarry).collect();
        run.note(Tone::Good, "The run goes on where it was saved.");
        if launch.overlay.is_some() {
            run.note(Tone::Danger, "The content folder is laid over this save's own content.");
        }
        run.play_to_beat();
        Ok(run)
    }

    fn resume(Save { game, seats, story }: Save) -> Self {
        Self {
            witness: Witness::new(&game),
            saved_at: milestone(&game),
            story,
            tutorial: None,
            epilogue_ends: None,
            view: game.view(),
            game,
            seats,
            journal: Journal::default(),
            opening: Vec::new(),
            recorder: None,
            before_beat: None,
            owns_save: false,
            is_concluded: false,
        }
    }

    pub fn content(&self) -> &Content {
        self.game.content()
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome() != Outcome::Running && !self.is_in_epilogue()
    }

    pub fn is_in_epilogue(&self) -> bool {
        self.epilogue_ends.is_some_and(|ends| self.game.now() < ends)
    }

    pub fn skip_epilogue(&mut self) {
        self.epilogue_ends = None;
    }

    /// At each stage, and each game minute.
    pub fn autosave(&mut self, saves: &SaveDir) {
        if std::mem::replace(&mut self.saved_at, milestone(&self.game)) != self.saved_at
            && let Err(error) = self.save(saves)
        {
            self.note(Tone::Danger, format!("Not saved: {error}"));
        }
    }

    /// The page that sums the run up, once only, as soon as its outcome is known.
    pub fn conclude(&mut self, saves: &SaveDir) -> Option<Vec<String>> {
        if self.game.outcome() == Outcome::Running
            || self.tutorial.is_some()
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

    pub fn note(&mut self, tone: Tone, text: impl Into<String>) {
        self.journal.write(self.game.now(), tone, text.into());
    }

    pub fn record(&mut self, trace: &Path) {
        match Recorder::create(trace, &self.game, &std::mem::take(&mut self.opening)) {
            Ok(recorder) => self.recorder = Some(recorder),
            Err(error) => self.note(Tone::Danger, format!("Play is not being recorded: {error}")),
        }
    }

    pub fn beat(&mut self, chosen: &[(PlayerId, Choice)]) {
        self.before_beat = Some(self.to_save());
        self.journal.flashes.clear();
        let commands = self.seats.commands(self.game.content(), &self.view, chosen);
        let lesson = self.tutorial.as_ref().map(Tutorial::instruction);
        self.tick(&Input { commands, ..Input::default() });
        self.play_to_beat();
        if lesson != self.tutorial.as_ref().map(Tutorial::instruction) {
            self.seats.call_off_orders();
        }
        self.set_the_scene();
        for (player, stop) in self.seats.review(self.game.content(), &self.view) {
            if let Some(why) = wording::stop(self.content(), stop) {
                self.note(Tone::Routine, format!("{player} stops: {why}."));
            }
        }
        self.before_beat = None;
    }

    /// Plays a beat more if a lesson needs props, so that it never speaks of what is not there.
    fn set_the_scene(&mut self) {
        let pupil = self.view.players.first().map(|body| body.at).unwrap_or_default();
        let interventions =
            self.tutorial.as_mut().map(|tutorial| tutorial.props(pupil)).unwrap_or_default();
        if !interventions.is_empty() {
            self.tick(&Input { interventions, ..Input::default() });
            self.play_to_beat();
        }
    }

    /// A finished run is not saved. Another run's save is first moved aside, not overwritten.
    pub fn save(&mut self, saves: &SaveDir) -> Result<Option<PathBuf>, InputError> {
        let is_finished = self.before_beat.as_ref().map_or(&self.game, |save| &save.game).outcome()
            != Outcome::Running;
        if is_finished || self.tutorial.is_some() {
            return Ok(None);
        }
        let path = saves.current();
        if !self.owns_save && path.is_file() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let aside = path.with_file_name(format!("previous-{name}"));
            std::fs::copy(&path, &aside)
                .map_err(|error| InputError::new(&aside, format!("cannot be written: {error}")))?;
        }
        self.before_beat.take().unwrap_or_else(|| self.to_save()).write(&path)?;
        self.owns_save = true;
        Ok(Some(path))
    }

    pub fn finish_recording(&mut self) -> Result<(), InputError> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&self.game))
    }

    fn to_save(&self) -> Save {
        Save { game: self.game.clone(), seats: self.seats.clone(), story: self.story.clone() }
    }

    fn play_to_beat(&mut self) {
        while !self.game.now().is_beat() && !self.is_over() {
            self.tick(&Input::default());
        }
    }

    fn tick(&mut self, input: &Input) {
        let tick = self.game.now();
        let events = self.game.step(input);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(tick, input, &events);
            recorder.checkpoint(&self.game);
        }
        for event in &events {
            self.witness.watch(event, &mut self.story);
            if event.what == (What::Outcome { outcome: Outcome::Lost }) {
                self.epilogue_ends = Some(tick + self.content().rules.conduct.postcombat);
            }
        }
        if let Some(tutorial) = &mut self.tutorial {
            tutorial.watch(&events);
        }
        let before = std::mem::replace(&mut self.view, self.game.view());
        let narrator =
            Narrator { content: self.game.content(), before: &before, after: &self.view };
        narrator.tell(&events, &mut self.journal);
    }
}

fn milestone(game: &Game) -> (u32, u32) {
    (game.stage_title().0, game.now().0 / (Ticks::SECOND * 60).0)
}
