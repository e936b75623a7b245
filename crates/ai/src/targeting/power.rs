//! How mighty each player was, and when. An enemy goes by the power that it last perceived.

use serde::{Deserialize, Serialize};
use skyholm_content::Power;
use skyholm_core::{PlayerId, Tick};
use skyholm_protocol::percept::AiContext;

/// Each change in this stage, oldest first. One list serves every mind, since a record has the
/// tick of its observation however it was passed on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PowerHistory(Vec<(PlayerId, Tick, Power)>);

impl PowerHistory {
    pub fn update(&mut self, world: AiContext<'_>) {
        for player in world.party {
            if self.as_of(player.id, world.now) != Some(player.power) {
                self.0.push((player.id, world.now, player.power));
            }
        }
    }

    pub fn as_of(&self, player: PlayerId, observed: Tick) -> Option<Power> {
        let theirs = || self.0.iter().filter(|(id, ..)| *id == player);
        theirs()
            .rfind(|(_, since, _)| *since <= observed)
            .or_else(|| theirs().next())
            .map(|(.., power)| *power)
    }
}
