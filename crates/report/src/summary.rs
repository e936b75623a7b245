//! A run in a few figures.

use std::collections::BTreeMap;

use serde::Serialize;
use skyholm_core::{ActorId, Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::body::Phase;
use skyholm_protocol::event::{Departure, Event, EventKind, Outcome};

use crate::finding::counted;
use crate::scene::Scene;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub from: Tick,
    pub to: Tick,
    /// `None` unless the run was won or lost in this time.
    pub outcome: Option<Outcome>,
    pub arrived: u32,
    pub killed: u32,
    pub retired: u32,
    /// Changes from one player to another.
    pub switches: u32,
    pub players: BTreeMap<PlayerId, PlayerSummary>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PlayerSummary {
    /// By at least one enemy.
    pub targeted: Ticks,
    /// Released at them.
    pub attacks: u32,
    pub damage: Hp,
    pub downs: u32,
}

impl Summary {
    pub(crate) fn note(&mut self, event: &Event) {
        match event.kind {
            EventKind::Outcome { outcome } => self.outcome = Some(outcome),
            EventKind::Spawn { id: ActorId::Enemy(_), .. } => self.arrived += 1,
            EventKind::Gone { id: ActorId::Enemy(_), why: Departure::Killed, .. } => {
                self.killed += 1;
            }
            EventKind::Gone { why: Departure::Retired, .. } => self.retired += 1,
            EventKind::Select { ref selection, .. }
                if selection.is_switch() && selection.previous.and(selection.target).is_some() =>
            {
                self.switches += 1;
            }
            EventKind::Attack { target, phase: Phase::Release, .. } => {
                self.player(target).attacks += 1;
            }
            EventKind::Damage { id: ActorId::Player(id), dealt, .. } => {
                self.player(id).damage += dealt;
            }
            EventKind::Down { id } => self.player(id).downs += 1,
            _ => {}
        }
    }

    pub(crate) fn pass_time(&mut self, scene: &Scene, span: Ticks) {
        self.to = scene.now;
        for id in scene.players.keys() {
            let is_targeted = scene.present().any(|enemy| enemy.target == Some(*id));
            self.player(*id).targeted += if is_targeted { span } else { Ticks::ZERO };
        }
    }

    fn player(&mut self, id: PlayerId) -> &mut PlayerSummary {
        self.players.entry(id).or_default()
    }

    /// A label and its figures, for each line.
    pub fn table(&self) -> Vec<(String, String)> {
        let Self { from, to, arrived, killed, retired, switches, .. } = *self;
        let outcome = self.outcome.map(|outcome| format!("; {outcome}")).unwrap_or_default();
        let whole = to.since(from);
        let rate = f64::from(switches) * 60.0 / whole.max(Ticks::SECOND).seconds();
        let run = [
            ("time", format!("{from} to {to} (ticks {} to {}){outcome}", from.0, to.0)),
            ("enemies", format!("{arrived} arrived, {killed} killed, {retired} retired")),
            ("switches", format!("{switches}, or {rate:.1} a minute")),
        ];
        let players = self.players.iter().map(|(id, player)| {
            let figures = format!(
                "targeted {:.0}% of the time; {}, {} damage, {}",
                player.targeted.share_of(whole.max(Ticks::ONE)) * 100.0,
                counted(player.attacks, "attack", "attacks"),
                player.damage,
                counted(player.downs, "down", "downs"),
            );
            (id.to_string(), figures)
        });
        run.into_iter().map(|(label, figures)| (label.to_owned(), figures)).chain(players).collect()
    }
}
