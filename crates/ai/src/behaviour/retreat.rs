//! A rout: run, cower, and then lie in wait for the moment to turn on the target.

use serde::{Deserialize, Serialize};
use skyholm_content::{Response, Trigger};
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName::{Ambush, CoordinatedAmbush, Cower, Flee};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};

use super::impulse::Reaction;
use super::nerve::Mood;
use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// The only one that ends in an ambush.
    Panic,
    /// Each its own way.
    Scatter,
    /// With all of its kind nearby.
    Together,
    /// From one of its own side.
    Startled,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rout {
    manner: Manner,
    from: Cell,
    pub(super) began: Tick,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    SettingOff,
    Running,
    /// It cowers until `lurks`, and then waits in ambush until `springs`.
    Hidden {
        lurks: Tick,
        springs: Tick,
    },
}

impl Rout {
    pub fn is_shared(self) -> bool {
        self.manner == Manner::Together
    }

    pub(super) fn new(manner: Manner, from: Cell, began: Tick) -> Self {
        Self { manner, from, began, stage: Stage::SettingOff }
    }
}

pub(super) struct Retreat {
    pub distance: Metres,
    pub cower: Ticks,
    pub lurk: Ticks,
}

impl Behaviour for Retreat {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Retreat, Flee]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        matches!(it.mood(), Mood::Routed(_)) && !it.is_held()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Mood::Routed(mut rout) = it.mood() else { return Flow::Running };
        rout.from = it.seen_quarry().map_or(rout.from, |quarry| quarry.at());
        match rout.manner {
            Manner::Scatter => it.enter(&[BehaviourName::Scatter]),
            Manner::Together => it.enter(&[BehaviourName::HuskSelfPreservation]),
            Manner::Panic | Manner::Startled => {}
        }
        it.set_mood(Mood::Steady);
        let flow = match rout.stage {
            Stage::SettingOff => self.set_off(it, &mut rout),
            Stage::Running => self.flee(it, &mut rout),
            Stage::Hidden { lurks, .. } if it.now() < lurks => cower(it, &mut rout),
            Stage::Hidden { springs, .. } if rout.manner == Manner::Panic => {
                lurk(it, &rout, springs)
            }
            Stage::Hidden { .. } => Flow::Over(Ticks::ZERO),
        };
        if flow == Flow::Running {
            it.set_mood(Mood::Routed(rout));
        }
        flow
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        if let Mood::Routed(rout @ Rout { stage: Stage::Running, .. }) = it.mood() {
            it.set_mood(Mood::Routed(Rout { stage: Stage::SettingOff, ..rout }));
        }
    }
}

impl Retreat {
    fn set_off(&self, it: &mut Thought<'_, '_>, rout: &mut Rout) -> Flow {
        // It stops for a parting throw, but not to wait its turn.
        if it.mind.conduct.urges.attack.is_some() && it.body.refused.is_none() {
            it.hold(HoldPurpose::Token);
            return Flow::Running;
        }
        let (terrain, at, from) = (it.context.terrain, it.body.at, rout.from);
        let apart = if rout.manner == Manner::Scatter { 3.0 } else { 0.5 };
        let found = it.seek(|it, cell, walk| {
            let gained = cell.distance(from).0 - at.distance(from).0;
            let in_view = if terrain.sees(from, cell) { self.distance.0 / 2.0 } else { 0.0 };
            // A way that gains little for its length leads past the one that it runs from.
            (gained > Metres::CELL.0 && walk <= self.distance && gained >= walk.0 / 3.0)
                .then(|| in_view + it.crowding(cell) * apart - gained)
        });
        match found {
            Ok(_) => rout.stage = Stage::Running,
            Err(Failure::Deferred) => it.hold(HoldPurpose::Planning),
            Err(_) if it.is_intruded_on() => return turn_at_bay(it),
            Err(_) => self.hide(it, rout),
        }
        it.follow();
        Flow::Running
    }

