use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use skyholm_core::Tick;

use super::{Count, Measure, Meter, Rate, Sum, Tally, Verdict, differences};

const EXPERIMENTS: usize = 2000;

fn run(sums: &[(Count, f64)]) -> Tally {
    let mut tally = Tally::default();
    tally.add(Count::Runs, 1.0);
    for (count, amount) in sums {
        tally.add(*count, *amount);
    }
    tally
}

/// How often the interval of `rate` holds `truth`, and how often its verdict is `clear`.
fn coverage(
    (rate, truth): (Rate, f64),
    seeds: usize,
    pair: impl Fn(&mut Xoshiro256PlusPlus) -> (Tally, Tally),
) -> (f64, f64) {
    let (mut rng, mut held, mut clear) = (Xoshiro256PlusPlus::seed_from_u64(7), 0, 0);
    for _ in 0..EXPERIMENTS {
        let (baseline, variant): (Vec<_>, Vec<_>) = (0..seeds).map(|_| pair(&mut rng)).unzip();
        let all = differences(&baseline, &variant);
        let (_, difference) = all.iter().find(|(measure, _)| measure.rate == rate).unwrap();
        let (low, high) = difference.interval.unwrap();
        held += u32::from((low..=high).contains(&truth));
        clear += u32::from(difference.verdict == Verdict::Clear);
    }
    (f64::from(held) / EXPERIMENTS as f64, f64::from(clear) / EXPERIMENTS as f64)
}

/// Runs of any length, on maps that differ far more than the variant does.
fn damage_changed_by(change: f64) -> impl Fn(&mut Xoshiro256PlusPlus) -> (Tally, Tally) {
    move |rng| {
        let (map, length) = (rng.random_range(10.0..50.0), rng.random_range(5.0..20.0));
        let mut play = |rate: f64| {
            let minutes = length * rng.random_range(0.8..1.2);
            let damage = minutes * (rate + rng.random_range(-3.0..3.0));
            run(&[(Count::Minutes, minutes), (Count::DamageTaken, damage)])
        };
        (play(map), play(map + change))
    }
}

#[test]
fn the_interval_of_a_rate_holds_the_true_difference_95_times_in_100() {
    for seeds in [6, 12, 50] {
        let (held, _) = coverage((Rate::DamageTakenPerMinute, 2.0), seeds, damage_changed_by(2.0));
        assert!((0.93..0.97).contains(&held), "{held} on {seeds} seeds");
    }
}

#[test]
fn the_interval_of_a_win_rate_does_so_too_even_when_few_seeds_differ() {
    for (seeds, gained, lost) in
        [(12, 0.3, 0.1), (40, 0.25, 0.15), (100, 0.2, 0.2), (30, 0.08, 0.0)]
    {
        let (held, _) = coverage((Rate::WinRate, gained - lost), seeds, |rng| {
            let luck: f64 = rng.random();
            let mut play =
                |won: bool| run(&[(Count::Won, won.into()), (Count::Minutes, rng.random())]);
            (play((gained..0.7).contains(&luck)), play(luck < 0.7 - lost))
        });
        assert!(held > 0.93 && (held < 0.975 || lost == 0.0), "{held} on {seeds} seeds");
    }
}

#[test]
fn a_small_change_is_clear_in_spite_of_the_maps_and_no_change_hardly_ever_is() {
    let clear =
        |change| coverage((Rate::DamageTakenPerMinute, change), 40, damage_changed_by(change)).1;
    assert!(clear(3.0) > 0.95 && clear(0.0) < 0.005, "{} and {}", clear(3.0), clear(0.0));
}

#[test]
fn one_seed_gives_no_interval_and_a_rate_of_nothing_is_left_out() {
    let kills =
        |kills| [run(&[(Count::Stages, 1.0), (Count::Kills, kills), (Count::Switches, 3.0)])];
    let [(measure, difference)] = &differences(&kills(3.0), &kills(9.0))[..] else { panic!() };
    assert_eq!(measure.to_string(), "kills_per_stage");
    assert_eq!(
        (difference.amount(), difference.interval, difference.verdict),
        (6.0, None, Verdict::Noise)
    );
}

