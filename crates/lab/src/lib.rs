//! Games played without a terminal, and the questions that can be put to them afterwards.

mod audit;
mod ballot;
mod breakpoint;
mod census;
mod checklist;
mod diff;
mod expect;
mod explain;
mod exploits;
#[cfg(test)]
mod fixture;
mod headless;
pub mod measures;
mod moment;
mod recap;
mod recording;
mod replay;
mod report;
mod salvage;
mod scenario_test;
mod set_up;
#[cfg(test)]
mod tests;
mod timeline;
mod trial;
mod tuner;
mod verify;
mod why;

pub use audit::Findings;
pub use ballot::{Ballot, Entry, Part, Term};
pub use breakpoint::Breakpoint;
pub use census::Census;
pub use checklist::{Checklist, ClaimState};
pub use diff::{Comparison, diff};
pub use explain::{Question, answers, remedy, wards};
pub use headless::{HeadlessRun, RunOptions};
use moment::Moment;
pub use recap::RecapBuilder;
pub use recording::{Plan, Recording};
pub use replay::replay;
pub use report::{Review, TraceReport, report};
pub use scenario_test::{Report, ScenarioTest};
pub use set_up::save_set_up;
pub use timeline::{Life, Mark, Playhead, Timeline, TimelineFrame};
pub use trial::{Attempt, Demo, Judge, Ruling, TrialFile, enemys_side};
pub use tuner::{Setting, Tuner};
pub use verify::{Verification, verify};
pub use why::{cause, ineligibility, sentence, why, with_names};
