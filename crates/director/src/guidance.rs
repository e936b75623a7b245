//! Guidance: the one thing that enemies are told of where a player truly is, and only as a block.
//!
//! While the alarm is low the block is larger and is refreshed less often, so a search party can be
//! slipped past. A player who stays in one block is closed in on all the same.

use serde::{Deserialize, Serialize};
use skyholm_content::{AlarmLevel, LevelRules};
use skyholm_core::{Metres, PerPlayer, Tick};
use skyholm_protocol::encounter::{Briefing, Guidance};

use crate::Situation;

/// When each player's guidance was last true.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct GuidanceLog(PerPlayer<Tick>);

impl GuidanceLog {
    /// In the pause after a wave, those who are left of it are guided as a search party is.
    pub fn refresh(
        &mut self,
        situation: &Situation<'_>,
        is_pausing: bool,
        briefing: &mut Briefing,
    ) {
        let (rules, settings, now) = (&situation.content.rules, situation.settings, situation.now);
        let usual = &rules.director.guidance;
        let level = rules.alarm.at(if is_pausing { AlarmLevel::CALM } else { situation.alarm });
        let &LevelRules { coarser, older, .. } = level;
        let follows_alarm = settings.admits && settings.horde.is_none();
        let (coarser, older) = if follows_alarm { (coarser, older) } else { (1, 1) };

        let is_due = now.is_every(usual.refresh, settings.began.0);
        let old = std::mem::take(&mut briefing.guidance);
        briefing.is_old = false;
        for player in situation.truth.standing() {
            let last =
                old.iter().find(|guidance| guidance.player == player.id).map(|last| last.block);
            let (issued, fine) = (self.0.get_or(player.id, || now), player.at.block(usual.block));
            let has_expired = now.since(*issued) + usual.refresh > usual.refresh * older.into();
            let block = match last {
                Some(last) if !(is_due && (has_expired || last == fine)) => last,
                _ => {
                    *issued = now;
                    let has_stayed = last.is_some_and(|last| last.contains(player.at));
                    let wide =
                        Metres(usual.block.cells() as f32 * Metres::CELL.0 * f32::from(coarser));
                    if has_stayed { fine } else { player.at.block(wide) }
                }
            };
            briefing.is_old |= now.since(*issued) > usual.refresh;
            briefing.guidance.push(Guidance { player: player.id, block });
        }
    }
}
