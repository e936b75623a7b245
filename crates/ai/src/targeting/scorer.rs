//! What an enemy can tell its selector of each player. Every position in here is a believed one.

use skyholm_aggro::selection::{Beliefs, Facts};
use skyholm_content::{Choosing, Class, Input, Kind, Mode, Profile};
use skyholm_core::terrain::Length;
use skyholm_core::{Area, Cell, Metres, PerPlayer, PlayerId};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::Ineligible;
use skyholm_protocol::percept::AiContext;

use super::PowerHistory;
use super::rules::SelectionRules;
use crate::blackboard::{Chases, Surplus};
use crate::knowledge::{Knowledge, Record, is_forgotten};
use crate::navigation::FlowFieldCache;

/// The distance to a player who cannot be walked to, and from one who is alone.
const OUT_OF_REACH: Metres = Metres(10_000.0);

/// What every enemy selects by on one tick.
#[derive(Clone, Copy)]
pub struct TargetingContext<'a> {
    pub world: AiContext<'a>,
    pub rules: &'a SelectionRules<'a>,
    pub powers: &'a PowerHistory,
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

    pub fn choosing(&self) -> Choosing<'a> {
        self.kind().choosing(self.body.health)
    }

    /// From where it believes this player to be, to the nearest other who stands.
    fn isolation(&self, player: PlayerId, at: Cell) -> Metres {
        let world = self.context.world;
        let others = self.knowledge.records().filter(|(other, record)| {
            *other != player && world.is_standing(*other) && !is_forgotten(record, world)
        });
        others.map(|(_, record)| record.latest.at.distance(at)).fold(OUT_OF_REACH, Metres::min)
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
        } else if self.choosing().mode == Mode::Utility(Profile::Melee)
            && self.flow_fields.approach(world, self.body, self.knowledge, &record.latest).is_none()
        {
            Some(Ineligible::NoRoute)
        } else {
            None
        }
    }

    fn facts(&mut self, player: PlayerId) -> Facts {
        let (TargetingContext { world, density, rules, powers }, at) = (self.context, self.body.at);
        let Some(record) = self.knowledge.record(player) else { return Facts::at(f32::INFINITY) };
        let mut facts = Facts::at(at.distance(record.latest.at).0);
        // The other modes read only the distance, and routes are dear.
        let choosing = self.choosing();
        let Mode::Utility(profile) = choosing.mode else { return facts };
        let weighs = |input| rules.considerations(choosing).iter().any(|one| one.input == input);
        let approach = self.flow_fields.approach(world, self.body, self.knowledge, &record.latest);
        let goal = approach.filter(|_| profile == Profile::Melee || weighs(Input::RouteDistance));
        let by_route = goal
            .and_then(|goal| self.flow_fields.distance(world, at, goal.into()))
            .map(Length::metres);
        facts.straight_distance = Some(facts.distance);
        facts.route_distance = Some(by_route.unwrap_or(OUT_OF_REACH).0);
        facts.distance =
            by_route.filter(|_| profile == Profile::Melee).map_or(facts.distance, |route| route.0);
        if weighs(Input::Isolation) {
            facts.isolation = self.isolation(player, record.latest.at).0;
        }
        if let Some(looks) = record.notes.appearance {
            (facts.health, facts.is_busy, facts.is_facing_away) =
                (looks.health, looks.is_busy, looks.is_facing_away);
        }
        facts.own_weight = world.content.rules.aggro.class_weights.of(self.kind().class).0;
        facts.is_reachable = approach.is_some();
        facts.is_in_sight = record.notes.watch.is_some();
        facts.evidence_age = record.age(world.now.into());
        facts.is_coarse = !record.latest.is_exact();
        facts.power = powers.as_of(player, record.latest.observed).map_or(0.0, |power| power.0);
        facts.waited = self.surplus.waited_on(player).into();
        facts.density = density.get(player).copied().unwrap_or(0.0);
        facts
    }

    fn is_active(&mut self, player: PlayerId) -> bool {
        self.context.world.is_standing(player)
    }
}
