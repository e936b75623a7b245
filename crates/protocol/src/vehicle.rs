//! A vehicle, as anyone who sees it can tell.

use serde::{Deserialize, Serialize};
use skyholm_content::{Content, Model, ModelId, Role};
use skyholm_core::terrain::Terrain;
use skyholm_core::{
    ActorId, Cell, Facing, Hp, Metres, Share, Speed, Tick, Ticks, VehicleId, words,
};
use smallvec::SmallVec;

/// The share of its braking that slows a vehicle which is left to coast.
const DRAG: f32 = 0.25;
/// How far ahead a vehicle's coasting is foreseen.
const FORESIGHT: Ticks = Ticks(100);

words! {
    pub enum Attitude {
        Upright,
        Flipped,
        Turtled,
    }
}

words! {
    /// What a `vehicle` line reports.
    pub enum VehicleChange {
        Placed,
        Moved,
        Struck,
        StruckBehind,
        Flipped,
        Righted,
        Turtled,
        Unturtled,
        Wrecked,
    }
}

/// With nobody in it, it stands in the way of nobody on foot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vehicle {
    pub id: VehicleId,
    pub model: ModelId,
    pub at: Cell,
    pub facing: Facing,
    pub health: Hp,
    pub speed: Speed,
    /// Ground covered towards the next cell.
    pub progress: Metres,
    pub attitude: Attitude,
    /// In seat order, and all of one side. This is the only record of who sits where.
    pub crew: SmallVec<[(Role, ActorId); 3]>,
    /// When a player can fire its gun again.
    pub gun_ready: Tick,
    /// Its latest run of damage, and when that last grew.
    pub bruises: (Hp, Tick),
    pub struck_behind: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub vehicle: VehicleId,
    pub model: ModelId,
    pub role: Role,
}

/// What a driver asks of a vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Helm {
    #[default]
    Brake,
    Coast,
    /// Turns that way as it brakes.
    Pivot(Facing),
    /// Turns that way, and speeds up once it nearly faces it.
    Ahead(Facing),
    Turtle,
}

impl Vehicle {
    pub fn has_behind_it(&self, model: &Model, cell: Cell) -> bool {
        cell != self.at && self.facing.turned(4).cone_holds(model.rear.arc, self.at, cell)
    }

    /// What a hit from there is multiplied by.
    pub fn exposure(&self, model: &Model, from: Cell) -> f32 {
        let shell = model.turtle.as_ref().filter(|_| self.attitude == Attitude::Turtled);
        let side = if self.has_behind_it(model, from) { model.rear.takes.0 } else { 1.0 };
        shell.map_or(1.0, |turtle| turtle.takes.0) * side
    }

    /// The share of such a hit that reaches its crew.
    pub fn lets_through(&self, model: &Model, from: Cell) -> Share {
        Share((model.lets_through.0 * self.exposure(model, from)).min(1.0))
    }

    pub fn seat_of(&self, who: ActorId) -> Option<Seat> {
        let (role, _) = self.crew.iter().find(|(_, sitter)| *sitter == who)?;
        Some(Seat { vehicle: self.id, model: self.model, role: *role })
    }

    pub fn sitter(&self, role: Role) -> Option<ActorId> {
        self.crew.iter().find(|(taken, _)| *taken == role).map(|(_, sitter)| *sitter)
    }

    pub fn free_seats<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Role> + 'a {
        content.model(self.model).seats.iter().copied().filter(|role| self.sitter(*role).is_none())
    }

    pub fn has_players(&self) -> bool {
        self.crew.iter().any(|(_, sitter)| sitter.player().is_some())
    }

    pub fn has_enemies(&self) -> bool {
        self.crew.iter().any(|(_, sitter)| sitter.enemy().is_some())
    }

    pub fn is_fast(&self, content: &Content) -> bool {
        self.speed >= content.rules.vehicles.ramming_speed
    }

    /// One tick of rolling the way that it faces. Returns the cell that it has come far enough to enter.
    pub fn roll(&mut self, model: &Model, helm: Helm, top: Speed) -> Option<Cell> {
        let change = match helm {
            Helm::Ahead(heading) if self.facing.turn_to(heading).abs() <= 1 => model.acceleration.0,
            Helm::Coast => -model.braking.0 * DRAG,
            _ => -model.braking.0,
        };
        self.speed = Speed((self.speed.0 + Speed(change).per_tick().0).clamp(0.0, top.0));
        self.progress.0 =
            if self.speed.0 > 0.0 { self.progress.0 + self.speed.per_tick().0 } else { 0.0 };
        let ahead = self.at.step(self.facing);
        let length = self.at.distance(ahead);
        (self.progress >= length).then(|| {
            self.progress.0 -= length.0;
            ahead
        })
    }

    /// The cells that it will cross if it is left to coast, and meets nobody.
    pub fn coasting(&self, content: &Content, terrain: &Terrain) -> Vec<Cell> {
        let (mut ghost, model) = (self.clone(), content.model(self.model));
        let entered = (0..FORESIGHT.0).filter_map(|_| {
            let to = ghost.roll(model, Helm::Coast, model.speed)?;
            Some((std::mem::replace(&mut ghost.at, to), to))
        });
        entered
            .take_while(|&(from, to)| terrain.roads().joins(from, to))
            .map(|(_, to)| to)
            .collect()
    }
}

impl Seat {
    pub fn works_gun(self, content: &Content) -> bool {
        content.model(self.model).gunner() == self.role
    }
}
