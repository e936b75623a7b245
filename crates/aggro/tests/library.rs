//! The library as another game would use it.

use std::collections::BTreeMap;

use skyholm_aggro::selection::{
    Context, Facts, Mode, Outcome, Profile, Reason, Rules, Stimulus, TargetSelector, Temperament,
    forecast,
};
use skyholm_aggro::threat::{Hit, ThreatModule, ThreatTable};
use skyholm_aggro::tokens::Claim::{Exempt, Force, Request};
use skyholm_aggro::tokens::TokenClass::{Heavy, Light, Special, Tiny};
use skyholm_aggro::tokens::{Bid, Claim, Distributor, Refusal, TokenRules};
use skyholm_aggro::{Hp, Tick, TickRate};

const RATES: [TickRate; 3] =
    [TickRate::per_second(10), TickRate::per_second(60), TickRate::per_second(144)];

fn hit(player: char, points: f32) -> Stimulus<char> {
    Stimulus::Hit(Hit::new(player, Hp::of(points), (), 10.0))
}

#[test]
fn a_ledger_loses_a_tenth_each_second_at_any_tick_rate() {
    for rate in RATES {
        let mut table = ThreatTable::default();
        table.add_hit(Hit::new('a', Hp::of(100.0), (), 1.0), Tick(0));
        (0..rate.ticks(2.0).0).for_each(|_| table.decay(0.1, rate));
        let left = table.ledger('a').damage.points();
        assert!((left - 81.0).abs() < 0.01, "{left} at {rate:?}");
    }
}

#[test]
fn a_tank_keeps_what_it_pulled_until_the_damage_that_is_forecast() {
    for rate in RATES {
        let (rules, at) = (Rules::new(rate), |seconds| Tick(0) + rate.ticks(seconds));
        let modules = [ThreatModule::new("any", Hp::of(2.0), rate.ticks(2.0))];
        let temperament = Temperament::new(Mode::Utility(Profile::Default), &modules);
        let context = |seconds| Context::new(at(seconds), &rules, &temperament);
        let beliefs = &mut BTreeMap::from([('a', Facts::at(4.0)), ('t', Facts::at(20.0))]);
        let mut selector = TargetSelector::default();
        let mut shoot = |seconds, player, points| {
            selector.update(&context(seconds), beliefs, [hit(player, points)]).threats[0].outcome
        };
        assert_eq!(shoot(0.0, 't', 2.0), Outcome::Override);
        assert_eq!(shoot(1.0, 'a', 9.0), Outcome::LockedOut);
        assert_eq!(shoot(4.0, 't', 5.0), Outcome::AlreadyTarget);

        let pull = forecast(&selector, &context(4.0), beliefs, ['a']).rivals[0].pulls[0];
        assert_eq!((pull.amount, pull.out_damages), (Hp::of(5.1), true));
        for (points, outcome) in [(5.0, Outcome::OutDamaged), (5.1, Outcome::Override)] {
            let update = selector.clone().update(&context(4.5), beliefs, [hit('a', points)]);
            assert_eq!(update.threats[0].outcome, outcome, "{points} at {rate:?}");
        }
    }
}

#[test]
fn a_damage_table_yields_only_to_the_damage_that_is_forecast() {
    for rate in RATES {
        let (rules, at) = (Rules::new(rate), |seconds| Tick(0) + rate.ticks(seconds));
        let modules = [ThreatModule::new("any", Hp::of(2.0), rate.ticks(2.0))];
        let temperament = Temperament::new(Mode::DamageTable, &modules);
        let context = |now| Context::new(now, &rules, &temperament);
        let beliefs = &mut BTreeMap::from([('a', Facts::at(4.0)), ('t', Facts::at(20.0))]);
        let mut selector = TargetSelector::default();
        selector.update(&context(Tick(0)), beliefs, [hit('t', 100.0)]);
        for tick in 1..=at(5.0).0 {
            selector.update(&context(Tick(tick)), beliefs, []);
        }

        // 100, less a tenth each second, and the margin of a tenth.
        let pull = forecast(&selector, &context(at(5.0)), beliefs, ['a']).rivals[0].pulls[0];
        assert!((63.0..65.2).contains(&pull.amount.points()), "{pull:?} at {rate:?}");
        for (short_by, outcome) in [(0.2, Outcome::OutDamaged), (0.0, Outcome::Override)] {
            let shot = hit('a', pull.amount.points() - short_by);
            let update = selector.clone().update(&context(pull.from), beliefs, [shot]);
            assert_eq!(update.threats[0].outcome, outcome, "{short_by} short at {rate:?}");
        }
    }
}

