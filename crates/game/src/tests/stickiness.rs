//! Nobody is outscored within seven seconds, in any utility profile.

use std::cell::Cell as Counter;
use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use skyholm_content::{Content, Kind, Mode, Power, Profile, StickinessOverride};
use skyholm_core::Ticks;
use skyholm_protocol::decision::Reason;
use skyholm_protocol::event::EventKind;
use skyholm_seats::Seats;

use super::{CONTENT, play_bots, random_fight, seeded};
use crate::Game;

fn everyone_using(profile: Profile) -> Arc<Content> {
    let mut content = Content::clone(&CONTENT);
    for kind in CONTENT.kinds() {
        content.put_kind(Kind {
            selection: Mode::Utility(profile),
            stickiness: StickinessOverride::default(),
            ..kind.clone()
        });
    }
    Arc::new(content)
}

#[test]
fn nobody_is_outscored_within_seven_seconds() {
    for profile in [Profile::Default, Profile::Melee, Profile::Power] {
        let (content, outscored) = (everyone_using(profile), Counter::new(0));
        let check = |(seed, powers): (u64, [f32; 4])| {
            let mut setup = random_fight(seed, 4, 10);
            for (player, power) in setup.players.iter_mut().zip(powers) {
                (player.power, player.invulnerable) = (Power(power), true);
            }
            setup.enemies.iter_mut().for_each(|enemy| enemy.invulnerable = true);
            let mut game = Game::start(content.clone(), &setup).unwrap().0;
            let mut bots = Seats::new(&game.players(), 0);
            let mut switched = BTreeMap::new();
            for event in play_bots(&mut game, &mut bots, 400) {
                if let EventKind::Select { id, selection } = &event.kind
                    && selection.is_switch()
                    && let Some(before) = switched.insert(*id, event.tick)
                    && selection.reason == Reason::Outscored
                {
                    prop_assert!(event.tick.since(before) > Ticks(70), "{event:?}");
                    outscored.set(outscored.get() + 1);
                }
            }
            Ok(())
        };
        TestRunner::new(seeded(12))
            .run(&(any::<u64>(), prop::array::uniform4(0.0_f32..=100.0)), check)
            .unwrap();
        assert!(outscored.get() >= 20, "{profile}: only {outscored:?} were ever outscored");
    }
}
