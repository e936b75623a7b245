//! Going to a target's last known position, alone or under a squad-mate's cover.

use skyholm_core::{Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::knowledge::Search;
use crate::tactics::chase::close_in;
use crate::tactics::teamwork::{fellow_searchers, is_last_searcher};
use crate::tactics::way_round::flank;

pub struct Investigate;

impl Behaviour for Investigate {
    /// Once there, it looks around until then.
    type State = Option<Tick>;

    const STACK: Stack = &[BehaviourName::Search, BehaviourName::Investigate];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        context.trailed_target().map(drop)
    }

    fn run(
        &self,
        looks_until: &mut Option<Tick>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target @ Target { at: believed, approach: Some(goal), .. }) = context.target
        else {
            return Flow::Running;
        };
        let (at, now) = (context.body.at, context.now);
        // Only from the very cell can it see what the target could, round the corner.
        let is_kept_off = !context.is_open(goal) && context.terrain.is_joined(at, believed);
        let is_there = at == goal || (at.steps(goal) <= 1 && is_kept_off);
        if is_there || context.is_held() || context.overlooks(believed) {
            controls.face(believed);
        }
        let must_turn = || context.overlooks(believed) && !context.is_looking_at(believed);
        if !is_there {
            *looks_until = None;
            if !flank(context, controls, &target) {
                close_in(context, controls, &target);
            }
        } else if target.is_in_sight() || (looks_until.is_none() && must_turn()) {
            controls.navigator.stand_aside(HoldPurpose::Look);
        } else {
            if looks_until.is_some_and(|until| now >= until) {
                controls.searched =
                    Some((target.player, Search { at: believed, when: now, spots: 0 }));
            }
            looks_until.get_or_insert(now + context.rules.positioning.look_around);
            controls.look_around();
        }
        Flow::Running
    }
}

/// The first of the searchers goes to look, and the last covers it until it has.
pub struct PairUp {
    /// The longest that it waits for a partner who never gets there.
    pub cover: Ticks,
}

impl Behaviour for PairUp {
    /// That of [`Investigate`].
    type State = Option<Tick>;

    const STACK: Stack = &[BehaviourName::Search, BehaviourName::CovermeInvestigate];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(!context.trailed_target()?.is_in_sight(), Unmet::TargetSeen)?;
        context.can_move()?;
        require(goes_first(context, blackboard) || covers(context, blackboard), Unmet::NoPartner)
    }

    fn run(
        &self,
        looks_until: &mut Option<Tick>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if goes_first(context, controls.blackboard) {
            return Investigate.run(looks_until, context, controls);
        }
        let Some(target) = context.target.filter(|_| controls.running_for < self.cover) else {
            return Flow::Over(context.rules.conduct.impulse_rest);
        };
        controls.branch = Some(&[BehaviourName::Search, BehaviourName::PursuitSync]);
        controls.face(target.at);
        controls.navigator.stand_aside(HoldPurpose::InStep);
        Flow::Running
    }
}

fn goes_first(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    let mut others = fellow_searchers(context).peekable();
    blackboard.is_doing(BehaviourName::CovermeInvestigate)
        || (others.peek().is_some() && others.all(|mate| mate.id > context.body.id))
}

/// It covers only a partner that it can see, against a player that it has seen itself.
fn covers(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    use BehaviourName::{CovermeInvestigate, Fight};
    // Two that leave a fight on the same tick cannot yet see what the other has turned to.
    let is_setting_out =
        |doing| doing == CovermeInvestigate || (doing == Fight && blackboard.is_doing(Fight));
    fellow_searchers(context)
        .any(|mate| is_setting_out(mate.doing) && context.overlooks(mate.body.at))
        && is_last_searcher(context)
        && context.out_of_sight_for().is_some()
}
