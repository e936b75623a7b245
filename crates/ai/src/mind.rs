//! Everything that one enemy knows, wants and is doing.

use serde::{Deserialize, Serialize};
use skyholm_content::Content;
use skyholm_core::{Area, Cell, EnemyId, Facing, PerPlayer, Tick};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::{Channel, Relay};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use skyholm_protocol::snapshot::MindView;

use super::aggro::{Aggro, Appraiser};
use super::behaviour::Conduct;
use super::knowledge::{Knowledge, Voice};
use super::phases::PhaseScript;
use super::positioning::{Atlas, Legs};
use super::pursuit::Pursuit;
use super::stranding::Stranding;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mind {
    pub id: EnemyId,
    /// Where it stands guard, if it is a garrison that nothing has alerted or has a domain.
    pub post: Option<(Cell, Facing)>,
    pub domain: Option<Area>,
    pub knowledge: Knowledge,
    pub voice: Voice,
    pub aggro: Aggro,
    phase_script: PhaseScript,
    pub pursuit: Pursuit,
    pub stranding: Stranding,
    pub conduct: Conduct,
    pub legs: Legs,
}

impl Mind {
    pub fn new(body: &EnemyBody, garrison: bool, domain: Option<Area>, now: Tick) -> Self {
        Self {
            id: body.id,
            post: (garrison || domain.is_some()).then_some((body.at, body.facing)),
            domain,
            knowledge: Knowledge::default(),
            voice: Voice::default(),
            aggro: Aggro::default(),
            phase_script: PhaseScript::default(),
            pursuit: Pursuit::default(),
            stranding: Stranding::default(),
            conduct: Conduct::default(),
            legs: Legs::new(body.at, now),
        }
    }

    /// A child of a split has its parent's knowledge, and only what is left of its allowances.
    pub fn inherit(&mut self, parent: &Self, now: Tick, log: &mut Log) {
        (self.post, self.domain) = (parent.post, parent.domain);
        self.pursuit = parent.pursuit.clone();
        let relay = Relay { by: parent.id, channel: Channel::Squad, told: now };
        self.knowledge.inherit(self.id, &parent.knowledge, relay, log);
    }

    pub fn sense(&mut self, context: AiContext<'_>, percept: &Percept, log: &mut Log) {
        self.legs.feel(percept, context.now, log);
        self.conduct.feel(context, percept);
        if context.content[percept.body.kind].flies {
            return;
        }
        let has_detected = self.knowledge.sense(context, percept, log);
        self.voice.update(context, &percept.body, has_detected, log);
        for stimulus in &percept.stimuli {
            match *stimulus {
                Stimulus::Landed { player } => self.pursuit.refill(player),
                Stimulus::Taunted { player, .. } => self.pursuit.lift_bar(player),
                Stimulus::Attacked { player } => {
                    self.pursuit.refund(player, &context.content.rules.pursuit);
                }
                _ => {}
            }
        }
    }

    pub fn choose_target(
        &mut self,
        context: AiContext<'_>,
        percept: &Percept,
        density: &PerPlayer<f32>,
        atlas: &mut Atlas,
        log: &mut Log,
    ) {
        if self.knowledge.is_empty() {
            return;
        }
        if self.domain.is_none() {
            self.post = None;
        }
        let is_news = self.knowledge.take_news();
        let cue = self.phase_script.cue(context, percept, &self.knowledge);
        let cued: Option<Vec<_>> =
            cue.map(|cue| percept.stimuli.iter().copied().chain([cue]).collect());
        let stimuli = cued.as_deref().unwrap_or(&percept.stimuli);
        let (knowledge, pursuit, domain) = (&self.knowledge, &self.pursuit, self.domain);
        let mut appraiser =
            Appraiser { context, body: &percept.body, knowledge, pursuit, domain, density, atlas };
        let blocker = self.legs.blocker(context.content.rules.aggro.blocked_after);
        if let Some(firing) = self.aggro.update(&mut appraiser, stimuli, is_news, blocker, log)
            && context.content[percept.body.kind]
                .recovery
                .as_ref()
                .is_some_and(|it| !it.ignores.contains(&firing.module))
        {
            self.conduct.provoke(firing.source, firing.module, context.now);
        }
        // Only now, so that the selection could still name whom it lost and why.
        self.knowledge.forget(context);
        self.aggro.forget(&self.knowledge);
        self.pursuit.forget(context);
    }

    pub fn is_on_guard(&self) -> bool {
        self.post.is_some() && self.aggro.target().is_none()
    }

    pub fn forget_plans(&mut self) {
        self.conduct.forget_plans();
        self.legs.stop();
    }

    pub fn demeanour(&self, now: Tick) -> Demeanour {
        if self.voice.is_screaming(now) { Demeanour::Screaming } else { self.conduct.demeanour() }
    }

    pub fn view(&self, content: &Content, now: Tick, body: &EnemyBody) -> MindView {
        MindView {
            beliefs: self.knowledge.beliefs(),
            stack: self.conduct.stack(),
            hold: self.legs.hold,
            goal: self.legs.destination(),
            failure: self.legs.failure,
            allowances: self.pursuit.view(now),
            stranding: self.stranding.view(),
            on_guard: self.is_on_guard(),
            domain: self.domain,
            wards: self.conduct.wards.to_vec(),
            danger: self.conduct.danger(),
            demeanour: self.demeanour(now),
            ..self.aggro.view(&content[body.kind], &content.rules, now)
        }
    }
}
