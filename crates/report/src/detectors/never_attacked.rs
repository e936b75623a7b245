//! An enemy that has its target in sight and in reach, and does not attack.

use skyholm_core::{Metres, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::event::EventKind;

use super::{Detector, close};
use crate::finding::{Finding, FindingKind};
use crate::scene::{Enemy, Scene};

/// The chance that an enemy may let pass before its first attack.
const PATIENCE: Ticks = Ticks(100);
/// And between attacks, which has to outlast a slow weapon's cooldown.
const PATIENCE_BETWEEN_ATTACKS: Ticks = Ticks(250);
/// Chances further apart than this belong to different fights.
const LULL: Ticks = Ticks(150);
const SHOOTING_RANGE: Metres = Metres(20.0);
/// A target that has moved this lately may be outrunning it.
const ON_THE_MOVE: Ticks = Ticks(20);

const SHOOTING: [BehaviourName; 3] =
    [BehaviourName::Fight, BehaviourName::Bombard, BehaviourName::VehicleFight];
const STRIKING: [BehaviourName; 3] =
    [BehaviourName::MeleeCharge, BehaviourName::Berserk, BehaviourName::SwarmAttack];

#[derive(Default)]
pub struct NeverAttacked(Option<Episode>);

struct Episode {
    from: Tick,
    to: Tick,
    /// How much of that time it could have attacked.
    chance: Ticks,
    target: PlayerId,
    nearest: Metres,
    had_attacked: bool,
}

/// Whom it could attack now, and how far off they are.
fn chance(enemy: &Enemy, scene: &Scene) -> Option<(PlayerId, Metres)> {
    let (id, target) = scene.target_of(enemy).filter(|(id, _)| enemy.in_sight.contains(id))?;
    if scene.now < enemy.stunned_until || scene.waits_its_turn(enemy) {
        return None;
    }
    let (distance, hold) = (enemy.at.distance(target.at), enemy.holds_for(scene.now));
    let is_in_position = matches!(hold, Some(HoldPurpose::Lane | HoldPurpose::Token));
    let is_beside =
        enemy.at.is_beside(target.at) && (enemy.is_in(&STRIKING) || enemy.is_in(&SHOOTING));
    let could_line_up = enemy.is_in(&SHOOTING)
        && distance <= SHOOTING_RANGE
        && scene.now >= enemy.rooted_until
        && hold != Some(HoldPurpose::Queue)
        && !scene.is_lately(target.moved, ON_THE_MOVE);
    (is_in_position || is_beside || could_line_up).then_some((id, distance))
}

impl Detector for NeverAttacked {
    fn note(&mut self, enemy: &Enemy, _: &Scene, event: &EventKind) -> Option<Finding> {
        if matches!(event, EventKind::Attack { .. }) { close(self, enemy) } else { None }
    }

    fn sample(&mut self, enemy: &Enemy, scene: &Scene, span: Ticks) -> Option<Finding> {
        let (target, distance) = chance(enemy, scene)?;
        let from = Tick(scene.now.0.saturating_sub(span.0));
        let is_new_fight = self.0.as_ref().is_some_and(|old| from.since(old.to) > LULL);
        let ended = if is_new_fight { close(self, enemy) } else { None };
        let episode = self.0.get_or_insert(Episode {
            from,
            to: from,
            chance: Ticks::ZERO,
            target,
            nearest: distance,
            had_attacked: enemy.has_attacked,
        });
        (episode.to, episode.target) = (scene.now, target);
        episode.chance += span;
        episode.nearest = episode.nearest.min(distance);
        ended
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let &Episode { from, to, chance, target, nearest, had_attacked } = self.0.as_ref()?;
        let (patience, lapse) = if had_attacked {
            (PATIENCE_BETWEEN_ATTACKS, "did not attack again in that time")
        } else {
            (PATIENCE, "never attacked in that time")
        };
        (chance >= patience).then(|| {
            enemy.blame(
                FindingKind::NeverAttacked,
                (from, to),
                chance,
                format_args!("faced {target} for {chance}, from as near as {nearest}, and {lapse}"),
            )
        })
    }
}
