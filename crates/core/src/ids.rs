//! Identities. They count up from 1 and are never reused, so a stale id finds nobody.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Reads `"E3"`, or a bare `3` where only one sort of id can stand.
struct IdText(&'static str);

impl serde::de::Visitor<'_> for IdText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_empty() {
            "an id in quotes, like \"P1\""
        } else {
            "a whole number"
        })
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(format!("{}{number}", self.0))
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }
}

/// Serialises a type as the text of its `Display` and `FromStr`.
macro_rules! as_text {
    ($name:ident, $letter:literal) => {
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_any(IdText($letter))?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

macro_rules! lettered_id {
    ($(#[$meta:meta])* $name:ident, $letter:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&format!("{}{}", $letter, self.0))
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                text.to_uppercase()
                    .strip_prefix($letter)
                    .and_then(|number| number.parse().ok())
                    .map(Self)
                    .ok_or_else(|| format!("{text:?} is not an id like {}1", $letter))
            }
        }

        as_text!($name, $letter);
    };
}

lettered_id!(
    /// One lifetime of one player.
    PlayerId, "P"
);
lettered_id!(EnemyId, "E");
lettered_id!(SquadId, "S");
lettered_id!(VehicleId, "V");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ActorId {
    Player(PlayerId),
    Enemy(EnemyId),
}

impl ActorId {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(id) => Some(id),
            Self::Enemy(_) => None,
        }
    }

    pub fn enemy(self) -> Option<EnemyId> {
        match self {
            Self::Player(_) => None,
            Self::Enemy(id) => Some(id),
        }
    }
}

impl From<PlayerId> for ActorId {
    fn from(id: PlayerId) -> Self {
        Self::Player(id)
    }
}

impl From<EnemyId> for ActorId {
    fn from(id: EnemyId) -> Self {
        Self::Enemy(id)
    }
}

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(id) => id.fmt(f),
            Self::Enemy(id) => id.fmt(f),
        }
    }
}

impl FromStr for ActorId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse()
            .map(Self::Player)
            .or_else(|_| text.parse().map(Self::Enemy))
            .map_err(|_| format!("{text:?} is not an id like P1 or E1"))
    }
}

as_text!(ActorId, "");

/// The serial number of one enemy attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AttackId(pub u32);
