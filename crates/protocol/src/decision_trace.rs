//! One enemy's deliberation on one tick, noted while it is made. It is kept only for an enemy that
//! is being inspected, and nothing in a game ever reads it.

use skyholm_content::{AttackSlot, Module};
use skyholm_core::{Cell, EnemyId, Hp, Metres, PlayerId, Tick, Ticks};

use crate::behaviour::BehaviourName;
use crate::decision::{Ineligible, Reason};

#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTrace {
    pub enemy: EnemyId,
    /// The script or taunt that names its target, and when the last of them ends.
    pub forced_target: Option<(Reason, Tick)>,
    /// Whose override waits for the next selection.
    pub pending: Option<PlayerId>,
    pub next_selection: Tick,
    /// Every player but its target.
    pub rivals: Vec<Rival>,
    /// The behaviours that it considered, highest first. The last one took the tick. There are none
    /// if an attack or an impulse took it.
    pub choices: Vec<Considered>,
    /// Each ordinary attack, and what stood in its way.
    pub attacks: Vec<(AttackSlot, Option<Hindrance>)>,
    /// The attack that it gave up on this tick, to recover or to duck.
    pub broken_off: Option<AttackSlot>,
    /// The cells that its search for a place accepted, and what each cost, in metres of walking.
    pub places: Vec<(Cell, f32)>,
}

impl DecisionTrace {
    pub fn new(enemy: EnemyId) -> Self {
        Self {
            enemy,
            forced_target: None,
            pending: None,
            next_selection: Tick::NEVER,
            rivals: Vec::new(),
            choices: Vec::new(),
            attacks: Vec::new(),
            broken_off: None,
            places: Vec::new(),
        }
    }
}

/// How far one player is from becoming the target.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub player: PlayerId,
    /// `Forgotten` also stands for a player that it never knew of.
    pub cause: Option<Ineligible>,
    /// With no hold on the target.
    pub score: f32,
    pub score_needed: f32,
    /// The selection that it would win if only time went by.
    pub wins_at: Option<Tick>,
    pub pulls: Vec<Pull>,
}

/// The damage that would make one threat module override the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pull {
    pub module: Module,
    /// The first tick on which no lockout, taunt or script would drop it.
    pub from: Tick,
    pub amount: Hp,
    /// The time that must lie between its first hit and its last.
    pub spread: Ticks,
    /// The amount is that of out-damaging the target, which is more than the threshold asks.
    pub out_damages: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Considered {
    pub name: BehaviourName,
    /// Its kind's file lists it, where the others are every kind's.
    pub is_listed: bool,
    /// It has just ended or failed, and is not tried again before this.
    pub rests_until: Option<Tick>,
    /// What its check answered. `None` if that passed.
    pub unmet: Option<Unmet>,
}

impl Considered {
    /// Why it did not take the tick.
    pub fn passed_over(&self, now: Tick) -> String {
        match (self.rests_until, self.unmet) {
            (Some(until), _) => {
                format!("it has just ended, and rests for {} more", until.since(now))
            }
            (None, None) => "it ran, and was done or failed at once".to_owned(),
            (None, Some(unmet)) => unmet.to_string(),
        }
    }
}

