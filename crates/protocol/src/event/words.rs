//! The fixed words that events use for how and why something happened.

use skyholm_core::words;

words! {
    pub enum Gait {
        Walk,
        Swap,
        Dash,
        Dodge,
        Lunge,
        Charge,
        Blink,
        /// On to low cover, or down from it.
        Climb,
        Fly,
        /// A step at random, while stunned by a blast.
        Stumble,
        Knockback,
        Pull,
        /// A revived player gets up beside whoever stands on their cell.
        Rise,
        Passage,
        /// In a vehicle, whoever drives it.
        Drive,
        Mount,
        Dismount,
        /// Out of a vehicle that is flipped, wrecked or taken.
        Thrown,
        /// Put there by a script.
        Placed,
    }
}

words! {
    pub enum Arrival {
        Placed,
        Director,
        Split,
        /// A phase of a boss has called it.
        Summoned,
        /// A parasite that has left its host.
        Ejected,
        /// A dead host that a parasite has entered.
        Raised,
        /// A player who comes from the stage before.
        Stage,
    }
}

words! {
    pub enum Departure {
        Killed,
        Retired,
        Left,
        /// Spent by its own attack.
        Burst,
        /// A host that its parasite has left.
        Collapsed,
        /// A parasite that has entered a host.
        Merged,
        Stage,
    }
}

words! {
    /// How a projectile's life ended.
    pub enum Landing {
        Hit,
        Terrain,
        Spent,
        /// Cleared with its target, its party or its stage.
        Cleared,
    }
}

words! {
    /// What a player did, apart from moving and shooting.
    pub enum Deed {
        Melee,
        /// The blade, on an enemy that is unaware.
        SilentStrike,
        Reload,
        Reloaded,
        Brace,
        Sneak,
        Stand,
        /// The start of an ability's wind-up.
        WindUp,
        Revive,
        LightBeacon,
        BrokeOff,
    }
}

words! {
    pub enum PursuitLimit {
        NoProgress,
        TooLong,
    }
}

words! {
    pub enum Outcome {
        Running,
        Won,
        Lost,
    }
}
