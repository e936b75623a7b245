//! Games played without a terminal, and the questions that can be put to them afterwards.

mod audit;
mod census;
mod expect;
#[cfg(test)]
mod fixture;
mod moment;
mod recap;
mod run;
mod trial;
mod verify;
mod why;

pub use audit::Findings;
pub use census::Census;
pub use recap::Witness;
pub use run::{Run, Watch};
pub use trial::{Report, Trial};
pub use verify::{Verification, verify};
pub use why::why;

use moment::Moment;
