//! Choosing an attack and its aim. Only its own sight permits aimed fire.

use skyholm_content::{Attack, AttackSlot, Form, Role, Usage, Via};
use skyholm_core::{Cell, PlayerId, Ticks};
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::body::{Basis, EnemyBody, Phase, Status};
use skyholm_protocol::decision_trace::Hindrance;
use skyholm_protocol::intent::AttackOrder;
use skyholm_protocol::percept::AiContext;

use super::friendly_fire::{must_hold_back, spare_allies};
use crate::behaviour::Controls;
use crate::blackboard::{Blackboard, Mood};
use crate::context::{BehaviourContext, FRONT, Target};
use crate::knowledge::{Record, Watch};
use crate::tactics::combos::{awaits_pin, cut_off, part_played, should_pin};

/// Bids for the first ordinary attack on its target that is ready and legal. A cloaked or a berserk
/// enemy first tries the attacks that are kept for that, and so does one that could pin for an ally.
pub fn attack(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
    let is_cloaked = context.body.statuses.has(Status::Cloaked, context.now);
    let is_berserk = matches!(controls.blackboard.morale.mood, Mood::Berserk(_));
    let has_bid = (is_cloaked && bid(context, controls, Usage::Ambush, None))
        || (is_berserk && bid(context, controls, Usage::Berserk, None))
        || (should_pin(context, controls.blackboard) && bid(context, controls, Usage::Setup, None));
    if !has_bid {
        bid(context, controls, Usage::Ordinary, None);
    }
}

/// Asks for a token for [`choose_attack`]'s. Says whether it has, or is turning in order to.
pub fn bid(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    usage: Usage,
    memory: Option<Ticks>,
) -> bool {
    let order = choose_attack(context, controls.blackboard, usage, memory);
    controls.action.is_holding_fire |= order.is_none()
        && legal_attacks(context, controls.blackboard, usage, memory).next().is_some();
    order.map(|order| offer(context, controls, order)).is_some()
}

/// Bids to fire at where it believes a player to be, who need not be its target.
pub fn bid_indirect(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    usage: Usage,
    (player, aim): (PlayerId, Cell),
) {
    if let Some(order) = choose_indirect(context, controls.blackboard, usage, (player, aim)) {
        offer(context, controls, order);
    }
}

pub fn choose_indirect(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    usage: Usage,
    (player, aim): (PlayerId, Cell),
) -> Option<AttackOrder> {
    kit(context, usage).find_map(|(slot, attack)| {
        let is_legal = attack.form.is_indirect()
            && check_usable(context, blackboard, slot).is_ok()
            && attack.reaches(context.terrain, context.body.at, aim);
        spare_allies(context, is_legal.then_some(blind(slot, player, aim, attack.via))?)
    })
}

/// Bids to fire at a cell, with nobody in its sights.
pub fn bid_blind(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    slot: AttackSlot,
    aim: Cell,
) {
    if let Some(target) = context.target
        && check_usable(context, controls.blackboard, slot).is_ok()
    {
        offer(context, controls, blind(slot, target.player, aim, context.attack_in(slot).via));
    }
}

fn offer(context: &BehaviourContext<'_>, controls: &mut Controls<'_>, order: AttackOrder) {
    controls.face(order.aim);
    controls.action.attack = is_facing(context.body, order.aim).then_some(order);
}

/// The first legal attack of this usage that spares its allies. With a `memory`, a lob may go at
/// the cell where its squad saw the target that recently.
pub fn choose_attack(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    usage: Usage,
    memory: Option<Ticks>,
) -> Option<AttackOrder> {
    legal_attacks(context, blackboard, usage, memory).find_map(|order| spare_allies(context, order))
}

fn legal_attacks(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    usage: Usage,
    memory: Option<Ticks>,
) -> impl Iterator<Item = AttackOrder> {
    let remembered = move |target: Target<'_>, slot, attack: &Attack| {
        let (aim, when) = target.record.notes.spotted.filter(|_| attack.form.is_indirect())?;
        let is_legal = !target.is_in_sight()
            && context.now.since(when) < memory?
            && attack.reaches(context.terrain, context.body.at, aim);
        is_legal.then_some(blind(slot, target.player, aim, attack.via))
    };
    let usable =
        kit(context, usage).filter(|(slot, _)| check_usable(context, blackboard, *slot).is_ok());
    usable.filter_map(move |(slot, attack)| {
        let target = context.target?;
        let aimed = aim_at(context.world, context.body, slot, target.player, target.record);
        aimed.ok().or_else(|| remembered(target, slot, attack))
    })
}

