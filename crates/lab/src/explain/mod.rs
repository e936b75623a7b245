//! The questions that can be put to an enemy on one tick, answered in words.

mod activity;
mod fate;
mod guards;
mod rival;

use std::fmt;

pub use rival::remedy;
use skyholm_core::{EnemyId, PlayerId, Tick, capitalised};
use skyholm_protocol::decision::Ward;

use super::why::undecided;
use super::{Life, Timeline, TimelineFrame};
use crate::Ballot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Why it last changed its target.
    Target,
    /// Why that is not this player.
    Rival(PlayerId),
    /// Why it shields the allies that it does.
    Wards,
    Behaviour,
    Attack,
    Motion,
    Retirement,
    /// Why it is no longer there.
    Fate,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target => f.pad("why"),
            Self::Rival(player) => f.pad(&format!("not {player}")),
            Self::Wards => f.pad("wards"),
            Self::Behaviour => f.pad("doing"),
            Self::Attack => f.pad("attack"),
            Self::Motion => f.pad("move"),
            Self::Retirement => f.pad("retire"),
            Self::Fate => f.pad("gone"),
        }
    }
}

impl Question {
    /// An answer as a line that can stand alone.
    pub fn prefixed(self, answer: &str) -> String {
        match self {
            Self::Target | Self::Fate => answer.to_owned(),
            Self::Rival(player) => format!("Why not {player}: {answer}"),
            _ => format!("{}: {answer}", capitalised(&self.to_string())),
        }
    }
}

/// All that can be said of the frame's watched enemy.
pub fn answers(timeline: &Timeline, frame: &TimelineFrame) -> Vec<(Question, String)> {
    let Some((id, life)) = frame.watched.and_then(|id| timeline.lives().get_key_value(&id)) else {
        return Vec::new();
    };
    let mut answers = Vec::new();
    if let Some(end) = life.fate_by(frame.tick()) {
        answers.push((Question::Fate, fate::told(*id, life, end, frame)));
    }
    answers.push((Question::Target, summary(*id, life, frame.tick())));
    answers.extend(
        frame
            .enemy()
            .and_then(|enemy| wards(&enemy.mind.wards))
            .map(|answer| (Question::Wards, answer)),
    );
    match (frame.enemy(), &frame.decision_trace) {
        (Some(enemy), Some(decision_trace)) => {
            let why_not = |candidate| rival::why_not(frame, enemy, decision_trace, candidate);
            answers.extend(
                decision_trace
                    .rivals
                    .iter()
                    .map(|rival| (Question::Rival(rival.player), why_not(rival))),
            );
            answers.extend([
                (Question::Motion, activity::motion(frame, enemy)),
                (Question::Attack, activity::attack(frame, enemy, decision_trace)),
                (Question::Retirement, fate::retirement(frame, enemy)),
                (Question::Behaviour, activity::behaviour(enemy, decision_trace, frame.tick())),
            ]);
        }
        (Some(enemy), None) => {
            answers.extend(activity::hold(frame, enemy).map(|answer| (Question::Motion, answer)));
        }
        (None, _) => {}
    }
    answers
}

/// Why its target is what it is: the sentence that `skyholm why` prints.
fn summary(id: EnemyId, life: &Life, now: Tick) -> String {
    life.switch_by(now)
        .map_or_else(|| undecided(id, life.arrived, now), |switch| switch.sentence.clone())
}

/// Whom a support shields, and why. `None` if it ranks nobody.
pub fn wards(wards: &[Ward]) -> Option<String> {
    let linked = wards.iter().filter(|ward| ward.linked).map(|ward| ward.id.to_string());
    let linked = linked.reduce(|first, next| format!("{first} and {next}"))?;
    let verdict = Ballot::of_wards(wards).verdict;
    Some(format!(
        "It shields {linked}: {}.",
        verdict.as_deref().unwrap_or("no other ally is eligible")
    ))
}
