//! The packed form of sharing, against the plain rule.

use rand::{RngExt, SeedableRng};
use skyholm_core::{Facing, PlayerId, Stream, Tick, to_tree};
use skyholm_protocol::body::{EnemyBody, Status};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Percept, Sighting, Sound, Stimulus};

use super::{Agent, PLAYERS, PackedSharing, share_plainly};
use crate::crowd::Crowd;
use crate::mind::Mind;
use crate::tests::{Field, at, body, shot};

/// One enemy to a column, in one squad too large to be gone through and in several small ones.
fn bodies(random: &mut Stream) -> Vec<EnemyBody> {
    let member = |id| {
        let kind = if id % 13 == 0 { "gull" } else { "fusilier" };
        let squad = if id % 5 < 3 { 0 } else { id / 9 + 1 };
        let mut body = body(id, kind, squad, id as i32 * 7 % 60);
        if random.random_ratio(1, 8) {
            body.statuses.extend(Status::Stunned, Tick(20));
        }
        body
    };
    (1..=60).map(member).collect()
}

fn percept(body: &EnemyBody, players: u32, random: &mut Stream) -> Percept {
    let (player, x) = (PlayerId(random.random_range(1..=players)), random.random_range(0..3));
    let mut percept = Percept::blank(body.clone());
    match random.random_range(0..90) {
        0 => percept.seen.push(Sighting {
            player,
            at: at(x),
            facing: Facing::West,
            is_riding: false,
            is_decoy: false,
            appearance: None,
        }),
        1 => percept.stimuli.push(shot(player, x, 0.1)),
        2 => percept.stimuli.push(Stimulus::Heard { player, around: at(x), sound: Sound::Step }),
        _ => {}
    }
    percept
}

#[test]
fn packed_sharing_teaches_reports_and_stirs_just_what_the_plain_rule_does() {
    let mut lessons = 0;
    for players in 1..=PLAYERS as u32 {
        let (random, mut field) = (&mut Stream::seed_from_u64(players.into()), Field::new(players));
        let (bodies, mut crowd, mut sharing) =
            (bodies(random), Crowd::default(), PackedSharing::default());
        crowd.clear(&field.terrain);
        for body in &bodies {
            crowd.add(body);
        }
        crowd.index();
        let mut packed: Vec<_> =
            bodies.iter().map(|body| Agent::new(Mind::new(body, false, None, Tick(0)))).collect();
        // The leap puts some records past their time.
        for tick in (1..40).chain(325..350) {
            field.now = Tick(tick);
            let (world, log) = (field.context(), || Log::new(field.now));
            let percepts: Vec<_> =
                bodies.iter().map(|body| percept(body, players, random)).collect();
            for (agent, percept) in packed.iter_mut().zip(&percepts) {
                agent.sense(world, percept, &mut log());
            }
            let (mut plain, mut logs) = (packed.clone(), [log(), log()]);
            sharing.share(world, &crowd, &mut packed, &percepts, &mut logs[0]);
            share_plainly(world, &crowd, &mut plain, &percepts, &mut logs[1]);

            let [packed_events, plain_events] = logs.map(Log::into_events);
            assert_eq!(packed_events, plain_events, "on tick {tick}");
            lessons += plain_events.len();
            for (packed, plain) in packed.iter_mut().zip(&mut plain) {
                let [packed, plain] = [packed, plain]
                    .map(|agent| (agent.take_stirred(), to_tree(&agent.mind().knowledge)));
                assert_eq!(packed, plain, "on tick {tick}");
            }
        }
    }
    assert!(lessons > 2000, "{lessons}");
}
