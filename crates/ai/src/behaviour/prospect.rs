//! Taking stock before any behaviour runs: is there anyone that it could go after?

use skyholm_core::Area;
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::encounter::Guidance;
use smallvec::SmallVec;

use super::Thought;
use crate::stranding::Prospect;

/// A guidance block that it can walk into or overlook.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub guidance: Guidance,
    pub way_in: Area,
    /// It has already swept this block and found nobody.
    pub swept: bool,
}

impl Thought<'_, '_> {
    pub(super) fn take_stock(&mut self) {
        let (rules, now) = (self.rules(), self.now());
        self.review_ambush();
        self.review_wards();
        self.review_errand();
        self.review_fight();
        // Its task may lag behind the guidance, and that block is not to be swept over and over.
        let task = self.task.map(|task| &task.guidance);
        let guidance = self.briefing.guidance.iter().chain(task);
        self.mind.stranding.forget_sweeps(&guidance, &rules.pursuit, now);
        if !self.reachable_quarry().is_some_and(|quarry| quarry.is_in_sight()) {
            self.lead = self.best_lead();
            self.sniper = self.mind.conduct.hurt_by.and_then(|(player, when)| {
                let record = *self.mind.knowledge.record(player)?;
                let approach = self.planner.atlas.approach(self.context, self.body, &record.latest);
                (approach.is_none() && self.context.is_standing(player))
                    .then_some((record.latest.at, when))
            });
        }
        let prospect = self.prospect();
        self.mind.stranding.update(self.body.id, prospect, &rules.pursuit, self.log);
        // Pinned down, it makes its attempt from where it is, or steady fire would keep it for ever.
        let is_pinned = matches!(self.mind.legs.hold, Some((HoldPurpose::Cover, _)));
        if is_pinned && self.mind.stranding.is_attempt_due(&rules.pursuit) {
            self.mind.stranding.count_attempt(self.body.id, &rules.pursuit, self.log);
        }
    }

    /// Lets a stale provocation go, and opens afresh what happens once in a fight.
    fn review_fight(&mut self) {
        let (now, limit) = (self.now(), self.rules().threat.recovery_limit);
        let has_trail = self.quarry.is_some_and(|quarry| quarry.record.is_lead(self.context));
        let conduct = &mut self.mind.conduct;
        conduct.composure.provoked.take_if(|(.., when)| now.since(*when) > limit);
        conduct.met = self.quarry.and(conduct.met.or(Some(now)));
        conduct.is_ready &= conduct.met.is_some();
        conduct.has_given_up &= !has_trail;
        conduct.has_stood_down &= !has_trail;
    }

    fn prospect(&mut self) -> Prospect {
        let is_exempt = self.is_party_down() || self.mind.post.is_some() || self.kind.is_harmless();
        let is_unarmed = self.kind.attacks.is_empty();
        let has_work = (is_unarmed && self.mind.conduct.charge.is_some())
            || (!is_unarmed
                && (self.lead.is_some_and(|lead| !lead.swept) || self.has_evidence_to_act_on()));
        let is_detained =
            matches!(self.mind.legs.hold, Some((HoldPurpose::Queue | HoldPurpose::Planning, _)));
        if is_exempt || has_work {
            Prospect::Some
        } else if self.is_held() || is_detained || self.is_perched() || self.body.seat.is_some() {
            Prospect::Excused
        } else if is_unarmed {
            Prospect::NoAlly
        } else {
            Prospect::None
        }
    }

    pub(super) fn has_evidence_to_act_on(&mut self) -> bool {
        let (context, body, mind, atlas) =
            (self.context, self.body, &*self.mind, &mut *self.planner.atlas);
        mind.knowledge.records().filter(|(player, _)| context.is_standing(*player)).any(
            |(player, record)| {
                // More noise from where it has already looked shows no new way to get there.
                let is_echo = !record.latest.is_exact()
                    && record.checked.is_some_and(|check| check.at == record.latest.at);
                mind.pursuit.is_barred(player, context.now)
                    || (record.is_lead(context)
                        && !is_echo
                        && atlas.approach(context, body, &record.latest).is_some())
            },
        )
    }

    /// Its squad's block if that will do, else the nearest other; and only then one already swept.
    fn best_lead(&mut self) -> Option<Lead> {
        let task = self.task.map(|task| task.guidance);
        let own = task.and_then(|guidance| self.lead_for(guidance));
        if own.is_some_and(|lead| !lead.swept) {
            return own;
        }
        let mut others = SmallVec::<[_; 4]>::from_slice(&self.briefing.guidance);
        others.retain(|other| task.is_none_or(|task| task.player != other.player));
        others.sort_by_key(|other| other.block.centre().gap(self.body.at));
        let mut again: SmallVec<[_; 4]> = own.into_iter().collect();
        for guidance in others {
            match self.lead_for(guidance) {
                Some(lead) if !lead.swept => return Some(lead),
                lead => again.extend(lead),
            }
        }
        again.into_iter().min_by_key(|lead| self.mind.stranding.swept_at(lead.guidance.block))
    }

    fn lead_for(&mut self, guidance: Guidance) -> Option<Lead> {
        let (context, body, atlas) = (self.context, self.body, &mut *self.planner.atlas);
        let Guidance { player, block } = guidance;
        // It need not search a block when it knows that the player is in it, and out of reach.
        let is_accounted_for = self.mind.knowledge.record(player).is_some_and(|record| {
            let evidence =
                record.sighting.filter(|_| !record.latest.is_exact()).unwrap_or(record.latest);
            evidence.is_exact()
                && block.contains(evidence.at)
                && atlas.approach(context, body, &evidence).is_none()
        });
        if is_accounted_for
            || !context.is_standing(player)
            || self.mind.pursuit.is_barred(player, context.now)
        {
            return None;
        }
        let way_in = atlas.way_into(context, body, block)?;
        Some(Lead { guidance, way_in, swept: self.mind.stranding.swept_at(block).is_some() })
    }
}
