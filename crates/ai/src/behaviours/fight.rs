//! A shooter's fight: find a lane near its preferred range, and fire from it.

use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Spot;
use crate::tactics::aim::attack;
use crate::tactics::lane::{Footing, Lane, WALK_COST, is_closed_on};

pub struct Fight {
    pub range: Metres,
    pub too_close: Metres,
}

impl Behaviour for Fight {
    type State = Footing;

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Fight];

    /// It outlasts a short loss of sight, so that peeking restarts nothing, and a longer one that
    /// comes of its own walk to a better lane.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let (rules, target) = (context.rules, context.reachable_target()?);
        let patience = if blackboard.engagement.is_changing_lane {
            rules.conduct.presearch
        } else {
            rules.positioning.keep_lane
        };
        require(target.was_seen_within(patience, context.now), Unmet::NotSeenLately)
    }

    fn run(
        &self,
        footing: &mut Footing,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target) = context.target else { return Flow::Running };
        controls.face(target.at);
        let is_crowded = context.body.at.distance(target.at) < self.too_close
            && is_closed_on(context, controls.blackboard, self.too_close);
        if is_crowded && self.escape(target.at, context, controls) {
            *footing = Footing::Escaping;
        }
        attack(context, controls);
        Lane { target, aim: target.at, range: self.range }.take(footing, context, controls);
        let Controls { blackboard, navigator, .. } = controls;
        let is_changing_lane = &mut blackboard.engagement.is_changing_lane;
        let has_lane = target.is_in_sight() && context.threatens(context.body.at, target.at);
        *is_changing_lane = navigator.state.claim().is_some() && (has_lane || *is_changing_lane);
        if target.is_in_sight() {
            blackboard.engagement.no_lane_on =
                (!has_lane && navigator.state.claim().is_none()).then_some(target.at);
        }
        Flow::Running
    }
}

impl Fight {
    /// One short move, and then no other for a while: it never backpedals without end.
    fn escape(
        &self,
        from: Cell,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> bool {
        let (rules, at) = (&context.rules.positioning, context.body.at);
        let cost = |spot @ Spot { cell, walk, .. }: Spot<'_>| {
            let gained = cell.distance(from).min(self.range).0 - at.distance(from).0;
            let blind = if context.threatens(cell, from) { 0.0 } else { rules.escape.0 };
            (walk <= rules.escape && gained > 0.0)
                .then(|| blind + spot.crowding() + walk.0 * WALK_COST - gained)
        };
        let escapes = context.now >= controls.blackboard.escape_ready
            && controls.navigator.seek(cost).is_ok();
        if escapes {
            controls.blackboard.escape_ready = context.now + rules.escape_cooldown;
            controls.report_impulse(ImpulseName::Escape);
        }
        escapes
    }
}
