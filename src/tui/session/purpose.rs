//! What a game is being played for.

use super::trial::TrialRun;
use super::tutorial::Tutorial;

/// Only a run is saved and scored.
pub enum Purpose {
    Run,
    Tutorial(Tutorial),
    Trial(Box<TrialRun>),
    /// It was taken over from the inspector.
    Experiment,
}

impl Purpose {
    pub fn is_practice(&self) -> bool {
        !matches!(self, Self::Run)
    }

    pub fn tutorial(&self) -> Option<&Tutorial> {
        if let Self::Tutorial(tutorial) = self { Some(tutorial) } else { None }
    }

    pub fn trial(&self) -> Option<&TrialRun> {
        if let Self::Trial(trial) = self { Some(trial) } else { None }
    }
}
