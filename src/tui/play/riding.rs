//! Getting into a vehicle, steering it and working its gun.

use skyholm_content::{Ability, AbilityForm, Role};
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::vehicle::{Attitude, Vehicle};

use super::{Answer, Play};

/// What the key for getting in comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boarding {
    Enter,
    Right,
    Hijack,
    ChangeSeat,
}

impl Boarding {
    fn of(vehicle: &Vehicle, me: &PlayerBody) -> Self {
        match vehicle.attitude {
            Attitude::Flipped => Self::Right,
            _ if vehicle.has_enemies() => Self::Hijack,
            _ if vehicle.seat_of(me.id.into()).is_some() => Self::ChangeSeat,
            _ => Self::Enter,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Enter => "get in",
            Self::Right => "right",
            Self::Hijack => "hijack",
            Self::ChangeSeat => "change seat",
        }
    }
}

impl Play {
    /// The vehicle that the key for getting in would act on, and how.
    pub fn boarding(&self, me: &PlayerBody) -> Option<(&Vehicle, Boarding)> {
        let vehicle = self.vehicle_in_reach(me)?;
        self.check(me, Command::Mount(vehicle.id)).ok()?;
        Some((vehicle, Boarding::of(vehicle, me)))
    }

    /// One that can be boarded before one that cannot, and then the nearest.
    fn vehicle_in_reach(&self, me: &PlayerBody) -> Option<&Vehicle> {
        let near = self.view().vehicles.iter().filter(|vehicle| vehicle.at.steps(me.at) <= 1);
        near.min_by_key(|vehicle| (self.check(me, Command::Mount(vehicle.id)).is_err(), vehicle.at.gap(me.at)))
    }

    pub(super) fn mount(&mut self, me: &PlayerBody) -> Answer {
        let none = || self.explain(me, Command::Wait, Refusal::NoVehicle);
        self.command(me, Command::Mount(self.vehicle_in_reach(me).ok_or_else(none)?.id))
    }

    /// The vehicle whose wheel this player has.
    pub fn driven(&self, me: &PlayerBody) -> Option<&Vehicle> {
        self.view().ride_of(me.id).filter(|(_, role)| *role == Role::Driver).map(|(vehicle, _)| vehicle)
    }

    /// Turning to face a wall is allowed, but pressing on against it would only waste the beat.
    pub(super) fn steer(&mut self, me: &PlayerBody, way: Facing) -> Answer {
        let (terrain, ahead) = (&self.view().terrain, me.at.step(way));
        let faces_it = self.driven(me).is_some_and(|vehicle| vehicle.facing == way);
        if faces_it && !terrain.roads().joins(me.at, ahead) {
            let obstacle = match terrain.tile(ahead).surface {
                Surface::Sky => "open sky",
                Surface::Rock => "rock",
                Surface::Crate => "a crate",
                Surface::Cover => "low cover",
                Surface::Stairs => "stairs",
                _ if terrain.level(ahead) != terrain.level(me.at) => "a ledge",
                _ => "a corner",
            };
            return Err(format!("No vehicle crosses {obstacle}. Turn, or get out ({{get_out}})."));
        }
        self.command(me, Command::Step(way))
    }

    /// Their seat's gun, if it strikes an area and so is aimed as an ability is.
    pub fn area_gun(&self, me: &PlayerBody) -> Option<&Ability> {
        me.mounted_gun(self.content()).filter(|gun| !matches!(gun.form, AbilityForm::Shot { .. }))
    }

    /// Whether the gun in their hands has a way to that cell, however far it is.
    pub fn has_line(&self, me: &PlayerBody, to: Cell) -> bool {
        match me.mounted_gun(self.content()).map(|gun| gun.form) {
            Some(AbilityForm::Grenade { .. }) => self.view().terrain.lob_clear(me.at, to),
            _ => self.view().terrain.shot_clear(me.at, to),
        }
    }
}
