//! How an enemy feels: its danger, what has lately shaken it, and the mood that impulses put it in.

use serde::{Deserialize, Serialize};
use skyholm_content::KindId;
use skyholm_core::{Cell, Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use thin_vec::ThinVec;

use super::retreat::Rout;
use super::shelter::Shelter;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Steady,
    Sheltering(Shelter),
    /// A shooter that has turned to close quarters, until then.
    Charging(Tick),
    Routed(Rout),
    Berserk(Tick),
}

impl Mood {
    /// A mood gives way only to a stronger one.
    pub(super) fn strength(self) -> u8 {
        match self {
            Self::Steady => 0,
            Self::Sheltering(_) => 1,
            Self::Charging(_) => 2,
            Self::Routed(_) => 3,
            Self::Berserk(_) => 4,
        }
    }

    pub(super) fn is_frenzied(self) -> bool {
        matches!(self, Self::Charging(_) | Self::Berserk(_))
    }

    /// Hiding ends by itself; its limit here is for one that is kept from running its course.
    fn is_over(self, context: AiContext<'_>) -> bool {
        let memory = context.content.rules.perception.memory;
        match self {
            Self::Steady => false,
            Self::Sheltering(Shelter { began, .. }) | Self::Routed(Rout { began, .. }) => {
                context.now.since(began) >= memory
            }
            Self::Charging(until) | Self::Berserk(until) => context.now >= until,
        }
    }
}

/// A comrade's death.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Loss {
    pub kind: KindId,
    pub from_squad: bool,
    pub when: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Nerve {
    /// From 0 to 1.
    pub danger: f32,
    pub mood: Mood,
    /// When it was last hit or narrowly missed.
    pub under_fire: Option<Tick>,
    /// Damage taken since its last flurry.
    pub taken: Hp,
    pub stuck: Option<Tick>,
    /// Oldest first.
    pub losses: ThinVec<Loss>,
    /// Whom it last saw kill a comrade.
    pub slayer: Option<(PlayerId, Tick)>,
    /// The centre of the block that the last noise came from.
    pub noise: Option<(Cell, Tick)>,
    /// Its health and shield on the tick before.
    vitality: Hp,
}

impl Nerve {
    pub fn feel(&mut self, context: AiContext<'_>, percept: &Percept) {
        let (rules, now, body) = (&context.content.rules.conduct, context.now, &percept.body);
        let (kind, weights) = (&context.content[body.kind], &rules.danger);
        let per_tick = Ticks::ONE.share_of(Ticks::SECOND);
        let whole = kind.health + kind.shield.map_or(Hp::ZERO, |shield| shield.strength);
        let vitality = body.health + body.shield;
        let lost = std::mem::replace(&mut self.vitality, vitality) - vitality;
        self.taken += lost;
        self.danger += weights.wounds.0 * lost.share_of(whole) - weights.decay.0 * per_tick;
        if percept.zones.iter().any(|zone| zone.cells.contains(&body.at)) {
            self.danger += weights.zone.0 * per_tick;
        }
        self.losses.retain(|loss| now.since(loss.when) < rules.impulse_rest);
        for stimulus in &percept.stimuli {
            match *stimulus {
                Stimulus::Hurt { .. } => {
                    (self.danger, self.under_fire) = (self.danger + weights.hit.0, Some(now));
                }
                Stimulus::NearMiss => {
                    (self.danger, self.under_fire) = (self.danger + weights.near_miss.0, Some(now));
                }
                Stimulus::Stuck => self.stuck = Some(now),
                Stimulus::Heard { around, .. } => self.noise = Some((around, now)),
                Stimulus::AllyFell { kind, squad } => {
                    self.danger += weights.loss.0;
                    self.losses.push(Loss { kind, from_squad: squad == body.squad, when: now });
                }
                Stimulus::Witnessed { player, .. }
                    if self.losses.last().is_some_and(|loss| loss.when == now) =>
                {
                    self.slayer = Some((player, now));
                }
                Stimulus::Rallied if !self.mood.is_frenzied() => {
                    (self.danger, self.mood) = (0.0, Mood::Steady);
                }
                _ => {}
            }
        }
        self.danger = self.danger.clamp(0.0, 1.0);
        if self.mood.is_over(context) || context.party.iter().all(|status| !status.standing) {
            self.mood = Mood::Steady;
        }
    }
}
