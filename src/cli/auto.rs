//! `skyholm auto`

use serde::Serialize;

use super::console::{Console, warn_that_the_save_decides};
use super::{Error, Library, Status, args, files};
use crate::base::{Seed, Tick};
use crate::game::{Admissions, Game, Setup};
use crate::lab::{Run, Watch};
use crate::protocol::{Event, Outcome};
use crate::seats::Seats;
use crate::store::Save;

/// The last line of output.
#[derive(Serialize)]
struct Summary {
    ticks: Tick,
    outcome: Outcome,
    hash: String,
    seed: Seed,
    stage: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<usize>,
}

pub fn auto(args: &args::Auto, library: &Library) -> Result<Status, Error> {
    let (trace, map) = (args.trace.as_deref(), args.choice.map.as_deref());
    if let Some(trace) = trace {
        let others = [map, args.choice.load.as_deref(), args.save.as_deref()];
        files::check_output(trace, others.into_iter().flatten())?;
    }
    if let Some(save) = &args.save {
        files::check_output(save, map.filter(|map| map.is_file()))?;
    }
    let (Save { game, mut seats }, opening) = begin(args, library)?;
    seats.hand_all_to_bots();
    let mut run = Run::new(game, &opening, Watch { trace, audit: args.audit })?;
    run.play(&mut seats, args.seconds);
    let (game, findings) = run.finish()?;

    let summary = Summary {
        ticks: game.now(),
        outcome: game.outcome(),
        hash: game.hash(),
        seed: game.seed(),
        stage: game.stage_title().0,
        findings: args.audit.then_some(findings.total),
    };
    if let Some(path) = &args.save {
        Save { game, seats }.write(path)?;
    }
    let console = Console::beside(trace);
    console.findings(&findings)?;
    console.line(serde_json::json!(summary))?;
    Ok(Status::of(findings.is_empty()))
}

fn begin(args: &args::Auto, library: &Library) -> Result<(Save, Vec<Event>), Error> {
    let choice = &args.choice;
    if let Some(path) = &choice.load {
        if choice.describes_a_new_game() || args.players.is_some() || args.horde.is_some() {
            warn_that_the_save_decides()?;
        }
        return Ok((library.load(path)?, Vec::new()));
    }
    let map = choice.map.as_deref().map(|map| library.map(map)).transpose()?;
    let name = choice.map.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default();
    let unplayable = |cause| Error::Usage(format!("{name}{cause}"));
    let (bots, seed) = (args.players.unwrap_or(1).into(), choice.seed.unwrap_or(Seed(1)));
    let mut setup =
        Setup::choose(&library.content, map, bots, seed, choice.difficulty.unwrap_or_default())
            .map_err(unplayable)?;
    setup.admissions = args.horde.map_or(setup.admissions, Admissions::Horde);
    let (game, opening) = Game::start(library.content.clone(), &setup).map_err(unplayable)?;
    Ok((Save { seats: Seats::new(&game.players(), 0), game }, opening))
}
