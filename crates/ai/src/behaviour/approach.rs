//! Ways of closing on a target other than a plain charge.

use skyholm_core::{Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName::Engage;
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Posture;

use super::melee::MeleeCharge;
use super::nerve::Mood;
use super::search::lost_quarry;
use super::thought::Quarry;
use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;

pub(super) struct Ready {
    pub time: Ticks,
}

impl Behaviour for Ready {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Ready]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        !it.mind.conduct.is_ready && it.seen_quarry().is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry.filter(|_| it.running_for() < self.time) else {
            return Flow::Over(Ticks::ZERO);
        };
        it.face(quarry.at());
        it.stand_aside(HoldPurpose::Ready);
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.mind.conduct.is_ready = true;
    }
}

/// The charge of a mood: a berserk one's, or a shooter's at bay.
pub(super) struct Frenzy;

impl Behaviour for Frenzy {
    fn stack(&self) -> &'static [BehaviourName] {
        MeleeCharge.stack()
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let can_walk_there = |quarry: Quarry| {
            it.context.terrain.is_joined(it.body.at, quarry.at())
                && !it.mind.pursuit.is_barred(quarry.player, it.now())
        };
        it.mood().is_frenzied()
            && MeleeCharge.is_relevant(it)
            && it.quarry.is_some_and(can_walk_there)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        if matches!(it.mood(), Mood::Berserk(_)) {
            it.enter(&[BehaviourName::Berserk, BehaviourName::MeleeCharge]);
        }
        MeleeCharge.run(it)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stalk {
    /// Any kind, when ordered to suppress combat.
    UnderOrders,
    /// From this range, while its target is protected.
    Biding(Metres),
}

impl Behaviour for Stalk {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::Stalk]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.seen_quarry().filter(|quarry| quarry.approach.is_some()).is_some_and(|quarry| match self
        {
            Self::UnderOrders => it.mind.conduct.orders.suppress_combat(it.now()),
            Self::Biding(_) => it
                .context
                .status_of(quarry.player)
                .is_some_and(|status| it.now() < status.protected_until),
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry else { return Flow::Running };
        let range =
            if let Self::Biding(range) = *self { range } else { it.rules().conduct.stalk_range };
        it.face(quarry.at());
        if quarry.at().is_within(range, it.body.at) || it.close_in(&quarry) == Progress::Arrived {
            it.stand_aside(HoldPurpose::Stalk);
        }
        Flow::Running
    }
}

pub(super) struct Surprise {
    pub within: Metres,
}

impl Behaviour for Surprise {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::Surprise]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let at = it.body.at;
        let is_unaware =
            |quarry: Quarry| quarry.has_back_to(at) && !quarry.at().is_within(self.within, at);
        it.seen_quarry().is_some_and(is_unaware) && !it.is_held() && !it.is_stung()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        close_quietly(it)
    }
}

pub(super) struct Burrow {
    pub within: Metres,
}

impl Behaviour for Burrow {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::Burrow]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        lost_quarry(it).is_some_and(|quarry| !quarry.at().is_within(self.within, it.body.at))
            && !it.is_held()
            && !it.is_stung()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        it.intent.posture = Posture::Burrowed;
        close_quietly(it)
    }
}

/// With no bid to attack. It gives up as soon as its way is not clear.
fn close_quietly(it: &mut Thought<'_, '_>) -> Flow {
    let Some(quarry) = it.quarry else { return Flow::Running };
    if quarry.is_in_sight() {
        it.face(quarry.at());
    }
    if it.close_in(&quarry) == Progress::Moving {
        Flow::Running
    } else {
        Flow::Over(it.rules().positioning.reassess)
    }
}
