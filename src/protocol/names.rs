//! The closed vocabularies of the trace and the debug pane.

use crate::base::words;

words! {
    pub enum Sensor {
        Vision = "vision",
        Hearing = "hearing",
        Damage = "damage",
        Script = "script",
        SixthSense = "sixth_sense",
        Ally = "ally",
    }
}

words! {
    /// How one enemy passed a record to another.
    pub enum Channel {
        Squad = "squad",
        Scream = "scream",
        Ambient = "ambient",
    }
}

words! {
    /// What decided a selection.
    pub enum Reason {
        First = "first",
        Kept = "kept",
        Outscored = "outscored",
        RangeThreat = "range_threat",
        RangeFarThreat = "range_far_threat",
        MeleeThreat = "melee_threat",
        Taunt = "taunt",
        Script = "script",
        Blocked = "blocked",
        Ineligible = "ineligible",
        PursuitLimit = "pursuit_limit",
        None = "none",
    }
}

words! {
    /// Why a known player cannot be the target.
    pub enum Ineligible {
        Downed = "downed",
        Gone = "gone",
        Forgotten = "forgotten",
        Cloaked = "cloaked",
        OutsideDomain = "outside_domain",
        ChaseBarred = "chase_barred",
        NoRoute = "no_route",
    }
}

words! {
    /// What came of a threat module's firing.
    pub enum ThreatOutcome {
        Override = "override",
        /// A kind with no recovery takes it at its next selection.
        Deferred = "deferred",
        AlreadyTarget = "already_target",
        LockedOut = "locked_out",
        /// The target did at least as much damage over the module's window.
        OutDamaged = "out_damaged",
        Ineligible = "ineligible",
        Taunted = "taunted",
        Scripted = "scripted",
        /// The kind chooses no targets.
        Ignored = "ignored",
    }
}

words! {
    /// Why an enemy stands still.
    pub enum HoldPurpose {
        /// In attack position, between attacks.
        Lane = "lane",
        Token = "token",
        Queue = "queue",
        /// Planning was deferred.
        Planning = "planning",
        Controlled = "controlled",
        Look = "look",
        Cover = "cover",
        Block = "block",
        Barred = "barred",
        Ambush = "ambush",
        Support = "support",
        Guard = "guard",
        Stranded = "stranded",
        /// There is nobody that it could go after.
        NoQuarry = "no_quarry",
        Ready = "ready",
        /// Waiting for a comrade.
        InStep = "in_step",
        Stalk = "stalk",
        Cower = "cower",
        /// Waiting for a blast to go off.
        Avoid = "avoid",
        Blink = "blink",
        Deploy = "deploy",
        Obey = "obey",
        Vigil = "vigil",
        /// Getting into a vehicle or out of one, or lifting it.
        Mount = "mount",
        /// Bringing a vehicle round.
        Steer = "steer",
        /// In a vehicle that another drives.
        Ride = "ride",
    }
}

words! {
    /// Why positioning gave no place or no step.
    pub enum Failure {
        NoRoute = "no_route",
        NoLane = "no_lane",
        Blocked = "blocked",
        Claimed = "claimed",
        Deferred = "deferred",
    }
}

words! {
    /// The rule by which a distributor refused a bid.
    pub enum TokenRule {
        Protection = "protection",
        Precision = "precision",
        ParallelForced = "parallel_forced",
        RewardFreeze = "reward_freeze",
        Pool = "pool",
        Gap = "gap",
        Bank = "bank",
        /// The distributor is saving up for a bid that has waited longer.
        Saving = "saving",
    }
}

words! {
    pub enum Phase {
        Prepare = "prepare",
        Commit = "commit",
        Release = "release",
        Cancel = "cancel",
    }
}

words! {
    pub enum Basis {
        Seen = "seen",
        Remembered = "remembered",
    }
}

words! {
    pub enum Gait {
        Walk = "walk",
        Swap = "swap",
        Dash = "dash",
        Dodge = "dodge",
        Lunge = "lunge",
        Charge = "charge",
        Blink = "blink",
        /// On to low cover, or down from it.
        Climb = "climb",
        Fly = "fly",
        Knockback = "knockback",
        Pull = "pull",
        /// A revived player gets up beside whoever stands on their cell.
        Rise = "rise",
        Passage = "passage",
        /// In a vehicle, whoever drives it.
        Drive = "drive",
        Mount = "mount",
        Dismount = "dismount",
        /// Out of a vehicle that is flipped, wrecked or taken.
        Thrown = "thrown",
        /// Put there by a script.
        Placed = "placed",
    }
}

words! {
    pub enum Arrival {
        Placed = "placed",
        Director = "director",
        Split = "split",
        /// A parasite that has left its host.
        Ejected = "ejected",
        /// A dead host that a parasite has entered.
        Raised = "raised",
        /// A player who comes from the stage before.
        Stage = "stage",
    }
}

words! {
    pub enum Departure {
        Killed = "killed",
        Retired = "retired",
        Left = "left",
        /// Spent by its own attack.
        Burst = "burst",
        /// A host that its parasite has left.
        Collapsed = "collapsed",
        /// A parasite that has entered a host.
        Merged = "merged",
        Stage = "stage",
    }
}

words! {
    /// How a projectile's life ended.
    pub enum Landing {
        Hit = "hit",
        Terrain = "terrain",
        Spent = "spent",
        /// Cleared with its target, its party or its stage.
        Cleared = "cleared",
    }
}

words! {
    /// What a player did, apart from moving and shooting.
    pub enum Deed {
        Melee = "melee",
        Reload = "reload",
        Reloaded = "reloaded",
        Brace = "brace",
        /// The start of an ability's wind-up.
WindUp = "wind_up",
        Revive = "revive",
        LightBeacon = "light_beacon",
        BrokeOff = "broke_off",
    }
}

words! {
    pub enum Pace {
        BuildUp = "build_up",
        Peak = "peak",
        Relief = "relief",
    }
}

words! {
    pub enum Outcome {
        Running = "running",
        Won = "won",
        Lost = "lost",
    }
}