fn measure(lines: &[(u32, &str, Value)], end: u32) -> impl Fn(&str) -> f64 + use<> {
    let mut meter = Meter::new(skyholm_content::shipped().content().unwrap().into());
    for (tick, name, fields) in lines {
        let mut line = fields.clone();
        (line["tick"], line["type"]) = (json!(tick), json!(name));
        meter.see_all(&[skyholm_formats::parse_event(&line.to_string()).unwrap()]);
    }
    let tally = meter.finish(Tick(end));
    assert!(tally.sums().all(|sum| Sum::named(&sum.to_string()).as_ref() == Some(sum)));
    move |name| {
        let measure =
            Measure::all_of([&tally]).into_iter().find(|measure| measure.to_string() == name);
        (measure.unwrap().of(&tally).unwrap() * 1e6).round() / 1e6
    }
}

fn stage(number: u32) -> Value {
    json!({"number": number, "name": "", "rows": []})
}

fn spawn(id: &str, kind: &str) -> Value {
    json!({"id": id, "kind": kind, "at": [0, 0], "cause": "placed"})
}

fn killed(id: &str) -> Value {
    json!({"id": id, "why": "killed", "reward": 1})
}

#[test]
fn a_fight_lasts_four_seconds_beyond_the_last_sight_and_the_boss_is_left_out() {
    let sight = |id, seen| json!({"id": id, "of": "P1", "seen": seen});
    let of = measure(
        &[
            (0, "stage", stage(1)),
            // Ten seconds, and then seventy with a gap of three.
            (100, "sight", sight("E1", true)),
            (160, "gone", killed("E1")),
            (250, "sight", sight("E2", true)),
            (500, "sight", sight("E2", false)),
            (530, "sight", sight("E2", true)),
            (910, "sight", sight("E2", false)),
            (1000, "spawn", spawn("E3", "behemoth")),
            (1000, "sight", sight("E3", true)),
            (1800, "stage", stage(2)),
        ],
        1800,
    );
    let names =
        ["time_out_of_fights", "time_in_long_fights", "minutes_per_stage", "kills_per_stage"];
    assert_eq!(names.map(|name| of(name).to_string()), ["0.2", "0.875", "3", "0.5"]);
}

#[test]
fn attention_and_damage_go_to_the_right_seat_kind_and_token_class() {
    let select = |id, previous: Option<&str>, target| json!({"id": id, "previous": previous, "target": target, "reason": "first", "candidates": []});
    let hit = |id, source, dealt, attack: Option<u32>| json!({"id": id, "source": source, "raw": 50, "dealt": dealt, "kind": "bullet", "health": 1, "attack": attack});
    let release = json!({"id": "E1", "attack": 7, "name": "", "target": "P2", "phase": "release", "aim": [0, 0], "basis": "seen", "token": "heavy", "via": "request"});
    let of = measure(
        &[
            (0, "stage", stage(1)),
            (0, "spawn", spawn("P1", "player")),
            (0, "spawn", spawn("P2", "player")),
            (0, "spawn", spawn("E1", "lancer")),
            (0, "select", select("E1", None, "P1")),
            (0, "select", select("E2", None, "P1")),
            (300, "select", select("E1", Some("P1"), "P2")),
            (300, "gone", killed("E2")),
            (400, "attack", release),
            (405, "damage", hit("P2", "E1", 6, Some(7))),
            (405, "down", json!({"id": "P2"})),
            (410, "damage", hit("P1", "P1", 2, None)),
            (410, "damage", hit("E1", "P1", 5, None)),
        ],
        1200,
    );
    for (name, value) in [
        ("time_targeted.P1", 0.25),
        ("time_targeted.P2", 0.75),
        ("target_share.P1", 0.4),
        ("switches_per_minute", 0.5),
        ("attack_share.P1", 0.0),
        ("attacks_per_minute.P2", 0.5),
        ("downs_per_run.P2", 1.0),
        ("damage_share.heavy", 0.75),
        ("damage_share.no_token", 0.25),
        ("damage_taken_per_minute", 4.0),
        ("damage_taken_per_minute.kind.lancer", 3.0),
        ("damage_taken_per_minute.kind.player", 1.0),
        ("damage_dealt_per_minute.P1", 2.5),
    ] {
        assert_eq!((name, of(name)), (name, value));
    }
}
