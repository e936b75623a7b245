//! Scores, worked out by hand. The figures are this file's own and all differ, so that retuning the
//! game leaves it alone and a figure that reaches the wrong term does not.

use std::sync::LazyLock;

use skyholm_aggro::pursuit::Chase;
use skyholm_content::{Content, Power};
use skyholm_core::terrain::Length;
use skyholm_core::{Cell, Hp, PlayerId, Tick};
use skyholm_protocol::decision::{Components, Ineligible, Utility};
use skyholm_protocol::percept::{Sound, Stimulus};

use super::{CONTENT, P1, P2, Subject, at, shot};

static TUNED: LazyLock<Content> = LazyLock::new(|| {
    let changes = [
        "rules.aggro.priority=(aggressiveness: 7, contribution: 2)",
        "rules.aggro.aggressiveness=(floor: 0.1, nearness: 4, exposure: 3, ledger: 2, top_damage: 1, \
         half_distance: 48, half_ledger: 8, unreachable: 0.35)",
        "rules.aggro.power=(floor: 0.25, full_distance: 40)",
        "rules.aggro.desirability=(floor: 0.4, staleness: 0.6, coarseness: 0.15, crowding: 0.45, half_density: 4)",
        "rules.aggro.stickiness=(hold: 7, fade: 4, rival: 0.08)",
        "rules.aggro.ledger_decay=0.3",
        "rules.aggro.plain_hold=3",
        "rules.perception.memory=24",
        "fusilier.attacks.0.max_range=44",
        "fusilier.sight=50",
    ];
    CONTENT.clone().changed(&changes.map(String::from)).unwrap()
});

fn subject(kind: &str, sees: &[(PlayerId, Cell)]) -> Subject {
    let mut subject = Subject::new(kind, sees);
    subject.field.content = &TUNED;
    subject
}

fn parts(subject: &Subject, player: PlayerId) -> Utility {
    match subject.selection().candidate(player).unwrap().components.clone() {
        Components::Utility(parts) => parts,
        other => panic!("{other:?}"),
    }
}

fn score(subject: &Subject, player: PlayerId) -> f32 {
    subject.selection().candidate(player).unwrap().score
}

#[track_caller]
fn is(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

#[test]
fn a_seen_player_who_has_done_damage() {
    let mut lancer = subject("lancer", &[(P1, at(8)), (P2, at(24))]);
    let witnessed = Stimulus::Witnessed { player: P2, damage: Hp::of(4.0), support: Hp::of(2.0) };
    lancer.feel(&[shot(P1, 8, 2.0), witnessed]);
    let (near, far) = (parts(&lancer, P1), parts(&lancer, P2));
    is(near.aggressiveness, 0.1 + 0.9 * (4.0 * 0.75 + 3.0 + 2.0 * 0.2 + 1.0) / 10.0);
    is(far.aggressiveness, 0.1 + 0.9 * (4.0 * 0.5 + 3.0) / 10.0);
    is(near.priority, (7.0 * near.aggressiveness + 2.0 * 0.25) / 9.0);
    is(far.priority, (7.0 * far.aggressiveness + 2.0 * 0.75) / 9.0);
    is(score(&lancer, P1), near.priority);

    is(parts(lancer.wait_for(12), P1).ledger.points(), 1.4);
    assert!(!parts(&lancer, P1).top_damage, "a second later");
}

#[test]
fn stale_coarse_evidence_of_a_rival_whom_others_are_after() {
    let mut fusilier = subject("fusilier", &[(P1, at(2))]);
    for player in [P1, P2] {
        fusilier.density.get_or(player, || 6.0);
    }
    fusilier.feel(&[Stimulus::Heard { player: P2, around: at(12), sound: Sound::Step }]);
    fusilier.wait_for(62);
    is(parts(&fusilier, P1).desirability, 1.0);
    let rival = parts(&fusilier, P2);
    is(rival.desirability, 0.4 + 0.6 * (1.0 - 0.6 * 0.25) * 0.85 * (1.0 - 0.45 * 0.6));
    is(rival.exposure, 0.0);
    is(score(&fusilier, P2), 0.08 * rival.desirability);

    is(parts(fusilier.wait_for(72), P2).stickiness, 0.08);
    is(parts(fusilier.wait_for(82), P2).stickiness, 0.08 + 0.92 / 4.0);
    is(parts(fusilier.wait_for(112), P2).stickiness, 1.0);
}

#[test]
fn the_power_profile_prefers_the_mighty_the_far_and_the_idle() {
    let mut seer = subject("seer", &[(P1, at(4)), (P2, at(50))]);
    seer.field.party[0].power = Power(50.0);
    seer.feel(&[shot(P1, 4, 1.0)]);
    is(parts(&seer, P1).aggressiveness, 0.1 + 0.9 * 0.625 * 0.4);
    is(parts(&seer, P2).aggressiveness, 0.1 + 0.9 * 0.25);
    is(parts(&seer, P1).contribution, 0.0);
    is(parts(&seer, P2).contribution, 1.0);
}

#[test]
fn the_plain_modes_go_by_nearness_or_by_damage_and_support_and_hold_for_a_time() {
    let mut mite = subject("mite", &[(P1, at(4)), (P2, at(5))]);
    mite.feel(&[]);
    is(score(&mite, P1), 0.25);
    mite.sees[1].1 = at(1);
    assert_eq!([mite.wait_for(31).target(), mite.wait_for(32).target()], [Some(P1), Some(P2)]);

    let mut behemoth = subject("behemoth", &[(P1, at(4))]);
    let witnessed = Stimulus::Witnessed { player: P1, damage: Hp::of(9.0), support: Hp::of(2.0) };
    behemoth.feel(&[shot(P1, 4, 1.5), witnessed]);
    is(score(&behemoth, P1), 3.5);
}

#[test]
fn a_barred_player_is_eligible_only_while_in_reach() {
    let cause = |x| {
        let mut fusilier = subject("fusilier", &[(P1, at(x))]);
        let Subject { mind, field, .. } = &mut fusilier;
        while mind.blackboard.chases.spend(P1, Chase::new(Length::ZERO), field.context()).is_none()
        {
        }
        fusilier.feel(&[]);
        fusilier.selection().candidate(P1).unwrap().cause
    };
    assert_eq!([cause(22), cause(23)], [None, Some(Ineligible::ChaseBarred)]);
}

#[test]
fn across_a_gap_a_shooter_may_choose_a_player_and_a_brawler_may_not() {
    let beyond = [(P1, Cell::new(0, 4))];
    let [shooter, brawler] = ["fusilier", "skitter"]
        .map(|kind| subject(kind, &beyond).wait_for(2).selection().candidates[0].clone());
    assert_eq!([shooter.cause, brawler.cause], [None, Some(Ineligible::NoRoute)]);
    is(parts(subject("skitter", &beyond).wait_for(2), P1).nearness, 0.35 * 48.0 / 56.0);

    let mut mite = subject("mite", &beyond);
    assert_eq!(mite.wait_for(2).view().hold_ends, Some(Tick(31)));
    assert_eq!(mite.wait_for(31).view().hold_ends, None);
}
