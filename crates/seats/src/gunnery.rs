//! Whom to attack from where one stands, and with what.

use skyholm_content::Class;
use skyholm_core::{EnemyId, Hp, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::turn::Turn;

// Targets rank by distance, and these make one count as nearer or further than it is.
const MENACES_ALLY: Metres = Metres(-16.0);
const SHIELDS_OTHERS: Metres = Metres(-12.0);
const WELL_GUARDED: Metres = Metres(14.0);

impl<'a> Turn<'a> {
    /// The sword, on the weakest enemy that it reaches.
    pub fn strike(self) -> Option<Command> {
        let at = self.me.at;
        let beside = self.view.enemies.iter().filter(|it| self.view.terrain.melee_clear(at, it.at));
        let weakest = beside.min_by_key(|enemy| enemy.health)?;
        self.allowed(Command::Melee(at.bearing(weakest.at)?))
    }

    /// A burst at the most pressing enemy in `range` with a clear shot, or a reload for it.
    pub fn shoot(self, range: Metres) -> Option<Command> {
        let (at, range) = (self.me.at, range.min(self.gun_range()));
        let mut targets: Vec<_> =
            self.view.enemies.iter().filter(|enemy| enemy.at.is_within(range, at)).collect();
        targets.retain(|enemy| self.spares_the_party(enemy.at));
        targets.sort_by(|a, b| self.remoteness(a).total_cmp(&self.remoteness(b)));
        let target = targets.into_iter().find(|it| self.view.terrain.shot_clear(at, it.at))?;
        self.allowed(Command::Fire(target.at)).or_else(|| self.allowed(Command::Reload))
    }

    /// The enemy that a person's escort should try to draw off them, apart from those `tried`.
    pub fn menace_to(
        self,
        leader: &PlayerBody,
        range: Metres,
        tried: &[EnemyId],
    ) -> Option<&'a SeenEnemy> {
        let at = self.me.at;
        let menaces = self.proper_enemies().filter(|enemy| {
            let is_engaged = !self.is_fresh(enemy) && !tried.contains(&enemy.id);
            enemy.aiming.map_or(is_engaged, |(target, _)| target == leader.id)
                && enemy.at.is_within(range, at)
                && self.view.terrain.shot_clear(at, enemy.at)
        });
        menaces.min_by_key(|enemy| (enemy.aiming.is_none(), enemy.at.gap(at)))
    }

    /// Those in sight that are more than fodder.
    pub fn proper_enemies(self) -> impl Iterator<Item = &'a SeenEnemy> {
        self.view.enemies.iter().filter(move |enemy| self.content[enemy.kind].class > Class::Fodder)
    }

    /// Unhurt, and not attacking.
    pub fn is_fresh(self, enemy: &SeenEnemy) -> bool {
        let kind = &self.content[enemy.kind];
        let shield = kind.shield.map_or(Hp::ZERO, |shield| shield.strength);
        enemy.aiming.is_none() && enemy.health + enemy.shield >= kind.health + shield
    }

    /// Whatever attack can be made without a step.
    pub fn fire_at_will(self) -> Option<Command> {
        self.strike().or_else(|| self.shoot(self.gun_range())).or_else(|| self.top_up())
    }

    /// Reloads a rifle that is half empty, if nobody is in sight.
    pub fn top_up(self) -> Option<Command> {
        let low = self.me.ammo <= self.kit().bursts() / 2 && self.view.enemies.is_empty();
        self.allowed(Command::Reload).filter(|_| low || self.me.ammo == 0)
    }

    fn remoteness(self, enemy: &SeenEnemy) -> f32 {
        let behind_shield = self.content[enemy.kind].front_shield.is_some_and(|shield| {
            enemy.front_shield && enemy.facing.cone_holds(shield.arc, enemy.at, self.me.at)
        });
        let biases = [
            (enemy.aiming.is_some_and(|(target, _)| target != self.me.id), MENACES_ALLY),
            (!enemy.links.is_empty(), SHIELDS_OTHERS),
            (enemy.shielded || behind_shield, WELL_GUARDED),
        ];
        let bias: f32 = biases.iter().filter(|(holds, _)| *holds).map(|(_, bias)| bias.0).sum();
        enemy.at.distance(self.me.at).0 + bias
    }
}
