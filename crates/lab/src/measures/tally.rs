//! The sums of one run. Sums can be added up over any split of the seeds, which rates cannot.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use skyholm_content::TokenClass;
use skyholm_core::{PlayerId, Text};
use strum::VariantArray;

skyholm_core::words! {
    pub enum Count {
        Runs,
        Won,
        Minutes,
        Stages,
        StagesCleared,
        /// Spent on the stages that were cleared.
        ClearingMinutes,
        MinutesBeforeBosses,
        CalmMinutes,
        FightMinutes,
        LongFightMinutes,
        Kills,
        /// An enemy's turning from one player to another.
        Switches,
        /// As the target of at least one enemy.
        TargetedMinutes,
        /// The same, counted once for each enemy.
        EnemyMinutes,
        /// Released by enemies.
        Attacks,
        Downs,
        DamageDealt,
        DamageTaken,
        BossFights,
        /// Those in which the boss itself hurt somebody.
        BossFightsHurt,
        /// Those that ended the run.
        BossFightsLost,
        /// From anyone, while the boss lives.
        BossFightDamage,
        Staggers,
    }
}

/// The part of a run that a sum is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Whole,
    Seat(PlayerId),
    Token(Option<TokenClass>),
    /// An enemy kind, or `player` for the party's own blasts.
    Kind(Text),
}

/// Such as `kills`, `downs.P1`, `damage_taken.tiny` or `damage_taken.kind.lancer`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    pub count: Count,
    pub subject: Subject,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(BTreeMap<Sum, f64>);

impl Tally {
    pub fn add(&mut self, sum: impl Into<Sum>, amount: f64) {
        *self.0.entry(sum.into()).or_default() += amount;
    }

    pub fn get(&self, sum: &Sum) -> f64 {
        self.stated(sum).unwrap_or(0.0)
    }

    /// `None` if it is about something that this run did not have.
    pub fn stated(&self, sum: &Sum) -> Option<f64> {
        self.0.get(sum).copied()
    }

    pub fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.0.keys()
    }
}

impl Subject {
    pub fn tokens() -> impl Iterator<Item = Self> {
        TokenClass::VARIANTS.iter().copied().map(Some).chain([None]).map(Self::Token)
    }
}

/// As the end of a name.
impl fmt::Display for Subject {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Seat(player) => write!(to, ".{player}"),
            Self::Token(class) => write!(to, ".{}", class.map_or("no_token", TokenClass::word)),
            Self::Kind(name) => write!(to, ".kind.{name}"),
        }
    }
}

impl Sum {
    pub fn all_of<'a>(runs: impl IntoIterator<Item = &'a Tally>) -> BTreeSet<&'a Self> {
        runs.into_iter().flat_map(Tally::sums).collect()
    }

    pub fn named(name: &str) -> Option<Self> {
        let (word, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
        let count = *Count::VARIANTS.iter().find(|count| count.word() == word)?;
        let subject = if ending.is_empty() {
            Subject::Whole
        } else if let Some(kind) = ending.strip_prefix(".kind.") {
            Subject::Kind(kind.into())
        } else if let Ok(player) = ending[1..].parse() {
            Subject::Seat(player)
        } else {
            Subject::tokens().find(|token| token.to_string() == ending)?
        };
        Some(Self { count, subject })
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(to, "{}{}", self.count.word(), self.subject)
    }
}

impl From<Count> for Sum {
    fn from(count: Count) -> Self {
        Self { count, subject: Subject::Whole }
    }
}

impl From<(Count, Subject)> for Sum {
    fn from((count, subject): (Count, Subject)) -> Self {
        Self { count, subject }
    }
}
