//! A model of vehicle: one entry of `rules/vehicles.ron`.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Degrees, Facing, Hp, Metres, Share, Speed, Text, Ticks, Weight, words};

use super::rules::parameters;
use super::{Ability, Attack, AttackSlot, Content, KindId, find};

words! {
    /// Seats fill in this order.
    pub enum Role {
        Driver,
        Gunner,
        Passenger,
    }
}

/// A model's place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelId(u8);

parameters! {
    pub struct VehicleRules {
        ramming_speed: Speed,
        engine: Metres,
        righting: Ticks,
        daze: Ticks,
        bruises_last: Ticks,
        crews: CrewRules,
        models: Vec<Model>,
    }

    pub struct CrewRules {
        hail: Metres,
        patience: Ticks,
        wary: Ticks,
        cover: Ticks,
        cover_rest: Ticks,
        run_rest: Ticks,
        bail_out: Share,
    }

    pub struct Model {
        name: Text,
        glyph: char,
        about: Text,
        health: Hp,
        lets_through: Share,
        rear: Rear,
        seats: Vec<Role>,
        speed: Speed,
        acceleration: Speed,
        braking: Speed,
        turn: Ticks,
        lifters: u8,
        gun: Attack,
        players_gun: Ability,
        ram: Attack,
        range: Metres,
        circles: bool,
        shaken_by: Hp,
        turtle: Option<Turtle>,
    }

    pub struct Rear { arc: Degrees, takes: Weight }

    pub struct Turtle { lasts: Ticks, takes: Share }
}

impl Model {
    pub const MOST: usize = 100;

    /// The seat from which its gun is worked.
    #[inline]
    pub fn gunner(&self) -> Role {
        if self.seats.contains(&Role::Gunner) { Role::Gunner } else { Role::Driver }
    }
}

impl ModelId {
    /// Vehicles' attacks take the slots after a kind's own.
    #[inline]
    pub fn gun(self) -> AttackSlot {
        AttackSlot(AttackSlot::COUNT as u8 + 2 * self.0.min(Model::MOST as u8))
    }

    #[inline]
    pub fn ram(self) -> AttackSlot {
        AttackSlot(self.gun().0 + 1)
    }
}

/// A vehicle that stands on a map at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VehicleSpec {
    pub kind: Text,
    pub at: Cell,
    #[serde(default)]
    pub facing: Facing,
    #[serde(default)]
    pub flipped: bool,
}

impl VehicleSpec {
    /// The first of these that cannot be placed, and why.
    pub fn check_all(
        all: &[Self],
        content: &Content,
        terrain: &Terrain,
    ) -> Result<(), (usize, String)> {
        let mut taken = terrain.no_cells();
        all.iter().enumerate().try_for_each(|(index, Self { kind, at, .. })| {
            content.model_named(kind).map_err(|cause| (index, cause))?;
            if !terrain.roads().is_walkable(*at) {
                return Err((
                    index,
                    format!("no vehicle can stand at {at}: it is {}", terrain.tile(*at).surface),
                ));
            }
            if taken.contains(*at) {
                return Err((index, format!("two vehicles stand at {at}")));
            }
            taken.insert(*at);
            Ok(())
        })
    }
}

impl Content {
    pub fn model_named(&self, name: &str) -> Result<ModelId, String> {
        let names = self.rules.vehicles.models.iter().map(|model| &model.name);
        find("vehicle", name, names).map(|index| ModelId(index as u8))
    }

    /// The first, if content laid over a save has since dropped this one.
    #[inline]
    pub fn model(&self, id: ModelId) -> &Model {
        let models = &self.rules.vehicles.models;
        models.get(usize::from(id.0)).unwrap_or(&models[0])
    }

    /// One of a kind's own, or of a vehicle that it crews.
    #[inline]
    pub fn attack(&self, kind: KindId, slot: AttackSlot) -> &Attack {
        match slot.0.checked_sub(AttackSlot::COUNT as u8) {
            None => &self[kind].attacks[slot.index()],
            Some(past) if past % 2 == 0 => &self.model(ModelId(past / 2)).gun,
            Some(past) => &self.model(ModelId(past / 2)).ram,
        }
    }

    #[inline]
    pub fn vehicle_attacks(&self) -> impl Iterator<Item = &Attack> {
        self.rules.vehicles.models.iter().flat_map(|model| [&model.gun, &model.ram])
    }
}
