//! `skyholm auto`

use serde::Serialize;
use skyholm_core::{Seed, Tick};
use skyholm_formats::{Save, Story};
use skyholm_game::{Admissions, Game, Setup};
use skyholm_lab::{Census, Findings, HeadlessRun, RunOptions};
use skyholm_protocol::event::{Event, Outcome};
use skyholm_report::Report;
use skyholm_seats::Seats;

use super::console::{Console, warn_that_the_save_decides};
use super::library::Library;
use super::status::{Error, Status};
use super::timing::{self, Timing};
use super::{args, files};
use crate::cli::files::Output;

/// The last line of output.
#[derive(Serialize)]
pub struct Summary {
    ticks: Tick,
    outcome: Outcome,
    hash: String,
    seed: Seed,
    /// For readers that would round a large number.
    seed_text: String,
    stage: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timing: Option<Timing>,
}

impl Summary {
    pub fn of(game: &Game, outcome: Outcome) -> Self {
        let (seed, stage) = (game.seed(), game.stage_title().0);
        Self {
            ticks: game.now(),
            outcome,
            hash: game.hash(),
            seed,
            seed_text: seed.0.to_string(),
            stage,
            findings: None,
            timing: None,
        }
    }
}

/// One run of a batch.
pub struct Played {
    pub seed: Seed,
    pub hash: String,
    pub outcome: Outcome,
    pub census: Census,
    pub findings: Findings,
    pub report: Option<Report>,
}

/// Only the runs of a batch pay for a report.
type Figures = (Census, Option<Report>);

pub fn auto(args: &args::AutoArgs, library: &Library) -> Result<Status, Error> {
    let (trace, map) = (args.trace.as_deref(), args.choice.map.as_deref());
    if let Some(trace) = trace {
        let others = [map, args.choice.load.as_deref(), args.save.as_deref()];
        files::check_output(trace, Output::Trace, others.into_iter().flatten())?;
    }
    if let Some(save) = &args.save {
        files::check_output(save, Output::Save, map.filter(|map| map.is_file()))?;
    }
    let (save, opening) = match &args.choice.load {
        Some(path) => {
            if args.choice.describes_a_new_game() || args.players.is_some() || args.horde.is_some()
            {
                warn_that_the_save_decides()?;
            }
            (library.load(path)?, Vec::new())
        }
        None => begin(args, args.choice.seed.unwrap_or(Seed(1)), library)?,
    };
    let (mut save, _, findings, timing) = play(args, save, opening)?;
    let remarks = save.seats.take_remarks();
    let game = &save.game;
    let summary = Summary {
        findings: args.audit.then_some(findings.total),
        timing,
        ..Summary::of(game, game.outcome())
    };
    if let Some(path) = &args.save {
        save.write(path)?;
    }
    let console = Console::beside(trace);
    for remark in remarks.iter().filter(|_| !args.json) {
        console.line(format!("{}: {remark}", remark.tick))?;
    }
    console.findings(&findings)?;
    console.line(serde_json::json!(summary))?;
    Ok(Status::of(findings.is_empty()))
}

pub fn play_new(args: &args::AutoArgs, seed: Seed, library: &Library) -> Result<Played, Error> {
    let (save, opening) = begin(args, seed, library)?;
    let (Save { game, .. }, (census, report), findings, _) = play(args, save, opening)?;
    Ok(Played { seed, hash: game.hash(), outcome: game.outcome(), census, findings, report })
}

fn play(
    args: &args::AutoArgs,
    save: Save,
    opening: Vec<Event>,
) -> Result<(Save, Figures, Findings, Option<Timing>), Error> {
    let Save { game, mut seats, story } = save;
    hand_to_bots(&mut seats, args)?;
    let mut run = HeadlessRun::new(
        game,
        &opening,
        RunOptions {
            trace: args.trace.as_deref(),
            audit: args.audit,
            report: args.seeds.is_some(),
        },
    )?;
    drop(opening);
    let timing = args.timing.then(|| timing::play(&mut run, &mut seats, args.seconds));
    if timing.is_none() {
        run.play(&mut seats, args.seconds);
    }
    let figures = (run.census(), run.report());
    let (game, findings) = run.finish()?;
    Ok((Save { game, seats, story }, figures, findings, timing))
}

pub fn hand_to_bots(seats: &mut Seats, args: &args::AutoArgs) -> Result<(), Error> {
    seats.hand_all_to_bots();
    if !args.style.is_empty() || args.build.is_some() {
        seats.instruct_bots(&args.style, args.build).map_err(Error::Usage)?;
    }
    Ok(())
}

pub fn begin(
    args: &args::AutoArgs,
    seed: Seed,
    library: &Library,
) -> Result<(Save, Vec<Event>), Error> {
    let (choice, content) = (&args.choice, &library.content);
    let map = choice.map.as_deref().map(|map| library.map(map)).transpose()?;
    let name = choice.map.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default();
    let unplayable = |cause| Error::Usage(format!("{name}{cause}"));
    let bots = args.players.map_or(choice.class.len().max(1), usize::from);
    let mut setup = Setup::choose(content, map, bots, seed, choice.difficulty.unwrap_or_default())
        .map_err(unplayable)?;
    setup.enlist(content, &choice.class).map_err(Error::Usage)?;
    setup.admissions = args.horde.map_or(choice.admissions(), Admissions::Horde);
    let (game, opening) = Game::start(content.clone(), &setup).map_err(unplayable)?;
    Ok((Save { seats: Seats::new(&game.players(), 0), game, story: Story::default() }, opening))
}
