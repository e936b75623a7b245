//! Everything that one enemy knows, wants and is doing.

use serde::{Deserialize, Serialize};
use skyholm_content::Content;
use skyholm_core::{Area, EnemyId, Tick};
use skyholm_protocol::alarm::AlarmCause;
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::{Channel, Relay};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept};
use skyholm_protocol::snapshot::MindView;
use skyholm_protocol::tell::Tell;
use skyholm_protocol::view::SeenEnemy;

use crate::allies::Outward;
use crate::assessment::assess;
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Surroundings, Target};
use crate::crowd::Place;
use crate::decision::{Decision, Runner, decide};
use crate::demeanour::demeanour;
use crate::knowledge::{Knowledge, Tidings, Voice};
use crate::navigation::{FlowFieldCache, NavigationState, Navigator, Planner};
use crate::reassignment::{Turn, review_assignment};
use crate::targeting::{PhaseScript, TargetScorer, Targeting, TargetingContext};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub id: EnemyId,
    /// The arena outside which it takes no target.
    pub domain: Option<Area>,
    pub knowledge: Knowledge,
    pub voice: Voice,
    #[serde(default)]
    tidings: Tidings,
    pub targeting: Targeting,
    phase_script: PhaseScript,
    pub blackboard: Blackboard,
    runner: Runner,
    pub navigation: NavigationState,
}

impl Mind {
    pub fn new(body: &EnemyBody, garrison: bool, domain: Option<Area>, now: Tick) -> Self {
        let post = (garrison || domain.is_some()).then_some((body.at, body.facing));
        Self {
            id: body.id,
            domain,
            knowledge: Knowledge::default(),
            voice: Voice::default(),
            tidings: Tidings::default(),
            targeting: Targeting::default(),
            phase_script: PhaseScript::default(),
            blackboard: Blackboard { post, ..Blackboard::default() },
            runner: Runner::default(),
            navigation: NavigationState::new(body.at, now),
        }
    }

    /// A child of a split has its parent's knowledge, and only what is left of its allowances.
    pub fn inherit(&mut self, parent: &Self, now: Tick, log: &mut Log) {
        (self.blackboard.post, self.domain) = (parent.blackboard.post, parent.domain);
        self.blackboard.chases = parent.blackboard.chases.clone();
        let relay = Relay { by: parent.id, channel: Channel::Squad, told: now };
        self.knowledge.inherit(self.id, &parent.knowledge, relay, log);
    }

    pub fn sense(&mut self, world: AiContext<'_>, percept: &Percept, log: &mut Log) {
        self.navigation.sense(percept, world.now, log);
        self.blackboard.sense(world, percept);
        if !world.content[percept.body.kind].flies {
            self.tidings.sense(percept, !self.knowledge.is_hearsay(), world.now);
            let has_detected = self.knowledge.sense(world, percept, log);
            if self.voice.update(world, &percept.body, has_detected, log) {
                self.tidings.latest = Some((AlarmCause::Scream, world.now));
            }
        }
    }

    pub fn select_target(
        &mut self,
        context: TargetingContext<'_>,
        percept: &Percept,
        flow_fields: &mut FlowFieldCache,
        log: &mut Log,
    ) {
        if self.knowledge.is_empty() {
            return;
        }
        let (world, body) = (context.world, &percept.body);
        // A decoy draws a guard from its post, but does not set it hunting.
        if self.domain.is_none() && !self.knowledge.is_hearsay() {
            self.blackboard.post = None;
        }
        let cue = self.phase_script.cue(world, percept, &self.knowledge);
        let stimuli = percept.stimuli.iter().copied().chain(cue);
        let has_detected = self.knowledge.take_news();
        let blocker = self.navigation.blocker(world.content.rules.aggro.blocked_after);
        let (knowledge, chases, domain) = (&self.knowledge, &self.blackboard.chases, self.domain);
        let surplus = self.blackboard.surplus;
        let scorer =
            &mut TargetScorer { context, body, knowledge, chases, surplus, domain, flow_fields };
        if let Some(firing) = self.targeting.update(scorer, stimuli, has_detected, blocker, log) {
            self.blackboard.recovery.provoke(&world.content[body.kind], &firing, world.now);
        }
        // Only now, so that the selection could still name whom it lost and why.
        self.knowledge.forget(world);
        self.targeting.forget(&self.knowledge);
        self.blackboard.chases.forget(world);
    }

