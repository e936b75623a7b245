//! What an enemy can tell its selector of each player. Every position in here is a believed one.

use skyholm_aggro::selection::{self, Beliefs, Facts};
use skyholm_content::{Class, Kind, Mode, Profile};
use skyholm_core::terrain::Length;
use skyholm_core::{Area, PerPlayer, PlayerId};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::Ineligible;
use skyholm_protocol::percept::AiContext;

use crate::blackboard::{Chases, Surplus};
use crate::knowledge::{Knowledge, Record, is_forgotten};
use crate::navigation::FlowFieldCache;

/// What every enemy selects by on one tick.
#[derive(Clone, Copy)]
pub struct TargetingContext<'a> {
    pub world: AiContext<'a>,
    pub rules: &'a selection::Rules,
    /// The threat density on each player.
    pub density: &'a PerPlayer<f32>,
}

/// Weighs up players on one enemy's behalf.
pub struct TargetScorer<'a> {
    pub context: TargetingContext<'a>,
    pub body: &'a EnemyBody,
    pub knowledge: &'a Knowledge,
    pub chases: &'a Chases,
    pub surplus: Surplus,
    pub domain: Option<Area>,
    pub flow_fields: &'a mut FlowFieldCache,
}

impl<'a> TargetScorer<'a> {
    pub fn kind(&self) -> &'a Kind {
        &self.context.world.content[self.body.kind]
    }

    fn is_in_reach(&self, record: &Record) -> bool {
        let world = self.context.world;
        let threatens = |at| world.arsenal(self.body).threatens(world.terrain, self.body.at, at);
        record.notes.watch.is_some_and(|watch| threatens(watch.at))
    }
}

impl Beliefs<PlayerId> for TargetScorer<'_> {
    type Cause = Ineligible;

    fn players(&self) -> Vec<PlayerId> {
        self.knowledge.records().map(|(player, _)| player).collect()
    }

    fn ineligibility(&mut self, player: PlayerId) -> Option<Ineligible> {
        let (world, kind) = (self.context.world, self.kind());
        let Some(status) = world.status_of(player) else { return Some(Ineligible::Gone) };
        let record = self.knowledge.record(player).filter(|record| !is_forgotten(record, world));
        let Some(record) = record else { return Some(Ineligible::Forgotten) };
        if !status.standing {
            Some(Ineligible::Downed)
        } else if status.cloaked && record.notes.watch.is_none() && kind.class != Class::Boss {
            Some(Ineligible::Cloaked)
        } else if self.domain.is_some_and(|domain| !domain.contains(record.latest.at)) {
            Some(Ineligible::OutsideDomain)
        } else if self.chases.is_barred(player, world.now) && !self.is_in_reach(record) {
            Some(Ineligible::ChaseBarred)
        } else if kind.selection == Mode::Utility(Profile::Melee)
            && self.flow_fields.approach(world, self.body, self.knowledge, &record.latest).is_none()
        {
            Some(Ineligible::NoRoute)
        } else {
            None
        }
    }

    fn facts(&mut self, player: PlayerId) -> Facts {
        let (TargetingContext { world, density, .. }, at) = (self.context, self.body.at);
        let Some(record) = self.knowledge.record(player) else { return Facts::at(f32::INFINITY) };
        let mut facts = Facts::at(at.distance(record.latest.at).0);
        // The other modes read only the distance, and routes are dear.
        let Mode::Utility(profile) = self.kind().selection else { return facts };

        let approach = self.flow_fields.approach(world, self.body, self.knowledge, &record.latest);
        let goal = approach.filter(|_| profile == Profile::Melee);
        let by_route = goal.and_then(|goal| self.flow_fields.distance(world, at, goal.into()));
        facts.distance = by_route.map(Length::metres).map_or(facts.distance, |route| route.0);
        facts.is_reachable = approach.is_some();
        facts.is_in_sight = record.notes.watch.is_some();
        facts.evidence_age = record.age(world.now.into());
        facts.is_coarse = !record.latest.is_exact();
        facts.power = world.status_of(player).map_or(0.0, |status| status.power.0);
        facts.waited = self.surplus.waited_on(player).into();
        facts.density = density.get(player).copied().unwrap_or(0.0);
        facts
    }

    fn is_active(&mut self, player: PlayerId) -> bool {
        self.context.world.is_standing(player)
    }
}