#[test]
fn a_target_that_drops_out_of_its_beliefs_is_replaced_at_once() {
    let rules = Rules::new(RATES[1]);
    let temperament: Temperament<'_> = Temperament::new(Mode::Nearest, &[]);
    let mut beliefs = BTreeMap::from([(1, Facts::at(4.0)), (2, Facts::at(20.0))]);
    let mut selector = TargetSelector::default();
    selector.update(&Context::new(Tick(0), &rules, &temperament), &mut beliefs, []);
    beliefs.remove(&1);
    let update = selector.update(&Context::new(Tick(1), &rules, &temperament), &mut beliefs, []);
    let decision = update.decision.unwrap();
    assert_eq!((decision.previous, decision.target), (Some(1), Some(2)));
    assert_eq!(decision.reason, Reason::Ineligible);
}

/// The rule that refuses each of these bids, made in order on tick 50.
fn refusals(
    prepare: fn(&mut Distributor<usize>, &mut TokenRules),
    claims: &[Claim],
) -> Vec<Option<Refusal>> {
    let mut rules = TokenRules::new(RATES[0]);
    rules.refill = 0.0;
    let mut distributor = Distributor::new(&rules);
    prepare(&mut distributor, &mut rules);
    let bids: Vec<_> = (0..).zip(claims).map(|(id, claim)| Bid::new(id, *claim, 1.0)).collect();
    distributor.grant(Tick(50), &rules, &[], &bids).iter().map(|answer| answer.refusal).collect()
}

#[test]
fn each_timer_binds_its_own_attacks_until_the_tick_that_it_ends() {
    let bound = |prepare| {
        let claims = [Request(Tiny), Request(Light), Force(Light), Exempt];
        refusals(prepare, &claims).iter().map(Option::is_some).collect::<Vec<_>>()
    };
    assert_eq!(bound(|player, _| player.protection_ends = Tick(51)), [true, true, true, false]);
    assert_eq!(bound(|player, _| player.freeze_ends = Tick(51)), [true, true, false, false]);
    assert_eq!(bound(|player, _| player.gap_ends = Tick(51)), [false, true, false, false]);
    let all_just_ended = |player: &mut Distributor<usize>, _: &mut TokenRules| {
        [player.protection_ends, player.freeze_ends, player.gap_ends] = [Tick(50); 3];
    };
    assert_eq!(bound(all_just_ended), [false; 4]);
}

#[test]
fn requests_are_held_to_the_pool_and_to_a_bank_that_may_be_spent_to_nothing() {
    let tiny = [Force(Tiny), Request(Tiny), Request(Tiny), Request(Tiny)];
    assert_eq!(refusals(|_, _| (), &tiny), [None, None, None, Some(Refusal::Pool)]);
    assert_eq!(
        refusals(|player, _| player.bank = 4.0, &[Request(Heavy), Request(Tiny)]),
        [None, Some(Refusal::Bank)]
    );
}

#[test]
fn forced_attacks_run_side_by_side_only_if_small_or_as_many_heavy_ones_as_are_allowed() {
    let granted = |prepare, claims: &[Claim]| {
        refusals(prepare, claims).iter().map(Option::is_none).collect::<Vec<_>>()
    };
    assert_eq!(
        granted(|_, _| (), &[Light, Heavy, Heavy, Special, Light].map(Force)),
        [true, true, false, false, true]
    );
    let two_heavy = |_: &mut Distributor<usize>, rules: &mut TokenRules| rules.forced_heavy = 2;
    assert_eq!(granted(two_heavy, &[Heavy; 3].map(Force)), [true, true, false]);
    assert_eq!(granted(two_heavy, &[Special, Heavy, Special].map(Force)), [true, false, false]);
}
