//! The behaviours that a kind's file may name, with their parameters.

use serde::{Deserialize, Serialize};
use skyholm_core::{Metres, Ticks};

/// One entry of a kind's prioritised list. `docs/behaviours.md` says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BehaviourSpec {
    /// Gets out of a blast that it sees coming.
    Avoid,
    /// Runs up to `distance` from what scared it, cowers, and then lies in wait.
    Retreat {
        distance: Metres,
        cower: Ticks,
        lurk: Ticks,
    },
    /// Hides for `duration`. With `peek`, it leans out to fire after that long.
    Cover {
        duration: Ticks,
        #[serde(default)]
        peek: Option<Ticks>,
    },
    /// Turns to a newly met target and takes `time` to ready itself.
    Ready {
        time: Ticks,
    },
    /// Shadows a protected target from `range`, holding its fire.
    Stalk {
        range: Metres,
    },
    /// Holds its fire until `within` of a target whose back is turned.
    Surprise {
        within: Metres,
    },
    /// Travels under the ground until `within` of its target.
    Burrow {
        within: Metres,
    },
    /// Marches in step with squad-mates of its kind until `within` of their target.
    Formation {
        within: Metres,
    },
    /// Takes `setup` to plant its turret, and leaves it when a player comes `within`.
    DeployTurret {
        setup: Ticks,
        within: Metres,
    },
    /// Falls back while a chase is barred.
    Regroup,
    /// Shoots from about `range`, and backs off from anyone within `too_close`.
    Fight {
        range: Metres,
        too_close: Metres,
    },
    MeleeCharge,
    /// Lobs from where it stands, at cells seen within `window`, until a player has been within
    /// `crowded` for `patience`.
    Bombard {
        range: Metres,
        window: Ticks,
        crowded: Metres,
        patience: Ticks,
    },
    /// Shoots the crate that its target went behind.
    DestroyCover,
    /// Climbs the low cover that its target crouched behind.
    LeapOnCover,
    /// Fires at where it last saw its target, for up to `duration`.
    SuppressingFire {
        duration: Ticks,
    },
    /// Of two squad-mates who have lost the same target, one looks. The other waits until it has, or
    /// for `cover` at most.
    PairUp {
        cover: Ticks,
    },
    /// Looks for a new angle, from about `range`, on a hidden target.
    Uncover {
        range: Metres,
    },
    Investigate,
    /// Checks up to `spots` hidden places near where the target was lost.
    Pursuit {
        spots: u8,
    },
    /// Gives up a search, in the open near where it began.
    Postsearch,
    /// Mourns, gloats and regroups, once the party is down or as a garrison that has given up.
    Postcombat,
    /// Climbs over low cover that pens it in.
    CureIsolation,
    /// Raises a dead host within `range`.
    Infect {
        range: Metres,
    },
    /// Hangs back at `range` while a host fights its target.
    SupportAttack {
        range: Metres,
    },
    /// A swarm's charge. A kind that has it runs under the swarm's own root.
    SwarmAttack,
    /// Drifts over the sky within `range` of where it began, and away from noise.
    FlightWander {
        range: Metres,
    },
    /// Keeps within link range of the allies that it shields.
    Support,
    /// Follows guidance, and sweeps the block on arrival.
    Advance,
}
