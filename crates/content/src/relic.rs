//! Relics' hooks: when something happens in an enemy's mind, the holder gets a boon.

use serde::{Deserialize, Serialize};
use skyholm_core::{Hp, words};

use crate::Effect;

words! {
    /// Each concerns one holder and one enemy, unless it says otherwise.
    pub enum Occasion {
        /// It picks the holder as its target, or turns to them.
        Targeted,
        /// It does so because of their taunt.
        Taunted,
        /// It has to wait for a token to attack them.
        KeptWaiting,
        /// It starts a recovery, in their sight.
        Provoked,
        /// It gives up chasing them.
        ChaseEnded,
        /// They step out of its sight.
        SlippedAway,
        /// They strike it while it is unaware.
        SilentStrike,
        /// It releases an attack at their decoy.
        DecoyAttacked,
        /// It is near their decoy as that runs out.
        DecoyEnded,
        /// It starts to scream, in their sight.
        Screamed,
        /// A scream of its squad is cut off, in their sight.
        ScreamCut,
        /// It is slammed into rock or an edge, in their sight.
        Dazed,
        /// An ally of its own hits it, in their sight.
        FriendlyFire,
        /// A wave is beaten or shaken off. It concerns every holder, and no enemy.
        WaveEnded,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Boon {
    /// On the enemy, as is `Damage`.
    Afflict(Effect),
    Damage(Hp),
    Heal(Hp),
    /// The gun is full again.
    Reload,
    /// The dash and the abilities are ready again.
    Refresh,
    /// The decoy, if it is ready, is left on the cell that they last stepped from.
    Decoy,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    pub on: Occasion,
    pub then: Boon,
}
