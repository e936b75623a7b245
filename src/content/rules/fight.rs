//! Figures for attacks, tokens and the party.

use super::{PerDifficulty, figures};
use crate::base::{Hp, Metres, Share, Text, Ticks, Weight};
use crate::content::TokenClass;

figures! {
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
        beacon_lighting: Ticks,
        classes: Vec<PlayerClass>,
    }

    pub struct Revive { time: Ticks, range: Metres, health: Share }

    pub struct PlayerClass {
        name: Text,
        health: Hp,
        rifle: Rifle,
        sword: Hp,
        dash: Dash,
        taunt: Taunt,
 grenade: Grenade,
 }

    pub struct Grenade { range: Metres, radius: Metres, fuse: Ticks, damage: Hp, stun: Ticks, cooldown: Ticks }

    pub struct Rifle { bullets: u8, damage: Hp, range: Metres, bursts: u8, reload: Ticks }

    pub struct Dash { distance: Metres, cooldown: Ticks }

    pub struct Taunt { range: Metres, duration: Ticks, cooldown: Ticks }
}

impl PerToken {
    pub fn of(&self, class: TokenClass) -> u16 {
        match class {
            TokenClass::Tiny => self.tiny,
            TokenClass::Light => self.light,
            TokenClass::Heavy => self.heavy,
            TokenClass::Special => self.special,
        }
    }
}
