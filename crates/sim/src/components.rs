//! The components of the hecs world.

use serde::{Deserialize, Serialize};
use skyholm_content::{AbilitySlot, AttackSlot, Boosts, Content, KindId, Kit, Power, Rules};
use skyholm_core::{Cell, EnemyId, Facing, Hp, Metres, PlayerId, SquadId, Text, Tick};
use skyholm_protocol::body::{Chore, Linked, Posture, Status, Statuses, Windup};
use skyholm_protocol::percept::Stimulus;
use thin_vec::ThinVec;

/// Every actor has one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub at: Cell,
    pub facing: Facing,
    pub health: Hp,
    pub invulnerable: bool,
    pub statuses: Statuses,
}

impl Body {
    pub fn is_standing(&self) -> bool {
        self.health > Hp::ZERO
    }

    /// The share of its speed that it has.
    pub fn pace(&self, rules: &Rules, now: Tick) -> f32 {
        if self.statuses.has(Status::Slowed, now) { rules.combat.slowed_speed.0 } else { 1.0 }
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
}

impl Player {
    pub fn kit<'a>(&'a self, content: &'a Content) -> Kit<'a> {
        Kit { class: content.class_of(&self.class), boosts: &self.boosts }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub kind: KindId,
    pub squad: SquadId,
    pub garrison: bool,
    pub generator: Hp,
    pub shield: Hp,
    pub last_hurt: Tick,
    /// When its weapon will have cooled.
    pub cool_at: Tick,
    pub posture: Posture,
    pub blinking: Option<Cell>,
    /// It came of another's death: it is worth no reward, and its body cannot be raised.
    pub secondhand: bool,
    pub recovers: Tick,
    pub ready: [Tick; AttackSlot::COOLDOWNS],
    /// The party sees it at any range before this.
    pub revealed_until: Tick,
    /// A kind that cloaks stays in plain view before this.
    pub exposed_until: Tick,
    pub shielded_by: Option<EnemyId>,
    /// The player that it has just walked into.
    pub bumped: Option<PlayerId>,
}

impl Enemy {
    /// Leaving aside an attack under way.
    pub fn is_free(&self, body: &Body, now: Tick) -> bool {
        now >= self.recovers && !body.statuses.has(Status::Stunned, now)
    }
}

/// How far along an enemy's walking and turning are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Footing {
    /// Ground covered towards the next cell. Fractions of a tick carry over in here.
    pub progress: Metres,
    pub last_moved: Tick,
    pub turn_ready: Tick,
    /// Allies that it may not swap with again, and until when.
    pub swapped: ThinVec<(EnemyId, Tick)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inbox(pub ThinVec<Stimulus>);

/// The allies that an enemy shields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wards(pub Linked);

/// On an enemy from prepare to release. Tokens, reservations and cues are all read off these,
/// so none can outlive its attack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assault {
    pub windup: Windup,
    /// Empty until the commit.
    pub marked: Vec<Cell>,
    /// Where they were marked from, which a vehicle may since have left.
    pub from: Cell,
}