/// What stands in the way of an aimed attack, by the very checks that choose one.
pub fn hindrance(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    slot: AttackSlot,
) -> Option<Hindrance> {
    let Some(target) = context.target else { return Some(Hindrance::NoTarget) };
    let aimed = aim_at(context.world, context.body, slot, target.player, target.record);
    let aim =
        aimed.and_then(|order| spare_allies(context, order).ok_or(Hindrance::AllyInBlast)).err();
    match check_usable(context, blackboard, slot).err() {
        later @ Some(Hindrance::LaterPhase(_) | Hindrance::Poised | Hindrance::Retired)
            if target.is_in_sight() =>
        {
            later
        }
        unusable => aim.or(unusable),
    }
}

/// Its kind's attacks of this usage or, in a vehicle, those that its seat allows.
pub fn kit<'a>(
    context: &BehaviourContext<'a>,
    usage: Usage,
) -> impl Iterator<Item = (AttackSlot, &'a Attack)> + use<'a> {
    let seat = context.body.seat;
    let mounted = seat.and_then(|seat| match usage {
        Usage::Ordinary if seat.works_gun(context.world.content) => Some(seat.model.gun()),
        Usage::Ram if seat.role == Role::Driver => Some(seat.model.ram()),
        _ => None,
    });
    let is_at_hand = move |attack: &Attack| {
        seat.is_none_or(|seat| seat.role == Role::Passenger && attack.form.is_ranged())
    };
    let own = context.kind.kit(usage).filter(move |(_, attack)| is_at_hand(attack));
    mounted.map(|slot| (slot, context.attack_in(slot))).into_iter().chain(own)
}

/// Whatever the target: by its cooldown, and by the enemy's phase, heat, mood, weapon and orders.
pub fn check_usable(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    slot: AttackSlot,
) -> Result<(), Hindrance> {
    let (body, now, attack) = (context.body, context.now, context.attack_in(slot));
    let (ready, is_ranged) = (body.ready[slot.index()].max(body.recovers), !attack.form.is_melee());
    let can_charge = |target: Target<'_>| {
        context.terrain.is_joined(body.at, target.at)
            && !blackboard.chases.is_barred(target.player, now)
    };
    let is_charging =
        blackboard.morale.mood.is_frenzied() && context.target.is_some_and(can_charge);
    let other_weapon = blackboard.urges.weapon.filter(|&(held, from)| held != slot || now < from);
    if attack.from_phase > 1 && context.kind.phase(body.health) < attack.from_phase {
        Err(Hindrance::LaterPhase(attack.from_phase))
    } else if attack.desperate && !body.is_off_balance {
        Err(Hindrance::Poised)
    } else if context.kind.has_retired(attack, body.health) {
        Err(Hindrance::Retired)
    } else if now < ready {
        Err(Hindrance::Cooldown(ready))
    } else if is_ranged && body.statuses.has(Status::Overheated, now) {
        Err(Hindrance::Overheated)
    } else if let Some(windup) = body.windup {
        Err(Hindrance::MidAttack(windup.slot))
    } else if is_ranged && is_charging {
        Err(Hindrance::Frenzied)
    } else if let Some((held, _)) = other_weapon.filter(|_| attack.usage == Usage::Ordinary) {
        Err(Hindrance::OtherWeapon(held))
    } else if blackboard.orders.suppress_combat(now) {
        Err(Hindrance::UnderOrders)
    } else {
        awaits_pin(context, blackboard, attack)
            .map_or(Ok(()), |from| Err(Hindrance::AwaitingPin(from)))
    }
}

