//! `skyholm why` and `skyholm verify`

use std::path::Path;

use super::console::Console;
use super::{Error, Status};
use crate::base::{EnemyId, Tick};
use crate::lab::{self, Verification};

pub fn why(trace: &Path, enemy: EnemyId, tick: Option<u64>) -> Result<Status, Error> {
    let until = tick.and_then(|tick| tick.try_into().ok()).map_or(Tick::NEVER, Tick);
    for line in lab::why(trace, enemy, until)? {
        Console::Output.line(line)?;
    }
    Ok(Status::Done)
}

pub fn verify(trace: &Path) -> Result<Status, Error> {
    let (name, out) = (trace.display(), Console::Output);
    match lab::verify(trace)? {
        Verification::Same { end, hash } => {
            out.line(format!("{name}: the same through tick {}, hash {hash}", end.0))?;
            Ok(Status::Done)
        }
        Verification::Differs { tick, line, recorded, replayed } => {
            out.line(format!("{name}:{line}: first differs at tick {}", tick.0))?;
            out.line(format!("  recorded: {recorded}"))?;
            out.line(format!("  replayed: {replayed}"))?;
            Ok(Status::Failed)
        }
    }
}
