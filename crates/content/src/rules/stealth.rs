//! Figures for the tools with which every class can fool an enemy.

use skyholm_core::{Metres, Share, Ticks, Weight};

use super::defaulted;

defaulted! {
    pub struct StealthRules {
        sneak: SneakRules = SneakRules::default(),
        strike: SilentStrikeRules = SilentStrikeRules::default(),
        decoy: DecoyRules = DecoyRules::default(),
        daze: Ticks = Ticks(12),
    }
    pub struct SneakRules {
        pace: Share = Share(0.7),
        noise: Metres = Metres(0.0),
        seen_from: Share = Share(0.4),
    }
    pub struct SilentStrikeRules {
        damage: Weight = Weight(5.0),
        stun: Ticks = Ticks(15),
        surprise: Ticks = Ticks(5),
        forgets: Ticks = Ticks(40),
    }
    pub struct DecoyRules {
        range: Metres = Metres(20.0),
        lasts: Ticks = Ticks(60),
        cooldown: Ticks = Ticks(140),
        noise: Metres = Metres(16.0),
    }
}
