//! Getting on to low cover.

use skyholm_core::{Cell, Ticks};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};
use skyholm_protocol::intent::Motion;

use crate::behaviour::Flow;
use crate::navigation::{Navigator, Spot};

pub fn climb(navigator: &mut Navigator<'_>, cover: Cell) {
    navigator.release_claim();
    navigator.steering.motion = Motion::Climb(cover);
}

/// Claims a cell to climb from, unless it has `set_off` already. Until it has, the error is what
/// the behaviour should answer: it waits for the planner, or gives up and rests.
pub fn seek_foothold(
    navigator: &mut Navigator<'_>,
    set_off: &mut bool,
    rest: Ticks,
    is_foothold: impl Fn(Spot<'_>) -> bool,
) -> Result<(), Flow> {
    if !*set_off {
        navigator.seek(|spot| is_foothold(spot).then_some(spot.walk.0)).map_err(|failure| {
            if failure != Failure::Deferred {
                return Flow::Over(rest);
            }
            navigator.hold(HoldPurpose::Planning);
            Flow::Running
        })?;
        *set_off = true;
    }
    Ok(())
}
