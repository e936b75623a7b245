//! Scores, and the winner among them.

use std::cmp::Reverse;

use super::{Candidate, Facts, Mode, Profile, Rules, Terms, Utility};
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

pub(super) fn score(mode: Mode, rules: &Rules, facts: &Facts, standing: &Standing) -> (f32, Terms) {
    match mode {
        Mode::Utility(profile) => {
            let utility = utility(profile, rules, facts, standing);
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

fn utility(profile: Profile, rules: &Rules, facts: &Facts, standing: &Standing) -> Utility {
    let (weights, ledger) = (&rules.aggressiveness, standing.ledger.damage);
    let nearness = weights.half_distance / (weights.half_distance + facts.distance)
        * if facts.is_reachable { 1.0 } else { weights.unreachable };
    let exposure = f32::from(facts.is_in_sight && facts.is_reachable);
    let (drive, contribution) = match profile {
        Profile::Default => {
            let grudge = if ledger == Hp::ZERO {
                0.0
            } else {
                ledger.share_of(ledger + weights.half_ledger)
            };
            let considerations = [
                (weights.nearness, nearness),
                (weights.exposure, exposure),
                (weights.ledger, grudge),
                (weights.top_damage, f32::from(standing.is_top_dealer)),
            ];
            (average(&considerations), standing.contribution)
        }
        Profile::Power => {
            let curves = &rules.power;
            let by_power = above(curves.floor, facts.power / curves.full_power);
            let by_distance = above(curves.floor, (facts.distance / curves.full_distance).min(1.0));
            (by_power * by_distance, 1.0 - standing.contribution)
        }
    };
    let aggressiveness = above(weights.floor, drive);
    let density = if standing.is_target { 0.0 } else { facts.density };
    Utility {
        stickiness: standing.held_off_for.map_or(1.0, |held| rival_stickiness(rules, held)),
        priority: average(&[
            (rules.aggressiveness_weight, aggressiveness),
            (rules.contribution_weight, contribution),
        ]),
        desirability: desirability(rules, facts, density),
        aggressiveness,
        contribution,
        nearness,
        exposure,
        ledger,
        is_top_dealer: standing.is_top_dealer,
        density,
    }
}

pub(super) fn rival_stickiness(rules: &Rules, held_for: Ticks) -> f32 {
    let rules = &rules.stickiness;
    let faded =
        if held_for < rules.hold { 0.0 } else { (held_for - rules.hold).share_of(rules.fade) };
    above(rules.rival, faded)
}

fn desirability(rules: &Rules, facts: &Facts, density: f32) -> f32 {
    let rules = &rules.desirability;
    let freshness = 1.0 - rules.staleness * facts.evidence_age.share_of(rules.memory);
    let exactness = if facts.is_coarse { 1.0 - rules.coarseness } else { 1.0 };
    let room = 1.0 - rules.crowding * density / (density + rules.half_density);
    let hope =
        if facts.waited == Ticks::ZERO { 1.0 } else { 1.0 - facts.waited.share_of(rules.patience) };
    above(rules.floor, freshness * exactness * room * hope)
}

/// Maps 0 to `floor` and 1 to 1.
fn above(floor: f32, share: f32) -> f32 {
    floor + (1.0 - floor) * share
}

/// Of `(weight, value)` pairs.
fn average(parts: &[(f32, f32)]) -> f32 {
    let weights: f32 = parts.iter().map(|(weight, _)| weight).sum();
    parts.iter().map(|(weight, value)| weight * value).sum::<f32>() / weights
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
        let candidate = |(id, &score)| Candidate { id, cause: None, score, facts, terms };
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
            let jumble = |at: usize| Candidate { score: clean[at].score + noise[at], ..clean[at] };
            let jumbled: Vec<_> = order.into_iter().map(jumble).collect();
            prop_assert_eq!(win(&jumbled, target), win(&clean, target));
        }
    }
}
