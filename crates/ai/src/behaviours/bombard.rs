//! Anchored, indirect fire at the last cell where the squad saw its target.

use serde::{Deserialize, Serialize};
use skyholm_content::Usage;
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::{Progress, Spot};
use crate::tactics::aim::{bid, poise};
use crate::tactics::lane::{Footing, Lane};

pub struct Bombard {
    pub range: Metres,
    pub window: Ticks,
    pub crowded: Metres,
    pub patience: Ticks,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Anchor {
    footing: Footing,
    /// Since when it has perceived a player close by.
    crowded_since: Option<Tick>,
}

impl Behaviour for Bombard {
    type State = Anchor;

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Bombard];

    /// The window runs from the sighting, so nothing but a new one restarts it. A lob needs no
    /// route and no view of its own: a spotter and a trajectory are enough.
    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        let target = context.any_target()?;
        let fresh =
            target.record.notes.spotted.filter(|(_, when)| context.now.since(*when) < self.window);
        let (aim, _) = fresh.ok_or(Unmet::NotSpotted)?;
        require(target.approach.is_some() || has_trajectory(context, aim), Unmet::NoRoute)
    }

    fn run(
        &self,
        anchor: &mut Anchor,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target) = context.target else { return Flow::Running };
        let Some((aim, _)) = target.record.notes.spotted else { return Flow::Running };
        controls.face(aim);
        // Being uprooted is answered as a recovery is, out of turn.
        if anchor.footing != Footing::Escaping
            || !bid(context, controls, Usage::Counter, Some(self.window))
        {
            bid(context, controls, Usage::Ordinary, Some(self.window));
        }
        if self
            .intruder(anchor, context)
            .is_some_and(|intruder| self.unanchor(intruder, context, controls))
        {
            anchor.footing = Footing::Escaping;
        }
        let navigator = &mut controls.navigator;
        if anchor.footing == Footing::Escaping
            && matches!(navigator.follow(), Progress::Moving | Progress::Waiting)
        {
            return Flow::Running;
        }
        let wants_room = target.is_in_sight() && context.is_beside_shooter();
        if has_trajectory(context, aim) && !wants_room {
            anchor.footing = Footing::Moving;
            navigator.release_claim();
            navigator.stand_aside(poise(context));
        } else {
            Lane { target, aim, range: self.range }.take(&mut anchor.footing, context, controls);
        }
        Flow::Running
    }
}

impl Bombard {
    /// The nearest player that it perceives close by, once one has been for long enough.
    fn intruder(&self, anchor: &mut Anchor, context: &BehaviourContext<'_>) -> Option<Cell> {
        let (at, now) = (context.body.at, context.now);
        let standing =
            context.knowledge.records().filter(|(player, _)| context.world.is_standing(*player));
        let fresh = standing
            .map(|(_, record)| record.latest)
            .filter(|latest| now.since(latest.observed) <= Ticks::SECOND);
        let near = fresh.map(|latest| latest.at).filter(|cell| cell.is_within(self.crowded, at));
        let nearest = near.min_by_key(|cell| cell.gap(at));
        anchor.crowded_since = nearest.and(anchor.crowded_since.or(Some(now)));
        nearest
            .filter(|_| anchor.crowded_since.is_some_and(|since| now.since(since) >= self.patience))
    }

    fn unanchor(
        &self,
        intruder: Cell,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> bool {
        let (rules, at) = (&context.rules.positioning, context.body.at);
        // It does not give up its view to get away, or it would only have to come back.
        let has_lane = context.threatens(at, intruder);
        let cost = |spot: Spot<'_>| {
            let gained = spot.cell.distance(intruder).min(self.range).0 - at.distance(intruder).0;
            (spot.walk <= rules.escape
                && gained > 0.0
                && (!has_lane || context.threatens(spot.cell, intruder)))
            .then(|| spot.crowding() - gained)
        };
        let is_free = controls.navigator.state.claim().is_none()
            && context.now >= controls.blackboard.escape_ready;
        let escapes = is_free && controls.navigator.seek(cost).is_ok();
        if escapes {
            controls.blackboard.escape_ready = context.now + rules.escape_cooldown;
            controls.report_impulse(ImpulseName::Unanchor);
        }
        escapes
    }
}

fn has_trajectory(context: &BehaviourContext<'_>, aim: Cell) -> bool {
    context.arsenal.attacks().any(|(_, lob)| lob.reaches(context.terrain, context.body.at, aim))
}
