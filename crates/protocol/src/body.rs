//! Bodies, as their owners feel them and as the debug pane shows them.

use serde::{Deserialize, Serialize};
use skyholm_content::{
    Ability, AbilitySlot, AttackSlot, Boosts, Content, KindId, Kit, Power, Stat, TokenClass, Via,
};
use skyholm_core::{AttackId, Cell, EnemyId, Facing, Hp, PlayerId, SquadId, Text, Tick, words};
use smallvec::SmallVec;

use crate::decision::TokenRule;
use crate::vehicle::Seat;

words! {
    pub enum Status {
        Rooted,
        Slowed,
        Stunned,
        Cloaked,
        /// A player's brace, which is also a crouch.
        Braced,
        Blocking,
        /// The stance in which its shield is turned on itself.
        Bolstered,
        Overheated,
    }
}

impl Status {
    pub const ALL: [Self; 8] = [
        Self::Rooted,
        Self::Slowed,
        Self::Stunned,
        Self::Cloaked,
        Self::Braced,
        Self::Blocking,
        Self::Bolstered,
        Self::Overheated,
    ];
}

/// The tick on which each status ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statuses([Tick; Status::ALL.len()]);

impl Statuses {
    #[inline]
    pub fn has(&self, status: Status, now: Tick) -> bool {
        now < self.0[status as usize]
    }

    pub fn ends(&self, status: Status) -> Tick {
        self.0[status as usize]
    }

    /// Rooted or stunned.
    #[inline]
    pub fn is_held(&self, now: Tick) -> bool {
        self.has(Status::Rooted, now) || self.has(Status::Stunned, now)
    }

    /// Never shortens one that is already running.
    pub fn extend(&mut self, status: Status, until: Tick) {
        self.0[status as usize] = self.0[status as usize].max(until);
    }

    pub fn end(&mut self, status: Status) {
        self.0[status as usize] = Tick(0);
    }

    pub fn active(self, now: Tick) -> impl Iterator<Item = Status> {
        Status::ALL.into_iter().filter(move |status| self.has(*status, now))
    }
}

/// An attack between its prepare and its release. It holds its token for just that long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Windup {
    pub serial: AttackId,
    pub slot: AttackSlot,
    pub target: PlayerId,
    /// `Prepare` or `Commit`.
    pub phase: Phase,
    pub phase_ends: Tick,
    pub aim: Cell,
    pub basis: Basis,
    pub token: Option<TokenClass>,
    pub via: Via,
}

/// The allies under one enemy's shield. Few enough to be copied each tick without allocating.
pub type Linked = SmallVec<[EnemyId; 4]>;

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyBody {
    pub id: EnemyId,
    pub kind: KindId,
    pub squad: SquadId,
    pub at: Cell,
    pub facing: Facing,
    pub health: Hp,
    /// What is left of its front shield's generator.
    pub generator: Hp,
    /// What is left of its regenerating shield.
    pub shield: Hp,
    /// Its poise is spent.
    pub is_off_balance: bool,
    pub posture: Posture,
    /// Where it is about to blink to.
    pub blinking: Option<Cell>,
    pub statuses: Statuses,
    pub windup: Option<Windup>,
    /// It can neither move nor attack before this.
    pub recovers: Tick,
    /// When each attack is off cooldown.
    pub ready: [Tick; AttackSlot::COOLDOWNS],
    /// The rule that refused its last bid, while it still bids.
    pub refused: Option<TokenRule>,
    /// The allies that it shields.
    pub links: Linked,
    pub shielded_by: Option<EnemyId>,
    pub seat: Option<Seat>,
}

impl EnemyBody {
    /// With no health, and nothing under way.
    pub fn blank(id: EnemyId, kind: KindId, squad: SquadId, at: Cell) -> Self {
        Self {
            seat: None,
            id,
            kind,
            squad,
            at,
            facing: Facing::default(),
            health: Hp::ZERO,
            generator: Hp::ZERO,
            shield: Hp::ZERO,
            is_off_balance: false,
            posture: Posture::default(),
            blinking: None,
            statuses: Statuses::default(),
            windup: None,
            recovers: Tick(0),
            ready: [Tick(0); AttackSlot::COOLDOWNS],
            refused: None,
            links: Linked::new(),
            shielded_by: None,
        }
    }

    /// In the middle of an attack, or recovering from one.
    #[inline]
    pub fn is_busy(&self, now: Tick) -> bool {
        self.windup.is_some() || now < self.recovers
    }
}

