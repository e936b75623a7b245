//! Scores, and the winner among them.

use std::cmp::Reverse;

use super::{
    Candidate, Context, Facts, Input, Losses, Mode, Profile, Rules, Terms, Utility, Weighed,
};
use crate::threat::Ledger;
use crate::{Hp, Ticks};

/// How one player stands with an enemy, apart from what it perceives of them.
pub(super) struct Standing {
    pub is_target: bool,
    /// How long an eligible target has been held against them.
    pub held_off_for: Option<Ticks>,
    pub ledger: Ledger,
    pub contribution: f32,
    pub is_top_dealer: bool,
}

pub(super) fn score<Name, Kind>(
    context: &Context<'_, Name, Kind>,
    facts: &Facts,
    standing: &Standing,
) -> (f32, Terms) {
    let rules = context.rules;
    match context.temperament.mode {
        Mode::Utility(_) => {
            let utility = utility(context, facts, standing);
            (utility.score(), Terms::Utility(utility))
        }
        Mode::Nearest => {
            (rules.point_blank / facts.distance.max(rules.point_blank), Terms::Nearest)
        }
        Mode::DamageTable => {
            let Ledger { damage, support, .. } = standing.ledger;
            ((damage + support).points(), Terms::DamageTable { damage, support })
        }
        Mode::Scripted | Mode::None => (0.0, Terms::Unscored),
    }
}

fn utility<Name, Kind>(
    context: &Context<'_, Name, Kind>,
    facts: &Facts,
    standing: &Standing,
) -> Utility {
    let (rules, temperament) = (context.rules, context.temperament);
    let read = |input| read(input, rules, facts, standing);
    let mut considerations: Vec<_> =
        temperament.considerations.iter().map(|one| one.weigh(read(one.input))).collect();
    let (floor, drive) = (rules.aggressiveness.floor, temperament.blend.of(&considerations));
    let aggressiveness = above(floor, drive);
    let contribution = if temperament.mode == Mode::Utility(Profile::Power) {
        1.0 - standing.contribution
    } else {
        standing.contribution
    };

    let weights = rules.aggressiveness_weight + rules.contribution_weight;
    let priority = (rules.aggressiveness_weight * aggressiveness
        + rules.contribution_weight * contribution)
        / weights;
    let share = rules.aggressiveness_weight / weights;
    apportion(share * (aggressiveness - floor), &mut considerations);

    let density = if standing.is_target { 0.0 } else { facts.density };
    let (desirability, losses) = desirability(rules, facts, density);
    Utility {
        stickiness: standing.held_off_for.map_or(1.0, |held| rival_stickiness(rules, held)),
        priority,
        desirability,
        aggressiveness,
        considerations,
        base: share * floor,
        losses,
        contribution,
        nearness: read(Input::Nearness),
        exposure: read(Input::Exposure),
        ledger: standing.ledger.damage,
        is_top_dealer: standing.is_top_dealer,
        density,
    }
}

fn read(input: Input, rules: &Rules, facts: &Facts, standing: &Standing) -> f32 {
    let (rules, ledger) = (&rules.aggressiveness, standing.ledger);
    match input {
        Input::Distance => facts.straight_distance.unwrap_or(facts.distance),
        Input::RouteDistance => facts.route_distance.unwrap_or(facts.distance),
        Input::Nearness => {
            let reach = if facts.is_reachable { 1.0 } else { rules.unreachable };
            rules.half_distance / (rules.half_distance + facts.distance) * reach
        }
        Input::Exposure => f32::from(facts.is_in_sight && facts.is_reachable),
        Input::Damage => ledger.damage.points(),
        Input::Grudge if ledger.damage == Hp::ZERO => 0.0,
        Input::Grudge => ledger.damage.share_of(ledger.damage + rules.half_ledger),
        Input::TopDamage => f32::from(standing.is_top_dealer),
        Input::Healing => ledger.support.points(),
        Input::Power => facts.power,
        Input::Health => facts.health,
        Input::Isolation => facts.isolation,
        Input::Busy => f32::from(facts.is_busy),
        Input::FacingAway => f32::from(facts.is_facing_away),
        Input::Allies if standing.is_target => (facts.density - facts.own_weight).max(0.0),
        Input::Allies => facts.density,
    }
}

/// Shares `total` out by weighted value.
fn apportion(total: f32, considerations: &mut [Weighed]) {
    let sum: f32 = considerations.iter().map(|one| one.weight * one.value).sum();
    for one in considerations.iter_mut().filter(|_| sum > 0.0) {
        one.adds = total * one.weight * one.value / sum;
    }
}

