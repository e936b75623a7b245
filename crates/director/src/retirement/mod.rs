//! What becomes of an enemy that says it is stranded. It never learns whether the director agreed.

use skyholm_content::{Arsenal, Class};
use skyholm_core::{Cell, EnemyId, Metres, Ticks};
use skyholm_protocol::encounter::{Directive, Head};
use skyholm_protocol::view::Blockade;

use super::Situation;

fn stranded<'a>(situation: &'a Situation<'_>) -> impl Iterator<Item = &'a Head> {
    let anyone_standing = situation.truth.standing().next().is_some();
    situation.stranded.iter().copied().filter(move |_| anyone_standing)
}

fn can_reach_nobody(situation: &Situation<'_>, head: &Head) -> bool {
    let (rules, terrain, kind) =
        (&situation.content.rules, &situation.truth.terrain, situation.kind(head));
    let arsenal = Arsenal::of(kind, rules, head.health);
    terrain.region(head.at).is_none_or(|region| {
        situation
            .truth
            .standing()
            .all(|player| arsenal.vantage(terrain, region, player.at).is_none())
    })
}

pub(super) fn retirees(situation: &Situation<'_>) -> Vec<EnemyId> {
    stranded(situation)
        .filter(|head| situation.kind(head).class != Class::Boss)
        .filter(|head| !situation.truth.was_seen(head.at) && can_reach_nobody(situation, head))
        .map(|head| head.id)
        .collect()
}

/// A boss never retires. Instead the party is told where it can be fought.
pub(super) fn blockade(situation: &Situation<'_>) -> Option<Directive> {
    let current = situation.truth.beacon.blocked;
    let boss = stranded(situation).find(|head| situation.kind(head).class == Class::Boss);
    if boss.is_some() && !situation.now.is_every(Ticks::SECOND, 0) {
        return None;
    }
    let blocked = boss.filter(|boss| can_reach_nobody(situation, boss)).map(|boss| match current {
        // The mark stays where it is for as long as it is true.
        Some(mark) if is_current(situation, boss, mark) => mark,
        _ => mark_for(situation, boss),
    });
    (blocked != current).then_some(Directive::Blockade(blocked))
}

fn party_can_walk_to(situation: &Situation<'_>, cell: Cell) -> bool {
    situation.truth.standing().any(|player| situation.truth.terrain.is_joined(player.at, cell))
}

fn is_current(situation: &Situation<'_>, boss: &Head, mark: Blockade) -> bool {
    mark.boss == boss.id
        && situation.truth.terrain.shot_clear(mark.fight_from, boss.at)
        && mark.passage != party_can_walk_to(situation, mark.fight_from)
}

fn mark_for(situation: &Situation<'_>, boss: &Head) -> Blockade {
    let (truth, terrain) = (situation.truth, &situation.truth.terrain);
    let ranges = truth.standing().map(|player| player.reach);
    let range = ranges.fold(Metres(0.0), Metres::max).min(truth.sight);
    let can_fight_from = |cell: &Cell| {
        terrain.is_walkable(*cell)
            && cell.is_within(range, boss.at)
            && terrain.shot_clear(*cell, boss.at)
    };
    let effort = |cell: &Cell| {
        let walkable = party_can_walk_to(situation, *cell);
        let nearest = truth.standing().map(|player| player.at.gap(*cell)).min();
        (!walkable, !walkable && !terrain.is_joined(*cell, boss.at), nearest)
    };
    let around = boss.at.surroundings(range.cells()).overlap(terrain.area());
    let fight_from = around.cells().filter(can_fight_from).min_by_key(effort).unwrap_or(boss.at);
    Blockade { boss: boss.id, fight_from, passage: !party_can_walk_to(situation, fight_from) }
}

#[cfg(test)]
mod tests;
