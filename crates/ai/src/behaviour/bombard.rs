//! Anchored, indirect fire at the last cell where the squad saw its target.

use skyholm_content::Usage;
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

pub(super) struct Bombard {
    pub range: Metres,
    pub window: Ticks,
    pub crowded: Metres,
    pub patience: Ticks,
}

impl Behaviour for Bombard {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Engage, BehaviourName::Bombard]
    }

    /// The window runs from the sighting, so nothing but a new one restarts it. A lob needs no
    /// route and no view of its own: a spotter and a trajectory are enough.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.quarry.and_then(|quarry| quarry.record.spotted).is_some_and(|(aim, when)| {
            it.now().since(when) < self.window
                && (it.reachable_quarry().is_some() || has_trajectory(it, aim))
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((quarry, (aim, _))) =
            it.quarry.and_then(|quarry| Some((quarry, quarry.record.spotted?)))
        else {
            return Flow::Running;
        };
        it.face(aim);
        it.bid(Usage::Ordinary, Some(self.window));
        if let Some(intruder) = self.intruder(it) {
            self.unanchor(it, intruder);
        }
        if it.step() == Step::Escaping
            && matches!(it.follow(), Progress::Moving | Progress::Waiting)
        {
            return Flow::Running;
        }
        if has_trajectory(it, aim) {
            it.release_claim();
            it.stand_aside(it.poise());
        } else {
            it.take_lane(&quarry, aim, self.range);
        }
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.mind.conduct.crowded_since = None;
    }
}

fn has_trajectory(it: &Thought<'_, '_>, aim: Cell) -> bool {
    it.kind.kit(Usage::Ordinary).any(|(_, lob)| lob.reaches(it.context.terrain, it.body.at, aim))
}

impl Bombard {
    /// The nearest player that it perceives close by, once one has been for long enough.
    fn intruder(&self, it: &mut Thought<'_, '_>) -> Option<Cell> {
        let (context, at) = (it.context, it.body.at);
        let records =
            it.mind.knowledge.records().filter(|(player, _)| context.is_standing(*player));
        let fresh = records
            .map(|(_, record)| record.latest)
            .filter(|it| context.now.since(it.observed) <= Ticks::SECOND);
        let nearest = fresh
            .map(|it| it.at)
            .filter(|cell| cell.is_within(self.crowded, at))
            .min_by_key(|cell| cell.gap(at));
        let conduct = &mut it.mind.conduct;
        conduct.crowded_since = nearest.and(conduct.crowded_since.or(Some(context.now)));
        nearest.filter(|_| {
            conduct.crowded_since.is_some_and(|since| context.now.since(since) >= self.patience)
        })
    }

    fn unanchor(&self, it: &mut Thought<'_, '_>, intruder: Cell) {
        let (rules, at) = (&it.rules().positioning, it.body.at);
        if it.mind.legs.claim().is_some() || it.now() < it.mind.conduct.escape_ready {
            return;
        }
        let away = it.seek(|it, cell, walk| {
            let gained = cell.distance(intruder).min(self.range).0 - at.distance(intruder).0;
            (walk <= rules.escape && gained > 0.0).then(|| it.crowding(cell) - gained)
        });
        if away.is_ok() {
            it.mind.conduct.escape_ready = it.now() + rules.escape_cooldown;
            it.impulse(ImpulseName::Unanchor);
            it.set_step(Step::Escaping);
        }
    }
}
