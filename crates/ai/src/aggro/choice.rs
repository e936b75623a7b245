//! The winner among scored candidates.

use std::cmp::Reverse;

use skyholm_content::AggroRules;
use skyholm_core::PlayerId;
use skyholm_protocol::decision::Candidate;

/// Scores are compared in whole quanta. A rival must beat an eligible target by the margin, and
/// ties go to the target, then to the lowest id.
pub(super) fn winner(
    candidates: &[Candidate],
    target: Option<PlayerId>,
    rules: &AggroRules,
) -> Option<PlayerId> {
    const PER_MILLE: f32 = 1000.0;
    let quanta =
        |candidate: &Candidate| u128::from((candidate.score / rules.quantum.0).round() as u64);
    let eligible = || candidates.iter().filter(|candidate| candidate.eligible);
    let best = eligible().max_by_key(|candidate| (quanta(candidate), Reverse(candidate.id)))?;
    let keeps = |current: &&Candidate| {
        let needed = quanta(current) * ((1.0 + rules.margin.0) * PER_MILLE).round() as u128;
        quanta(best) <= quanta(current) || quanta(best) * (PER_MILLE as u128) < needed
    };
    Some(eligible().find(|candidate| Some(candidate.id) == target).filter(keeps).unwrap_or(best).id)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use skyholm_protocol::decision::Components;

    use super::*;

    fn candidates(scores: &[f32]) -> Vec<Candidate> {
        let candidate = |(id, &score)| Candidate {
            id: PlayerId(id),
            eligible: true,
            cause: None,
            score,
            components: Components::Unscored,
        };
        (1..).zip(scores).map(candidate).collect()
    }

    fn win(candidates: &[Candidate], target: Option<u32>) -> Option<u32> {
        thread_local!(static RULES: AggroRules = skyholm_content::shipped().content().unwrap().rules.aggro);
        RULES.with(|rules| winner(candidates, target.map(PlayerId), rules)).map(|id| id.0)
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
