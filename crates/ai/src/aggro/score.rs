//! Eligibility and scores. Every position in here is a believed one.

use skyholm_content::{AggroRules, Class, Kind, Mode, Power, Profile, Rules};
use skyholm_core::terrain::Length;
use skyholm_core::{Area, Hp, Metres, PerPlayer, PlayerId, Share, Ticks};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::{Candidate, Components, Ineligible, Utility};
use skyholm_protocol::percept::AiContext;

use super::Aggro;
use crate::knowledge::{Knowledge, Record};
use crate::positioning::Atlas;
use crate::pursuit::Pursuit;

/// Weighs up players on one enemy's behalf.
pub struct Appraiser<'a> {
    pub context: AiContext<'a>,
    pub body: &'a EnemyBody,
    pub knowledge: &'a Knowledge,
    pub pursuit: &'a Pursuit,
    pub domain: Option<Area>,
    pub density: &'a PerPlayer<f32>,
    pub atlas: &'a mut Atlas,
}

impl<'a> Appraiser<'a> {
    pub(super) fn rules(&self) -> &'a Rules {
        &self.context.content.rules
    }

    pub(super) fn kind(&self) -> &'a Kind {
        &self.context.content[self.body.kind]
    }

    /// Why this player cannot be the target, if they cannot.
    pub(super) fn cause(&mut self, player: PlayerId) -> Option<Ineligible> {
        let (context, kind) = (self.context, self.kind());
        let Some(status) = context.status_of(player) else { return Some(Ineligible::Gone) };
        let Some(record) =
            self.knowledge.record(player).filter(|record| !record.is_forgotten(context))
        else {
            return Some(Ineligible::Forgotten);
        };
        if !status.standing {
            Some(Ineligible::Downed)
        } else if status.cloaked && record.watch.is_none() && kind.class != Class::Boss {
            Some(Ineligible::Cloaked)
        } else if self.domain.is_some_and(|domain| !domain.contains(record.latest.at)) {
            Some(Ineligible::OutsideDomain)
        } else if self.pursuit.is_barred(player, context.now) && !self.is_in_reach(record) {
            Some(Ineligible::ChaseBarred)
        } else if kind.selection == Mode::Utility(Profile::Melee)
            && self.atlas.approach(context, self.body, &record.latest).is_none()
        {
            Some(Ineligible::NoRoute)
        } else {
            None
        }
    }

    pub(super) fn has_rival(&mut self, to: PlayerId) -> bool {
        self.knowledge.records().any(|(player, _)| player != to && self.cause(player).is_none())
    }

    /// Every player that it knows of, in id order.
    pub(super) fn candidates(&mut self, aggro: &Aggro) -> Vec<Candidate> {
        let holder = aggro.target.filter(|target| self.cause(*target).is_none());
        let knowledge = self.knowledge;
        let candidate = |(id, record): (PlayerId, &Record)| {
            let distance = self.body.at.distance(record.latest.at);
            let ledger = aggro.ledgers.of(id);
            let (score, components) = match self.kind().selection {
                Mode::Utility(profile) => {
                    let it = self.utility(profile, aggro, holder, id, record);
                    (it.stickiness.min(it.priority) * it.desirability, Components::Utility(it))
                }
                Mode::Nearest => (
                    Metres::CELL.0 / distance.max(Metres::CELL).0,
                    Components::Nearest { distance },
                ),
                Mode::DamageTable => {
                    let (damage, support) = (ledger.damage, ledger.support);
                    ((damage + support).points(), Components::DamageTable { damage, support })
                }
                Mode::Scripted | Mode::None => (0.0, Components::Unscored),
            };
            let cause = self.cause(id);
            let eligible = cause.is_none();
            Candidate { id, eligible, cause, score: if eligible { score } else { 0.0 }, components }
        };
        knowledge.records().map(candidate).collect()
    }

    fn is_in_reach(&self, record: &Record) -> bool {
        let threatens =
            |at| self.kind().threatens(self.rules(), self.context.terrain, self.body.at, at);
        record.watch.is_some_and(|watch| threatens(watch.at))
    }

    fn utility(
        &mut self,
        profile: Profile,
        aggro: &Aggro,
        holder: Option<PlayerId>,
        id: PlayerId,
        record: &Record,
    ) -> Utility {
        let (context, rules) = (self.context, &self.rules().aggro);
        let approach = self.atlas.approach(context, self.body, &record.latest);
        let by_route = approach
            .filter(|_| profile == Profile::Melee)
            .and_then(|goal| self.atlas.distance(context, self.body.at, goal.into()));
        let distance = by_route.map_or(self.body.at.distance(record.latest.at), Length::metres);
        let is_rival = holder != Some(id);
        let contribution = aggro.ledgers.contribution(id);
        let mut utility = Utility {
            profile,
            stickiness: if is_rival && holder.is_some() {
                rival_stickiness(rules, context.now.since(aggro.held_from))
            } else {
                1.0
            },
            priority: 0.0,
            desirability: 0.0,
            aggressiveness: 0.0,
            contribution: if profile == Profile::Power { 1.0 - contribution } else { contribution },
            distance,
            unreachable: approach.is_none(),
            nearness: rules.aggressiveness.nearness_at(distance)
                * approach.map_or(rules.aggressiveness.unreachable.0, |_| 1.0),
            exposure: if record.watch.is_some() && approach.is_some() { 1.0 } else { 0.0 },
            ledger: aggro.ledgers.of(id).damage,
            top_damage: aggro.hits.top_dealer == Some(id),
            power: context.status_of(id).map_or(0.0, |status| status.power.0),
            evidence_age: context.now.since(record.latest.observed),
            coarse: !record.latest.is_exact(),
            density: self
                .density
                .get(id)
                .copied()
                .filter(|_| aggro.target != Some(id))
                .unwrap_or(0.0),
        };
        utility.aggressiveness = aggressiveness(rules, &utility);
        utility.priority = priority(rules, &utility);
        utility.desirability = desirability(rules, &utility, self.rules().perception.memory);
        utility
    }
}

