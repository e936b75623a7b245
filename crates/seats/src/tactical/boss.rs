//! Each boss's exam: the bot plays for the opening that staggers it.

use skyholm_content::{Form, Lever, Opening, Usage};
use skyholm_core::{Cell, Facing, Metres};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::kill_order;
use super::notes::Notes;
use crate::context::SeatContext;
use crate::{movement, nearby};

/// How far it looks for a better place to stand.
const STEPS: i32 = 5;

pub fn play_for_opening(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let off_balance = context.view.enemies.iter().find(|enemy| enemy.opening.is_some());
    let boss = off_balance.filter(|_| context.may_use(Lever::Weakness))?;
    let is_hunted = notes.target_of(context, boss).is_some_and(|target| target.id == context.me.id);
    match boss.opening? {
        Opening::BaitedCharge if is_hunted => bait(context, boss),
        Opening::Blindsided(near) => blindside(context, boss, near, is_hunted),
        Opening::Starved => starve(context, notes, boss)
            .or_else(|| give_it_room(context, boss).filter(|_| is_hunted)),
        Opening::Outrun(far) if is_hunted => outrun(context, boss, far),
        Opening::BaitedCharge | Opening::Outrun(_) => None,
    }
}

/// It keeps far enough off to be charged, with rock or an edge at its back.
fn bait(context: SeatContext<'_>, boss: &SeenEnemy) -> Option<Command> {
    let terrain = &context.view.terrain;
    let (_, charge) = context.content[boss.kind]
        .kit(Usage::Ordinary)
        .find(|(_, attack)| attack.form == Form::Charge)?;
    let is_bait = |cell: Cell| {
        charge.reaches(terrain, boss.at, cell)
            && terrain
                .run_up(boss.at, cell, charge.max_range)
                .last()
                .is_some_and(|end| charge.stops_short(boss.at, *end))
    };
    walk_to(context, is_bait).filter(|_| boss.aiming.is_none())
}

/// Whoever it is not hunting closes in and shoots. A lone player has to use the blade.
fn blindside(
    context: SeatContext<'_>,
    boss: &SeenEnemy,
    near: Metres,
    is_hunted: bool,
) -> Option<Command> {
    let (terrain, at) = (&context.view.terrain, context.me.at);
    let is_alone = context.allies().all(|ally| !ally.is_standing());
    if is_hunted && !is_alone {
        return None;
    }
    let is_near = |cell: Cell| {
        if is_alone {
            terrain.melee_clear(cell, boss.at)
        } else {
            cell.is_within(near, boss.at) && terrain.shot_clear(cell, boss.at)
        }
    };
    if !is_near(at) {
        return movement::safe_step(context, nearby::step_towards(context, 2 * STEPS, is_near)?);
    }
    let blow = if is_alone { Command::Melee(at.bearing(boss.at)?) } else { Command::Fire(boss.at) };
    context.allowed(blow)
}

/// It shoots at others, or reloads, while the attack that fire would feed is wound up.
fn starve(context: SeatContext<'_>, notes: &Notes, boss: &SeenEnemy) -> Option<Command> {
    let attack = context.content.attack(boss.kind, boss.winding_up?);
    attack.escalates.then(|| {
        let is_clear_of_it =
            |enemy: &SeenEnemy| context.me.at.bearing(enemy.at) != context.me.at.bearing(boss.at);
        kill_order::fire_at_first(context, notes, context.rules().engage, is_clear_of_it)
            .or_else(|| context.allowed(Command::Reload))
            .unwrap_or(Command::Wait)
    })
}

/// The attack to be starved is not used at close quarters.
fn give_it_room(context: SeatContext<'_>, boss: &SeenEnemy) -> Option<Command> {
    let (_, attack) =
        context.content[boss.kind].kit(Usage::Ordinary).find(|(_, attack)| attack.escalates)?;
    let least = Metres(attack.min_range.0 + Metres::CELL.0);
    walk_to(context, |cell| {
        boss.at.distance(cell) >= least && attack.reaches(&context.view.terrain, boss.at, cell)
    })
}

/// It gets far enough away, and keeps moving while it is aimed at.
fn outrun(context: SeatContext<'_>, boss: &SeenEnemy, far: Metres) -> Option<Command> {
    let (terrain, at) = (&context.view.terrain, context.me.at);
    if boss.aiming.is_none() && boss.at.distance(at) >= far {
        return None;
    }
    let is_onward = |way: &Facing| {
        let next = at.step(*way);
        movement::safe_step(context, *way).is_some()
            && terrain.sees(next, boss.at)
            && (next.gap(boss.at) > at.gap(boss.at) || boss.at.distance(next) >= far)
    };
    Facing::ALL
        .into_iter()
        .filter(is_onward)
        .max_by_key(|way| at.step(*way).gap(boss.at))
        .map(Command::Step)
}

fn walk_to(context: SeatContext<'_>, wanted: impl Fn(Cell) -> bool) -> Option<Command> {
    if wanted(context.me.at) {
        return None;
    }
    movement::safe_step(context, nearby::step_towards(context, STEPS, wanted)?)
}
