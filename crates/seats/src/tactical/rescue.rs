//! Reaching a downed ally, or saying that it cannot be done.

use std::fmt;

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, PlayerId, Tick};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;

use super::gaps;
use crate::context::SeatContext;
use crate::movement::WhenBlocked;
use crate::route_cache::RouteCache;

/// A bot's word to its party that it has no way to a downed ally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    pub tick: Tick,
    pub bot: PlayerId,
    pub cannot_reach: PlayerId,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cannot reach {} to revive them.", self.bot, self.cannot_reach)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rescuer {
    /// Those whom it has said that it cannot reach, for as long as they are down.
    given_up: Vec<PlayerId>,
}

impl Rescuer {
    /// Once for each fall.
    pub fn remark(&mut self, context: SeatContext<'_>, routes: &mut RouteCache) -> Option<Remark> {
        self.given_up.retain(|id| fallen(context).any(|ally| ally.id == *id));
        let lost = fallen(context)
            .filter(|ally| !self.given_up.contains(&ally.id))
            .find(|ally| place_to_revive(context, ally, routes).is_none())?;
        self.given_up.push(lost.id);
        Some(Remark { tick: context.view.now, bot: context.me.id, cannot_reach: lost.id })
    }
}

/// Revives, or goes to. Off the ally's ground it waits for its dash, rather than wander away.
pub fn rescue(
    context: SeatContext<'_>,
    when_blocked: WhenBlocked,
    routes: &mut RouteCache,
) -> Option<Command> {
    fallen(context).find_map(|ally| context.allowed(Command::Revive(ally.id))).or_else(|| {
        let goal = fallen(context).find_map(|ally| place_to_revive(context, ally, routes))?;
        let is_apart = !context.view.terrain.is_joined(context.me.at, goal);
        gaps::head_for(context, goal, when_blocked, routes).or(is_apart.then_some(Command::Wait))
    })
}

fn fallen(context: SeatContext<'_>) -> impl Iterator<Item = &PlayerBody> {
    context.allies().filter(|ally| !ally.is_standing())
}

/// A revive reaches over a narrow gap, so the ally's own ground is not the only place.
fn place_to_revive(
    context: SeatContext<'_>,
    ally: &PlayerBody,
    routes: &mut RouteCache,
) -> Option<Cell> {
    let (terrain, range) = (&context.view.terrain, context.content.rules.party.revive.range);
    let around = ally.at.surroundings(range.cells()).overlap(terrain.area()).cells();
    let mut places: Vec<_> = around
        .filter(|cell| terrain.is_walkable(*cell) && cell.is_within(range, ally.at))
        .filter(|cell| terrain.sees(*cell, ally.at))
        .collect();
    places.sort_by_key(|cell| (!terrain.is_joined(context.me.at, *cell), cell.gap(ally.at)));
    let mut tried = Vec::new();
    places.into_iter().find(|cell| {
        let is_new = !tried.contains(&terrain.region(*cell));
        tried.extend(is_new.then(|| terrain.region(*cell)));
        is_new && gaps::can_reach(context, *cell, routes)
    })
}
