//! The grapevine's ranks and gists, against the rule written out plainly.

use rand::{RngExt, SeedableRng};
use skyholm_core::{Cell, Facing, PlayerId, Stream, Tick};
use skyholm_protocol::body::{EnemyBody, Status};
use skyholm_protocol::decision::{Channel, Evidence, Relay, Sensor};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, Sighting, Stimulus};

use super::{CONTENT, Field, at, body, shot};
use crate::crowd::Crowd;
use crate::knowledge::Grapevine;
use crate::mind::Mind;
use crate::slot::Slot;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Known {
    latest: Option<Evidence>,
    sighting: Option<Evidence>,
    spotted: Option<(Cell, Tick)>,
}

fn known(slot: &Slot, player: PlayerId) -> Known {
    slot.mind().knowledge.record(player).map_or_else(Known::default, |it| Known {
        latest: Some(it.latest),
        sighting: it.sighting,
        spotted: it.spotted,
    })
}

fn keep_better(own: &mut Option<Evidence>, offered: Option<Evidence>, relay: Relay) {
    let quality = |it: Evidence| {
        let by_sensor = [Sensor::Damage, Sensor::Vision].map(|sensor| it.origin == sensor);
        (it.observed, it.is_exact(), it.relay.is_none(), by_sensor[1], by_sensor[0])
    };
    let offered = offered.map(|it| Evidence { relay: Some(relay), ..it });
    if offered.map(quality) > own.map(quality) {
        *own = offered;
    }
}

/// What everyone should know of `player` once all have spoken.
fn expected(
    slots: &[Slot],
    bodies: &[EnemyBody],
    player: PlayerId,
    context: AiContext<'_>,
) -> Vec<Known> {
    let (rules, now) = (&CONTENT.rules.perception, context.now);
    let before: Vec<_> = slots.iter().map(|slot| known(slot, player)).collect();
    let mut after = before.clone();
    for ((slot, speaker), told) in slots.iter().zip(bodies).zip(&before) {
        let is_current = told.latest.is_some_and(|it| now.since(it.observed) < rules.memory);
        if !is_current || speaker.statuses.has(Status::Stunned, now) {
            continue;
        }
        let screams = slot.mind().voice.is_screaming(now);
        for (listener, own) in bodies.iter().zip(&mut after) {
            let is_mate = listener.squad == speaker.squad;
            for (channel, is_open, range) in [
                (Channel::Squad, is_mate, rules.squad_range),
                (Channel::Scream, screams, rules.scream.range),
                (
                    Channel::Ambient,
                    now.is_every(rules.ambient.period, speaker.id.0),
                    rules.ambient.range,
                ),
            ] {
                if is_open
                    && listener.at.is_within(range, speaker.at)
                    && !CONTENT[listener.kind].flies
                {
                    let relay = Relay { by: speaker.id, channel, told: now };
                    keep_better(&mut own.latest, told.latest, relay);
                    keep_better(&mut own.sighting, told.sighting, relay);
                    if is_mate && told.spotted.map(|it| it.1) > own.spotted.map(|it| it.1) {
                        own.spotted = told.spotted;
                    }
                }
            }
        }
    }
    after
}

/// One enemy to a column, in one squad too large to be gone through and in several small ones.
fn crowd(random: &mut Stream) -> Vec<EnemyBody> {
    let member = |id| {
        let (kind, squad) = (
            if id % 13 == 0 { "gull" } else { "fusilier" },
            if id % 5 < 3 { 0 } else { id / 9 + 1 },
        );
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
        }),
        1 => percept.stimuli.push(shot(player, x, 0.1)),
        2 => percept.stimuli.push(Stimulus::Heard { player, around: at(x) }),
        _ => {}
    }
    percept
}

#[test]
fn everyone_learns_and_reports_just_what_the_rule_says() {
    let mut lessons = 0;
    for players in 1..=6 {
        let (random, mut field) = (&mut Stream::seed_from_u64(players.into()), Field::new(players));
        let (bodies, mut crowd, mut grapevine) =
            (crowd(random), Crowd::default(), Grapevine::default());
        let mut slots: Vec<_> =
            bodies.iter().map(|it| Slot::new(Mind::new(it, false, None, Tick(0)))).collect();
        // The leap puts some records past their time.
        for tick in (1..40).chain(325..350) {
            field.now = Tick(tick);
            let (context, mut log) = (field.context(), Log::new(field.now));
            let percepts: Vec<_> = bodies.iter().map(|it| percept(it, players, random)).collect();
            crowd.disperse(context.terrain);
            grapevine.hush();
            for (slot, percept) in slots.iter_mut().zip(&percepts) {
                slot.sense(context, percept, &mut Log::new(context.now));
                crowd.admit(&percept.body);
                grapevine.admit(slot, &percept.body, context.party, context);
            }
            crowd.enrol();
            let (before, mut stirred) = (slots.clone(), Vec::new());
            grapevine
                .share(&mut slots, &percepts, &crowd, context, &mut log, |it| stirred.push(it));

            let events: Vec<_> = log.into_events().into_iter().map(|event| event.kind).collect();
            for of in (1..=players).map(PlayerId) {
                for (place, after) in
                    expected(&before, &bodies, of, context).into_iter().enumerate()
                {
                    assert_eq!(known(&slots[place], of), after, "{of} at {place} on tick {tick}");
                    let Some(evidence) = after.latest else { continue };
                    let old = known(&before[place], of).latest.map(|it| (it.sensor(), it.at));
                    let line = EventKind::Evidence {
                        id: slots[place].id,
                        of,
                        sensor: Sensor::Ally,
                        evidence,
                    };
                    let is_new = old != Some((evidence.sensor(), evidence.at));
                    assert_eq!(events.contains(&line), is_new, "{line:?}");
                    assert!(old.is_some() || stirred.contains(&place), "{line:?}");
                    lessons += usize::from(is_new);
                }
            }
        }
    }
    assert!(lessons > 3000, "{lessons}");
}
