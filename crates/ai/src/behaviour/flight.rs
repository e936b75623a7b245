//! Sky life, which drifts about and is put to flight by noise.

use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing, Metres, Purpose, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};
use skyholm_protocol::intent::Motion;

use super::{Behaviour, Flow, Thought};

/// How long a fright lasts after the last noise.
const FRIGHT: Ticks = Ticks(30);

pub(super) struct FlightWander {
    pub range: Metres,
}

impl Behaviour for FlightWander {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Idle, BehaviourName::FlightWander]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        !it.is_held()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (terrain, at, now) = (it.context.terrain, it.body.at, it.now());
        let noise = it
            .mind
            .conduct
            .nerve
            .noise
            .filter(|(_, when)| now.since(*when) < FRIGHT)
            .map(|(cell, _)| cell);
        let (roost, mut whim, was_frightened) = it.mind.conduct.drift.unwrap_or((at, at, false));
        if noise.is_some() && !was_frightened {
            it.impulse(ImpulseName::Startle);
        }
        if at.steps(whim) <= 1 || now.is_every(FRIGHT, it.body.id.0) {
            whim = it.somewhere_near(roost, self.range, Purpose::Pastime);
        }
        it.mind.conduct.drift = Some((roost, whim, noise.is_some()));
        it.intent.alert = noise.is_some();

        // It keeps to the sky, so that it is never in anyone's way, and it never turns on the spot.
        let cost = |cell: &Cell| {
            let is_over_land = terrain.tile(*cell).surface != Surface::Sky;
            let way = noise.map_or(cell.gap(whim), |noise| -cell.gap(noise));
            (Some(*cell) == it.mind.legs.came_from(), is_over_land, way)
        };
        let beside = Facing::ALL.into_iter().map(|way| at.step(way));
        if let Some(next) =
            beside.filter(|cell| terrain.is_airspace(*cell) && it.is_open(*cell)).min_by_key(cost)
        {
            it.intent.motion = Motion::Step(next);
        }
        Flow::Running
    }
}
