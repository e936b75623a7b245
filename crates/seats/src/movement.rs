//! Getting somewhere, and getting out of the way.

use skyholm_content::Stat;
use skyholm_core::{Cell, Facing, Ticks};
use skyholm_protocol::body::{PlayerBody, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::{BeaconState, Bolt, PartyView, SeenEnemy};

use super::context::SeatContext;
use super::route_cache::RouteCache;
use super::{nearby, tactics, targeting};

/// A follower is content this many steps from its leader.
const FOLLOW_DISTANCE: i32 = 2;
/// How many steps a follower looks ahead for a way round the others.
const FOLLOW_RADIUS: i32 = 8;

/// What to do about an ally who stands on the only way on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhenBlocked {
    Queue,
    Swap,
}

/// The next move towards `goal`, never onto marked ground.
pub fn head_for(
    context: SeatContext<'_>,
    goal: Cell,
    when_blocked: WhenBlocked,
    routes: &mut RouteCache,
) -> Option<Command> {
    let at = context.me.at;
    if !context.view.terrain.is_joined(at, goal) {
        let exit = routes.exit(context, goal)?;
        return if exit.from == at {
            context.allowed(exit.by)
        } else {
            head_for(context, exit.from, when_blocked, routes)
        };
    }
    let displaces = |facing: &Facing| context.has_ally(at.step(*facing));
    let steps = routes.steps(context.view, at, goal).into_iter();
    steps
        .filter(|facing| safe_step(context, *facing).is_some())
        .filter(|facing| when_blocked == WhenBlocked::Swap || !displaces(facing))
        .min_by_key(displaces)
        .map(Command::Step)
}

/// Whether a follower on `cell` is near enough to its leader.
pub fn is_with(context: SeatContext<'_>, cell: Cell, leader: &PlayerBody) -> bool {
    let terrain = &context.view.terrain;
    cell.steps(leader.at) <= FOLLOW_DISTANCE
        && terrain.level(cell) == terrain.level(leader.at)
        && terrain.is_joined(cell, leader.at)
        && terrain.sees(cell, leader.at)
}

/// `None` when close enough already, or when there is no way on.
pub fn follow(
    context: SeatContext<'_>,
    leader: &PlayerBody,
    routes: &mut RouteCache,
) -> Option<Command> {
    let terrain = &context.view.terrain;
    let is_close = |cell| is_with(context, cell, leader);
    if is_close(context.me.at) || terrain.joins(context.me.at, leader.at) {
        return None;
    }
    match nearby::step_towards(context, FOLLOW_RADIUS, is_close) {
        Some(facing) => safe_step(context, facing),
        None => head_for(context, leader.at, WhenBlocked::Queue, routes),
    }
}

/// A downed bot makes for the nearest ally who stands, until they are near enough to revive it.
pub fn crawl_to_help(context: SeatContext<'_>) -> Option<Command> {
    let at = context.me.at;
    let ally =
        context.allies().filter(|ally| ally.is_standing()).min_by_key(|ally| ally.at.gap(at))?;
    let is_in_reach = ally.at.is_within(context.content.rules.party.revive.range, at);
    let is_worth_it = !is_in_reach && context.view.terrain.is_joined(at, ally.at);
    context.allowed(Command::Step(at.bearing(ally.at)?)).filter(|_| is_worth_it)
}

/// The first step of a walk that is off marked ground in time.
pub fn sidestep(context: SeatContext<'_>) -> Option<Command> {
    let (now, statuses) = (context.view.now, context.me.statuses);
    let beats = context.view.soonest_harm(context.me.at)?.since(now).0 / Ticks::BEAT.0 + 1;
    let steps = if statuses.has(Status::Slowed, now) { beats.div_ceil(2) } else { beats };
    let way =
        nearby::step_towards(context, steps.min(4) as i32, |cell| !context.is_dangerous(cell))?;
    context.allowed(Command::Step(way))
}

/// The bolt that would hold this player still, if this is the last beat on which to answer it.
pub fn imminent_pin(view: &PartyView, me: &PlayerBody) -> Option<Bolt> {
    let is_due =
        |bolt: &Bolt| bolt.hampers && bolt.target == me.id && bolt.lands <= view.now + Ticks::BEAT;
    view.bolts.iter().copied().find(is_due)
}

/// A dash, to where the fewest enemies are near.
pub fn shake_off_bolt(context: SeatContext<'_>) -> Option<Command> {
    let (view, at) = (context.view, context.me.at);
    imminent_pin(view, context.me)?;
    let landings = Facing::ALL.into_iter().filter_map(|way| Some((way, context.landing(way)?)));
    let safe = landings.filter(|(_, cell)| {
        !context.is_dangerous(*cell) && view.terrain.is_joined(*cell, at) && !cell.is_beside(at)
    });
    let (way, _) =
        safe.max_by_key(|(_, cell)| view.enemies.iter().map(|enemy| enemy.at.gap(*cell)).min())?;
    context.allowed(Command::Dash(way))
}

/// Walks off marked ground if there is time, else dashes, else braces.
pub fn dodge(context: SeatContext<'_>) -> Option<Command> {
    context.view.soonest_harm(context.me.at)?;
    let lands_well = |facing: &Facing| {
        context.landing(*facing).is_some_and(|cell| {
            !context.is_dangerous(cell) && context.view.terrain.is_joined(cell, context.me.at)
        })
    };
    sidestep(context)
        .or_else(|| context.allowed(Command::Dash(Facing::ALL.into_iter().find(lands_well)?)))
        .or_else(|| context.allowed(Command::Brace))
}

