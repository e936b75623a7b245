//! Every map, generated or built in, is judged from its file alone.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::path::Path;

use skyholm_core::terrain::{Region, Terrain};
use skyholm_core::{Cell, Facing, Metres, Seed};

use crate::{Content, EnemySpec, Layer, Map, Order, Source};

/// Set this to check that many generated stages instead of [`USUAL_STAGES`].
const STAGES_VARIABLE: &str = "SKYHOLM_TEST_STAGES";
const USUAL_STAGES: u64 = 100;

fn source(name: &str, text: &str) -> Source {
    Source::of_bytes(Path::new(name), text.as_bytes()).unwrap()
}

/// The steps from a player at `from` to the nearest place where a whole squad can arrive unseen.
fn steps_to_safe_ground(content: &Content, terrain: &Terrain, from: Cell) -> Option<usize> {
    let director = &content.rules.director;
    let squad = director.squads.iter().map(|squad| squad.kinds.len()).max().unwrap();
    let seen = terrain.cast_sight(from, content.rules.party.sight);
    let band = director.admission.nearest..=director.admission.furthest;
    let is_safe = |cell: &Cell| !seen.contains(*cell) && band.contains(&cell.distance(from));
    let has_room = |site: &Cell| terrain.spread(*site).take(40).filter(is_safe).count() >= squad;
    let site = terrain.spread(from).filter(is_safe).find(has_room)?;
    terrain.route(from, site).map(|route| route.len())
}

/// Whether one straight dash of four cells leads from the one region to the other.
fn dashes(terrain: &Terrain, from: Region, to: Region) -> bool {
    terrain.cells_of(from, terrain.area()).any(|cell| {
        let is_open = |next: &Cell| {
            let tile = terrain.tile(*next);
            !tile.surface.is_solid() && tile.level.0 <= terrain.level(cell).0 + 1
        };
        Facing::STRAIGHT.into_iter().any(|way| {
            let line = (1..=4).map(|steps| cell.stride(way, steps)).take_while(is_open);
            line.filter_map(|next| terrain.region(next)).last() == Some(to)
        })
    })
}

/// Returns the walk from the start to the beacon, in cells.
fn assert_playable(content: &Content, map: &Map, name: &str) -> f64 {
    let terrain = map.terrain().unwrap();
    let (start, beacon) = (terrain.find_glyph('@').unwrap(), terrain.find_glyph('&').unwrap());
    let size = terrain.area().to;
    assert!(size.x >= 119 && size.y >= 79, "{name}: it ends at {size}");
    let way = terrain.route(start, beacon).unwrap_or_else(|| panic!("{name}: no way on foot"));
    let arena = beacon.surroundings(7).cells().filter(|cell| terrain.is_joined(*cell, start));
    assert!(arena.count() >= 170, "{name}: the boss has no room");
    for &cell in way.iter().step_by(7).chain([&start, &beacon]) {
        let steps = steps_to_safe_ground(content, &terrain, cell);
        let most = if cell == start { 22 } else { 45 };
        assert!(steps.is_some_and(|steps| steps <= most), "{name}: {steps:?} steps from {cell}");
    }

    let mainland = terrain.region(start).unwrap();
    let regions: BTreeSet<_> = map.caches.iter().map(|at| terrain.region(*at).unwrap()).collect();
    assert!(
        map.caches.len() <= 6 && map.caches.len() + map.vaults.len() >= 5 && regions.len() > 1,
        "{name}: {:?}",
        map.caches
    );
    for islet in regions.into_iter().filter(|region| *region != mainland) {
        let both_ways = dashes(&terrain, mainland, islet) && dashes(&terrain, islet, mainland);
        assert!(both_ways, "{name}: no dash to a cache and back");
    }
    // On foot, since one class crosses no gap.
    let sites = map.errand.iter().flat_map(|errand| &errand.sites);
    for &place in sites.chain(&map.vaults) {
        assert!(terrain.is_joined(start, place), "{name}: no way on foot to {place}");
    }
    assert_manned(content, map, &terrain, name);
    terrain.walking_distance(start, beacon).unwrap()
}

