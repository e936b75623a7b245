//! Getting into a leader's vehicle, and out again. Neither bots nor standing orders drive.

use skyholm_content::{AbilityForm, Role};
use skyholm_core::{Cell, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;

use super::footwork::Manners;
use super::turn::Turn;
use super::wayfinder::Wayfinder;

/// A follower comes this far for a seat.
const HAIL: Metres = Metres(30.0);

impl Turn<'_> {
    /// `None` when no vehicle comes into it.
    pub fn ride_with(self, leader: Option<&PlayerBody>, ways: &mut Wayfinder) -> Option<Command> {
        let theirs = leader.filter(|it| it.id != self.me.id).and_then(|leader| leader.seat);
        match (self.me.seat, theirs) {
            (None, None) => None,
            (Some(own), Some(theirs)) if own.vehicle == theirs.vehicle => {
                let attack = self.man_the_gun().or_else(|| self.fire_at_will());
                Some(attack.unwrap_or(if own.role == Role::Driver {
                    Command::Brace
                } else {
                    Command::Wait
                }))
            }
            (Some(_), _) => self.allowed(Command::Dismount).or(Some(Command::Wait)),
            (None, Some(theirs)) => {
                let vehicle = self.view.vehicles.iter().find(|it| it.id == theirs.vehicle)?;
                let has_room = vehicle.free_seats(self.content).next().is_some();
                (has_room && vehicle.at.is_within(HAIL, self.me.at)).then_some(())?;
                self.allowed(Command::RideAlong(vehicle.id))
                    .or_else(|| self.dodge())
                    .or_else(|| self.head_for(vehicle.at, Manners::Queue, ways))
            }
        }
    }

    /// Of their seat's gun, or else their own.
    pub fn gun_range(self) -> Metres {
        let mounted = self.me.mounted_gun(self.content).and_then(|gun| gun.form.range());
        mounted.unwrap_or(self.kit().class.gun.range)
    }

    /// Whether firing at that cell would leave every player out of a mortar's blast.
    pub fn spares_the_party(self, aim: Cell) -> bool {
        let Some(AbilityForm::Grenade { radius, .. }) =
            self.me.mounted_gun(self.content).map(|gun| gun.form)
        else {
            return true;
        };
        self.party.iter().all(|body| !body.at.is_within(radius, aim))
    }

    fn man_the_gun(self) -> Option<Command> {
        let range = self.me.mounted_gun(self.content)?.form.range()?;
        Some(
            self.shoot(range)
                .filter(|command| *command != Command::Reload)
                .unwrap_or(Command::Wait),
        )
    }
}

/// Only a bot's getting in is an impulse.
pub fn as_a_person(command: Command) -> Command {
    if let Command::RideAlong(vehicle) = command { Command::Mount(vehicle) } else { command }
}
