//! Who is placed on a map, and what a scenario or an experiment may do to a running game.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Terrain;
use skyholm_core::{
    ActorId, Area, Cell, EnemyId, Facing, Hp, Metres, PlayerId, Text, Ticks, VehicleId,
};

use super::{AbilitySlot, Content, DamageKind, Effect};

/// A player's power level, 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Power(pub f32);

impl Power {
    pub const FULL: Self = Self(100.0);
}

impl TryFrom<f64> for Power {
    type Error = String;

    fn try_from(level: f64) -> Result<Self, String> {
        if (0.0..=f64::from(Self::FULL.0)).contains(&level) {
            Ok(Self(level as f32))
        } else {
            Err(format!("a power level must be from 0 to 100, not {level:?}"))
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerSpec {
    pub at: Cell,
    #[serde(default)]
    pub facing: Facing,
    #[serde(default)]
    pub invulnerable: bool,
    #[serde(default)]
    pub power: Power,
    #[serde(default)]
    pub class: Option<Text>,
    /// By name. Each adds to `power`.
    #[serde(default)]
    pub upgrades: Vec<Text>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemySpec {
    pub kind: Text,
    pub at: Cell,
    #[serde(default)]
    pub facing: Facing,
    #[serde(default)]
    pub invulnerable: bool,
    /// Enemies with the same number share a squad.
    #[serde(default)]
    pub squad: Option<u32>,
    #[serde(default)]
    pub rooted: bool,
    /// Stands guard, with no pressure task, until it has evidence.
    #[serde(default)]
    pub garrison: bool,
    /// It targets only players that it believes to be in here.
    #[serde(default)]
    pub domain: Option<Area>,
    #[serde(default)]
    pub orders: Vec<Order>,
}

/// What the encounter tells an enemy to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    // A garrison's pastimes, while it has no evidence.
    /// Strolls within this distance of its post.
    Wander(Metres),
    /// One stop of a round. The stops are walked in order, over and over.
    Patrol(Cell),
    /// Falls asleep when nothing has happened for this long.
    Doze(Ticks),
    /// Keeps looking all round.
    Alert,

    /// Shadows its target and holds its fire, for this long or until it is hurt.
    SuppressCombat(Ticks),
    /// Plants its turret there.
    Deploy(Cell),
    /// The orders after this one wait until it first has a target.
    WhenAlerted,

    // The steps of a command script, obeyed in order until it is hurt.
    Go(Cell),
    Face(Facing),
    Wait(Ticks),
}

impl EnemySpec {
    /// Why this enemy cannot be placed, if it cannot.
    pub fn check(&self, content: &Content, terrain: &Terrain) -> Result<(), String> {
        let kind = &content[content.kind_named(&self.kind)?];
        for order in &self.orders {
            if let Order::Patrol(cell) | Order::Deploy(cell) | Order::Go(cell) = *order {
                check_footing(terrain, cell)?;
            }
        }
        if self.domain.is_some_and(Area::is_empty) {
            return Err("a domain runs `from` its top left cell `to` its bottom right".to_owned());
        }
        if kind.flies && terrain.is_airspace(self.at) {
            Ok(())
        } else {
            check_footing(terrain, self.at)
        }
    }
}

impl PlayerSpec {
    pub fn check(&self, content: &Content, terrain: &Terrain) -> Result<(), String> {
        content.class_named(self.class.as_deref())?;
        self.upgrades.iter().try_for_each(|name| content.upgrade_named(name).map(drop))?;
        check_footing(terrain, self.at)
    }
}

fn check_footing(terrain: &Terrain, at: Cell) -> Result<(), String> {
    if terrain.is_walkable(at) {
        Ok(())
    } else if terrain.area().contains(at) {
        Err(format!("nobody can stand at {at}: it is {}", terrain.tile(at).surface))
    } else {
        Err(format!("nobody can stand at {at}: it is sky, outside the map"))
    }
}

/// What a script makes one player do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Follows the shortest route at a step a beat.
    Walk {
        to: Cell,
    },
    Face(Facing),
    Taunt {
        enemy: EnemyId,
        seconds: Ticks,
    },
    Cloak {
        seconds: Ticks,
    },
    Down,
    Leave,
    /// Raw damage from this player, silently and whatever lies between.
    Hit {
        enemy: EnemyId,
        amount: Hp,
        kind: DamageKind,
    },
    /// An encounter script makes this player the enemy's target.
    Script {
        enemy: EnemyId,
        seconds: Ticks,
    },
    /// This player's effect lands on the enemy, with no damage.
    Afflict {
        enemy: EnemyId,
        effect: Effect,
    },
    // The rest are the ordinary commands, and can be refused as those can.
    Step(Facing),
    Fire {
        at: Cell,
    },
    /// Fires at the cell where the enemy now stands.
    FireAt {
        enemy: EnemyId,
    },
    /// The class's ability at this place in its list, from 0. Only an aimed one needs `at`.
    Use {
        ability: AbilitySlot,
        #[serde(default)]
        at: Option<Cell>,
    },
    /// Takes the upgrade at this place in the offer, from 0.
    Choose(u8),
    /// Takes up the gun at this place among theirs. The class's own is 0.
    Wield(u8),
    /// The class's sticky grenade.
    Throw {
        at: Cell,
    },
    /// Throws at the cell where the enemy now stands.
    ThrowAt {
        enemy: EnemyId,
    },
    Melee(Facing),
    Reload,
    Dash(Facing),
    Brace,
    Sneak,
    /// Stops sneaking.
    Stand,
    Decoy {
        at: Cell,
    },
    TauntAround,
    Revive {
        player: PlayerId,
    },
    UseBeacon,
    /// Gets in, changes seat, rights it or hijacks it.
    Mount {
        vehicle: VehicleId,
    },
    Dismount,
    /// As the driver, steps that way on each beat.
    Drive {
        heading: Facing,
        seconds: Ticks,
    },
}

/// What a script does to the world itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Edit {
    /// A new player, with a new identity.
    Join(PlayerSpec),
    Spawn(EnemySpec),
    /// Puts an actor on a free cell, however far away.
    Place {
        who: ActorId,
        at: Cell,
    },
    Afflict {
        who: ActorId,
        effect: Effect,
    },
    /// Raw damage from nobody, so it makes no threat.
    Hurt {
        who: ActorId,
        amount: Hp,
        kind: DamageKind,
    },
    BreakCrate {
        at: Cell,
    },
    NextStage,
}

/// Whom or what an action is done to.
pub enum Object<'a> {
    Enemy(&'a mut EnemyId),
    Player(&'a mut PlayerId),
    Vehicle(&'a mut VehicleId),
}

impl Action {
    pub fn object(&mut self) -> Option<Object<'_>> {
        match self {
            Self::Taunt { enemy, .. }
            | Self::Hit { enemy, .. }
            | Self::Script { enemy, .. }
            | Self::Afflict { enemy, .. }
            | Self::FireAt { enemy }
            | Self::ThrowAt { enemy } => Some(Object::Enemy(enemy)),
            Self::Revive { player } => Some(Object::Player(player)),
            Self::Mount { vehicle } => Some(Object::Vehicle(vehicle)),
            _ => None,
        }
    }
}
