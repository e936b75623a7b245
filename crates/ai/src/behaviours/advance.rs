//! Following guidance to a block, and sweeping it. No allowance is spent here: a block is not a player.

use serde::{Deserialize, Serialize};
use skyholm_core::{Area, Cell, Facing, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::encounter::{Guidance, TaskPurpose};

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Swept};
use crate::context::{BehaviourContext, Lead};
use crate::navigation::{Navigator, Progress};
use crate::tactics::chase::{flanking_point, has_evidence_to_act_on};

/// A flanking squad leaves the direct route this far from its block.
const PEEL_OFF: Metres = Metres(64.0);
/// And only if that makes the rest of the way at most this many times as long.
const LONGEST_FLANK: f32 = 1.8;

pub struct Advance;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// The block that it has planned a way into, and the cell to go by if it is not there yet.
    way_in: Option<(Area, Option<Cell>)>,
    sweep: Option<Box<Sweep>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Sweep {
    block: Area,
    /// When the present pass began, while there is one.
    began: Option<Tick>,
    /// When it last saw each cell of the block, row by row.
    seen: Vec<Option<Tick>>,
    /// The cell that it is going to look at, and from where.
    focus: Option<(Cell, Cell)>,
    looked_from: Option<(Cell, Facing)>,
}

impl Behaviour for Advance {
    type State = Plan;

    const STACK: Stack = &[BehaviourName::Pressure, BehaviourName::Advance];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let lead = context.lead.ok_or(Unmet::NoGuidance)?;
        require(
            !lead.swept || blackboard.stranding.is_attempt_due(&context.rules.pursuit),
            Unmet::AllSwept,
        )
    }

    fn run(
        &self,
        plan: &mut Plan,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (at, Some(lead)) = (context.body.at, context.lead) else { return Flow::Running };
        let (block, navigator) = (lead.guidance.block, &mut controls.navigator);
        let is_sweeping =
            plan.sweep.as_ref().is_some_and(|sweep| sweep.block == block && sweep.began.is_some());
        // An overlook is one cell, and a whole squad cannot stand on it.
        let is_stalled_at_door =
            navigator.state.is_held_up() && at.steps(lead.way_in.centre()) <= 2;
        if context.is_held() {
            navigator.hold(HoldPurpose::Controlled);
        } else if is_sweeping || lead.way_in.contains(at) || is_stalled_at_door {
            plan.sweep.take_if(|sweep| sweep.block != block);
            let sweep = plan.sweep.get_or_insert_with(|| Box::new(Sweep::of(block)));
            if !sweep.go_on(context, controls) {
                return finish(lead, context, controls);
            }
        } else {
            let by_way_of = plan.flank(lead, context, navigator);
            navigator.go(by_way_of.map_or(lead.way_in, Area::from));
        }
        Flow::Running
    }

    /// A later pass looks first where this one did not.
    fn keep(mut plan: Plan) -> Option<Plan> {
        if let Some(sweep) = &mut plan.sweep {
            (sweep.began, sweep.focus) = (None, None);
        }
        (plan.way_in.is_some() || plan.sweep.is_some()).then_some(plan)
    }
}

impl Plan {
    /// The cell by which to come in from its task's sector, until it has got there.
    fn flank(
        &mut self,
        lead: Lead,
        context: &BehaviourContext<'_>,
        navigator: &mut Navigator<'_>,
    ) -> Option<Cell> {
        let (rules, at, block) = (context.rules, context.body.at, lead.guidance.block);
        let task =
            context.task.filter(|task| task.guidance.block == block && lead.way_in == block)?;
        let is_planned = self.way_in.is_some_and(|(planned, _)| planned == block);
        if !is_planned
            && task.purpose != TaskPurpose::Assault
            && at.is_within(PEEL_OFF, block.centre())
        {
            let radius = Metres(rules.positioning.flank.0 + rules.director.guidance.block.0 / 2.0);
            let point = flanking_point(navigator, block, task.sector, radius).filter(|point| {
                let mut metres = |from, to: Area| {
                    navigator.walk_between(from, to).map_or(0.0, |walk| walk.metres().0)
                };
                metres(at, (*point).into()) + metres(*point, block)
                    <= metres(at, block) * LONGEST_FLANK
            });
            self.way_in = Some((block, point));
        }
        let (_, point) = self.way_in.as_mut().filter(|(planned, _)| *planned == block)?;
        point.take_if(|point| point.steps(at) <= 2);
        *point
    }
}

