//! A support's work: keeping up with the allies that it shields, and leaving when there are none.

use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::{Progress, Spot};
use crate::tactics::wards::CLOSE;

pub struct Support;

impl Behaviour for Support {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Support];

    fn check(&self, _: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.support.charge.is_some(), Unmet::NoAlly)
    }

    /// It follows its charge, never the player, and stops well inside its range.
    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (terrain, at) = (context.terrain, context.body.at);
        let charge = controls.blackboard.support.charge.and_then(|id| context.allies.get(id));
        let Some((links, ally)) = context.kind.links.zip(charge) else { return Flow::Running };
        let is_close = links.spans(terrain, at, ally.at)
            && at.is_within(Metres(links.range.0 * CLOSE), ally.at);
        if is_close
            || !terrain.is_joined(at, ally.at)
            || controls.navigator.go(ally.at) == Progress::Failed
        {
            controls.face(ally.at);
            controls.navigator.stand_aside(HoldPurpose::Support);
        }
        Flow::Running
    }
}

/// A support that has given up gets out of the sight of the players that it knows of.
pub struct Withdraw;

impl Behaviour for Withdraw {
    type State = ();

    const STACK: Stack = &[BehaviourName::Stranded, BehaviourName::Withdraw];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.stranding.is_stranded(), Unmet::NotStranded)?;
        require(context.kind.attacks.is_empty(), Unmet::Armed)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (sight, navigator) = (context.rules.party.sight, &mut controls.navigator);
        let known = context.knowledge.records().map(|(_, record)| record.latest.at);
        let eyes: Vec<Cell> = known.chain(context.nearest_sign()).collect();
        let is_seen = |cell: Cell| {
            eyes.iter().any(|eye| cell.is_within(sight, *eye) && context.terrain.sees(*eye, cell))
        };
        let distance = |cell: Cell| {
            eyes.iter().map(|eye| eye.distance(cell)).fold(Metres(f32::MAX), Metres::min).0
        };
        if navigator.state.claim().is_none() && is_seen(context.body.at) {
            // Any hidden cell beats every seen one, and of those the furthest is the best.
            let cost = |Spot { cell, walk, .. }: Spot<'_>| {
                Some(if is_seen(cell) { sight.0 * 10.0 - distance(cell) } else { walk.0 })
            };
            navigator.seek(cost).ok();
        }
        match navigator.follow() {
            Progress::Arrived | Progress::Failed => Flow::Over(context.rules.positioning.reassess),
            Progress::Moving | Progress::Waiting => Flow::Running,
        }
    }
}
