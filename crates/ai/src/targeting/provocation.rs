//! What it would take to set off each threat module, for the play screen.

use skyholm_aggro::selection::{Beliefs, Facts, TargetSelector, pulls};
use skyholm_content::{DamageKind, Mode, Module};
use skyholm_core::{Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::percept::AiContext;
use skyholm_protocol::tell::Provocation;
use skyholm_protocol::view::SeenEnemy;

use super::rules::{selection_rules, with_context};
use crate::blackboard::Recovery;

const FORESEEABLE: Ticks = Ticks(600);

/// Knows who is standing and nothing of where, so that nothing hidden goes into a tell.
struct Onlooker<'a>(AiContext<'a>);

impl Beliefs<PlayerId> for Onlooker<'_> {
    type Cause = ();

    fn players(&self) -> Vec<PlayerId> {
        self.0.party.iter().map(|player| player.id).collect()
    }

    fn ineligibility(&mut self, player: PlayerId) -> Option<()> {
        (!self.0.is_standing(player)).then_some(())
    }

    fn facts(&mut self, _: PlayerId) -> Facts {
        Facts::at(0.0)
    }
}

pub fn provocations(
    selector: &TargetSelector<PlayerId, Module, DamageKind>,
    world: AiContext<'_>,
    enemy: &SeenEnemy,
    recovery: Recovery,
) -> Vec<Provocation> {
    let (kind, rules, now) = (&world.content[enemy.kind], &world.content.rules, world.now);
    let can_be_turned = !matches!(kind.choosing(enemy.health).mode, Mode::Scripted | Mode::None);
    let response = |module| {
        let own = kind.recovery.as_ref().filter(|_| recovery.would_answer(kind, module, now))?;
        Some(own.response(recovery.count.wrapping_add(1), kind.phase(enemy.health), module))
    };
    with_context(
        (kind, enemy.health),
        rules,
        &selection_rules(rules),
        (now, enemy.id.0),
        |context| {
            let mut all = Vec::new();
            for player in world.party.iter().map(|player| player.id) {
                let is_rival = can_be_turned && selector.target() != Some(player);
                let rivals_pulls =
                    is_rival.then(|| pulls(selector, context, &mut Onlooker(world), player));
                for (place, module) in context.temperament.modules.iter().enumerate() {
                    let counted = selector.threat_table().counted(player, module, context.now);
                    let mut own = Provocation {
                        player,
                        module: module.name,
                        amount: module.threshold - counted.map_or(Hp::ZERO, |(amount, _)| amount),
                        spread: module.first_hit_at_least.map_or(Ticks::ZERO, Into::into),
                        turns_from: None,
                        response: response(module.name),
                    };
                    if let Some(pull) = rivals_pulls.as_ref().map(|pulls| pulls[place]) {
                        // A script may name its target for good.
                        let from = Some(Tick::from(pull.from))
                            .filter(|from| from.since(now) <= FORESEEABLE);
                        (own.amount, own.spread, own.turns_from) =
                            (pull.amount, pull.spread.into(), from);
                    } else if module.ignores_current_target && world.party.len() > 1 {
                        continue;
                    }
                    all.push(own);
                }
            }
            all
        },
    )
}