/// The order for this attack on a player that the enemy is watching, if it is legal now.
pub fn aim_at(
    world: AiContext<'_>,
    body: &EnemyBody,
    slot: AttackSlot,
    target: PlayerId,
    record: &Record,
) -> Result<AttackOrder, Hindrance> {
    let (attack, watch) =
        (world.content.attack(body.kind, slot), record.notes.watch.ok_or(Hindrance::Unseen)?);
    if attack.usage != Usage::Flurry && !attack.reaches(world.terrain, body.at, watch.at) {
        return Err(match body.at.distance(watch.at) {
            distance if distance > attack.max_range => Hindrance::TooFar(distance),
            distance if distance < attack.min_range => Hindrance::TooNear(distance),
            _ => Hindrance::NoLine,
        });
    }
    let reacts = watch.since + world.content.rules.perception.reaction;
    if world.now < reacts {
        return Err(Hindrance::Reacting(reacts));
    }
    if attack.form.moves_attacker() && !has_run_up(world, body, attack, watch.at) {
        return Err(Hindrance::NoRunUp);
    }
    Ok(AttackOrder {
        slot,
        target,
        aim: lead(world, body.at, attack, watch),
        basis: if watch.is_decoy { Basis::Decoy } else { Basis::Seen },
        via: attack.via,
        from_behind: !watch.facing.cone_holds(FRONT, watch.at, body.at),
    })
}

/// Tracks the target that the attack began on, whoever its target is by now.
pub fn keep_aiming(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
    let Some(windup) = context.body.windup.filter(|windup| windup.phase == Phase::Prepare) else {
        return;
    };
    let (slot, target) = (windup.slot, windup.target);
    let Some(record) = context.knowledge.record(target) else { return };
    let is_indirect = context.attack_in(slot).form.is_indirect();
    let remembered = (is_indirect || windup.basis == Basis::Remembered)
        .then_some(blind(slot, target, windup.aim, windup.via));
    // A shell does not follow its target in among its own side.
    let steady = |order| {
        if is_indirect {
            spare_allies(context, order).unwrap_or(AttackOrder { aim: windup.aim, ..order })
        } else {
            order
        }
    };
    let order = aim_at(context.world, context.body, slot, target, record)
        .ok()
        .map(|order| cut_off(context, controls.blackboard, steady(order)))
        .or(remembered);
    let commits = context.now >= windup.phase_ends;
    controls.action.attack = order.filter(|order| !(commits && must_hold_back(context, *order)));
    let committed = controls.action.attack.filter(|_| commits);
    if let Some(part) = committed.and_then(|order| part_played(context, controls.blackboard, order))
    {
        controls.report_impulse(part);
    }
}

/// Why it stands in attack position.
pub fn poise(context: &BehaviourContext<'_>) -> HoldPurpose {
    if context.body.refused.is_some() { HoldPurpose::Token } else { HoldPurpose::Lane }
}

pub fn is_facing(body: &EnemyBody, cell: Cell) -> bool {
    body.at.bearing(cell).is_none_or(|bearing| body.facing.turn_to(bearing).abs() <= 1)
}

fn blind(slot: AttackSlot, target: PlayerId, aim: Cell, via: Via) -> AttackOrder {
    AttackOrder { slot, target, aim, basis: Basis::Remembered, via, from_behind: false }
}

fn has_run_up(world: AiContext<'_>, body: &EnemyBody, attack: &Attack, to: Cell) -> bool {
    let line = world.terrain.run_up(body.at, to, attack.max_range);
    !body.statuses.is_held(world.now)
        && line
            .into_iter()
            .take_while(|cell| *cell != to)
            .all(|cell| world.occupants.get(cell).is_none())
}

/// Target leading: where a steady walker will be when a shot committed now arrives.
fn lead(world: AiContext<'_>, from: Cell, attack: &Attack, watch: Watch) -> Cell {
    let Form::Shot { speed } = attack.form else { return watch.at };
    let flight = Ticks((from.distance(watch.at).0 / speed.per_tick().0).ceil() as u32) - Ticks::ONE;
    let Some((heading, steps)) = watch.course(world.now, world.now + attack.commit + flight) else {
        return watch.at;
    };
    let onward = |cell: &Cell| world.terrain.can_step(*cell, heading).then(|| cell.step(heading));
    let ahead = std::iter::successors(Some(watch.at), onward).take(steps as usize + 1);
    ahead.take_while(|cell| attack.reaches(world.terrain, from, *cell)).last().unwrap_or(watch.at)
}
