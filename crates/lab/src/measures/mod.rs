//! Measures of how a game plays, and whether a change to it made a difference.
//!
//! A [`Meter`] takes the [`Tally`] of one run. A [`Measure`] divides one of its sums by another, over
//! many runs. [`differences`] sets a variant's runs against the baseline's, seed by seed.

mod fights;
mod meter;
mod paired;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt;

pub use meter::Meter;
use paired::Fraction;
pub use paired::{Difference, Verdict};
use strum::VariantArray;
pub use tally::{Count, Subject, Sum, Tally};

skyholm_core::words! {
    pub enum Rate {
        WinRate,
        MinutesPerStage,
        TimeOutOfFights,
        TimeInLongFights,
        KillsPerStage,
        SwitchesPerMinute,
        TimeTargeted,
        TargetShare,
        AttacksPerMinute,
        AttackShare,
        DownsPerRun,
        DamageDealtPerMinute,
        DamageShare,
        DamageTakenPerMinute,
        BossHurtRate,
        BossLossRate,
        DamagePerBossFight,
        StaggersPerBossFight,
    }
}

impl Rate {
    /// What is divided by what. The divisor is that of the whole run, or of the boss in question.
    fn parts(self) -> (Count, Count) {
        match self {
            Self::WinRate => (Count::Won, Count::Runs),
            Self::MinutesPerStage => (Count::ClearingMinutes, Count::StagesCleared),
            Self::TimeOutOfFights => (Count::CalmMinutes, Count::MinutesBeforeBosses),
            Self::TimeInLongFights => (Count::LongFightMinutes, Count::FightMinutes),
            Self::KillsPerStage => (Count::Kills, Count::Stages),
            Self::SwitchesPerMinute => (Count::Switches, Count::Minutes),
            Self::TimeTargeted => (Count::TargetedMinutes, Count::Minutes),
            Self::TargetShare => (Count::EnemyMinutes, Count::EnemyMinutes),
            Self::AttacksPerMinute => (Count::Attacks, Count::Minutes),
            Self::AttackShare => (Count::Attacks, Count::Attacks),
            Self::DownsPerRun => (Count::Downs, Count::Runs),
            Self::DamageDealtPerMinute => (Count::DamageDealt, Count::Minutes),
            Self::DamageShare => (Count::DamageTaken, Count::DamageTaken),
            Self::BossHurtRate => (Count::BossFightsHurt, Count::BossFights),
            Self::BossLossRate => (Count::BossFightsLost, Count::BossFights),
            Self::DamagePerBossFight => (Count::BossFightDamage, Count::BossFights),
            Self::StaggersPerBossFight => (Count::Staggers, Count::BossFights),
            Self::DamageTakenPerMinute => (Count::DamageTaken, Count::Minutes),
        }
    }

    /// Whether it tells anything of this subject. The whole's share of itself does not.
    fn suits(self, subject: &Subject) -> bool {
        match self {
            Self::TargetShare | Self::AttackShare => matches!(subject, Subject::Seat(_)),
            Self::DamageShare => matches!(subject, Subject::Seat(_) | Subject::Token(_)),
            _ => true,
        }
    }
}

/// Such as `win_rate` or `attack_share.P2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    pub rate: Rate,
    pub subject: Subject,
}

impl Measure {
    /// Those that can be taken of these runs, in the order in which they are shown.
    pub fn all_of<'a>(runs: impl IntoIterator<Item = &'a Tally>) -> Vec<Self> {
        let sums = Sum::all_of(runs);
        let measures = Rate::VARIANTS.iter().flat_map(|&rate| {
            let sums = sums.iter().filter(move |sum| sum.count == rate.parts().0);
            sums.map(move |sum| Self { rate, subject: sum.subject.clone() })
        });
        measures.filter(|measure| measure.rate.suits(&measure.subject)).collect()
    }

    /// `None` where there is nothing to divide by, as with no stage cleared.
    pub fn of(&self, run: &Tally) -> Option<f64> {
        self.fraction(run).value()
    }

    fn fraction(&self, run: &Tally) -> Fraction {
        let (count, per) = self.rate.parts();
        let over = run.get(&Sum { count, subject: self.subject.clone() });
        let subject = if per == Count::BossFights { self.subject.clone() } else { Subject::Whole };
        Fraction { over, under: run.get(&Sum { count: per, subject }) }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(to, "{}{}", self.rate.word(), self.subject)
    }
}

/// `baseline` and `variant` are runs of the same seeds, in the same order. A measure that one of
/// them has nothing to divide by is left out.
pub fn differences(baseline: &[Tally], variant: &[Tally]) -> Vec<(Measure, Difference)> {
    let changed_anything = baseline != variant;
    let difference = |measure: Measure| {
        let runs = baseline.iter().zip(variant);
        let pairs: Vec<_> = runs.map(|(a, b)| (measure.fraction(a), measure.fraction(b))).collect();
        let difference = if measure.rate == Rate::WinRate && changed_anything {
            paired::of_proportions(&pairs)
        } else {
            paired::of_ratios(&pairs)
        };
        Some((measure, difference?))
    };
    Measure::all_of(baseline.iter().chain(variant)).into_iter().filter_map(difference).collect()
}
