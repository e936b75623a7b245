//! Moving about a run, and what is shown there.

use std::collections::BTreeMap;

use crossterm::event::KeyCode;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::style::Modifier;
use skyholm_content::Difficulty;
use skyholm_core::{EnemyId, Seed, Tick};
use skyholm_formats::{Colours, Glyphs};
use strum::VariantArray;

use super::{Bench, STEAL, file, scenario};
use crate::built_in::built_in;
use crate::tui::inspector::action::{Action, MapLayer, Page};
use crate::tui::inspector::keys;
use crate::tui::inspector::state::Mode;
use crate::tui::launch::Start;
use crate::tui::shared::display::Display;
use crate::tui::shared::reduce::reduce;

fn with_every_layer(start: Start) -> Bench {
    let mut bench = Bench::open(start);
    bench.inspector().panels.layers =
        MapLayer::VARIANTS.iter().copied().filter(|layer| *layer != MapLayer::Blindfold).collect();
    bench
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_tick_looks_the_same_however_it_is_reached(
        name in prop::sample::select(vec!["g02", "g05", "k04", "m09", "r09", "l04", "tokens-gap"]),
        enemy in 1_u32..=2,
        moves in prop::collection::vec(prop_oneof![
            (0_u32..80).prop_map(|tick| Action::Seek(Tick(tick))),
            (-12..4).prop_map(Action::Step),
        ], 20),
    ) {
        const PAGES: [Page; 8] = [
            Page::Why, Page::Enemies, Page::Mind, Page::Stack, Page::Plots, Page::Tokens, Page::Events, Page::Checks,
        ];
        let mut bench = with_every_layer(scenario(name));
        let before = std::fs::read(bench.written("before.jsonl")).unwrap();
        bench.inspector().act(Action::Enemy(EnemyId(enemy)));
        let look = |bench: &mut Bench| {
            let tick = bench.inspector().tick();
            bench.inspector().act(Action::Page(PAGES[tick.0 as usize % PAGES.len()]));
            (tick, bench.buffer(140, 40))
        };
        let mut first_sight = BTreeMap::new();
        for _ in 0..80 {
            first_sight.extend([look(&mut bench)]);
            bench.inspector().act(Action::Step(1));
        }
        for action in moves {
            bench.inspector().act(action);
            let (tick, screen) = look(&mut bench);
            prop_assert!(first_sight.get(&tick).is_none_or(|first| *first == screen), "{name} at {tick}");
        }
        prop_assert!(before == std::fs::read(bench.written("after.jsonl")).unwrap());
    }
}

#[test]
fn inspecting_a_game_in_play_leaves_its_hash_alone() {
    let hash = |keys: &str| {
        let (classes, seed, difficulty) = (Vec::new(), Seed(3), Difficulty::Normal);
        let mut bench = Bench::open(Start::New {
            map: None,
            people: 1,
            bots: 1,
            classes,
            styles: Vec::new(),
            seed,
            difficulty,
            admissions: skyholm_game::Admissions::Paced,
        });
        bench.keys(keys);
        bench.app.session().unwrap().run().unwrap().game.hash()
    };
    assert_eq!(hash("....IHj4 :stun P1\nt..Iq...."), hash("........"));
    assert_ne!(hash("...."), hash("........"));
}

#[test]
fn the_jumps_lead_to_the_steal_and_its_sentence() {
    let mut bench = Bench::open(scenario(STEAL));
    let steal = "E1 turned from P1 to P2 at 3.5 s: P2 dealt 2.0 bullet damage in 0.5 s from 24 m";
    bench.keys("n").shows("tick 35/119").shows(steal).shows("Threats are dropped for 3.0 s more");
    bench.keys("g3.2s\n").shows("tick 32/119").shows("1.0 more bullet damage in 1.3 s");
    bench.keys("g90\no").shows("tick 35/119").keys("N").shows("tick 0/119");
    bench.keys(":break range_threat\n ").shows("tick 35/119").shows("Stopped by `range_threat`");
    bench.keys(":clear\n:break attack phase=release\nc8").shows("E1 attack").shows("phase=release");
    bench.keys("g0\n:break outscored E2\n").shows("nothing ahead matches");
}

#[test]
fn what_changed_on_this_tick_stands_out() {
    let mut bench = Bench::open(scenario(STEAL));
    let mut marked = |keys| {
        let screen = bench.keys(keys).buffer(80, 24);
        let stands_out = Modifier::BOLD | Modifier::UNDERLINED;
        let page =
            screen.content[80 * 8..].iter().filter(|cell| cell.modifier.contains(stands_out));
        page.map(ratatui::buffer::Cell::symbol).collect::<String>()
    };
    assert!(marked("2n").contains("range_threat"));
    assert_eq!(marked("l"), "");
}

