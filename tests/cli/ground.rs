//! Every armed kind, in each of its phases, attacks a player that it could, whatever the ground,
//! and admits it when it cannot.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use skyholm_content::{Content, Kind, Source, Usage};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Metres, Seed, Stream};
use skyholm_lab::ScenarioTest;

static CONTENT: LazyLock<Content> = LazyLock::new(|| skyholm_content::shipped().content().unwrap());

/// The places of `places.txt`. In each, `P` and `E` stand on the ground that follows the name.
const PLACES: &str = include_str!("places.txt");

struct Place {
    name: String,
    rows: Vec<String>,
    player: Cell,
    enemy: Cell,
}

impl Place {
    fn read(text: &str) -> Self {
        let (head, picture) = text.split_once('\n').unwrap();
        let (name, ground) = head.rsplit_once(' ').unwrap();
        let find = |mark| {
            let found = (0..).zip(picture.lines()).find_map(|(y, row)| Some((row.find(mark)?, y)));
            found.map(|(x, y)| Cell::new(x as i32, y)).unwrap()
        };
        let bare = picture.replace('P', &ground[..1]).replace('E', &ground[1..]);
        let rows = bare.lines().map(str::to_owned).collect();
        Self { name: name.to_owned(), rows, player: find('P'), enemy: find('E') }
    }

    fn mirrored(&self) -> Self {
        let width = self.rows.iter().map(String::len).max().unwrap();
        let flip = |cell: Cell| Cell::new(width as i32 - 1 - cell.x, cell.y);
        Self {
            name: format!("{}, mirrored", self.name),
            rows: self
                .rows
                .iter()
                .map(|row| format!("{row:width$}").chars().rev().collect())
                .collect(),
            player: flip(self.player),
            enemy: flip(self.enemy),
        }
    }

    /// Open ground, strewn with patches of everything else.
    fn random(seed: u64) -> Self {
        const PATCHES: [(char, usize); 9] = [
            ('#', 5),
            ('#', 3),
            (' ', 7),
            (' ', 4),
            ('1', 6),
            ('o', 3),
            ('x', 2),
            ('^', 4),
            ('/', 2),
        ];
        let (random, width, height) = (&mut Stream::seed_from_u64(seed), 22, 14);
        let mut rows = vec![vec!['.'; width]; height];
        for _ in 0..random.random_range(10..40) {
            let &(glyph, most) = PATCHES.choose(random).unwrap();
            let (x, y) = (random.random_range(0..width), random.random_range(0..height));
            let (across, down) = (random.random_range(1..=most), random.random_range(1..=most));
            for row in rows.iter_mut().skip(y).take(down) {
                row.iter_mut().skip(x).take(across).for_each(|cell| *cell = glyph);
            }
        }
        let rows: Vec<_> = rows.into_iter().map(String::from_iter).collect();
        let terrain = Terrain::from_rows(&rows).unwrap();
        let ground: Vec<_> =
            terrain.area().cells().filter(|cell| terrain.is_walkable(*cell)).collect();
        let [player, enemy] = ground.sample_array(random).unwrap();
        Self { name: format!("random ground {seed}"), rows, player, enemy }
    }

    /// The steps to the nearest cell from which an attack is legal, by a plain search.
    fn steps_to_attack(&self, kind: &Kind, phase: u8) -> Option<usize> {
        let terrain = Terrain::from_rows(&self.rows).unwrap();
        let is_legal = |from: &Cell| {
            let mut attacks =
                kind.kit(Usage::Ordinary).filter(|(_, attack)| attack.from_phase <= phase);
            from.is_within(kind.sight(&CONTENT.rules), self.player)
                && terrain.sees(*from, self.player)
                && attacks.any(|(_, attack)| attack.reaches(&terrain, *from, self.player))
        };
        let mut met = BTreeSet::from([self.enemy, self.player]);
        let further = |ring: &Vec<Cell>| {
            let next = ring.iter().flat_map(|cell| terrain.steps(*cell)).map(|(_, next)| next);
            Some(next.filter(|next| met.insert(*next)).collect::<Vec<_>>())
                .filter(|ring| !ring.is_empty())
        };
        std::iter::successors(Some(vec![self.enemy]), further)
            .position(|ring| ring.iter().any(is_legal))
    }

