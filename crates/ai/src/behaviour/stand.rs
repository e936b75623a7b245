//! The behaviours that every kind has, for when it can do nothing better.

use skyholm_core::Cell;
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::body::Status;

use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;

/// Where it last had any sign of a standing player: evidence, or else guidance.
pub(super) fn nearest_sign(it: &Thought<'_, '_>) -> Option<Cell> {
    let standing =
        it.mind.knowledge.records().filter(|(player, _)| it.context.is_standing(*player));
    let nearest =
        |cells: &mut dyn Iterator<Item = Cell>| cells.min_by_key(|cell| cell.gap(it.body.at));
    nearest(&mut standing.map(|(_, record)| record.latest.at)).or_else(|| {
        nearest(&mut it.briefing.guidance.iter().map(|guidance| guidance.block.centre()))
    })
}

pub(super) struct Stunned;

impl Behaviour for Stunned {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Stunned]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.body.statuses.has(Status::Stunned, it.now())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        it.hold(HoldPurpose::Controlled);
        Flow::Running
    }
}

/// The spaced attempts of an enemy with no route: each tries a fresh place to look from.
pub(super) struct FindWay;

impl Behaviour for FindWay {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Pressure, BehaviourName::FindWay]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.stranding.is_trying() && !it.kind.attacks.is_empty()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (rules, at) = (&it.rules().pursuit, it.body.at);
        let sign = nearest_sign(it).unwrap_or(at);
        if it.mind.stranding.is_attempt_due(rules) && !it.is_held() {
            let found = it.seek(|it, cell, walk| {
                (cell.steps(at) >= 2)
                    .then(|| cell.distance(sign).0 + walk.0 / 2.0 + it.crowding(cell))
            });
            if found == Err(Failure::Deferred) {
                it.hold(HoldPurpose::Planning);
                return Flow::Running;
            }
            it.mind.stranding.count_attempt(it.body.id, rules, it.log);
        }
        if matches!(it.follow(), Progress::Arrived | Progress::Failed) {
            it.face(sign);
            it.stand_aside(HoldPurpose::Look);
        }
        Flow::Running
    }
}

/// No patrol for show: it stands until something relevant changes.
pub(super) struct Stranded;

impl Behaviour for Stranded {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Stranded, BehaviourName::Null]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.stranding.is_stranded()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        if let Some(sign) = nearest_sign(it) {
            it.face(sign);
        }
        it.stand_aside(HoldPurpose::Stranded);
        Flow::Running
    }
}

pub(super) struct Alert;

impl Behaviour for Alert {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Alert]
    }

    fn is_relevant(&self, _: &Thought<'_, '_>) -> bool {
        true
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        if let Some(sign) = nearest_sign(it).filter(|_| it.intent.alert) {
            it.face(it.quarry.map_or(sign, |quarry| quarry.at()));
        }
        it.stand_aside(HoldPurpose::NoQuarry);
        Flow::Running
    }
}
