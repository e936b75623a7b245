//! The impulses that a kind's file may name. Each has no duration: it starts a behaviour or an act.

use serde::{Deserialize, Serialize};
use skyholm_core::{Hp, Metres, Share, Ticks};

use super::Power;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImpulseSpec {
    pub name: Trigger,
    /// Certain, when left out.
    #[serde(default)]
    pub chance: Option<Share>,
    /// Before it is considered again, whether it fired or the chance went against it.
    #[serde(default)]
    pub rest: Option<Ticks>,
}

/// `docs/behaviours.md` says what each does. `danger` is the least, and `shield` the most, at
/// which one fires; a kind with no shield goes by its health.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(deny_unknown_fields)]
pub enum Trigger {
    /// Any condition, and any answer to it.
    When(Condition, Reflex),
    Grenade,
    GrenadeUncover,
    RetreatGrenade,
    /// After each `damage` taken, once at or under that share of its `health`.
    Flurry {
        damage: Hp,
        health: Share,
    },
    /// Takes `swap` to change to the weapon that suits the range.
    WeaponControl {
        swap: Ticks,
    },

    LastManBerserk,
    StuckBerserk,
    /// When it has lost that share of its kind in its squad. The whole squad's chance falls the same way.
    SuicideCharge {
        lost: Share,
    },
    ProximityMelee {
        within: Metres,
    },
    ChargeWhenCornered,

    Evasion {
        danger: Share,
    },
    Dive,
    DangerCrouch {
        danger: Share,
    },
    DangerCover {
        danger: Share,
        shield: Share,
    },
    ProximitySelfPreserve {
        within: Metres,
    },
    ScaryTargetCover {
        power: Power,
    },

    LowShieldRetreat {
        shield: Share,
    },
    ScaryTargetRetreat {
        power: Power,
    },
    LeaderDeadRetreat,
    PeerDeadRetreat,
    DangerRetreat {
        danger: Share,
    },
    ProximityRetreat {
        within: Metres,
    },
    SurpriseRetreat {
        within: Metres,
    },
    OverheatedWeaponRetreat,
    SquadPanic {
        lost: Share,
    },
    Scatter {
        lost: Share,
    },
    ScareByElite,

    /// In a fight, to a vehicle that it sees this near; or to one whose driver wants a gunner.
    VehicleEntry {
        within: Metres,
    },
    ReEnterVehicle,
    AntiVehicleGrenade,
}

/// The conditions of the other impulses, for `When` to pair with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// At or under this share, as is `ShieldBelow`.
    HealthBelow(Share),
    ShieldBelow(Share),
    /// Under fire, with at least this much danger.
    Danger(Share),
    Hurt,
    TargetWithin(Metres),
    /// It has only just met a target this near.
    Surprised(Metres),
    TargetHidden,
    ScaredBy(Power),
    AllyFell,
    LeaderFell,
    SquadLost(Share),
    LastStanding,
    Stuck,
    Overheated,
}

/// What the other impulses start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reflex {
    Retreat,
    TakeCover,
    Charge,
    Berserk,
    Dodge,
    Duck,
    Grenade,
    Flurry,
    /// It screams, however lately it last did.
    CallForHelp,
}

/// What else a kind must have for an impulse to lead anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Nothing,
    Grenade,
    Flurry,
    Melee,
    Cover,
    Retreat,
}

impl Trigger {
    pub(super) fn need(self) -> Need {
        match self {
            Self::When(_, reflex) => match reflex {
                Reflex::Retreat => Need::Retreat,
                Reflex::TakeCover => Need::Cover,
                Reflex::Charge | Reflex::Berserk => Need::Melee,
                Reflex::Grenade => Need::Grenade,
                Reflex::Flurry => Need::Flurry,
                Reflex::Dodge | Reflex::Duck | Reflex::CallForHelp => Need::Nothing,
            },
            Self::Grenade
            | Self::GrenadeUncover
            | Self::RetreatGrenade
            | Self::AntiVehicleGrenade => Need::Grenade,
            Self::Flurry { .. } => Need::Flurry,
            Self::WeaponControl { .. }
            | Self::Evasion { .. }
            | Self::Dive
            | Self::VehicleEntry { .. }
            | Self::ReEnterVehicle
            | Self::DangerCrouch { .. } => Need::Nothing,
            Self::LastManBerserk
            | Self::StuckBerserk
            | Self::SuicideCharge { .. }
            | Self::ProximityMelee { .. }
            | Self::ChargeWhenCornered => Need::Melee,
            Self::DangerCover { .. }
            | Self::ProximitySelfPreserve { .. }
            | Self::ScaryTargetCover { .. } => Need::Cover,
            Self::LowShieldRetreat { .. }
            | Self::ScaryTargetRetreat { .. }
            | Self::LeaderDeadRetreat
            | Self::PeerDeadRetreat
            | Self::DangerRetreat { .. }
            | Self::ProximityRetreat { .. }
            | Self::SurpriseRetreat { .. }
            | Self::OverheatedWeaponRetreat
            | Self::SquadPanic { .. }
            | Self::Scatter { .. }
            | Self::ScareByElite => Need::Retreat,
        }
    }
}
