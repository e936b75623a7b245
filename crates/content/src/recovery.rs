//! How a kind answers the firing of one of its threat modules.

use serde::{Deserialize, Serialize};
use skyholm_core::{Metres, Share, Ticks};

use super::Module;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    pub response: Response,
    pub cooldown: Ticks,
    /// In place of that, for a firing of the range or the far module.
    #[serde(default)]
    pub range_cooldown: Option<Ticks>,
    /// Modules whose firing may turn it, but starts no recovery.
    #[serde(default)]
    pub ignores: Vec<Module>,
    /// The first that applies replaces `response`.
    #[serde(default)]
    pub instead: Vec<Exception>,
}

/// A response for some recoveries only. Every condition that is given must hold.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exception {
    /// 3 means the third recovery, the sixth, and so on.
    #[serde(default)]
    pub every: Option<u32>,
    #[serde(default)]
    pub from_phase: u8,
    #[serde(default)]
    pub module: Option<Module>,
    pub response: Response,
}

/// What a firing makes an enemy do. All but `Flight` end in the kit's counter, if it has one.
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
    /// Turns its shield on itself and lets only that share through, or turns it back on its allies.
    StanceSwap {
        lets_through: Share,
    },
    /// After `warning`, appears up to `distance` away, as near to `range` from the threat as it
    /// can. It may also escalate, by `cuts`.
    Blink {
        distance: Metres,
        range: Metres,
        warning: Ticks,
        #[serde(default)]
        cuts: Ticks,
    },
    /// Escalates: takes this much from the cooldown of each attack that `escalates`.
    Hasten {
        cuts: Ticks,
    },
    /// Escalates: answers with its `Unleashed` attack.
    Unleash,
    /// Escalates: allies within `range` stop hiding, and have every attack ready.
    Rally {
        range: Metres,
    },
    /// Runs, and so do those of its kind around it.
    Flight,
}

impl Recovery {
    /// How long after its last recovery a firing of this module may start another.
    #[inline]
    pub fn cooldown_for(&self, module: Module) -> Ticks {
        self.range_cooldown.filter(|_| module != Module::Melee).unwrap_or(self.cooldown)
    }

    /// The response to its `number`th recovery, from 1.
    #[inline]
    pub fn response(&self, number: u32, phase: u8, module: Module) -> Response {
        let applies = |exception: &&Exception| {
            exception.every.is_none_or(|every| number.is_multiple_of(every))
                && phase >= exception.from_phase
                && exception.module.is_none_or(|only| only == module)
        };
        self.instead.iter().find(applies).map_or(self.response, |exception| exception.response)
    }

    #[inline]
    pub fn responses(&self) -> impl Iterator<Item = Response> {
        std::iter::once(self.response)
            .chain(self.instead.iter().map(|exception| exception.response))
    }
}
