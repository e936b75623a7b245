//! After the fight: a shot for a fallen player, a moment for a fallen friend, and back together.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Posture;
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Act;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;

/// Squad-mates further apart than this are scattered.
const TOGETHER: Metres = Metres(6.0);

pub struct Postcombat;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Step {
    #[default]
    Start,
    /// At a body, until then.
    Waiting(Tick),
    /// To the rest of its squad.
    Moving,
    /// A last look round, until then.
    Looking(Tick),
}

impl Behaviour for Postcombat {
    type State = Step;

    const STACK: Stack = &[BehaviourName::Postcombat];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let has_given_up = blackboard.is_garrison
            && context.target.is_some_and(|target| target.record.notes.searched.is_some());
        require(
            has_given_up || (context.is_party_down() && context.is_alert()),
            Unmet::NoFightEnded,
        )?;
        require(!blackboard.engagement.has_stood_down, Unmet::StoodDown)?;
        context.can_move()
    }

    fn run(
        &self,
        step: &mut Step,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (lasts, time) = (context.rules.conduct.postcombat, controls.running_for);
        let may_dwell = match *step {
            // The first half is for the dead, and the rest for the living.
            Step::Start => time.0 < lasts.0 / 2,
            Step::Waiting(until) => context.now < until,
            Step::Moving | Step::Looking(_) => false,
        };
        if (may_dwell && dwell(step, context, controls))
            || (time < lasts && gather(step, context, controls))
        {
            return Flow::Running;
        }
        controls.blackboard.engagement.has_stood_down = true;
        Flow::Over(Ticks::ZERO)
    }
}

/// Says whether there is a body that it has business with. Shooters take turns at gloating, by id.
fn dwell(step: &mut Step, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> bool {
    let (id, at, rules) = (context.body.id, context.body.at, &context.rules.conduct);
    let downed =
        context.knowledge.records().filter(|(player, _)| !context.world.is_standing(*player));
    let mut foes = downed.filter_map(|(_, record)| Some(record.notes.sighting?.at));
    let foe = foes.find(|cell| context.threatens(at, *cell) && context.kind.shoots());
    let is_near =
        |cell: &Cell| cell.is_within(rules.comrades, at) && context.terrain.is_joined(at, *cell);
    let friend = context
        .world
        .corpses
        .iter()
        .map(|corpse| corpse.at)
        .filter(is_near)
        .min_by_key(|cell| cell.gap(at));
    match (foe, friend) {
        (Some(foe), _) if friend.is_none() || id.0 % 2 == 1 => {
            controls.branch = Some(&[BehaviourName::Postcombat, BehaviourName::ShootCorpse]);
            controls.face(foe);
            controls.action.act =
                context.now.is_every(Ticks::SECOND, id.0).then_some(Act::Potshot(foe));
        }
        (_, Some(friend)) => {
            controls.branch = Some(&[BehaviourName::Postcombat, BehaviourName::CheckFriend]);
            if at.steps(friend) > 1 && controls.navigator.go(friend) == Progress::Moving {
                return true;
            }
            controls.face(friend);
            controls.action.posture = Posture::Crouched;
        }
        _ => return false,
    }
    controls.navigator.stand_aside(HoldPurpose::Vigil);
    if matches!(step, Step::Start) {
        *step = Step::Waiting(context.now + rules.linger);
    }
    true
}

/// Walks to the eldest of its squad, and has a last look round. Says whether there is more to do.
fn gather(step: &mut Step, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> bool {
    let at = context.body.at;
    let eldest =
        context.squad().map(|peer| peer.body.at).find(|cell| context.terrain.is_joined(at, *cell));
    if let Some(eldest) = eldest.filter(|cell| !cell.is_within(TOGETHER, at))
        && controls.navigator.go(eldest) == Progress::Moving
    {
        controls.branch = Some(&[BehaviourName::PostPostcombat, BehaviourName::PostcombatApproach]);
        *step = Step::Moving;
        return true;
    }
    controls.branch = Some(&[BehaviourName::PostPostcombat]);
    controls.look_around();
    let Step::Looking(until) = *step else {
        *step = Step::Looking(context.now + context.rules.conduct.linger);
        return true;
    };
    context.now < until
}
