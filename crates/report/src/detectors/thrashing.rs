//! An enemy that keeps turning to a player, only to turn away again.

use std::collections::BTreeSet;

use skyholm_core::{PlayerId, Tick, Ticks};
use skyholm_protocol::decision::{Reason, Selection};
use skyholm_protocol::event::EventKind;

use super::{Detector, close};
use crate::finding::{Finding, FindingKind, listed};
use crate::scene::{Enemy, Scene};

/// A target that is kept no longer than this is a false start.
const BRIEF: Ticks = Ticks(35);
/// This long after a false start, with no other, the enemy has settled.
const SETTLED: Ticks = Ticks(120);
const FEWEST_FALSE_STARTS: u32 = 2;
const FEWEST_SWITCHES: u32 = 4;
const COST_OF_A_FALSE_START: Ticks = Ticks(40);

#[derive(Default)]
pub struct Thrashing {
    /// Its last switch, if that was its own choice.
    last: Option<Tick>,
    /// Since the last false start.
    later_switches: u32,
    episode: Option<Episode>,
}

/// From the start of the first false start to the end of the last.
struct Episode {
    from: Tick,
    to: Tick,
    switches: u32,
    false_starts: u32,
    players: BTreeSet<PlayerId>,
}

/// From and to whom it turns, unless it was made to or its target was lost.
fn free_switch(selection: &Selection) -> Option<[PlayerId; 2]> {
    let (old, new) = selection.previous.zip(selection.target)?;
    let is_forced = matches!(
        selection.reason,
        Reason::Taunt | Reason::Script | Reason::Ineligible | Reason::PursuitLimit
    );
    (!is_forced && selection.candidate(old).is_none_or(|old| old.eligible)).then_some([old, new])
}

impl Detector for Thrashing {
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding> {
        let EventKind::Select { selection, .. } = event else { return None };
        if !selection.is_switch() {
            return None;
        }
        let Some(players) = free_switch(selection) else {
            self.last = None;
            return None;
        };
        let now = scene.now;
        self.later_switches += 1;
        let began = self.last.replace(now).filter(|last| now.since(*last) <= BRIEF)?;
        let has_settled = self.episode.as_ref().is_some_and(|old| began.since(old.to) > SETTLED);
        let ended = if has_settled { close(self, enemy) } else { None };
        let switches = std::mem::take(&mut self.later_switches);
        self.last = Some(now);
        if let Some(episode) = &mut self.episode {
            episode.to = now;
            episode.switches += switches;
            episode.false_starts += 1;
            episode.players.extend(players);
        } else {
            let players = players.into();
            self.episode =
                Some(Episode { from: began, to: now, switches: 2, false_starts: 1, players });
        }
        ended
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let &Episode { from, to, switches, false_starts, ref players } = self.episode.as_ref()?;
        (false_starts >= FEWEST_FALSE_STARTS && switches >= FEWEST_SWITCHES).then(|| {
            enemy.blame(
                FindingKind::Thrashing,
                (from, to),
                COST_OF_A_FALSE_START * false_starts,
                format_args!(
                    "changed target {switches} times in {}, between {}; {false_starts} of those \
                     choices lasted {BRIEF} or less",
                    to.since(from),
                    listed(players),
                ),
            )
        })
    }
}
