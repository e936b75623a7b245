//! The clock of an enemy with no prospect, and its memory of sweeps.

use skyholm_core::{Area, Tick};
use skyholm_protocol::encounter::Guidance;
use skyholm_protocol::log::Log;

use super::{CONTENT, E1, P1, at};
use crate::blackboard::{Prospect, Stranding, Swept};

/// Makes each attempt as it falls due. Gives their ticks, and the one on which it is stranded.
fn run(clock: &mut Stranding, prospect: impl Fn(u32) -> Prospect) -> (Vec<u32>, Option<u32>) {
    let (rules, log, mut attempts) = (&CONTENT.rules.pursuit, &mut Log::new(Tick(0)), Vec::new());
    let stranded = (0..500).find(|tick| {
        clock.update(E1, prospect(*tick), rules, log);
        if prospect(*tick) == Prospect::None && clock.is_attempt_due(rules) {
            clock.count_attempt(E1, rules, log);
            attempts.push(*tick);
        }
        clock.is_stranded()
    });
    (attempts, stranded)
}

#[test]
fn three_spaced_attempts_over_ten_seconds_of_its_own_time_strand_it() {
    let mut clock = Stranding::default();
    assert!(clock.is_free() && !clock.is_trying());
    assert_eq!(run(&mut clock, |_| Prospect::None), (vec![0, 33, 66], Some(100)));
    assert!(!clock.is_free() && !clock.is_trying());

    let excused = |tick| if (10..30).contains(&tick) { Prospect::Excused } else { Prospect::None };
    assert_eq!(run(&mut Stranding::default(), excused), (vec![0, 53, 86], Some(120)));
    assert_eq!(run(&mut Stranding::default(), |_| Prospect::NoAlly), (vec![], Some(200)));
}

#[test]
fn any_prospect_starts_it_over() {
    let mut clock = Stranding::default();
    let glimpse = |tick| if tick == 50 { Prospect::Some } else { Prospect::None };
    assert_eq!(run(&mut clock, glimpse), (vec![0, 33, 51, 84, 117], Some(151)));
    assert_eq!(run(&mut clock, |_| Prospect::Some), (vec![], None));
}

#[test]
fn a_sweep_is_forgotten_when_guidance_moves_on_or_if_it_was_whole_and_is_stale() {
    let remembered = |was_whole, guided_to: i32, now| {
        let (mut clock, [block, other]) = (Stranding::default(), [1, 2].map(|x| Area::from(at(x))));
        for (block, when) in [(block, 3), (other, 4), (block, 10)] {
            clock.note_sweep(Swept { block, when: Tick(when), was_whole });
        }
        assert_eq!(clock.swept_at(other), Some(Tick(4)));
        let guidance = [Guidance { player: P1, block: at(guided_to).into() }];
        clock.forget_sweeps(&guidance.iter(), &CONTENT.rules.pursuit, Tick(now));
        clock.swept_at(block)
    };
    assert_eq!([remembered(true, 1, 309), remembered(true, 1, 310)], [Some(Tick(10)), None]);
    assert_eq!([remembered(false, 1, 999), remembered(false, 2, 11)], [Some(Tick(10)), None]);
}
