//! Attacks that work together, so that one sidestep does not answer them all. Each enemy goes by what
//! it sees its allies do.
//!
//! - **Pin and strike.** One holds the target still, and the others time a lunge, a shot or a shell
//!   for the moment that it takes hold.
//! - **Crossfire.** While an ally's blast drives the target off their ground, a shooter aims at the way out.

use skyholm_content::{Attack, Class, Form, TokenClass, Usage, Via};
use skyholm_core::{Cell, Metres, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::{Basis, EnemyBody, Phase};
use skyholm_protocol::intent::AttackOrder;
use skyholm_protocol::percept::AiContext;

use crate::allies::Peer;
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};

/// An ally can still close this much ground while a pin is on its way.
const RUN_UP: Metres = Metres(6.0);
/// The way out of a blast is among this many of the nearest cells.
const AROUND: usize = 30;

/// An attack that is being wound up to hold a player still.
#[derive(Clone, Copy)]
pub struct Pin {
    from: Cell,
    target: PlayerId,
    lands: Tick,
}

impl Pin {
    #[inline]
    pub fn of(world: AiContext<'_>, body: &EnemyBody) -> Option<Self> {
        let windup = body.windup?;
        let attack = Some(world.content.attack(body.kind, windup.slot))
            .filter(|attack| attack.usage == Usage::Setup)?;
        let commit = if windup.phase == Phase::Prepare { attack.commit } else { Ticks::ZERO };
        let flight = match attack.form {
            Form::Shot { speed } | Form::Bolt { speed, .. } => {
                Ticks((body.at.distance(windup.aim).0 / speed.per_tick().0) as u32)
            }
            _ => attack.warning() - attack.commit,
        };
        Some(Self {
            from: body.at,
            target: windup.target,
            lands: windup.phase_ends + commit + flight,
        })
    }
}

/// Takes note of a pin on its target. It has to, since the thrower's wind-up ends before the pin lands.
pub fn review_opening(context: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
    let is_relevant = |pin: &&Pin| {
        context.target.is_some_and(|target| target.player == pin.target)
            && pin.from.is_within(context.rules.conduct.comrades, context.body.at)
    };
    if let Some(pin) = context.allies.pins.iter().find(is_relevant) {
        blackboard.opening = Some((pin.target, pin.lands));
    }
}

/// Whether it has a pin to throw, and an ally who could make use of it. An elite can do so itself.
pub fn should_pin(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    let has_one = context
        .kind
        .kit(Usage::Setup)
        .any(|(slot, _)| context.now >= context.body.ready[slot.index()]);
    let itself = context
        .allies
        .peer(context.body.id)
        .filter(|_| has_one && context.kind.class >= Class::Elite);
    has_one
        && context.seen_target().is_ok_and(|target| {
            let protected_until = context
                .world
                .status_of(target.player)
                .map_or(Tick(0), |status| status.protected_until);
            context.now.since(protected_until) >= context.rules.conduct.between_pins
                && opening_on(blackboard, target.player).is_none_or(|lands| {
                    context.now.since(lands) >= context.rules.conduct.between_pins
                })
                && context
                    .comrades()
                    .chain(itself)
                    .any(|ally| could_follow_up(context, ally, &target))
        })
}

fn could_follow_up(context: &BehaviourContext<'_>, ally: &Peer<'_>, target: &Target<'_>) -> bool {
    let (body, soon) = (ally.body, context.now + Ticks::SECOND);
    let reaches = |attack: &Attack| {
        let can_close = attack.form.is_melee()
            && body.at.is_within(Metres(attack.max_range.0 + RUN_UP.0), target.at);
        can_close || attack.reaches(context.terrain, body.at, target.at)
    };
    ally.target == Some(target.player)
        && ally.sees_target
        && ally.mood.is_steady()
        && body.windup.is_none()
        && context.world.arsenal(body).attacks().any(|(slot, attack)| {
            is_follow_up(attack) && body.ready[slot.index()] <= soon && reaches(attack)
        })
}

/// One that its target would otherwise step out of.
fn is_follow_up(attack: &Attack) -> bool {
    attack.usage == Usage::Ordinary && attack.token != Some(TokenClass::Tiny)
}

fn opening_on(blackboard: &Blackboard, player: PlayerId) -> Option<Tick> {
    blackboard.opening.filter(|(pinned, _)| *pinned == player).map(|(_, lands)| lands)
}

/// When to begin this attack, if it is to wait so that it commits just after a pin has landed. A
/// forced one waits for nobody.
pub fn awaits_pin(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    attack: &Attack,
) -> Option<Tick> {
    let lands = opening_on(blackboard, context.target?.player)
        .filter(|_| is_follow_up(attack) && attack.via == Via::Request)?;
    let wait = (lands + Ticks::ONE).since(context.now + attack.prepare);
    (wait > Ticks::ZERO).then_some(context.now + wait)
}

/// An aimed shot, turned on the way out of an ally's blast if its target is making for one.
pub fn cut_off(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    order: AttackOrder,
) -> AttackOrder {
    let aim = || {
        let at = context.knowledge.record(order.target)?.latest.at;
        let is_free_to_move =
            order.basis == Basis::Seen && !is_pinned(context, blackboard, order.target);
        way_out(context, context.attack_in(order.slot), at).filter(|_| is_free_to_move)
    };
    AttackOrder { aim: aim().unwrap_or(order.aim), ..order }
}

/// Until it lands, everyone's attacks on that player wait.
pub fn is_pin_coming(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    player: PlayerId,
) -> bool {
    opening_on(blackboard, player).is_some_and(|lands| context.now < lands)
}

fn is_pinned(context: &BehaviourContext<'_>, blackboard: &Blackboard, player: PlayerId) -> bool {
    opening_on(blackboard, player).is_some_and(|lands| context.now.since(lands) <= Ticks::SECOND)
}

/// The nearest cell that this gun covers, outside the ally's blast that holds `at`.
pub fn way_out(context: &BehaviourContext<'_>, gun: &Attack, at: Cell) -> Option<Cell> {
    let by_an_ally = |by| by != context.body.id;
    let blast = context
        .zones
        .iter()
        .find(|zone| zone.by.is_some_and(by_an_ally) && zone.cells.contains(&at))?;
    let is_exit = |cell: &Cell| {
        !blast.cells.contains(cell) && gun.reaches(context.terrain, context.body.at, *cell)
    };
    let exits = matches!(gun.form, Form::Shot { .. })
        .then(|| context.terrain.spread(at).take(AROUND).filter(is_exit))?;
    exits.min_by_key(|cell| cell.gap(at))
}

/// What an attack that is about to commit is a part of.
pub fn part_played(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    order: AttackOrder,
) -> Option<ImpulseName> {
    let attack = context.attack_in(order.slot);
    let believed = context.knowledge.record(order.target)?.latest.at;
    if attack.usage == Usage::Setup {
        Some(ImpulseName::PinDown)
    } else if is_follow_up(attack) && is_pinned(context, blackboard, order.target) {
        Some(ImpulseName::FollowUp)
    } else {
        (way_out(context, attack, believed) == Some(order.aim)).then_some(ImpulseName::Crossfire)
    }
}
