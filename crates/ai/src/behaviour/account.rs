//! Notes taken for the inspector while the watched enemy decides. Any other pays one comparison.

use skyholm_content::{Attack, AttackSlot, Usage};
use skyholm_core::terrain::Length;
use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::Status;
use skyholm_protocol::decision_trace::{Considered, DecisionTrace, Hindrance};

use super::aim::aimed;
use super::{Behaviour, Thought, list, needs};

impl Thought<'_, '_> {
    fn note<T>(&mut self, find: impl FnOnce(&Self) -> T, keep: impl FnOnce(&mut DecisionTrace, T)) {
        if self.log.watched() == Some(self.body.id) {
            let found = find(self);
            if let Some(account) = self.log.decision_trace_of(self.body.id) {
                keep(account, found);
            }
        }
    }

    pub(super) fn note_choice(&mut self, index: usize, behaviour: &dyn Behaviour) {
        let consider = |it: &Self| {
            let name = behaviour.stack().iter().rfind(|name| **name != BehaviourName::Null);
            let name = name.copied().unwrap_or(BehaviourName::Null);
            let rests = it.mind.conduct.resting.iter().filter(|(which, _)| *which == index);
            let is_relevant = behaviour.is_relevant(it);
            let (conditions, otherwise) = needs::of(name, list::is_common(index));
            let unmet = conditions.iter().find_map(|need| need.lack(it));
            Considered {
                name,
                rests_until: rests.map(|(_, until)| *until).max().filter(|end| it.now() < *end),
                is_relevant,
                unmet: unmet.or((!is_relevant).then_some(otherwise)),
            }
        };
        self.note(consider, |account, choice| account.choices.push(choice));
    }

    pub(super) fn note_attacks(&mut self) {
        let review = |it: &Self| {
            let kit = it.kit(Usage::Ordinary);
            kit.map(|(slot, attack)| (slot, it.hindrance(slot, attack))).collect()
        };
        self.note(review, |account, attacks| account.attacks = attacks);
    }

    pub fn note_places(
        &mut self,
        cells: &[(Cell, Length)],
        cost: &dyn Fn(&Self, Cell, Metres) -> Option<f32>,
    ) {
        let score = |it: &Self| {
            let scored =
                |&(cell, walk): &(Cell, Length)| Some((cell, cost(it, cell, walk.metres())?));
            cells.iter().filter_map(scored).collect()
        };
        self.note(score, |account, places| account.places = places);
    }

    /// Names what makes `may_use` or `aimed` refuse.
    fn hindrance(&self, slot: AttackSlot, attack: &Attack) -> Option<Hindrance> {
        let (body, now) = (self.body, self.now());
        let Some(quarry) = self.quarry else { return Some(Hindrance::NoTarget) };
        let Some(watch) = quarry.record.watch else { return Some(Hindrance::Unseen) };
        let (distance, ready) = (body.at.distance(watch.at), body.ready[slot.index()]);
        let reacts = watch.since + self.rules().perception.reaction;
        let is_aimed = aimed(self.context, body, slot, quarry.player, &quarry.record).is_some();
        Some(match (self.may_use(slot), is_aimed) {
            (true, true) => return None,
            (false, _) if self.kind.phase(body.health) < attack.from_phase => {
                Hindrance::LaterPhase(attack.from_phase)
            }
            (_, false) if distance > attack.max_range => Hindrance::TooFar(distance),
            (_, false) if distance < attack.min_range => Hindrance::TooNear(distance),
            (_, false) if !attack.reaches(self.context.terrain, body.at, watch.at) => {
                Hindrance::NoLine
            }
            (_, false) if now < reacts => Hindrance::Reacting(reacts),
            (_, false) => Hindrance::NoRunUp,
            _ if now < ready.max(body.recovers) => Hindrance::Cooldown(ready.max(body.recovers)),
            _ if body.statuses.has(Status::Overheated, now) => Hindrance::Overheated,
            _ => Hindrance::Withheld,
        })
    }
}
