//! What becomes of a firing, and when a mind may stop looking.

use skyholm_content::DamageKind;
use skyholm_core::{Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::ThreatOutcome::{
    AlreadyTarget, Deferred, LockedOut, OutDamaged, Override,
};
use skyholm_protocol::decision::{Reason, ThreatOutcome};
use skyholm_protocol::decision_trace::{DecisionTrace, Rival};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use super::{P1, P2, P3, Subject, at, hit, shot, taunt};

/// After P1, who is nearest.
fn engaged(kind: &str) -> Subject {
    let mut subject = Subject::new(kind, &[(P1, at(3)), (P2, at(8)), (P3, at(9))]);
    assert_eq!(subject.wait_for(2).target(), Some(P1));
    subject
}

fn outcomes(subject: &mut Subject, tick: u32, stimuli: &[Stimulus]) -> Vec<ThreatOutcome> {
    let outcome = |event| match event {
        EventKind::Threat { firing, .. } => Some(firing.outcome),
        _ => None,
    };
    subject.wait_for(tick).feel(stimuli).into_iter().filter_map(outcome).collect()
}

fn rival(subject: &Subject, player: PlayerId) -> Rival {
    let mut trace = DecisionTrace::new(super::E1);
    subject.with_scorer(|targeting, scorer| targeting.explain_rivals(scorer, &mut trace));
    trace.rivals.into_iter().find(|rival| rival.player == player).unwrap()
}

#[test]
fn the_lockout_lasts_three_seconds_and_out_damaging_is_needed_for_the_rest_of_the_hold() {
    let answer = |tick, own| {
        let mut subject = engaged("fusilier");
        assert_eq!(outcomes(&mut subject, 5, &[shot(P2, 8, 2.0)]), [Override]);
        assert_eq!(subject.view().lockout_ends, Some(Tick(35)));
        assert_eq!(outcomes(&mut subject, tick - 1, &[shot(P2, 8, 3.0)]), [AlreadyTarget]);
        outcomes(&mut subject, tick, &[shot(P3, 9, own)])[0]
    };
    assert_eq!([answer(34, 4.0), answer(35, 4.0)], [LockedOut, Override]);
    assert_eq!([answer(74, 3.0), answer(75, 3.0)], [OutDamaged, Override]);
}

#[test]
fn of_two_firings_on_one_tick_the_greater_wins() {
    let mut subject = engaged("fusilier");
    assert_eq!(
        outcomes(&mut subject, 5, &[shot(P2, 8, 2.0), shot(P3, 9, 3.0)]),
        [Override, LockedOut]
    );
    let (tick, switch) = subject.wait_for(30).view().last_switch.unwrap();
    assert_eq!((tick, switch.target, switch.reason), (Tick(5), Some(P3), Reason::RangeThreat));
}

#[test]
fn without_a_recovery_the_first_to_fire_waits_for_the_next_selection() {
    let mut subject = engaged("skitter");
    assert_eq!(outcomes(&mut subject, 3, &[shot(P2, 8, 2.0)]), [Deferred]);
    assert_eq!(outcomes(&mut subject, 4, &[shot(P3, 9, 3.0)]), [LockedOut]);
    assert_eq!(outcomes(&mut subject, 5, &[shot(P2, 8, 2.0)]), [Deferred]);
    assert_eq!(
        [subject.wait_for(11).target(), subject.wait_for(12).target()],
        [Some(P1), Some(P2)]
    );
}

#[test]
fn a_waiting_override_is_dropped_for_a_taunt_or_if_its_source_falls() {
    let mut subject = engaged("skitter");
    outcomes(&mut subject, 3, &[shot(P2, 8, 2.0)]);
    subject.field.party[1].standing = false;
    assert_eq!(subject.wait_for(12).target(), Some(P1));

    let mut subject = engaged("skitter");
    outcomes(&mut subject, 3, &[shot(P2, 8, 2.0)]);
    subject.feel(&[taunt(P3, 9, 40)]);
    assert_eq!((subject.selection().firing, subject.view().lockout_ends), (None, None));
    assert_eq!(subject.wait_for(41).view().hold_ends, Some(Tick(110)), "a fresh hold");
}

#[test]
fn a_hit_counts_while_it_is_younger_than_the_window_and_towards_one_firing() {
    let blow = hit(P2, 1, 3.0, DamageKind::Melee);
    let fires = |tick| {
        let mut subject = engaged("skitter");
        outcomes(&mut subject, 2, &[blow]);
        let shown = subject
            .view()
            .threats
            .into_iter()
            .filter_map(|window| Some((window.source?, window.amount)));
        assert_eq!(shown.collect::<Vec<_>>(), [(P2, Hp::of(3.0))]);
        [outcomes(&mut subject, tick, &[blow]).len(), outcomes(&mut subject, tick, &[blow]).len()]
    };
    assert_eq!([fires(16), fires(17)], [[1, 0], [0, 1]]);
}

#[test]
fn a_mind_is_calm_only_with_nothing_counting_down() {
    let script = |until| Stimulus::Scripted { player: P2, at: at(8), until };
    let support = Stimulus::Witnessed { player: P2, damage: Hp::ZERO, support: Hp::of(1.0) };
    let is_calm = |stimuli: &[Stimulus]| {
        let mut subject = engaged("skitter");
        subject.feel(stimuli);
        subject.mind.targeting.is_idle()
    };
    assert!(is_calm(&[]) && is_calm(&[script(Tick::NEVER)]));
    for stimulus in [script(Tick(50)), taunt(P2, 8, 50), support, shot(P2, 8, 0.1)] {
        assert!(!is_calm(&[stimulus]), "{stimulus:?}");
    }
}

#[test]
fn a_rival_is_said_to_win_at_the_selection_at_which_it_does() {
    for (kind, wins) in [("mite", 21), ("fusilier", 91)] {
        let mut subject = engaged(kind);
        subject.sees = vec![(P1, at(16)), (P2, at(1))];
        subject.field.party.pop();
        let said = rival(subject.wait_for(3), P2);
        assert!(said.score > said.score_needed && said.score_needed > 0.0, "{kind}");
        assert_eq!(said.wins_at, Some(Tick(wins)), "{kind}");
        assert_eq!(
            [subject.wait_for(wins).target(), subject.wait_for(wins + 1).target()],
            [Some(P1), Some(P2)]
        );
    }
}

#[test]
fn a_pull_counts_the_damage_and_the_time_that_are_already_in_hand() {
    let mut subject = engaged("juggernaut");
    outcomes(&mut subject, 5, &[shot(P2, 8, 4.0)]);
    let pull = rival(subject.wait_for(14), P2).pulls[0];
    assert_eq!((pull.from, pull.spread, pull.amount), (Tick(15), Ticks(20), Hp::of(11.0)));
}

#[test]
fn a_pull_must_out_damage_the_target_until_the_hold_ends() {
    let out_damages = |asked: u32| {
        let mut subject = engaged("fusilier");
        outcomes(&mut subject, 5, &[shot(P2, 8, 2.0)]);
        outcomes(&mut subject, 70, &[shot(P2, 8, 3.0)]);
        rival(subject.wait_for(asked), P3).pulls[0].out_damages
    };
    assert_eq!([out_damages(73), out_damages(74)], [true, false]);
}

#[test]
fn a_taunt_takes_over_on_the_tick_that_another_ends() {
    let mut subject = engaged("fusilier");
    subject.feel(&[taunt(P2, 8, 5)]);
    subject.wait_for(5).feel(&[taunt(P3, 9, 30)]);
    assert_eq!(subject.target(), Some(P3));
}

#[test]
fn a_blocker_takes_an_enemy_that_is_free_and_may_choose_them() {
    let target = |stimuli: &[Stimulus], is_standing| {
        let mut subject = engaged("skitter");
        subject.feel(stimuli);
        subject.field.party[1].standing = is_standing;
        subject.with_scorer(|targeting, scorer| {
            targeting.update(scorer, std::iter::empty(), false, Some(P2), &mut Log::new(Tick(3)));
            targeting.target()
        })
    };
    assert_eq!(target(&[], true), Some(P2));
    assert_eq!(target(&[], false), Some(P1));
    assert_eq!(target(&[taunt(P3, 9, 50)], true), Some(P3));
}

#[test]
fn a_fallen_rival_is_said_to_score_nothing() {
    let mut subject = engaged("fusilier");
    subject.field.party[1].standing = false;
    assert!(rival(&subject, P2).score == 0.0 && rival(&subject, P3).score > 0.0);
}
