//! Who is in play and what they are doing, as far as the events have told.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{Phase, Status};
use skyholm_protocol::decision::{Reason, Selection};
use skyholm_protocol::event::{Departure, Event, EventKind};

use crate::finding::{Finding, FindingKind};

/// A wait for a token is a turn in a queue while others start attacks at least this often.
const TURN: Ticks = Ticks(40);

#[derive(Default)]
pub struct Scene {
    pub now: Tick,
    pub players: BTreeMap<PlayerId, Player>,
    /// The departed stay a while, since their shots may still be in the air.
    pub enemies: BTreeMap<EnemyId, Enemy>,
}

#[derive(Default)]
pub struct Player {
    pub at: Cell,
    pub moved: Option<Tick>,
    /// When an attack on them last began.
    pub attacked: Option<Tick>,
    pub is_down: bool,
    pub cloaked_until: Tick,
}

pub struct Enemy {
    pub id: EnemyId,
    pub kind: Text,
    pub at: Cell,
    pub target: Option<PlayerId>,
    /// Of its last selection.
    /// A taunt or a script gave it its target, whether or not that still binds it.
    pub was_drawn: bool,
    /// Whom its last selection could have chosen.
    pub eligible: BTreeSet<PlayerId>,
    pub in_sight: BTreeSet<PlayerId>,
    pub stack: Vec<BehaviourName>,
    pub hold: Option<(HoldPurpose, Tick)>,
    /// It has been refused a token since it last attacked.
    pub wants_token: bool,
    pub has_attacked: bool,
    pub rooted_until: Tick,
    pub stunned_until: Tick,
    pub gone: Option<(Tick, Departure)>,
}

impl Scene {
    pub fn apply(&mut self, Event { tick, kind }: &Event) {
        match *kind {
            EventKind::Stage { .. } => self.enemies.clear(),
            EventKind::Spawn { id: ActorId::Player(id), at, .. } => {
                self.players.insert(id, Player { at, ..Player::default() });
            }
            EventKind::Spawn { id: ActorId::Enemy(id), ref kind, at, .. } => {
                self.enemies.insert(id, Enemy::new(id, kind.clone(), at));
            }
            EventKind::Gone { id: ActorId::Player(id), .. } => _ = self.players.remove(&id),
            EventKind::Move { id: ActorId::Player(id), to, .. } => {
                self.edit(id, |player| (player.at, player.moved) = (to, Some(*tick)));
            }
            EventKind::Down { id } => self.edit(id, |player| player.is_down = true),
            EventKind::Revive { id, .. } => self.edit(id, |player| player.is_down = false),
            EventKind::Status { id: ActorId::Player(id), status: Status::Cloaked, until } => {
                self.edit(id, |player| player.cloaked_until = until);
            }
            EventKind::Attack { target, phase: Phase::Prepare, .. } => {
                self.edit(target, |player| player.attacked = Some(*tick));
            }
            _ => {}
        }
        if let Some(enemy) = doer(kind).and_then(|id| self.enemies.get_mut(&id)) {
            enemy.apply(*tick, kind);
        }
    }

    fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(&id) {
            change(player);
        }
    }

    pub fn present(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.values().filter(|enemy| enemy.gone.is_none())
    }

    /// `None` also if that player is down.
    pub fn target_of(&self, enemy: &Enemy) -> Option<(PlayerId, &Player)> {
        let id = enemy.target?;
        self.players.get(&id).filter(|player| !player.is_down).map(|player| (id, player))
    }

    pub fn is_lately(&self, tick: Option<Tick>, span: Ticks) -> bool {
        tick.is_some_and(|tick| self.now.since(tick) <= span)
    }

    /// It is kept from attacking because others are, which is what tokens are for.
    pub fn waits_its_turn(&self, enemy: &Enemy) -> bool {
        enemy.wants_token
            && self
                .target_of(enemy)
                .is_some_and(|(_, target)| self.is_lately(target.attacked, TURN))
    }
}

/// The enemy that does what an event tells of, or whose state it changes.
pub fn doer(kind: &EventKind) -> Option<EnemyId> {
    match *kind {
        EventKind::Move { id, .. }
        | EventKind::Gone { id, .. }
        | EventKind::Status { id, .. }
        | EventKind::Seat { id, .. }
        | EventKind::Damage { source: id, .. } => id.enemy(),
        EventKind::Sight { id, .. }
        | EventKind::Select { id, .. }
        | EventKind::Behaviour { id, .. }
        | EventKind::Hold { id, .. }
        | EventKind::TokenRefused { id, .. }
        | EventKind::Attack { id, .. }
        | EventKind::Link { id, .. } => Some(id),
        _ => None,
    }
}

impl Enemy {
    fn new(id: EnemyId, kind: Text, at: Cell) -> Self {
        Self {
            id,
            kind,
            at,
            target: None,
            was_drawn: false,
            eligible: BTreeSet::new(),
            in_sight: BTreeSet::new(),
            stack: Vec::new(),
            hold: None,
            wants_token: false,
            has_attacked: false,
            rooted_until: Tick(0),
            stunned_until: Tick(0),
            gone: None,
        }
    }

    fn apply(&mut self, tick: Tick, kind: &EventKind) {
        match *kind {
            EventKind::Move { to, .. } => (self.at, self.hold) = (to, None),
            EventKind::Gone { why, .. } => self.gone = Some((tick, why)),
            EventKind::Sight { of, seen: true, .. } => _ = self.in_sight.insert(of),
            EventKind::Sight { of, seen: false, .. } => _ = self.in_sight.remove(&of),
            EventKind::Select { ref selection, .. } => self.select(selection),
            EventKind::Behaviour { ref stack, .. } => self.stack.clone_from(stack),
            EventKind::Hold { purpose, until, .. } => {
                self.hold = Some((purpose, until));
                self.wants_token |= purpose == HoldPurpose::Token;
            }
            EventKind::TokenRefused { .. } => self.wants_token = true,
            EventKind::Attack { .. } => (self.wants_token, self.has_attacked) = (false, true),
            EventKind::Status { status: Status::Rooted, until, .. } => self.rooted_until = until,
            EventKind::Status { status: Status::Stunned, until, .. } => self.stunned_until = until,
            _ => {}
        }
    }

    fn select(&mut self, selection: &Selection) {
        let is_forced = matches!(selection.reason, Reason::Taunt | Reason::Script);
        self.was_drawn = is_forced || (self.was_drawn && !selection.is_switch());
        self.target = selection.target;
        let eligible = selection.candidates.iter().filter(|candidate| candidate.eligible);
        self.eligible.clear();
        self.eligible.extend(eligible.map(|candidate| candidate.id));
    }

    pub fn is_in(&self, behaviours: &[BehaviourName]) -> bool {
        self.stack.iter().any(|name| behaviours.contains(name))
    }

    pub fn holds_for(&self, now: Tick) -> Option<HoldPurpose> {
        self.hold.filter(|(_, until)| now <= *until).map(|(purpose, _)| purpose)
    }

    /// A finding against it, whose sentence goes on with `deed`.
    pub fn blame(
        &self,
        kind: FindingKind,
        (from, to): (Tick, Tick),
        severity: Ticks,
        deed: fmt::Arguments<'_>,
    ) -> Finding {
        let text = format!("{} ({}) {deed}.", self.id, self.kind);
        Finding { kind, id: self.id.into(), enemy: self.id, from, to, severity, text }
    }
}
