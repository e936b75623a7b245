//! The world as the director alone may see it.

use skyholm_content::Content;
use skyholm_protocol::encounter::{Head, PartyTruth, PlayerTruth};

use crate::Sim;
use crate::components::{Body, Enemy, Player};

pub fn party_truth(sim: &Sim, content: &Content) -> PartyTruth {
    let Sim { world, ground, fog, aftermath, objective, .. } = sim;
    let player = |id| {
        let (body, player) = (world.get::<Body>(id)?, world.get::<Player>(id)?);
        let reach = content.class_of(&player.class).gun.range;
        Some(PlayerTruth { id, at: body.at, is_standing: body.is_standing(), reach })
    };
    let players: Vec<_> = world.player_ids().into_iter().filter_map(player).collect();
    let mut viewpoints = Vec::with_capacity(players.len() + fog.viewpoints.len());
    viewpoints.extend(players.iter().map(|player| player.at));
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
