//! `skyholm generate`

use super::console::Console;
use super::{Error, Status};
use crate::base::Seed;
use crate::content::Content;

pub fn generate(content: &Content, seed: Seed, stage: u32) -> Result<Status, Error> {
    let last = content.stage_count();
    if !(1..=last).contains(&stage) {
        return Err(Error::Usage(format!("a run has stages 1 to {last}, not {stage}")));
    }
    for line in content.generate(seed, stage).map_err(Error::Usage)?.to_string().lines() {
        Console::Output.line(line)?;
    }
    Ok(Status::Done)
}
