//! Bots with no person to follow take an empty vehicle that has room for them all, and drive it for
//! as far as their way is a road.

use serde::{Deserialize, Serialize};
use skyholm_content::Role;
use skyholm_core::{Facing, Tick, VehicleId};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::vehicle::{Attitude, Vehicle};
use skyholm_protocol::view::BeaconState;

use crate::context::SeatContext;
use crate::movement::{self, WhenBlocked};
use crate::riding;
use crate::route_cache::RouteCache;

/// The steps of road that are worth getting in for, and that it wants before it speeds up.
const ROAD_WORTH_TAKING: usize = 8;
const ROOM_TO_BRAKE: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BotDriver {
    /// The last vehicle that it made for, and when it gives that one up.
    trip: Option<(VehicleId, Tick)>,
}

impl BotDriver {
    /// `None` when it has no use for a vehicle.
    pub fn command(
        &mut self,
        context: SeatContext<'_>,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let (view, rules) = (context.view, &context.rules().driving);
        let is_travelling = view.beacon.state == BeaconState::Dark
            && !view.goal().is_within(rules.journey, context.me.at)
            && context.party.iter().all(PlayerBody::is_standing);
        if !is_travelling {
            return None;
        }
        let is_given_up = |vehicle: &Vehicle| {
            self.trip.is_some_and(|(id, until)| id == vehicle.id && view.now >= until)
        };
        if let Some((vehicle, role)) = view.ride_of(context.me.id) {
            let command = (role == Role::Driver && !is_given_up(vehicle))
                .then(|| drive(context, vehicle, routes))
                .flatten();
            if command.is_none() {
                self.trip = Some((vehicle.id, view.now));
            }
            return command;
        }
        let vehicle = view
            .vehicles
            .iter()
            .filter(|_| view.enemies.is_empty() && context.me.offer.is_empty())
            .find(|vehicle| {
                vehicle.crew.is_empty()
                    && vehicle.attitude != Attitude::Flipped
                    && !is_given_up(vehicle)
                    && vehicle.at.is_within(rules.fetches, context.me.at)
                    && vehicle.free_seats(context.content).count() >= context.party.len()
                    && road_ahead(context, vehicle, routes).len() >= ROAD_WORTH_TAKING
            })?;
        if self.trip.is_none_or(|(id, _)| id != vehicle.id) {
            self.trip = Some((vehicle.id, view.now + rules.patience));
        }
        context
            .allowed(Command::Mount(vehicle.id))
            .or_else(|| movement::head_for(context, vehicle.at, WhenBlocked::Swap, routes))
    }
}

/// It fights from its seat only while it has the gun and nothing marks it.
fn drive(context: SeatContext<'_>, vehicle: &Vehicle, routes: &mut RouteCache) -> Option<Command> {
    if context.is_dangerous(vehicle.at) || context.is_pressed() {
        return None;
    }
    if !context.view.enemies.is_empty() {
        return riding::fire_mounted_gun(context).filter(|command| *command != Command::Wait);
    }
    if vehicle.crew.len() < context.party.len() {
        return Some(Command::Brace);
    }
    let road = road_ahead(context, vehicle, routes);
    let way = *road.first()?;
    let straight = road.iter().take_while(|step| **step == way).count();
    let must_slow =
        straight < ROOM_TO_BRAKE && vehicle.is_fast(context.content) && way != vehicle.facing;
    Some(if must_slow { Command::Brace } else { Command::Step(way) })
}

/// The next steps to the party's goal, for as long as a vehicle can take them.
fn road_ahead(context: SeatContext<'_>, vehicle: &Vehicle, routes: &mut RouteCache) -> Vec<Facing> {
    let (view, mut at, mut road) = (context.view, vehicle.at, Vec::new());
    while road.len() < ROAD_WORTH_TAKING {
        let mut ways = routes.steps(view, at, view.goal()).into_iter();
        let Some(way) = ways.find(|way| view.terrain.roads().joins(at, at.step(*way))) else {
            break;
        };
        road.push(way);
        at = at.step(way);
    }
    road
}
