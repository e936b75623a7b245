//! Long walks, and ways off a piece of ground. What it keeps only saves work: a fresh one gives
//! the same answers.

use std::collections::BTreeMap;

use skyholm_core::terrain::{Field, Region, Surface};
use skyholm_core::{Cell, Facing};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::PartyView;
use skyholm_referee::Referee;

use super::context::SeatContext;

/// Enough for a goal of each seat and the beacon.
const FIELDS_KEPT: usize = 6;

/// A command, and where to give it, that leads off a region.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub from: Cell,
    pub by: Command,
    /// Unknown for a crate that is yet to be broken.
    pub to: Option<Region>,
}

#[derive(Debug, Default)]
pub struct RouteCache {
    /// The stage and terrain version that the rest holds for.
    ground: (u32, usize),
    /// Most recently used last.
    fields: Vec<(Cell, Field)>,
    exits: BTreeMap<(Region, Option<u32>), Vec<Exit>>,
}

impl RouteCache {
    /// The steps from `from` that end nearer `goal`, best first.
    pub fn steps(&mut self, view: &PartyView, from: Cell, goal: Cell) -> Vec<Facing> {
        let mut steps: Vec<_> = self.field(view, goal).downhill(&view.terrain, from).collect();
        steps.sort_by_key(|(length, to)| (*length, to.gap(goal)));
        steps.into_iter().filter_map(|(_, to)| from.bearing(to)).collect()
    }

    /// The walking distances to `goal`.
    pub fn field(&mut self, view: &PartyView, goal: Cell) -> &mut Field {
        self.invalidate_if_stale(view);
        let field = match self.fields.iter().position(|(kept, _)| *kept == goal) {
            Some(index) => self.fields.remove(index).1,
            None => Field::new(&view.terrain, goal.into()),
        };
        if self.fields.len() == FIELDS_KEPT {
            self.fields.remove(0);
        }
        let last = self.fields.len();
        self.fields.push((goal, field));
        &mut self.fields[last].1
    }

    /// For a goal that cannot be walked to: a dash to its ground, or else a crate to break.
    pub fn exit(&mut self, context: SeatContext<'_>, goal: Cell) -> Option<Exit> {
        let there = context.view.terrain.region(goal)?;
        let useful =
            self.exits(context)?.iter().filter(|exit| exit.to.is_none_or(|to| to == there));
        useful.min_by_key(|exit| (exit.to.is_none(), exit.from.gap(goal))).copied()
    }

    /// The nearest dash on to other ground.
    pub fn nearest_exit(&mut self, context: SeatContext<'_>) -> Option<Exit> {
        let dashes = self.exits(context)?.iter().filter(|exit| exit.to.is_some());
        dashes.min_by_key(|exit| exit.from.gap(context.me.at)).copied()
    }

    fn exits(&mut self, context: SeatContext<'_>) -> Option<&[Exit]> {
        Some(self.exits_from(context, context.view.terrain.region(context.me.at)?))
    }

    /// Every way that this player has off a region.
    pub fn exits_from(&mut self, context: SeatContext<'_>, region: Region) -> &[Exit] {
        self.invalidate_if_stale(context.view);
        let key = (region, context.kit().dash().map(|(distance, _)| distance.0.to_bits()));
        self.exits.entry(key).or_insert_with(|| exits_of(context, region))
    }

    fn invalidate_if_stale(&mut self, view: &PartyView) {
        let ground = (view.stage, view.terrain.version());
        if self.ground != ground {
            *self = Self { ground, ..Self::default() };
        }
    }
}

fn exits_of(context: SeatContext<'_>, region: Region) -> Vec<Exit> {
    let terrain = &*context.view.terrain;
    let on_empty_ground = Referee {
        content: context.content,
        terrain,
        now: context.view.now,
        party: &[],
        beacon: context.view.beacon,
        vehicles: &[],
        has_enemy: &|_| false,
    };
    let exit = |from: Cell, facing: Facing| {
        if terrain.tile(from.step(facing)).surface == Surface::Crate && !facing.is_diagonal() {
            return Some(Exit { from, by: Command::Melee(facing), to: None });
        }
        let to = terrain.region(on_empty_ground.landing(from, facing, context.kit().dash()?.0)?);
        (to != Some(region)).then_some(Exit { from, by: Command::Dash(facing), to })
    };
    terrain
        .cells_of(region, terrain.area())
        .flat_map(|from| Facing::ALL.map(|facing| (from, facing)))
        .filter(|(from, facing)| !terrain.can_step(*from, *facing))
        .filter_map(|(from, facing)| exit(from, facing))
        .collect()
}