    pub fn scorer<'a>(
        &'a self,
        context: TargetingContext<'a>,
        body: &'a EnemyBody,
        flow_fields: &'a mut FlowFieldCache,
    ) -> TargetScorer<'a> {
        let (knowledge, chases, domain) = (&self.knowledge, &self.blackboard.chases, self.domain);
        let surplus = self.blackboard.surplus;
        TargetScorer { context, body, knowledge, chases, surplus, domain, flow_fields }
    }

    pub fn decide(
        &mut self,
        surroundings: Surroundings<'_>,
        place: Place,
        percept: &Percept,
        planner: &mut Planner,
        log: &mut Log,
    ) -> Decision {
        let Self { domain, knowledge, voice, targeting, blackboard, runner, navigation, .. } = self;
        let (world, flow_fields) = (surroundings.world, &mut planner.flow_fields);
        let was_ambushing = blackboard.ambush.is_some();
        let target = targeting
            .target()
            .and_then(|player| Target::new(world, &percept.body, player, knowledge, flow_fields));
        let mut context =
            BehaviourContext::new(surroundings, place, percept, knowledge, *domain, target);
        let hold = navigation.hold.map(|(purpose, _)| purpose);
        let turn = Turn { hold, is_forced: targeting.is_forced() };
        review_assignment(&mut context, blackboard, turn, flow_fields, log);
        assess(&mut context, blackboard, navigation, flow_fields, log);

        let navigator = Navigator::new(&context, navigation, planner, log);
        let decision = decide(&context, blackboard, runner, navigator);

        if let Some((player, search)) = decision.searched {
            knowledge.note_search(player, search);
        }
        if std::mem::take(&mut blackboard.urges.calls_for_help) {
            voice.call(world, percept.body.id, log);
        }
        if was_ambushing && blackboard.ambush.is_none() {
            targeting.end_script(world.now);
        }
        decision
    }

    fn is_on_guard(&self) -> bool {
        self.blackboard.post.is_some()
            && (self.targeting.target().is_none() || self.domain.is_none())
    }

    pub fn forget_plans(&mut self) {
        self.runner = Runner::default();
        self.blackboard.forget_plans();
        self.navigation.stop();
    }

    pub fn outward(&self) -> Outward {
        let (target, blackboard) = (self.targeting.target(), &self.blackboard);
        let record = target.and_then(|target| self.knowledge.record(target));
        Outward {
            target,
            sees_target: record.is_some_and(|record| record.notes.watch.is_some()),
            presses: target.and(blackboard.surplus.sent_to).or(target),
            doing: blackboard.doing(),
            mood: blackboard.morale.mood,
            sprang: blackboard.sprang,
            claim: self.navigation.claim(),
            waits_for: self.navigation.waits_for(),
            last_turn: blackboard.last_attack.max(blackboard.engagement.met),
            bound_for: blackboard.crewing.errand.map(|errand| errand.vehicle),
            is_ambushing: blackboard.ambush.is_some(),
            has_domain: self.domain.is_some(),
            on_guard: self.is_on_guard(),
            stranded: blackboard.stranding.is_stranded(),
            tidings: self.tidings,
        }
    }

    pub fn demeanour(&self, now: Tick) -> Demeanour {
        match self.voice.starts() {
            Some(starts) if now >= starts => Demeanour::Screaming,
            Some(_) => Demeanour::Inhaling,
            None => demeanour(&self.blackboard),
        }
    }

    pub fn tell(&self, world: AiContext<'_>, enemy: &SeenEnemy) -> Tell {
        let chase_left = self
            .targeting
            .target()
            .and_then(|target| self.blackboard.chases.left(target, &world.content.rules.pursuit));
        let provocations = self.targeting.provocations(world, enemy, self.blackboard.recovery);
        Tell { id: self.id, provocations, chase_left }
    }

    pub fn view(&self, content: &Content, now: Tick, body: &EnemyBody) -> MindView {
        let Self { blackboard, navigation, .. } = self;
        MindView {
            beliefs: self.knowledge.beliefs(),
            stack: blackboard.stack.to_vec(),
            hold: navigation.hold,
            goal: navigation.destination(),
            failure: navigation.failure,
            allowances: blackboard.chases.view(now),
            stranding: blackboard.stranding.view(),
            on_guard: self.is_on_guard(),
            domain: self.domain,
            wards: blackboard.support.wards.to_vec(),
            danger: blackboard.morale.danger,
            demeanour: self.demeanour(now),
            ..self.targeting.view((&content[body.kind], body.health), &content.rules, now)
        }
    }
}
