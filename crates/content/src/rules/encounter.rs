//! Figures for the director.

use skyholm_core::{Metres, Share, Text, Ticks, Weight};

use super::{PerDifficulty, parameters};

parameters! {
    pub struct DirectorRules {
        guidance: GuidanceRules,
        task: TaskRules,
        admission: AdmissionRules,
        credits: CreditRules,
        cap: Cap,
        pacing: PacingRules,
        squads: Vec<SquadRecipe>,
        bosses: Vec<Text>,
    }

    pub struct GuidanceRules { block: Metres, refresh: Ticks }

    pub struct TaskRules { lifetime: Ticks, stagger: Ticks, distance_per_density: Metres }

    pub struct AdmissionRules { nearest: Metres, furthest: Metres, gap: Ticks }

    pub struct CreditRules {
        opening: Weight,
        ceiling: Weight,
        per_second: PerDifficulty<Weight>,
        per_stage: Weight,
        per_minute: Weight,
        by_party: [Weight; 4],
        during_boss: Share,
 lull: Ticks,
 during_lull: Weight,
    }

    pub struct Cap { solo: u16, per_ally: u16 }

    pub struct PacingRules {
        harm: Weight,
        crowd: Weight,
        crowd_range: Metres,
        decay: Share,
        peak: Share,
        peak_lasts: Ticks,
        relief_lasts: Ticks,
    }

    pub struct SquadRecipe { cost: Weight, from_stage: u8, after: Ticks, kinds: Vec<Text> }
}

impl DirectorRules {
    /// How many times as much opposition a party of this size is sent.
    #[inline]
    pub fn party_factor(&self, players: usize) -> f32 {
        let factors = &self.credits.by_party;
        factors[players.clamp(1, factors.len()) - 1].0
    }
}