fn assert_manned(content: &Content, map: &Map, terrain: &Terrain, name: &str) {
    let start = terrain.party_start();
    let (gulls, guards): (Vec<_>, Vec<_>) = map
        .garrisons
        .iter()
        .partition(|spec| content[content.kind_named(&spec.kind).unwrap()].flies);
    assert!(gulls.len() >= 2, "{name}: too few gulls");
    let is_castaway = |spec: &&EnemySpec| {
        !terrain.is_joined(spec.at, start)
            && map.caches.iter().any(|cache| cache.is_beside(spec.at))
    };
    let guards: Vec<_> = guards.into_iter().filter(|spec| !is_castaway(spec)).collect();
    let squads: BTreeSet<_> = guards.iter().map(|spec| spec.squad).collect();
    assert!((5..=8).contains(&squads.len()), "{name}: {} garrisons", squads.len());
    for guard in &guards {
        let stops = guard.orders.iter().filter_map(|order| match order {
            Order::Patrol(cell) | Order::Deploy(cell) => Some(*cell),
            _ => None,
        });
        for cell in stops.chain([guard.at]) {
            let is_fair = terrain.is_joined(cell, start) && cell.distance(start) >= Metres(50.0);
            assert!(is_fair, "{name}: a {} at {cell}", guard.kind);
        }
    }
    let given: Vec<_> = guards.iter().flat_map(|guard| &guard.orders).map(discriminant).collect();
    let dozes = given.contains(&discriminant(&Order::Doze(skyholm_core::Ticks::ZERO)));
    let routes = &content.rules.stages.routes;
    let errand = map.errand.as_ref().map(|errand| errand.kind);
    assert_ne!(
        dozes,
        routes.iter().any(|route| route.sleepless && route.errand == errand),
        "{name}"
    );
    for order in [Order::Wander(Metres::CELL), Order::Patrol(start), Order::Alert] {
        assert!(given.contains(&discriminant(&order)), "{name}: nobody has {order:?}");
    }
}

#[test]
fn generated_stages_are_joined_and_have_safe_ground() {
    let content = crate::shipped().content().unwrap();
    let stages = std::env::var(STAGES_VARIABLE).map_or(USUAL_STAGES, |text| text.parse().unwrap());
    for index in 0..stages {
        let (seed, number) = (index / 4, index as u32 % 4 + 1);
        let place = (seed % 2) as u8;
        let name = format!("--seed {seed} --stage {number} --route {}", place + 1);
        let text = content.generate_by(Seed(seed), number, place).unwrap().to_string();
        let map = Map::read(&source(&name, &text), &content).unwrap();
        let routes = content.routes_to(Seed(seed), number);
        assert_eq!(routes.len(), if number == 1 { 0 } else { 2 }, "{name}");
        if let Some(route) = routes.get(usize::from(place)) {
            let delivered = (map.errand.as_ref().map(|errand| errand.kind), map.vaults.len());
            assert_eq!(delivered, (route.errand, route.vaults.into()), "{name}");
        }
        let walk = assert_playable(&content, &map, &name);
        assert!((229.9..=320.1).contains(&walk), "{name}: a walk of {walk} cells");
    }
}

#[test]
fn built_in_maps_pass_the_same_checks() {
    let content = crate::shipped().content().unwrap();
    assert!(content.maps().len() >= 6);
    for map in content.maps() {
        assert_playable(&content, map, &map.name);
    }
}

#[test]
fn a_map_reads_back_as_it_was_written() {
    let content = crate::shipped().content().unwrap();
    for map in content.maps().iter().chain([&content.generate(Seed(u64::MAX), 3).unwrap()]) {
        let read = Map::read(&source("map.ron", &map.to_string()), &content).unwrap();
        assert_eq!(serde_json::json!(read), serde_json::json!(map));
    }
}

/// Changes with the generator or its figures, and must not differ between platforms.
#[test]
fn a_seed_always_gives_the_same_ground() {
    let content = crate::shipped().content().unwrap();
    let rows = (1..=4).flat_map(|number| content.generate(Seed(1), number).unwrap().rows);
    let digest = xxhash_rust::xxh3::xxh3_64(rows.collect::<Vec<_>>().join("\n").as_bytes());
    assert_eq!(format!("{digest:016x}"), "71025dd4c4318289");
}

fn with_figure(old: &str, new: &str) -> Result<Content, String> {
    let text = include_str!("../../../../rules/stages.ron");
    assert!(text.contains(old), "{old}");
    let rules = vec![source("stages.ron", &text.replacen(old, new, 1))];
    let layer = Layer { rules, ..Layer::default() };
    crate::shipped().content().unwrap().overlaid(&layer).map_err(|error| error.to_string())
}

#[test]
fn bad_figures_are_named() {
    for (old, new, said) in [
        ("columns: 240", "columns: 9", "stages.0.shape.columns: must be 80 to 256"),
        ("radius: (22.0, 34.0)", "radius: (34.0, 22.0)", "the smaller figure comes first"),
        ("arena_level: 0", "arena_level: 2", "arena_level: must be 0 to 1"),
        ("\"marksman\"", "\"zealot\"", "zealot has no turret"),
        ("\"lasher\"", "\"lashr\"", "did you mean \"lasher\""),
        ("gull: \"gull\"", "gull: \"mite\"", "mite does not fly"),
    ] {
        let error = with_figure(old, new).unwrap_err();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn figures_that_cannot_be_met_give_an_error() {
    let content = with_figure("walk: (460.0, 640.0)", "walk: (1900.0, 2000.0)").unwrap();
    assert!(content.generate(Seed(1), 1).unwrap_err().contains("`walk`"));
}
