//! The honesty law: where a hidden player goes within a guidance block changes no enemy's mind.

use std::cell::Cell as Counter;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{bot_input, play_bots, random_fight, seeded, start};
use crate::base::{ActorId, Area, PlayerId, Stream, Tick, Ticks};
use crate::content::{Action, Edit};
use crate::game::Game;
use crate::protocol::{Departure, Event, Intervention, What};
use crate::seats::Seats;

const HIDDEN: PlayerId = PlayerId(2);

/// Whether the law has stopped binding: a sensor or an attack has found the hidden player.
fn is_found(game: &Game, events: &[Event], since: Tick) -> bool {
    let snapshot = game.inspect();
    let mut beliefs = snapshot.enemies.iter().flat_map(|enemy| &enemy.mind.beliefs);
    beliefs.any(|belief| belief.player == HIDDEN && belief.latest.observed >= since)
        || events
            .iter()
            .any(|event| matches!(event.what, What::Damage { id, .. } if id == HIDDEN.into()))
}

fn comings_and_goings(events: &[Event]) -> Vec<&Event> {
    let counts = |event: &&Event| {
        matches!(event.what, What::Spawn { .. } | What::Gone { why: Departure::Retired, .. })
    };
    events.iter().filter(counts).collect()
}

/// Everything but the hidden player's own moves, the director's private state, and bolts in flight.
fn decisions(events: &[Event]) -> Vec<&Event> {
    let is_decision = |event: &&Event| match event.what {
        What::Move { id, .. } => id != HIDDEN.into(),
        What::Pace { .. } | What::Deferred { .. } | What::Impact { .. } => false,
        _ => true,
    };
    events.iter().filter(is_decision).collect()
}

/// A silent move to a cell of the block where no enemy would find them at once.
fn slip_away(game: &Game, block: Area, cloaked: bool, random: &mut Stream) -> Option<Intervention> {
    let snapshot = game.inspect();
    let is_hidden = |cell| {
        snapshot.enemies.iter().all(|enemy| {
            enemy.body.at.steps(cell) > 2
                && (cloaked || !snapshot.terrain.sees(enemy.body.at, cell))
        }) && snapshot.players[0].at.steps(cell) > 5
    };
    let cells: Vec<_> = block
        .cells()
        .filter(|cell| snapshot.terrain.is_walkable(*cell) && is_hidden(*cell))
        .collect();
    cells
        .choose(random)
        .map(|&at| Intervention::World(Edit::Place { who: ActorId::from(HIDDEN), at }))
}

/// Plays twin worlds for as long as the law binds, and counts the decisions made while they differed.
fn compare_twins(seed: u64, cloaked: bool) -> Result<usize, TestCaseError> {
    let mut random = Stream::seed_from_u64(seed);
    let mut setup = random_fight(seed, 2, 12);
    setup.players.iter_mut().for_each(|player| player.invulnerable = true);
    let mut one = start(&setup);
    let mut bots = Seats::new(&one.players(), 0);
    play_bots(&mut one, &mut bots, random.random_range(0..80));
    let (mut other, parted) = (one.clone(), one.now());
    let block = one.players()[1].at.block(one.content().rules.director.guidance.block);

    let mut compared = 0;
    for tick in 0..300 {
        let mut input = bot_input(&one, &mut bots);
        input.commands.retain(|(player, _)| *player != HIDDEN);
        if cloaked && tick == 0 {
            input
                .interventions
                .push(Intervention::Player(HIDDEN, Action::Cloak { seconds: Ticks(600) }));
        }
        let [ours, theirs] = [&mut one, &mut other].map(|world| {
            let mut input = input.clone();
            input.interventions.extend(slip_away(world, block, cloaked, &mut random));
            world.step(&input)
        });
        let is_in_the_way = one.players()[0].at != other.players()[0].at;
        if is_found(&one, &ours, parted)
            || is_found(&other, &theirs, parted)
            || is_in_the_way
            || comings_and_goings(&ours) != comings_and_goings(&theirs)
        {
            break;
        }
        prop_assert_eq!(decisions(&ours), decisions(&theirs));
        if one.players()[1].at != other.players()[1].at {
            compared += decisions(&ours).len();
        }
    }
    Ok(compared)
}

#[test]
fn a_hidden_players_whereabouts_change_no_decision() {
    let compared = Counter::new(0);
    let check = |(seed, cloaked)| {
        compare_twins(seed, cloaked).map(|count| compared.set(compared.get() + count))
    };
    TestRunner::new(seeded(120)).run(&any::<(u64, bool)>(), check).unwrap();
    assert!(compared.get() > 10_000, "the twins were found too soon to prove much: {compared:?}");
}
