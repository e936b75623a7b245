//! Following guidance to a block, and sweeping it. No allowance is spent here: a block is not a player.

use serde::{Deserialize, Serialize};
use skyholm_core::{Area, Cell, Facing, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::encounter::TaskPurpose;

use super::prospect::Lead;
use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;
use crate::stranding::Swept;

/// A flanking squad leaves the direct route this far from its block.
const PEEL_OFF: Metres = Metres(64.0);
/// And only if that makes the rest of the way at most this many times as long.
const LONGEST_FLANK: f32 = 1.8;

pub(super) struct Advance;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sweep {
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
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Pressure, BehaviourName::Advance]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.lead.is_some_and(|lead| {
            !lead.swept || it.mind.stranding.is_attempt_due(&it.rules().pursuit)
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(lead) = it.lead else { return Flow::Running };
        let block = lead.guidance.block;
        let is_sweeping = it
            .mind
            .conduct
            .sweep
            .as_ref()
            .is_some_and(|sweep| sweep.block == block && sweep.began.is_some());
        if it.is_held() {
            it.hold(HoldPurpose::Controlled);
        } else if is_sweeping || lead.way_in.contains(it.body.at) || is_stalled_at_door(it, lead) {
            return sweep(it, lead);
        } else {
            let by_way_of = flanking_point(it, lead);
            it.go(by_way_of.map_or(lead.way_in, Area::from));
        }
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        if let Some(sweep) = &mut it.mind.conduct.sweep {
            (sweep.began, sweep.focus) = (None, None);
        }
    }
}

/// An overlook is one cell, and a whole squad cannot stand on it.
fn is_stalled_at_door(it: &Thought<'_, '_>, lead: Lead) -> bool {
    it.is_held_up() && it.body.at.steps(lead.way_in.centre()) <= 2
}

/// The cell by which to come in from its task's sector, until it has got there.
fn flanking_point(it: &mut Thought<'_, '_>, lead: Lead) -> Option<Cell> {
    let (context, at, block) = (it.context, it.body.at, lead.guidance.block);
    let task = it.task.filter(|task| task.guidance.block == block && lead.way_in == block)?;
    let is_planned = it.mind.conduct.way_in.is_some_and(|(planned, _)| planned == block);
    if !is_planned && task.purpose != TaskPurpose::Assault && at.is_within(PEEL_OFF, block.centre())
    {
        let radius =
            Metres(it.rules().positioning.flank.0 + it.rules().director.guidance.block.0 / 2.0);
        let point = it.turning_point(block, task.sector, radius).filter(|point| {
            let mut metres = |from, to| {
                it.planner.atlas.distance(context, from, to).map_or(0.0, |length| length.metres().0)
            };
            metres(at, (*point).into()) + metres(*point, block) <= metres(at, block) * LONGEST_FLANK
        });
        it.mind.conduct.way_in = Some((block, point));
    }
    let (_, point) = it.mind.conduct.way_in.as_mut().filter(|(planned, _)| *planned == block)?;
    point.take_if(|point| point.steps(at) <= 2);
    *point
}

fn sweep(it: &mut Thought<'_, '_>, lead: Lead) -> Flow {
    let (block, now, at) = (lead.guidance.block, it.now(), it.body.at);
    let old = it.mind.conduct.sweep.take().filter(|sweep| sweep.block == block);
    let mut sweep = old.unwrap_or_else(|| Box::new(Sweep::of(block)));
    let beat = it.planner.atlas.beat(it.context, it.body, block);
    if sweep.began.is_none() {
        (sweep.began, sweep.looked_from) = (Some(now), None);
    }
    if sweep.looked_from.replace((at, it.body.facing)) != Some((at, it.body.facing)) {
        for &(cell, _) in beat.iter() {
            if sweep.is_unseen(cell) && it.is_looking_at(cell) {
                sweep.mark(cell, now);
            }
        }
    }
    if sweep.focus.is_none_or(|(cell, _)| !sweep.is_unseen(cell)) {
        // Squad-mates start from different corners, by their ids.
        let corner =
            block.centre().stride(Facing::NorthEast.turned(it.body.id.0 as i32 % 4 * 2), 3);
        let unseen = beat.iter().copied().filter(|(cell, _)| sweep.is_unseen(*cell));
        sweep.focus = unseen.min_by_key(|(cell, stand)| {
            (sweep.seen[sweep.slot(*cell)], stand.gap(at) + cell.gap(corner))
        });
    }
    let focus = sweep.focus;
    if let Some((cell, stand)) = focus {
        if it.overlooks(cell) {
            it.face(cell);
            it.stand_aside(HoldPurpose::Look);
        } else if matches!(it.go(stand.into()), Progress::Arrived | Progress::Failed) {
            sweep.mark(cell, now);
        }
    }
    it.mind.conduct.sweep = Some(sweep);
    if focus.is_some() { Flow::Running } else { finish(it, lead) }
}

/// A sweep that finds nobody is a recovery attempt, unless a cloak could explain it.
fn finish(it: &mut Thought<'_, '_>, lead: Lead) -> Flow {
    let rules = it.rules();
    if it.context.status_of(lead.guidance.player).is_some_and(|status| status.cloaked) {
        return Flow::Over(rules.positioning.reassess);
    }
    let block = lead.guidance.block;
    let ground = block.cells().filter(|cell| it.context.terrain.is_walkable(*cell)).count();
    let was_whole = it.planner.atlas.beat(it.context, it.body, block).len() == ground;
    it.mind.stranding.note_sweep(Swept { block, when: it.now(), was_whole });
    if !it.has_evidence_to_act_on() {
        it.mind.stranding.count_attempt(it.body.id, &rules.pursuit, it.log);
    }
    Flow::Over(Ticks::ZERO)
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

    fn slot(&self, cell: Cell) -> usize {
        let Area { from, to } = self.block;
        ((cell.y - from.y) * (to.x - from.x + 1) + cell.x - from.x) as usize
    }

    /// On the present pass.
    fn is_unseen(&self, cell: Cell) -> bool {
        self.seen[self.slot(cell)] < self.began
    }

    fn mark(&mut self, cell: Cell, now: Tick) {
        let slot = self.slot(cell);
        self.seen[slot] = Some(now);
    }
}
