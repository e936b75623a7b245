//! Who is in the world, how they come and go, and what they leave behind.

use std::collections::{BTreeMap, BTreeSet};

use skyholm_content::Class;
use skyholm_core::{ActorId, Cell, EnemyId, Tick};
use skyholm_protocol::event::{Arrival, Departure, EventKind};

use super::{Check, Rule, Scene};

pub(super) struct Crowding;

impl Check for Crowding {
    fn end_of_tick(&mut self, scene: &mut Scene) {
        let riders = scene.after.vehicles.iter().flat_map(|vehicle| vehicle.crew.iter().skip(1));
        let riders: Vec<ActorId> = riders.map(|(_, sitter)| *sitter).collect();
        let mut occupants: Vec<_> =
            scene.after.occupants().filter(|(_, id)| !riders.contains(id)).collect();
        occupants.sort_unstable();
        for pair in occupants.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let ((at, one), (_, other)) = (pair[0], pair[1]);
            scene.report(Rule::Crowding, format!("{one} and {other} at {at}"));
        }
    }
}

/// Admissions and retirements.
#[derive(Default)]
pub(super) struct Comings {
    /// The cells that players have looked from, each with the last tick on which one did.
    viewpoints: BTreeMap<Cell, Tick>,
}

impl Comings {
    fn check_unseen(scene: &mut Scene, id: EnemyId, at: Cell, earlier: &[Cell]) {
        let present = scene.after.players.iter().filter_map(|player| scene.cell_of(player.id));
        let sight = scene.content.rules.party.sight;
        let sees = |eye: &Cell| at.is_within(sight, *eye) && scene.terrain.sees(*eye, at);
        let eye = present.chain(earlier.iter().copied()).find(sees);
        if let Some(eye) = eye {
            scene.report(Rule::Unseen, format!("{id} at {at}, in sight from {eye}"));
        }
    }
}

impl Check for Comings {
    fn start_of_tick(&mut self, scene: &mut Scene) {
        let unseen = scene.content.rules.pursuit.retirement.unseen;
        self.viewpoints.retain(|_, last| scene.now.since(*last) < unseen);
    }

    fn event(&mut self, scene: &mut Scene, what: &EventKind) {
        match *what {
            EventKind::Spawn { id: ActorId::Enemy(id), at, cause: Arrival::Director, .. } => {
                Self::check_unseen(scene, id, at, &[]);
            }
            EventKind::Gone { id: ActorId::Enemy(id), why: Departure::Retired, reward } => {
                if let Some(at) = scene.cell_of(id) {
                    let earlier: Vec<Cell> = self.viewpoints.keys().copied().collect();
                    Self::check_unseen(scene, id, at, &earlier);
                }
                if reward > 0 {
                    scene.report(Rule::Retirement, format!("{id} gave a reward of {reward}"));
                }
                if scene.kind(id).is_some_and(|kind| kind.class == Class::Boss) {
                    scene.report(Rule::Retirement, format!("{id} is a boss"));
                }
            }
            _ => {}
        }
    }

    fn end_of_tick(&mut self, scene: &mut Scene) {
        self.viewpoints.extend(scene.after.players.iter().map(|player| (player.at, scene.now)));
    }
}

/// Claims, links, cues, tokens and attacks.
pub(super) struct Leftovers;

impl Check for Leftovers {
    fn end_of_tick(&mut self, scene: &mut Scene) {
        let (before, world) = (scene.moment.before, scene.moment.after);
        let flying: BTreeSet<_> = world.projectiles.iter().map(|(attack, _)| *attack).collect();
        let mut ties: Vec<(&str, ActorId)> = Vec::new();
        for body in world.enemies.iter().map(|enemy| &enemy.body) {
            let linked = body.links.iter().chain(&body.shielded_by);
            ties.extend(linked.map(|other| ("a link with", ActorId::from(*other))));
            ties.extend(body.windup.map(|windup| ("an attack on", windup.target.into())));
        }
        let tokens = world.distributors.iter().flat_map(|distributor| &distributor.held);
        ties.extend(tokens.map(|held| ("a token of", held.0.into())));
        // Minds learn of a death on the tick after it.
        let claims = world.claims.iter().filter(|(_, owner)| before.enemy(*owner).is_none());
        ties.extend(claims.map(|(_, owner)| ("a claim of", ActorId::from(*owner))));
        for (what, owner) in ties.into_iter().filter(|(_, owner)| !world.has(*owner)) {
            scene.report(Rule::Leftovers, format!("{what} {owner}"));
        }
        for cue in world.telegraphs.iter().filter(|cue| !flying.contains(&cue.attack)) {
            let windup = cue.attacker.and_then(|id| world.enemy(id)?.body.windup);
            if windup.is_none_or(|windup| windup.serial != cue.attack) {
                scene.report(Rule::Leftovers, format!("the cue of attack {}", cue.attack.0));
            }
        }
    }
}
