//! Saving, loading and the order in which things are stored change nothing.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use skyholm_content::{Action, DamageKind};
use skyholm_core::{EnemyId, Hp, PlayerId, Stream};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::{Event, EventKind};
use skyholm_seats::Seats;

use super::{play_bots, random_fight, seeded, start};
use crate::Game;

proptest! {
    #![proptest_config(seeded(24))]

    /// The copy also starts with cold caches, and its entities spawned in another order.
    #[test]
    fn a_game_saved_at_any_tick_plays_on_the_same(seed: u64, players in 1_usize..=4, saved_at in 0_u32..300) {
        let mut straight = start(&random_fight(seed, players, 16));
        let mut bots = Seats::new(&straight.players(), 0);
        play_bots(&mut straight, &mut bots, saved_at);

        let mut saved: serde_json::Value = serde_json::from_str(&serde_json::to_string(&straight).unwrap()).unwrap();
        for list in ["players", "enemies", "projectiles"] {
            let entities = saved["stage"]["sim"]["world"][list].as_array_mut().unwrap();
            entities.shuffle(&mut Stream::seed_from_u64(seed));
        }
        let mut loaded: Game = skyholm_core::from_tree(&saved).unwrap();
        prop_assert_eq!(loaded.hash(), straight.hash());

        let replayed = play_bots(&mut loaded, &mut bots.clone(), 150);
        prop_assert_eq!(replayed, play_bots(&mut straight, &mut bots, 150));
        prop_assert_eq!(loaded.hash(), straight.hash());
    }

    #[test]
    fn the_order_of_equal_hits_on_one_tick_changes_no_target(seed: u64, order in Just(vec![1, 2, 3, 4]).prop_shuffle()) {
        let mut setup = random_fight(seed, 4, 6);
        // Whoever breaks a shield's generator really does deal less than those who come after.
        let kinds = ["fusilier", "skitter", "lancer", "puffball", "duelist", "behemoth"];
        for (enemy, kind) in setup.enemies.iter_mut().zip(kinds) {
            (enemy.kind, enemy.invulnerable) = (kind.into(), true);
        }
        let selections = |order: &[u32]| -> Vec<Event> {
            let hit = |player: u32, enemy| {
                let action = Action::Hit { enemy: EnemyId(enemy), amount: Hp::try_from(8.0).unwrap(), kind: DamageKind::Bullet };
                Intervention::Player(PlayerId(player), action)
            };
            let volley = order.iter().flat_map(|&player| (1..=6).map(move |enemy| hit(player, enemy))).collect();
            let (mut game, volley) = (start(&setup), Input { interventions: volley, ..Input::default() });
            let events = (0..120).flat_map(|tick| game.step(&if tick % 40 == 5 { volley.clone() } else { Input::default() }));
            events.filter(|event| matches!(event.kind, EventKind::Select { .. })).collect()
        };
        let in_order = selections(&[1, 2, 3, 4]);
        prop_assert!(!in_order.is_empty());
        prop_assert_eq!(selections(&order), in_order);
    }
}
