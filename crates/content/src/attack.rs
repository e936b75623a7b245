//! One entry in an enemy's kit.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Degrees, Facing, Hp, Metres, Speed, Text, Ticks, words};

use super::Rules;

words! {
    pub enum DamageKind {
        Bullet,
        Plasma,
        Laser,
        Melee,
        Push,
        Contact,
        Fire,
        Explosive,
        Acid,
        Perk,
    }
}

words! {
    pub enum TokenClass {
        Tiny,
        Light,
        Heavy,
        Special,
    }
}

words! {
    /// How an attack gets past its target's token distributor.
    #[derive(Default)]
    pub enum Via {
        #[default]
        Request,
        Force,
        Script,
        Ability,
    }
}

words! {
    /// When an attack is considered.
    #[derive(Default)]
    pub enum Usage {
        #[default]
        Ordinary,
        /// Only as the answer in a recovery.
        Counter,
        /// Only from concealment.
        Ambush,
        /// Only on an impulse to throw one.
        Grenade,
        /// Only while berserk, and then before anything else.
        Berserk,
        /// Only from behind its deployed turret.
        Turret,
        /// Only on the impulse to lash out all round, whoever is near.
        Flurry,
        /// Only as the answer in an `Unleash` recovery.
        Unleashed,
        /// Only on a player in a vehicle. A hit throws its crew out, and the attacker takes it.
        Board,
        /// The same, but a hit flips it.
        Grapple,
        /// Only by a vehicle's driver.
        Ram,
        /// Only on a player who has hurt it from where no ordinary attack could ever reach.
        Reprisal,
        /// Only to hold its target still for an ally whose attack is ready.
        Setup,
    }
}

/// How an attack travels, which decides the clearance it needs and the cells it marks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Form {
    /// A blow that reaches along level ground.
    Strike,
    /// The attacker throws itself along a locked straight line.
    Lunge,
    /// A lunge with a run-up: traced as `charge`.
    Charge,
    Shot {
        speed: Speed,
    },
    /// A shot that steers after its target until `lifetime` is over.
    Bolt {
        speed: Speed,
        lifetime: Ticks,
    },
    /// An arcing shell, which may go at a remembered cell. A barrage has `flanking` more on each
    /// side of it.
    Lob {
        radius: Metres,
        flight: Ticks,
        #[serde(default)]
        flanking: u8,
    },
    /// A shock that runs through the ground and the sky alike, and bursts under a cell after
    /// `flight`. No roof, rock or cover stops it.
    Tremor {
        radius: Metres,
        flight: Ticks,
    },
    /// A spray that fills an arc of level ground.
    Cone {
        arc: Degrees,
    },
    /// A blast around the attacker.
    Slam {
        radius: Metres,
    },
    /// A blast that the attacker does not survive.
    Burst {
        radius: Metres,
    },
}

/// What a hit does besides damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Root(Ticks),
    Slow(Ticks),
    Stun(Ticks),
    Knockback(Metres),
    Pull(Metres),
}

/// An attack's place in its kind's kit, or past that among the vehicles'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackSlot(pub u8);

impl AttackSlot {
    /// The most attacks that a kind may have.
    pub const COUNT: usize = 8;

    /// Those, and a vehicle's gun and ram.
    pub const COOLDOWNS: usize = Self::COUNT + 2;

    /// Its place among the cooldowns.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0).min(Self::COUNT + usize::from(self.0 % 2))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "each is a field of a kind's file")]
pub struct Attack {
    pub name: Text,
    pub form: Form,
    /// Left out only by abilities, which stand outside the token system.
    #[serde(default)]
    pub token: Option<TokenClass>,
    #[serde(default)]
    pub via: Via,
    #[serde(default)]
    pub usage: Usage,
    #[serde(default)]
    pub min_range: Metres,
    pub max_range: Metres,
    pub prepare: Ticks,
    pub commit: Ticks,
    pub recover: Ticks,
    /// Counted from the release, or from a cancellation.
    pub cooldown: Ticks,
    pub damage: Hp,
    pub kind: DamageKind,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// A recovery may break off the prepare phase.
    #[serde(default)]
    pub interruptible: bool,
    /// Takes the target's one precision reservation.
    #[serde(default)]
    pub precision: bool,
    /// The first of its owner's phases in which it is used, from 1.
    #[serde(default)]
    pub from_phase: u8,
    /// It is used only while its owner is off balance, and so until their weakness is found.
    #[serde(default)]
    pub desperate: bool,
    /// An escalation cuts its cooldown.
    #[serde(default)]
    pub escalates: bool,
    #[serde(default)]
    pub leaves: Option<Residue>,
}

/// What stays on a blast's cells, and hurts a player there once a second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Residue {
    pub lasts: Ticks,
    pub damage: Hp,
}

impl Effect {
    /// Whether it keeps its victim from walking off a mark.
    pub fn hampers(self) -> bool {
        matches!(self, Self::Root(_) | Self::Slow(_) | Self::Stun(_))
    }
}

