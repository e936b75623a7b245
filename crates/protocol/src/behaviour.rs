//! The names of what enemies do. `docs/behaviours.md` describes each.

use skyholm_core::words;

words! {
    /// Something that lasts, and so stands in the stack.
    pub enum BehaviourName {
        Root = "root",
        Null = "null",
        Obey = "obey",
        Guard = "guard",
        Ready = "ready",
        Stunned = "stunned",
        CureIsolation = "cure_isolation",

        Engage = "engage",
        Fight = "fight",
        MeleeCharge = "melee_charge",
        Surprise = "surprise",
        Stalk = "stalk",
        Berserk = "berserk",
        Bombard = "bombard",
        Burrow = "burrow",
        Formation = "formation",
        DeployTurret = "deploy_turret",
        Support = "support",

        Presearch = "presearch",
        DestroyCover = "destroy_cover",
        SuppressingFire = "suppressing_fire",
        LeapOnCover = "leap_on_cover",

        Search = "search",
        Uncover = "uncover",
        Investigate = "investigate",
        PursuitSync = "pursuit_sync",
        Pursuit = "pursuit",
        Postsearch = "postsearch",
        CovermeInvestigate = "coverme_investigate",

        SelfPreservation = "self_preservation",
        Cover = "cover",
        CoverPeek = "cover_peek",
        Avoid = "avoid",
        GroupEmerge = "group_emerge",

        Retreat = "retreat",
        Flee = "flee",
        Cower = "cower",
        Ambush = "ambush",
        CoordinatedAmbush = "coordinated_ambush",

        Postcombat = "postcombat",
        PostPostcombat = "post_postcombat",
        CheckFriend = "check_friend",
        ShootCorpse = "shoot_corpse",
        PostcombatApproach = "postcombat_approach",

        Alert = "alert",
        Idle = "idle",
        Wander = "wander",
        FlightWander = "flight_wander",
        Patrol = "patrol",
        FallAsleep = "fall_asleep",
        ScareByElite = "scare_by_elite",

        SwarmRoot = "swarm_root",
        SwarmAttack = "swarm_attack",
        SupportAttack = "support_attack",
        Infect = "infect",
        Scatter = "scatter",
        HuskSelfPreservation = "husk_self_preservation",

        Vehicle = "vehicle",
        VehicleFlip = "vehicle_flip",
        VehicleBoard = "vehicle_board",
        Grapple = "grapple",
        VehicleFight = "vehicle_fight",
        VehicleCharge = "vehicle_charge",
        VehicleRam = "vehicle_ram",
        VehicleCover = "vehicle_cover",
        VehicleAvoid = "vehicle_avoid",
        VehiclePickup = "vehicle_pickup",
        VehicleTurtle = "vehicle_turtle",
        Ride = "ride",
        Dismount = "dismount",

        Recovery = "recovery",
        DodgeCounter = "dodge_counter",
        BlockCounter = "block_counter",
        Reposition = "reposition",
        StanceSwap = "stance_swap",
        Blink = "blink",
        Escalation = "escalation",
        Flight = "flight",

        Pressure = "pressure",
        Advance = "advance",
        Regroup = "regroup",
        FindWay = "find_way",
        Stranded = "stranded",
        Withdraw = "withdraw",
    }
}

words! {
    /// Something that only starts a behaviour or an instant act.
    pub enum ImpulseName {
        Scream = "scream",
        Escape = "escape",
        Unanchor = "unanchor",
        Startle = "startle",
        Rally = "rally",
        Band = "band",

        GrenadeImpulse = "grenade_impulse",
        GrenadeUncover = "grenade_uncover",
        RetreatGrenade = "retreat_grenade",
        PresearchUncover = "presearch_uncover",
        JuggernautFlurry = "juggernaut_flurry",
        WeaponControl = "weapon_control",
        EjectParasite = "eject_parasite",

        LastManBerserk = "last_man_berserk",
        StuckWithPlasmaGrenadeBerserk = "stuck_with_plasma_grenade_berserk",
        SuicideCharge = "suicide_charge",
        ProximityMelee = "proximity_melee",
        ChargeWhenCornered = "charge_when_cornered",

        EvasionImpulse = "evasion_impulse",
        DiveImpulse = "dive_impulse",
        DangerCoverImpulse = "danger_cover_impulse",
        DangerCrouchImpulse = "danger_crouch_impulse",
        ProximitySelfPreserve = "proximity_self_preserve",
        UnreachableEnemyCover = "unreachable_enemy_cover",
        ScaryTargetCover = "scary_target_cover",

        LowShieldRetreat = "low_shield_retreat",
        ScaryTargetRetreat = "scary_target_retreat",
        LeaderDeadRetreat = "leader_dead_retreat",
        PeerDeadRetreat = "peer_dead_retreat",
        DangerRetreat = "danger_retreat",
        ProximityRetreat = "proximity_retreat",
        SurpriseRetreat = "surprise_retreat",
        OverheatedWeaponRetreat = "overheated_weapon_retreat",
        SquadPanic = "squad_panic",

        ProximityAmbush = "proximity_ambush",
        VulnerableEnemyAmbush = "vulnerable_enemy_ambush",
        NowhereToRunAmbush = "nowhere_to_run_ambush",

        VehicleEntryEngageImpulse = "vehicle_entry_engage_impulse",
        ReEnterFlippedVehicle = "re_enter_flipped_vehicle",
        EnterFriendlyVehicle = "enter_friendly_vehicle",
        AntiVehicleGrenade = "anti_vehicle_grenade",
        DamageVehicleCover = "damage_vehicle_cover",
        ExposedRearCover = "exposed_rear_cover",
        NoDriverExitVehicleImpulse = "no_driver_exit_vehicle_impulse",
        DangerVehicleExitImpulse = "danger_vehicle_exit_impulse",
    }
}

words! {
    /// What anyone who sees an enemy can tell of its state.
    #[derive(Default)]
    pub enum Demeanour {
        #[default]
        Idle = "idle",
        Asleep = "asleep",
        Guarding = "guarding",
        Alert = "alert",
        Advancing = "advancing",
        Searching = "searching",
        Screaming = "screaming",
        Fighting = "fighting",
        Suppressing = "suppressing",
        Stalking = "stalking",
        Burrowing = "burrowing",
        Marching = "marching",
        Deploying = "deploying",
        Shielding = "shielding",
        Hiding = "hiding",
        Dodging = "dodging",
        Blocking = "blocking",
        Blinking = "blinking",
        Fleeing = "fleeing",
        Cowering = "cowering",
        Lurking = "lurking",
        Berserk = "berserk",
        Raising = "raising",
        Mounting = "mounting",
        Lifting = "lifting",
        Riding = "riding",
        Ramming = "ramming",
        Stunned = "stunned",
        Stranded = "stranded",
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
