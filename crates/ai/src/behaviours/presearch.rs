//! The first seconds after losing sight: pin the target down, or take their cover away.

use skyholm_content::{Attack, AttackSlot, Form};
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::tactics::aim::{bid_blind, poise};
use crate::tactics::combos::way_out;
use crate::tactics::teamwork::is_last_searcher;

pub struct DestroyCover;

impl Behaviour for DestroyCover {
    type State = ();

    const STACK: Stack = &[BehaviourName::Presearch, BehaviourName::DestroyCover];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        crate_to_break(context, blackboard).map(drop)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let presearch = context.rules.conduct.presearch;
        match crate_to_break(context, controls.blackboard) {
            Ok(aim) if controls.running_for < presearch => keep_firing_at(aim, context, controls),
            _ => Flow::Over(presearch),
        }
    }
}

/// The crate beside where the target vanished, if it can be hit from here.
fn crate_to_break(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<Cell, Unmet> {
    let (terrain, at) = (context.terrain, context.body.at);
    let (believed, (_, gun)) =
        (just_lost(context, blackboard, BehaviourName::DestroyCover)?.at, gun(context)?);
    let can_hit = |cell: &Cell| {
        terrain.tile(*cell).surface == Surface::Crate
            && (gun.min_range..=gun.max_range).contains(&at.distance(*cell))
            && terrain.flight(at, at, *cell, 0).stopped_by == Some(*cell)
    };
    believed
        .surroundings(2)
        .cells()
        .filter(can_hit)
        .min_by_key(|cell| cell.gap(believed))
        .ok_or(Unmet::NoCrate)
}

pub struct SuppressingFire {
    pub duration: Ticks,
}

impl Behaviour for SuppressingFire {
    type State = ();

    const STACK: Stack = &[BehaviourName::Presearch, BehaviourName::SuppressingFire];

    /// Of several in a squad, the last pins and the others go round.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        cell_to_pin(context, blackboard)?;
        require(self.time_left(context) > Ticks::ZERO, Unmet::NotJustLost)?;
        require(is_last_searcher(context), Unmet::LeftToMate)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Ok(aim), Ok((_, gun))) = (cell_to_pin(context, controls.blackboard), gun(context))
        else {
            return Flow::Running;
        };
        // With no time for another burst, it is better off on the move.
        if self.time_left(context) < gun.prepare + gun.commit {
            return Flow::Over(context.rules.conduct.presearch);
        }
        keep_firing_at(aim, context, controls)
    }
}

impl SuppressingFire {
    /// Counted from the loss of sight, so that a grenade thrown first does not prolong its stand.
    fn time_left(&self, context: &BehaviourContext<'_>) -> Ticks {
        let whole = context.rules.positioning.keep_lane + self.duration;
        context.out_of_sight_for().map_or(Ticks::ZERO, |time| whole - time)
    }
}

/// Where it last saw the target, unless newer evidence puts them elsewhere. If an ally is shelling
/// them out of their cover, it is the way out.
fn cell_to_pin(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<Cell, Unmet> {
    let (target, (_, gun)) =
        (just_lost(context, blackboard, BehaviourName::SuppressingFire)?, gun(context)?);
    let (seen, _) = target.record.notes.spotted.ok_or(Unmet::NotSpotted)?;
    require(target.at.is_within(context.rules.perception.hearing.block, seen), Unmet::MovedOn)?;
    let aim = way_out(context, gun, target.at).unwrap_or(seen);
    require(gun.reaches(context.terrain, context.body.at, aim), Unmet::NoLine).map(|()| aim)
}

/// The target that it has just lost, or that this behaviour has been working on since.
fn just_lost<'a>(
    context: &BehaviourContext<'a>,
    blackboard: &Blackboard,
    running: BehaviourName,
) -> Result<Target<'a>, Unmet> {
    let target = context.trailed_target()?;
    require(!target.is_in_sight(), Unmet::TargetSeen)?;
    require(context.has_just_lost_sight() || blackboard.is_doing(running), Unmet::NotJustLost)
        .map(|()| target)
}

fn gun<'a>(context: &BehaviourContext<'a>) -> Result<(AttackSlot, &'a Attack), Unmet> {
    let mut kit = context.arsenal.attacks();
    kit.find(|(_, attack)| matches!(attack.form, Form::Shot { .. })).ok_or(Unmet::NoSuchAttack)
}

fn keep_firing_at(aim: Cell, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
    controls.face(aim);
    if let Ok((slot, _)) = gun(context) {
        bid_blind(context, controls, slot, aim);
    }
    controls.navigator.stand_aside(poise(context));
    Flow::Running
}
