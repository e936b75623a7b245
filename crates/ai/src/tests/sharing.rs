//! Who learns what from whom.

use skyholm_core::{EnemyId, Facing, PlayerId, Tick};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::{Channel, Relay, Sensor};
use skyholm_protocol::encounter::Briefing;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Percept, Sighting, Sound, Stimulus};
use skyholm_protocol::snapshot::Belief;

use super::{Field, P1, at, body, shot};
use crate::Minds;

struct Gathering {
    field: Field,
    bodies: Vec<EnemyBody>,
    minds: Minds,
}

impl Gathering {
    /// Each enemy's squad and column. Their ids count from 1.
    fn of(enemies: &[(u32, i32)], players: u32) -> Self {
        let body = |(id, &(squad, x))| body(id, "fusilier", squad, x);
        let bodies = (1..).zip(enemies).map(body).collect();
        let mut gathering = Self { field: Field::new(players), bodies, minds: Minds::default() };
        let born = Stimulus::Born { garrison: false, domain: None, parent: None };
        gathering
            .tick(|percepts| percepts.iter_mut().for_each(|percept| percept.stimuli.push(born)));
        gathering
    }

    fn tick(&mut self, sense: impl FnOnce(&mut [Percept])) {
        let mut percepts: Vec<_> = self.bodies.iter().cloned().map(Percept::blank).collect();
        sense(&mut percepts);
        let context = self.field.context();
        self.minds.think(context, &percepts, &Briefing::default(), &mut Log::new(context.now));
        self.field.now.0 += 1;
    }

    fn belief(&self, id: usize) -> Option<Belief> {
        let view = self.minds.view(&super::CONTENT, self.field.now, &self.bodies[id - 1]);
        view.beliefs.last().copied()
    }
}

fn heard(player: PlayerId, x: i32) -> Stimulus {
    Stimulus::Heard { player, around: at(x), sound: Sound::Step }
}

#[test]
fn a_record_goes_a_hop_a_tick_through_a_squad_and_on_the_second_to_anyone_near() {
    let mut gathering = Gathering::of(&[(1, 0), (1, 5), (1, 10), (1, 16), (2, 1)], 1);
    gathering.tick(|percepts| percepts[0].stimuli.push(heard(P1, 40)));
    assert!(gathering.belief(2).is_some() && gathering.belief(3).is_none());
    while gathering.field.now < Tick(11) {
        gathering.tick(|_| ());
    }
    let told = gathering.belief(3).unwrap().latest;
    assert_eq!((told.at, told.observed, told.observer), (at(40), Tick(2), EnemyId(1)));
    assert_eq!(told.relay, Some(Relay { by: EnemyId(2), channel: Channel::Squad, told: Tick(3) }));
    assert!(gathering.belief(5).is_none(), "E1 chats on ticks 1, 11 and so on");
    gathering.tick(|_| ());
    let chat = Relay { by: EnemyId(1), channel: Channel::Ambient, told: Tick(11) };
    assert_eq!(gathering.belief(5).unwrap().latest.relay, Some(chat));
    assert!(gathering.belief(4).is_none(), "12 m from the nearest");
}

#[test]
fn of_two_speakers_the_more_exact_is_believed_and_own_evidence_beats_equal_hearsay() {
    let mut gathering = Gathering::of(&[(1, 0), (1, 1), (1, 2), (1, 3), (1, 4)], 1);
    gathering.tick(|percepts| {
        percepts[0].stimuli.push(heard(P1, 40));
        percepts[1].stimuli.push(shot(P1, 41, 0.1));
        percepts[2].seen.push(Sighting {
            player: P1,
            at: at(42),
            facing: Facing::West,
            is_riding: false,
            is_decoy: false,
            appearance: None,
        });
    });
    let latest = |id| gathering.belief(id).unwrap().latest;
    assert_eq!([1, 2, 3, 4].map(|id| latest(id).at.x), [42, 41, 42, 42]);
    assert_eq!((latest(4).sensor(), latest(4).origin), (Sensor::Ally, Sensor::Vision));
    assert_eq!(gathering.belief(2).unwrap().sighting.unwrap().at, at(42));
}

#[test]
fn word_of_a_fifth_player_spreads_too() {
    let mut gathering = Gathering::of(&[(1, 0), (1, 1)], 5);
    gathering.tick(|percepts| percepts[0].stimuli.extend([heard(P1, 40), heard(PlayerId(5), 50)]));
    let belief = gathering.belief(2).unwrap();
    assert_eq!((belief.player, belief.latest.at), (PlayerId(5), at(50)));
}

#[test]
fn a_record_that_is_due_to_be_forgotten_is_not_passed_on() {
    let is_passed_on = |tick| {
        let mut gathering = Gathering::of(&[(1, 0), (1, 30)], 1);
        gathering.tick(|percepts| percepts[0].stimuli.push(heard(P1, 40)));
        (gathering.field.now, gathering.bodies[1].at) = (Tick(tick), at(1));
        gathering.minds.forget_plans();
        gathering.tick(|_| ());
        let selected = gathering
            .minds
            .view(&super::CONTENT, gathering.field.now, &gathering.bodies[1])
            .selection;
        selected.is_some()
    };
    assert_eq!([is_passed_on(301), is_passed_on(302)], [true, false]);
}
