//! Every behaviour, in the order in which they are considered.
//!
//! To add one, write a type that implements [`Behaviour`] in a file of its own, and add its line
//! to the list below. The compiler then asks for the rest.

mod advance;
mod avoid;
mod bombard;
mod climb;
mod cover;
mod fight;
mod flight;
mod formation;
mod guard;
mod investigate;
mod last_resort;
mod leap;
mod melee;
mod obey;
mod postcombat;
mod presearch;
mod ready;
mod recover;
mod registry;
mod regroup;
mod retaliate;
mod retreat;
mod search;
mod sneak;
mod stalk;
mod stunned;
mod support;
mod swarm;
mod turret;
mod uncover;
mod vehicle;

use skyholm_content::Kind;

registry::behaviours! {
    // Every kind considers these first, in this order.
    FIRST: [
        stunned::Stunned,
        climb::Perch,
        avoid::StandClear,
        recover::Recover,
        obey::ObeyAmbush,
        obey::ObeyScript,
        vehicle::RightVehicle,
        vehicle::EnterVehicle,
        guard::Guard,
        retaliate::Retaliate,
        vehicle::Board,
        vehicle::Grapple,
        melee::Frenzy,
        stalk::StalkUnderOrders,
    ]
    // Then come those that its file lists, in the file's order. Each line is also a `BehaviourSpec`.
    LISTED: [
        advance::Advance,
        avoid::Avoid,
        bombard::Bombard { range, window, crowded, patience },
        climb::CureIsolation,
        cover::Cover { duration, peek },
        fight::Fight { range, too_close },
        flight::FlightWander { range },
        formation::Formation { within },
        investigate::Investigate,
        investigate::PairUp { cover },
        melee::MeleeCharge,
        postcombat::Postcombat,
        presearch::DestroyCover,
        leap::LeapOnCover,
        presearch::SuppressingFire { duration },
        ready::Ready { time },
        regroup::Regroup,
        retreat::Retreat { distance, cower, lurk },
        search::Postsearch,
        search::Pursuit { spots },
        sneak::Burrow { within },
        sneak::Surprise { within },
        stalk::Stalk { range },
        support::Support,
        swarm::Infect { range },
        swarm::SupportAttack { range },
        swarm::SwarmAttack,
        turret::DeployTurret { setup, within },
        uncover::Uncover { range },
    ]
    // Every kind falls back on these.
    LAST: [
        support::Withdraw,
        cover::Hide,
        last_resort::FindWay,
        last_resort::Stranded,
        last_resort::Alert,
    ]
    // In a vehicle, these take the place of all but the very first.
    CREW: [
        vehicle::Turtle,
        vehicle::VehicleAvoid,
        vehicle::VehicleCover,
        vehicle::Pickup,
        vehicle::Ram,
        vehicle::VehicleCharge,
        vehicle::VehicleFight,
        vehicle::Cruise,
        vehicle::Ride,
        vehicle::Dismount,
    ]
}

impl AnyBehaviour {
    /// Whether a kind has it only by listing it.
    pub fn is_listed(&self) -> bool {
        [FIRST, LAST, CREW].into_iter().flatten().all(|common| common.id() != self.id())
    }
}

/// Offers `takes_tick` each of an enemy's behaviours in order of priority, until one does.
pub fn find_behaviour(
    kind: &Kind,
    is_seated: bool,
    mut takes_tick: impl FnMut(&AnyBehaviour) -> bool,
) -> bool {
    if is_seated {
        FIRST[..1].iter().chain(CREW).any(takes_tick)
    } else {
        FIRST.iter().any(&mut takes_tick)
            || kind.behaviours.iter().any(|spec| takes_tick(&AnyBehaviour::from(*spec)))
            || LAST.iter().any(takes_tick)
    }
}
