//! Games played without a terminal, and the questions that can be put to them afterwards.

mod audit;
mod breakpoint;
mod census;
mod checklist;
mod compare;
mod expect;
mod explain;
#[cfg(test)]
mod fixture;
mod moment;
mod recap;
mod recording;
mod reel;
mod replay;
mod run;
mod salvage;
mod set_up;
#[cfg(test)]
mod tests;
mod trial;
mod tuner;
mod verify;
mod why;

pub use audit::Findings;
pub use breakpoint::Breakpoint;
pub use census::Census;
pub use checklist::{Checklist, ClaimState};
pub use compare::{Comparison, diff};
pub use explain::{Question, answers, remedy};
use moment::Moment;
pub use recap::Witness;
pub use recording::{Plan, Recording};
pub use reel::{Frame, Life, Mark, Playhead, Timeline};
pub use replay::replay;
pub use run::{Run, Watch};
pub use set_up::save_set_up;
pub use trial::{Report, Trial};
pub use tuner::{Setting, Tuner};
pub use verify::{Verification, verify};
pub use why::{sentence, why};
