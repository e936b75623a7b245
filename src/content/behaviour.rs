//! The behaviours and recoveries that a kind's file may name, with their parameters.

use serde::{Deserialize, Serialize};

use crate::base::{Metres, Share, Ticks};

/// One entry of a kind's prioritised list. `docs/ai.md` says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BehaviourSpec {
    /// Hides for `duration` from someone that it cannot answer.
    Cover {
        duration: Ticks,
    },
    /// Falls back while a chase is barred.
    Regroup,
    /// Shoots from about `range`, and backs off from anyone within `too_close`.
    Fight {
        range: Metres,
        too_close: Metres,
    },
    MeleeCharge,
    /// Lobs from where it stands, at cells seen within `window`, until a player has been within
    /// `crowded` for `patience`.
    Bombard {
        range: Metres,
        window: Ticks,
        crowded: Metres,
        patience: Ticks,
    },
    /// Looks for a new angle, from about `range`, on a hidden target.
    Uncover {
        range: Metres,
    },
    Investigate,
    /// Checks up to `spots` hidden places near where the target was lost.
    Pursuit {
        spots: u8,
    },
    /// Keeps within link range of the allies that it shields.
    Support,
    /// Follows guidance, and sweeps the block on arrival.
    Advance,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    pub response: Response,
    pub cooldown: Ticks,
}

/// What a threat firing makes an enemy do. Each ends in the kit's counter, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Response {
    DodgeCounter,
    /// Takes only the share `lets_through` of damage for `duration`.
    BlockCounter {
        duration: Ticks,
        lets_through: Share,
    },
    /// Moves at least `distance` to a new firing position.
    Reposition {
        distance: Metres,
    },
}
