//! Getting into a leader's vehicle, and out again.

use skyholm_content::{AbilityForm, Role};
use skyholm_core::{Cell, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;

use super::context::SeatContext;
use super::movement::WhenBlocked;
use super::route_cache::RouteCache;
use super::{movement, targeting};

/// A follower comes this far for a seat.
const BOARDING_RANGE: Metres = Metres(30.0);

/// `None` when no vehicle comes into it.
pub fn ride_with(
    context: SeatContext<'_>,
    leader: Option<&PlayerBody>,
    routes: &mut RouteCache,
) -> Option<Command> {
    let theirs = leader.filter(|leader| leader.id != context.me.id).and_then(|leader| leader.seat);
    match (context.me.seat, theirs) {
        (None, None) => None,
        (Some(own), Some(theirs)) if own.vehicle == theirs.vehicle => {
            let attack = fire_mounted_gun(context).or_else(|| targeting::fire_at_will(context));
            Some(attack.unwrap_or(if own.role == Role::Driver {
                Command::Brace
            } else {
                Command::Wait
            }))
        }
        (Some(_), _) => context.allowed(Command::Dismount).or(Some(Command::Wait)),
        (None, Some(theirs)) => {
            let vehicle =
                context.view.vehicles.iter().find(|vehicle| vehicle.id == theirs.vehicle)?;
            let has_room = vehicle.free_seats(context.content).next().is_some();
            (has_room && vehicle.at.is_within(BOARDING_RANGE, context.me.at)).then_some(())?;
            context
                .allowed(Command::RideAlong(vehicle.id))
                .or_else(|| movement::dodge(context))
                .or_else(|| movement::head_for(context, vehicle.at, WhenBlocked::Queue, routes))
        }
    }
}

/// Of their seat's gun, or else their own.
pub fn gun_range(context: SeatContext<'_>) -> Metres {
    let mounted = context.me.mounted_gun(context.content).and_then(|gun| gun.form.range());
    mounted.unwrap_or(context.kit().gun.range)
}

/// Whether firing at that cell would leave every player out of a mortar's blast.
pub fn spares_the_party(context: SeatContext<'_>, aim: Cell) -> bool {
    let Some(AbilityForm::Grenade { radius, .. }) =
        context.me.mounted_gun(context.content).map(|gun| gun.form)
    else {
        return true;
    };
    context.party.iter().all(|body| !body.at.is_within(radius, aim))
}

pub fn fire_mounted_gun(context: SeatContext<'_>) -> Option<Command> {
    let range = context.me.mounted_gun(context.content)?.form.range()?;
    Some(
        targeting::shoot(context, range)
            .filter(|command| *command != Command::Reload)
            .unwrap_or(Command::Wait),
    )
}

/// Only a bot's getting in is an impulse.
pub fn as_a_person(command: Command) -> Command {
    if let Command::RideAlong(vehicle) = command { Command::Mount(vehicle) } else { command }
}
