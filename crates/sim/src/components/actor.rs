//! The components of players and enemies.

use serde::{Deserialize, Serialize};
use skyholm_content::{
    AbilitySlot, AttackSlot, Boosts, Class, Content, Kind, KindId, Kit, Power, Rules, Upgrade,
};
use skyholm_core::{Cell, EnemyId, Facing, Hp, Metres, PlayerId, SquadId, Text, Tick};
use skyholm_protocol::body::{Chore, Decoy, Linked, Posture, Stance, Status, Statuses, Windup};
use skyholm_protocol::percept::Stimulus;
use thin_vec::ThinVec;

/// A player's: it decides who may start an attack on them.
pub type Distributor = skyholm_aggro::tokens::Distributor<EnemyId>;

/// Every actor has one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub at: Cell,
    pub facing: Facing,
    pub health: Hp,
    pub invulnerable: bool,
    pub statuses: Statuses,
    /// Only a player's ever changes.
    #[serde(default)]
    pub stance: Stance,
}

impl Body {
    pub fn is_standing(&self) -> bool {
        self.health > Hp::ZERO
    }

    /// The share of its speed that it has.
    pub fn pace(&self, rules: &Rules, now: Tick) -> f32 {
        let slowed =
            if self.statuses.has(Status::Slowed, now) { rules.combat.slowed_speed.0 } else { 1.0 };
        if self.stance == Stance::Sneaking {
            slowed.min(rules.stealth.sneak.pace.0)
        } else {
            slowed
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    pub class: Text,
    pub power: Power,
    pub max_health: Hp,
    pub ammo: u8,
    pub dash_ready: Tick,
    pub ready: [Tick; AbilitySlot::COUNT],
    pub upgrades: Vec<Text>,
    pub boosts: Boosts,
    pub offer: Vec<Text>,
    /// The offers that are still to come after that one.
    pub owed: u32,
    pub last_hurt: Tick,
    pub last_moved: Option<Tick>,
    pub step_ready: Tick,
    pub chore: Option<(Chore, Tick)>,
    /// What is left of a scripted walk, last cell first.
    pub walk: Vec<Cell>,
    #[serde(default)]
    pub decoy: Option<Decoy>,
    /// Those that they have hit since they threw it, and that it fools no more.
    #[serde(default)]
    pub undeceived: Vec<EnemyId>,
    /// The found gun that is in their hands.
    #[serde(default)]
    pub weapon: Option<Text>,
    /// The offers from bosses that are still to come.
    #[serde(default)]
    pub prizes: u32,
}

impl Player {
    pub fn kit<'a>(&'a self, content: &'a Content) -> Kit<'a> {
        content.kit(&self.class, &self.boosts, self.weapon.as_ref())
    }

    pub fn add_upgrade(&mut self, upgrade: &Upgrade) {
        self.upgrades.push(upgrade.name.clone());
        self.boosts.add(upgrade);
        if let Some(gun) = &upgrade.gun {
            self.weapon = Some(gun.name.clone());
        }
        self.power = Power((self.power.0 + upgrade.power.0).min(Power::FULL.0));
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub kind: KindId,
    pub squad: SquadId,
    pub garrison: bool,
    /// What is left of its front shield's generator.
    pub generator: Hp,
    /// What is left of its regenerating shield.
    pub shield: Hp,
    pub last_hurt: Tick,
    /// It is a boss that the beacon called, and so is matched to the party.
    #[serde(default)]
    pub is_called: bool,
    #[serde(default)]
    pub poise: Option<Poise>,
    /// When its weapon will have cooled.
    pub cool_at: Tick,
    pub posture: Posture,
    pub blinking: Option<Cell>,
    /// It came of another's death: it is worth no reward, and its body cannot be raised.
    pub secondhand: bool,
    /// It can neither move nor attack before this.
    pub recovers: Tick,
    /// When each attack is off cooldown.
    pub ready: [Tick; AttackSlot::COOLDOWNS],
    /// The party sees it at any range before this.
    pub revealed_until: Tick,
    /// A kind that cloaks stays in plain view before this.
    pub exposed_until: Tick,
    pub shielded_by: Option<EnemyId>,
    /// The player that it has just walked into.
    pub bumped: Option<PlayerId>,
    #[serde(default)]
    pub awareness: Awareness,
}

/// What a body has lately seen and felt of the players, which decides whether it can be surprised.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Awareness {
    /// From when to when it has kept seeing them.
    seen: Option<(Tick, Tick)>,
    struck: Option<Tick>,
}

impl Awareness {
    pub fn note_sighting(&mut self, rules: &Rules, now: Tick) {
        let unbroken =
            self.seen.filter(|(_, last)| now.since(*last) <= rules.stealth.strike.forgets);
        self.seen = Some((unbroken.map_or(now, |(first, _)| first), now));
    }

    pub fn note_blow(&mut self, now: Tick) {
        self.struck = Some(now);
    }

    /// A boss never is, since it senses everyone.
    pub fn is_unaware(self, kind: &Kind, rules: &Rules, now: Tick) -> bool {
        let rules = &rules.stealth.strike;
        let is_forgotten = |when| now.since(when) > rules.forgets;
        kind.class != Class::Boss
            && self.struck.is_none_or(is_forgotten)
            && self.seen.is_none_or(|(first, last)| {
                is_forgotten(last) || now.since(first) <= rules.surprise
            })
    }
}

impl Enemy {
    /// Leaving aside an attack under way.
    pub fn is_free(&self, body: &Body, now: Tick) -> bool {
        now >= self.recovers && !body.statuses.has(Status::Stunned, now)
    }
}

/// How far along an enemy's walking and turning are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Locomotion {
    /// Ground covered towards the next cell. Fractions of a tick carry over in here.
    pub progress: Metres,
    pub last_moved: Tick,
    pub turn_ready: Tick,
    pub swapped: ThinVec<SwapCooldown>,
}

impl Locomotion {
    #[inline]
    pub fn halt(&mut self) {
        self.progress = Metres(0.0);
    }
}

/// Keeps two allies from swapping places back and forth.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SwapCooldown {
    pub ally: EnemyId,
    pub until: Tick,
}

/// What has happened to an enemy since its last percept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inbox(pub ThinVec<Stimulus>);

/// The allies that an enemy shields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ShieldLinks(pub Linked);

/// On an enemy from prepare to release. Tokens, reservations and cues are all read off these,
/// so none can outlive its attack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActiveAttack {
    pub windup: Windup,
    /// Empty until the commit.
    pub marked: Vec<Cell>,
    /// Where they were marked from, which a vehicle may since have left.
    pub from: Cell,
}

impl Enemy {
    #[inline]
    pub fn is_off_balance(&self, body: &Body) -> bool {
        self.poise.is_some_and(|poise| body.health + self.shield <= poise.spent_at)
    }
}

/// What stands between a kind with a weakness and its next stagger.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Poise {
    /// Its health and shield when it arrived.
    pub whole: Hp,
    /// With no more of them than this, it is off balance.
    pub spent_at: Hp,
    /// The player who has found its opening on this tick.
    pub broken_by: Option<PlayerId>,
}
