//! What an enemy does: on each tick, the first relevant behaviour in its list.
//!
//! To add one, give it a [`BehaviourName`] and a [`BehaviourSpec`], implement [`Behaviour`], and
//! add its line to [`with_behaviour`].

mod advance;
mod aim;
mod ambush;
mod bombard;
mod chase;
mod fall_back;
mod fight;
mod melee;
mod prospect;
mod recover;
mod search;
mod stand;
mod support;
mod thought;

use serde::{Deserialize, Serialize};

pub(super) use ambush::Readiness;
pub(super) use thought::Thought;

use crate::base::{Area, Cell, EnemyId, PlayerId, Tick, Ticks};
use crate::content::{BehaviourSpec, Kind};
use crate::protocol::{BehaviourName, HoldPurpose, Intent, Motion, Stimulus, Ward, What};

trait Behaviour {
    /// Its place in the stack, below the root.
    fn stack(&self) -> &'static [BehaviourName];

    fn is_relevant(&self, thought: &Thought<'_, '_>) -> bool;

    /// One tick's worth.
    fn run(&self, thought: &mut Thought<'_, '_>) -> Flow;

    /// Runs however it ends, an interruption included. Its route and claim are dropped for it.
    fn clean_up(&self, _: &mut Thought<'_, '_>) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Running,
    /// Done or failed, and not to be considered again for this long.
    Over(Ticks),
}

/// How far the running behaviour has got. It is `Start` on its first tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    #[default]
    Start,
    Moving,
    Escaping,
    Waiting(Tick),
    Striking(Tick),
}

/// Every kind has these before its own list, and `LAST` after it.
const FIRST: usize = 4;
const LAST: usize = 4;

/// Hands `visit` the behaviour at `index` in a kind's full list.
fn with_behaviour<T>(kind: &Kind, index: usize, visit: impl FnOnce(&dyn Behaviour) -> T) -> T {
    const AFTER: [&dyn Behaviour; LAST] =
        [&support::Withdraw, &stand::FindWay, &stand::Stranded, &stand::Alert];
    let recover = recover::Recover(kind.recovery);
    let before: [&dyn Behaviour; FIRST] = [&stand::Stunned, &recover, &ambush::Obey, &stand::Guard];
    let Some(own) = index.checked_sub(FIRST) else { return visit(before[index]) };
    let Some(&spec) = kind.behaviours.get(own) else {
        return visit(AFTER[own - kind.behaviours.len()]);
    };
    match spec {
        BehaviourSpec::Cover { duration } => visit(&fall_back::Cover { duration }),
        BehaviourSpec::Regroup => visit(&fall_back::Regroup),
        BehaviourSpec::Fight { range, too_close } => visit(&fight::Fight { range, too_close }),
        BehaviourSpec::MeleeCharge => visit(&melee::MeleeCharge),
        BehaviourSpec::Bombard { range, window, crowded, patience } => {
            visit(&bombard::Bombard { range, window, crowded, patience })
        }
        BehaviourSpec::Uncover { range } => visit(&search::Uncover { range }),
        BehaviourSpec::Investigate => visit(&search::Investigate),
        BehaviourSpec::Pursuit { spots } => visit(&search::Pursuit { spots }),
        BehaviourSpec::Support => visit(&support::Support),
        BehaviourSpec::Advance => visit(&advance::Advance),
    }
}

/// What the behaviours remember from tick to tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Conduct {
    /// An index into the full list, and when it started.
    running: Option<(usize, Tick)>,
    step: Step,
    stack: Vec<BehaviourName>,
    resting: Vec<(usize, Tick)>,

    /// Who fired a threat module, and when, until a recovery answers it.
    provoked: Option<(PlayerId, Tick)>,
    recovery_ready: Tick,
    /// Who last hurt it, and when.
    hurt_by: Option<(PlayerId, Tick)>,
    ambush: Option<ambush::Ambush>,
    escape_ready: Tick,
    crowded_since: Option<Tick>,
    sweep: Option<advance::Sweep>,
    /// The block that it has planned a way into, and the cell to go by if it is not there yet.
    way_in: Option<(Area, Option<Cell>)>,
    /// The ally that a support keeps up with.
    charge: Option<EnemyId>,
    pub wards: Vec<Ward>,
}

impl Conduct {
    pub fn note(&mut self, stimulus: &Stimulus, now: Tick) {
        match *stimulus {
            Stimulus::Hurt { player, .. } => self.hurt_by = Some((player, now)),
            Stimulus::Ambush { player, .. } => self.ambush = Some(ambush::Ambush::on(player, now)),
            _ => {}
        }
    }

    pub fn provoke(&mut self, source: PlayerId, now: Tick) {
        if now >= self.recovery_ready {
            self.provoked = Some((source, now));
        }
    }

    pub fn stack(&self) -> Vec<BehaviourName> {
        self.stack.clone()
    }

    /// Keeps only what does not depend on the kind's list.
    pub fn forget_plans(&mut self) {
        *self =
            Self { ambush: self.ambush, recovery_ready: self.recovery_ready, ..Self::default() };
    }
}

impl Thought<'_, '_> {
    pub fn decide(mut self) -> Intent {
        self.take_stock();
        if self.body.is_busy(self.now()) && !self.may_break_off() {
            self.keep_aiming();
            return self.intent;
        }
        for index in 0..FIRST + self.kind.behaviours.len() + LAST {
            if with_behaviour(self.kind, index, |behaviour| self.try_behaviour(index, behaviour)) {
                break;
            }
        }
        if self.intent.motion == Motion::Stand && self.holding.is_none() {
            self.hold(HoldPurpose::Look);
        }
        self.keep_moving();
        self.settle_hold();
        self.intent
    }

    /// Says whether this behaviour has taken the tick.
    fn try_behaviour(&mut self, index: usize, behaviour: &dyn Behaviour) -> bool {
        let now = self.now();
        let is_resting =
            self.mind.conduct.resting.iter().any(|&(which, until)| which == index && now < until);
        if is_resting || !behaviour.is_relevant(self) {
            return false;
        }
        if self.mind.conduct.running.is_none_or(|(running, _)| running != index) {
            self.end_behaviour();
            self.mind.conduct.running = Some((index, now));
        }
        let blank = self.intent.clone();
        if let Flow::Over(rest) = behaviour.run(self) {
            self.end_behaviour();
            (self.intent, self.holding) = (blank, None);
            self.mind.conduct.resting.retain(|&(which, until)| which != index && now < until);
            self.mind.conduct.resting.push((index, now + rest));
            return false;
        }
        if self.mind.conduct.stack.get(1..) != Some(behaviour.stack()) {
            self.mind.conduct.stack = [&[BehaviourName::Root], behaviour.stack()].concat();
            self.log.push(What::Behaviour { id: self.body.id, stack: self.mind.conduct.stack() });
        }
        true
    }

    fn end_behaviour(&mut self) {
        if let Some((index, _)) = self.mind.conduct.running.take() {
            with_behaviour(self.kind, index, |behaviour| behaviour.clean_up(self));
        }
        self.release_claim();
        self.mind.legs.stop();
        self.mind.conduct.step = Step::Start;
    }
}