    /// What is wrong, if anything. `seconds` is given the time that the walk would take, if there is one.
    fn fault(&self, kind: &Kind, phase: u8, seconds: fn(Option<f32>) -> f32) -> Option<String> {
        let steps = self.steps_to_attack(kind, phase);
        let seconds = seconds(steps.map(|steps| steps as f32 * Metres::CELL.0 / kind.speed.0));
        // One that can climb low cover may get to where the plain search does not.
        let expect = match steps {
            Some(_) => r#"Sees("attack id=E1 phase=release")"#,
            None => r#"AnyOf([Sees("stranded id=E1"), Sees("move id=E1 how=climb")])"#,
        };
        let left = kind.phases.get(usize::from(phase) - 1).map_or(1.0, |phase| phase.health.0);
        let wound = (kind.health.points() * (1.0 - left)).ceil();
        let script = if phase > 1 {
            format!(r#"(0.0, Hurt(who: "E1", amount: {wound:.1}, kind: Fire))"#)
        } else {
            String::new()
        };
        let Self { name, rows, player, enemy } = self;
        let text = format!(
            r#"(name: "{name}", map: Rows({rows:#?}), seconds: {seconds:.1},
            players: [(at: {player}, invulnerable: true)], enemies: [(kind: {:?}, at: {enemy})],
            script: [{script}], expect: [{expect}])"#,
            &*kind.name,
        );
        let source = Source::of_bytes("place.ron".as_ref(), text.as_bytes()).unwrap();
        let scenario = ScenarioTest::load(source, &CONTENT, &[]).unwrap();
        let report = scenario.play(Seed(1), None).unwrap();
        (!report.passes()).then(|| {
            format!(
                "{} in phase {phase}, {name}: {:?}\n{text}",
                kind.name,
                report.findings.first.first()
            )
        })
    }
}

fn armed() -> Vec<(&'static Kind, u8)> {
    let armed = CONTENT.kinds().iter().filter(|kind| !kind.attacks.is_empty());
    armed
        .flat_map(|kind| (1..=kind.phases.len().max(1) as u8).map(move |phase| (kind, phase)))
        .collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn every_armed_kind_attacks_within_25_seconds_or_rightly_gives_up_in_every_place() {
    let places: Vec<_> =
        PLACES.split("\n\n").map(Place::read).flat_map(|place| [place.mirrored(), place]).collect();
    let armed = armed();
    let trials: Vec<_> =
        places.iter().flat_map(|place| armed.iter().map(move |kind| (place, kind))).collect();
    let fault =
        |&(place, &(kind, phase)): &(&Place, &(&Kind, u8))| place.fault(kind, phase, |_| 25.0);
    assert_none(&trials.par_iter().filter_map(fault).collect::<Vec<_>>());
}

/// `PROPTEST_CASES` asks for a longer run.
#[test]
fn on_random_ground_each_attacks_if_a_plain_search_finds_a_cell_to_attack_from() {
    let cases = std::env::var("PROPTEST_CASES").map_or(400, |cases| cases.parse().unwrap());
    let armed = armed();
    let fault = |seed: usize| {
        let (kind, phase) = armed[seed % armed.len()];
        // It has to find the player first, and to sweep the ground three times before it gives up.
        Place::random(seed as u64)
            .fault(kind, phase, |walk| walk.map_or(120.0, |walk| 45.0 + 2.0 * walk))
    };
    assert_none(&(0..cases).into_par_iter().filter_map(fault).collect::<Vec<_>>());
}
