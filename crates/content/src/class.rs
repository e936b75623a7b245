//! A player's class: a gun, a blade, perhaps a dash, and abilities.

use serde::{Deserialize, Serialize};
use skyholm_core::{Degrees, Hp, Metres, Text, Ticks, Weight};

use super::{Build, DamageKind, Effect, PartyRole};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerClass {
    pub name: Text,
    pub about: Text,
    pub health: Hp,
    pub gun: Gun,
    pub blade: Hp,
    #[serde(default)]
    pub dash: Option<Dash>,
    pub abilities: Vec<Ability>,
    /// Multiplies the threat of all that it does. It is 1 if left out.
    #[serde(default)]
    pub threat: Option<Weight>,
    /// The upgrades that a bot of this class prefers.
    pub leans: Build,
    /// What a tactical bot of this class plays. Left out, it follows from the kit.
    #[serde(default)]
    role: Option<PartyRole>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub name: Text,
    pub bullets: u8,
    pub damage: Hp,
    pub kind: DamageKind,
    pub range: Metres,
    pub bursts: u8,
    pub reload: Ticks,
    /// How far it is heard, if not as far as other shots.
    #[serde(default)]
    pub noise: Option<Metres>,
    /// Multiplies its holder's threat, while it is in their hands.
    #[serde(default)]
    pub threat: Option<Weight>,
    /// The enemies that a bullet passes through.
    #[serde(default)]
    pub pierce: u8,
    /// Of each bullet.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// Crosses sky, cover and actors, and climbs one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dash {
    pub name: Text,
    pub distance: Metres,
    pub cooldown: Ticks,
}

/// An ability's place in its class's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AbilitySlot(pub u8);

impl AbilitySlot {
    pub const COUNT: usize = 4;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: Text,
    pub about: Text,
    pub form: AbilityForm,
    pub cooldown: Ticks,
    /// It takes effect after this long, and can be broken off until then.
    #[serde(default)]
    pub windup: Ticks,
    #[serde(default)]
    pub damage: Option<(Hp, DamageKind)>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum AbilityForm {
    /// Hits the first enemy on a line.
    Shot {
        range: Metres,
    },
    /// Its blast hurts everybody. A `sticky` one rides on an enemy that it lands on.
    Grenade {
        range: Metres,
        radius: Metres,
        fuse: Ticks,
        sticky: bool,
    },
    /// Hits the enemies around a cell in sight, at once.
    Spot {
        range: Metres,
        radius: Metres,
    },
    Cone {
        range: Metres,
        arc: Degrees,
    },
    /// Hits the enemies all round.
    Whirl {
        radius: Metres,
    },
    /// Takes every enemy in range and in line of sight.
    Taunt {
        radius: Metres,
        lasts: Ticks,
    },
    /// Heals the players in range and in line of sight, the healer too.
    Heal {
        radius: Metres,
        amount: Hp,
    },
    /// Cloaks them.
    Cloak {
        radius: Metres,
        lasts: Ticks,
    },
}

impl AbilityForm {
    /// How far away it can be aimed, if it is aimed at all.
    #[inline]
    pub fn range(self) -> Option<Metres> {
        match self {
            Self::Shot { range }
            | Self::Grenade { range, .. }
            | Self::Spot { range, .. }
            | Self::Cone { range, .. } => Some(range),
            Self::Whirl { .. } | Self::Taunt { .. } | Self::Heal { .. } | Self::Cloak { .. } => {
                None
            }
        }
    }
}

impl PlayerClass {
    pub fn role(&self) -> PartyRole {
        let forms = || self.abilities.iter().map(|ability| ability.form);
        let heals = forms().any(|form| matches!(form, AbilityForm::Heal { .. }));
        let taunts = forms().any(|form| matches!(form, AbilityForm::Taunt { .. }));
        let is_swordsman = self.blade > self.gun.damage.times(f32::from(self.gun.bullets) * 1.5);
        self.role.unwrap_or(match (heals, taunts, is_swordsman) {
            (true, ..) => PartyRole::Healer,
            (_, true, true) => PartyRole::Tank,
            (_, true, false) => PartyRole::Puller,
            (_, false, _) => PartyRole::Striker,
        })
    }

    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = (AbilitySlot, &Ability)> {
        (0..).map(AbilitySlot).zip(&self.abilities)
    }
}
