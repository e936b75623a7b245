//! An enemy kind: one file in `enemies/`.

use serde::{Deserialize, Serialize};
use skyholm_aggro::selection::Consideration;
use skyholm_core::{Hp, Metres, Share, Speed, Text, Ticks, words};

use super::features::{BossPhase, FrontShield, Heat, Links, Parasite, Shield, Split};
use super::threat::ThreatOverrides;
use super::{Attack, AttackSlot, BehaviourSpec, ImpulseSpec, Recovery, Rules, Trigger, Usage, Via};
use crate::features::Weakness;
use crate::selection::{Mode, PriorityOverride, StickinessOverride};
use crate::{Condition, Reflex};

words! {
    /// In rising order of importance.
    pub enum Class {
        Fodder,
        Common,
        Elite,
        Special,
        Miniboss,
        Boss,
    }
}

words! {
    /// How a kind's barks sound.
    #[derive(Default)]
    pub enum Voice {
        #[default]
        Beast,
        Speech,
        Machine,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// A file's own name replaces this.
    #[serde(default)]
    pub name: Text,
    pub glyph: char,
    #[serde(default)]
    pub about: Text,
    pub class: Class,
    pub health: Hp,
    pub reward: u32,
    pub speed: Speed,
    /// Its speed once it knows of a player.
    #[serde(default)]
    pub alert_speed: Option<Speed>,
    /// The time to turn an eighth of a circle.
    pub turn: Ticks,
    #[serde(default)]
    pub sight: Option<Metres>,
    pub selection: Mode,
    /// What a `Utility` selection weighs, in place of its profile's list.
    #[serde(default)]
    pub considerations: Option<Vec<Consideration>>,
    #[serde(default)]
    pub margin: Option<Share>,
    #[serde(default)]
    pub stickiness: StickinessOverride,
    #[serde(default)]
    pub priority: PriorityOverride,
    #[serde(default)]
    pub threat: ThreatOverrides,

    #[serde(default)]
    pub recovery: Option<Recovery>,
    #[serde(default)]
    pub voice: Voice,
    /// Those who follow it lose heart when it dies.
    #[serde(default)]
    pub leads: bool,
    /// It joins the squad of any of its kind this near.
    #[serde(default)]
    pub bands: Option<Metres>,
    /// Sky life, which takes no part in the fight.
    #[serde(default)]
    pub flies: bool,
    #[serde(default)]
    pub shield: Option<Shield>,
    #[serde(default)]
    pub heat: Option<Heat>,
    #[serde(default)]
    pub parasite: Option<Parasite>,
    /// By falling health, from a first at 1.0.
    #[serde(default)]
    pub phases: Vec<BossPhase>,
    #[serde(default)]
    pub weakness: Option<Weakness>,
    #[serde(default)]
    pub front_shield: Option<FrontShield>,
    #[serde(default)]
    pub links: Option<Links>,
    #[serde(default)]
    pub split: Option<Split>,
    /// Unseen beyond the next cell, until this long after it last attacked or was hurt.
    #[serde(default)]
    pub cloak: Option<Ticks>,
    /// In order of preference.
    #[serde(default)]
    pub attacks: Vec<Attack>,
    /// In order of priority.
    pub behaviours: Vec<BehaviourSpec>,
    /// Considered in order, before the behaviours.
    #[serde(default)]
    pub impulses: Vec<ImpulseSpec>,
}

impl Kind {
    #[inline]
    pub fn sight(&self, rules: &Rules) -> Metres {
        self.sight.unwrap_or(rules.perception.sight)
    }

    /// A player this near makes it back off, hide or run.
    #[inline]
    pub fn personal_space(&self) -> Metres {
        let backs_off = self.behaviours.iter().filter_map(|spec| match *spec {
            BehaviourSpec::Fight { too_close, .. } => Some(too_close),
            _ => None,
        });
        let runs = self.impulses.iter().filter_map(|impulse| match impulse.name {
            Trigger::When(Condition::TargetWithin(within), Reflex::Retreat | Reflex::TakeCover)
            | Trigger::ProximityRetreat { within }
            | Trigger::ProximitySelfPreserve { within } => Some(within),
            _ => None,
        });
        backs_off.chain(runs).fold(Metres(0.0), Metres::max)
    }

    /// Whether it gets into vehicles.
    #[inline]
    pub fn crews(&self) -> bool {
        self.impulses.iter().any(|impulse| matches!(impulse.name, Trigger::VehicleEntry { .. }))
    }

    #[inline]
    pub fn kit(&self, usage: Usage) -> impl Iterator<Item = (AttackSlot, &Attack)> {
        (0..).map(AttackSlot).zip(&self.attacks).filter(move |(_, attack)| attack.usage == usage)
    }

    /// Neither attacks nor helps those who do.
    #[inline]
    pub fn is_harmless(&self) -> bool {
        self.attacks.is_empty() && self.links.is_none()
    }

    /// Bosses, supports and the harmless cannot.
    #[inline]
    fn can_be_shielded(&self) -> bool {
        self.class != Class::Boss && !self.attacks.is_empty()
    }

    #[inline]
    pub fn may_shield(&self, ward: &Self) -> bool {
        ward.can_be_shielded()
            && self.links.is_some_and(|links| !links.twin || ward.name == self.name)
    }

    /// Its phase at this health, from 1.
    #[inline]
    pub fn phase(&self, health: Hp) -> u8 {
        self.phases.iter().filter(|phase| health <= self.health * phase.health).count().max(1) as u8
    }

    #[inline]
    pub(crate) fn phases_so_far(&self, health: Hp) -> impl Iterator<Item = &BossPhase> {
        self.phases.iter().filter(move |phase| health <= self.health * phase.health)
    }

    /// Whether a phase that it has reached has put an end to this attack.
    #[inline]
    pub fn has_retired(&self, attack: &Attack, health: Hp) -> bool {
        self.phases_so_far(health).any(|phase| phase.retires.contains(&attack.name))
    }

    /// Counting only the attacks that go through the token system.
    pub fn forced_share(&self) -> Option<f32> {
        let count = |via| self.attacks.iter().filter(|attack| attack.via == via).count() as f32;
        let (forced, requested) = (count(Via::Force), count(Via::Request));
        (forced + requested > 0.0).then(|| forced / (forced + requested))
    }

    #[inline]
    pub fn has_melee(&self) -> bool {
        self.kit(Usage::Ordinary).any(|(_, attack)| attack.form.is_melee())
    }

    #[inline]
    pub fn shoots(&self) -> bool {
        self.kit(Usage::Ordinary).any(|(_, attack)| attack.form.is_ranged())
    }
}
