//! Choosing an attack and its aim. Only its own sight permits aimed fire.

use skyholm_content::{Attack, AttackSlot, Form, Role, Usage, Via};
use skyholm_core::{Cell, PlayerId, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{Basis, EnemyBody, Phase, Status};
use skyholm_protocol::intent::AttackOrder;
use skyholm_protocol::percept::AiContext;

use super::Thought;
use super::nerve::Mood;
use super::thought::FRONT;
use crate::knowledge::{Record, Watch};

/// The order for this attack on a player that the enemy is watching, if it is legal now.
pub(super) fn aimed(
    context: AiContext<'_>,
    body: &EnemyBody,
    slot: AttackSlot,
    target: PlayerId,
    record: &Record,
) -> Option<AttackOrder> {
    let attack = context.content.attack(body.kind, slot);
    let watch = record.watch.filter(|watch| {
        context.now.since(watch.since) >= context.content.rules.perception.reaction
    })?;
    let is_legal = (attack.usage == Usage::Flurry
        || attack.reaches(context.terrain, body.at, watch.at))
        && (!attack.form.moves_attacker() || has_run_up(context, body, attack, watch.at));
    is_legal.then(|| AttackOrder {
        slot,
        target,
        aim: lead(context, body.at, attack, watch),
        basis: Basis::Seen,
        via: attack.via,
        from_behind: !watch.facing.cone_holds(FRONT, watch.at, body.at),
    })
}

fn blind(slot: AttackSlot, target: PlayerId, aim: Cell, via: Via) -> AttackOrder {
    AttackOrder { slot, target, aim, basis: Basis::Remembered, via, from_behind: false }
}

pub(super) fn is_facing(body: &EnemyBody, cell: Cell) -> bool {
    body.at.bearing(cell).is_none_or(|bearing| body.facing.turn_to(bearing).abs() <= 1)
}

fn has_run_up(context: AiContext<'_>, body: &EnemyBody, attack: &Attack, to: Cell) -> bool {
    let line = context.terrain.run_up(body.at, to, attack.max_range);
    !body.statuses.is_held(context.now)
        && line
            .into_iter()
            .take_while(|cell| *cell != to)
            .all(|cell| context.occupants.get(cell).is_none())
}

/// Where a steady walker will be when a shot committed now arrives.
fn lead(context: AiContext<'_>, from: Cell, attack: &Attack, watch: Watch) -> Cell {
    let Form::Shot { speed } = attack.form else { return watch.at };
    let flight = Ticks((from.distance(watch.at).0 / speed.per_tick().0).ceil() as u32) - Ticks::ONE;
    let Some((heading, steps)) = watch.course(context.now, context.now + attack.commit + flight)
    else {
        return watch.at;
    };
    let onward = |cell: &Cell| context.terrain.can_step(*cell, heading).then(|| cell.step(heading));
    let ahead = std::iter::successors(Some(watch.at), onward).take(steps as usize + 1);
    ahead.take_while(|cell| attack.reaches(context.terrain, from, *cell)).last().unwrap_or(watch.at)
}

impl<'a> Thought<'a, '_> {
    pub(super) fn attack_in(&self, slot: AttackSlot) -> &'a Attack {
        self.context.content.attack(self.body.kind, slot)
    }

    /// Its kind's attacks of this usage or, in a vehicle, those that its seat allows.
    pub(super) fn kit(
        &self,
        usage: Usage,
    ) -> impl Iterator<Item = (AttackSlot, &'a Attack)> + use<'a> {
        let (content, kind, seat) = (self.context.content, self.body.kind, self.body.seat);
        let mounted = seat.and_then(|seat| match usage {
            Usage::Ordinary if seat.works_gun(content) => Some(seat.model.gun()),
            Usage::Ram if seat.role == Role::Driver => Some(seat.model.ram()),
            _ => None,
        });
        let is_at_hand = move |attack: &Attack| {
            seat.is_none_or(|seat| seat.role == Role::Passenger && attack.form.is_ranged())
        };
        let own = self.kind.kit(usage).filter(move |(_, attack)| is_at_hand(attack));
        mounted.map(|slot| (slot, content.attack(kind, slot))).into_iter().chain(own)
    }

    /// Bids for the first ordinary attack on its target that is ready and legal. A cloaked or a
    /// berserk enemy first tries the attacks that are kept for that.
    pub(super) fn attack(&mut self) -> bool {
        (self.body.statuses.has(Status::Cloaked, self.now()) && self.bid(Usage::Ambush, None))
            || (matches!(self.mood(), Mood::Berserk(_)) && self.bid(Usage::Berserk, None))
            || self.bid(Usage::Ordinary, None)
    }

    /// Says whether it has bid, or is turning in order to.
    pub(super) fn bid(&mut self, usage: Usage, memory: Option<Ticks>) -> bool {
        self.order_for(usage, memory).map(|order| self.offer(order)).is_some()
    }

    /// Bids to fire at a cell, with nobody in its sights.
    pub(super) fn bid_blind(&mut self, slot: AttackSlot, aim: Cell) {
        if let Some(quarry) = self.quarry.filter(|_| self.may_use(slot)) {
            self.offer(blind(slot, quarry.player, aim, self.attack_in(slot).via));
        }
    }

    /// The first legal attack of this usage. With a `memory`, a lob may go at the cell where its
    /// squad saw the target that recently.
    pub(super) fn order_for(&self, usage: Usage, memory: Option<Ticks>) -> Option<AttackOrder> {
        let (context, body, quarry) = (self.context, self.body, self.quarry?);
        let remembered = |slot, attack: &Attack| {
            let (aim, when) =
                quarry.record.spotted.filter(|_| matches!(attack.form, Form::Lob { .. }))?;
            let is_legal = !quarry.is_in_sight()
                && context.now.since(when) < memory?
                && attack.reaches(context.terrain, body.at, aim);
            is_legal.then_some(blind(slot, quarry.player, aim, attack.via))
        };
        self.kit(usage).filter(|(slot, _)| self.may_use(*slot)).find_map(|(slot, attack)| {
            aimed(context, body, slot, quarry.player, &quarry.record)
                .or_else(|| remembered(slot, attack))
        })
    }

    fn offer(&mut self, order: AttackOrder) {
        self.face(order.aim);
        self.intent.attack = is_facing(self.body, order.aim).then_some(order);
    }

    /// Whatever the target: by its cooldown, and by the enemy's phase, heat, mood, weapon and orders.
    pub(super) fn may_use(&self, slot: AttackSlot) -> bool {
        let (body, now, attack, conduct) =
            (self.body, self.now(), self.attack_in(slot), &self.mind.conduct);
        let is_out_of_hand = body.statuses.has(Status::Overheated, now)
            || (self.mood().is_frenzied() && self.is_running(BehaviourName::MeleeCharge));
        let is_wielded =
            conduct.urges.weapon.is_none_or(|(held, from)| held == slot && now >= from);
        !body.is_busy(now)
            && now >= body.ready[slot.index()]
            && self.kind.phase(body.health) >= attack.from_phase
            && (attack.form.is_melee() || !is_out_of_hand)
            && (attack.usage != Usage::Ordinary || is_wielded)
            && !conduct.orders.suppress_combat(now)
    }

    /// Tracks the target that the attack began on, whoever its target is by now.
    pub(super) fn keep_aiming(&mut self) {
        let Some(windup) = self.body.windup.filter(|windup| windup.phase == Phase::Prepare) else {
            return;
        };
        let (slot, target, via) = (windup.slot, windup.target, windup.via);
        let Some(record) = self.mind.knowledge.record(target) else { return };
        let is_lob = matches!(self.attack_in(slot).form, Form::Lob { .. });
        let remembered = (is_lob || windup.basis == Basis::Remembered)
            .then_some(blind(slot, target, windup.aim, via));
        self.intent.attack = aimed(self.context, self.body, slot, target, record).or(remembered);
    }

    /// Whether a recovery, or ducking back into cover, may interrupt the attack under way.
    pub(super) fn may_break_off(&self) -> bool {
        self.body.seat.is_none()
            && (self.wants_to_recover() || self.is_hit_while_peeking())
            && self.body.windup.is_some_and(|windup| {
                windup.phase == Phase::Prepare && self.attack_in(windup.slot).interruptible
            })
    }

    /// Why it stands in attack position.
    pub(super) fn poise(&self) -> HoldPurpose {
        if self.body.refused.is_some() { HoldPurpose::Token } else { HoldPurpose::Lane }
    }
}
