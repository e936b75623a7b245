//! Whatever an enemy is doing, a stun, its death or the loss of its target leaves nothing behind.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use skyholm_content::{Action, DamageKind, Edit, Effect};
use skyholm_core::{EnemyId, Hp, PlayerId, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::Posture;
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::snapshot::{EnemyView, Snapshot};
use skyholm_seats::Seats;

use super::{bot_input, random_fight, seeded, start};
use crate::Game;

/// Each behaviour is interrupted at most this often in one fight, at ticks this far apart.
const TRIES: (u32, u32) = (2, 3);

fn after(game: &Game, intervention: Intervention, ticks: u32) -> Snapshot {
    let mut game = game.clone();
    game.step(&Input { interventions: vec![intervention], ..Input::default() });
    (1..ticks).for_each(|_| drop(game.step(&Input::default())));
    game.inspect()
}

/// What an enemy holds in the world. A projectile lives on its own, and is not counted.
fn holdings(world: &Snapshot, id: EnemyId) -> Vec<&'static str> {
    let body = world.enemy(id).map(|enemy| &enemy.body);
    let is_flying = |attack| world.projectiles.iter().any(|(flying, _)| *flying == attack);
    let held = [
        ("a claim", world.claims.iter().any(|(_, owner)| *owner == id)),
        (
            "a token",
            world
                .distributors
                .iter()
                .flat_map(|tokens| &tokens.held)
                .any(|(owner, ..)| *owner == id),
        ),
        (
            "a bid",
            world
                .distributors
                .iter()
                .flat_map(|tokens| &tokens.waiting)
                .any(|(owner, ..)| *owner == id),
        ),
        ("a link", world.enemies.iter().any(|ward| ward.body.shielded_by == Some(id))),
        (
            "a cue",
            world.telegraphs.iter().any(|cue| cue.attacker == Some(id) && !is_flying(cue.attack)),
        ),
        ("an attack", body.is_some_and(|body| body.windup.is_some())),
        ("a blink's cue", body.is_some_and(|body| body.blinking.is_some())),
        ("a posture", body.is_some_and(|body| body.posture != Posture::Upright)),
    ];
    held.into_iter().filter(|(_, holds)| *holds).map(|(what, _)| what).collect()
}

fn interrupt(game: &Game, enemy: &EnemyView, by: PlayerId) -> Result<(), TestCaseError> {
    let (id, stack, nothing) = (enemy.body.id, &enemy.mind.stack, Vec::<&str>::new());
    let stun =
        Intervention::World(Edit::Afflict { who: id.into(), effect: Effect::Stun(Ticks(20)) });
    prop_assert_eq!(
        &holdings(&after(game, stun, 1), id),
        &nothing,
        "{} stunned in {:?}",
        id,
        stack
    );

    let kill =
        Action::Hit { enemy: id, amount: Hp::try_from(10_000.0).unwrap(), kind: DamageKind::Perk };
    let world = after(game, Intervention::Player(by, kill), 1);
    prop_assert!(
        world.enemy(id).is_none()
            && world.enemies.iter().all(|other| !other.body.links.contains(&id))
    );
    prop_assert_eq!(&holdings(&world, id), &nothing, "{} killed in {:?}", id, stack);

    if let Some(target) = enemy.mind.target {
        for loss in [Action::Leave, Action::Down] {
            let world = after(game, Intervention::Player(target, loss), 1);
            let Some(EnemyView { body, mind }) = world.enemy(id) else { continue };
            let tokens = world
                .distributors
                .iter()
                .filter(|tokens| tokens.player == target)
                .flat_map(|tokens| &tokens.held);
            prop_assert!(
                mind.target != Some(target)
                    && body.windup.is_none_or(|windup| windup.target != target)
                    && tokens.count() == 0,
                "{id} lost {target} in {stack:?}"
            );
            let is_its_way = |cell| mind.goal.is_some_and(|goal| goal.contains(cell));
            prop_assert!(
                world.claims.iter().all(|(cell, owner)| *owner != id || is_its_way(*cell))
            );
        }
    }
    Ok(())
}

#[test]
fn no_interruption_leaves_a_claim_token_link_or_cue() {
    let covered = RefCell::new(BTreeSet::<BehaviourName>::new());
    let check = |(seed, players, offset): (u64, usize, u32)| {
        let mut game = start(&random_fight(seed, players, 24));
        let mut bots = Seats::new(&game.players(), 0);
        let mut tries = BTreeMap::new();
        for tick in 0..300 {
            game.step(&bot_input(&game, &mut bots));
            let world = game.inspect();
            let Some(by) = world.players.iter().find(|player| player.is_standing()) else { break };
            for enemy in world.enemies.iter().filter(|_| (tick + offset) % TRIES.1 == 0) {
                let count = tries
                    .entry((enemy.mind.stack.clone(), enemy.body.windup.map(|windup| windup.phase)))
                    .or_insert(0);
                if *count < TRIES.0 {
                    *count += 1;
                    interrupt(&game, enemy, by.id)?;
                    covered.borrow_mut().extend(&enemy.mind.stack);
                }
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(24)).run(&(any::<u64>(), 1_usize..=4, 0..TRIES.1), check).unwrap();
    assert!(covered.borrow().len() >= 45, "too few behaviours were caught in the act: {covered:?}");
}
