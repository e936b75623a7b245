//! Upgrades, and a class's figures as they stand after them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skyholm_core::{Hp, Metres, Text, Ticks, Weight, words};

use super::{Ability, AbilityForm, AbilitySlot, Effect, Gun, Hook, Occasion, PlayerClass, Power};

words! {
    pub enum Build {
        SingleTarget,
        Area,
        Mobility,
        Support,
    }
}

words! {
    #[derive(Default)]
    pub enum Tier {
        #[default]
        Common,
        /// One is in each offer, and a boss's prize has nothing else.
        Rare,
        /// It is offered no more, and still works for those who hold it.
        Retired,
    }
}

words! {
    /// A figure that upgrades add to. `rules/upgrades.ron` gives the unit of each.
    pub enum Stat {
        GunDamage,
        BladeDamage,
        Bullets,
        Bursts,
        Reload,
        Giantkiller,
        Backstab,
        Execute,

        AbilityDamage,
        Radius,
        Pierce,
        Cleave,
        Ricochet,
        Volatile,
        Thorns,

        DashDistance,
        DashRate,
        DashShock,
        DashCloak,
        DashAmmo,
        Momentum,
        Quiet,

        Health,
        Armour,
        Mending,
        Leech,
        Rescue,
        AbilityRate,
        Duration,
        Chill,
        Banner,
        Threat,
        Subtlety,
        Distracted,
        Riposte,
        Hampered,
        DecoyRate,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub name: Text,
    pub about: Text,
    pub build: Build,
    /// What each stack adds to its owner's power level.
    pub power: Power,
    /// The most that one player can have.
    pub stacks: u8,
    #[serde(default)]
    pub tier: Tier,
    #[serde(default)]
    pub adds: Vec<(Stat, Weight)>,
    #[serde(default)]
    pub hooks: Vec<Hook>,
    /// A weapon, which is carried beside the class's own.
    #[serde(default)]
    pub gun: Option<Gun>,
}

impl Upgrade {
    #[inline]
    pub fn suits(&self, class: &PlayerClass) -> bool {
        let needs_dash = |(stat, _): &(Stat, _)| {
            matches!(
                stat,
                Stat::DashDistance
                    | Stat::DashRate
                    | Stat::DashShock
                    | Stat::DashCloak
                    | Stat::DashAmmo
            )
        };
        let taunts =
            class.abilities.iter().any(|own| matches!(own.form, AbilityForm::Taunt { .. }));
        (class.dash.is_some() || !self.adds.iter().any(needs_dash))
            && (taunts || self.hooks.iter().all(|hook| hook.on != Occasion::Taunted))
    }
}

/// The sum of a player's upgrades.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boosts(BTreeMap<Stat, f32>);

impl Boosts {
    #[inline]
    pub fn add(&mut self, upgrade: &Upgrade) {
        for (stat, amount) in &upgrade.adds {
            *self.0.entry(*stat).or_default() += amount.0;
        }
    }
}

/// One player's class and upgrades together. Every figure that an upgrade can change is read here.
#[derive(Clone, Copy, Debug)]
pub struct Kit<'a> {
    pub class: &'a PlayerClass,
    pub boosts: &'a Boosts,
    /// The one in their hands.
    pub gun: &'a Gun,
}

impl Kit<'_> {
    #[inline]
    pub fn of(self, stat: Stat) -> f32 {
        self.boosts.0.get(&stat).copied().unwrap_or(0.0)
    }

    /// For a stat that is a share added.
    #[inline]
    pub fn factor(self, stat: Stat) -> f32 {
        1.0 + self.of(stat)
    }

    /// What enemies multiply their damage and support by, as they weigh them up.
    #[inline]
    pub fn threat(self) -> f32 {
        let innate: f32 =
            self.class.threat.iter().chain(&self.gun.threat).map(|threat| threat.0).product();
        innate * self.factor(Stat::Threat) / self.factor(Stat::Subtlety)
    }

    pub fn health(self) -> Hp {
        self.class.health + Hp::of(self.of(Stat::Health))
    }

    #[inline]
    pub fn bullets(self) -> u8 {
        self.gun.bullets.saturating_add(self.of(Stat::Bullets) as u8)
    }

    #[inline]
    pub fn bullet_damage(self) -> Hp {
        self.gun.damage.times(self.factor(Stat::GunDamage))
    }

    #[inline]
    pub fn bursts(self) -> u8 {
        self.gun.bursts.saturating_add(self.of(Stat::Bursts) as u8)
    }

    /// Of the gun, with its reloads.
    #[inline]
    pub fn damage_per_second(self) -> f32 {
        let burst = self.bullet_damage().points() * f32::from(self.bullets());
        let magazine = Ticks::BEAT * u32::from(self.bursts()) + self.reload();
        burst * f32::from(self.bursts()) / magazine.seconds() as f32
    }

    #[inline]
    pub fn reload(self) -> Ticks {
        let reload = self.gun.reload;
        (reload - Ticks::SECOND.times(self.of(Stat::Reload))).max(reload.min(Ticks::BEAT))
    }

    #[inline]
    pub fn blade(self) -> Hp {
        self.class.blade.times(self.factor(Stat::BladeDamage))
    }

    /// Its distance and its cooldown.
    #[inline]
    pub fn dash(self) -> Option<(Metres, Ticks)> {
        let dash = self.class.dash.as_ref()?;
        Some((
            Metres(dash.distance.0 + self.of(Stat::DashDistance)),
            dash.cooldown.times(1.0 / self.factor(Stat::DashRate)),
        ))
    }

    #[inline]
    pub fn ability(self, slot: AbilitySlot) -> Option<Ability> {
        let mut ability = self.class.abilities.get(slot.index())?.clone();
        let (wider, longer) = (self.of(Stat::Radius), self.factor(Stat::Duration));
        ability.cooldown = ability.cooldown.times(1.0 / self.factor(Stat::AbilityRate));
        ability.damage = ability
            .damage
            .map(|(amount, kind)| (amount.times(self.factor(Stat::AbilityDamage)), kind));
        for effect in &mut ability.effects {
            if let Effect::Root(lasts) | Effect::Slow(lasts) | Effect::Stun(lasts) = effect {
                *lasts = lasts.times(longer);
            }
        }
        match &mut ability.form {
            AbilityForm::Shot { .. } => {}
            AbilityForm::Taunt { lasts, .. } | AbilityForm::Cloak { lasts, .. } => {
                *lasts = lasts.times(longer);
            }
            AbilityForm::Heal { amount, .. } => *amount = amount.times(self.factor(Stat::Rescue)),
            AbilityForm::Grenade { radius, .. }
            | AbilityForm::Spot { radius, .. }
            | AbilityForm::Cone { range: radius, .. }
            | AbilityForm::Whirl { radius } => radius.0 += wider,
        }
        Some(ability)
    }
}