/// A step towards a cell close by with a clear shot at `target`.
pub fn find_lane(context: SeatContext<'_>, target: Cell) -> Option<Command> {
    let has_lane = |cell| context.view.terrain.shot_clear(cell, target);
    if has_lane(context.me.at) {
        return None;
    }
    safe_step(context, nearby::step_towards(context, 4, has_lane)?)
}

/// Badly hurt and under fire, it makes for ground that no shooter in sight has a line on.
pub fn take_cover(context: SeatContext<'_>) -> Option<Command> {
    let (terrain, at) = (&context.view.terrain, context.me.at);
    let shooters =
        || context.view.enemies.iter().filter(|enemy| context.content[enemy.kind].shoots());
    let is_safe = |cell: Cell| shooters().all(|enemy| !terrain.shot_clear(enemy.at, cell));
    if !context.is_low_on_health(context.me)
        || context.is_pressed()
        || context.view.beacon.state == BeaconState::Guarded
    {
        return None;
    }
    if is_safe(at) {
        let is_quiet = context.view.enemies.iter().all(|enemy| !terrain.shot_clear(at, enemy.at));
        return is_quiet.then(|| context.allowed(Command::Reload).unwrap_or(Command::Wait));
    }
    safe_step(context, nearby::step_towards(context, 2, is_safe)?)
}

/// A class whose blade far outdoes its gun goes to meet a tough enemy close by.
pub fn close_in(context: SeatContext<'_>) -> Option<Command> {
    let (kit, terrain) = (context.kit(), &context.view.terrain);
    let burst = kit.bullet_damage().times(f32::from(kit.bullets()) * 1.5);
    let is_tough = |enemy: &&SeenEnemy| {
        enemy.health > kit.blade() && enemy.at.is_within(context.rules().pressing, context.me.at)
    };
    let target = context
        .view
        .enemies
        .iter()
        .filter(is_tough)
        .min_by_key(|enemy| enemy.at.gap(context.me.at));
    let target =
        target.filter(|_| kit.blade() > burst && !context.is_low_on_health(context.me))?.at;
    safe_step(context, nearby::step_towards(context, 2, |cell| terrain.melee_clear(cell, target))?)
}

/// A dash along the way to `goal`, where the way runs straight.
pub fn dash_towards(
    context: SeatContext<'_>,
    goal: Cell,
    routes: &mut RouteCache,
) -> Option<Command> {
    let way = *routes.steps(context.view, context.me.at, goal).first()?;
    let landing = context.landing(way)?;
    let mut crossed =
        (0..context.me.at.steps(landing)).map(|steps| context.me.at.stride(way, steps));
    crossed
        .all(|cell| routes.steps(context.view, cell, goal).contains(&way))
        .then(|| context.allowed(Command::Dash(way)))?
}

/// A dash that its upgrades make into a reload, an attack or a way out.
pub fn dash_for_gain(context: SeatContext<'_>) -> Option<Command> {
    let (kit, view) = (context.kit(), context.view);
    let is_useful = (kit.of(Stat::DashAmmo) > 0.0 && context.me.ammo == 0)
        || (kit.of(Stat::DashCloak) > 0.0 && context.is_low_on_health(context.me));
    if view.enemies.is_empty() || !(is_useful || kit.of(Stat::DashShock) > 0.0) {
        return None;
    }
    let beside = |cell: Cell| {
        view.enemies.iter().filter(|enemy| view.terrain.melee_clear(cell, enemy.at)).count()
    };
    let landings = Facing::ALL.into_iter().filter_map(|way| Some((way, context.landing(way)?)));
    let safe = landings.filter(|(_, cell)| {
        !context.is_dangerous(*cell) && view.terrain.is_joined(*cell, context.me.at)
    });
    let (way, _) = if is_useful {
        safe.min_by_key(|(_, cell)| beside(*cell))?
    } else {
        safe.filter(|(_, cell)| beside(*cell) > 0).max_by_key(|(_, cell)| beside(*cell))?
    };
    context.allowed(Command::Dash(way))
}

/// Two beats in three, while an enemy is near.
pub fn circle(context: SeatContext<'_>) -> Option<Command> {
    let beat = context.view.now.0 / Ticks::BEAT.0;
    let way = Facing::North.turned((beat / 2 % 8) as i32);
    let mut steps = [0, 1, -1, 2, -2]
        .into_iter()
        .filter_map(|eighths| context.allowed(Command::Step(way.turned(eighths))));
    steps
        .next()
        .filter(|_| !beat.is_multiple_of(3) && context.has_enemy_within(context.kit().gun.range))
}

/// While there is a fight on, it makes for ground that cannot be walked to, and stays there.
pub fn camp(context: SeatContext<'_>, routes: &mut RouteCache) -> Option<Command> {
    let (view, at) = (context.view, context.me.at);
    if view.enemies.is_empty() && view.beacon.state != BeaconState::Guarded {
        return None;
    }
    if !view.terrain.is_joined(at, view.beacon.at) {
        return Some(
            tactics::best_ability(context)
                .or_else(|| targeting::fire_at_will(context))
                .unwrap_or(Command::Wait),
        );
    }
    let exit = routes.nearest_exit(context)?;
    if exit.from == at {
        context.allowed(exit.by)
    } else {
        head_for(context, exit.from, WhenBlocked::Swap, routes)
    }
}

pub fn safe_step(context: SeatContext<'_>, facing: Facing) -> Option<Command> {
    context
        .allowed(Command::Step(facing))
        .filter(|_| !context.is_dangerous(context.me.at.step(facing)))
}
