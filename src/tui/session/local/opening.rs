//! How a run begins: new, from a save, as the tutorial, or taken over from the inspector.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use skyholm_content::{Content, InputError};
use skyholm_core::Tick;
use skyholm_formats::{Save, Story};
use skyholm_game::{Game, Setup};
use skyholm_lab::{Attempt, Timeline, TrialFile};
use skyholm_protocol::command::Intervention;
use skyholm_protocol::view::SeenEnemy;
use skyholm_seats::{Choice, Role, Seats, Tone};

use super::game::LocalGame;
use crate::tui::launch::{Launch, PlayError, Start};
use crate::tui::session::purpose::Purpose;
use crate::tui::session::trial::TrialRun;
use crate::tui::session::tutorial::Tutorial;

/// `None` for the title menu.
pub fn open_game(launch: &Launch, start: Start) -> Result<Option<LocalGame>, PlayError> {
    Ok(Some(match start {
        Start::Title | Start::Inspect(_) => return Ok(None),
        Start::Load(path) => load(launch, &path)?,
        Start::New { map, people, bots, classes, styles, seed, difficulty, admissions } => {
            let size = people.saturating_add(bots);
            let mut setup = Setup::choose(&launch.content, map, size, seed, difficulty)
                .map_err(PlayError::Setup)?;
            setup.enlist(&launch.content, &classes).map_err(PlayError::Setup)?;
            setup.admissions = admissions;
            let mut run = begin(launch, &setup, people)?;
            run.seats.instruct_bots(&styles, None).map_err(PlayError::Setup)?;
            if !setup.map.about.is_empty() {
                run.log(Tone::Routine, &setup.map.about);
            }
            run.log(Tone::Routine, "Light the beacon ({beacon} walks there). Be seen or heard, and the alarm brings waves.");
            run.setup = Some(setup);
            run
        }
        Start::Trial(source, trace) => {
            let set = launch.overlay.as_ref().map_or(&[][..], |layer| &layer.set);
            open_trial(Rc::new(TrialFile::load(source, &launch.content, set)?), trace)?
        }
        Start::Tutorial => {
            let mut run = begin(launch, &Tutorial::setup(), 1)?;
            run.purpose = Purpose::Tutorial(Tutorial::default());
            run
        }
    }))
}

fn begin(launch: &Launch, setup: &Setup, people: usize) -> Result<LocalGame, PlayError> {
    let (game, opening) = Game::start(launch.content.clone(), setup).map_err(PlayError::Setup)?;
    let seats = Seats::new(&game.players(), people);
    let story = Story { stages: vec![(setup.map.name.clone(), game.now())], ..Story::default() };
    let timeline = Timeline::with_low_memory(&game, &opening);
    let mut run = LocalGame::resume(Save { game, seats, story });
    (run.timeline, run.opening) = (timeline, opening);
    Ok(run)
}

fn open_trial(file: Rc<TrialFile>, trace: Option<PathBuf>) -> Result<LocalGame, InputError> {
    let Attempt { game, opening, seats, script, judge } = file.attempt()?;
    let timeline = Timeline::new(&game, &opening);
    let mut run = LocalGame::resume(Save { game, seats, story: Story::default() });
    run.script = script.into_iter().map(|(tick, input)| (tick, input.interventions)).collect();
    run.purpose = Purpose::Trial(Box::new(TrialRun::new(file, trace.clone(), judge, &opening)));
    (run.timeline, run.opening) = (timeline, opening);
    if let Some(path) = trace {
        run.record_in(Ok(path));
    }
    Ok(run)
}

/// A trial from its start, played on to just before the last key if it is `rewound`.
pub fn reopen_trial(old: &TrialRun, rewound: bool) -> Result<LocalGame, InputError> {
    let mut run = open_trial(old.file.clone(), old.trace.clone())?;
    let kept = old.beats.iter().rposition(|beat| beat.was_chosen).filter(|_| rewound).unwrap_or(0);
    for beat in &old.beats[..kept] {
        run.scene.chosen =
            beat.commands.iter().map(|&(id, command)| (id, Choice::Act(command))).collect();
        run.beat();
    }
    run.scene.seats.iter().for_each(|(id, _)| run.seats.call_off_order(*id));
    run.scene.journal.flashes.clear();
    if let Purpose::Trial(trial) = &mut run.purpose {
        (trial.hints, trial.beats) = (old.hints, old.beats[..kept].to_vec());
    }
    run.refresh();
    Ok(run)
}

pub fn open_experiment(
    timeline: Timeline,
    game: Game,
    seats: Seats,
    script: BTreeMap<Tick, Vec<Intervention>>,
) -> LocalGame {
    let save = Save { game, seats, story: Story::default() };
    let mut run = LocalGame::resume(save);
    (run.timeline, run.script, run.purpose) = (timeline, script, Purpose::Experiment);
    recall_targets(&mut run);
    run.log(
        Tone::Good,
        "You have taken over. {inspect} goes back to the inspector, with what you have played.",
    );
    run.play_to_beat();
    run.refresh();
    run
}

fn load(launch: &Launch, path: &Path) -> Result<LocalGame, InputError> {
    let mut save = Save::read(path)?;
    if let Some(layer) = &launch.overlay {
        let content = Content::clone(save.game.content()).overlaid(layer)?;
        save.game.retune(&Arc::new(content));
    }
    let roles = save.seats.roles(save.game.content(), &save.game.view());
    let has_person = roles.iter().any(|(_, role)| *role != Role::Bot);
    for (seat, (player, role)) in roles.into_iter().enumerate() {
        if role == Role::Away || (seat == 0 && !has_person) {
            save.seats.occupy(player);
        }
    }
    let owns_save = path.canonicalize().ok() == launch.saves.current().canonicalize().ok();
    let mut run = LocalGame::resume(save);
    run.autosave.owns_slot = owns_save;
    recall_targets(&mut run);
    run.scene.journal.flashes.clear();
    run.log(Tone::Routine, "The run goes on where it was saved.");
    if launch.overlay.is_some() {
        run.log(Tone::Danger, "--content and --set are laid over this save's own content.");
    }
    run.play_to_beat();
    run.refresh();
    Ok(run)
}

/// The screen learns whom enemies are after from events, and has missed those so far.
fn recall_targets(run: &mut LocalGame) {
    let world = run.game.inspect();
    let target = |seen: &SeenEnemy| Some((seen.id, world.enemy(seen.id)?.mind.target?));
    run.scene.journal.targets = run.scene.view.enemies.iter().filter_map(target).collect();
}
