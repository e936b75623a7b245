//! What one of the bot's own attacks would do to an enemy's threat modules.

use serde::{Deserialize, Serialize};
use skyholm_content::{AbilityForm, DamageKind, ThreatModule};
use skyholm_core::{Hp, Tick, Ticks};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use crate::context::SeatContext;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blow {
    pub when: Tick,
    pub amount: Hp,
    pub kind: DamageKind,
}

impl Blow {
    pub fn burst(context: SeatContext<'_>) -> Self {
        let kit = context.kit();
        let amount = kit.bullet_damage().times(kit.bullets().into());
        Self { when: context.view.now, amount, kind: kit.gun.kind }
    }

    /// The blow that a command aims at one enemy, and that enemy.
    pub fn of(context: SeatContext<'_>, command: Command) -> Option<(Self, &SeenEnemy)> {
        let (kit, when) = (context.kit(), context.view.now);
        let (blow, at) = match command {
            Command::Fire(at) => (Self::burst(context), at),
            Command::Melee(way) => (
                Self { when, amount: kit.blade(), kind: DamageKind::Melee },
                context.me.at.step(way),
            ),
            Command::Use(slot, at) => {
                let ability = kit.ability(slot)?;
                let is_shot = matches!(ability.form, AbilityForm::Shot { .. });
                let (amount, kind) = ability.damage.filter(|_| is_shot)?;
                (Self { when, amount, kind }, at)
            }
            _ => return None,
        };
        Some((blow, context.view.enemy_at(at)?))
    }

    pub fn kills(self, enemy: &SeenEnemy) -> bool {
        self.amount >= enemy.health + enemy.shield
    }

    pub fn counts_for(self, module: &ThreatModule<'_>) -> bool {
        module.kinds.is_none_or(|kinds| kinds.contains(&self.kind))
    }

    /// The module that it would fire, coming after the `earlier` ones.
    pub fn fires<'a>(
        self,
        context: SeatContext<'a>,
        enemy: &SeenEnemy,
        earlier: &[Self],
    ) -> Option<ThreatModule<'a>> {
        let distance = enemy.at.distance(context.me.at);
        context.content[enemy.kind].threat_modules(&context.content.rules).find(|module| {
            let age = |blow: &Self| self.when.since(blow.when);
            let counted = || {
                earlier.iter().filter(|blow| blow.counts_for(module) && age(blow) < module.window)
            };
            // A module that wants sustained fire may still fire a while after the last blow.
            let lingers = module.last_hit_at_most.unwrap_or(Ticks::ZERO);
            let is_sustained = module
                .first_hit_at_least
                .is_none_or(|least| counted().any(|blow| age(blow) + lingers >= least));
            let total = counted().map(|blow| blow.amount).sum::<Hp>() + self.amount;
            self.counts_for(module)
                && module.covers(distance)
                && is_sustained
                && total >= module.threshold
        })
    }
}
