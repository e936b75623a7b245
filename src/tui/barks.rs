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
    pub fn of(what: &EventKind) -> Option<(EnemyId, Self)> {
        match *what {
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
pub struct Hush {
    until: Tick,
    each_until: BTreeMap<EnemyId, Tick>,
}

impl Hush {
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
    use ImpulseName as I;
    Some(match name {
        I::Scream => Bark("Over here! To me!", "RAISING THE ALARM", "screams for help"),
        I::Startle => Bark("What was that?", "ALARM", "starts in fright"),
        I::Rally => Bark("Back into line!", "REGROUP", "takes heart"),
        I::Band => Bark("I'm with you!", "LINKED", "joins the pack"),
        I::GrenadeImpulse | I::RetreatGrenade => Bark("Catch!", "ORDNANCE OUT", "hawks and spits"),
        I::GrenadeUncover => {
            Bark("Flush them out!", "CLEARING COVER", "spits at your hiding place")
        }
        I::JuggernautFlurry => Bark("All of you, then!", "FULL SALVO", "lashes out"),
        I::EjectParasite => Bark("It's coming out!", "EJECTING", "heaves and splits"),
        I::LastManBerserk => Bark("You killed them all!", "LAST UNIT", "howls for its pack"),
        I::StuckWithPlasmaGrenadeBerserk => {
            Bark("Get it off me!", "FOREIGN BODY", "claws at the limpet")
        }
        I::SuicideCharge => Bark("We go together!", "OVERLOADING", "swells and rushes"),
        I::ChargeWhenCornered | I::NowhereToRunAmbush => {
            Bark("No more running!", "NO EXIT", "turns at bay")
        }
        I::DiveImpulse => Bark("Get down!", "BLAST WARNING", "leaps clear"),
        I::DangerCoverImpulse | I::DangerCrouchImpulse => {
            Bark("I'm pinned!", "UNDER FIRE", "flattens itself")
        }
        I::UnreachableEnemyCover => {
            Bark("I can't get at them!", "NO ROUTE", "snarls and backs off")
        }
        I::ScaryTargetCover | I::ScaryTargetRetreat => {
            Bark("Not that one!", "OUTMATCHED", "shrinks from you")
        }
        I::LowShieldRetreat => Bark("My shield's gone!", "SHIELD LOW", "flinches, laid bare"),
        I::LeaderDeadRetreat | I::SquadPanic => {
            Bark("The chief's down! Run!", "COMMAND LOST", "panics, leaderless")
        }
        I::PeerDeadRetreat => Bark("I'm not next!", "UNIT LOST", "bolts from the body"),
        I::OverheatedWeaponRetreat => Bark("Too hot! Cover me!", "VENTING", "pants and smokes"),
        I::ProximityAmbush | I::VulnerableEnemyAmbush => {
            Bark("Now! Get them!", "TRAP SPRUNG", "springs out")
        }
        I::VehicleEntryEngageImpulse => Bark("Mount up!", "MOUNTING", "makes for a vehicle"),
        I::ReEnterFlippedVehicle => Bark("It still runs!", "REMOUNTING", "scrambles back aboard"),
        I::AntiVehicleGrenade => Bark("Under the wheels!", "ANTI-VEHICLE", "spits at the wheels"),
        I::DamageVehicleCover => Bark("She's breaking up!", "HULL FAILING", "veers off, shaken"),
        I::ExposedRearCover => Bark("They're behind us!", "REAR EXPOSED", "guards its back"),
        I::NoDriverExitVehicleImpulse => Bark("Who's driving?", "NO DRIVER", "climbs down"),
        I::DangerVehicleExitImpulse => Bark("Bail out!", "ABANDONING", "leaps overboard"),
        _ => return None,
    })
}

fn of_behaviour(name: BehaviourName) -> Option<Bark> {
    use BehaviourName as B;
    Some(match name {
        B::Surprise => Bark("They're here!", "CONTACT", "rears in surprise"),
        B::MeleeCharge => Bark("Have at you!", "CLOSING", "bares its teeth"),
        B::Berserk => Bark("I'll tear you apart!", "LIMITERS OFF", "froths with rage"),
        B::Formation => Bark("Form on me!", "IN FORMATION", "falls into step"),
        B::DeployTurret => Bark("Setting up!", "DEPLOYING", "digs in"),
        B::DestroyCover => Bark("Break that cover!", "DEMOLISHING", "tears at the cover"),
        B::SuppressingFire => Bark("Keep their heads down!", "SUPPRESSING", "sprays blindly"),
        B::Uncover => Bark("Come out of there!", "FLANKING", "circles for a look"),
        B::Investigate => Bark("They were just here.", "SCANNING", "sniffs the ground"),
        B::PursuitSync | B::CovermeInvestigate => {
            Bark("Cover me, I'll look.", "PAIRED SWEEP", "calls to its mate")
        }
        B::Postsearch => Bark("Lost them.", "CONTACT LOST", "loses the scent"),
        B::Cover => Bark("Taking cover!", "SHELTERING", "slinks into cover"),
        B::Avoid => Bark("Look out!", "HAZARD", "shies away"),
        B::GroupEmerge => Bark("All together, now!", "ADVANCE", "surges out with the rest"),
        B::Flee | B::Flight => Bark("Run for it!", "WITHDRAWING", "yelps and runs"),
        B::Cower => Bark("Don't shoot!", "FAULT", "whimpers"),
        B::CheckFriend => Bark("Get up. Please.", "UNIT SILENT", "nuzzles the fallen"),
        B::ShootCorpse => Bark("And stay down.", "CONFIRMING", "worries at the body"),
        B::PostPostcombat => Bark("That's the last of them.", "AREA CLEAR", "crows"),
        B::FallAsleep => Bark("Just resting my eyes.", "STANDBY", "curls up"),
        B::Infect => Bark("Rise.", "SALVAGING", "makes for a corpse"),
        B::StanceSwap => Bark("Look to myself, then.", "SHIELD INWARD", "draws its shield in"),
        B::Blink => Bark("Too slow.", "DISPLACING", "shimmers"),
        B::Escalation => Bark("Now you've done it!", "ESCALATING", "roars, stung"),
        B::VehicleFlip => Bark("Heave!", "RIGHTING", "puts its shoulder to the hull"),
        B::VehicleBoard => Bark("That's my seat!", "BOARDING", "springs at the driver"),
        B::Grapple => Bark("Over you go!", "GRAPPLING", "reaches for the hull"),
        B::VehicleRam => Bark("Run them down!", "RAMMING", "lines up to ram"),
        B::VehicleCharge => Bark("Coming through!", "STRAFING", "races by"),
        B::VehiclePickup => Bark("I need a gunner!", "CREW WANTED", "calls for a rider"),
        B::Stranded => Bark("Come over here and fight!", "PATH BLOCKED", "paces at the edge"),
        _ => return None,
    })
}
