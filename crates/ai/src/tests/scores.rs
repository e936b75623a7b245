//! Scores, worked out by hand from the rules.

use skyholm_content::Power;
use skyholm_core::terrain::Length;
use skyholm_core::{Cell, Hp, PlayerId, Tick};
use skyholm_protocol::decision::{Components, Ineligible, Utility};
use skyholm_protocol::percept::Stimulus;

use super::{P1, P2, Subject, at, shot};
use crate::positioning::Legs;

fn parts(it: &Subject, player: PlayerId) -> Utility {
    match it.selection().candidate(player).unwrap().components {
        Components::Utility(parts) => parts,
        other => panic!("{other:?}"),
    }
}

fn score(it: &Subject, player: PlayerId) -> f32 {
    it.selection().candidate(player).unwrap().score
}

#[track_caller]
fn is(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[test]
fn a_seen_player_who_has_done_damage() {
    let mut it = Subject::new("lancer", &[(P1, at(8)), (P2, at(24))]);
    let witnessed = Stimulus::Witnessed { player: P2, damage: Hp::of(4.0), support: Hp::of(2.0) };
    it.feel(&[shot(P1, 8, 2.0), witnessed]);
    let (near, far) = (parts(&it, P1), parts(&it, P2));
    is(near.aggressiveness, 0.2 + 0.8 * (0.5 * 0.5 + 0.15 + 0.22 * 2.0 / 8.0 + 0.13));
    is(far.aggressiveness, 0.2 + 0.8 * (0.5 * 0.25 + 0.15));
    is(near.priority, (10.0 * near.aggressiveness + 0.25) / 11.0);
    is(far.priority, (10.0 * far.aggressiveness + 0.75) / 11.0);
    is(score(&it, P1), near.priority);
    is(parts(it.wait_for(12), P1).ledger.points(), 1.8);
    assert!(!parts(&it, P1).top_damage, "a second later");
}

#[test]
fn stale_coarse_evidence_of_a_rival_whom_others_are_after() {
    let mut it = Subject::new("fusilier", &[(P1, at(2))]);
    for player in [P1, P2] {
        it.density.get_or(player, || 6.0);
    }
    it.feel(&[Stimulus::Heard { player: P2, around: at(12) }]);
    it.wait_for(62);
    is(parts(&it, P1).desirability, 1.0);
    let rival = parts(&it, P2);
    is(rival.desirability, 0.5 + 0.5 * (1.0 - 0.7 * 0.2) * 0.7 * (1.0 - 0.4 * 0.75));
    is(rival.exposure, 0.0);
    is(score(&it, P2), 0.05 * rival.desirability);
    is(parts(it.wait_for(72), P2).stickiness, 0.05);
    is(parts(it.wait_for(82), P2).stickiness, 0.05 + 0.95 / 3.0);
    is(parts(it.wait_for(102), P2).stickiness, 1.0);
}

#[test]
fn the_power_profile_prefers_the_mighty_the_far_and_the_idle() {
    let mut it = Subject::new("seer", &[(P1, at(10)), (P2, at(50))]);
    it.field.party[0].power = Power(50.0);
    it.feel(&[shot(P1, 10, 1.0)]);
    is(parts(&it, P1).aggressiveness, 0.2 + 0.8 * 0.55 * 0.325);
    is(parts(&it, P2).aggressiveness, 0.2 + 0.8 * 0.1);
    is(parts(&it, P1).contribution, 0.0);
    is(parts(&it, P2).contribution, 1.0);
}

#[test]
fn the_plain_modes_go_by_nearness_or_by_damage_and_support_and_hold_for_two_seconds() {
    let mut it = Subject::new("mite", &[(P1, at(4)), (P2, at(5))]);
    it.feel(&[]);
    is(score(&it, P1), 0.25);
    it.sees[1].1 = at(1);
    assert_eq!([it.wait_for(21).target(), it.wait_for(22).target()], [Some(P1), Some(P2)]);

    let mut it = Subject::new("behemoth", &[(P1, at(4))]);
    let witnessed = Stimulus::Witnessed { player: P1, damage: Hp::of(9.0), support: Hp::of(2.0) };
    it.feel(&[shot(P1, 4, 1.5), witnessed]);
    is(score(&it, P1), 3.5);
}

#[test]
fn a_barred_player_is_eligible_only_while_in_reach() {
    let cause = |x| {
        let mut it = Subject::new("fusilier", &[(P1, at(x))]);
        let legs = Legs::new(at(0), it.field.now);
        while !it.mind.pursuit.spend(P1, Length::ZERO, &legs, None, it.field.context()) {}
        it.feel(&[]);
        it.selection().candidate(P1).unwrap().cause
    };
    assert_eq!([cause(17), cause(18)], [None, Some(Ineligible::ChaseBarred)]);
}

#[test]
fn across_a_gap_a_shooter_may_choose_a_player_and_a_brawler_may_not() {
    let beyond = [(P1, Cell::new(0, 4))];
    let cause = |kind| Subject::new(kind, &beyond).wait_for(2).selection().candidates[0].cause;
    assert_eq!([cause("fusilier"), cause("skitter")], [None, Some(Ineligible::NoRoute)]);

    let mut it = Subject::new("mite", &beyond);
    assert_eq!(it.wait_for(2).view().hold_ends, Some(Tick(21)));
    assert_eq!(it.wait_for(21).view().hold_ends, None);
}
