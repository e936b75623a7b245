//! A support's work: ranking allies to shield, keeping up with them, and leaving when there are none.

use skyholm_content::Links;
use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{EnemyBody, Linked};
use skyholm_protocol::decision::Ward;
use skyholm_protocol::event::EventKind;

use super::stand::nearest_sign;
use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;
use crate::squad::Peer;

/// Of a ward's score, beside its class weight.
const WOUNDS_WEIGHT: f32 = 0.3;
const NEARNESS_WEIGHT: f32 = 0.2;
/// Keeps a link from churning: a newcomer must be clearly the better choice.
const LINKED_BONUS: f32 = 0.3;
/// The share of its range within which a keeper stops following.
const CLOSE: f32 = 0.6;
/// A keeper that can walk makes no new link this close to the end of its range, where the
/// ward's next step would break it.
const SLACK: Metres = Metres(3.0);

impl Thought<'_, '_> {
    /// Ranks the allies in range at each routine selection, and at once when a link has broken.
    pub(super) fn review_wards(&mut self) {
        let Some(links) = self.kind.links.filter(|_| !self.mind.is_on_guard()) else { return };
        if self.is_party_down() {
            self.mind.conduct.wards.clear();
            self.mind.conduct.charge = None;
            return;
        }
        let conduct = &self.mind.conduct;
        let has_lost_one =
            conduct.wards.iter().any(|ward| ward.linked && !self.body.links.contains(&ward.id))
                || conduct.charge.is_some_and(|charge| self.allies.get(charge).is_none());
        if has_lost_one
            || conduct.stack.is_empty()
            || self.now().is_every(self.rules().aggro.period, self.body.id.0)
        {
            self.rank_wards(links);
        }
        self.intent.links = linked(&self.mind.conduct.wards);
    }

    fn rank_wards(&mut self, links: Links) {
        let (terrain, id, at) = (self.context.terrain, self.body.id, self.body.at);
        let is_eligible = |peer: &Peer<'_>| {
            !(peer.stranded || peer.on_guard)
                && self.kind.may_shield(&self.context.content[peer.kind])
                && peer.body.shielded_by.is_none_or(|by| by == id)
        };
        let would_last = |ally: &EnemyBody| {
            self.body.links.contains(&ally.id)
                || self.is_held()
                || !terrain.is_joined(at, ally.at)
                || at.distance(ally.at).0 <= (links.range.0 - SLACK.0).max(links.range.0 * CLOSE)
        };
        let near = self
            .allies
            .near(self.body, links.range)
            .filter(|peer| is_eligible(peer) && would_last(peer.body));
        let mut ranked: Vec<_> =
            near.map(|peer| (self.appraise(peer.body), peer.body.at)).collect();
        ranked.sort_unstable_by(|(a, _), (b, _)| b.score.total_cmp(&a.score).then(a.id.cmp(&b.id)));
        let in_line = ranked.into_iter().filter(|(_, cell)| links.spans(terrain, at, *cell));
        let mut wards: Vec<Ward> =
            in_line.map(|(ward, _)| ward).take(2 * usize::from(links.most) + 2).collect();
        for (rank, ward) in wards.iter_mut().enumerate() {
            ward.linked = rank < links.most.into();
        }
        let is_reachable =
            |peer: &Peer<'_>| is_eligible(peer) && terrain.is_joined(at, peer.body.at);
        let nearest = || self.allies.nearest(self.body, is_reachable).map(|ally| ally.id);
        self.mind.conduct.charge = wards.first().map(|ward| ward.id).or_else(nearest);
        if linked(&wards) != linked(&self.mind.conduct.wards) {
            self.log.push(EventKind::Wards { id, candidates: wards.clone() });
        }
        self.mind.conduct.wards = wards.into();
    }

    fn appraise(&self, ally: &EnemyBody) -> Ward {
        let (rules, kind) = (&self.rules().aggro, &self.context.content[ally.kind]);
        let distance = self.body.at.distance(ally.at);
        let (worth, wounds) =
            (rules.class_weights.of(kind.class).0, 1.0 - ally.health.share_of(kind.health));
        let bonus = if self.body.links.contains(&ally.id) { LINKED_BONUS } else { 0.0 };
        let score = worth
            + wounds * WOUNDS_WEIGHT
            + rules.aggressiveness.nearness_at(distance) * NEARNESS_WEIGHT
            + bonus;
        Ward { id: ally.id, score, worth, wounds, distance, linked: false }
    }
}

fn linked(wards: &[Ward]) -> Linked {
    let mut ids: Linked = wards.iter().filter(|ward| ward.linked).map(|ward| ward.id).collect();
    ids.sort();
    ids
}

pub(super) struct Support;

impl Behaviour for Support {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Engage, BehaviourName::Support]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.conduct.charge.is_some()
    }

    /// It follows its charge, never the player, and stops well inside its range.
    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (terrain, at) = (it.context.terrain, it.body.at);
        let Some((links, ally)) =
            it.kind.links.zip(it.mind.conduct.charge.and_then(|id| it.allies.get(id)))
        else {
            return Flow::Running;
        };
        let is_close = links.spans(terrain, at, ally.at)
            && at.is_within(Metres(links.range.0 * CLOSE), ally.at);
        if is_close || !terrain.is_joined(at, ally.at) || it.go(ally.at.into()) == Progress::Failed
        {
            it.face(ally.at);
            it.stand_aside(HoldPurpose::Support);
        }
        Flow::Running
    }
}

/// A support that has given up gets out of the sight of the players that it knows of.
pub(super) struct Withdraw;

impl Behaviour for Withdraw {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Stranded, BehaviourName::Withdraw]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.stranding.is_stranded() && it.kind.attacks.is_empty()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (terrain, at, sight) = (it.context.terrain, it.body.at, it.rules().party.sight);
        let known = it.mind.knowledge.records().map(|(_, record)| record.latest.at);
        let eyes: Vec<Cell> = known.chain(nearest_sign(it)).collect();
        let is_seen = |cell: Cell| {
            eyes.iter().any(|eye| cell.is_within(sight, *eye) && terrain.sees(*eye, cell))
        };
        let distance = |cell: Cell| {
            eyes.iter().map(|eye| eye.distance(cell)).fold(Metres(f32::MAX), Metres::min).0
        };
        if it.mind.legs.claim().is_none() && is_seen(at) {
            // Any hidden cell beats every seen one, and of those the furthest is the best.
            it.seek(|_, cell, walk| {
                Some(if is_seen(cell) { sight.0 * 10.0 - distance(cell) } else { walk.0 })
            })
            .ok();
        }
        match it.follow() {
            Progress::Arrived | Progress::Failed => Flow::Over(it.rules().positioning.reassess),
            Progress::Moving | Progress::Waiting => Flow::Running,
        }
    }
}
