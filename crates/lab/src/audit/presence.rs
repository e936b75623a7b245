//! Who is in the world, how they come and go, and what they leave behind.

use std::collections::{BTreeMap, BTreeSet};

use skyholm_content::Class;
use skyholm_core::{ActorId, Cell, EnemyId, Tick};
use skyholm_protocol::event::{Arrival, Departure, EventKind};

use super::check::{AuditContext, Check, Rule};

pub(super) struct Crowding;

impl Check for Crowding {
    fn end_of_tick(&mut self, context: &mut AuditContext) {
        let riders = context.after.vehicles.iter().flat_map(|vehicle| vehicle.crew.iter().skip(1));
        let riders: Vec<ActorId> = riders.map(|(_, sitter)| *sitter).collect();
        let mut occupants: Vec<_> =
            context.after.occupants().filter(|(_, id)| !riders.contains(id)).collect();
        occupants.sort_unstable();
        for pair in occupants.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let ((at, one), (_, other)) = (pair[0], pair[1]);
            context.report(Rule::Crowding, format!("{one} and {other} at {at}"));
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
    fn check_unseen(context: &mut AuditContext, id: EnemyId, at: Cell, earlier: &[Cell]) {
        let present = context.after.players.iter().filter_map(|player| context.cell_of(player.id));
        let sight = context.content.rules.party.sight;
        let sees = |eye: &Cell| at.is_within(sight, *eye) && context.terrain.sees(*eye, at);
        let eye = present.chain(earlier.iter().copied()).find(sees);
        if let Some(eye) = eye {
            context.report(Rule::Unseen, format!("{id} at {at}, in sight from {eye}"));
        }
    }
}

impl Check for Comings {
    fn start_of_tick(&mut self, context: &mut AuditContext) {
        let unseen = context.content.rules.pursuit.retirement.unseen;
        self.viewpoints.retain(|_, last| context.now.since(*last) < unseen);
    }

    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        match *event_kind {
            EventKind::Spawn { id: ActorId::Enemy(id), at, cause: Arrival::Director, .. } => {
                Self::check_unseen(context, id, at, &[]);
            }
            EventKind::Gone { id: ActorId::Enemy(id), why: Departure::Retired, reward } => {
                if let Some(at) = context.cell_of(id) {
                    let earlier: Vec<Cell> = self.viewpoints.keys().copied().collect();
                    Self::check_unseen(context, id, at, &earlier);
                }
                if reward > 0 {
                    context.report(Rule::Retirement, format!("{id} gave a reward of {reward}"));
                }
                if context.kind(id).is_some_and(|kind| kind.class == Class::Boss) {
                    context.report(Rule::Retirement, format!("{id} is a boss"));
                }
            }
            _ => {}
        }
    }

    fn end_of_tick(&mut self, context: &mut AuditContext) {
        self.viewpoints.extend(context.after.players.iter().map(|player| (player.at, context.now)));
    }
}

/// Claims, links, cues, tokens and attacks.
pub(super) struct Leftovers;

impl Check for Leftovers {
    fn end_of_tick(&mut self, context: &mut AuditContext) {
        let (before, world) = (context.moment.before, context.moment.after);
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
        for (event_kind, owner) in ties.into_iter().filter(|(_, owner)| !world.has(*owner)) {
            context.report(Rule::Leftovers, format!("{event_kind} {owner}"));
        }
        for cue in world.telegraphs.iter().filter(|cue| !flying.contains(&cue.attack)) {
            let windup = cue.attacker.and_then(|id| world.enemy(id)?.body.windup);
            if windup.is_none_or(|windup| windup.serial != cue.attack) {
                context.report(Rule::Leftovers, format!("the cue of attack {}", cue.attack.0));
            }
        }
    }
}
