//! Pulling: shooting an enemy past its threat threshold, to take it off someone who can bear it less.

use skyholm_content::{Kind, Mode, PartyRole};
use skyholm_core::Ticks;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::blow::Blow;
use super::kill_order;
use super::notes::Notes;
use crate::context::{SeatContext, health_share};

pub fn pull(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    if health_share(context.me) < context.rules().pull.above.0 {
        return None;
    }
    kill_order::fire_at_first(context, notes, context.rules().engage, |enemy| {
        notes.target_of(context, enemy).is_some_and(|target| should_relieve(context, target))
            && gun_can_turn(context, enemy)
    })
}

/// A tank takes enemies off everyone but another tank. A puller takes them off the weaker, and
/// leaves a tank what it can hold.
fn should_relieve(context: SeatContext<'_>, ally: &PlayerBody) -> bool {
    let rules = context.rules();
    let is_tanking = ally.kit(context.content).class.role() == PartyRole::Tank
        && health_share(ally) >= rules.tank.taunts_above.0;
    let is_weaker = health_share(ally) + rules.pull.margin.0 <= health_share(context.me);
    ally.id != context.me.id
        && !is_tanking
        && match context.kit().class.role() {
            PartyRole::Tank => true,
            PartyRole::Puller => is_weaker,
            PartyRole::Healer | PartyRole::Striker => false,
        }
}

pub fn can_be_turned(kind: &Kind) -> bool {
    !matches!(kind.selection, Mode::Scripted | Mode::None)
}

/// Whether a burst on every beat would meet a threshold within its window, from here.
fn gun_can_turn(context: SeatContext<'_>, enemy: &SeenEnemy) -> bool {
    let (kind, burst) = (&context.content[enemy.kind], Blow::burst(context));
    can_be_turned(kind)
        && kind.threat_modules(&context.content.rules).any(|module| {
            let bursts = module.window.0.div_ceil(Ticks::BEAT.0).min(context.me.ammo.into());
            burst.counts_for(&module)
                && module.covers(enemy.at.distance(context.me.at))
                && burst.amount.times(bursts as f32) >= module.threshold
        })
}
