//! Words for why a behaviour is not relevant. `is_relevant` alone decides; a test holds these
//! conditions to it, so that none is ever named for a behaviour that ran.

use skyholm_protocol::behaviour::BehaviourName;

use super::Thought;
use super::search::lost_quarry;

/// A condition that several behaviours share.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Target,
    Sight,
    Route,
    /// A believed cell that it has not yet checked.
    Trail,
    /// A believed cell that it has.
    ColdTrail,
    Legs,
    Unhurt,
}

impl Need {
    pub fn lack(self, it: &Thought<'_, '_>) -> Option<&'static str> {
        let (is_met, lack) = match self {
            Self::Target => (it.quarry.is_some(), "it has no target"),
            Self::Sight => (it.seen_quarry().is_some(), "it does not see its target"),
            Self::Route => (it.reachable_quarry().is_some(), "it has no way to get at its target"),
            Self::Trail => {
                (lost_quarry(it).is_some(), "it has already looked where its target was")
            }
            Self::ColdTrail => (
                it.quarry.is_some_and(|quarry| quarry.record.checked.is_some()),
                "it has not yet looked for its target and found nobody",
            ),
            Self::Legs => (!it.is_held(), "it is rooted or stunned"),
            Self::Unhurt => (!it.is_stung(), "it has just been hit"),
        };
        (!is_met).then_some(lack)
    }
}

/// A behaviour's shared conditions, and what is left to say when all of them hold. Some names stand
/// both among the common behaviours and in a kind's own list.
pub(super) fn of(name: BehaviourName, is_common: bool) -> (&'static [Need], &'static str) {
    use BehaviourName as B;
    use Need::{ColdTrail, Legs, Route, Sight, Target, Trail, Unhurt};
    match (name, is_common) {
        (B::Stunned, _) => (&[], "it is not stunned"),
        (B::CureIsolation, true) => (&[], "it is not perched on cover"),
        (B::Recovery, _) => (&[], "no threat has provoked it since it was last ready to answer"),
        (B::Obey, _) => (&[], "it has no such orders"),
        (B::Guard, _) => (&[], "it is not calmly standing guard"),
        (B::MeleeCharge, true) => (&[], "it is not in a frenzy at someone it can walk to"),
        (B::Stalk, true) => (&[], "it has no orders to shadow a target that it sees"),

        (B::Vehicle, _) => (&[], "no impulse has sent it to a vehicle"),
        (B::VehicleFlip, _) => (&[], "no impulse has sent it to a flipped vehicle"),
        (B::VehicleBoard | B::Grapple, _) => {
            (&[Target, Sight, Legs], "it has no such attack ready for a target in a vehicle nearby")
        }
        (B::VehicleTurtle | B::VehicleCover, _) => (&[], "no damage has shaken it at the wheel"),
        (B::VehicleAvoid, _) => (&[], "it is not driving into danger"),
        (B::VehiclePickup, _) => {
            (&[Target], "it is not a driver with a seat to fill and an ally near")
        }
        (B::VehicleRam, _) => (&[Target, Sight], "it has no ram ready, or no clear run"),
        (B::VehicleCharge, _) => (&[Target], "it has no gunner, range or road for a strafing run"),
        (B::VehicleFight, _) => (&[Target], "it is not driving at a target that it has just seen"),
        (B::Ride, _) => (&[], "it drives, or has no driver and nobody to shoot at"),

        (B::Avoid, _) => (&[Legs], "it sees no blast coming that it could step out of"),
        (B::Flee, _) => (&[Legs], "its nerve has not broken"),
        (B::Cover, _) => (&[Legs], "nothing has driven it to shelter"),
        (B::Ready, _) => (&[Target, Sight], "it has already readied itself"),
        (B::Stalk, _) => (&[Target, Sight, Route], "its target is not under protection"),
        (B::Surprise, _) => (&[Target, Sight, Legs, Unhurt], "its target faces it, or is too near"),
        (B::Burrow, _) => (&[Target, Route, Trail, Legs, Unhurt], "its target is too near"),
        (B::Formation, _) => (&[Target, Route, Trail], "it has no rank to join, or is too near"),
        (B::DeployTurret, _) => (&[], "its turret would bear on nobody, or it is overrun"),
        (B::Regroup, _) => (&[], "no chase is barred"),
        (B::Fight | B::MeleeCharge | B::SwarmAttack, _) => {
            (&[Target, Route], "it has not seen its target lately")
        }
        (B::Bombard, _) => (&[Target], "its squad has no fresh sighting that it can lob at"),
        (B::DestroyCover, _) => (&[Target], "no crate that it can break hides its target"),
        (B::LeapOnCover, _) => (&[Target], "no cover beside it would show a lost target"),
        (B::SuppressingFire, _) => (&[Target], "it has no just-lost target that is its to pin"),
        (B::CovermeInvestigate, _) => {
            (&[Target, Route, Trail, Legs], "no squad-mate searches with it")
        }
        (B::Uncover, _) => {
            (&[Target, Route, Trail, Legs], "it has only heard its target, or is far from them")
        }
        (B::Investigate, _) => (&[Target, Route, Trail], "it has nowhere to look"),
        (B::Pursuit, _) => (&[Target, Route, ColdTrail], "it has tried the hiding places nearby"),
        (B::Postsearch, _) => (&[Target, Route, ColdTrail, Legs], "it has given up the search"),
        (B::Postcombat, _) => (&[Legs], "no fight has just ended for it"),
        (B::CureIsolation, _) => (&[Legs], "it is not cut off"),
        (B::Infect, _) => (&[Legs], "no dead host is within its reach"),
        (B::SupportAttack, _) => (&[Target, Sight], "no host nearby is grappling with its target"),
        (B::FlightWander, _) => (&[Legs], "it cannot fly"),
        (B::Support, _) => (&[], "it has no ally to serve"),
        (B::Advance, _) => (&[], "no guidance block that it can reach is left to sweep"),

        (B::Withdraw, _) => (&[], "it is not a stranded support"),
        (B::FindWay, _) => (&[], "it is not making attempts to find a way"),
        (B::Stranded, _) => (&[], "it is not stranded"),
        _ => (&[], "the situation does not call for it"),
    }
}
