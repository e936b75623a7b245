//! The script by which a boss's phases name its target.

use serde::{Deserialize, Serialize};
use skyholm_content::Whom;
use skyholm_core::{Cell, PlayerId, Tick};
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};

use crate::knowledge::Knowledge;

/// Whom the script last named, in which phase, and until when.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PhaseScript(Option<(PlayerId, u8, Tick)>);

impl PhaseScript {
    /// A fresh naming, when the phase has changed, or the last has run out or fallen.
    pub fn cue(
        &mut self,
        world: AiContext<'_>,
        percept: &Percept,
        knowledge: &Knowledge,
    ) -> Option<Stimulus> {
        let (body, kind) = (&percept.body, &world.content[percept.body.kind]);
        kind.phases.first()?;
        let phase = kind.phase(body.health);
        let naming = kind.phases.get(usize::from(phase) - 1)?.names?;
        // The encounter's own script comes first.
        for stimulus in &percept.stimuli {
            if let Stimulus::Scripted { player, until, .. } = *stimulus {
                self.0 = Some((player, phase, until));
            }
        }
        if self.0.is_some_and(|(named, then, until)| {
            then == phase && world.now < until && world.is_standing(named)
        }) {
            return None;
        }
        let last = self.0.map(|(named, ..)| named);
        let rank = |(player, at): &(PlayerId, Cell)| match naming.whom {
            Whom::Nearest => at.gap(body.at),
            Whom::Furthest => -at.gap(body.at),
            Whom::Next => i64::from(Some(*player) <= last),
        };
        let standing = knowledge.records().filter(|(player, _)| world.is_standing(*player));
        let (player, at) =
            standing.map(|(player, record)| (player, record.latest.at)).min_by_key(rank)?;
        let until = world.now + naming.lasts;
        self.0 = Some((player, phase, until));
        Some(Stimulus::Scripted { player, at, until })
    }
}
