//! Relics, weapons, the sheet, lying downed, and what a run is remembered by.

use std::time::{Duration, UNIX_EPOCH};

use skyholm_content::{Action, Edit, Tier};
use skyholm_core::{Hp, PlayerId, Tick};
use skyholm_formats::Score;
use skyholm_protocol::command::Intervention;
use skyholm_protocol::event::Outcome;
use skyholm_protocol::view::BeaconState;

use super::*;
use crate::tui::launch::daily_seed;

impl Desk {
    fn intervene(&mut self, intervention: Intervention) {
        let run = self.app.play.as_mut().unwrap().session.run_mut().unwrap();
        run.script.entry(run.game.now()).or_default().push(intervention);
    }

    /// Whether each upgrade on offer to P1 is rare, and whether it is a weapon.
    fn offer(&self) -> Vec<(Tier, bool)> {
        let content = self.play().content();
        let names = self.play().view().players[0].offer.iter();
        let upgrades = names.map(|name| content.upgrade_named(name).unwrap());
        upgrades.map(|upgrade| (upgrade.tier, upgrade.gun.is_some())).collect()
    }
}

#[test]
fn a_cache_offers_one_rare_thing_and_nothing_that_is_retired() {
    let caches = (1..9).map(|x| (x, 0).into()).collect();
    let mut desk = Desk::staged_with(&["@.........&"], &["sapper"], Vec::new(), caches);
    for _ in 1..9 {
        desk.keys("l");
        let tiers: Vec<_> = desk.offer().into_iter().map(|(tier, _)| tier).collect();
        assert_eq!(tiers, [Tier::Common, Tier::Common, Tier::Rare]);
        desk.keys("i1");
    }
}

#[test]
fn a_boss_gives_two_relics_and_a_weapon_which_can_be_swapped() {
    let mut desk = Desk::staged(&["@&........", ".........."], 1, vec![guard("behemoth", 9, 1)]);
    desk.keys("R");
    desk.shows("You have no other gun");
    desk.intervene(Intervention::Player(
        PlayerId(1),
        Action::Afflict {
            enemy: skyholm_core::EnemyId(1),
            effect: skyholm_content::Effect::Stun(skyholm_core::Ticks(99)),
        },
    ));
    desk.keys("e");
    desk.run_until(99);
    desk.keys(".");
    assert_eq!(desk.play().view().beacon.state, BeaconState::Guarded);
    let (enemy, amount) = (skyholm_core::EnemyId(1), Hp::of(999.0));
    let kind = skyholm_content::DamageKind::Fire;
    desk.intervene(Intervention::Player(PlayerId(1), Action::Hit { enemy, amount, kind }));
    desk.keys(".");
    assert_eq!(desk.offer(), [(Tier::Rare, false), (Tier::Rare, false), (Tier::Rare, true)]);

    let weapon = desk.play().view().players[0].offer[2].clone();
    desk.keys("i3");
    desk.shows(&format!("R {weapon} ■"));
    desk.keys("R");
    desk.shows("R rifle ■■■■■■■■ 8");
}

#[test]
fn the_sheet_gives_damage_noise_and_threat() {
    let mut desk = Desk::staged_with(&["@...&"], &["sapper"], Vec::new(), Vec::new());
    desk.keys("@");
    let words: Vec<_> = desk.screen().split_whitespace().map(str::to_owned).collect();
    for row in [
        "carbine 3 bullet 40 m 3 40 m, 6 bursts",
        "grenade 7 explosive 24 m none every 7.0 s, pushes",
    ] {
        assert!(words.join(" ").contains(row), "no {row:?} in\n{}", desk.screen());
    }
    assert_eq!(desk.now(), 0);
}

#[test]
fn a_look_gives_an_enemys_damage_and_what_turns_it() {
    let mut desk = Desk::staged(&["@.......&"], 1, vec![dummy("fusilier", 5, 0)]);
    desk.keys("x");
    desk.shows("Deals: burst 7,");
    desk.shows("Turns for: 2 shot in 1.3 s");
}

#[test]
fn a_downed_person_crawls_throws_a_decoy_and_lies_still_until_revived() {
    let mut desk = Desk::staged(&["@.......&", "........."], 2, Vec::new());
    let hurt = Edit::Hurt {
        who: PlayerId(1).into(),
        amount: Hp::of(99.0),
        kind: skyholm_content::DamageKind::Fire,
    };
    desk.intervene(Intervention::World(hurt));
    desk.keys("..");
    desk.shows("Down: crawl, or throw a decoy.");
    desk.keys("f");
    desk.shows("You are down.");
    desk.keys("TT.");
    assert!(desk.play().view().players[0].decoy.is_some());

    let from = desk.play().view().players[0].at;
    desk.keys("l...");
    assert_eq!(desk.play().view().players[0].at.x, from.x + 1);
    desk.shows("P1's turn");
    desk.keys("We");
    desk.run_until(200);
    assert!(desk.play().view().players[0].is_standing());
    desk.shows("P1's turn");
}

#[test]
fn the_ending_names_those_that_were_fooled_and_surprised() {
    let guards = vec![guard("slinger", 1, 0), dummy("mauler", 9, 1)];
    let mut desk = Desk::staged(&["@.........", ".........&"], 1, guards);
    desk.keys("lTT....");
    let page = crate::tui::session::ending::page(&desk.run().game, &desk.run().story);
    for line in ["Fooled by a decoy: mauler 1.", "Struck unawares: slinger 1."] {
        assert!(page.iter().any(|told| told == line), "no {line:?} in {page:#?}");
    }
}

#[test]
fn the_daily_seed_changes_at_midnight_and_only_then() {
    let at = |hours: u64| daily_seed(UNIX_EPOCH + Duration::from_secs(hours * 3600));
    assert_eq!(at(480_000), at(480_023));
    assert_ne!(at(480_023), at(480_024));
}

#[test]
fn the_scores_say_what_each_class_has_beaten() {
    let mut desk = Desk::open(content(), Start::Title);
    let runs = [
        ("ranger", Outcome::Won, 4, Difficulty::Hard),
        ("ranger", Outcome::Won, 4, Difficulty::Easy),
        ("sapper", Outcome::Lost, 3, Difficulty::Normal),
    ];
    for (class, outcome, stage, difficulty) in runs {
        let (ticks, seed, party) = (Tick(10), Seed(1), vec![class.into()]);
        let score =
            Score { score: 1, outcome, stage, ticks, seed, difficulty, party, inspected: false };
        score.enter(&desk.saves.scores()).unwrap();
    }
    desk.keys("s");
    for line in [
        "ranger     every boss, on hard",
        "sapper     2 of the 4 bosses",
        "mystic     not yet played",
    ] {
        desk.shows(line);
    }
}
