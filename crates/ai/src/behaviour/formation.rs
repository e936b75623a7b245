//! Marching in step: two go abreast, more make a wedge, and all fall into file where it is narrow.

use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::EnemyBody;
use smallvec::SmallVec;

use super::nerve::Mood;
use super::search::lost_quarry;
use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;

/// The longest that the point waits for the rest to fall in.
const FORMING_UP: Ticks = Ticks(25);
/// Anyone further than this from the point marches alone.
const EARSHOT: Metres = Metres(12.0);

pub(super) struct Formation {
    pub within: Metres,
}

/// Itself and those who march with it, in id order. The first is the point.
fn ranks<'a>(it: &Thought<'a, '_>) -> SmallVec<[&'a EnemyBody; 8]> {
    let target = it.quarry.map(|quarry| quarry.player);
    let is_fit = |body: &EnemyBody| body.kind == it.body.kind && !body.statuses.is_held(it.now());
    let squad =
        it.squad().filter(|peer| peer.target == target && matches!(peer.mood, Mood::Steady));
    let mut ranks: SmallVec<[_; 8]> =
        squad.map(|peer| peer.body).filter(|body| is_fit(body)).collect();
    if let Some(point) = ranks.first().map(|point| point.at) {
        ranks.retain(|body| {
            body.at.is_within(EARSHOT, point) && it.context.terrain.is_joined(body.at, point)
        });
    }
    ranks
}

/// Where the one at `place` in the ranks belongs, if there is ground for it there.
fn station(
    it: &Thought<'_, '_>,
    ranks: &[&EnemyBody],
    place: usize,
    towards: Cell,
) -> Option<Cell> {
    let point = ranks[0].at;
    let (side, out) = (if place % 2 == 1 { 1 } else { -1 }, place.div_ceil(2) as i32);
    let angle = if ranks.len() == 2 { 2 } else { 3 };
    let way = point.bearing(towards)?.turned(side * angle);
    let terrain = it.context.terrain;
    (0..out)
        .all(|steps| terrain.can_step(point.stride(way, steps), way))
        .then(|| point.stride(way, out))
}

impl Behaviour for Formation {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Engage, BehaviourName::Formation]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        lost_quarry(it)
            .filter(|quarry| !quarry.at().is_within(self.within, it.body.at))
            .is_some_and(|quarry| {
                let ranks = ranks(it);
                ranks.len() > 1
                    && ranks.iter().any(|body| body.id == it.body.id)
                    && !quarry.at().is_within(self.within, ranks[0].at)
            })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (ranks, at) = (ranks(it), it.body.at);
        let (Some(quarry), Some(place)) =
            (it.quarry, ranks.iter().position(|body| body.id == it.body.id))
        else {
            return Flow::Running;
        };
        let (aim, is_forming) = (quarry.at(), it.running_for() < FORMING_UP);
        it.face(aim);
        let is_astray = |place: usize| {
            station(it, &ranks, place, aim).is_some_and(|cell| cell != ranks[place].at)
        };
        let progress = match station(it, &ranks, place, aim) {
            _ if place == 0 && is_forming && (1..ranks.len()).any(is_astray) => Progress::Arrived,
            // Once under way nobody walks back: the station comes to them.
            Some(cell) if place > 0 && !is_forming && cell.gap(aim) >= at.gap(aim) => {
                Progress::Arrived
            }
            Some(cell) if place > 0 => {
                let progress = it.go(cell.into());
                it.pay_for(&quarry, progress)
            }
            _ => it.close_in(&quarry),
        };
        match progress {
            Progress::Arrived => it.stand_aside(HoldPurpose::InStep),
            Progress::Moving => {}
            Progress::Waiting | Progress::Failed => {
                return Flow::Over(it.rules().conduct.impulse_rest);
            }
        }
        Flow::Running
    }

    /// One on the edge of earshot would otherwise fall in and out of the ranks with every step.
    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.rest_afterwards(it.rules().positioning.reassess);
    }
}
