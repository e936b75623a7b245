use std::sync::LazyLock;

use skyholm_content::TokenClass::{Heavy, Light, Special, Tiny};
use skyholm_content::{AttackSlot, Content, Difficulty, EnemySpec, PlayerSpec, TokenClass, Via};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, PlayerId, Seed, Tick};
use skyholm_protocol::body::Basis;
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{AttackOrder, Intent};
use skyholm_protocol::log::Log;

use super::{Bid, Distributor, Round, Token};
use crate::Sim;
use crate::components::Enemy;

static CONTENT: LazyLock<Content> = LazyLock::new(|| skyholm_content::shipped().content().unwrap());

const ORDER: AttackOrder = AttackOrder {
    slot: AttackSlot(0),
    target: PlayerId(1),
    aim: Cell::new(0, 0),
    basis: Basis::Seen,
    via: Via::Request,
    from_behind: false,
};

fn token(class: TokenClass, via: Via) -> Token {
    Token { enemy: EnemyId(1), class: Some(class), via, precision: false }
}

/// The rule that refuses each of these bids, made in order on tick 50.
fn refusals(
    difficulty: Difficulty,
    prepare: fn(&mut Distributor),
    tokens: &[Token],
) -> Vec<Option<TokenRule>> {
    let (rules, now) = (&CONTENT.rules.tokens, Tick(50));
    let limits = rules.limits.at(difficulty);
    let mut distributor = Distributor::new(limits);
    prepare(&mut distributor);
    let mut round = Round { rules, limits, now, held: Vec::new(), saved: 0.0 };
    let bid = |token| Bid { token, order: ORDER, since: now, strength: 1.0 };
    tokens.iter().map(|token| distributor.consider(&mut round, &bid(*token)).err()).collect()
}

#[test]
fn each_timer_binds_its_own_attacks_until_the_tick_that_it_ends() {
    let bids =
        [(Tiny, Via::Request), (Light, Via::Request), (Light, Via::Force), (Light, Via::Script)]
            .map(|(class, via)| token(class, via));
    let bound = |prepare| {
        refusals(Difficulty::Normal, prepare, &bids).iter().map(Option::is_some).collect::<Vec<_>>()
    };
    assert_eq!(bound(|it| it.protection_ends = Tick(51)), [true, true, true, false]);
    assert_eq!(bound(|it| it.freeze_ends = Tick(51)), [true, true, false, false]);
    assert_eq!(bound(|it| it.gap_ends = Tick(51)), [false, true, false, false]);
    assert_eq!(
        bound(|it| [it.protection_ends, it.freeze_ends, it.gap_ends] = [Tick(50); 3]),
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
        refusals(Difficulty::Normal, |it| it.bank = 4.0, &bids),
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
    let terrain = Terrain::from_rows(&[".".repeat(20)]).unwrap();
    let (mut sim, mut log) =
        (Sim::new(terrain, Vec::new(), Seed(1), Difficulty::Normal), Log::new(Tick(0)));
    let mut world = sim.at(&CONTENT, Tick(0), &mut log);
    world.join(&PlayerSpec::default()).unwrap();
    let fusilier =
        |x| EnemySpec { kind: "fusilier".into(), at: Cell::new(x, 0), ..EnemySpec::default() };
    world.place(&columns.map(fusilier)).unwrap();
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
    sim.at(&CONTENT, Tick(now), &mut log).grant_tokens(&intents);
    log.into_events().into_iter().find_map(|event| match event.kind {
        EventKind::Attack { id, .. } => Some(id.0),
        _ => None,
    })
}

#[test]
fn an_enemy_may_bid_on_the_very_tick_that_its_cooldown_ends() {
    let mut sim = stage([4, 8]);
    sim.actors.edit(EnemyId(1), |enemy: &mut Enemy| enemy.ready[0] = Tick(50));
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
