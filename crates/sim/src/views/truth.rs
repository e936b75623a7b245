//! The world as the director alone may see it.

use skyholm_content::Content;
use skyholm_core::Cell;
use skyholm_protocol::encounter::{Head, PartyTruth};

use crate::Sim;
use crate::components::{Body, Enemy};
use crate::views::bodies::player_bodies;

pub fn party_truth(sim: &Sim, content: &Content) -> PartyTruth {
    let Sim { world, ground, fog, aftermath, objective, .. } = sim;
    let players = player_bodies(world);
    let mut viewpoints: Vec<Cell> = players.iter().map(|player| player.at).collect();
    for earlier in &fog.viewpoints {
        if !viewpoints.contains(&earlier.at) {
            viewpoints.push(earlier.at);
        }
    }
    let mut census = Vec::with_capacity(world.enemy_count());
    world.each_enemy::<(&Body, &Enemy)>(|id, (body, &Enemy { kind, squad, garrison, .. })| {
        census.push(Head { id, kind, squad, at: body.at, health: body.health, garrison });
    });
    PartyTruth {
        terrain: ground.terrain.clone(),
        players,
        viewpoints,
        sight: content.rules.party.sight,
        harm: aftermath.party_damage,
        beacon: objective.beacon,
        census,
    }
}
