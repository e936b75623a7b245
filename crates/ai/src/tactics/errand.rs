//! Wanting a vehicle: which one to go for, and when to drop the idea.

use skyholm_content::Role;
use skyholm_core::Metres;
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::Status;
use skyholm_protocol::vehicle::{Attitude, Vehicle};

use super::drive::road_to;
use crate::allies::Peer;
use crate::blackboard::{Blackboard, Errand};
use crate::context::BehaviourContext;

/// The nearest vehicle that would get it at its target, or that its allies need it for.
pub fn vehicle_to_enter(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    within: Metres,
) -> Option<Errand> {
    let at = context.body.at;
    let is_wanted = |vehicle: &&Vehicle| {
        let is_useful = || {
            context.target.is_some_and(|target| {
                target.has_trail && road_to(context, vehicle, target.at).is_some()
            })
        };
        let is_being_lifted =
            || vehicle.attitude == Attitude::Flipped && allies_bound_for(context, vehicle) > 0;
        let driver =
            vehicle.sitter(Role::Driver).and_then(|driver| context.allies.peer(driver.enemy()?));
        vehicle.at.is_within(within, at)
            && driver.map_or_else(
                || is_useful() || is_being_lifted(),
                |driver| driver.doing == BehaviourName::VehiclePickup,
            )
    };
    let open = context.vehicles.iter().filter(|vehicle| has_place_at(context, blackboard, vehicle));
    open.filter(is_wanted).min_by_key(|vehicle| vehicle.at.gap(at)).map(Errand::to)
}

/// The one that it was flipped out of, if that is upright again.
pub fn vehicle_to_re_enter(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
) -> Option<Errand> {
    let (id, when) = blackboard.crewing.flipped_out?;
    let vehicle = context
        .vehicle(id)
        .filter(|_| context.now.since(when) < context.rules.perception.memory)?;
    (vehicle.attitude != Attitude::Flipped && has_place_at(context, blackboard, vehicle))
        .then(|| Errand::to(vehicle))
}

/// Keeps its errand up with what it sees, and drops it if the vehicle is gone or full.
pub fn review_errand(
    context: &BehaviourContext<'_>,
    Blackboard { crewing, morale, .. }: &mut Blackboard,
) {
    let is_seated = context.body.seat.is_some();
    crewing.is_leaving &= is_seated;
    let Some(errand) = crewing.errand else { return };
    let has_room = |vehicle: &&Vehicle| vehicle.free_seats(context.world.content).next().is_some();
    crewing.errand = match context.vehicle(errand.vehicle) {
        _ if is_seated || !morale.mood.is_steady() => None,
        // Righting it is an errand done. Whether to get in is another decision.
        Some(seen) => Some(seen)
            .filter(has_room)
            .map(Errand::to)
            .filter(|now| now.is_flipped == errand.is_flipped),
        None => Some(errand).filter(|_| !context.is_looking_at(errand.at)),
    };
}

pub fn could_crew(context: &BehaviourContext<'_>, peer: &Peer<'_>) -> bool {
    context.world.content[peer.kind].crews()
        && peer.body.seat.is_none()
        && peer.mood.is_steady()
        && !peer.has_domain
        && context.terrain.is_joined(context.body.at, peer.body.at)
        && !peer.body.statuses.has(Status::Rooted, context.now)
}

/// Whether it is free to go, and a seat or a place at the lifting is left for it.
fn has_place_at(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    vehicle: &Vehicle,
) -> bool {
    let crewing = &blackboard.crewing;
    let is_free = crewing.errand.is_none()
        && context.now >= crewing.wary_until
        && blackboard.morale.mood.is_steady()
        && !context.is_held()
        && !blackboard.chases.is_any_barred(context.now)
        && context.domain.is_none()
        && context.terrain.is_joined(context.body.at, vehicle.at);
    if !is_free {
        return false;
    }
    let (coming, lifters) = (
        allies_bound_for(context, vehicle),
        context.world.content.model(vehicle.model).lifters.into(),
    );
    if vehicle.attitude == Attitude::Flipped {
        coming < lifters
            && context.comrades().filter(|peer| could_crew(context, peer)).count() + 1 >= lifters
    } else {
        coming < vehicle.free_seats(context.world.content).count()
    }
}

fn allies_bound_for(context: &BehaviourContext<'_>, vehicle: &Vehicle) -> usize {
    let (body, hail) = (context.body, context.rules.vehicles.crews.hail);
    let near = context.allies.boarders.iter().filter(|peer| peer.body.at.is_within(hail, body.at));
    near.filter(|peer| peer.id != body.id && peer.bound_for == Some(vehicle.id)).count()
}
