//! What makes thousands of enemies cheap. The AI can be understood without reading any of it.
//!
//! - An [`Agent`] wraps a mind, and spares it the ticks on which it has nothing to decide.
//! - [`KnowledgeSharing`] plays the rule of `knowledge::sharing` on packed data, in a large crowd.

mod agent;
mod cached_intent;
mod packed_memory;
mod packed_sharing;

pub use agent::Agent;
use packed_memory::PLAYERS;
use packed_sharing::PackedSharing;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept};

use crate::crowd::Crowd;
use crate::knowledge::sharing::{Talker, exchange};

/// With any more enemies, packing their memories pays.
const SMALL_CROWD: usize = 48;

/// Passes knowledge round, by the plain rule or its packed form. The two give the same result.
#[derive(Debug, Default)]
pub struct KnowledgeSharing(PackedSharing);

impl KnowledgeSharing {
    pub fn share(
        &mut self,
        world: AiContext<'_>,
        crowd: &Crowd,
        agents: &mut [Agent],
        percepts: &[Percept],
        log: &mut Log,
    ) {
        if agents.len() <= SMALL_CROWD || world.party.len() > PLAYERS {
            share_plainly(world, crowd, agents, percepts, log);
        } else {
            self.0.share(world, crowd, agents, percepts, log);
        }
    }
}

fn share_plainly(
    world: AiContext<'_>,
    crowd: &Crowd,
    agents: &mut [Agent],
    percepts: &[Percept],
    log: &mut Log,
) {
    let talkers = agents.iter_mut().zip(percepts).map(|(agent, Percept { body, .. })| {
        let mind = agent.unpacked();
        Talker {
            body,
            knowledge: &mind.knowledge,
            is_screaming: mind.voice.is_screaming(world.now),
        }
    });
    for (place, player, news) in exchange(world, crowd, &talkers.collect::<Vec<_>>()) {
        agents[place].hear(world, percepts[place].body.at, player, news, log);
    }
}

#[cfg(test)]
mod tests;
