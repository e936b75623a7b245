//! The names of what enemies do. `docs/behaviours.md` describes each.

use skyholm_core::words;

words! {
    /// Something that lasts, and so stands in the stack.
    pub enum BehaviourName {
        Root,
        Null,
        Obey,
        Guard,
        Ready,
        Stunned,
        CureIsolation,

        Engage,
        Fight,
        MeleeCharge,
        Surprise,
        Stalk,
        Berserk,
        Bombard,
        Burrow,
        Formation,
        DeployTurret,
        Retaliate,
        Support,

        Presearch,
        DestroyCover,
        SuppressingFire,
        LeapOnCover,

        Search,
        Uncover,
        Investigate,
        PursuitSync,
        Pursuit,
        Postsearch,
        CovermeInvestigate,

        SelfPreservation,
        Cover,
        CoverPeek,
        Avoid,
        GroupEmerge,

        Retreat,
        Flee,
        Cower,
        Ambush,
        CoordinatedAmbush,

        Postcombat,
        PostPostcombat,
        CheckFriend,
        ShootCorpse,
        PostcombatApproach,

        Alert,
        Idle,
        Wander,
        FlightWander,
        Patrol,
        FallAsleep,
        ScareByElite,

        SwarmRoot,
        SwarmAttack,
        SupportAttack,
        Infect,
        Scatter,
        HuskSelfPreservation,

        Vehicle,
        VehicleFlip,
        VehicleBoard,
        Grapple,
        VehicleFight,
        VehicleCharge,
        VehicleRam,
        VehicleCover,
        VehicleAvoid,
        VehiclePickup,
        VehicleTurtle,
        Ride,
        Dismount,

        Recovery,
        DodgeCounter,
        BlockCounter,
        Reposition,
        StanceSwap,
        Blink,
        Escalation,
        Flight,

        Pressure,
        Advance,
        Regroup,
        FindWay,
        Stranded,
        Withdraw,
    }
}

words! {
    /// Something that only starts a behaviour or an instant act.
    pub enum ImpulseName {
        Scream,
        Escape,
        Unanchor,
        Startle,
        Rally,
        Band,
        Reassign,
        Flank,
        React,
        CallForHelp,
        PinDown,
        FollowUp,
        Crossfire,

        GrenadeImpulse,
        GrenadeUncover,
        RetreatGrenade,
        PresearchUncover,
        JuggernautFlurry,
        WeaponControl,
        EjectParasite,

        LastManBerserk,
        StuckWithPlasmaGrenadeBerserk,
        SuicideCharge,
        ProximityMelee,
        ChargeWhenCornered,

        EvasionImpulse,
        DiveImpulse,
        DangerCoverImpulse,
        DangerCrouchImpulse,
        ProximitySelfPreserve,
        UnreachableEnemyCover,
        ScaryTargetCover,

        LowShieldRetreat,
        ScaryTargetRetreat,
        LeaderDeadRetreat,
        PeerDeadRetreat,
        DangerRetreat,
        ProximityRetreat,
        SurpriseRetreat,
        OverheatedWeaponRetreat,
        SquadPanic,

        ProximityAmbush,
        VulnerableEnemyAmbush,
        NowhereToRunAmbush,

        VehicleEntryEngageImpulse,
        ReEnterFlippedVehicle,
        EnterFriendlyVehicle,
        AntiVehicleGrenade,
        DamageVehicleCover,
        ExposedRearCover,
        NoDriverExitVehicleImpulse,
        DangerVehicleExitImpulse,
    }
}

words! {
    /// What anyone who sees an enemy can tell of its state.
    #[derive(Default)]
    pub enum Demeanour {
        #[default]
        Idle,
        Asleep,
        Guarding,
        Alert,
        Advancing,
        Searching,
        /// It is about to scream.
        Inhaling,
        Screaming,
        Fighting,
        Suppressing,
        Stalking,
        Burrowing,
        Marching,
        Deploying,
        Shielding,
        Hiding,
        Dodging,
        Blocking,
        Blinking,
        Fleeing,
        Cowering,
        Lurking,
        Berserk,
        Raising,
        Mounting,
        Lifting,
        Riding,
        Ramming,
        Stunned,
        Stranded,
    }
}

words! {
    /// Why an enemy stands still.
    pub enum HoldPurpose {
        /// In attack position, between attacks.
        Lane,
        Token,
        Queue,
        /// Planning was deferred.
        Planning,
        Controlled,
        Look,
        Cover,
        Block,
        Barred,
        Ambush,
        Support,
        Guard,
        Stranded,
        /// There is nobody that it could go after.
        NoQuarry,
        Ready,
        /// Waiting for a comrade.
        InStep,
        Stalk,
        Cower,
        /// Its blast would catch an ally.
        AllyInBlast,
        /// Waiting for a blast to go off.
        Avoid,
        Blink,
        Deploy,
        Obey,
        Vigil,
        /// Getting into a vehicle or out of one, or lifting it.
        Mount,
        /// Bringing a vehicle round.
        Steer,
        /// In a vehicle that another drives.
        Ride,
    }
}

words! {
    /// Why positioning gave no place or no step.
    pub enum Failure {
        NoRoute,
        NoLane,
        Blocked,
        Claimed,
        Deferred,
    }
}
