//! `skyholm trial`

use std::path::Path;

use skyholm_content::{Content, InputError, Scenario, Source};
use skyholm_core::closest;
use skyholm_formats::{SaveDir, TrialRecord};
use skyholm_lab::{Demo, Ruling, TrialFile};

use super::args::TrialArgs;
use super::auto::Summary;
use super::console::Console;
use super::files::{self, Output};
use super::library::Library;
use super::play;
use super::status::{Error, Status};
use crate::built_in::built_in;
use crate::tui::{self, Start};

pub fn trial(args: &TrialArgs, library: Library, saves: SaveDir) -> Result<Status, Error> {
    let Some(name) = &args.name else { return list(&saves) };
    let source = find(name)?;
    let trace = args.trace.as_deref();
    trace.map(|trace| files::check_output(trace, Output::Trace, [source.path()])).transpose()?;
    let Some(demo) = args.demo else {
        if trace == Some(Path::new("-")) {
            return Err(Error::Usage(
                "the screen needs standard output; name a file for --trace".to_owned(),
            ));
        }
        let launch = play::launch(
            Start::Trial(source, args.trace.clone()),
            false,
            args.screen,
            library,
            saves,
        )?;
        return tui::play(launch)
            .map(|()| Status::Done)
            .map_err(|error| Error::Usage(error.to_string()));
    };
    let (game, ruling) =
        TrialFile::load(source, &library.content, library.set())?.demonstrate(demo, trace)?;
    let console = Console::beside(trace);
    if let Ruling::Lost(why) = &ruling {
        console.line(why)?;
    }
    console.line(serde_json::json!(Summary::of(&game, ruling.outcome())))?;
    Ok(Status::Done)
}

fn list(saves: &SaveDir) -> Result<Status, Error> {
    let best = TrialRecord::best(&saves.trials());
    for source in built_in().sources("trials")? {
        let name = TrialFile::name_of(&source);
        let Some(trial) = Scenario::read(&source)?.trial else { continue };
        let won = best.get(&name).map(|time| format!(", won in {time}")).unwrap_or_default();
        Console::Output.line(format!("{name:<22} {} (par {}{won})", trial.goal, trial.par))?;
    }
    Ok(Status::Done)
}

fn find(wanted: &Path) -> Result<Source, Error> {
    let (all, text) = (built_in().sources("trials")?, wanted.to_string_lossy().to_lowercase());
    let names: Vec<_> = all.iter().map(TrialFile::name_of).collect();
    let is_meant = |place: &usize| {
        names[*place] == text || all[*place].stem() == text || text.parse() == Ok(place + 1)
    };
    match (0..all.len()).find(is_meant) {
        Some(place) => Ok(all[place].clone()),
        None if wanted.exists() || wanted.extension().is_some() => Ok(Source::read(wanted)?),
        None => {
            let hint = closest(&text, names.iter().map(String::as_str))
                .map(|meant| format!("did you mean {meant}?"));
            Err(Error::Usage(format!(
                "unknown trial {text:?}; {}",
                hint.as_deref().unwrap_or("`skyholm trial` lists them")
            )))
        }
    }
}

/// What `skyholm sim` asks of a trial: each claim, and whether it holds.
pub fn prove(
    source: &Source,
    content: &Content,
    set: &[String],
) -> Result<Vec<(String, bool)>, InputError> {
    let file = TrialFile::load(source.clone(), content, set)?;
    let (trial, mut claims) = (file.trial(), Vec::new());
    let mut expect = |who: &str, file: &TrialFile, demo, should_win| {
        let (game, ruling) = file.demonstrate(demo, None)?;
        let (result, holds) = match ruling {
            Ruling::Won => (
                format!("wins at {}, for a par of {}", game.now(), trial.par),
                should_win && game.now().0 <= trial.par.0,
            ),
            Ruling::Lost(why) => (format!("loses at {}: {why}", game.now()), !should_win),
        };
        claims.push((format!("{who} {result}"), holds));
        Ok::<_, InputError>(())
    };
    expect("the solution", &file, Demo::Solution, true)?;
    expect("a steady bot", &file, Demo::Steady, false)?;
    expect("an idle player", &file, Demo::Idle, false)?;
    let changed = TrialFile::load(source.clone(), content, &[set, &trial.without].concat())?;
    expect("without the mechanism, the solution", &changed, Demo::Solution, false)?;
    Ok(claims)
}
