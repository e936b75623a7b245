//! Throwing a decoy in a fight, so that the enemies spend their attacks on it.

use skyholm_content::{Class, Lever};
use skyholm_core::{Cell, Facing};
use skyholm_protocol::body::Stance;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;
use skyholm_referee::VisionCone;

use super::notes::Notes;
use crate::context::SeatContext;

/// A decoy lands at least this many steps from every player, so that what is aimed at it misses them.
const CLEARANCE: i32 = 3;

/// Throws it where the most of its own attackers will take it for the bot.
pub fn throw(seat: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let SeatContext { content, view, me, .. } = seat;
    if !seat.may_use(Lever::Decoy) || view.now < me.decoy_ready(content) {
        return None;
    }
    let is_after_it = |enemy: &&SeenEnemy| {
        content[enemy.kind].class != Class::Boss
            && enemy.watches.contains(&me.id)
            && enemy.at.is_within(seat.rules().engage, me.at)
            && notes.target_of(seat, enemy).is_some_and(|target| target.id == me.id)
    };
    let attackers: Vec<_> = view.enemies.iter().filter(is_after_it).collect();
    let worth = |cell: Cell| -> f32 {
        let is_fooled = |enemy: &&&SeenEnemy| {
            enemy.at.gap(cell) <= enemy.at.gap(me.at)
                && VisionCone::of(content, enemy).holds(&content.rules, cell, Stance::Upright)
                && view.terrain.sees(enemy.at, cell)
        };
        let weights = &content.rules.aggro.class_weights;
        attackers
            .iter()
            .filter(is_fooled)
            .map(|enemy| weights.of(content[enemy.kind].class).0)
            .sum()
    };
    let ring = Facing::ALL
        .into_iter()
        .flat_map(|way| (CLEARANCE..CLEARANCE + 3).map(move |steps| me.at.stride(way, steps)));
    let sites = ring.filter(|cell| {
        !attackers.is_empty()
            && seat.party.iter().all(|body| body.at.steps(*cell) >= CLEARANCE)
            && seat.allowed(Command::Decoy(*cell)).is_some()
    });
    let (best, site) = sites.map(|cell| (worth(cell), cell)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best >= seat.rules().decoy.worth.0).then_some(Command::Decoy(site))
}