/// The first condition of a behaviour's check that does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmet {
    #[error("it has no target")]
    NoTarget,
    #[error("it has been sent after a player who is under less threat")]
    Reassigned,
    #[error("it does not see its target")]
    TargetUnseen,
    #[error("it sees its target")]
    TargetSeen,
    #[error("it has only just caught sight of its target")]
    JustSeen,
    #[error("it has not seen its target lately")]
    NotSeenLately,
    #[error("it has not just lost sight of its target")]
    NotJustLost,
    #[error("its squad has no fresh sighting of its target")]
    NotSpotted,
    #[error("it has only heard its target")]
    OnlyHeard,
    #[error("it knows that its target has moved on from where it saw them")]
    MovedOn,
    #[error("it has no way to get at its target")]
    NoRoute,
    #[error("it cannot walk to its target")]
    NotOnFoot,
    #[error("its gun would not reach its target from here")]
    NoLine,
    #[error("it has already found no lane on them from around here")]
    NoLaneNearby,
    #[error("it has a shot from here")]
    HasLine,
    #[error("its target is too near")]
    TooNear,
    #[error("its target is too far off")]
    TooFar,
    #[error("its target faces it")]
    Faced,
    #[error("its target is not under protection")]
    NotProtected,
    #[error("its target is not in a vehicle")]
    NotRiding,
    #[error("its chase of its target is barred")]
    Barred,
    #[error("no chase is barred, or it has another target")]
    NotBarred,
    #[error("the whole party is down")]
    PartyDown,

    #[error("it has already looked where its target was")]
    ColdTrail,
    #[error("it has not yet looked for its target and found nobody")]
    NotSearched,
    #[error("it has tried the hiding places nearby")]
    SpotsTried,
    #[error("it has given up the search")]
    GivenUp,
    #[error("no crate that it can break hides its target")]
    NoCrate,
    #[error("no cover beside its target would show them")]
    NoLowCover,
    #[error("it has no guidance block to go to")]
    NoGuidance,
    #[error("it has swept every guidance block that it can reach")]
    AllSwept,
    #[error("it is not cut off")]
    NotCutOff,
    #[error("it is not stranded")]
    NotStranded,

    #[error("it is rooted or stunned")]
    Held,
    #[error("it is not stunned")]
    NotStunned,
    #[error("it is not perched on cover")]
    NotPerched,
    #[error("it has no such attack")]
    NoSuchAttack,
    #[error("that attack is not ready")]
    AttackNotReady,
    #[error("it has a weapon")]
    Armed,
    #[error("its kind has no recovery")]
    NoRecovery,
    #[error("no threat has provoked it since it was last ready to answer")]
    NotProvoked,
    #[error("nobody has lately hurt it from out of its reach")]
    NotSniped,

    #[error("an ally is too close by")]
    Crowded,
    #[error("it has just been hit")]
    JustHit,
    #[error("it has just sprung an ambush")]
    JustSprang,
    #[error("it has already readied itself")]
    AlreadyReady,
    #[error("no fight has just ended for it")]
    NoFightEnded,
    #[error("it has already stood down")]
    StoodDown,

    #[error("it sees no blast coming at it")]
    NoBlast,
    #[error("it is a boss or berserk, and stands its ground")]
    Heedless,
    #[error("the grenade is stuck to it")]
    GrenadeStuck,
    #[error("its morale has not broken")]
    NotRouted,
    #[error("it is not in a frenzy")]
    NotFrenzied,
    #[error("nothing has driven it to cover")]
    NotDrivenToCover,
    #[error("it has only just begun something else")]
    Settling,
    #[error("it is too shaken")]
    Shaken,

    #[error("it has no such orders")]
    NoOrders,
    #[error("it has no post to guard")]
    NoPost,
    #[error("it has a target")]
    HasTarget,
    #[error("it has orders to plant its turret")]
    Deploying,
    #[error("it has no ally to serve")]
    NoAlly,
    #[error("it has no rank to join")]
    NoRanks,
    #[error("no squad-mate searches with it")]
    NoPartner,
    #[error("it leaves that to a squad-mate")]
    LeftToMate,
    #[error("no host nearby is grappling with its target")]
    NoHostFighting,
    #[error("no dead host nearby is its to raise")]
    NoDeadHost,

    #[error("no impulse has sent it to a vehicle")]
    NoErrand,
    #[error("no impulse has sent it to a flipped vehicle")]
    NoFlippedErrand,
    #[error("it does not drive, or is getting out")]
    NotDriving,
    #[error("it drives")]
    Driving,
    #[error("it is getting out")]
    Leaving,
    #[error("it has no driver, and nobody to shoot at")]
    NoDriver,
    #[error("it has no gunner")]
    NoGunner,
    #[error("it has no seat to fill, or no ally near to fill it")]
    NoFare,
    #[error("it has no road to take")]
    NoRoad,
    #[error("it has no ram ready, or no clear run")]
    NoRam,
    #[error("its vehicle makes no strafing runs")]
    NoStrafing,
    #[error("its vehicle cannot turtle")]
    NoShell,
    #[error("no damage has shaken it at the wheel")]
    NotShaken,
}

/// Why an attack cannot be bid for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    NoTarget,
    Cooldown(Tick),
    LaterPhase(u8),
    /// It is kept for when its owner is off balance.
    Poised,
    Overheated,
    /// A phase has put an end to it.
    Retired,
    /// As the tick began, it was winding this one up.
    MidAttack(AttackSlot),
    /// In a frenzy it charges, and does not shoot.
    Frenzied,
    /// It holds this one, or is changing to it.
    OtherWeapon(AttackSlot),
    UnderOrders,
    Unseen,
    Reacting(Tick),
    TooFar(Metres),
    TooNear(Metres),
    NoLine,
    NoRunUp,
    AllyInBlast,
    /// An ally is about to hold the target still, and this attack is to begin then.
    AwaitingPin(Tick),
}
