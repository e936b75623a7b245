//! The three ways in which an actor changes cell.

use skyholm_core::{ActorId, Cell, PlayerId, Tick};
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{Body, Locomotion, Player};
use crate::systems::enemies::attacks::cancel_attack;
use crate::systems::players::chores::interrupt_chore;
use crate::systems::senses::stimuli::notify;
use crate::systems::vehicles::seats::unseat;
use crate::world::World;

/// Moves an actor that did not ask to move, and interrupts whatever it was doing.
pub fn displace(world: &mut World, log: &mut Log, env: Env<'_>, who: ActorId, to: Cell, how: Gait) {
    match who {
        ActorId::Enemy(id) => {
            cancel_attack(world, log, env, id);
            notify(world, id, Stimulus::Displaced);
        }
        ActorId::Player(id) => interrupt_chore(world, log, id),
    }
    move_actor(world, log, env, who, to, how);
}

/// By themselves, and so out of any vehicle.
pub fn move_actor(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: ActorId,
    to: Cell,
    how: Gait,
) {
    unseat(world, log, env, id);
    carry_actor(world, log, env.now, id, to, how);
}

/// A rider keeps their seat.
pub fn carry_actor(world: &mut World, log: &mut Log, now: Tick, id: ActorId, to: Cell, how: Gait) {
    let Some(from) = world.relocate(id, to) else { return };
    world.edit(id, |locomotion: &mut Locomotion| locomotion.last_moved = now);
    log.push(EventKind::Move { id, from, to, how });
}

/// A player faces their last attack or step.
pub fn face(world: &mut World, id: PlayerId, from: Cell, to: Cell) {
    if let Some(facing) = from.bearing(to) {
        world.edit(id, |body: &mut Body| body.facing = facing);
    }
}

/// For a move of the player's own making.
pub fn note_move(world: &mut World, now: Tick, id: PlayerId, from: Cell, to: Cell) {
    world.edit(id, |player: &mut Player| player.last_moved = Some(now));
    face(world, id, from, to);
}
