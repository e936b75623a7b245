//! Scenario scripts and experiments. They may do anything, so they take the whole [`Sim`]. One
//! that names a departed actor does nothing.

use skyholm_content::{AbilityForm, AbilitySlot, Action, Content, Edit, EnemySpec, PlayerSpec};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::body::{Stance, Status};
use skyholm_protocol::command::{Command, Intervention};
use skyholm_protocol::event::Gait;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::vehicle::Helm;

use crate::components::{Body, Player};
use crate::queries::spatial::nearest_free_cell;
use crate::systems::combat::crates::break_crate;
use crate::systems::combat::damage::{Hit, apply_hit};
use crate::systems::combat::effects::{add_status, apply_effect, uncloak};
use crate::systems::movement::displace;
use crate::systems::players::chores::interrupt_chore;
use crate::systems::players::commands::{run_command, step_player};
use crate::systems::players::health::down_player;
use crate::systems::senses::stimuli::notify;
use crate::systems::stage::party::{join_party, leave_party, rejoin_party};
use crate::systems::stage::spawning::place_enemies;
use crate::systems::vehicles::driving::steer;
use crate::world::World;
use crate::{Env, Sim};

pub fn intervene(sim: &mut Sim, log: &mut Log, env: Env<'_>, interventions: &[Intervention]) {
    for intervention in interventions {
        match intervention {
            Intervention::Player(id, action) => run_action(sim, log, env, *id, *action),
            Intervention::World(edit) => apply_edit(sim, log, env, edit),
            // The game has seen to it before the tick began.
            Intervention::Retune(_) => {}
            Intervention::Return(was) => {
                rejoin_party(&mut sim.world, &sim.ground.terrain, &mut sim.fog, log, env, was);
            }
        }
    }
    for id in sim.world.player_ids() {
        continue_walk(&mut sim.world, &sim.ground.terrain, log, env, id);
    }
}

fn run_action(sim: &mut Sim, log: &mut Log, env: Env<'_>, id: PlayerId, action: Action) {
    let Sim { world, ground, aftermath, objective, .. } = sim;
    let Some(body) = world.body(id) else { return };
    let (player, at, now) = (id, body.at, env.now);
    let crawls = env.content.rules.party.crawl.is_some();
    let able =
        body.is_standing() || crawls && matches!(action, Action::Step(_) | Action::Decoy { .. });
    match action {
        Action::Leave => leave_party(world, log, env, id),
        _ if !able => {}
        Action::Down => down_player(world, log, env, id),
        Action::Walk { to } => plan_walk(world, &ground.terrain, id, at, to),
        Action::Face(facing) => {
            world.edit(id, |body: &mut Body| body.facing = facing);
        }
        Action::Cloak { seconds } => {
            add_status(world, log, env, id.into(), Status::Cloaked, now + seconds);
        }
        Action::Taunt { enemy, seconds } => {
            notify(world, enemy, Stimulus::Taunted { player, at, until: now + seconds });
        }
        Action::Script { enemy, seconds } => {
            notify(world, enemy, Stimulus::Scripted { player, at, until: now + seconds });
        }
        Action::Hit { enemy, amount, kind } => {
            if world.body(enemy).is_some() {
                uncloak(world, log, now, id.into());
                let hit = Hit { traced: false, ..Hit::new(id.into(), at, amount, kind) };
                apply_hit(world, &ground.terrain, aftermath, log, env, enemy.into(), &hit);
            }
        }
        Action::Afflict { enemy, effect } => {
            apply_effect(world, &ground.terrain, log, env, enemy.into(), effect, at);
        }
        Action::Drive { heading, seconds } => {
            steer(world, id, Helm::Ahead(heading), now + seconds);
        }
        _ => {
            if let Some(command) = as_command(world, env.content, id, at, action) {
                run_command(world, ground, aftermath, objective, log, env, id, command);
            }
        }
    }
}

