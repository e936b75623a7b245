//! Breaking sight: only an enemy's own sight permits aimed fire, and a hidden player scores less.

use skyholm_content::{Class, Lever};
use skyholm_core::Cell;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::notes::Notes;
use crate::context::{SeatContext, health_share};
use crate::{movement, nearby};

/// Hurt, it makes for a cell that the shooters who are after it cannot see, and reloads there.
pub fn break_sight(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let (rules, terrain) = (&context.rules().hiding, &context.view.terrain);
    if health_share(context.me) >= rules.below.0
        || context.is_pressed()
        || !context.may_use(Lever::BreakSight)
    {
        return None;
    }
    let is_shooting_at_it = |enemy: &&SeenEnemy| {
        let kind = &context.content[enemy.kind];
        // A boss senses through rock.
        kind.shoots()
            && kind.class != Class::Boss
            && notes.target_of(context, enemy).is_some_and(|target| target.id == context.me.id)
    };
    let shooters: Vec<_> = context.view.enemies.iter().filter(is_shooting_at_it).collect();
    let is_hidden = |cell: Cell| shooters.iter().all(|enemy| !terrain.sees(enemy.at, cell));
    if shooters.is_empty() {
        None
    } else if is_hidden(context.me.at) {
        context.allowed(Command::Reload)
    } else {
        movement::safe_step(context, nearby::step_towards(context, rules.steps.into(), is_hidden)?)
    }
}
