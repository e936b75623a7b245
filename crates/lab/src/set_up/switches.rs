//! The target switches that followed a moment, as expectations of the scenario made from it.

use skyholm_core::{ActorId, Tick, Ticks};
use skyholm_protocol::command::Input;
use skyholm_protocol::decision::Selection;
use skyholm_protocol::event::{Event, EventKind};

use super::Writer;

/// Selection comes round once a second, and not on the same tick in the scenario as in the run.
const LEEWAY: Ticks = Ticks::SECOND;
/// More would bury the file's reader.
const MOST: usize = 40;

/// How the switches fared in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offered {
    /// These happen again, and are its expectations.
    pub expected: usize,
    /// These depend on what a scenario does not keep, and are left in it as comments.
    pub commented_out: usize,
}

impl Writer<'_> {
    /// An expectation for each turn from one player to another, until the recording `ends`.
    pub(super) fn switches(&self, ends: Tick) -> Vec<String> {
        let (mut game, idle) = (self.game.clone(), Input::default());
        let ends = ends.min(game.now() + self.span());
        let mut seen = Vec::new();
        while game.now() < ends && seen.len() < MOST {
            let events = game.step(self.plan.inputs.get(&game.now()).unwrap_or(&idle));
            seen.extend(events.iter().filter_map(|event| self.expectation(event)));
        }
        seen.truncate(MOST);
        seen
    }

    fn expectation(&self, event: &Event) -> Option<String> {
        let EventKind::Select { id, selection: Selection { target, previous, reason, .. } } =
            event.kind
        else {
            return None;
        };
        let actors: [ActorId; 3] = [id.into(), previous?.into(), target?.into()];
        let [id, previous, target] = actors.map(|actor| self.id(actor));
        let (id, previous, target) = (id?, previous?, target?);
        let time = event.tick.since(self.game.now());
        let (from, to) = (time - LEEWAY, (time + LEEWAY).min(self.span() - Ticks::ONE));
        (previous != target).then(|| {
            format!(
                "Sees(\"select id={id} previous={previous} target={target} reason={reason} time={:.1}..{:.1}\")",
                from.seconds(),
                to.seconds()
            )
        })
    }
}
