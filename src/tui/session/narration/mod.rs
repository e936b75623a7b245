//! Puts a tick's events into words, leaving out whatever the party did not perceive.

mod alarm;
mod barks;
mod party;
mod vehicles;

use barks::Bark;
pub use barks::BarkCooldown;
use skyholm_content::{Content, Input};
use skyholm_core::{ActorId, Cell, EnemyId, Hp, PlayerId, Tick, capitalised};
use skyholm_lab::{Ballot, Term};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::{Chore, Phase, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::decision::{Channel, Evidence, Reason, Relay, Selection};
use skyholm_protocol::event::{Arrival, Departure, Event, EventKind, PursuitLimit};
use skyholm_protocol::view::{PartyView, SeenEnemy};
use skyholm_seats::{Flash, Journal, Tone};
use vehicles::VehicleNews;

use crate::tui::shared::wording;

pub struct Narrator<'a> {
    pub content: &'a Content,
    /// The party's view on each side of the tick.
    pub before: &'a PartyView,
    pub after: &'a PartyView,
    pub commands: &'a [(PlayerId, Command)],
    /// Bots, and people under a standing order. Their routine is left out.
    pub automatic: &'a [PlayerId],
    pub journal: &'a mut Journal,
    pub bark_cooldown: &'a mut BarkCooldown,
}

type LogLine = Option<(Tone, String)>;

impl<'a> Narrator<'a> {
    pub fn narrate(&mut self, events: &[Event]) {
        self.journal.meet(&self.after.enemies, self.after.now);
        self.journal.note_watchers(self.after);
        for (index, event) in events.iter().enumerate() {
            self.record_effects(&event.kind);
            let told = match event.kind {
                EventKind::Damage { id, source, .. } => self.hit(source, id, index, events),
                EventKind::Seat { id, vehicle, role } => self
                    .name(id)
                    .and_then(|name| self.vehicles().of_seat(id, &name, vehicle, role, events)),
                EventKind::Vehicle { ref kind, change, at, .. } => {
                    self.vehicles().of_vehicle(kind, change, at)
                }
                EventKind::Ability { id, ref name, .. }
                    if self.vehicles().is_mounted_gun(id, name) =>
                {
                    None
                }
                _ => self
                    .of_enemy(&event.kind)
                    .or_else(|| party::of_party(&event.kind))
                    .or_else(|| self.of_alarm(&event.kind, events)),
            };
            let told =
                told.filter(|(tone, _)| *tone != Tone::Routine || !self.is_automatic(&event.kind));
            if let Some((tone, text)) = told {
                self.journal.write(event.tick, tone, &capitalised(&text));
            } else {
                self.bark(&event.kind, event.tick);
            }
        }
        if let Some((tone, text)) = party::of_beacon(self.before.beacon, self.after.beacon) {
            self.journal.write(self.before.now, tone, &text);
        }
        self.journal.targets.retain(|id, _| self.after.enemies.iter().any(|enemy| enemy.id == *id));
    }

    fn is_automatic(&self, event_kind: &EventKind) -> bool {
        match *event_kind {
            EventKind::Damage { source: ActorId::Player(id), .. }
            | EventKind::Deed { id, .. }
            | EventKind::Ability { id, .. }
            | EventKind::Relic { id, on: Some(_), .. }
            | EventKind::Wield { id, .. }
            | EventKind::Refused { id, .. } => self.automatic.contains(&id),
            _ => false,
        }
    }

    fn of_alarm(&self, event_kind: &EventKind, events: &[Event]) -> LogLine {
        alarm::news(event_kind, events, self.after.alarm.level, &|id| {
            Some((self.name(id)?, self.seen(id)?))
        })
    }

