//! What one player could do now, by what the party can see. Keys and drawing ask the same questions.

use skyholm_content::{Ability, AbilityForm, Content, Role};
use skyholm_core::Cell;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::vehicle::{Attitude, Vehicle};
use skyholm_protocol::view::{PartyView, SeenEnemy};

use crate::tui::session::Session;
use crate::tui::shared::wording;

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

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub session: &'a Session,
    pub me: &'a PlayerBody,
}

impl<'a> Situation<'a> {
    pub fn view(self) -> &'a PartyView {
        self.session.view()
    }

    pub fn content(self) -> &'a Content {
        self.session.content()
    }

    /// The enemies in sight, nearest first.
    pub fn enemies(self) -> Vec<&'a SeenEnemy> {
        let mut enemies: Vec<_> = self.view().enemies.iter().collect();
        enemies.sort_by_key(|enemy| enemy.at.gap(self.me.at));
        enemies
    }

    pub fn check(self, command: Command) -> Result<(), Refusal> {
        skyholm_referee::check(self.view(), self.content(), self.me.id, command)
    }

    pub fn explain(self, command: Command, refusal: Refusal) -> String {
        wording::refusal(self.content(), self.view(), self.me, command, refusal)
    }

    /// What the use key would do, or why it would do nothing.
    pub fn usable(self) -> Result<Command, Refusal> {
        let fallen = || self.view().players.iter().filter(|body| !body.is_standing());
        let revive = fallen().map(|ally| Command::Revive(ally.id));
        match (revive.into_iter().find(|command| self.check(*command).is_ok()), fallen().next()) {
            (Some(command), _) => Ok(command),
            (None, _) if self.session.practice_task().is_some() => Err(Refusal::NobodyToRevive),
            (None, anyone) => match self.check(Command::UseBeacon) {
                Err(Refusal::BeaconTooFar) if anyone.is_some() => Err(Refusal::NobodyToRevive),
                verdict => verdict.map(|()| Command::UseBeacon),
            },
        }
    }

    /// The vehicle that the key for getting in would act on, and how.
    pub fn boarding(self) -> Option<(&'a Vehicle, Boarding)> {
        let vehicle = self.vehicle_in_reach()?;
        self.check(Command::Mount(vehicle.id)).ok()?;
        Some((vehicle, Boarding::of(vehicle, self.me)))
    }

    /// One that can be boarded before one that cannot, and then the nearest.
    pub fn vehicle_in_reach(self) -> Option<&'a Vehicle> {
        let near = self.view().vehicles.iter().filter(|vehicle| vehicle.at.steps(self.me.at) <= 1);
        near.min_by_key(|vehicle| {
            (self.check(Command::Mount(vehicle.id)).is_err(), vehicle.at.gap(self.me.at))
        })
    }

    /// The vehicle whose wheel this player has.
    pub fn driven(self) -> Option<&'a Vehicle> {
        self.view()
            .ride_of(self.me.id)
            .filter(|(_, role)| *role == Role::Driver)
            .map(|(vehicle, _)| vehicle)
    }

    /// Their seat's gun, if it strikes an area and so is aimed as an ability is.
    pub fn area_gun(self) -> Option<&'a Ability> {
        self.me
            .mounted_gun(self.content())
            .filter(|gun| !matches!(gun.form, AbilityForm::Shot { .. }))
    }

    /// Whether the gun in their hands has a way to that cell, however far it is.
    pub fn has_line(self, to: Cell) -> bool {
        match self.me.mounted_gun(self.content()).map(|gun| gun.form) {
            Some(AbilityForm::Grenade { .. }) => self.view().terrain.lob_clear(self.me.at, to),
            _ => self.view().terrain.shot_clear(self.me.at, to),
        }
    }
}
