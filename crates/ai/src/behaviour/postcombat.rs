//! After the fight: a shot for a fallen player, a moment for a fallen friend, and back together.

use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName::{
    CheckFriend, PostPostcombat, PostcombatApproach, ShootCorpse,
};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Posture;
use skyholm_protocol::intent::Act;

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// Squad-mates further apart than this are scattered.
const TOGETHER: Metres = Metres(6.0);

pub(super) struct Postcombat;

impl Behaviour for Postcombat {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Postcombat]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let conduct = &it.mind.conduct;
        let has_given_up =
            conduct.is_garrison && it.quarry.is_some_and(|quarry| quarry.record.checked.is_some());
        !conduct.has_stood_down
            && !it.is_held()
            && (has_given_up || (it.is_party_down() && it.intent.alert))
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (lasts, time) = (it.rules().conduct.postcombat, it.running_for());
        // The first half is for the dead, and the rest for the living.
        let may_dwell = time.0 < lasts.0 / 2 && it.step() == Step::Start;
        let is_dwelling = match it.step() {
            Step::Waiting(until) if it.now() >= until => false,
            Step::Waiting(_) => dwell(it),
            _ => may_dwell && dwell(it),
        };
        if is_dwelling || (time < lasts && regroup(it)) {
            return Flow::Running;
        }
        it.mind.conduct.has_stood_down = true;
        Flow::Over(Ticks::ZERO)
    }
}

/// Says whether there is a body that it has business with. Shooters take turns at gloating, by id.
fn dwell(it: &mut Thought<'_, '_>) -> bool {
    let (terrain, at, now) = (it.context.terrain, it.body.at, it.now());
    let reach = it.rules().conduct.comrades;
    let is_near = |cell: &Cell| cell.is_within(reach, at) && terrain.is_joined(at, *cell);
    let downed = it.mind.knowledge.records().filter(|(player, _)| !it.context.is_standing(*player));
    let foe = downed
        .filter_map(|(_, record)| Some(record.sighting?.at))
        .find(|cell| it.threatens(at, *cell) && it.kind.shoots());
    let friend = it
        .context
        .corpses
        .iter()
        .map(|corpse| corpse.at)
        .filter(is_near)
        .min_by_key(|cell| cell.gap(at));
    let is_at_it = match (foe, friend) {
        (Some(foe), _) if friend.is_none() || it.body.id.0 % 2 == 1 => {
            it.enter(&[BehaviourName::Postcombat, ShootCorpse]);
            it.face(foe);
            it.intent.act = now.is_every(Ticks::SECOND, it.body.id.0).then_some(Act::Potshot(foe));
            true
        }
        (_, Some(friend)) => {
            it.enter(&[BehaviourName::Postcombat, CheckFriend]);
            let is_there = at.steps(friend) <= 1 || it.go(friend.into()) != Progress::Moving;
            if is_there {
                it.face(friend);
                it.intent.posture = Posture::Crouched;
            }
            is_there
        }
        _ => return false,
    };
    if is_at_it {
        it.stand_aside(HoldPurpose::Vigil);
        if it.step() == Step::Start {
            it.set_step(Step::Waiting(now + it.rules().conduct.linger));
        }
    }
    true
}

/// Walks to the eldest of its squad, and has a last look round. Says whether there is more to do.
fn regroup(it: &mut Thought<'_, '_>) -> bool {
    let (terrain, at, now) = (it.context.terrain, it.body.at, it.now());
    let eldest = it.squad().map(|peer| peer.body.at).find(|cell| terrain.is_joined(at, *cell));
    if let Some(eldest) = eldest.filter(|cell| !cell.is_within(TOGETHER, at))
        && it.go(eldest.into()) == Progress::Moving
    {
        it.enter(&[PostPostcombat, PostcombatApproach]);
        it.set_step(Step::Moving);
        return true;
    }
    it.enter(&[PostPostcombat]);
    it.look_around();
    let Step::Looking(until) = it.step() else {
        it.set_step(Step::Looking(now + it.rules().conduct.linger));
        return true;
    };
    now < until
}
