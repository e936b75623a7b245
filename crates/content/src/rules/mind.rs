//! Figures for what an enemy perceives, whom it wants, and how it gets there.

use skyholm_core::{Cell, Degrees, Facing, Hp, Metres, Share, Ticks, Weight};

use super::parameters;
use crate::Class;
use crate::selection::{PowerSplines, Profiles};
use crate::threat::ModuleDefaults;

parameters! {
    pub struct PerceptionRules {
        sight: Metres,
        cone: Degrees,
        all_round: Metres,
        reaction: Ticks,
        memory: Ticks,
        hearing: Hearing,
        squad_range: Metres,
        scream: Scream,
        ambient: Ambient,
    }

    pub struct Hearing { block: Metres, shot: Metres, ability: Metres, step: Metres }

    pub struct Scream {
        delay: Ticks,
        duration: Ticks,
        cooldown: Ticks,
        range: Metres,
        #[serde(default)]
        one_voice: Metres,
    }

    pub struct Ambient { period: Ticks, range: Metres }

    pub struct AggroRules {
        period: Ticks,
        margin: Share,
        quantum: Share,
        stickiness: Stickiness,
        plain_hold: Ticks,
        blocked_after: Ticks,
        priority: Priority,
        aggressiveness: Aggressiveness,
        #[serde(default)]
        profiles: Profiles,
        #[serde(default)]
        power: PowerSplines,
        desirability: Desirability,
        ledger_decay: Share,
        revive_worth: Hp,
        class_weights: ClassWeights,
    }

    pub struct Stickiness { hold: Ticks, fade: Ticks, rival: Share }

    pub struct Priority { aggressiveness: Weight, contribution: Weight }

    pub struct Aggressiveness {
        floor: Share,
        #[serde(default)]
        nearness: Option<Weight>,
        #[serde(default)]
        exposure: Option<Weight>,
        #[serde(default)]
        ledger: Option<Weight>,
        #[serde(default)]
        top_damage: Option<Weight>,
        half_distance: Metres,
        half_ledger: Hp,
        unreachable: Share,
    }



    pub struct Desirability {
        floor: Share,
        staleness: Share,
        coarseness: Share,
        crowding: Share,
        half_density: Weight,
        #[serde(default = "default_patience")]
        patience: Ticks,
    }

    pub struct ClassWeights {
        fodder: Weight,
        common: Weight,
        elite: Weight,
        special: Weight,
        miniboss: Weight,
        boss: Weight,
    }

    pub struct ThreatRules {
        range: ModuleDefaults,
        range_far: ModuleDefaults,
        melee: ModuleDefaults,
        top_damage: TopDamage,
        lockout: Ticks,
        recovery_limit: Ticks,
    }

    pub struct TopDamage { period: Ticks, window: Ticks }

    pub struct PursuitRules {
        without_progress: Ticks,
        total: Ticks,
        miss_refund: Ticks,
        bar: Ticks,
        stranding: Stranding,
        retirement: Retirement,
    }

    pub struct Stranding { attempts: u8, span: Ticks, sweep_goes_stale: Ticks, without_allies: Ticks }

    pub struct Retirement { unseen: Ticks, place_held: Ticks }

    pub struct PositioningRules {
        budget: u32,
        budget_each: Weight,
        search_cells: u16,
        spacing: Metres,
        swap_cooldown: Ticks,
        queue_patience: Ticks,
        restless_after: Ticks,
        hold_limit: Ticks,
        reassess: Ticks,
        keep_lane: Ticks,
        look_around: Ticks,
        escape: Metres,
        escape_cooldown: Ticks,
        fall_back: Metres,
        flank: Metres,
        ambush_patience: Ticks,
        detour_cells: u16,
    }

    pub struct ConductRules {
        danger: Danger,
        impulse_rest: Ticks,
        news: Ticks,
        comrades: Metres,
        zone_sight: Metres,
        dive: Ticks,
        #[serde(default = "default_between_pins")]
        between_pins: Ticks,
        urge: Ticks,
        presearch: Ticks,
        emerge_wait: Ticks,
        charge: Ticks,
        berserk: Ticks,
        ambush_range: Metres,
        stalk_range: Metres,
        perch: Ticks,
        linger: Ticks,
        postcombat: Ticks,
    }

    pub struct Danger {
        hit: Share,
        wounds: Weight,
        near_miss: Share,
        zone: Share,
        loss: Share,
        decay: Share,
    }
}

fn default_between_pins() -> Ticks {
    Ticks::SECOND * 4
}

fn default_patience() -> Ticks {
    Ticks::SECOND * 4
}

impl PerceptionRules {
    /// Whether `cell` lies in the cone of someone at `from`, or close enough to need no facing.
    #[inline]
    pub fn is_in_view(&self, from: Cell, facing: Facing, cell: Cell) -> bool {
        cell.is_within(self.all_round, from) || facing.cone_holds(self.cone, from, cell)
    }
}

impl Aggressiveness {
    /// From 1 at no distance, falling towards 0.
    #[inline]
    pub fn nearness_at(&self, distance: Metres) -> f32 {
        self.half_distance.0 / (self.half_distance.0 + distance.0)
    }
}

impl ClassWeights {
    #[inline]
    pub fn of(&self, class: Class) -> Weight {
        match class {
            Class::Fodder => self.fodder,
            Class::Common => self.common,
            Class::Elite => self.elite,
            Class::Special => self.special,
            Class::Miniboss => self.miniboss,
            Class::Boss => self.boss,
        }
    }
}
