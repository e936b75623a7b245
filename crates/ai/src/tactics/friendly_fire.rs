//! Care for allies. An enemy aims no shell at one, and starts no other blast that one could not get
//! out of. What happens after the commit is not its doing, so a player can still lure or throw them in.

use skyholm_content::{Attack, Class, Kind};
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::{Phase, Posture};
use skyholm_protocol::intent::AttackOrder;

use crate::allies::Peer;
use crate::blackboard::Mood;
use crate::context::BehaviourContext;

/// An ally further than this from a blast's aim has no part in it.
const NEARBY: Metres = Metres(20.0);
const BOSS_PATIENCE: Ticks = Ticks(120);

/// Whether it walks into a blast that it knows of.
pub fn is_heedless(kind: &Kind, mood: Mood) -> bool {
    kind.class == Class::Boss || matches!(mood, Mood::Berserk(_))
}

/// The order as it is, or aimed a cell aside so that only its edge catches the target, or `None`.
pub fn spare_allies(context: &BehaviourContext<'_>, order: AttackOrder) -> Option<AttackOrder> {
    let (terrain, at, attack) = (context.terrain, context.body.at, context.attack_in(order.slot));
    if attack.form.moves_attacker() && !context.zones.is_empty() {
        return Some(order)
            .filter(|_| !context.is_in_blast(landing(context, attack, at, order.aim)));
    }
    if !attack.form.is_area() || spares_nobody(context) {
        return Some(order);
    }
    let time = attack.prepare + attack.warning();
    let cells = |aim| attack.cells(context.rules, terrain, at, aim);
    if !attack.form.is_indirect() {
        return Some(order)
            .filter(|_| !would_hurt_ally(context, &cells(order.aim), order.aim, time));
    }
    let is_clear = |aim: &Cell| {
        let cells = cells(*aim);
        let is_empty = |cell: &Cell| context.world.occupants.get(*cell).is_none();
        // Nor does it keep its own side from closing in, with one shell after another.
        let is_kept_out = |ally: &Peer<'_>| {
            ally.doing == BehaviourName::MeleeCharge
                && !ally.body.at.is_beside(order.aim)
                && cells.iter().any(|cell| cell.is_beside(ally.body.at))
        };
        cells.contains(&order.aim)
            && cells.iter().all(is_empty)
            && !allies_near(context, *aim).any(is_kept_out)
            && !would_hurt_ally(context, &cells, *aim, time)
    };
    let aside = terrain
        .steps(order.aim)
        .map(|(_, cell)| cell)
        .filter(|cell| attack.reaches(terrain, at, *cell));
    std::iter::once(order.aim).chain(aside).find(is_clear).map(|aim| AttackOrder { aim, ..order })
}

/// Whether it has to hold back the attack that it is about to commit.
pub fn must_hold_back(context: &BehaviourContext<'_>, order: AttackOrder) -> bool {
    let attack = context.attack_in(order.slot);
    attack.form.is_area() && !spares_nobody(context) && {
        let cells = attack.cells(context.rules, context.terrain, context.body.at, order.aim);
        allies_near(context, order.aim)
            .any(|ally| is_caught(context, ally, &cells, attack.warning()))
    }
}

/// A boss that its own side has kept from attacking for long loses patience with them.
fn spares_nobody(context: &BehaviourContext<'_>) -> bool {
    let is_impatient = context.kind.class == Class::Boss
        && context.now.since(context.body.recovers) >= BOSS_PATIENCE;
    is_impatient || context.body.posture == Posture::Berserk
}

fn would_hurt_ally(context: &BehaviourContext<'_>, cells: &[Cell], aim: Cell, time: Ticks) -> bool {
    allies_near(context, aim).any(|ally| {
        let kind = &context.world.content[ally.kind];
        let may_blunder_in = is_heedless(kind, ally.mood)
            && cells.iter().any(|cell| cell.is_within(walk_in(kind, time), ally.body.at));
        may_blunder_in || is_caught(context, ally, cells, time)
    })
}

fn allies_near<'a>(
    context: &BehaviourContext<'a>,
    aim: Cell,
) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
    let id = context.body.id;
    context.allies.around(aim, NEARBY).filter(move |ally| ally.id != id)
}

/// Whether it will be on `cells` after `time`, though it leaves as soon as it is free to.
fn is_caught(context: &BehaviourContext<'_>, ally: &Peer<'_>, cells: &[Cell], time: Ticks) -> bool {
    let (body, world, now) = (ally.body, context.world, context.now);
    let (at, free_at) = body.windup.map_or((body.at, body.recovers), |windup| {
        let attack = world.content.attack(body.kind, windup.slot);
        let commit = if windup.phase == Phase::Prepare { attack.commit } else { Ticks::ZERO };
        let at = if attack.form.moves_attacker() {
            landing(context, attack, body.at, windup.aim)
        } else {
            body.at
        };
        (at, windup.phase_ends + commit + attack.recover)
    });
    let kind = &world.content[ally.kind];
    let can_get_clear = || {
        let walk = walk_in(kind, time - free_at.since(now) - Ticks::ONE);
        let is_a_way_out = |way| {
            let ahead = |cell: &Cell| context.terrain.can_step(*cell, way).then(|| cell.step(way));
            let line = std::iter::successors(ahead(&at), ahead);
            line.take_while(|cell| cell.is_within(walk, at) && context.is_open(*cell))
                .any(|cell| !cells.contains(&cell))
        };
        context.terrain.steps(at).any(|(way, _)| is_a_way_out(way))
    };
    let stays = is_heedless(kind, ally.mood) || body.seat.is_some() || body.statuses.is_held(now);
    cells.contains(&at) && (stays || !can_get_clear())
}

/// Where a lunge stops if it meets its target.
fn landing(context: &BehaviourContext<'_>, lunge: &Attack, from: Cell, aim: Cell) -> Cell {
    let line = context.terrain.run_up(from, aim, lunge.max_range);
    line.into_iter().take_while(|cell| *cell != aim).last().unwrap_or(from)
}

fn walk_in(kind: &Kind, time: Ticks) -> Metres {
    Metres(kind.speed.per_tick().0 * time.0 as f32)
}
