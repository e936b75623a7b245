//! One thing that looks stupid.

use std::cmp::Reverse;

use serde::Serialize;
use skyholm_core::{ActorId, EnemyId, Tick, Ticks, words};

words! {
    pub enum FindingKind {
        Thrashing,
        NeverAttacked,
        Looping,
        PileOn,
        FriendlyFire,
        Futile,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// The enemy at fault, or the player who is piled on.
    pub id: ActorId,
    /// The enemy to watch, in order to see it.
    pub enemy: EnemyId,
    pub from: Tick,
    pub to: Tick,
    /// Roughly the fighting time that it wasted, so that findings of any kind can be ranked.
    pub severity: Ticks,
    pub text: String,
}

impl Finding {
    /// Sorts the worst first.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.severity), self.from, self.id, self.kind)
    }
}

/// Such as "1 ally" and "2 allies".
pub fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Such as "P1, P2 and P3".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
