//! Laws that hold in every fight, tested on random ones.

mod course;
mod crowds;
mod determinism;
mod honesty;
mod idlers;
mod interruptions;
mod stickiness;
mod tactics;
mod thresholds;
mod upgrades;

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use skyholm_content::{Class, Content, Difficulty, EnemySpec, Map, Model, PlayerSpec, VehicleSpec};
use skyholm_core::{Cell, Facing, Seed, Stream};
use skyholm_protocol::command::Input;
use skyholm_protocol::event::Event;
use skyholm_seats::Seats;

use super::{Admissions, Course, Game, Setup};

static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(skyholm_content::shipped().content().unwrap()));

/// `PROPTEST_CASES` asks for a longer run.
fn seeded(cases: u32) -> Config {
    let cases =
        if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Open ground strewn with patches of everything else.
fn random_map(random: &mut Stream) -> Map {
    let (width, height) = (48, 36);
    let mut rows = vec![vec!['.'; width]; height];
    for _ in 0..70 {
        let (glyph, most) =
            [('#', 6), ('#', 4), (' ', 6), ('1', 7), ('o', 3), ('x', 2), ('^', 3), ('/', 3)]
                [random.random_range(0..8)];
        let (x, y) = (random.random_range(0..width), random.random_range(0..height));
        let (across, down) = (random.random_range(1..=most), random.random_range(1..=most));
        for row in rows.iter_mut().skip(y).take(down) {
            row.iter_mut().skip(x).take(across).for_each(|cell| *cell = glyph);
        }
    }
    Map::of_rows("random".into(), rows.into_iter().map(String::from_iter).collect())
}

/// Players, vehicles and enemies of every kind but bosses, anywhere on a random map.
fn random_fight(seed: u64, players: usize, enemies: usize) -> Setup {
    let mut random = Stream::seed_from_u64(seed);
    let map = random_map(&mut random);
    let terrain = map.terrain().unwrap();
    let mut ground: Vec<Cell> =
        terrain.area().cells().filter(|cell| terrain.is_walkable(*cell)).collect();
    ground.shuffle(&mut random);
    let kinds: Vec<_> = CONTENT.kinds().iter().filter(|kind| kind.class != Class::Boss).collect();
    let roads = ground.iter().rev().filter(|cell| terrain.roads().is_walkable(**cell));
    let park = |(&at, model): (&Cell, &Model)| VehicleSpec {
        kind: model.name.clone(),
        at,
        facing: Facing::East,
        flipped: at.x % 4 == 0,
    };
    let vehicles =
        roads.zip(CONTENT.rules.vehicles.models.iter().cycle()).take(9).map(park).collect();
    let enemy = |&at| EnemySpec {
        kind: kinds[random.random_range(0..kinds.len())].name.clone(),
        at,
        facing: Facing::ALL[random.random_range(0..8)],
        squad: Some(random.random_range(0..6)),
        garrison: random.random_range(0..5) == 0,
        ..EnemySpec::default()
    };
    Setup {
        vehicles,
        course: Course::Authored,
        seed: Seed(seed),
        difficulty: Difficulty::Normal,
        admissions: Admissions::Paced,
        enemies: ground[players..][..enemies].iter().map(enemy).collect(),
        players: ground[..players]
            .iter()
            .map(|&at| PlayerSpec { at, ..PlayerSpec::default() })
            .collect(),
        map,
    }
}

fn start(setup: &Setup) -> Game {
    Game::start(CONTENT.clone(), setup).unwrap().0
}

/// What the bots would do on the coming tick.
fn bot_input(game: &Game, bots: &mut Seats) -> Input {
    let commands = if game.now().is_beat() {
        bots.automatic_commands(game.content(), &game.view())
    } else {
        Vec::new()
    };
    Input { commands, ..Input::default() }
}

fn play_bots(game: &mut Game, bots: &mut Seats, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| game.step(&bot_input(game, bots))).collect()
}
