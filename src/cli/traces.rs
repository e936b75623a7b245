//! `skyholm why`, `verify`, `diff` and `replay`

use std::path::Path;

use skyholm_content::{InputError, Layer};
use skyholm_core::{EnemyId, Tick};
use skyholm_lab::{Playhead, Question, Recording, Verification};

use super::console::Console;
use super::files;
use super::status::{Error, Status};
use crate::built_in::built_in;
use crate::cli::files::Output;

pub fn why(trace: &Path, enemy: EnemyId, tick: Option<u64>, all: bool) -> Result<Status, Error> {
    let until = tick.and_then(|tick| tick.try_into().ok()).map_or(Tick::NEVER, Tick);
    let (mut lines, cut) = skyholm_lab::why(trace, enemy, until)?;
    if all {
        let mut recording = Recording::of_trace(trace, built_in())?;
        recording.load_through(until);
        let frame = Playhead::at(&recording.timeline, until, Some(enemy)).frame;
        let answers = skyholm_lab::answers(&recording.timeline, &frame).into_iter();
        lines.push(format!("At {}:", frame.tick()));
        lines.extend(
            answers
                .filter(|answer| answer.0 != Question::Target)
                .map(|(question, text)| format!("  {}", question.prefixed(&text))),
        );
        lines.extend(
            recording
                .refusal
                .filter(|_| frame.is_sketch)
                .map(|why| format!("  No more can be said: {why}.")),
        );
    }
    for line in lines {
        Console::Output.line(line)?;
    }
    warn_of(cut)
}

fn warn_of(cut: Option<InputError>) -> Result<Status, Error> {
    cut.map(|cut| Console::Error.line(format!("notice: {cut}"))).transpose()?;
    Ok(Status::Done)
}

pub fn verify(trace: &Path, set: &[String]) -> Result<Status, Error> {
    let (name, out) = (trace.display(), Console::Output);
    match skyholm_lab::verify(trace, set)? {
        Verification::Same { end, hash } => {
            out.line(format!("{name}: the same through tick {}, hash {hash}", end.0))?;
            Ok(Status::Done)
        }
        Verification::Differs { tick, line, recorded, replayed } => {
            out.line(format!("{name}:{line}: first differs at tick {}", tick.0))?;
            out.line(format!("  recorded: {recorded}"))?;
            out.line(format!("  replayed: {replayed}"))?;
            out.line("It was recorded under other rules or values, or it has been edited.")?;
            Ok(Status::Failed)
        }
    }
}

pub fn diff(a: &Path, b: &Path) -> Result<Status, Error> {
    let (have_diverged, lines) = skyholm_lab::diff([a, b], built_in())?;
    for line in lines {
        Console::Output.line(line)?;
    }
    Ok(Status::of(!have_diverged))
}

pub fn replay(recorded: &Path, out: Option<&Path>, layer: &Layer) -> Result<Status, Error> {
    out.map(|out| files::check_output(out, Output::Trace, [recorded])).transpose()?;
    let replayed = skyholm_lab::replay(recorded, layer, out)?;
    Console::beside(out).line(serde_json::json!({
        "ticks": replayed.end, "outcome": replayed.outcome, "hash": replayed.hash, "commands": replayed.commands, "skipped": replayed.skipped,
    }))?;
    warn_of(replayed.cut)
}