pub(super) fn rival_stickiness(rules: &Rules, held_for: Ticks) -> f32 {
    let rules = &rules.stickiness;
    let faded =
        if held_for < rules.hold { 0.0 } else { (held_for - rules.hold).share_of(rules.fade) };
    above(rules.rival, faded)
}

fn desirability(rules: &Rules, facts: &Facts, density: f32) -> (f32, Losses) {
    let rules = &rules.desirability;
    let freshness = 1.0 - rules.staleness * facts.evidence_age.share_of(rules.memory);
    let exactness = if facts.is_coarse { 1.0 - rules.coarseness } else { 1.0 };
    let room = 1.0 - rules.crowding * density / (density + rules.half_density);
    let hope =
        if facts.waited == Ticks::ZERO { 1.0 } else { 1.0 - facts.waited.share_of(rules.patience) };
    // Each takes its share of what those before it have left.
    let mut left = 1.0 - rules.floor;
    let [staleness, coarseness, crowding, waiting] =
        [freshness, exactness, room, hope].map(|kept| {
            let lost = left * (1.0 - kept);
            left -= lost;
            lost
        });
    (
        above(rules.floor, freshness * exactness * room * hope),
        Losses { staleness, coarseness, crowding, waiting },
    )
}

/// Maps 0 to `floor` and 1 to 1.
fn above(floor: f32, share: f32) -> f32 {
    floor + (1.0 - floor) * share
}

/// Scores are compared in whole quanta. A rival must beat an eligible target by the margin, and
/// ties go to the target, then to the lowest id.
pub(super) fn winner<Id: Copy + Ord, Cause>(
    candidates: &[Candidate<Id, Cause>],
    target: Option<Id>,
    rules: &Rules,
) -> Option<Id> {
    const PER_MILLE: f32 = 1000.0;
    let quanta = |score: f32| u128::from((score / rules.quantum).round() as u64);
    let eligible = || candidates.iter().filter(|candidate| candidate.cause.is_none());
    let best = eligible().max_by_key(|rival| (quanta(rival.score), Reverse(rival.id)))?;
    let current = eligible().find(|candidate| Some(candidate.id) == target).filter(|current| {
        let (own, rival) = (quanta(current.score), quanta(best.score));
        let needed = own * ((1.0 + rules.margin) * PER_MILLE).round() as u128;
        rival <= own || rival * (PER_MILLE as u128) < needed
    });
    Some(current.unwrap_or(best).id)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::TickRate;

    fn candidates(scores: &[f32]) -> Vec<Candidate<u32, ()>> {
        let (facts, terms) = (Facts::at(1.0), Terms::Unscored);
        let candidate =
            |(id, &score)| Candidate { id, cause: None, score, facts, terms: terms.clone() };
        (1..).zip(scores).map(candidate).collect()
    }

    fn win(candidates: &[Candidate<u32, ()>], target: Option<u32>) -> Option<u32> {
        winner(candidates, target, &Rules::new(TickRate::per_second(10)))
    }

    #[test]
    fn a_rival_wins_at_the_margin_and_not_under_it() {
        assert_eq!(win(&candidates(&[0.5, 0.549]), Some(1)), Some(1));
        assert_eq!(win(&candidates(&[0.5, 0.55]), Some(1)), Some(2));
    }

    #[test]
    fn ties_go_to_the_target_and_then_to_the_lowest_id() {
        assert_eq!(win(&candidates(&[0.0, 0.0, 0.0]), Some(3)), Some(3));
        assert_eq!(win(&candidates(&[0.1, 0.4, 0.4]), None), Some(2));
        assert_eq!(win(&candidates(&[0.1, 0.4, 0.4]), Some(1)), Some(2));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn order_and_tiny_differences_change_nothing(
            // Few distinct scores, so that ties are common.
            tenths in prop::array::uniform4(0_u8..6),
            noise in prop::array::uniform4(-4e-4_f32..4e-4),
            order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
            target in prop::option::of(1_u32..=4),
        ) {
            let clean = candidates(&tenths.map(|tenths| f32::from(tenths) / 10.0));
            let jumble = |at: usize| Candidate { score: clean[at].score + noise[at], ..clean[at].clone() };
            let jumbled: Vec<_> = order.into_iter().map(jumble).collect();
            prop_assert_eq!(win(&jumbled, target), win(&clean, target));
        }
    }
}
