//! What it would take to turn, provoke or outlast an enemy, in a few words.

use skyholm_content::{DamageKind, Module};
use skyholm_core::Ticks;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::tell::{Provocation, Tell};
use skyholm_protocol::view::SeenEnemy;

use crate::tui::play::state::Play;
use crate::tui::shared::wording;

/// Each is at most 27 columns.
pub fn lines(play: &Play, me: &PlayerBody, enemy: &SeenEnemy) -> Vec<String> {
    if enemy.is_unaware && enemy.watches.is_empty() {
        let blow =
            me.kit(play.content()).blade().times(play.content().rules.stealth.strike.damage.0);
        let left = enemy.health + enemy.shield;
        let outcome = if blow >= left {
            "kills it".to_owned()
        } else {
            format!("deals {}", wording::points(blow))
        };
        return vec![format!("a silent blade {outcome}")];
    }
    let Some(tell) = play.view().tells.iter().find(|tell| tell.id == enemy.id) else {
        return Vec::new();
    };
    let mut lines = provocation(play, me, enemy, tell);
    lines
        .extend(tell.chase_left.map(|left| format!("chases for {} s more", left.seconds().ceil())));
    lines
}

fn provocation(play: &Play, me: &PlayerBody, enemy: &SeenEnemy, tell: &Tell) -> Vec<String> {
    let is_wanted = |own: &&Provocation| {
        own.player == me.id && Some(own.module) == module_in_use(play, me, enemy)
    };
    let Some(own) = tell.provocations.iter().find(is_wanted) else {
        let is_after_me = play.scene().journal.targets.get(&enemy.id) == Some(&me.id);
        return (!is_after_me)
            .then(|| "no hit from here draws it".to_owned())
            .into_iter()
            .collect();
    };
    let amount = wording::points(own.amount.times(1.0 / me.kit(play.content()).threat()));
    let spread = (own.spread > Ticks::ZERO)
        .then(|| format!("if spread over {} s", own.spread.seconds().ceil()));
    let wait =
        own.turns_from.map(|from| from.since(play.view().now)).filter(|wait| *wait > Ticks::BEAT);
    let effect = match (own.turns_from, own.response) {
        (Some(_), _) => "draws it to you",
        (None, Some(_)) => "provokes it",
        (None, None) => return Vec::new(),
    };
    let lines = [
        Some(format!("{amount} damage {effect}")),
        spread,
        wait.map(|wait| format!("but not for {} s", wait.seconds().ceil())),
        own.response.map(|response| format!("then it {}", wording::response(response))),
    ];
    lines.into_iter().flatten().collect()
}

/// The one that counts their blade if the enemy is beside them, and else their gun.
fn module_in_use(play: &Play, me: &PlayerBody, enemy: &SeenEnemy) -> Option<Module> {
    let content = play.content();
    let weapon =
        if me.at.is_beside(enemy.at) { DamageKind::Melee } else { me.kit(content).gun.kind };
    let mut modules = content[enemy.kind].threat_modules(&content.rules);
    let found = modules.find(|module| {
        module.covers(me.at.distance(enemy.at))
            && module.kinds.is_none_or(|kinds| kinds.contains(&weapon))
    });
    found.map(|module| module.module)
}
