//! Keeping a player in sight, and telling where they are going.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Facing, Tick, Ticks};
use skyholm_protocol::percept::Sighting;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Watch {
    pub since: Tick,
    pub at: Cell,
    pub facing: Facing,
    /// What it watches is the player's decoy.
    #[serde(default)]
    pub is_decoy: bool,
    stride: Option<Stride>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Stride {
    heading: Facing,
    stepped: Tick,
    /// The step before went the same way, a beat earlier.
    steady: bool,
}

impl Watch {
    /// The watch that follows on from the last tick's, if there was one.
    pub fn after(
        last: Option<Self>,
        &Sighting { at, facing, is_decoy, .. }: &Sighting,
        now: Tick,
    ) -> Self {
        // It has to react afresh when a decoy turns out not to be the player.
        let last = last.filter(|watch| is_decoy || !watch.is_decoy);
        let stride = last.and_then(|watch| watch.stride_to(at, now));
        Self { since: last.map_or(now, |watch| watch.since), at, facing, is_decoy, stride }
    }

    fn stride_to(self, at: Cell, now: Tick) -> Option<Stride> {
        let Some(heading) = self.at.bearing(at) else { return self.stride };
        let in_step =
            |last: Stride| last.heading == heading && now.since(last.stepped) <= Ticks::BEAT;
        let steady = self.stride.is_some_and(in_step);
        self.at.is_beside(at).then_some(Stride { heading, stepped: now, steady })
    }

    /// The way that the player is walking and the steps that they will have taken by `then`,
    /// if they have been seen to walk steadily.
    pub fn course(self, now: Tick, then: Tick) -> Option<(Facing, u32)> {
        let stride = self
            .stride
            .filter(|stride| stride.steady && now.since(stride.stepped) < Ticks::BEAT)?;
        Some((stride.heading, then.since(stride.stepped).0 / Ticks::BEAT.0))
    }
}