/// Maps 0 to `floor` and 1 to 1.
fn above(floor: Share, share: f32) -> f32 {
    floor.0 + (1.0 - floor.0) * share
}

pub(super) fn rival_stickiness(rules: &AggroRules, held_for: Ticks) -> f32 {
    let rules = &rules.stickiness;
    above(
        rules.rival,
        if held_for < rules.hold { 0.0 } else { (held_for - rules.hold).share_of(rules.fade) },
    )
}

fn aggressiveness(rules: &AggroRules, it: &Utility) -> f32 {
    let weights = &rules.aggressiveness;
    if it.profile == Profile::Power {
        let by_power = above(rules.power.floor, it.power / Power::FULL.0);
        let by_distance =
            above(rules.power.floor, (it.distance.0 / rules.power.full_distance.0).min(1.0));
        return above(weights.floor, by_power * by_distance);
    }
    let grudge = if it.ledger == Hp::ZERO {
        0.0
    } else {
        it.ledger.share_of(it.ledger + weights.half_ledger)
    };
    let inputs = [
        (weights.nearness.0, it.nearness),
        (weights.exposure.0, it.exposure),
        (weights.ledger.0, grudge),
        (weights.top_damage.0, f32::from(u8::from(it.top_damage))),
    ];
    above(weights.floor, average(&inputs))
}

fn priority(rules: &AggroRules, it: &Utility) -> f32 {
    let weights = &rules.priority;
    average(&[
        (weights.aggressiveness.0, it.aggressiveness),
        (weights.contribution.0, it.contribution),
    ])
}

fn desirability(rules: &AggroRules, it: &Utility, memory: Ticks) -> f32 {
    let rules = &rules.desirability;
    let freshness = 1.0 - rules.staleness.0 * it.evidence_age.share_of(memory);
    let exactness = if it.coarse { 1.0 - rules.coarseness.0 } else { 1.0 };
    let room = 1.0 - rules.crowding.0 * it.density / (it.density + rules.half_density.0);
    above(rules.floor, freshness * exactness * room)
}

/// Of `(weight, value)` pairs.
fn average(parts: &[(f32, f32)]) -> f32 {
    let weights: f32 = parts.iter().map(|(weight, _)| weight).sum();
    parts.iter().map(|(weight, value)| weight * value).sum::<f32>() / weights
}
