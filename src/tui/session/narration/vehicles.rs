//! What is seen to happen to vehicles and their crews.

use skyholm_content::{Content, Role};
use skyholm_core::{ActorId, Cell, PlayerId, Text, VehicleId};
use skyholm_protocol::event::{Event, EventKind, Gait};
use skyholm_protocol::vehicle::{Vehicle, VehicleChange};
use skyholm_protocol::view::PartyView;
use skyholm_seats::Tone;

pub struct VehicleNews<'a> {
    pub content: &'a Content,
    /// The party's view on each side of the tick.
    pub before: &'a PartyView,
    pub after: &'a PartyView,
}

impl VehicleNews<'_> {
    pub fn of_vehicle(
        &self,
        kind: &Text,
        change: VehicleChange,
        at: Cell,
    ) -> Option<(Tone, String)> {
        let is_seen = [self.before, self.after].iter().any(|view| view.visible.contains(at));
        let (tone, deed) = match change {
            _ if !is_seen || self.before.stage != self.after.stage => return None,
            VehicleChange::Flipped => (Tone::Turn, "flips over!"),
            VehicleChange::Wrecked => (Tone::Turn, "is wrecked!"),
            VehicleChange::Righted => (Tone::Routine, "is set upright."),
            VehicleChange::Turtled => (Tone::Routine, "pulls in its legs."),
            VehicleChange::Unturtled => (Tone::Routine, "opens up again."),
            VehicleChange::Placed
            | VehicleChange::Moved
            | VehicleChange::Struck
            | VehicleChange::StruckBehind => return None,
        };
        Some((tone, format!("the {kind} {deed}")))
    }

    pub fn of_seat(
        &self,
        who: ActorId,
        name: &str,
        id: VehicleId,
        role: Option<Role>,
        events: &[Event],
    ) -> Option<(Tone, String)> {
        let was = in_sight(self.before, id);
        let kind = &self.content.model(was.or(in_sight(self.after, id))?.model).name;
        let is_player = who.player().is_some();
        let happens =
            |holds: &dyn Fn(&EventKind) -> bool| events.iter().any(|event| holds(&event.kind));
        let Some(role) = role else {
            if happens(&|event_kind| says_more_than_leaving(event_kind, who)) {
                return None;
            }
            return Some(if happens(&|event_kind| throws_out(event_kind, who, id)) {
                let tone = if is_player { Tone::Danger } else { Tone::Good };
                (tone, format!("{name} is thrown out of the {kind}."))
            } else {
                (Tone::Routine, format!("{name} gets out of the {kind}."))
            });
        };
        Some(match was {
            Some(was) if is_player && was.has_enemies() => {
                (Tone::Good, format!("{name} hijacks the {kind}!"))
            }
            Some(was) if !is_player && was.has_players() => {
                (Tone::Danger, format!("{name} boards the {kind}, and takes it!"))
            }
            Some(was) if was.seat_of(who).is_some() => {
                (Tone::Routine, format!("{name} moves to the {role}'s seat."))
            }
            _ => (Tone::Routine, format!("{name} gets into the {kind}, as its {role}.")),
        })
    }

    /// Its every burst counts as an ability, and would fill the log.
    pub fn is_mounted_gun(&self, id: PlayerId, name: &Text) -> bool {
        let gun = self.before.player(id).and_then(|body| body.mounted_gun(self.content));
        gun.is_some_and(|gun| gun.name == *name)
    }

    pub fn is_ram(&self, attacker: ActorId, hit: &EventKind) -> bool {
        let (Some((vehicle, Role::Driver)), EventKind::Damage { kind, .. }) =
            (self.before.ride_of(attacker), hit)
        else {
            return false;
        };
        // An enemy's ram starts from a standstill, and a player's never does.
        *kind == self.content.model(vehicle.model).ram.kind
            && (vehicle.has_enemies() || vehicle.speed.0 > 0.0)
    }
}

fn in_sight(view: &PartyView, id: VehicleId) -> Option<&Vehicle> {
    view.vehicles.iter().find(|vehicle| vehicle.id == id)
}

fn says_more_than_leaving(event_kind: &EventKind, who: ActorId) -> bool {
    match *event_kind {
        EventKind::Seat { id, role: Some(_), .. } | EventKind::Gone { id, .. } => id == who,
        EventKind::Down { id } => who == id.into(),
        EventKind::Stage { .. } => true,
        _ => false,
    }
}

fn throws_out(event_kind: &EventKind, who: ActorId, vehicle: VehicleId) -> bool {
    match *event_kind {
        EventKind::Move { id, how: Gait::Thrown, .. } => id == who,
        EventKind::Vehicle {
            id, change: VehicleChange::Flipped | VehicleChange::Wrecked, ..
        } => id == vehicle,
        _ => false,
    }
}