    fn vehicles(&self) -> VehicleNews<'a> {
        VehicleNews { content: self.content, before: self.before, after: self.after }
    }

    fn record_effects(&mut self, event_kind: &EventKind) {
        match *event_kind {
            EventKind::Select { id, selection: Selection { target: Some(target), .. } } => {
                self.journal.targets.insert(id, target);
            }
            EventKind::Select { id, .. } => drop(self.journal.targets.remove(&id)),
            EventKind::Shot { id, from, to } => {
                let end = self.end_of_shot(id, from, to);
                self.journal.flashes.extend(end.map(|to| Flash::Tracer { from, to }));
            }
            EventKind::Gone {
                id: ActorId::Enemy(id),
                why: Departure::Killed | Departure::Burst,
                ..
            } => {
                self.journal.flashes.extend(self.seen(id).map(|enemy| Flash::Death(enemy.at)));
            }
            EventKind::Blast { ref cells, .. } | EventKind::Ability { ref cells, .. }
                if !cells.is_empty() =>
            {
                let seen = cells.iter().copied().filter(|cell| self.after.visible.contains(*cell));
                self.journal.flashes.push(Flash::Blast(seen.collect()));
            }
            EventKind::Grenade { from, at, .. } => {
                self.journal.flashes.push(Flash::Tracer { from, to: at });
            }
            EventKind::Damage { id: ActorId::Player(id), source: ActorId::Enemy(by), .. } => {
                if let (Some(enemy), Some(body)) = (self.seen(by), self.after.player(id)) {
                    self.journal.flashes.push(Flash::Tracer { from: enemy.at, to: body.at });
                }
            }
            EventKind::Impact { attack, .. }
            | EventKind::Attack { attack, phase: Phase::Release, .. } => {
                let [was, is] = [self.before, self.after]
                    .map(|view| view.telegraphs.iter().find(|mark| mark.attack == attack));
                if let (Some(spent), None) = (was, is) {
                    self.journal.flashes.push(Flash::Blast(spent.cells.clone()));
                }
            }
            EventKind::Stage { .. } => {
                self.journal.flashes.clear();
                self.journal.forget_ghosts();
            }
            EventKind::Evidence {
                id,
                evidence: Evidence { relay: Some(Relay { by, channel: Channel::Scream, .. }), .. },
                ..
            } => {
                let flash = self
                    .seen(by)
                    .zip(self.seen(id))
                    .map(|(screamer, hearer)| Flash::Scream { from: screamer.at, to: hearer.at });
                if let Some(flash) = flash.filter(|flash| !self.journal.flashes.contains(flash)) {
                    self.journal.flashes.push(flash);
                }
            }
            EventKind::Decoy { id, at, .. } => {
                self.journal.flashes.extend(
                    self.before.player(id).map(|body| Flash::Tracer { from: body.at, to: at }),
                );
            }
            _ => {}
        }
    }

    fn bark(&mut self, event_kind: &EventKind, now: Tick) {
        if let Some((id, bark)) = Bark::of(event_kind)
            && let Some(enemy) = self.after.enemies.iter().find(|enemy| enemy.id == id)
            && self.bark_cooldown.allows(id, now)
        {
            let name = wording::enemy(self.content, self.journal, enemy);
            let words = bark.words(&format!("The {name}"), self.content[enemy.kind].voice);
            self.journal.write(now, Tone::Bark, &words);
        }
    }

    /// A shot that stopped in an unseen enemy would give that enemy's cell away, so any that did
    /// not stop in a seen one is drawn as it was aimed.
    fn end_of_shot(&self, shooter: PlayerId, from: Cell, stop: Cell) -> Option<Cell> {
        if self.before.enemy_at(stop).is_some() {
            return Some(stop);
        }
        let command =
            self.commands.iter().find(|(id, _)| *id == shooter).map(|(_, command)| *command);
        let ((Some(Command::Fire(aim) | Command::Use(_, aim)), _)
        | (_, Some((Chore::Ability(_, aim), _)))) = (command, self.before.player(shooter)?.chore)
        else {
            return None;
        };
        Some(self.before.terrain.flight(from, from, aim, 0).stopped_by.unwrap_or(aim))
    }

    fn seen(&self, id: EnemyId) -> Option<&'a SeenEnemy> {
        let views = [self.after, self.before].into_iter();
        views
            .flat_map(|view| view.enemies.iter().chain(&view.wildlife))
            .find(|enemy| enemy.id == id)
    }

    /// `None` for an enemy out of sight.
    fn name(&self, id: impl Into<ActorId>) -> Option<String> {
        match id.into() {
            ActorId::Player(id) => Some(id.to_string()),
            ActorId::Enemy(id) => {
                Some(format!("the {}", wording::enemy(self.content, self.journal, self.seen(id)?)))
            }
        }
    }

    /// All the hits of one attacker on one victim, such as a burst's, are told at the first.
    fn hit(&self, attacker: ActorId, victim: ActorId, index: usize, events: &[Event]) -> LogLine {
        let amount = |event: &Event| match event.kind {
            EventKind::Damage { id, source, dealt, health, .. }
                if (source, id) == (attacker, victim) =>
            {
                Some((dealt, health))
            }
            _ => None,
        };
        if events[..index].iter().any(|event| amount(event).is_some()) {
            return None;
        }
        let total: Hp = events.iter().filter_map(amount).map(|(dealt, _)| dealt).sum();
        let fatal = events.iter().filter_map(amount).any(|(_, left)| left == Hp::ZERO);
        let by = self.name(attacker).unwrap_or_else(|| "something unseen".to_owned());
        let (whom, total) = (self.name(victim)?, wording::points(total));
        let is_ram = self.vehicles().is_ram(attacker, &events[index].kind);
        let (hits, kills) = if is_ram { ("rams", "runs down") } else { ("hits", "kills") };
        Some(match victim {
            ActorId::Player(_) => (Tone::Danger, format!("{by} {hits} {whom} for {total}.")),
            ActorId::Enemy(_) if attacker.enemy().is_some() && !fatal => {
                (Tone::Good, format!("{by} hits its ally, {whom}, for {total}."))
            }
            ActorId::Enemy(_) if fatal => (Tone::Good, format!("{by} {kills} {whom}.")),
            ActorId::Enemy(_) => (Tone::Routine, format!("{by} {hits} {whom} for {total}.")),
        })
    }

    fn of_enemy(&self, event_kind: &EventKind) -> LogLine {
        let (id, tone, deed) = match *event_kind {
            EventKind::Select { id, ref selection } => return self.turn(id, selection),
            EventKind::Relic { id, ref name, on: Some(enemy) } => {
                return Some((
                    Tone::Routine,
                    format!("{id}'s {name} works on {}.", self.name(enemy)?),
                ));
            }
            EventKind::Recovery { id, response } => (id, Tone::Routine, recovery(response)?),
            EventKind::BossPhase { id, ref cue, .. } => {
                return self.seen(id).map(|_| (Tone::Turn, cue.to_string()));
            }
            EventKind::Grenade { stuck_to: Some(id), .. } => {
                (id, Tone::Good, "has a grenade stuck to it")
            }
            EventKind::Potshot { id, .. } => (id, Tone::Bark, "fires into the fallen"),
            EventKind::Status { id: ActorId::Enemy(id), status: Status::Overheated, .. } => {
                (id, Tone::Good, "overheats")
            }
            EventKind::Spawn { id: ActorId::Enemy(id), cause: Arrival::Summoned, .. } => {
                (id, Tone::Danger, "is summoned")
            }
            EventKind::Spawn { id: ActorId::Enemy(id), cause: Arrival::Raised, .. } => {
                (id, Tone::Danger, "rises again")
            }
            EventKind::Spawn { id: ActorId::Enemy(id), cause: Arrival::Ejected, .. } => {
                (id, Tone::Routine, "crawls out of its host")
            }
            EventKind::Staggered { id, .. } => (id, Tone::Good, "is staggered"),
            EventKind::ShieldBroken { id } => (id, Tone::Good, "loses its shield"),
            EventKind::PursuitEnd { id, why: Some(PursuitLimit::NoProgress), .. } => {
                (id, Tone::Good, "gives up the chase: it was gaining no ground")
            }
            EventKind::PursuitEnd { id, .. } => {
                (id, Tone::Good, "gives up the chase: it has run too long without a hit")
            }
            EventKind::Dazed { id: ActorId::Enemy(id) } => {
                (id, Tone::Good, "is slammed to a stop, and dazed")
            }
            EventKind::Gone { id: ActorId::Enemy(id), why: Departure::Burst, .. } => {
                (id, Tone::Routine, "bursts")
            }
            _ => return None,
        };
        Some((tone, format!("{} {deed}.", self.name(id)?)))
    }

    fn turn(&self, id: EnemyId, selection: &Selection) -> LogLine {
        let to = selection.target?;
        let motive = self.motive(id, selection);
        let Some(from) = selection.previous else {
            return Some((Tone::Turn, format!("{} singles out {to}{}.", self.name(id)?, motive?)));
        };
        let why = match selection.reason {
            Reason::Outscored => motive.unwrap_or_default(),
            Reason::RangeThreat | Reason::RangeFarThreat => format!(", stung by {to}'s fire"),
            Reason::MeleeThreat => format!(", stung by {to}'s blade"),
            Reason::Taunt => ", taunted".to_owned(),
            Reason::Blocked => ", who is in its way".to_owned(),
            _ => String::new(),
        };
        let name = self.name(id).filter(|_| from != to)?;
        Some((Tone::Turn, format!("{name} turns from {from} to {to}{why}.")))
    }

    /// What drew a kind that has tastes of its own, where the party can see that for itself.
    fn motive(&self, id: EnemyId, selection: &Selection) -> Option<String> {
        let enemy = self.seen(id)?;
        self.content[enemy.kind].choosing(enemy.health).considerations?;
        let who = match Ballot::of(selection).deciding_term()? {
            Term::Weighed(Input::Health) => "for their wounds",
            Term::Weighed(Input::Isolation) => "for where they stand",
            Term::Weighed(Input::Healing) => "for their healing",
            Term::Weighed(Input::Busy) => "whose hands are full",
            Term::Weighed(Input::FacingAway) => "for the way they face",
            _ => return None,
        };
        Some(format!(", {who}"))
    }
}

fn recovery(response: BehaviourName) -> Option<&'static str> {
    match response {
        BehaviourName::DodgeCounter => Some("dodges, and readies an answer"),
        BehaviourName::BlockCounter => Some("blocks, and readies an answer"),
        BehaviourName::Reposition => Some("shifts its ground to answer"),
        _ => None,
    }
}
