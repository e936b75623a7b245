//! What an enemy in sight is heard to say as it makes up its mind.

use std::collections::BTreeMap;

use skyholm_content::Voice;
use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};
use skyholm_protocol::event::EventKind;

/// The least time between two barks, and between two of one enemy's.
const ANY_GAP: Ticks = Ticks(12);
const OWN_GAP: Ticks = Ticks(60);

/// What a speaker says, what a machine reports, and what a beast does.
#[derive(Clone, Copy)]
pub struct Bark(&'static str, &'static str, &'static str);

impl Bark {
    /// The enemy that an event gives something to say, and what.
    pub fn of(event_kind: &EventKind) -> Option<(EnemyId, Self)> {
        match *event_kind {
            EventKind::Impulse { id, name } => Some((id.enemy()?, of_impulse(name)?)),
            EventKind::Recovery { id, response } => Some((id, of_behaviour(response)?)),
            EventKind::Behaviour { id, ref stack } => {
                Some((id, stack.iter().rev().copied().find_map(of_behaviour)?))
            }
            _ => None,
        }
    }

    pub fn words(self, name: &str, voice: Voice) -> String {
        match voice {
            Voice::Speech => format!("{name}: \"{}\"", self.0),
            Voice::Machine => format!("{name}: [{}]", self.1),
            Voice::Beast => format!("{name} {}.", self.2),
        }
    }
}

/// Keeps barks few enough to be read.
#[derive(Debug, Default)]
pub struct BarkCooldown {
    until: Tick,
    each_until: BTreeMap<EnemyId, Tick>,
}

impl BarkCooldown {
    /// Whether this enemy may bark now. If so, it is taken to have.
    pub fn allows(&mut self, id: EnemyId, now: Tick) -> bool {
        self.each_until.retain(|_, until| now < *until);
        let is_free = now >= self.until && !self.each_until.contains_key(&id);
        if is_free {
            self.until = now + ANY_GAP;
            self.each_until.insert(id, now + OWN_GAP);
        }
        is_free
    }
}

fn of_impulse(name: ImpulseName) -> Option<Bark> {
    Some(match name {
        ImpulseName::Scream => Bark("Over here! To me!", "RAISING THE ALARM", "screams for help"),
        ImpulseName::Startle => Bark("What was that?", "ALARM", "starts in fright"),
        ImpulseName::Rally => Bark("Back into line!", "REGROUP", "takes heart"),
        ImpulseName::Reassign => Bark("I'll take the other one!", "RETASKED", "turns away"),
        ImpulseName::Flank => Bark("Going round!", "FLANKING", "circles round"),
        ImpulseName::PinDown => Bark("Hold them still!", "PINNING", "spits to snare you"),
        ImpulseName::FollowUp => {
            Bark("Now, while they're stuck!", "TARGET HELD", "sees its chance")
        }
        ImpulseName::Crossfire => Bark("I have the way out!", "CROSSFIRE", "heads you off"),
        ImpulseName::Band => Bark("I'm with you!", "LINKED", "joins the pack"),
        ImpulseName::GrenadeImpulse | ImpulseName::RetreatGrenade => {
            Bark("Catch!", "ORDNANCE OUT", "hawks and spits")
        }
        ImpulseName::GrenadeUncover => {
            Bark("Flush them out!", "CLEARING COVER", "spits at your hiding place")
        }
        ImpulseName::JuggernautFlurry => Bark("All of you, then!", "FULL SALVO", "lashes out"),
        ImpulseName::EjectParasite => Bark("It's coming out!", "EJECTING", "heaves and splits"),
        ImpulseName::LastManBerserk => {
            Bark("You killed them all!", "LAST UNIT", "howls for its pack")
        }
        ImpulseName::StuckWithPlasmaGrenadeBerserk => {
            Bark("Get it off me!", "FOREIGN BODY", "claws at the limpet")
        }
        ImpulseName::SuicideCharge => Bark("We go together!", "OVERLOADING", "swells and rushes"),
        ImpulseName::ChargeWhenCornered | ImpulseName::NowhereToRunAmbush => {
            Bark("No more running!", "NO EXIT", "turns at bay")
        }
        ImpulseName::DiveImpulse => Bark("Get down!", "BLAST WARNING", "leaps clear"),
        ImpulseName::DangerCoverImpulse | ImpulseName::DangerCrouchImpulse => {
            Bark("I'm pinned!", "UNDER FIRE", "flattens itself")
        }
        ImpulseName::UnreachableEnemyCover => {
            Bark("I can't get at them!", "NO ROUTE", "snarls and backs off")
        }
        ImpulseName::ScaryTargetCover | ImpulseName::ScaryTargetRetreat => {
            Bark("Not that one!", "OUTMATCHED", "shrinks from you")
        }
        ImpulseName::LowShieldRetreat => {
            Bark("My shield's gone!", "SHIELD LOW", "flinches, laid bare")
        }
        ImpulseName::LeaderDeadRetreat | ImpulseName::SquadPanic => {
            Bark("The chief's down! Run!", "COMMAND LOST", "panics, leaderless")
        }
        ImpulseName::PeerDeadRetreat => Bark("I'm not next!", "UNIT LOST", "bolts from the body"),
        ImpulseName::OverheatedWeaponRetreat => {
            Bark("Too hot! Cover me!", "VENTING", "pants and smokes")
        }
        ImpulseName::ProximityAmbush | ImpulseName::VulnerableEnemyAmbush => {
            Bark("Now! Get them!", "TRAP SPRUNG", "springs out")
        }
        ImpulseName::VehicleEntryEngageImpulse => {
            Bark("Mount up!", "MOUNTING", "makes for a vehicle")
        }
        ImpulseName::ReEnterFlippedVehicle => {
            Bark("It still runs!", "REMOUNTING", "scrambles back aboard")
        }
        ImpulseName::AntiVehicleGrenade => {
            Bark("Under the wheels!", "ANTI-VEHICLE", "spits at the wheels")
        }
        ImpulseName::DamageVehicleCover => {
            Bark("She's breaking up!", "HULL FAILING", "veers off, shaken")
        }
        ImpulseName::ExposedRearCover => {
            Bark("They're behind us!", "REAR EXPOSED", "guards its back")
        }
        ImpulseName::NoDriverExitVehicleImpulse => {
            Bark("Who's driving?", "NO DRIVER", "climbs down")
        }
        ImpulseName::DangerVehicleExitImpulse => Bark("Bail out!", "ABANDONING", "leaps overboard"),
        _ => return None,
    })
}

#[expect(clippy::too_many_lines, reason = "it is a table, with an arm for each behaviour")]
fn of_behaviour(name: BehaviourName) -> Option<Bark> {
    Some(match name {
        BehaviourName::Surprise => Bark("They're here!", "CONTACT", "rears in surprise"),
        BehaviourName::MeleeCharge => Bark("Have at you!", "CLOSING", "bares its teeth"),
        BehaviourName::Berserk => Bark("I'll tear you apart!", "LIMITERS OFF", "froths with rage"),
        BehaviourName::Formation => Bark("Form on me!", "IN FORMATION", "falls into step"),
        BehaviourName::Retaliate => Bark("You can't hide!", "REPRISAL", "shakes the ground"),
        BehaviourName::DeployTurret => Bark("Setting up!", "DEPLOYING", "digs in"),
        BehaviourName::DestroyCover => {
            Bark("Break that cover!", "DEMOLISHING", "tears at the cover")
        }
        BehaviourName::SuppressingFire => {
            Bark("Keep their heads down!", "SUPPRESSING", "sprays blindly")
        }
        BehaviourName::Uncover => Bark("Come out of there!", "FLANKING", "circles for a look"),
        BehaviourName::Investigate => Bark("They were just here.", "SCANNING", "sniffs the ground"),
        BehaviourName::PursuitSync | BehaviourName::CovermeInvestigate => {
            Bark("Cover me, I'll look.", "PAIRED SWEEP", "calls to its mate")
        }
        BehaviourName::Postsearch => Bark("Lost them.", "CONTACT LOST", "loses the scent"),
        BehaviourName::Cover => Bark("Taking cover!", "SHELTERING", "slinks into cover"),
        BehaviourName::Avoid => Bark("Look out!", "HAZARD", "shies away"),
        BehaviourName::GroupEmerge => {
            Bark("All together, now!", "ADVANCE", "surges out with the rest")
        }
        BehaviourName::Flee | BehaviourName::Flight => {
            Bark("Run for it!", "WITHDRAWING", "yelps and runs")
        }
        BehaviourName::Cower => Bark("Don't shoot!", "FAULT", "whimpers"),
        BehaviourName::CheckFriend => Bark("Get up. Please.", "UNIT SILENT", "nuzzles the fallen"),
        BehaviourName::ShootCorpse => Bark("And stay down.", "CONFIRMING", "worries at the body"),
        BehaviourName::PostPostcombat => Bark("That's the last of them.", "AREA CLEAR", "crows"),
        BehaviourName::FallAsleep => Bark("Just resting my eyes.", "STANDBY", "curls up"),
        BehaviourName::Infect => Bark("Rise.", "SALVAGING", "makes for a corpse"),
        BehaviourName::StanceSwap => {
            Bark("Look to myself, then.", "SHIELD INWARD", "draws its shield in")
        }
        BehaviourName::Blink => Bark("Too slow.", "DISPLACING", "shimmers"),
        BehaviourName::Escalation => Bark("Now you've done it!", "ESCALATING", "roars, stung"),
        BehaviourName::VehicleFlip => Bark("Heave!", "RIGHTING", "puts its shoulder to the hull"),
        BehaviourName::VehicleBoard => Bark("That's my seat!", "BOARDING", "springs at the driver"),
        BehaviourName::Grapple => Bark("Over you go!", "GRAPPLING", "reaches for the hull"),
        BehaviourName::VehicleRam => Bark("Run them down!", "RAMMING", "lines up to ram"),
        BehaviourName::VehicleCharge => Bark("Coming through!", "STRAFING", "races by"),
        BehaviourName::VehiclePickup => {
            Bark("I need a gunner!", "CREW WANTED", "calls for a rider")
        }
        BehaviourName::Stranded => {
            Bark("Come over here and fight!", "PATH BLOCKED", "paces at the edge")
        }
        // Listed, so that a new behaviour has to be given a bark or denied one.
        BehaviourName::Root
        | BehaviourName::Null
        | BehaviourName::Obey
        | BehaviourName::Guard
        | BehaviourName::Ready
        | BehaviourName::Stunned
        | BehaviourName::CureIsolation
        | BehaviourName::Engage
        | BehaviourName::Fight
        | BehaviourName::Stalk
        | BehaviourName::Bombard
        | BehaviourName::Burrow
        | BehaviourName::Support
        | BehaviourName::Presearch
        | BehaviourName::LeapOnCover
        | BehaviourName::Search
        | BehaviourName::Pursuit
        | BehaviourName::SelfPreservation
        | BehaviourName::CoverPeek
        | BehaviourName::Retreat
        | BehaviourName::Ambush
        | BehaviourName::CoordinatedAmbush
        | BehaviourName::Postcombat
        | BehaviourName::PostcombatApproach
        | BehaviourName::Alert
        | BehaviourName::Idle
        | BehaviourName::Wander
        | BehaviourName::FlightWander
        | BehaviourName::Patrol
        | BehaviourName::ScareByElite
        | BehaviourName::SwarmRoot
        | BehaviourName::SwarmAttack
        | BehaviourName::SupportAttack
        | BehaviourName::Scatter
        | BehaviourName::HuskSelfPreservation
        | BehaviourName::Vehicle
        | BehaviourName::VehicleFight
        | BehaviourName::VehicleCover
        | BehaviourName::VehicleAvoid
        | BehaviourName::VehicleTurtle
        | BehaviourName::Ride
        | BehaviourName::Dismount
        | BehaviourName::Recovery
        | BehaviourName::DodgeCounter
        | BehaviourName::BlockCounter
        | BehaviourName::Reposition
        | BehaviourName::Pressure
        | BehaviourName::Advance
        | BehaviourName::Regroup
        | BehaviourName::FindWay
        | BehaviourName::Withdraw => return None,
    })
}
