//! What the watched enemy last did of the things that it does not do on every tick.

use skyholm_core::{Tick, Ticks};
use skyholm_lab::{Mark, Timeline, TimelineFrame};
use skyholm_protocol::decision_trace::DecisionTrace;

/// A search older than this has nothing to do with where the enemy now stands.
const STALE_SEARCH: Ticks = Ticks(100);

type Found = Option<(Tick, DecisionTrace)>;

/// Each is kept, since finding it may mean playing an earlier tick again.
#[derive(Default)]
pub struct Recall {
    /// Its last search for a place.
    pub search: Found,
    /// Its last pass down its list of behaviours.
    pub choice: Found,
}

impl Recall {
    pub fn update_search(&mut self, timeline: &Timeline, frame: &TimelineFrame) {
        let found = latest(timeline, frame, Mark::Search, self.search.take(), |trace| {
            !trace.places.is_empty()
        });
        self.search = found.filter(|(tick, _)| frame.tick().since(*tick) <= STALE_SEARCH);
    }

    pub fn update_choice(&mut self, timeline: &Timeline, frame: &TimelineFrame) {
        self.choice = latest(timeline, frame, Mark::Attack, self.choice.take(), |trace| {
            !trace.choices.is_empty()
        });
    }
}

/// This tick's decision trace if it will do, or else that of the last such mark.
fn latest(
    timeline: &Timeline,
    frame: &TimelineFrame,
    mark: Mark,
    known: Found,
    will_do: fn(&DecisionTrace) -> bool,
) -> Found {
    let current = frame.decision_trace.as_ref()?;
    if will_do(current) {
        return Some((frame.tick(), current.clone()));
    }
    let tick = timeline.lives().get(&frame.watched?)?.last_mark(mark, frame.tick())?;
    let known = known.filter(|(then, trace)| (*then, trace.enemy) == (tick, current.enemy));
    known.or_else(|| Some((tick, timeline.decision_trace_at(current.enemy, tick)?)))
}
