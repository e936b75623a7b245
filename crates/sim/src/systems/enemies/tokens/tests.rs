use skyholm_aggro::tokens::{Bid, Token};
use skyholm_content::TokenClass::{Heavy, Light, Special, Tiny};
use skyholm_content::{AttackSlot, Difficulty, EnemySpec, PlayerSpec, TokenClass, Via};
use skyholm_core::{Cell, EnemyId, PlayerId, Tick};
use skyholm_protocol::body::Basis;
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{AttackOrder, Intent};
use skyholm_protocol::log::Log;

use crate::components::{Distributor, Enemy};
use crate::queries::tokens::{game_rule, token_for, token_rules};
use crate::testing::{at_tick, empty_stage};
use crate::{Env, Sim};

const ORDER: AttackOrder = AttackOrder {
    slot: AttackSlot(0),
    target: PlayerId(1),
    aim: Cell::new(0, 0),
    basis: Basis::Seen,
    via: Via::Request,
    from_behind: false,
};

fn token(class: TokenClass, via: Via) -> Token {
    token_for(via, Some(class), false)
}

/// The rule of the shipped content that refuses each of these bids, made in order on tick 50.
fn refusals(
    difficulty: Difficulty,
    prepare: fn(&mut Distributor),
    tokens: &[Token],
) -> Vec<Option<TokenRule>> {
    let mut rules = token_rules(Env { difficulty, ..at_tick(50) });
    rules.refill = 0.0;
    let mut distributor = Distributor::new(&rules);
    prepare(&mut distributor);
    let bid = |(id, token): (u32, &Token)| Bid::new(EnemyId(id), *token, 1.0);
    let bids: Vec<_> = (1..).zip(tokens).map(bid).collect();
    let answers = distributor.grant(Tick(50).into(), &rules, &[], &bids);
    answers.iter().map(|answer| answer.refusal.map(game_rule)).collect()
}

#[test]
fn each_timer_binds_its_own_attacks_until_the_tick_that_it_ends() {
    let bids =
        [(Tiny, Via::Request), (Light, Via::Request), (Light, Via::Force), (Light, Via::Script)]
            .map(|(class, via)| token(class, via));
    let bound = |prepare| {
        refusals(Difficulty::Normal, prepare, &bids).iter().map(Option::is_some).collect::<Vec<_>>()
    };
    assert_eq!(bound(|state| state.protection_ends = Tick(51).into()), [true, true, true, false]);
    assert_eq!(bound(|state| state.freeze_ends = Tick(51).into()), [true, true, false, false]);
    assert_eq!(bound(|state| state.gap_ends = Tick(51).into()), [false, true, false, false]);
    assert_eq!(
        bound(|state| [state.protection_ends, state.freeze_ends, state.gap_ends] =
            [Tick(50).into(); 3]),
        [false; 4]
    );
}

#[test]
fn requests_are_held_to_the_pool_and_to_a_bank_that_may_be_spent_to_nothing() {
    let tiny = [Via::Force, Via::Request, Via::Request, Via::Request].map(|via| token(Tiny, via));
    assert_eq!(
        refusals(Difficulty::Normal, |_| (), &tiny),
        [None, None, None, Some(TokenRule::Pool)]
    );
    let bids = [Heavy, Tiny].map(|class| token(class, Via::Request));
    assert_eq!(
        refusals(Difficulty::Normal, |state| state.bank = 4.0, &bids),
        [None, Some(TokenRule::Bank)]
    );
}

#[test]
fn forced_attacks_run_side_by_side_only_if_small_or_two_heavy_ones_on_merciless() {
    let granted = |difficulty, classes: &[TokenClass]| {
        let bids: Vec<_> = classes.iter().map(|class| token(*class, Via::Force)).collect();
        refusals(difficulty, |_| (), &bids).iter().map(Option::is_none).collect::<Vec<_>>()
    };
    assert_eq!(
        granted(Difficulty::Normal, &[Light, Heavy, Heavy, Special, Light]),
        [true, true, false, false, true]
    );
    assert_eq!(granted(Difficulty::Merciless, &[Heavy, Heavy, Heavy]), [true, true, false]);
    assert_eq!(granted(Difficulty::Merciless, &[Special, Heavy, Special]), [true, false, false]);
}

/// A player at 0, and two fusiliers at these columns.
fn stage(columns: [i32; 2]) -> Sim {
    let (mut sim, log) = (empty_stage(&".".repeat(20)), &mut Log::new(Tick(0)));
    sim.join_party(at_tick(0), &PlayerSpec::default(), log).unwrap();
    let fusilier =
        |x| EnemySpec { kind: "fusilier".into(), at: Cell::new(x, 0), ..EnemySpec::default() };
    sim.place_enemies(at_tick(0), &columns.map(fusilier), log).unwrap();
    sim
}

/// Who starts an attack, of those who bid and whether each is behind the player.
fn winner(sim: &mut Sim, now: u32, bidders: &[(u32, bool)]) -> Option<u32> {
    let intent = |from_behind| Intent {
        attack: Some(AttackOrder { from_behind, ..ORDER }),
        ..Intent::default()
    };
    let intents: Vec<_> =
        bidders.iter().map(|&(id, behind)| (EnemyId(id), intent(behind))).collect();
    let mut log = Log::new(Tick(now));
    sim.grant_tokens(at_tick(now), &intents, &mut log);
    log.into_events().into_iter().find_map(|event| match event.kind {
        EventKind::Attack { id, .. } => Some(id.0),
        _ => None,
    })
}

#[test]
fn an_enemy_may_bid_on_the_very_tick_that_its_cooldown_ends() {
    let mut sim = stage([4, 8]);
    sim.world.edit(EnemyId(1), |enemy: &mut Enemy| enemy.ready[0] = Tick(50));
    assert_eq!([49, 50].map(|now| winner(&mut sim, now, &[(1, false)])), [None, Some(1)]);
}

#[test]
fn bids_rank_by_nearness_side_and_a_wait_that_outlives_a_second_of_silence() {
    let both = [(1, false), (2, false)];
    assert_eq!(winner(&mut stage([8, 4]), 30, &both), Some(2));
    assert_eq!(winner(&mut stage([8, 4]), 30, &[(1, false), (2, true)]), Some(1));
    for (last_bid, wins) in [(20, 1), (19, 2)] {
        let mut sim = stage([8, 4]);
        assert_eq!([10, last_bid].map(|now| winner(&mut sim, now, &[(1, false)])), [None; 2]);
        assert_eq!(winner(&mut sim, 30, &both), Some(wins));
    }
}
