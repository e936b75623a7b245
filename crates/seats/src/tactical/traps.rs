//! Recovery traps: an enemy whose threat module fires may block, counter or escalate.
//!
//! The bot counts its own damage against each threshold. It gets round a trap with another target
//! or another weapon, and failing that it spaces its blows out.

use skyholm_content::{Lever, Opening, Response, Usage};
use skyholm_core::Ticks;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::blow::Blow;
use super::notes::Notes;
use crate::context::{SeatContext, health_share};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trap {
    /// The blows that follow are mostly wasted.
    Block,
    /// An attack that reaches this bot, whatever the tokens say.
    Counter,
    /// The enemy, or its allies, grow more dangerous.
    Escalation,
}

/// What this attack would set off. A kill sets off nothing, and nor does a recovery on cooldown.
pub fn sprung_by(context: SeatContext<'_>, notes: &Notes, attack: Command) -> Option<Trap> {
    let (blow, enemy) = Blow::of(context, attack)?;
    let (kind, note) = (&context.content[enemy.kind], notes.of(enemy)?);
    let recovery = kind.recovery.as_ref()?;
    let module = blow.fires(context, enemy, &note.blows)?.module;
    if blow.kills(enemy) || blow.when < note.recovery_ready || recovery.ignores.contains(&module) {
        return None;
    }
    let counter_reaches = kind
        .kit(Usage::Counter)
        .any(|(_, counter)| counter.reaches(&context.view.terrain, enemy.at, context.me.at));
    match recovery.response(note.recoveries.wrapping_add(1), kind.phase(enemy.health), module) {
        Response::Flight => None,
        Response::Hasten { .. } | Response::Unleash | Response::Rally { .. } => {
            Some(Trap::Escalation)
        }
        Response::Blink { cuts, .. } if cuts > Ticks::ZERO => Some(Trap::Escalation),
        _ if counter_reaches => Some(Trap::Counter),
        Response::BlockCounter { .. } | Response::StanceSwap { .. } => Some(Trap::Block),
        Response::DodgeCounter | Response::Reposition { .. } | Response::Blink { .. } => None,
    }
}

/// Whether to let the earlier blows age first. Waiting is no use if this one alone is enough.
pub fn must_hold(context: SeatContext<'_>, notes: &Notes, attack: Command) -> bool {
    let rules = &context.rules().traps;
    let wary_at = match sprung_by(context, notes, attack) {
        Some(Trap::Counter) => rules.counter,
        Some(Trap::Escalation) if is_bait(context, attack) => return false,
        Some(Trap::Escalation) => rules.escalation,
        Some(Trap::Block) | None => return false,
    };
    health_share(context.me) <= wary_at.0
        && Blow::of(context, attack)
            .is_some_and(|(blow, enemy)| blow.fires(context, enemy, &[]).is_none())
}

/// A boss that is open to being starved has to be provoked first.
fn is_bait(context: SeatContext<'_>, attack: Command) -> bool {
    context.may_use(Lever::Weakness)
        && Blow::of(context, attack)
            .is_some_and(|(_, enemy)| enemy.opening == Some(Opening::Starved))
}

/// The blade, on the weakest enemy that it is no trap for. Else the gun at point blank, if that is
/// none, reloading if it must; else the blade after all.
pub fn melee(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let at = context.me.at;
    let mut beside: Vec<_> = context
        .view
        .enemies
        .iter()
        .filter(|it| context.view.terrain.melee_clear(at, it.at))
        .collect();
    beside.sort_by_key(|enemy| enemy.health);
    let cuts =
        || beside.iter().filter_map(|it| context.allowed(Command::Melee(at.bearing(it.at)?)));
    let shots = beside.iter().filter_map(|enemy| context.allowed(Command::Fire(enemy.at)));
    cuts()
        .chain(shots)
        .find(|attack| sprung_by(context, notes, *attack).is_none())
        .or_else(|| {
            let is_safe =
                |it: &&SeenEnemy| sprung_by(context, notes, Command::Fire(it.at)).is_none();
            context
                .allowed(Command::Reload)
                .filter(|_| context.me.ammo == 0 && beside.iter().any(is_safe))
        })
        .or_else(|| cuts().find(|cut| !must_hold(context, notes, *cut)))
}

/// Whether an enemy is within reach of its blade.
pub fn is_in_melee(context: SeatContext<'_>) -> bool {
    context.view.enemies.iter().any(|it| context.view.terrain.melee_clear(context.me.at, it.at))
}
