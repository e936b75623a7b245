//! One tick's business, by each enemy's place.

use skyholm_core::{EnemyId, PerPlayer};
use skyholm_protocol::encounter::Report;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::percept::{AiContext, Percept};

use super::crowd::Place;
use super::slot::Slot;
use super::squad::Peer;

/// Filled in as each enemy senses. After that, only those with something to do are visited.
pub(super) struct Agenda<'a> {
    pub calls: Vec<Call>,
    pub peers: Vec<Peer<'a>>,
    pub intents: Vec<(EnemyId, Intent)>,
    pub reports: Vec<Report>,
    /// The threat on each player from the enemies that have them as target.
    pub density: PerPlayer<f32>,
}

/// What is wanted of an enemy before anyone acts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    Nothing,
    /// Its pack or the inspector wants to know how it stands.
    Answer,
    ChooseTarget,
}

impl<'a> Agenda<'a> {
    pub fn new(enemies: usize) -> Self {
        Self {
            calls: Vec::with_capacity(enemies),
            peers: Vec::with_capacity(enemies),
            intents: Vec::with_capacity(enemies),
            reports: Vec::with_capacity(enemies),
            density: PerPlayer::default(),
        }
    }

    /// In id order.
    #[inline]
    pub fn enter(
        &mut self,
        slot: &Slot,
        percept: &'a Percept,
        is_watched: bool,
        context: AiContext<'_>,
    ) {
        let (rules, outward) = (&context.content.rules.aggro, slot.outward());
        self.calls.push(
            if slot.resolve.is_none() || context.now.is_every(rules.period, slot.id.0) {
                Call::ChooseTarget
            } else if outward.is_ambushing || is_watched {
                Call::Answer
            } else {
                Call::Nothing
            },
        );
        self.peers.push(Peer::new(&percept.body, *outward));
        self.intents.push((slot.id, slot.resolve.map(|it| it.intent(percept)).unwrap_or_default()));
        self.reports.push(slot.report());
        if let Some(target) = outward.target {
            let class = context.content[percept.body.kind].class;
            *self.density.get_or(target, || 0.0) += rules.class_weights.of(class).0;
        }
    }

    /// Once it has chosen its target.
    pub fn amend(&mut self, place: Place, slot: &Slot) {
        self.peers[place] = Peer::new(self.peers[place].body, *slot.outward());
        self.reports[place] = slot.report();
    }
}
