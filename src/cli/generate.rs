//! `skyholm generate`

use skyholm_content::Content;
use skyholm_core::Seed;

use super::console::Console;
use super::status::{Error, Status};

pub fn generate(content: &Content, seed: Seed, stage: u32, route: u8) -> Result<Status, Error> {
    let last = content.stage_count();
    if !(1..=last).contains(&stage) {
        return Err(Error::Usage(format!("a run has stages 1 to {last}, not {stage}")));
    }
    for line in content.generate_by(seed, stage, route).map_err(Error::Usage)?.to_string().lines() {
        Console::Output.line(line)?;
    }
    Ok(Status::Done)
}
