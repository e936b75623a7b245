//! How an enemy's behaviour looks to a player.

use skyholm_protocol::behaviour::{BehaviourName, Demeanour};

use crate::blackboard::{Blackboard, Mood};

/// By the top of its stack, or else by the branch that this hangs from.
pub fn demeanour(blackboard: &Blackboard) -> Demeanour {
    if matches!(blackboard.morale.mood, Mood::Berserk(_))
        && !blackboard.is_doing(BehaviourName::Stunned)
    {
        return Demeanour::Berserk;
    }
    blackboard.stack.iter().rev().copied().find_map(look_of).unwrap_or_default()
}

fn look_of(name: BehaviourName) -> Option<Demeanour> {
    use BehaviourName as B;
    Some(match name {
        B::Stunned => Demeanour::Stunned,
        B::FallAsleep => Demeanour::Asleep,
        B::Guard | B::Patrol => Demeanour::Guarding,
        B::Alert | B::Ready => Demeanour::Alert,
        B::Pressure | B::Obey | B::CureIsolation => Demeanour::Advancing,
        B::Search | B::Presearch => Demeanour::Searching,
        B::SuppressingFire | B::DestroyCover => Demeanour::Suppressing,
        B::Engage | B::Recovery | B::SwarmAttack | B::CoverPeek => Demeanour::Fighting,
        B::Stalk | B::Surprise | B::SupportAttack => Demeanour::Stalking,
        B::Burrow => Demeanour::Burrowing,
        B::Formation => Demeanour::Marching,
        B::DeployTurret => Demeanour::Deploying,
        B::Support => Demeanour::Shielding,
        B::SelfPreservation => Demeanour::Hiding,
        B::Avoid | B::VehicleAvoid | B::DodgeCounter => Demeanour::Dodging,
        B::BlockCounter | B::VehicleTurtle => Demeanour::Blocking,
        B::Blink => Demeanour::Blinking,
        B::Retreat | B::Scatter | B::HuskSelfPreservation | B::Withdraw | B::Flight => {
            Demeanour::Fleeing
        }
        B::Cower => Demeanour::Cowering,
        B::Ambush => Demeanour::Lurking,
        B::Vehicle | B::Dismount | B::VehiclePickup => Demeanour::Mounting,
        B::VehicleFlip => Demeanour::Lifting,
        B::Ride => Demeanour::Riding,
        B::VehicleRam => Demeanour::Ramming,
        B::Infect => Demeanour::Raising,
        B::Stranded => Demeanour::Stranded,
        // These look as their branch does. They are listed, so that a new name has to be placed.
        B::Root
        | B::Null
        | B::Fight
        | B::MeleeCharge
        | B::Berserk
        | B::Bombard
        | B::Retaliate
        | B::LeapOnCover
        | B::Uncover
        | B::Investigate
        | B::PursuitSync
        | B::Pursuit
        | B::Postsearch
        | B::CovermeInvestigate
        | B::Cover
        | B::GroupEmerge
        | B::Flee
        | B::CoordinatedAmbush
        | B::Postcombat
        | B::PostPostcombat
        | B::CheckFriend
        | B::ShootCorpse
        | B::PostcombatApproach
        | B::Idle
        | B::Wander
        | B::FlightWander
        | B::ScareByElite
        | B::SwarmRoot
        | B::VehicleBoard
        | B::Grapple
        | B::VehicleFight
        | B::VehicleCharge
        | B::VehicleCover
        | B::Reposition
        | B::StanceSwap
        | B::Escalation
        | B::Advance
        | B::Regroup
        | B::FindWay => return None,
    })
}
