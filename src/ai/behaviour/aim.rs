//! Choosing an attack and its aim. Only its own sight permits aimed fire.

use super::Thought;
use crate::ai::knowledge::{Record, Watch};
use crate::base::{Cell, Degrees, PlayerId, Ticks};
use crate::content::{Attack, AttackSlot, Form, Usage};
use crate::protocol::{AttackOrder, Basis, Common, EnemyBody, HoldPurpose, Phase, Status};

/// Everything ahead of a player's shoulders.
const FRONT: Degrees = Degrees(180.0);

/// The order for this attack on a player that the enemy is watching, if it is legal now.
pub(super) fn aimed(
    common: Common<'_>,
    body: &EnemyBody,
    slot: AttackSlot,
    target: PlayerId,
    record: &Record,
) -> Option<AttackOrder> {
    let attack = common.content[body.kind].attack(slot);
    let watch = record.watch.filter(|watch| {
        common.now.since(watch.since) >= common.content.rules.perception.reaction
    })?;
    let is_legal = attack.reaches(common.terrain, body.at, watch.at)
        && (!attack.form.moves_attacker() || has_run_up(common, body, attack, watch.at));
    is_legal.then(|| AttackOrder {
        slot,
        target,
        aim: lead(common, body.at, attack, watch),
        basis: Basis::Seen,
        via: attack.via,
        from_behind: !watch.facing.cone_holds(FRONT, watch.at, body.at),
    })
}

pub(super) fn is_facing(body: &EnemyBody, cell: Cell) -> bool {
    body.at.bearing(cell).is_none_or(|bearing| body.facing.turn_to(bearing).abs() <= 1)
}

fn has_run_up(common: Common<'_>, body: &EnemyBody, attack: &Attack, to: Cell) -> bool {
    let line = common.terrain.run_up(body.at, to, attack.max_range);
    !body.statuses.is_held(common.now)
        && line
            .into_iter()
            .take_while(|cell| *cell != to)
            .all(|cell| common.occupants.get(cell).is_none())
}

/// Where a steady walker will be when a shot committed now arrives.
fn lead(common: Common<'_>, from: Cell, attack: &Attack, watch: Watch) -> Cell {
    let Form::Shot { speed } = attack.form else { return watch.at };
    let flight = Ticks((from.distance(watch.at).0 / speed.per_tick().0).ceil() as u32) - Ticks::ONE;
    let Some((heading, steps)) = watch.course(common.now, common.now + attack.commit + flight)
    else {
        return watch.at;
    };
    let onward = |cell: &Cell| common.terrain.can_step(*cell, heading).then(|| cell.step(heading));
    let ahead = std::iter::successors(Some(watch.at), onward).take(steps as usize + 1);
    ahead.take_while(|cell| attack.reaches(common.terrain, from, *cell)).last().unwrap_or(watch.at)
}

impl Thought<'_, '_> {
    /// Bids for the first ordinary attack on its target that is ready and legal. A cloaked enemy
    /// tries its ambush attacks first.
    pub(super) fn attack(&mut self) -> bool {
        (self.body.statuses.has(Status::Cloaked, self.now()) && self.bid(Usage::Ambush, None))
            || self.bid(Usage::Ordinary, None)
    }

    /// Says whether it has bid, or is turning in order to. With a `memory`, a lob may go at the
    /// cell where its squad saw the target that recently.
    pub(super) fn bid(&mut self, usage: Usage, memory: Option<Ticks>) -> bool {
        let (common, body) = (self.common, self.body);
        let Some(quarry) = self.quarry.filter(|_| !body.is_busy(common.now)) else { return false };
        let remembered = |slot, attack: &Attack| {
            let (aim, when) =
                quarry.record.spotted.filter(|_| matches!(attack.form, Form::Lob { .. }))?;
            let is_legal = !quarry.is_in_sight()
                && common.now.since(when) < memory?
                && attack.reaches(common.terrain, body.at, aim);
            let (target, basis) = (quarry.player, Basis::Remembered);
            is_legal.then_some(AttackOrder {
                slot,
                target,
                aim,
                basis,
                via: attack.via,
                from_behind: false,
            })
        };
        let mut ready =
            self.kind.kit(usage).filter(|(slot, _)| common.now >= body.ready[slot.index()]);
        let legal = ready.find_map(|(slot, attack)| {
            aimed(common, body, slot, quarry.player, &quarry.record)
                .or_else(|| remembered(slot, attack))
        });
        let Some(order) = legal else { return false };
        self.face(order.aim);
        self.intent.attack = is_facing(body, order.aim).then_some(order);
        true
    }

    /// Tracks the target that the attack began on, whoever its target is by now.
    pub(super) fn keep_aiming(&mut self) {
        let Some(windup) = self.body.windup.filter(|windup| windup.phase == Phase::Prepare) else {
            return;
        };
        let (slot, target, via) = (windup.slot, windup.target, windup.via);
        let Some(record) = self.mind.knowledge.record(target) else { return };
        let is_lob = matches!(self.kind.attack(slot).form, Form::Lob { .. });
        let remembered = AttackOrder {
            slot,
            target,
            aim: windup.aim,
            basis: Basis::Remembered,
            via,
            from_behind: false,
        };
        self.intent.attack =
            aimed(self.common, self.body, slot, target, record).or(is_lob.then_some(remembered));
    }

    /// Whether a recovery may interrupt the attack under way.
    pub(super) fn may_break_off(&self) -> bool {
        self.wants_to_recover()
            && self.body.windup.is_some_and(|windup| {
                windup.phase == Phase::Prepare && self.kind.attack(windup.slot).interruptible
            })
    }

    /// Why it stands in attack position.
    pub(super) fn poise(&self) -> HoldPurpose {
        if self.body.refused.is_some() { HoldPurpose::Token } else { HoldPurpose::Lane }
    }
}