/// Something that a player does over several beats. It takes effect at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chore {
    Reload,
    Revive(PlayerId),
    LightBeacon,
    /// The wind-up of an ability, and its aim.
    Ability(AbilitySlot, Cell),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerBody {
    pub id: PlayerId,
    pub class: Text,
    pub power: Power,
    pub at: Cell,
    pub facing: Facing,
    /// Zero when downed.
    pub health: Hp,
    pub max_health: Hp,
    pub statuses: Statuses,
    /// Bursts left in the gun.
    pub ammo: u8,
    pub dash_ready: Tick,
    /// When each ability is off cooldown.
    pub ready: [Tick; AbilitySlot::COUNT],
    /// In the order that they were taken.
    pub upgrades: Vec<Text>,
    pub boosts: Boosts,
    /// The upgrades that they may now choose one of.
    pub offer: Vec<Text>,
    /// A slowed player cannot step again before this.
    pub step_ready: Tick,
    /// What they are in the middle of, and when it ends.
    pub chore: Option<(Chore, Tick)>,
    pub protected_until: Tick,
    pub seat: Option<Seat>,
    #[serde(default)]
    pub stance: Stance,
    /// The last that they threw, which may have run out.
    #[serde(default)]
    pub decoy: Option<Decoy>,
    /// The found gun that is in their hands.
    #[serde(default)]
    pub weapon: Option<Text>,
}

words! {
    #[derive(Default)]
    pub enum Stance {
        #[default]
        Upright,
        /// Slow, silent and harder to see. A noise, a wound or an attack on them ends it.
        Sneaking,
    }
}

/// A rattling effigy, which enemies take for the player who threw it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decoy {
    pub at: Cell,
    pub thrown: Tick,
}

impl Decoy {
    /// When its thrower has another.
    pub fn next_ready(self, content: &Content, kit: Kit<'_>) -> Tick {
        self.thrown + content.rules.stealth.decoy.cooldown.times(1.0 / kit.factor(Stat::DecoyRate))
    }

    pub fn is_live(self, content: &Content, now: Tick) -> bool {
        now < self.thrown + content.rules.stealth.decoy.lasts
    }
}

impl PlayerBody {
    /// Standing, with a point of health and nothing else.
    pub fn blank(id: PlayerId, at: Cell) -> Self {
        Self {
            id,
            class: Text::default(),
            power: Power::default(),
            at,
            facing: Facing::default(),
            health: Hp::of(1.0),
            max_health: Hp::of(1.0),
            statuses: Statuses::default(),
            ammo: 0,
            dash_ready: Tick(0),
            ready: [Tick(0); AbilitySlot::COUNT],
            upgrades: Vec::new(),
            boosts: Boosts::default(),
            offer: Vec::new(),
            step_ready: Tick(0),
            chore: None,
            protected_until: Tick(0),
            seat: None,
            stance: Stance::Upright,
            decoy: None,
            weapon: None,
        }
    }

    pub fn kit<'a>(&'a self, content: &'a Content) -> Kit<'a> {
        content.kit(&self.class, &self.boosts, self.weapon.as_ref())
    }

    /// Their kit with each of their guns in hand, in the order that `Command::Wield` counts.
    pub fn kits<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Kit<'a>> {
        let kit = self.kit(content);
        content.guns_of(&self.class, &self.upgrades).into_iter().map(move |gun| Kit { gun, ..kit })
    }

    pub fn live_decoy(&self, content: &Content, now: Tick) -> Option<Decoy> {
        self.decoy.filter(|decoy| decoy.is_live(content, now))
    }

    pub fn decoy_ready(&self, content: &Content) -> Tick {
        self.decoy.map_or(Tick(0), |decoy| decoy.next_ready(content, self.kit(content)))
    }

    /// The gun that their seat gives them in place of their own.
    pub fn mounted_gun<'a>(&self, content: &'a Content) -> Option<&'a Ability> {
        self.seat
            .filter(|seat| seat.works_gun(content))
            .map(|seat| &content.model(seat.model).players_gun)
    }

    pub fn is_standing(&self) -> bool {
        self.health > Hp::ZERO
    }
}

/// What is left of an enemy that was killed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corpse {
    pub id: EnemyId,
    pub kind: KindId,
    pub at: Cell,
    pub fell: Tick,
    /// A host's body that no parasite has used up.
    pub raisable: bool,
    /// An enemy has come across it.
    #[serde(default)]
    pub is_found: bool,
}

/// A blast that is about to go off, and that hurts everybody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub centre: Cell,
    pub cells: Vec<Cell>,
    pub lands: Tick,
    /// The enemy whose attack it is. Its allies know of it, whether or not they see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<EnemyId>,
}

words! {
    pub enum Phase {
        Prepare,
        Commit,
        Release,
        Cancel,
    }
}

words! {
    pub enum Basis {
        Seen,
        Remembered,
        /// It sees a decoy, and takes that for its target.
        Decoy,
    }
}

words! {
    /// How an enemy holds its body. A mind asks for it afresh on every tick, so none outlives its cause.
    #[derive(Default)]
    pub enum Posture {
        #[default]
        Upright,
        /// Beside low cover, it neither sees nor is seen from the far side.
        Crouched,
        /// It sees no further than the next cell.
        Asleep,
        /// Shots pass over it.
        Burrowed,
        /// Behind its turret.
        Emplaced,
        /// Its cooldowns are shorter.
        Berserk,
    }
}
