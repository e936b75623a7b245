//! Every upgrade changes what happens, and builds differ in what they are good at.

use skyholm_content::{Build, DamageKind, Power, Tier};
use skyholm_core::{ActorId, Hp, Text};
use skyholm_protocol::event::{Event, EventKind, Gait};
use skyholm_seats::Seats;

use super::{CONTENT, play_bots, random_fight, start};

/// Two bots of a class play a random fight. Power is pinned, so that only the upgrades differ.
fn fight(seed: u64, class: &Text, upgrades: &[Text]) -> Vec<Event> {
    let mut setup = random_fight(seed, 2, 30);
    for player in &mut setup.players {
        (player.class, player.upgrades, player.power) =
            (Some(class.clone()), upgrades.to_vec(), Power::FULL);
    }
    let mut game = start(&setup);
    let mut bots = Seats::new(&game.players(), 0);
    let mut events = play_bots(&mut game, &mut bots, 250);
    events.retain(|event| {
        matches!(
            event.kind,
            EventKind::Move { .. } | EventKind::Damage { .. } | EventKind::Evidence { .. }
        )
    });
    events
}

#[test]
fn every_upgrade_changes_a_fight() {
    let (classes, list) = (&CONTENT.rules.party.classes, &CONTENT.rules.upgrades.list);
    assert!(list.len() >= 24);
    // Each rare one has a scenario.
    let mut unproven: Vec<_> = list.iter().filter(|upgrade| upgrade.tier != Tier::Rare).collect();
    for (seed, class) in (0..40).zip(classes.iter().cycle()) {
        if unproven.is_empty() {
            break;
        }
        let plain = fight(seed, &class.name, &[]);
        unproven.retain(|upgrade| {
            !upgrade.suits(class)
                || fight(seed, &class.name, std::slice::from_ref(&upgrade.name)) == plain
        });
    }
    assert!(unproven.is_empty(), "these changed nothing: {unproven:#?}");
}

#[test]
fn builds_deal_and_take_damage_differently() {
    let totals = |build: Build| {
        let list = CONTENT
            .rules
            .upgrades
            .list
            .iter()
            .filter(|upgrade| upgrade.build == build && upgrade.tier != Tier::Rare);
        let names: Vec<Text> = list.map(|upgrade| upgrade.name.clone()).collect();
        let (mut hardest_bullet, mut splash, mut softened) = (Hp::ZERO, Hp::ZERO, Hp::ZERO);
        let mut dashes = Vec::new();
        for event in (0..3).flat_map(|seed| fight(seed, &"ranger".into(), &names)) {
            match event.kind {
                EventKind::Move { how: Gait::Dash, .. } => dashes.push(event.tick),
                // The shock of a landing is mobility's own.
                EventKind::Damage { .. } if dashes.last() == Some(&event.tick) => {}
                EventKind::Damage { id: ActorId::Player(_), raw, dealt, .. }
                    if dealt.share_of(raw) > 0.5 =>
                {
                    softened += raw - dealt;
                }
                EventKind::Damage {
                    source: ActorId::Player(_),
                    kind: DamageKind::Perk,
                    raw,
                    ..
                } => splash += raw,
                EventKind::Damage {
                    source: ActorId::Player(_),
                    kind: DamageKind::Bullet,
                    raw,
                    ..
                } if raw.points() < 10.0 => {
                    hardest_bullet = hardest_bullet.max(raw);
                }
                _ => {}
            }
        }
        (hardest_bullet, splash, softened, dashes.len())
    };
    let [single, area, mobile, support] =
        [Build::SingleTarget, Build::Area, Build::Mobility, Build::Support].map(totals);
    assert!([area, mobile, support].iter().all(|other| single.0 > other.0));
    assert!([single, mobile, support].iter().all(|other| area.1 > other.1));
    assert!([single, area, support].iter().all(|other| mobile.3 > other.3));
    assert!([single, area, mobile].iter().all(|other| support.2 > other.2));
}
