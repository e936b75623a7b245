//! The players' dashes and abilities.

use skyholm_content::{Ability, AbilityForm, AbilitySlot, DamageKind, Stat};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Facing, Hp, Ticks};
use skyholm_protocol::body::{Decoy, Status};
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Sound, Stimulus};
use skyholm_protocol::view::Beacon;
use skyholm_referee::{Referee, reach_of, sound_of};

use crate::Env;
use crate::components::Player;
use crate::queries::spatial::{enemies_on, players_on};
use crate::resources::{Aftermath, Ground};
use crate::systems::combat::damage::Hit;
use crate::systems::combat::effects::{add_status, uncloak};
use crate::systems::enemies::projectiles::shake_off_bolts;
use crate::systems::movement::{face, move_actor, note_move};
use crate::systems::players::commands::ask_referee;
use crate::systems::players::grenades::throw_grenade;
use crate::systems::players::health::heal;
use crate::systems::players::perks::{hit_enemy, splash};
use crate::systems::players::weapons::{Attacker, Volley, hitscan};
use crate::systems::senses::stimuli::{earshot, make_noise, notify};
use crate::world::World;

pub fn dash(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    beacon: Beacon,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    facing: Facing,
) {
    let Attacker { id, at: from, kit } = by;
    let Some((distance, cooldown)) = kit.dash() else { return };
    let landing = |referee: &Referee<'_>| referee.landing(from, facing, distance);
    let Some(to) = ask_referee(world, terrain, beacon, env, landing) else { return };
    world.edit(id, |player: &mut Player| {
        player.dash_ready = env.now + cooldown;
        player.ammo = player.ammo.saturating_add(kit.of(Stat::DashAmmo) as u8).min(kit.bursts());
    });
    move_actor(world, log, env, id.into(), to, Gait::Dash);
    note_move(world, env.now, id, from, to);
    splash(world, terrain, aftermath, log, env, Attacker { at: to, ..by }, to, Stat::DashShock);
    if kit.of(Stat::DashCloak) > 0.0 {
        let until = env.now + Ticks::SECOND.times(kit.of(Stat::DashCloak));
        add_status(world, log, env, id.into(), Status::Cloaked, until);
    }
    shake_off_bolts(world, log, id);
    make_noise(world, log, env.content, id, Sound::Ability);
}

/// One of the class's own, which then goes on cooldown.
pub fn use_ability(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    slot: AbilitySlot,
    aim: Cell,
) {
    let Some(ability) = by.kit.ability(slot) else { return };
    let ready = env.now + ability.cooldown;
    world.edit(by.id, |player: &mut Player| player.ready[slot.index()] = ready);
    cast_ability(world, ground, aftermath, log, env, by, ability, aim);
}

pub fn cast_ability(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    ability: Ability,
    aim: Cell,
) {
    let (id, now, form) = (by.id, env.now, ability.form);
    let aim = if form.range().is_some() { aim } else { by.at };
    let cells = reach_of(&ground.terrain, form, by.at, aim);
    let is_area = matches!(
        form,
        AbilityForm::Spot { .. } | AbilityForm::Cone { .. } | AbilityForm::Whirl { .. }
    );
    face(world, id, by.at, aim);
    let shown = if is_area { cells.clone() } else { Vec::new() };
    log.push(EventKind::Ability { id, name: ability.name.clone(), at: aim, cells: shown });

    let enemies = enemies_on(world, &cells);
    if !matches!(form, AbilityForm::Heal { .. } | AbilityForm::Cloak { .. }) {
        uncloak(world, log, now, id.into());
    }
    match form {
        AbilityForm::Shot { range } => {
            let hit = ability_hit(&ability, by, by.at);
            let noise = earshot(world, env.content, id, Sound::Gunfire);
            let volley = Volley { aim, range, hit, bullets: 1, pierce: 0, noise };
            hitscan(world, ground, aftermath, log, env, by, volley);
        }
        AbilityForm::Grenade { .. } => throw_grenade(world, log, now, by, aim, ability),
        AbilityForm::Spot { .. } | AbilityForm::Cone { .. } | AbilityForm::Whirl { .. } => {
            let from = if matches!(form, AbilityForm::Spot { .. }) { aim } else { by.at };
            let hit = ability_hit(&ability, by, from);
            for enemy in enemies {
                hit_enemy(
                    world,
                    &ground.terrain,
                    aftermath,
                    log,
                    env,
                    by,
                    enemy.id,
                    &hit.on(enemy),
                );
            }
        }
        AbilityForm::Taunt { lasts, .. } => {
            let taunt = Stimulus::Taunted { player: id, at: by.at, until: now + lasts };
            for enemy in enemies {
                notify(world, enemy.id, taunt);
            }
        }
        AbilityForm::Heal { amount, .. } => {
            for player in players_on(world, &cells) {
                heal(world, aftermath, log, player, id, amount);
            }
        }
        AbilityForm::Cloak { lasts, .. } => {
            for player in players_on(world, &cells) {
                add_status(world, log, env, player.into(), Status::Cloaked, now + lasts);
            }
        }
    }
    if let Some(sound) = sound_of(form) {
        make_noise(world, log, env.content, id, sound);
    }
}

/// It makes no noise where it is thrown from.
pub fn throw_decoy(world: &mut World, log: &mut Log, env: Env<'_>, by: Attacker<'_>, at: Cell) {
    world.edit(by.id, |player: &mut Player| {
        (player.decoy, player.undeceived) = (Some(Decoy { at, thrown: env.now }), Vec::new());
    });
    face(world, by.id, by.at, at);
    shake_off_bolts(world, log, by.id);
    log.push(EventKind::Decoy {
        id: by.id,
        at,
        until: env.now + env.content.rules.stealth.decoy.lasts,
    });
}

pub fn ability_hit<'a>(ability: &'a Ability, by: Attacker<'_>, from: Cell) -> Hit<'a> {
    let (raw, kind) = ability.damage.unwrap_or((Hp::ZERO, DamageKind::Perk));
    Hit { attacker_at: by.at, effects: &ability.effects, ..Hit::new(by.id.into(), from, raw, kind) }
}