#[test]
fn each_layer_changes_the_map() {
    for &layer in MapLayer::VARIANTS {
        let is_of_the_unseen =
            matches!(layer, MapLayer::Beliefs | MapLayer::Sounds | MapLayer::Party);
        let mut bench = Bench::open(scenario(if is_of_the_unseen { "k06" } else { "g01" }));
        let differs = (0..40).any(|step| {
            bench.inspector().act(Action::Seek(Tick(step * 3)));
            bench.inspector().panels.layers.clear();

            let bare = bench.buffer(80, 24);
            bench.inspector().act(Action::Toggle(layer));
            bench.buffer(80, 24) != bare
        });
        assert!(differs, "{layer}");
    }
}

#[test]
fn two_hundred_enemies_can_be_sorted_filtered_and_picked_with_the_mouse_alone() {
    let folder = tempfile::TempDir::new().unwrap();
    let rows = vec![format!("\"{}\"", ".".repeat(40)); 20].join(",");
    let enemy = |n| {
        format!(
            "(kind: \"{}\", at: ({}, {}))",
            if n == 150 { "lancer" } else { "skitter" },
            20 + n % 20,
            n / 20
        )
    };
    let enemies: Vec<_> = (0..200).map(enemy).collect();
    let path = folder.path().join("horde.ron");
    let text = format!(
        "(name: \"Horde\", map: Rows([{rows}]), seconds: 2.0, players: [(at: (1, 1))], enemies: [{}])",
        enemies.join(",")
    );
    std::fs::write(&path, text).unwrap();

    let mut bench = Bench::open(file(&path));
    bench.click("2enemies", 2).shows("1/200").click("1/200", 6).shows("by kind");
    bench.click("? keys", 0).click("a second on", 0).shows("tick 10/19");
    bench.keys("/lancer\n").shows("1/1").shows("▶E151 lancer").keys("/\n");
    bench.click("E2 ", 0).shows("▶E2").click("▶E2 ", 8).shows("tick 0/19");
    bench.click("»", 0).shows("tick 19/19").click("1why", 0).shows("E2 skitter");
    bench.click("e experiment", 0).click("stun E2", 0).shows("experiment 1").shows("stunned");
}

#[test]
fn no_size_and_no_key_breaks_it_and_it_comes_down_to_ascii() {
    let mut bench = with_every_layer(scenario("r09"));
    let display = Display { colours: Colours::Mono, glyphs: Glyphs::Ascii };
    let table = keys::table().into_iter().map(|(.., action)| action);
    let actions = table.filter(|action| !matches!(action, Action::Close | Action::TakeOver));
    let pages = Page::VARIANTS.iter().copied().cycle();
    for (action, page) in actions.chain([const { Action::Rearrange }; 3]).zip(pages) {
        bench.inspector().act(Action::Page(page));
        bench.inspector().act(action);
        for (width, height) in [(1, 1), (2, 40), (9, 3), (40, 5), (79, 23), (131, 4), (200, 60)] {
            bench.buffer(width, height);
        }
        let screen = bench.buffer(80, 24);
        let mut plain = screen.clone();
        reduce(&mut plain, display);
        let lost = screen
            .content
            .iter()
            .zip(&plain.content)
            .find(|(was, is)| is.symbol() == "?" && was.symbol() != "?");
        assert!(lost.is_none(), "{lost:?}");
        bench.inspector().mode = Mode::Watch;
    }
}

#[test]
fn the_browser_lists_every_scenario_and_its_expectations_tick_off() {
    let mut bench = Bench::open(Start::Title);
    let shipped = built_in().sources("scenarios").unwrap().len();
    bench
        .keys("a")
        .shows(&format!("1/{shipped}"))
        .keys("two bullets steal")
        .shows("1/1")
        .keys("\n");
    bench.shows("tick 119/119").shows("✓ 3.5 s The second bullet turns it");
    bench.keys("g34\n").shows("not yet The second bullet turns it");
    bench
        .keys("g10\n:set fusilier.threat.range.threshold=9\nz")
        .press(KeyCode::End)
        .shows("× 11.9 s The second");
    bench.keys("q").shows("Scenarios").shows("The experiment is recorded in");

    // The script goes on for the other player.
    bench
        .press(KeyCode::Tab)
        .shows("P1's turn")
        .keys("..........I1")
        .shows("E1 turned from P1 to P2 at 3.5 s");
}
