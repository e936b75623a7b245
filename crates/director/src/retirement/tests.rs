use std::sync::{Arc, LazyLock};

use skyholm_content::{Content, Difficulty};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, PlayerId, Seed, SquadId, Tick};
use skyholm_protocol::encounter::{Directive, Head, PartyTruth, PlayerTruth, Report};
use skyholm_protocol::log::Log;
use skyholm_protocol::view::{Beacon, BeaconState, Blockade};

use crate::{Director, DirectorSettings};

static CONTENT: LazyLock<Content> = LazyLock::new(|| skyholm_content::shipped().content().unwrap());
const E1: EnemyId = EnemyId(1);

/// One enemy at the west end of a row, and one player at the east end.
fn truth(kind: &str, row: &str) -> PartyTruth {
    let player = PlayerTruth {
        id: PlayerId(1),
        at: Cell::new(row.len() as i32 - 1, 0),
        is_standing: true,
        reach: CONTENT.rules.party.classes[0].gun.range,
    };
    let kind = CONTENT.kind_named(kind).unwrap();
    PartyTruth {
        terrain: Arc::new(Terrain::from_rows(&[row.into()]).unwrap()),
        viewpoints: vec![player.at],
        sight: CONTENT.rules.party.sight,
        harm: 0.0,
        beacon: Beacon { state: BeaconState::Guarded, ..Beacon::dark(player.at) },
        players: vec![player],
        census: vec![Head {
            id: E1,
            kind,
            health: CONTENT[kind].health,
            squad: SquadId(1),
            at: Cell::new(0, 0),
            garrison: false,
        }],
    }
}

/// What the director does when the enemy says that it is stranded.
fn directives(truth: &PartyTruth, now: u32) -> Vec<Directive> {
    let (seed, difficulty, now) = (Seed(1), Difficulty::Normal, Tick(now));
    let settings =
        DirectorSettings { seed, difficulty, stage: 1, began: now, admits: false, horde: None };
    let reports = [Report {
        id: E1,
        target: None,
        on_guard: false,
        stranded: true,
        sensed: None,
        tidings: None,
    }];
    Director::new(&CONTENT, settings).direct(&CONTENT, now, truth, &reports, &mut Log::new(now))
}

fn mark(truth: &PartyTruth, now: u32) -> Option<Blockade> {
    match directives(truth, now)[..] {
        [Directive::Blockade(mark)] => mark,
        [] => truth.beacon.blocked,
        ref other => panic!("{other:?}"),
    }
}

fn blockade(x: i32, passage: bool) -> Blockade {
    Blockade { boss: E1, fight_from: Cell::new(x, 0), passage }
}

#[test]
fn only_one_that_is_unseen_and_truly_cut_off_from_a_standing_player_retires() {
    let retires = |truth: &PartyTruth| matches!(directives(truth, 0)[..], [Directive::Retire(E1)]);
    let mut hidden = truth("skitter", "..#..");
    assert!(retires(&hidden));
    assert!(!retires(&truth("skitter", "..  ..")), "in view");
    assert!(!retires(&truth("skitter", &".".repeat(50))), "out of sight, but joined");
    hidden.players[0].is_standing = false;
    assert!(!retires(&hidden));
}

#[test]
fn the_mark_is_on_the_bosss_own_ground_if_the_party_can_walk_to_no_line_on_it() {
    // The islet at 4 has a shot too, and is nearer to the party.
    let mut walled = truth("behemoth", "... .#...");
    assert_eq!(mark(&walled, 10), Some(blockade(2, true)));
    assert_eq!(mark(&walled, 11), None, "it looks once a second");

    for (old, new) in [
        (blockade(1, true), blockade(1, true)),
        (blockade(1, false), blockade(2, true)),
        (blockade(7, false), blockade(2, true)),
        (Blockade { boss: EnemyId(9), ..blockade(1, true) }, blockade(2, true)),
    ] {
        walled.beacon.blocked = Some(old);
        assert_eq!(mark(&walled, 10), Some(new), "after {old:?}");
    }
}

#[test]
fn the_mark_is_the_nearest_place_in_range_that_the_party_can_walk_to() {
    let far = truth("behemoth", &format!(".  {}", ".".repeat(60)));
    let range = CONTENT.class_named(None).unwrap().gun.range.min(far.sight);
    assert_eq!(mark(&far, 10), Some(blockade(range.cells(), false)));
}
