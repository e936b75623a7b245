//! Whatever befalls a vehicle, on a bridge or in a crowd, loses no actor and leaves no stale seat.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use skyholm_content::{
    AbilitySlot, Action, DamageKind, Difficulty, Edit, EnemySpec, Map, PlayerSpec, VehicleSpec,
};
use skyholm_core::{ActorId, Cell, Facing, Hp, Seed, Stream, from_tree, to_tree};
use skyholm_game::{Admissions, Course, Game, Setup};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Command, Input, Intervention};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::snapshot::Snapshot;

use super::CONTENT;
use crate::Moment;
use crate::audit::Audit;

const BRIDGE: [&str; 3] = ["....          ....", ".@..==========...&", "....          ...."];
const CROWD: [&str; 5] = ["........", ".@......", "........", "........", ".......&"];
const CREWS: [&str; 6] = ["fusilier", "zealot", "harpooner", "fusilier", "duelist", "warden"];
const TICKS: u32 = 240;

fn setup(seed: u64, random: &mut Stream) -> Setup {
    let (rows, enemies) = if seed.is_multiple_of(2) { (&BRIDGE[..], 8) } else { (&CROWD[..], 16) };
    let mut map = Map::of_rows("melee".into(), rows.iter().map(ToString::to_string).collect());
    let terrain = map.terrain().unwrap();
    let mut ground: Vec<_> = terrain.area().cells().filter(|at| terrain.is_walkable(*at)).collect();
    ground.shuffle(random);
    // Two stand under players, and the rest under enemies.
    let models = CONTENT.rules.vehicles.models.iter().cycle().skip(seed as usize % 3);
    for (&at, model) in ground[2..8].iter().zip(models) {
        let facing = Facing::ALL[random.random_range(0..8)];
        map.vehicles.push(VehicleSpec { kind: model.name.clone(), at, facing, flipped: false });
    }
    let player = |(&at, class): (&Cell, &str)| PlayerSpec {
        at,
        class: Some(class.into()),
        invulnerable: at.x % 3 > 0,
        ..PlayerSpec::default()
    };
    let enemy = |(&at, kind): (&Cell, &&str)| EnemySpec {
        kind: (*kind).into(),
        at,
        invulnerable: at.x % 2 == 0,
        ..EnemySpec::default()
    };
    Setup {
        seed: Seed(seed),
        difficulty: Difficulty::Normal,
        admissions: Admissions::Closed,
        course: Course::Authored,
        players: ground
            .iter()
            .zip(["sapper", "ranger", "sapper", "vanguard"])
            .map(player)
            .collect(),
        enemies: ground[4..][..enemies].iter().zip(CREWS.iter().cycle()).map(enemy).collect(),
        vehicles: map.vehicles.clone(),
        map,
    }
}

fn whim(me: &PlayerBody, world: &Snapshot, random: &mut Stream) -> Command {
    let way = Facing::ALL[random.random_range(0..8)];
    let near: Vec<_> =
        world.vehicles.iter().filter(|vehicle| vehicle.at.steps(me.at) <= 1).collect();
    let any = world.vehicles.choose(random).map_or(me.at, |vehicle| vehicle.at);
    match (random.random_range(0..20), near.choose(random)) {
        (0..6, Some(vehicle)) => Command::Mount(vehicle.id),
        (6, _) => Command::Dismount,
        (7, _) => Command::Dash(way),
        (8, _) => Command::Use(AbilitySlot(random.random_range(0..3)), any),
        (9, _) => Command::Fire(any),
        (10, _) => Command::Brace,
        (11, _) => {
            world.players.choose(random).map_or(Command::Wait, |ally| Command::Revive(ally.id))
        }
        (12..17, _) => Command::Step(me.at.bearing(any).unwrap_or(way)),
        _ => Command::Step(way),
    }
}

/// `away` holds those who have dropped out, as a host keeps them for their return.
fn mishap(
    world: &Snapshot,
    away: &mut Vec<PlayerBody>,
    random: &mut Stream,
) -> Option<Intervention> {
    let sitters: Vec<_> =
        world.vehicles.iter().flat_map(|vehicle| &vehicle.crew).map(|sitter| sitter.1).collect();
    let (who, player) = (sitters.choose(random).copied(), world.players.choose(random));
    let hurt = |points, kind| {
        Some(Intervention::World(Edit::Hurt { who: who?, amount: Hp::of(points), kind }))
    };
    match random.random_range(0..120) {
        0 => hurt(70.0, DamageKind::Bullet),
        1 => hurt(15.0, DamageKind::Explosive),
        2 => Some(Intervention::Player(player?.id, Action::Down)),
        3 | 4 => {
            away.push(player?.clone());
            Some(Intervention::Player(player?.id, Action::Leave))
        }
        5..14 => Some(Intervention::Return(Box::new(away.pop()?))),
        14 => Some(Intervention::World(Edit::Place { who: who?, at: world.beacon.at })),
        _ => None,
    }
}

fn everyone(world: &Snapshot) -> BTreeSet<ActorId> {
    let players = world.players.iter().map(|body| body.id.into());
    players.chain(world.enemies.iter().map(|enemy| enemy.body.id.into())).collect()
}

