//! Sky life, which drifts about and is put to flight by noise.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing, Metres, Purpose, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Motion;

use crate::behaviour::{Behaviour, Controls, Flow, Stack};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;

/// How long a fright lasts after the last noise.
const FRIGHT: Ticks = Ticks(30);

pub struct FlightWander {
    pub range: Metres,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Drift {
    roost: Cell,
    /// Where it is drifting to.
    whim: Cell,
    is_frightened: bool,
}

impl Behaviour for FlightWander {
    type State = Option<Drift>;

    const STACK: Stack = &[BehaviourName::Idle, BehaviourName::FlightWander];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        context.can_move()
    }

    fn run(
        &self,
        drift: &mut Option<Drift>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (terrain, at, now) = (context.terrain, context.body.at, context.now);
        let heard = controls.blackboard.morale.noise.filter(|(_, when)| now.since(*when) < FRIGHT);
        let noise = heard.map(|(cell, _)| cell);
        let drift = drift.get_or_insert(Drift { roost: at, whim: at, is_frightened: false });
        if noise.is_some() && !drift.is_frightened {
            controls.report_impulse(ImpulseName::Startle);
        }
        if at.steps(drift.whim) <= 1 || now.is_every(FRIGHT, context.body.id.0) {
            drift.whim = context.somewhere_near(drift.roost, self.range, Purpose::Pastime);
        }
        (drift.is_frightened, controls.action.is_alert) = (noise.is_some(), noise.is_some());

        // It keeps to the sky, so that it is never in anyone's way, and it never turns on the spot.
        let cost = |cell: &Cell| {
            let is_over_land = terrain.tile(*cell).surface != Surface::Sky;
            let way = noise.map_or(cell.gap(drift.whim), |noise| -cell.gap(noise));
            (Some(*cell) == controls.navigator.state.came_from(), is_over_land, way)
        };
        let beside = Facing::ALL.into_iter().map(|way| at.step(way));
        if let Some(next) = beside
            .filter(|cell| terrain.is_airspace(*cell) && context.is_open(*cell))
            .min_by_key(cost)
        {
            controls.navigator.steering.motion = Motion::Step(next);
            let next_whim = now.next_every(FRIGHT, context.body.id.0);
            controls.idle_until =
                Some(heard.map_or(next_whim, |(_, when)| next_whim.min(when + FRIGHT)));
        }
        Flow::Running
    }

    fn keep(drift: Option<Drift>) -> Option<Option<Drift>> {
        Some(drift)
    }
}
