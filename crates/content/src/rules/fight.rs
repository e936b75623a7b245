//! Figures for attacks, tokens and the party.

use skyholm_core::{Hp, Metres, Share, Ticks, Weight};

use super::{PerDifficulty, parameters};
use crate::{PlayerClass, TokenClass, Upgrade};

parameters! {
    pub struct CombatRules {
        warning: Ticks,
        overshoot: Metres,
        brace_lets_through: Share,
        slowed_speed: Share,
        crate_health: Hp,
 berserk_cooldown: Share,
 corpse: Ticks,
    }

    pub struct TokenRules {
        limits: PerDifficulty<TokenLimits>,
        cost: PerToken,
        gap: Ticks,
        reward_freeze: Ticks,
        protection: Ticks,
        from_behind: Share,
        starving_after: Ticks,
        precision_reservations: u8,
    }

    pub struct TokenLimits { pools: PerToken, bank: Weight, refill: Weight, forced_heavy: u8 }

    pub struct PerToken { tiny: u16, light: u16, heavy: u16, special: u16 }

    pub struct PartyRules {
        sight: Metres,
        reveal: Ticks,
        revive: Revive,
        /// The time that a downed player takes over a step. Without it they can do nothing.
        #[serde(default)]
        crawl: Option<Ticks>,
        beacon_lighting: Ticks,
        mending: Mending,
        harm: PerDifficulty<Weight>,
        harm_per_stage: Weight,
        harm_per_ally: Weight,

        boss_ward: Weight,
        #[serde(default)]
        boss_harm: Weight,

        classes: Vec<PlayerClass>,
    }

    pub struct Revive { time: Ticks, range: Metres, health: Share }

    pub struct Mending { after: Ticks, per_second: Hp }

    pub struct UpgradeRules { first: u32, growth: u32, choices: u8, list: Vec<Upgrade> }
}

impl PerToken {
    #[inline]
    pub fn of(&self, class: TokenClass) -> u16 {
        match class {
            TokenClass::Tiny => self.tiny,
            TokenClass::Light => self.light,
            TokenClass::Heavy => self.heavy,
            TokenClass::Special => self.special,
        }
    }
}
