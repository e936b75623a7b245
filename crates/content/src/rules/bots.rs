//! Figures for bots, and the styles and roles that they play.

use skyholm_core::{Metres, Share, Ticks, Weight, words};

use super::defaulted;
use crate::Stat;

words! {
    /// How a bot plays. The three after `Steady` play badly on purpose, to show that the game
    /// punishes it.
    #[derive(Default)]
    pub enum Style {
        #[default]
        Steady,
        /// Ignores telegraphs and cover.
        Reckless,
        /// Runs in circles between shots, whatever is marked.
        Circling,
        /// Sits out every fight on an islet if one is near, and shoots from there.
        Camping,
        /// Plays its class's role, and turns the enemies' rules against them.
        Tactical,
        /// Slips past whoever it can, and fights as a tactical bot does when it is found.
        Quiet,
    }
}

words! {
    /// A way of turning the enemies' rules against them, which bots can be forbidden.
    pub enum Lever {
        Taunt,
        Decoy,
        BreakSight,
        /// Playing for a boss's opening.
        Weakness,
    }
}

words! {
    /// What a tactical bot does for its party.
    pub enum PartyRole {
        Tank,
        Puller,
        Healer,
        Striker,
    }
}

defaulted! {
    pub struct BotRules {
        engage: Metres = Metres(30.0),
        pressing: Metres = Metres(8.0),
        leash: Metres = Metres(20.0),
        patience: Ticks = Ticks(100),
        queue_beats: u8 = 3,
        detour: Metres = Metres(44.0),
        low_health: Share = Share(0.35),
        pinned: PinnedRules = PinnedRules::default(),
        abilities: AbilityRules = AbilityRules::default(),
        targets: TargetBiases = TargetBiases::default(),
        memory: Ticks = Ticks(80),
        tank: TankRules = TankRules::default(),
        pull: PullRules = PullRules::default(),
        peel: PeelRules = PeelRules::default(),
        healer: HealerRules = HealerRules::default(),
        kill_order: KillOrder = KillOrder::default(),
        traps: TrapRules = TrapRules::default(),
        hiding: HidingRules = HidingRules::default(),
        decoy: DecoyTactic = DecoyTactic::default(),
        driving: DrivingRules = DrivingRules::default(),
        quiet: QuietRules = QuietRules::default(),
        forbidden: Vec<Lever> = Vec::new(),
    }

    pub struct PinnedRules { steps: u8 = 8, time: Ticks = Ticks(140), for_rescue: u8 = 4 }

    pub struct AbilityRules { control: Weight = Weight(1.5), sticky_room: Metres = Metres(14.0) }

    pub struct TargetBiases {
        threatens_ally: Metres = Metres(16.0),
        shields_others: Metres = Metres(12.0),
        well_guarded: Metres = Metres(14.0),
    }

    pub struct TankRules {
        taunts_at: Weight = Weight(0.5),
        taunts_above: Share = Share(0.5),
        wants: Vec<Stat> = vec![
            Stat::Leech,
            Stat::Mending,
            Stat::Bullets,
            Stat::GunDamage,
            Stat::Armour,
            Stat::DashShock,
            Stat::Ricochet,
            Stat::Volatile,
            Stat::Health,
            Stat::AbilityRate,
        ],
        shuns: Vec<Stat> = vec![Stat::DashCloak, Stat::Quiet, Stat::Subtlety],
    }

    pub struct PullRules { above: Share = Share(0.75), margin: Share = Share(0.1) }

    pub struct PeelRules { below: Share = Share(0.5) }

    pub struct HealerRules { walks: u8 = 4 }

    pub struct KillOrder {
        support: Metres = Metres(70.0),
        screamer: Metres = Metres(16.0),
        tracking: Metres = Metres(14.0),
        per_burst: Metres = Metres(3.0),
        trap: Metres = Metres(6.0),
    }

    pub struct TrapRules { counter: Share = Share(0.5), escalation: Share = Share(0.6) }

    pub struct HidingRules { below: Share = Share(0.4), steps: u8 = 3 }
    pub struct DecoyTactic { worth: Weight = Weight(0.45) }
    pub struct DrivingRules {
        fetches: Metres = Metres(24.0),
        journey: Metres = Metres(50.0),
        patience: Ticks = Ticks(250),
    }
    pub struct QuietRules {
        memory: Ticks = Ticks(300),
        seen_costs: u8 = 12,
        detour: Metres = Metres(44.0),
        patience: Ticks = Ticks(200),
    }
}
