//! Self-preservation: controlled, unlike a retreat. Hide, lean out to fire, and come out together.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName::{CoverPeek, GroupEmerge, SelfPreservation};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::body::Posture;

use super::nerve::Mood;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// Time to step out, see, and get one attack under way.
const PEEK: Ticks = Ticks(20);
/// Cover any further off is no answer to fire that it can return.
const NEAR: Metres = Metres(16.0);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shelter {
    from: Cell,
    pub(super) began: Tick,
    /// Where it hides, and when it got there.
    spot: Option<(Cell, Tick)>,
    ends: Option<Tick>,
    peek: Peek,
    /// The impulse behind it, which has not fired unless there turns out to be cover.
    pub(super) cause: Option<ImpulseName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Peek {
    NotYet,
    Since(Tick),
    Done,
}

impl Shelter {
    pub(super) fn new(from: Cell, began: Tick) -> Self {
        Self { from, began, spot: None, ends: None, peek: Peek::NotYet, cause: None }
    }
}

pub(super) struct Cover {
    pub duration: Ticks,
    pub peek: Option<Ticks>,
}

impl Behaviour for Cover {
    fn stack(&self) -> &'static [BehaviourName] {
        &[SelfPreservation, BehaviourName::Cover]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let is_sniped = it.sniper.is_some_and(|(_, when)| it.now().since(when) < self.duration);
        !it.is_held() && (is_sniped || matches!(it.mood(), Mood::Sheltering(_)))
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        match (it.mood(), it.sniper) {
            (Mood::Sheltering(mut shelter), _) => {
                shelter.from = it.seen_quarry().map_or(shelter.from, |quarry| quarry.at());
                let flow = self.shelter(it, &mut shelter);
                it.set_mood(if flow == Flow::Running {
                    Mood::Sheltering(shelter)
                } else {
                    Mood::Steady
                });
                flow
            }
            (_, Some((sniper, _))) => hide_from_sniper(it, sniper),
            _ => Flow::Running,
        }
    }
}

impl Cover {
    fn shelter(&self, it: &mut Thought<'_, '_>, shelter: &mut Shelter) -> Flow {
        let (terrain, at, now, from) = (it.context.terrain, it.body.at, it.now(), shelter.from);
        let Some((spot, since)) = shelter.spot else {
            match run_for_cover(it, from, NEAR) {
                Ok(Progress::Arrived) => {
                    (shelter.spot, shelter.ends) = (Some((at, now)), Some(now + self.duration));
                }
                Ok(_) => {}
                Err(_) => return Flow::Over(Ticks::ZERO),
            }
            if let Some(name) = shelter.cause.take() {
                it.impulse(name);
            }
            return Flow::Running;
        };
        if terrain.shot_clear(from, spot) || at.steps(spot) > 1 {
            return Flow::Over(Ticks::ZERO);
        }
        it.face(from);
        shelter.peek = match shelter.peek {
            Peek::NotYet if self.peek.is_some_and(|after| now.since(since) >= after) => {
                Peek::Since(now)
            }
            Peek::Since(began) if now.since(began) >= PEEK || it.was_hit_since(began) => Peek::Done,
            same => same,
        };
        if matches!(shelter.peek, Peek::Since(_)) && lean_out(it, spot, from) {
            return Flow::Running;
        }
        let own = shelter.ends.unwrap_or(now);
        let others = it.squad_mates().filter_map(|mate| match mate.mood {
            Mood::Sheltering(theirs) => Some(theirs.ends.unwrap_or(Tick::NEVER)),
            _ => None,
        });
        if now >= it.time_to_go_together(own, others) {
            return Flow::Over(Ticks::ZERO);
        }
        if now >= own {
            it.enter(&[SelfPreservation, GroupEmerge]);
        }
        if it.go(spot.into()) == Progress::Arrived {
            it.keep_down(from, if now >= own { HoldPurpose::InStep } else { HoldPurpose::Cover });
        }
        Flow::Running
    }
}

/// Stands up behind low cover, or steps round a corner. Says whether there is a way to.
fn lean_out(it: &mut Thought<'_, '_>, spot: Cell, aim: Cell) -> bool {
    let at = it.body.at;
    let beside =
        it.context.terrain.steps(spot).map(|(_, cell)| cell).filter(|cell| it.is_open(*cell));
    let Some(lane) = [at].into_iter().chain(beside).find(|cell| it.threatens(*cell, aim)) else {
        return false;
    };
    it.enter(&[SelfPreservation, CoverPeek]);
    if it.go(lane.into()) == Progress::Arrived {
        it.attack();
        it.hold(it.poise());
    }
    true
}

/// It stays for as long as the shots keep coming.
fn hide_from_sniper(it: &mut Thought<'_, '_>, sniper: Cell) -> Flow {
    let Ok(progress) = run_for_cover(it, sniper, Metres(f32::MAX)) else {
        return Flow::Over(it.rules().positioning.reassess);
    };
    if it.step() == Step::Start {
        it.impulse(ImpulseName::UnreachableEnemyCover);
        it.set_step(Step::Moving);
    }
    if progress == Progress::Arrived {
        it.face(sniper);
        it.hold(HoldPurpose::Cover);
    }
    Flow::Running
}

/// Cover that it can fire from is worth a few more steps.
fn run_for_cover(
    it: &mut Thought<'_, '_>,
    from: Cell,
    furthest: Metres,
) -> Result<Progress, Failure> {
    let terrain = it.context.terrain;
    let is_exposed = |cell| cell == from || terrain.shot_clear(from, cell);
    if is_exposed(it.mind.legs.claim().unwrap_or(it.body.at)) {
        let found = it.seek(|it, cell, walk| {
            if walk > furthest || is_exposed(cell) || cell.is_beside(from) {
                return None;
            }
            let is_hidden = !terrain.sees(from, cell) || terrain.cover_hides(cell, from);
            let can_answer = it.threatens(cell, from)
                || terrain.steps(cell).any(|(_, next)| it.threatens(next, from));
            let drawbacks = u8::from(!is_hidden) + u8::from(!can_answer);
            Some(walk.0 + f32::from(drawbacks) * 2.0 * Metres::CELL.0 + it.crowding(cell) / 2.0)
        });
        if found == Err(Failure::Deferred) {
            it.hold(HoldPurpose::Planning);
            return Ok(Progress::Waiting);
        }
        found?;
    }
    Ok(it.follow())
}

impl Thought<'_, '_> {
    /// Holds, crouching if there is low cover to crouch behind.
    pub(super) fn keep_down(&mut self, from: Cell, purpose: HoldPurpose) {
        if self.context.terrain.cover_hides(self.body.at, from) {
            self.intent.posture = Posture::Crouched;
        }
        self.hold(purpose);
    }

    /// The latest of everyone's times, but not long after its own.
    pub(super) fn time_to_go_together(
        &self,
        own: Tick,
        others: impl Iterator<Item = Tick>,
    ) -> Tick {
        others.fold(own, Tick::max).min(own + self.rules().conduct.emerge_wait)
    }

    pub(super) fn is_hit_while_peeking(&self) -> bool {
        matches!(self.mood(), Mood::Sheltering(Shelter { peek: Peek::Since(began), .. }) if self.was_hit_since(began))
    }
}