impl Form {
    /// Whether the attack can cross sky.
    #[inline]
    pub fn is_ranged(self) -> bool {
        matches!(self, Self::Shot { .. } | Self::Bolt { .. }) || self.is_indirect()
    }

    /// Whether it may go at a cell that the attacker does not see.
    #[inline]
    pub fn is_indirect(self) -> bool {
        matches!(self, Self::Lob { .. } | Self::Tremor { .. })
    }

    /// Whether it hurts the attacker's own side too.
    #[inline]
    pub fn is_area(self) -> bool {
        self.blast_radius().is_some() || matches!(self, Self::Cone { .. })
    }

    /// Whether it is fought with at close quarters, by the attacker's own body.
    #[inline]
    pub fn is_melee(self) -> bool {
        !self.is_ranged() && !matches!(self, Self::Cone { .. })
    }

    #[inline]
    pub fn moves_attacker(self) -> bool {
        matches!(self, Self::Lunge | Self::Charge)
    }

    #[inline]
    pub fn blast_radius(self) -> Option<Metres> {
        match self {
            Self::Lob { radius, .. }
            | Self::Tremor { radius, .. }
            | Self::Slam { radius }
            | Self::Burst { radius } => Some(radius),
            _ => None,
        }
    }
}

impl Attack {
    /// Whether range and terrain allow this attack from one cell on another.
    #[inline]
    pub fn reaches(&self, terrain: &Terrain, from: Cell, to: Cell) -> bool {
        let distance = from.distance(to);
        if from == to || distance < self.min_range || distance > self.max_range {
            return false;
        }
        match self.form {
            Form::Strike | Form::Lunge | Form::Charge | Form::Slam { .. } | Form::Burst { .. } => {
                if from.is_beside(to) {
                    terrain.melee_clear(from, to)
                } else {
                    terrain.run_up(from, to, self.max_range).contains(&to)
                }
            }
            Form::Shot { .. } | Form::Bolt { .. } => terrain.shot_clear(from, to),
            Form::Lob { .. } => terrain.lob_clear(from, to),
            Form::Tremor { .. } => terrain.is_walkable(to),
            Form::Cone { .. } => {
                terrain.level(from) == terrain.level(to) && terrain.shot_clear(from, to)
            }
        }
    }

    /// The cells that it marks, and hits.
    #[inline]
    pub fn cells(&self, rules: &Rules, terrain: &Terrain, from: Cell, aim: Cell) -> Vec<Cell> {
        match self.form {
            Form::Strike | Form::Lunge | Form::Charge => terrain.run_up(from, aim, self.max_range),
            Form::Shot { .. } => {
                let mut cells =
                    terrain.flight(from, from, aim, rules.combat.overshoot.cells()).cells;
                cells.retain(|cell| cell.is_within(self.max_range, from));
                cells
            }
            Form::Bolt { .. } => vec![aim],
            Form::Lob { radius, flanking, .. } => {
                let shells = terrain.barrage(from, aim, radius, flanking);
                shells.into_iter().flat_map(|shell| terrain.blast(shell, radius)).collect()
            }
            Form::Tremor { radius, .. } => terrain.blast(aim, radius),
            Form::Cone { arc } => terrain.cone(from, aim, arc, self.max_range),
            Form::Slam { radius } | Form::Burst { radius } => terrain.blast(from, radius),
        }
    }

    /// Whether a charge that ends there has met something on its way.
    #[inline]
    pub fn stops_short(&self, from: Cell, end: Cell) -> bool {
        Metres(from.distance(end).0 + 1.5 * Metres::CELL.0) <= self.max_range
    }

    /// The least time from commit to hit.
    #[inline]
    pub fn warning(&self) -> Ticks {
        match self.form {
            Form::Lob { flight, .. } | Form::Tremor { flight, .. } => self.commit + flight,
            _ => self.commit,
        }
    }

    /// The steps that it takes to leave the marked cells, from their middle, on open ground.
    #[inline]
    pub fn steps_to_escape(&self) -> u32 {
        let centre = Cell::new(0, 0);
        if let Form::Cone { arc } = self.form {
            let ways = [Facing::East, Facing::NorthEast];
            let steps =
                ways.map(|way| deepest(self.max_range, |cell| way.cone_holds(arc, centre, cell)));
            return steps[0].max(steps[1]);
        }
        let Some(radius) = self.form.blast_radius() else { return 1 };
        (1..=radius.cells()).take_while(|n| Cell::new(*n, *n).is_within(radius, centre)).count()
            as u32
            + 1
    }
}

/// The most steps that it takes to leave a shape that lies within `range` of the origin.
#[inline]
fn deepest(range: Metres, holds: impl Fn(Cell) -> bool) -> u32 {
    let origin = Cell::new(0, 0);
    let is_inside = |cell: Cell| cell == origin || (cell.is_within(range, origin) && holds(cell));
    let depth = |cell: Cell| {
        (1..=range.cells())
            .take_while(|steps| cell.surroundings(*steps).cells().all(is_inside))
            .count()
    };
    origin.surroundings(range.cells()).cells().map(depth).max().unwrap_or(0) as u32 + 1
}