    fn flee(&self, it: &mut Thought<'_, '_>, rout: &mut Rout) -> Flow {
        match it.follow() {
            Progress::Arrived => self.hide(it, rout),
            Progress::Failed => rout.stage = Stage::SettingOff,
            Progress::Moving | Progress::Waiting => {}
        }
        Flow::Running
    }

    fn hide(&self, it: &Thought<'_, '_>, rout: &mut Rout) {
        let lurks = it.now() + self.cower;
        rout.stage = Stage::Hidden { lurks, springs: lurks + self.lurk };
    }
}

fn turn_at_bay(it: &mut Thought<'_, '_>) -> Flow {
    if it.is_moved_to(Trigger::ChargeWhenCornered) {
        it.impulse(ImpulseName::ChargeWhenCornered);
        it.react(Reaction::Charge);
    } else {
        it.impulse(ImpulseName::NowhereToRunAmbush);
    }
    Flow::Over(Ticks::ZERO)
}

fn cower(it: &mut Thought<'_, '_>, rout: &mut Rout) -> Flow {
    if matches!(rout.manner, Manner::Panic | Manner::Startled) {
        it.enter(&[BehaviourName::Retreat, Cower]);
    }
    if it.is_intruded_on() {
        rout.stage = Stage::SettingOff;
    }
    it.face(rout.from);
    it.keep_down(rout.from, HoldPurpose::Cower);
    Flow::Running
}

fn lurk(it: &mut Thought<'_, '_>, rout: &Rout, own: Tick) -> Flow {
    let now = it.now();
    let mut others = Vec::new();
    let mut has_one_sprung = false;
    for peer in it.comrades() {
        has_one_sprung |= peer.sprang.is_some_and(|when| now.since(when) <= Ticks::ONE);
        if let Mood::Routed(Rout { manner: Manner::Panic, stage, .. }) = peer.mood {
            others.push(if let Stage::Hidden { springs, .. } = stage {
                springs
            } else {
                Tick::NEVER
            });
        }
    }
    it.enter(if others.is_empty() { &[Ambush] } else { &[Ambush, CoordinatedAmbush] });
    if it.is_intruded_on() {
        it.impulse(ImpulseName::ProximityAmbush);
    } else if it.seen_quarry().is_some_and(|quarry| quarry.has_back_to(it.body.at)) {
        it.impulse(ImpulseName::VulnerableEnemyAmbush);
    } else if !has_one_sprung && now < it.time_to_go_together(own, others.into_iter()) {
        it.face(rout.from);
        it.hold(HoldPurpose::Ambush);
        return Flow::Running;
    }
    it.mind.conduct.sprang = Some(now);
    Flow::Over(Ticks::ZERO)
}

impl Thought<'_, '_> {
    fn is_intruded_on(&self) -> bool {
        let range = self.rules().conduct.ambush_range;
        self.seen_quarry().is_some_and(|quarry| quarry.at().is_within(range, self.body.at))
    }

    /// A kind whose recovery is flight runs when another of its kind has just begun to.
    pub(super) fn join_rout(&mut self) {
        let flees = self
            .kind
            .recovery
            .as_ref()
            .is_some_and(|it| it.responses().any(|it| it == Response::Flight));
        if !flees || !self.allies.are_any_routed || !matches!(self.mood(), Mood::Steady) {
            return;
        }
        let (now, news) = (self.now(), self.rules().conduct.news);
        let joined = self.comrades().find_map(|peer| match peer.mood {
            Mood::Routed(rout) if peer.body.kind == self.body.kind && rout.is_shared() => {
                (now.since(rout.began) <= news).then_some(Rout { stage: Stage::SettingOff, ..rout })
            }
            _ => None,
        });
        // One that was at bay in this very rout has had its turn.
        if let Some(rout) = joined.filter(|rout| self.mind.conduct.joined != Some(rout.began)) {
            self.mind.conduct.joined = Some(rout.began);
            self.set_mood(Mood::Routed(rout));
        }
    }
}
