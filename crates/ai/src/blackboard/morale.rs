//! Morale: an enemy's sense of danger, what has lately shaken it, and the mood that impulses put it in.

use serde::{Deserialize, Serialize};
use skyholm_content::{DamageKind, KindId};
use skyholm_core::{Cell, Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::Status;
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use thin_vec::ThinVec;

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
    pub fn overrides(self, other: Self) -> bool {
        self.strength() > other.strength()
    }

    pub fn is_steady(self) -> bool {
        matches!(self, Self::Steady)
    }

    fn strength(self) -> u8 {
        match self {
            Self::Steady => 0,
            Self::Sheltering(_) => 1,
            Self::Charging(_) => 2,
            Self::Routed(_) => 3,
            Self::Berserk(_) => 4,
        }
    }

    pub fn is_frenzied(self) -> bool {
        matches!(self, Self::Charging(_) | Self::Berserk(_))
    }

    /// Hiding ends by itself; its limit here is for one that is kept from running its course.
    fn is_over(self, world: AiContext<'_>) -> bool {
        let memory = world.content.rules.perception.memory;
        match self {
            Self::Steady => false,
            Self::Sheltering(Shelter { began, .. }) | Self::Routed(Rout { began, .. }) => {
                world.now.since(began) >= memory
            }
            Self::Charging(until) | Self::Berserk(until) => world.now >= until,
        }
    }
}

/// Taking cover, in good order.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shelter {
    pub from: Cell,
    began: Tick,
    /// Where it hides, and when it got there.
    pub spot: Option<(Cell, Tick)>,
    pub ends: Option<Tick>,
    pub peek: Peek,
    /// The impulse behind it, which has not fired unless there turns out to be cover.
    pub cause: Option<ImpulseName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Peek {
    NotYet,
    Since(Tick),
    Done,
}

impl Shelter {
    pub fn new(from: Cell, began: Tick) -> Self {
        Self { from, began, spot: None, ends: None, peek: Peek::NotYet, cause: None }
    }
}

/// Running away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rout {
    pub manner: Manner,
    pub from: Cell,
    pub began: Tick,
    pub stage: RoutStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// The only one that ends in an ambush.
    Panic,
    /// Each its own way.
    Scatter,
    /// With all of its kind nearby.
    Together,
    /// From one of its own side.
    Startled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoutStage {
    SettingOff,
    Running,
    /// It cowers until `lurks`, and then waits in ambush until `springs`.
    Hidden {
        lurks: Tick,
        springs: Tick,
    },
}

impl Rout {
    pub fn new(manner: Manner, from: Cell, began: Tick) -> Self {
        Self { manner, from, began, stage: RoutStage::SettingOff }
    }

    pub fn is_shared(self) -> bool {
        self.manner == Manner::Together
    }
}

/// A comrade's death.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Loss {
    pub kind: KindId,
    pub from_squad: bool,
    pub when: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Morale {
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
    /// A blast has stunned it until then.
    #[serde(default)]
    pub dazed_until: Tick,
    /// Its health and shield on the tick before.
    vitality: Hp,
}

impl Morale {
    pub fn is_calm(&self) -> bool {
        self.danger == 0.0 && self.losses.is_empty() && self.mood.is_steady()
    }

    pub fn sense(&mut self, world: AiContext<'_>, percept: &Percept) {
        let (rules, now, body) = (&world.content.rules.conduct, world.now, &percept.body);
        let (kind, weights) = (&world.content[body.kind], &rules.danger);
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
                Stimulus::Hurt { kind, .. } => {
                    if kind == DamageKind::Explosive {
                        self.dazed_until = body.statuses.ends(Status::Stunned);
                    }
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
        if self.mood.is_over(world) || world.party.iter().all(|status| !status.standing) {
            self.mood = Mood::Steady;
        }
    }
}