/// Everyone who came and has not gone is on the ground, and agrees with the vehicles about their seat.
fn check_roll(moment: &Moment<'_>, game: &Game, case: &str) {
    let (mut expected, world) = (everyone(moment.before), moment.after);
    for event in moment.events {
        match event.kind {
            EventKind::Spawn { id, .. } => drop(expected.insert(id)),
            EventKind::Gone { id, .. } => drop(expected.remove(&id)),
            _ => {}
        }
    }
    assert_eq!(everyone(world), expected, "{case}");
    let players = world.players.iter().map(|body| (body.id.into(), body.at, body.seat));
    let enemies =
        world.enemies.iter().map(|enemy| (enemy.body.id.into(), enemy.body.at, enemy.body.seat));
    let view = game.view();
    for (id, at, seat) in players.chain(enemies) {
        let seats: Vec<_> =
            world.vehicles.iter().filter_map(|vehicle| vehicle.seat_of(id)).collect();
        assert_eq!(seats, Vec::from_iter(seat), "{case}: {id}");
        assert!(
            !world.terrain.tile(at).surface.is_solid() && world.terrain.area().contains(at),
            "{case}: {id}"
        );
        if id.player().is_some() {
            assert!(world.terrain.is_walkable(at), "{case}: {id}");
            assert_eq!(
                view.ride_of(id).is_some(),
                seat.is_some(),
                "{case}: a guest would refuse this"
            );
        }
    }
}

/// A name for each thing that the test is meant to bring about.
fn feat(what: &EventKind, moment: &Moment<'_>) -> Option<String> {
    let is_seated = |id| moment.before.vehicles.iter().any(|vehicle| vehicle.seat_of(id).is_some());
    let is_crewed = |id| moment.before.vehicle(id).is_some_and(|vehicle| !vehicle.crew.is_empty());
    Some(match *what {
        EventKind::Vehicle { id, change, .. } if is_crewed(id) => change.to_string(),
        EventKind::Seat { id, vehicle, role: Some(_) } => {
            let taken = moment.before.vehicle(vehicle)?;
            match id {
                ActorId::Player(_) if taken.has_enemies() => "hijack".to_owned(),
                ActorId::Enemy(_) if taken.has_players() => "boarding".to_owned(),
                _ => return None,
            }
        }
        EventKind::Move { id, how, .. } if is_seated(id) => how.to_string(),
        EventKind::Down { id } if is_seated(id.into()) => "down".to_owned(),
        EventKind::Gone { id, why, .. } if is_seated(id) => why.to_string(),
        EventKind::Stage { .. }
            if moment.before.players.iter().any(|player| player.seat.is_some()) =>
        {
            "stage".to_owned()
        }
        _ => return None,
    })
}

fn play(seed: u64, feats: &mut BTreeMap<String, u32>) {
    let mut random = Stream::seed_from_u64(seed);
    let (mut game, _) = Game::start(Arc::new(CONTENT.clone()), &setup(seed, &mut random)).unwrap();
    let (saved_at, stage_ends) = (random.random_range(0..TICKS), random.random_range(100..180));
    let (mut world, mut away, mut loaded) = (game.inspect(), Vec::new(), None::<Game>);
    let mut audit = Audit::new(&world);
    for tick in 0..TICKS {
        let mut input = Input::default();
        input.interventions.extend(mishap(&world, &mut away, &mut random));
        input
            .interventions
            .extend((tick == stage_ends).then_some(Intervention::World(Edit::NextStage)));
        input
            .commands
            .extend(world.players.iter().map(|me| (me.id, whim(me, &world, &mut random))));
        if tick == saved_at {
            loaded = Some(from_tree(&to_tree(&game)).unwrap());
        }
        let (case, now, events) =
            (format!("seed {seed}, tick {tick}"), game.now(), game.step(&input));
        if let Some(loaded) = &mut loaded {
            assert_eq!(loaded.step(&input), events, "{case}");
        }
        let before = &std::mem::replace(&mut world, game.inspect());
        let moment =
            Moment { content: game.content(), now, before, events: &events, after: &world };
        audit.watch(&moment);
        assert!(
            audit.findings.is_empty(),
            "{case}: {}\n{input:?}\n{events:#?}",
            audit.findings.first[0]
        );
        check_roll(&moment, &game, &case);
        for feat in events.iter().filter_map(|event| feat(&event.kind, &moment)) {
            *feats.entry(feat).or_default() += 1;
        }
    }
    assert_eq!(loaded.unwrap().hash(), game.hash(), "seed {seed}");
}

/// `PROPTEST_CASES` asks for a longer run.
#[test]
fn no_mishap_loses_an_actor_or_leaves_a_stale_seat() {
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    let mut feats = BTreeMap::new();
    // In 954, the only room to get out into lies past the corner of the bridge.
    for seed in (0..cases).chain([954]) {
        play(seed, &mut feats);
    }
    for wanted in [
        "drive", "hijack", "boarding", "dismount", "dash", "thrown", "flipped", "wrecked", "down",
        "left", "killed", "stage",
    ] {
        assert!(feats.contains_key(wanted), "no {wanted} among {feats:?}");
    }
}