/// The command that an action stands for, if a player could give it.
fn as_command(
    world: &World,
    content: &Content,
    id: PlayerId,
    own_cell: Cell,
    action: Action,
) -> Option<Command> {
    let class = content.class_of(&world.get::<Player>(id)?.class);
    // The class's first ability of some form. With none, the command is refused.
    let ability = |is_wanted: fn(AbilityForm) -> bool| {
        let found = class.slots().find(|(_, ability)| is_wanted(ability.form));
        found.map_or(AbilitySlot(u8::MAX), |(slot, _)| slot)
    };
    let sticky = ability(|form| matches!(form, AbilityForm::Grenade { sticky: true, .. }));
    let taunt = ability(|form| matches!(form, AbilityForm::Taunt { .. }));
    Some(match action {
        Action::Step(facing) => Command::Step(facing),
        Action::Fire { at } => Command::Fire(at),
        Action::FireAt { enemy } => Command::Fire(world.cell_of(enemy)?),
        Action::Use { ability, at } => Command::Use(ability, at.unwrap_or(own_cell)),
        Action::Choose(place) => Command::Choose(place),
        Action::Throw { at } => Command::Use(sticky, at),
        Action::ThrowAt { enemy } => Command::Use(sticky, world.cell_of(enemy)?),
        Action::Melee(facing) => Command::Melee(facing),
        Action::Reload => Command::Reload,
        Action::Dash(facing) => Command::Dash(facing),
        Action::Brace => Command::Brace,
        Action::Sneak => Command::Stance(Stance::Sneaking),
        Action::Stand => Command::Stance(Stance::Upright),
        Action::Decoy { at } => Command::Decoy(at),
        Action::Wield(place) => Command::Wield(place),
        Action::TauntAround => Command::Use(taunt, own_cell),
        Action::Revive { player } => Command::Revive(player),
        Action::Mount { vehicle } => Command::Mount(vehicle),
        Action::Dismount => Command::Dismount,
        Action::UseBeacon => Command::UseBeacon,
        Action::Leave
        | Action::Down
        | Action::Walk { .. }
        | Action::Face(_)
        | Action::Cloak { .. }
        | Action::Taunt { .. }
        | Action::Script { .. }
        | Action::Hit { .. }
        | Action::Afflict { .. }
        | Action::Drive { .. } => return None,
    })
}

fn apply_edit(sim: &mut Sim, log: &mut Log, env: Env<'_>, edit: &Edit) {
    let Sim { world, ground, fog, aftermath, objective, .. } = sim;
    let terrain = &*ground.terrain;
    match *edit {
        Edit::Join(ref spec) => {
            let spec = PlayerSpec { at: room_near(world, terrain, spec.at), ..spec.clone() };
            join_party(world, terrain, fog, log, env, &spec).ok();
        }
        Edit::Spawn(ref spec) => {
            let spec = EnemySpec { at: room_near(world, terrain, spec.at), ..spec.clone() };
            place_enemies(world, terrain, log, env, &[spec]).ok();
        }
        Edit::Place { who, at } => {
            if terrain.is_walkable(at) && world.is_vacant(at) {
                displace(world, log, env, who, at, Gait::Placed);
            }
        }
        Edit::Afflict { who, effect } => {
            if let Some(body) = world.body(who) {
                apply_effect(world, terrain, log, env, who, effect, body.at.step(body.facing));
            }
        }
        Edit::Hurt { who, amount, kind } => {
            if let Some(at) = world.cell_of(who) {
                let hit = Hit { traced: false, ..Hit::new(who, at, amount, kind) };
                apply_hit(world, terrain, aftermath, log, env, who, &hit);
            }
        }
        Edit::BreakCrate { at } => break_crate(ground, log, at),
        Edit::NextStage => objective.cleared = true,
    }
}

/// An arrival whose cell has been taken meanwhile comes on the nearest free one.
fn room_near(world: &World, terrain: &Terrain, at: Cell) -> Cell {
    if world.is_vacant(at) { at } else { nearest_free_cell(world, terrain, at).unwrap_or(at) }
}

fn plan_walk(world: &mut World, terrain: &Terrain, id: PlayerId, from: Cell, to: Cell) {
    let mut walk = terrain.route(from, to).unwrap_or_default();
    walk.reverse();
    world.edit(id, |player: &mut Player| player.walk = walk);
}

fn continue_walk(world: &mut World, terrain: &Terrain, log: &mut Log, env: Env<'_>, id: PlayerId) {
    let Some((&body, player)) = world.query_one::<(&Body, &mut Player)>(id) else { return };
    let (Some(&next), Some(&end)) = (player.walk.last(), player.walk.first()) else { return };
    if env.now < player.step_ready {
        return;
    }
    if !terrain.joins(body.at, next) {
        // Knocked off the route.
        plan_walk(world, terrain, id, body.at, end);
    } else if !body.statuses.is_held(env.now) && world.is_vacant(next) {
        world.edit(id, |player: &mut Player| player.walk.pop());
        interrupt_chore(world, log, id);
        step_player(world, log, env, id, body, next);
    }
}
