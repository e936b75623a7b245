//! Everything that goes into a game from outside.

use serde::{Deserialize, Serialize};
use skyholm_content::{AbilitySlot, Action, Edit, Tuning};
use skyholm_core::{Cell, Facing, PlayerId, VehicleId};

use crate::body::{PlayerBody, Stance};

/// A player's choice for one beat. Anything but `Wait` breaks off a chore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Wait,
    /// Into a standing ally, this swaps places. A driver steers that way and speeds up. The downed crawl.
    Step(Facing),
    Fire(Cell),

    Melee(Facing),
    Reload,
    /// Takes up the gun at this place among theirs. The class's own is 0.
    Wield(u8),
    /// Crosses sky, cover and actors, and climbs one level.
    Dash(Facing),
    /// Halves damage, stops knockback, and crouches behind low cover. A driver brakes, or turtles.
    Brace,
    /// Starts or stops sneaking.
    Stance(Stance),
    Decoy(Cell),
    /// An ability that is not aimed ignores the cell.
    Use(AbilitySlot, Cell),
    /// Takes the upgrade at this place in the offer.
    Choose(u8),
    Revive(PlayerId),
    /// Lights the beacon, takes its passage, or leaves the stage by it.
    UseBeacon,
    /// Leaves the stage by the route at this place in the offer. `UseBeacon` takes the first.
    TakeRoute(u8),
    /// Gets into the vehicle beside them, changes seat in it, rights it, or hijacks it.
    Mount(VehicleId),
    /// A bot's getting into the vehicle that an ally is in.
    RideAlong(VehicleId),
    Dismount,
}

/// A change made by a scenario's script or an experiment, rather than by play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intervention {
    Player(PlayerId, Action),
    World(Edit),
    /// The game goes on under other content.
    Retune(Tuning),
    /// A player who left comes back as they were, near the body's cell, with a new identity.
    Return(Box<PlayerBody>),
}

/// One tick's input. Commands count only on a beat, in the order given, and one for each player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interventions: Vec<Intervention>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<(PlayerId, Command)>,
}

/// Why a command cannot be carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("you are down")]
    Downed,
    #[error("you are stunned")]
    Stunned,
    #[error("you are rooted")]
    Rooted,
    #[error("you are slowed, and cannot step yet")]
    Slowed,
    #[error("there is no way to step there")]
    NoWay,
    #[error("someone is in the way")]
    Occupied,
    #[error("the gun is empty")]
    Empty,
    #[error("the gun is already full")]
    Full,
    #[error("that is out of range")]
    OutOfRange,
    #[error("this class cannot do that")]
    NoSuchAbility,
    #[error("no such upgrade is on offer")]
    NoOffer,
    #[error("that place is out of sight")]
    OutOfSight,
    #[error("a throw cannot land there")]
    NoArc,
    #[error("it is not ready yet")]
    NotReady,
    #[error("there is nowhere to land")]
    NoLanding,
    #[error("the blade cannot reach there")]
    OutOfReach,
    #[error("no downed ally is near and in sight")]
    NobodyToRevive,
    #[error("the beacon is not beside you")]
    BeaconTooFar,
    #[error("the beacon waits for the boss to fall")]
    BeaconBusy,
    #[error("no vehicle is beside you")]
    NoVehicle,
    #[error("it has no free seat")]
    NoSeat,
    #[error("it is moving too fast")]
    TooFast,
    #[error("it is shut up tight")]
    Turtled,
    #[error("only the driver steers")]
    NotDriving,
    #[error("you are not in a vehicle")]
    OnFoot,
    #[error("nobody can sneak in a vehicle")]
    Seated,
    #[error("it would affect nobody")]
    NoEffect,
    #[error("you have no such gun to take up")]
    NoSuchGun,
    #[error("the beacon waits for the errand to be done")]
    BeaconSealed,
    #[error("the ground round the beacon has yet to be held")]
    BeaconCharging,
    #[error("no such route is on offer")]
    NoRoute,
}
