//! The allowance, to the tick.

use skyholm_aggro::pursuit::Chase;
use skyholm_content::Usage;
use skyholm_core::terrain::Length;
use skyholm_core::{Facing, Tick, Ticks};
use skyholm_protocol::percept::Stimulus;

use super::{CONTENT, P1, P2, Subject, at, taunt};

/// Chases for up to this many ticks, and says after how many the allowance ran out.
fn chase(subject: &mut Subject, ticks: u32, remaining: impl Fn(u32) -> u32) -> Option<u32> {
    let context = subject.field.context();
    (1..=ticks).find(|tick| {
        let mut chase = Chase::new(Length(remaining(*tick)));
        chase.side = Some(Facing::West);
        subject.mind.blackboard.chases.spend(P1, chase, context).is_some()
    })
}

fn chaser() -> Subject {
    Subject::new("skitter", &[(P1, at(9))])
}

#[test]
fn it_expires_after_twelve_seconds_without_a_shorter_route_or_thirty_in_all() {
    assert_eq!(chase(&mut chaser(), 999, |_| 50), Some(121));
    assert_eq!(chase(&mut chaser(), 999, |tick| 500 - tick.min(40)), Some(160));
    assert_eq!(chase(&mut chaser(), 999, |tick| 500 - tick), Some(300));
}

#[test]
fn a_hit_refills_it_and_a_release_gives_two_seconds_back() {
    let left_after = |stimulus, remaining: fn(u32) -> u32| {
        let mut subject = chaser();
        chase(&mut subject, 100, remaining);
        subject.feel(&[stimulus]);
        chase(&mut subject, 999, |tick| remaining(tick + 100))
    };
    let (release, hit) = (
        Stimulus::Attacked { player: P1, usage: Usage::Ordinary },
        Stimulus::Landed { player: P1 },
    );
    assert_eq!([release, hit].map(|stimulus| left_after(stimulus, |_| 50)), [Some(41), Some(121)]);
    assert_eq!(
        [release, hit].map(|stimulus| left_after(stimulus, |tick| 900 - tick)),
        [Some(220), Some(300)]
    );
}

#[test]
fn the_bar_lasts_eight_seconds_through_a_hit_and_only_a_taunt_lifts_it() {
    let mut subject = chaser();
    chase(&mut subject, 999, |_| 50);
    assert_eq!(subject.mind.blackboard.chases.failed_side(P1), Some(Facing::West));
    subject.feel(&[Stimulus::Landed { player: P1 }]);
    let pursuit = &subject.mind.blackboard.chases;
    assert!(pursuit.is_barred(P1, Tick(80)) && !pursuit.is_barred(P1, Tick(81)));
    assert!(!pursuit.is_barred(P2, Tick(80)));
    assert_eq!([80, 81].map(|now| pursuit.view(Tick(now))[0].barred_until), [Some(Tick(81)), None]);
    subject.feel(&[taunt(P1, 9, 50)]);
    assert!(!subject.mind.blackboard.chases.is_barred(P1, subject.field.now));
}

#[test]
fn a_step_that_is_gone_on_with_is_paid_for_and_ends_before_the_allowance_does() {
    let (mut subject, rules) = (chaser(), &CONTENT.rules.pursuit);
    chase(&mut subject, 11, |_| 50);
    assert_eq!(
        subject.mind.blackboard.chases.next_change(Some(P1), rules, Tick(5)),
        Some(Tick(115))
    );
    assert_eq!(subject.mind.blackboard.chases.next_change(None, rules, Tick(5)), Some(Tick::NEVER));
    subject.mind.blackboard.chases.catch_up(P1, Ticks(30), false);
    assert_eq!(subject.view().allowances[0].spent, Ticks(41));
    assert_eq!(chase(&mut subject, 999, |_| 50), Some(80));
    assert_eq!(subject.mind.blackboard.chases.next_change(None, rules, Tick(5)), None);

    let mut subject = chaser();
    chase(&mut subject, 250, |tick| 500 - tick);
    assert_eq!(
        subject.mind.blackboard.chases.next_change(Some(P1), rules, Tick(5)),
        Some(Tick(55))
    );
}

#[test]
fn only_leaving_ends_an_allowance() {
    let mut subject = chaser();
    chase(&mut subject, 10, |_| 50);
    subject.feel(&[]);
    subject.sees.clear();
    assert_eq!(subject.wait_for(400).view().allowances.len(), 1);
    subject.field.party.remove(0);
    subject.mind.blackboard.chases.forget(subject.field.context());
    assert!(subject.view().allowances.is_empty());
}
