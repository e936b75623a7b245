//! Which evidence wins, how long it lasts, and what an enemy makes of it.

use skyholm_core::{Facing, Tick};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::Status;
use skyholm_protocol::decision::Sensor;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Sound, Stimulus};

use super::{CONTENT, P1, P2, Subject, at, shot, taunt};
use crate::knowledge::{Record, Search, has_trail};

fn record(subject: &Subject) -> Record {
    *subject.mind.knowledge.record(P1).unwrap()
}

fn heard(x: i32) -> Stimulus {
    Stimulus::Heard { player: P1, around: at(x), sound: Sound::Step }
}

#[test]
fn of_reports_on_one_tick_the_most_exact_wins_and_the_rest_leave_no_trace() {
    let reports = [
        (Sensor::Hearing, heard(1)),
        (Sensor::Damage, shot(P1, 2, 0.1)),
        (Sensor::Script, taunt(P1, 3, 9)),
        (Sensor::SixthSense, Stimulus::Sensed { player: P1, at: at(4) }),
    ];
    for count in 1..=reports.len() {
        let stimuli: Vec<_> = reports[..count].iter().map(|(_, stimulus)| *stimulus).collect();
        let mut subject = Subject::new("fusilier", &[]);
        let events = subject.feel(&stimuli);
        assert_eq!(record(&subject).latest.origin, reports[count - 1].0);
        assert_eq!(
            events.iter().filter(|event| matches!(event, EventKind::Evidence { .. })).count(),
            1
        );

        let mut subject = Subject::new("fusilier", &[(P1, at(5))]);
        subject.feel(&stimuli);
        assert_eq!(record(&subject).latest.at, at(5));
    }
}

#[test]
fn a_newer_sound_keeps_a_record_alive_but_not_the_sighting_in_it() {
    let mut subject = Subject::new("fusilier", &[(P1, at(5))]);
    subject.feel(&[]);
    subject.sees.clear();
    subject.wait_for(101).feel(&[heard(7)]);
    assert_eq!(record(&subject).latest.at, at(7));
    assert_eq!(subject.mind.knowledge.next_change(CONTENT.rules.perception.memory), Tick(301));
    assert!(record(subject.wait_for(301)).notes.sighting.is_some());
    assert!(record(subject.wait_for(302)).notes.sighting.is_none());
    assert!(!subject.wait_for(401).mind.knowledge.is_empty());
    assert!(subject.wait_for(402).mind.knowledge.is_empty());
}

#[test]
fn a_sound_is_a_lead_after_a_search_only_from_elsewhere_or_much_later() {
    let is_lead = |tick, x| {
        let mut subject = Subject::new("fusilier", &[]);
        subject.wait_for(tick).feel(&[heard(x)]);
        subject.mind.knowledge.note_search(P1, Search { at: at(7), when: Tick(10), spots: 0 });
        has_trail(&record(&subject), subject.field.context())
    };
    assert_eq!([is_lead(10, 12), is_lead(11, 12)], [false, true]);
    assert_eq!([is_lead(11, 7), is_lead(60, 7), is_lead(61, 7)], [false, false, true]);
}

#[test]
fn only_two_like_steps_a_beat_apart_are_a_course_and_only_until_the_next_is_due() {
    let course = |steps: [(u32, i32); 2], now, then| {
        let mut subject = Subject::new("fusilier", &[(P1, at(10))]);
        for (tick, x) in steps {
            subject.wait_for(tick).sees = vec![(P1, at(x))];
        }
        record(subject.wait_for(now + 1)).notes.watch.unwrap().course(Tick(now), Tick(then))
    };
    let steady = [(4, 11), (8, 12)];
    assert_eq!(course(steady, 11, 19), Some((Facing::East, 2)));
    assert_eq!(course(steady, 11, 20), Some((Facing::East, 3)));
    assert_eq!(course(steady, 12, 20), None);
    for unsteady in [[(3, 11), (8, 12)], [(4, 9), (8, 10)], [(4, 11), (8, 13)]] {
        assert_eq!(course(unsteady, 8, 20), None, "{unsteady:?}");
    }
}

/// Sees a new player on each of these ticks, and says on which ticks it screams.
fn screams(sightings: &[u32], stunned: Option<u32>) -> Vec<u32> {
    let (mut subject, mut loud, mut starts) = (Subject::new("fusilier", &[]), Vec::new(), 0);
    for tick in 1..260 {
        subject.sees = Vec::from_iter(sightings.contains(&tick).then_some((P2, at(5))));
        if stunned == Some(tick) {
            subject.body.statuses.extend(Status::Stunned, Tick(tick + 1));
        }
        let events = subject.feel(&[]);
        starts += events
            .iter()
            .filter(|event| matches!(event, EventKind::Impulse { name: ImpulseName::Scream, .. }))
            .count();
        loud.extend(subject.mind.voice.is_screaming(Tick(tick)).then_some(tick));
        assert!(loud.last() != Some(&tick) || !subject.mind.voice.is_silent());
    }
    assert!(subject.mind.voice.is_silent());
    assert_eq!(starts, loud.chunk_by(|a, b| a + 1 == *b).count());
    loud
}

#[test]
fn a_scream_has_its_delay_length_and_cooldown_and_a_stun_cuts_it_off() {
    assert_eq!(screams(&[1, 3, 206], None), (7..27).collect::<Vec<_>>());
    assert_eq!(screams(&[1, 207], None), (7..27).chain(213..233).collect::<Vec<_>>());
    assert_eq!(screams(&[1], Some(10)), [7, 8, 9]);
}

#[test]
fn the_first_hit_by_a_player_raises_a_scream_and_a_sound_does_not() {
    let stays_silent = |ticks: &[Stimulus]| {
        let mut subject = Subject::new("fusilier", &[]);
        for stimulus in ticks {
            subject.feel(&[*stimulus]);
        }
        subject.mind.voice.is_silent()
    };
    assert!(!stays_silent(&[shot(P1, 5, 0.1)]));
    assert!(stays_silent(&[heard(5), shot(P1, 5, 0.1)]));
}

#[test]
fn what_a_child_inherits_is_hearsay() {
    let (mut parent, mut child) = (Subject::new("husk", &[(P1, at(5))]), Subject::new("mite", &[]));
    parent.feel(&[]);
    child.mind.inherit(&parent.mind, Tick(9), &mut Log::new(Tick(9)));
    let latest = record(&child).latest;
    assert_eq!((latest.sensor(), latest.at, latest.observed), (Sensor::Ally, at(5), Tick(1)));
}
