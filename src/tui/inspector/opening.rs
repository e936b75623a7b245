//! What the inspector can be opened on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use skyholm_content::{InputError, Layer, Source};
use skyholm_core::{EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_formats::Save;
use skyholm_game::Game;
use skyholm_lab::{Checklist, Plan, Playhead, Recording, Timeline, Trial, Tuner};

use super::{Arrangement, Branches, Clock, Inspector, Layer as MapLayer, Mode, Page, Roster};
use crate::built_in::built_in;
use crate::tui::scroll::Scroll;

/// How far bots play a save on before anything is asked.
const AHEAD_OF_A_SAVE: Ticks = Ticks(600);

#[derive(Clone)]
pub enum Subject {
    Scenario(Source),
    Save(PathBuf),
    Trace(PathBuf),
}

fn name_of(path: &Path) -> Text {
    path.file_name().unwrap_or_default().to_string_lossy().as_ref().into()
}

impl Inspector {
    pub fn open(subject: Subject, layer: Layer) -> Result<Self, InputError> {
        match subject {
            Subject::Scenario(source) => Self::of_scenario(source, layer),
            Subject::Save(path) => Self::of_save(&path, layer),
            Subject::Trace(path) => Self::of_trace(&path, layer),
        }
    }

    fn of_scenario(source: Source, layer: Layer) -> Result<Self, InputError> {
        let base = built_in().content()?;
        let trial = Trial::load(source, &base.clone().with_files_of(&layer)?, &layer.set)?;
        let tuner = Tuner::new(built_in(), Arc::new(base), layer, Some(trial.source().clone()))?;
        let recording = Recording::of_scenario(&trial)?;
        let checklist = Checklist::new(&trial, &recording.reel)?;
        let inspector = Self::new(trial.scenario().name.clone(), recording, tuner);
        Ok(Self { trial: Some(trial), checklist, ..inspector })
    }

    fn of_save(path: &Path, layer: Layer) -> Result<Self, InputError> {
        let Save { mut game, mut seats, .. } = Save::read(path)?;
        let tuner = Tuner::new(built_in(), game.content().clone(), layer, None)?;
        let edited = tuner.over(game.content()).inspect(|content| game.retune(content));
        seats.hand_all_to_bots();
        let plan = Plan {
            until: game.now() + AHEAD_OF_A_SAVE,
            bots: Some((game.now(), seats)),
            ..Plan::default()
        };
        let mut inspector =
            Self::new(name_of(path), Recording::new(Timeline::new(&game, &[]), game, plan), tuner);
        inspector.clock.is_open_ended = true;
        let laid = if edited.is_some() {
            " --content and --set are laid over its own content."
        } else {
            ""
        };
        inspector.say(format!("A save has no past, so bots play it on from here.{laid}"));
        Ok(inspector)
    }

    fn of_trace(path: &Path, layer: Layer) -> Result<Self, InputError> {
        let recording = Recording::of_trace(path, built_in())?;
        let own = Playhead::at(&recording.reel, Tick(0), None).frame.content;
        // A sketch's content is partly made up, and nothing can be played under it anyway.
        let base = if recording.refusal.is_some() { Arc::new(built_in().content()?) } else { own };
        let tuner = Tuner::new(built_in(), base.clone(), layer, None)?;
        let mut inspector = Self::new(name_of(path), recording, tuner);
        if inspector.tuner.over(&base).is_some() {
            inspector.say(
                "The trace is shown as recorded. r plays the last 10 s again under your values.",
            );
        }
        inspector.tell_of_flaws();
        Ok(inspector)
    }

    /// At the last tick of a game that is being played.
    pub fn of_play(
        reel: &Timeline,
        game: &Game,
        tuner: Tuner,
        focus: (Option<EnemyId>, PlayerId),
    ) -> Self {
        let recording = Recording::new(reel.clone(), game.keyframe(), Plan::default());
        let mut inspector = Self::new("This run".into(), recording, tuner);
        inspector.playhead = Playhead::at(inspector.reel(), Tick::NEVER, focus.0);
        inspector.show(Tick::NEVER, focus.0);
        Self { player: focus.1, ..inspector }
    }

    fn new(name: Text, recording: Recording, tuner: Tuner) -> Self {
        let playhead = Playhead::at(&recording.reel, Tick(0), None);
        let mut inspector = Self {
            name,
            player: playhead.frame.snapshot.players.first().map_or(PlayerId(1), |body| body.id),
            playhead,
            recording,
            clock: Clock::default(),
            branches: Branches::default(),
            tuner,
            trial: None,
            checklist: None,
            breakpoints: Vec::new(),
            mark: None,
            roster: Roster::default(),
            search: None,
            choice: None,
            mode: Mode::Watch,
            page: Page::Why,
            scroll: Scroll::default(),
            layers: [MapLayer::Beliefs, MapLayer::Routes, MapLayer::Events].into(),
            arrangement: Arrangement::All,
            span: 0,
            notice: None,
            zones: Vec::new().into(),
            request: None,
        };
        inspector.show(Tick(0), None);
        inspector
    }
}
