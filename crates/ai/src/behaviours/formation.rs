//! Marching in step: two go abreast, more make a wedge, and all fall into file where it is narrow.

use skyholm_content::Rules;
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision_trace::Unmet;
use smallvec::SmallVec;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::chase::{close_in, spend_chase_budget};

/// The longest that the point waits for the rest to fall in.
const FORMING_UP: Ticks = Ticks(25);
/// Anyone further than this from the point marches alone.
const EARSHOT: Metres = Metres(12.0);

pub struct Formation {
    pub within: Metres,
}

impl Behaviour for Formation {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Formation];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        let target = context.trailed_target()?;
        require(!target.at.is_within(self.within, context.body.at), Unmet::TooNear)?;
        let ranks = ranks(context);
        require(
            ranks.len() > 1 && ranks.iter().any(|body| body.id == context.body.id),
            Unmet::NoRanks,
        )?;
        require(!target.at.is_within(self.within, ranks[0].at), Unmet::TooNear)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (ranks, body) = (ranks(context), context.body);
        let place = ranks.iter().position(|marcher| marcher.id == body.id);
        let Some((target, place)) = context.target.zip(place) else { return Flow::Running };
        // The point waits once, before its first step, and not while the ranks are being shot at.
        let is_under_fire =
            controls.blackboard.morale.under_fire.is_some_and(|when| context.is_news(when));
        let has_set_off =
            place == 0 && controls.navigator.state.still_for(context.now) < controls.running_for;
        let (aim, is_forming) =
            (target.at, controls.running_for < FORMING_UP && !has_set_off && !is_under_fire);
        controls.face(aim);
        let station = |place| station(context, &ranks, place, aim);
        let is_astray = |place: usize| station(place).is_some_and(|cell| cell != ranks[place].at);
        let progress = match station(place) {
            _ if place == 0 && is_forming && (1..ranks.len()).any(is_astray) => Progress::Arrived,
            // Once under way nobody walks back: the station comes to them.
            Some(cell) if place > 0 && !is_forming && cell.gap(aim) >= body.at.gap(aim) => {
                Progress::Arrived
            }
            Some(cell) if place > 0 => {
                let progress = controls.navigator.go(cell);
                spend_chase_budget(context, controls, &target, progress)
            }
            _ => close_in(context, controls, &target),
        };
        match progress {
            Progress::Arrived => controls.navigator.stand_aside(HoldPurpose::InStep),
            Progress::Moving => {}
            Progress::Waiting | Progress::Failed => {
                return Flow::Over(context.rules.conduct.impulse_rest);
            }
        }
        Flow::Running
    }

    /// One on the edge of earshot would otherwise fall in and out of the ranks with every step.
    fn cooldown((): &(), rules: &Rules) -> Ticks {
        rules.positioning.reassess
    }
}

/// Itself and those who march with it, in id order. The first is the point.
fn ranks<'a>(context: &BehaviourContext<'a>) -> SmallVec<[&'a EnemyBody; 8]> {
    let target = context.target.map(|target| target.player);
    let marchers = context.squad().filter(|peer| {
        peer.target == target
            && peer.mood.is_steady()
            && peer.kind == context.body.kind
            && !peer.body.statuses.is_held(context.now)
    });
    let mut ranks: SmallVec<[_; 8]> = marchers.map(|peer| peer.body).collect();
    if let Some(point) = ranks.first().map(|point| point.at) {
        ranks.retain(|body| {
            body.at.is_within(EARSHOT, point) && context.terrain.is_joined(body.at, point)
        });
    }
    ranks
}

/// Where the one at `place` in the ranks belongs, if there is ground for it there.
fn station(
    context: &BehaviourContext<'_>,
    ranks: &[&EnemyBody],
    place: usize,
    towards: Cell,
) -> Option<Cell> {
    let point = ranks[0].at;
    let (side, out) = (if place % 2 == 1 { 1 } else { -1 }, place.div_ceil(2) as i32);
    let angle = if ranks.len() == 2 { 2 } else { 3 };
    let way = point.bearing(towards)?.turned(side * angle);
    (0..out)
        .all(|steps| context.terrain.can_step(point.stride(way, steps), way))
        .then(|| point.stride(way, out))
}
