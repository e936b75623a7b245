//! Crossing several gaps: a breadth-first search over pieces of ground, with dashes as its edges.

use std::collections::{BTreeSet, VecDeque};

use skyholm_core::Cell;
use skyholm_core::terrain::{Region, Surface, Terrain};
use skyholm_protocol::command::Command;

use crate::context::SeatContext;
use crate::movement::{self, WhenBlocked};
use crate::route_cache::{Exit, RouteCache};

/// The next move towards `goal`, over as many gaps as it takes.
pub fn head_for(
    context: SeatContext<'_>,
    goal: Cell,
    when_blocked: WhenBlocked,
    routes: &mut RouteCache,
) -> Option<Command> {
    match first_exit(context, goal, routes) {
        Some(exit) if exit.from == context.me.at => context.allowed(exit.by),
        Some(exit) => movement::head_for(context, exit.from, when_blocked, routes),
        None => movement::head_for(context, goal, when_blocked, routes),
    }
}

pub fn can_reach(context: SeatContext<'_>, goal: Cell, routes: &mut RouteCache) -> bool {
    context.view.terrain.is_joined(context.me.at, goal)
        || first_exit(context, goal, routes).is_some()
}

/// The way off this ground that leads to the goal's in the fewest dashes and crates.
fn first_exit(context: SeatContext<'_>, goal: Cell, routes: &mut RouteCache) -> Option<Exit> {
    let terrain = &*context.view.terrain;
    let (here, there) = (terrain.region(context.me.at)?, terrain.region(goal)?);
    let mut met = BTreeSet::from([here]);
    let mut queue = VecDeque::from([(here, None)]);
    while let Some((region, first_hop)) = queue.pop_front() {
        if region == there {
            let exits = routes.exits_from(context, here).iter();
            let useful =
                exits.filter(|exit| first_hop.is_some() && leads_to(terrain, exit) == first_hop);
            // Measured from the goal, the choice stays the same all the way there.
            return useful.min_by_key(|exit| (exit.to.is_none(), exit.from.gap(goal))).copied();
        }
        for next in
            routes.exits_from(context, region).iter().filter_map(|exit| leads_to(terrain, exit))
        {
            if met.insert(next) {
                queue.push_back((next, first_hop.or(Some(next))));
            }
        }
    }
    None
}

/// Where a dash lands, or what lies behind a row of crates.
fn leads_to(terrain: &Terrain, exit: &Exit) -> Option<Region> {
    let Command::Melee(way) = exit.by else { return exit.to };
    let mut line = (1..).map(|steps| exit.from.stride(way, steps));
    let behind = line.find(|cell| terrain.tile(*cell).surface != Surface::Crate)?;
    terrain.region(behind).filter(|_| terrain.level(behind) == terrain.level(exit.from))
}
