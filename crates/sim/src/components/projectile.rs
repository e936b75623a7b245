//! An enemy's shot, bolt or shell in flight, or the pool that a burst has left.

use serde::{Deserialize, Serialize};
use skyholm_content::{Attack, DamageKind, Effect, TokenClass};
use skyholm_core::{AttackId, Cell, EnemyId, Hp, Metres, PlayerId, Speed, Tick, Ticks};
use skyholm_protocol::body::{Windup, Zone};
use skyholm_protocol::view::{Bolt, Telegraph};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projectile {
    pub serial: AttackId,
    pub at: Cell,
    pub shooter: EnemyId,
    pub target: PlayerId,
    pub token: Option<TokenClass>,
    pub damage: Hp,
    pub kind: DamageKind,
    pub effects: Vec<Effect>,
    pub muzzle: Cell,
    /// The ends of its present straight stretch.
    pub from: Cell,
    pub aim: Cell,
    /// The cells still to cross, last first; or, for a shell, those that it will blast.
    pub cells: Vec<Cell>,
    pub trajectory: Trajectory,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Trajectory {
    Level {
        speed: Speed,
        progress: Metres,
        tracks_until: Option<Tick>,
    },
    Arc {
        launched: Tick,
        lands: Tick,
        radius: Metres,
        flanking: u8,
    },
    /// What a burst has left on the ground.
    Residue {
        spilt: Tick,
        until: Tick,
    },
}

impl Projectile {
    /// At the muzzle, with no cells to cross yet.
    pub fn new(
        shooter: EnemyId,
        muzzle: Cell,
        attack: &Attack,
        windup: Windup,
        trajectory: Trajectory,
    ) -> Self {
        Self {
            serial: windup.serial,
            at: muzzle,
            shooter,
            target: windup.target,
            token: windup.token,
            damage: attack.damage,
            kind: attack.kind,
            effects: attack.effects.clone(),
            muzzle,
            from: muzzle,
            aim: windup.aim,
            cells: Vec::new(),
            trajectory,
        }
    }

    /// A tracking bolt has no fixed cells to mark.
    pub fn telegraph(&self, now: Tick) -> Option<Telegraph> {
        let mut cells = self.cells.clone();
        let lands = match self.trajectory {
            Trajectory::Level { tracks_until: Some(_), .. } => return None,
            Trajectory::Level { .. } => {
                cells.extend((self.at != self.muzzle).then_some(self.at));
                cells.reverse();
                now
            }
            Trajectory::Arc { lands, .. } => lands,
            // It hurts once a second.
            Trajectory::Residue { spilt, .. } => {
                let second = Ticks::SECOND.0;
                now + Ticks(second - 1 - (now.since(spilt).0 + second - 1) % second)
            }
        };
        Some(Telegraph {
            attack: self.serial,
            attacker: Some(self.shooter),
            from: self.aim.bearing(self.muzzle),
            target: self.target,
            token: self.token,
            cells,
            lands,
            damage: self.damage,
        })
    }

    /// While it follows its target.
    pub fn as_bolt(&self, now: Tick) -> Option<Bolt> {
        let Trajectory::Level { speed, progress, tracks_until: Some(_) } = self.trajectory else {
            return None;
        };
        let flight = (self.at.distance(self.aim).0 - progress.0).max(0.0) / speed.per_tick().0;
        let hampers = self.effects.iter().any(|effect| effect.hampers());
        Some(Bolt { at: self.at, target: self.target, lands: now + Ticks(flight as u32), hampers })
    }

    /// Only a shell has one.
    pub fn danger_zone(&self) -> Option<Zone> {
        let Trajectory::Arc { lands, .. } = self.trajectory else { return None };
        Some(Zone { centre: self.aim, cells: self.cells.clone(), lands, by: Some(self.shooter) })
    }

    pub fn is_residue(&self) -> bool {
        matches!(self.trajectory, Trajectory::Residue { .. })
    }
}
