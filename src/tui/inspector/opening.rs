//! Opening the inspector on a scenario, a save, a trace or a game in play.

use std::path::Path;
use std::sync::Arc;

use skyholm_content::{InputError, Layer, Source};
use skyholm_core::{EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_formats::Save;
use skyholm_game::Game;
use skyholm_lab::{Checklist, Plan, Playhead, Recording, ScenarioTest, Timeline, Tuner};

use super::state::Inspector;
use crate::built_in::built_in;
use crate::tui::launch::Subject;

/// How far bots play a save on before anything is asked.
const AHEAD_OF_A_SAVE: Ticks = Ticks(600);

fn name_of(path: &Path) -> Text {
    path.file_name().unwrap_or_default().to_string_lossy().as_ref().into()
}

pub fn open(subject: Subject, layer: Layer) -> Result<Inspector, InputError> {
    match subject {
        Subject::Scenario(source) => of_scenario(source, layer),
        Subject::Save(path) => of_save(&path, layer),
        Subject::Trace(path) => of_trace(&path, layer),
    }
}

fn of_scenario(source: Source, layer: Layer) -> Result<Inspector, InputError> {
    let base = built_in().content()?;
    let test = ScenarioTest::load(source, &base.clone().with_files_of(&layer)?, &layer.set)?;
    let tuner = Tuner::new(built_in(), Arc::new(base), layer, Some(test.source().clone()))?;
    let recording = Recording::of_scenario(&test)?;
    let checklist = Checklist::new(&test, &recording.timeline)?;
    let mut inspector = Inspector::new(test.scenario().name.clone(), recording, tuner);
    (inspector.experiments.scenario, inspector.experiments.checklist) = (Some(test), checklist);
    Ok(inspector)
}

fn of_save(path: &Path, layer: Layer) -> Result<Inspector, InputError> {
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
        Inspector::new(name_of(path), Recording::new(Timeline::new(&game, &[]), game, plan), tuner);
    inspector.transport.clock.is_open_ended = true;
    let laid =
        if edited.is_some() { " --content and --set are laid over its own content." } else { "" };
    inspector.notify(format!("A save has no past, so bots play it on from here.{laid}"));
    Ok(inspector)
}

fn of_trace(path: &Path, layer: Layer) -> Result<Inspector, InputError> {
    let recording = Recording::of_trace(path, built_in())?;
    let own = Playhead::at(&recording.timeline, Tick(0), None).frame.content;
    // A sketch's content is partly made up, and nothing can be played under it anyway.
    let base = if recording.refusal.is_some() { Arc::new(built_in().content()?) } else { own };
    let tuner = Tuner::new(built_in(), base.clone(), layer, None)?;
    let mut inspector = Inspector::new(name_of(path), recording, tuner);
    if inspector.experiments.tuner.over(&base).is_some() {
        inspector.notify(
            "The trace is shown as recorded. r plays the last 10 s again under your values.",
        );
    }
    inspector.report_flaw();
    Ok(inspector)
}

/// At the last tick of a game that is being played.
pub fn open_on_play(
    timeline: &Timeline,
    game: &Game,
    tuner: Tuner,
    focus: (Option<EnemyId>, PlayerId),
) -> Inspector {
    let recording = Recording::new(timeline.clone(), game.clone(), Plan::default());
    let mut inspector = Inspector::new("This run".into(), recording, tuner);
    inspector.transport.playhead = Playhead::at(inspector.timeline(), Tick::NEVER, focus.0);
    inspector.transport.show(Tick::NEVER, focus.0);
    inspector.player = focus.1;
    inspector
}
