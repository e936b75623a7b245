//! The honesty law: where a hidden player goes within a guidance block changes no enemy's mind.

use std::cell::Cell as Counter;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use skyholm_content::{Action, Edit, VehicleSpec};
use skyholm_core::{ActorId, Area, Facing, PlayerId, Stream, Tick, Ticks, VehicleId};
use skyholm_protocol::command::{Command, Intervention};
use skyholm_protocol::event::{Departure, Event, EventKind};
use skyholm_seats::Seats;

use super::{CONTENT, bot_input, play_bots, random_fight, seeded, start};
use crate::Game;

const HIDDEN: PlayerId = PlayerId(2);

/// Whether the law has stopped binding: a sensor or an attack has found the hidden player.
fn is_found(game: &Game, events: &[Event], since: Tick) -> bool {
    let snapshot = game.inspect();
    let mut beliefs = snapshot.enemies.iter().flat_map(|enemy| &enemy.mind.beliefs);
    beliefs.any(|belief| belief.player == HIDDEN && belief.latest.observed >= since)
        || events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Damage { id, .. } if id == HIDDEN.into()))
}

fn comings_and_goings(events: &[Event]) -> Vec<&Event> {
    let counts = |event: &&Event| {
        matches!(
            event.kind,
            EventKind::Spawn { .. } | EventKind::Gone { why: Departure::Retired, .. }
        )
    };
    events.iter().filter(counts).collect()
}

/// Everything but the hidden player's own moves, the director's private state, and bolts in flight.
fn decisions(events: &[Event]) -> Vec<&Event> {
    let is_decision = |event: &&Event| match event.kind {
        EventKind::Move { id, .. } => id != HIDDEN.into(),
        EventKind::Pace { .. } | EventKind::Deferred { .. } | EventKind::Impact { .. } => false,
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
        if one.now().is_beat() {
            // The hidden player sees other enemies in each world, but what is told of one is the same.
            let theirs = other.screen_view().tells;
            for tell in one.screen_view().tells {
                prop_assert!(theirs.iter().all(|twin| twin.id != tell.id || *twin == tell));
            }
        }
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

/// The vehicle that stands where the hidden player starts.
const GETAWAY: VehicleId = VehicleId(1);

/// Whether an enemy that wants vehicles could see this one, whichever way it faced, or
/// sky life, which keeps no evidence of what it hears, could hear it.
fn is_getaway_exposed(game: &Game) -> bool {
    let world = game.inspect();
    world.vehicle(GETAWAY).is_none_or(|vehicle| {
        world.enemies.iter().any(|enemy| {
            let (kind, eye) = (&CONTENT[enemy.body.kind], enemy.body.at);
            let could_see = vehicle.at.is_within(kind.sight(&CONTENT.rules), eye)
                && world.terrain.sees(eye, vehicle.at);
            (kind.crews() && could_see)
                || (kind.flies && vehicle.at.is_within(CONTENT.rules.vehicles.engine, eye))
        })
    })
}

/// The hidden player drives about their block in one world, and stands still in the other. Counts
/// the decisions made once the vehicle had moved.
fn compare_joyride(seed: u64) -> Result<usize, TestCaseError> {
    let mut random = Stream::seed_from_u64(seed);
    let mut setup = random_fight(seed, 2, 12);
    setup.players.iter_mut().for_each(|player| player.invulnerable = true);
    let terrain = setup.map.terrain().unwrap();
    // An engine carries far, so they start as far from everyone as there is road.
    let others: Vec<_> =
        setup.enemies.iter().map(|enemy| enemy.at).chain([setup.players[0].at]).collect();
    let roads = terrain.area().cells().filter(|cell| terrain.roads().is_walkable(*cell));
    let home = roads.max_by_key(|cell| others.iter().map(|at| at.gap(*cell)).min()).unwrap();
    setup.players[1].at = home;
    let size = CONTENT.rules.director.guidance.block;
    let block = home.block(size);
    let kind = CONTENT.rules.vehicles.models.choose(&mut random).unwrap().name.clone();
    setup.vehicles.retain(|vehicle| vehicle.at.block(size) != block);
    setup.vehicles.insert(0, VehicleSpec { kind, at: home, facing: Facing::East, flipped: false });
    setup.enemies.retain(|enemy| {
        !terrain.sees(enemy.at, home) && !enemy.at.is_within(CONTENT.rules.vehicles.engine, home)
    });
    // Only some kinds take any notice of vehicles.
    setup.enemies.iter_mut().step_by(2).for_each(|enemy| enemy.kind = "fusilier".into());
    let mut still = start(&setup);
    let (mut driven, mut bots) = (still.clone(), Seats::new(&still.players(), 0));

    let mut compared = 0;
    for _ in 0..300 {
        let mut input = bot_input(&still, &mut bots);
        input.commands.retain(|(player, _)| *player != HIDDEN);
        let ours = still.step(&input);
        let me = &driven.players()[1];
        let inwards =
            me.at.bearing(block.centre()).unwrap_or(me.facing).turned(random.random_range(-1..=1));
        let command = match me.seat {
            None => Command::Mount(GETAWAY),
            Some(_) if driven.inspect().vehicles[0].is_fast(&CONTENT) => Command::Brace,
            Some(_) => Command::Step(inwards),
        };
        input.commands.push((HIDDEN, command));
        let mut theirs = driven.step(&input);
        theirs.retain(|event| match event.kind {
            EventKind::Seat { vehicle: id, .. } | EventKind::Vehicle { id, .. } => id != GETAWAY,
            _ => true,
        });
        let (at, gap) = (driven.players()[1].at, |at| still.players()[0].at.steps(at));
        if [(&still, &ours), (&driven, &theirs)]
            .iter()
            .any(|(world, events)| is_found(world, events, Tick(0)) || is_getaway_exposed(world))
            || !block.contains(at)
            || gap(at).min(gap(home)) <= 5
            || comings_and_goings(&ours) != comings_and_goings(&theirs)
        {
            break;
        }
        prop_assert_eq!(decisions(&ours), decisions(&theirs));
        if at != home {
            compared += decisions(&ours).len();
        }
    }
    Ok(compared)
}

#[test]
fn a_vehicle_taken_and_driven_out_of_sight_and_earshot_changes_no_decision() {
    let compared = Counter::new(0);
    let check = |seed| compare_joyride(seed).map(|count| compared.set(compared.get() + count));
    TestRunner::new(seeded(80)).run(&any::<u64>(), check).unwrap();
    assert!(compared.get() > 2_000, "the twins were found too soon to prove much: {compared:?}");
}
