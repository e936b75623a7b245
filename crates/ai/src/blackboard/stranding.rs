//! The clock of an enemy that, for all it knows, can reach nobody.

use serde::{Deserialize, Serialize};
use skyholm_content::PursuitRules;
use skyholm_core::{Area, EnemyId, Tick, Ticks};
use skyholm_protocol::encounter::Guidance;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::snapshot::StrandingView;
use thin_vec::ThinVec;

/// What an enemy makes of its chances on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// It has someone to go after, or is of a sort that is never stranded.
    Some,
    None,
    /// A support with no ally to serve, which makes no attempts.
    NoAlly,
    /// It has none, but this time is not its own, and counts for nothing.
    Excused,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stranding {
    /// Time without a prospect.
    elapsed: Ticks,
    attempts: u8,
    next_attempt: Ticks,
    stranded: bool,
    swept: ThinVec<Swept>,
}

/// A guidance block that it has swept without finding anyone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Swept {
    pub block: Area,
    pub when: Tick,
    /// It could search all the ground in the block, so the player must have slipped past it.
    pub was_whole: bool,
}

impl Stranding {
    pub fn update(&mut self, id: EnemyId, prospect: Prospect, rules: &PursuitRules, log: &mut Log) {
        let rules = &rules.stranding;
        if matches!(prospect, Prospect::None | Prospect::NoAlly) && !self.stranded {
            self.stranded = match prospect {
                Prospect::NoAlly => self.elapsed >= rules.without_allies,
                _ => {
                    self.attempts >= rules.attempts
                        && self.elapsed >= rules.span.max(self.next_attempt)
                }
            };
            self.elapsed += Ticks::ONE;
            if self.stranded {
                log.push(EventKind::Stranded { id });
            }
        } else if prospect == Prospect::Some {
            (self.elapsed, self.attempts, self.next_attempt) = (Ticks::ZERO, 0, Ticks::ZERO);
            if std::mem::take(&mut self.stranded) {
                log.push(EventKind::Unstranded { id });
            }
        }
    }

    pub fn is_stranded(&self) -> bool {
        self.stranded
    }

    pub fn is_free(&self) -> bool {
        self.elapsed == Ticks::ZERO
    }

    pub fn is_trying(&self) -> bool {
        !self.stranded && self.elapsed > Ticks::ZERO
    }

    pub fn is_attempt_due(&self, rules: &PursuitRules) -> bool {
        self.is_trying()
            && self.attempts < rules.stranding.attempts
            && self.elapsed >= self.next_attempt
    }

    pub fn count_attempt(&mut self, id: EnemyId, rules: &PursuitRules, log: &mut Log) {
        let rules = &rules.stranding;
        self.attempts = self.attempts.saturating_add(1);
        self.next_attempt = self.elapsed + Ticks(rules.span.0 / u32::from(rules.attempts.max(1)));
        log.push(EventKind::Attempt { id, number: self.attempts });
    }

    pub fn swept_at(&self, block: Area) -> Option<Tick> {
        self.swept.iter().find(|swept| swept.block == block).map(|swept| swept.when)
    }

    pub fn note_sweep(&mut self, swept: Swept) {
        self.swept.retain(|earlier| earlier.block != swept.block);
        self.swept.push(swept);
    }

    /// A block is worth sweeping again once guidance has left it, or a whole sweep has gone stale.
    /// Ground out of its reach explains an empty sweep for good, and mere time changes nothing.
    pub fn forget_sweeps<'a>(
        &mut self,
        guidance: &(impl Iterator<Item = &'a Guidance> + Clone),
        rules: &PursuitRules,
        now: Tick,
    ) {
        self.swept.retain(|swept| {
            guidance.clone().any(|guide| guide.block == swept.block)
                && (!swept.was_whole || now.since(swept.when) < rules.stranding.sweep_goes_stale)
        });
    }

    pub fn view(&self) -> StrandingView {
        if self.stranded {
            StrandingView::Stranded
        } else if self.is_trying() {
            StrandingView::Trying { attempts: self.attempts, elapsed: self.elapsed }
        } else {
            StrandingView::Free
        }
    }
}
