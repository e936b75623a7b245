//! An enemy that hurts its own side.

use std::collections::BTreeSet;

use skyholm_core::{ActorId, AttackId, EnemyId, Hp, Tick, Ticks};
use skyholm_protocol::event::EventKind;

use super::{Detector, close};
use crate::finding::{Finding, FindingKind, listed};
use crate::scene::{Enemy, Scene};

/// Hits further apart than this are separate findings.
const LULL: Ticks = Ticks(150);
const COST_OF_A_POINT: Ticks = Ticks(3);
const COST_OF_A_KILL: Ticks = Ticks(40);
/// Less than this, with nobody killed, is a scratch.
const LEAST_POINTS: f32 = 2.0;
/// Firing on allies is this many times worse than their walking into the blast.
const RECKLESSNESS: u32 = 2;
const MOST_NAMED: usize = 4;

#[derive(Default)]
pub struct FriendlyFire {
    /// The last attack that it committed with an ally in the marked cells.
    reckless: Option<AttackId>,
    episode: Option<Episode>,
}

#[derive(Default)]
struct Episode {
    from: Tick,
    to: Tick,
    victims: BTreeSet<EnemyId>,
    damage: Hp,
    kills: u32,
    was_reckless: bool,
}

impl Detector for FriendlyFire {
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding> {
        if let EventKind::Attack { attack, cells, .. } = event
            && !cells.is_empty()
            && scene.present().any(|ally| ally.id != enemy.id && cells.contains(&ally.at))
        {
            self.reckless = Some(*attack);
        }
        let EventKind::Damage { id: ActorId::Enemy(victim), dealt, health, attack, .. } = *event
        else {
            return None;
        };
        if victim == enemy.id || dealt == Hp::ZERO {
            return None;
        }
        let is_reckless = attack.is_some() && attack == self.reckless;
        let is_apart = self.episode.as_ref().is_some_and(|old| scene.now.since(old.to) > LULL);
        let ended = if is_apart { close(self, enemy) } else { None };
        self.reckless = self.reckless.or(attack.filter(|_| is_reckless));
        let episode = self.episode.get_or_insert(Episode { from: scene.now, ..Episode::default() });
        episode.to = scene.now;
        episode.was_reckless |= is_reckless;
        episode.victims.insert(victim);
        episode.damage += dealt;
        episode.kills += u32::from(health == Hp::ZERO);
        ended
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let &Episode { from, to, ref victims, damage, kills, was_reckless } =
            self.episode.as_ref()?;
        if kills == 0 && damage.points() < LEAST_POINTS {
            return None;
        }
        let cost = COST_OF_A_POINT.times(damage.points()) + COST_OF_A_KILL * kills;
        let (cost, fault) = if was_reckless {
            (cost * RECKLESSNESS, "; it attacked with an ally in the marked cells")
        } else {
            (cost, "")
        };
        let whom = match victims.len() {
            1 => format!("its ally {}", listed(victims)),
            ..=MOST_NAMED => format!("its allies {}", listed(victims)),
            many => format!("{many} of its allies"),
        };
        let toll = match kills {
            0 => String::new(),
            _ => format!(", and killed {kills}"),
        };
        Some(enemy.blame(
            FindingKind::FriendlyFire,
            (from, to),
            cost,
            format_args!("dealt {damage} damage to {whom}{toll}{fault}"),
        ))
    }
}