impl Sweep {
    fn of(block: Area) -> Self {
        Self {
            block,
            began: None,
            seen: vec![None; block.cells().count()],
            focus: None,
            looked_from: None,
        }
    }

    /// Says whether there is anywhere left to look.
    fn go_on(&mut self, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> bool {
        let (body, now) = (context.body, context.now);
        let cells =
            controls.navigator.planner.flow_fields.sweepable(context.world, body, self.block);
        if self.began.is_none() {
            (self.began, self.looked_from) = (Some(now), None);
        }
        if self.looked_from.replace((body.at, body.facing)) != Some((body.at, body.facing)) {
            for &(cell, _) in cells.iter() {
                if self.is_unseen(cell) && context.is_looking_at(cell) {
                    self.mark(cell, now);
                }
            }
        }
        if self.focus.is_none_or(|(cell, _)| !self.is_unseen(cell)) {
            // Squad-mates start from different corners, by their ids.
            let corner =
                self.block.centre().stride(Facing::NorthEast.turned(body.id.0 as i32 % 4 * 2), 3);
            let unseen = cells.iter().copied().filter(|(cell, _)| self.is_unseen(*cell));
            self.focus = unseen.min_by_key(|(cell, stand)| {
                (self.last_seen(*cell), stand.gap(body.at) + cell.gap(corner))
            });
        }
        let Some((cell, stand)) = self.focus else { return false };
        if context.overlooks(cell) {
            controls.face(cell);
            controls.navigator.stand_aside(HoldPurpose::Look);
        } else if matches!(controls.navigator.go(stand), Progress::Arrived | Progress::Failed) {
            self.mark(cell, now);
        }
        true
    }

    fn place(&self, cell: Cell) -> usize {
        let Area { from, to } = self.block;
        ((cell.y - from.y) * (to.x - from.x + 1) + cell.x - from.x) as usize
    }

    fn last_seen(&self, cell: Cell) -> Option<Tick> {
        *self.seen.get(self.place(cell))?
    }

    /// On the present pass.
    fn is_unseen(&self, cell: Cell) -> bool {
        self.last_seen(cell) < self.began
    }

    fn mark(&mut self, cell: Cell, now: Tick) {
        let place = self.place(cell);
        if let Some(seen) = self.seen.get_mut(place) {
            *seen = Some(now);
        }
    }
}

/// A sweep that finds nobody is a recovery attempt, unless a cloak or old guidance could explain it.
fn finish(
    lead: Lead,
    context: &BehaviourContext<'_>,
    Controls { blackboard, navigator, .. }: &mut Controls<'_>,
) -> Flow {
    let (Guidance { player, block }, flow_fields) =
        (lead.guidance, &mut navigator.planner.flow_fields);
    if context.briefing.is_old
        || context.world.status_of(player).is_some_and(|player| player.cloaked)
    {
        return Flow::Over(context.rules.positioning.reassess);
    }
    let ground = block.cells().filter(|cell| context.terrain.is_walkable(*cell)).count();
    let was_whole = flow_fields.sweepable(context.world, context.body, block).len() == ground;
    blackboard.stranding.note_sweep(Swept { block, when: context.now, was_whole });
    if !has_evidence_to_act_on(context, blackboard, flow_fields) {
        blackboard.stranding.count_attempt(context.body.id, &context.rules.pursuit, navigator.log);
    }
    Flow::Over(Ticks::ZERO)
}
