//! What a behaviour is, and the controls that it works.

use skyholm_content::Rules;
use skyholm_core::{Cell, Facing, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose, ImpulseName};
use skyholm_protocol::body::Posture;
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Act, AttackOrder};

use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::knowledge::Search;
use crate::navigation::Navigator;

/// A path down the behaviour tree, below its root.
pub type Stack = &'static [BehaviourName];

/// Something that an enemy does for a while. A value holds its parameters, from the kind's file.
pub trait Behaviour {
    /// What it remembers from one tick to the next. It starts from the default, and is saved.
    type State: Default;

    const STACK: Stack;

    /// Whether it takes over even from a behaviour that has only just begun.
    const IS_URGENT: bool = false;

    /// Whether it is relevant. The reason why not is what the inspector shows.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet>;

    /// One tick's worth. It is called only just after `check` has passed.
    fn run(
        &self,
        state: &mut Self::State,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow;

    /// Runs however it ends, an interruption included. Its route and claim are dropped for it.
    fn clean_up(_: &Self::State, _: &BehaviourContext<'_>, _: &mut Blackboard) {}

    /// Hysteresis: how long it is passed over afterwards, however it ends.
    fn cooldown(_: &Self::State, _: &Rules) -> Ticks {
        Ticks::ZERO
    }

    /// The state to start from next time, if that is not the default.
    fn keep(_: Self::State) -> Option<Self::State> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Running,
    /// Done or failed. The next behaviour gets this tick, and this one is passed over for so long.
    Over(Ticks),
}

pub fn require(holds: bool, otherwise: Unmet) -> Result<(), Unmet> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What it asks of its body on this tick, apart from moving.
#[derive(Clone, Copy, Debug, Default)]
pub struct Action {
    /// Otherwise it turns the way that it steps.
    pub face: Option<Facing>,
    pub attack: Option<AttackOrder>,
    pub act: Option<Act>,
    pub posture: Posture,
    /// The cell that it warns of blinking to.
    pub blinking: Option<Cell>,
    /// It moves at its alert speed.
    pub is_alert: bool,
    /// It would attack but for its allies.
    pub is_holding_fire: bool,
}

/// All that a behaviour or an impulse may change.
pub struct Controls<'a> {
    pub blackboard: &'a mut Blackboard,
    pub navigator: Navigator<'a>,
    pub action: Action,
    /// How long the behaviour has been running.
    pub running_for: Ticks,
    /// Set it where the behaviour is deeper into itself than its `STACK`.
    pub branch: Option<Stack>,
    /// Set it on having looked for a player and found nobody.
    pub searched: Option<(PlayerId, Search)>,
    /// Set it while idling, to the first tick on which the behaviour would do anything different.
    pub idle_until: Option<Tick>,
}

impl<'a> Controls<'a> {
    pub fn new(blackboard: &'a mut Blackboard, navigator: Navigator<'a>, action: Action) -> Self {
        let running_for = Ticks::ZERO;
        Self {
            blackboard,
            navigator,
            action,
            running_for,
            branch: None,
            searched: None,
            idle_until: None,
        }
    }

    pub fn face(&mut self, cell: Cell) {
        self.action.face = self.navigator.context.body.at.bearing(cell);
    }

    /// Stands and turns on the spot.
    pub fn look_around(&mut self) {
        self.action.face = Some(self.navigator.context.body.facing.turned(1));
        self.navigator.stand_aside(HoldPurpose::Look);
    }

    /// Holds, crouching if there is low cover to crouch behind.
    pub fn keep_down(&mut self, from: Cell, purpose: HoldPurpose) {
        let context = self.navigator.context;
        if context.terrain.cover_hides(context.body.at, from) {
            self.action.posture = Posture::Crouched;
        }
        self.navigator.hold(purpose);
    }

    pub fn report(&mut self, event: EventKind) {
        self.navigator.log.push(event);
    }

    pub fn report_impulse(&mut self, name: ImpulseName) {
        self.report(EventKind::Impulse { id: self.navigator.context.body.id.into(), name });
    }
}
