//! Sums a run up and ranks what its enemies did badly.
//!
//! It goes by events alone, one at a time, and keeps only what is in play. So it reads a trace of
//! any release and any length, and is cheap enough to follow a run as that is played.

mod analyser;
mod detectors;
mod finding;
mod page;
mod scene;
mod summary;

pub use analyser::{Analyser, Report};
pub use finding::{Finding, FindingKind};
pub use page::{Clip, Page};
pub use summary::{PlayerSummary, Summary};
