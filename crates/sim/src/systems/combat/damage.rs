//! The damage pipeline: scaling, mitigation, shields, health, and then the consequences.

use skyholm_content::{Content, DamageKind, Effect, Kind, Response, Stat};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Hp, PlayerId, Share, Tick};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{Departure, EventKind};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{Body, Enemy, Player};
use crate::queries::attacks::harm_scale;
use crate::queries::spatial::{Caught, occupants_of};
use crate::resources::{Aftermath, WitnessedAction};
use crate::systems::combat::death::kill_enemy;
use crate::systems::combat::effects::{apply_effect, expose};
use crate::systems::combat::stagger;
use crate::systems::players::health::down_player;
use crate::systems::players::perks::apply_thorns;
use crate::systems::senses::stimuli::{notify, stand_up, threat_multiplier};
use crate::systems::stage::spawning::summon;
use crate::systems::vehicles::hull::{
    blast_vehicles, damage_hull, hull_lets_through, vehicles_in_blast,
};
use crate::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    pub source: ActorId,
    pub from: Cell,
    /// Where the attacker was, which for a grenade is not where the hit comes from.
    pub attacker_at: Cell,
    pub raw: Hp,
    pub kind: DamageKind,
    pub effects: &'a [Effect],
    pub attack: Option<AttackId>,
    /// It really travelled from `from`, unlike a script's hit.
    pub traced: bool,
    /// It also damages the vehicle that its victim sits in.
    pub strikes_hull: bool,
}

impl Hit<'_> {
    pub fn new(source: ActorId, from: Cell, raw: Hp, kind: DamageKind) -> Self {
        Self {
            source,
            from,
            attacker_at: from,
            raw,
            kind,
            effects: &[],
            attack: None,
            traced: true,
            strikes_hull: true,
        }
    }

    /// An area effect hits each of a crew, and their vehicle once.
    pub fn on<Id: Copy>(self, victim: Caught<Id>) -> Self {
        Self { strikes_hull: victim.is_in_front, ..self }
    }
}

pub fn apply_hit(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    victim: ActorId,
    hit: &Hit<'_>,
) {
    let Some(body) = world.body(victim).filter(Body::is_standing) else { return };
    let is_on_party = hit.source.enemy().is_some() && victim.player().is_some();
    let scale = if is_on_party { harm_scale(world, env, hit.source.enemy()) } else { 1.0 };
    let hit = &Hit { raw: hit.raw.times(scale), ..*hit };
    let (dealt, seat) = (mitigate(world, env, victim, &body, hit), world.seat_of(victim));
    let health = if body.invulnerable {
        body.health
    } else {
        body.health - drain_shield(world, env.now, victim, dealt)
    };
    world.edit(victim, |body: &mut Body| body.health = health);

    if !hit.traced && !body.invulnerable {
        stagger::spare_poise(world, victim, dealt);
    }
    let Hit { source, raw, kind, attack, .. } = *hit;
    let from = hit.traced.then_some(hit.from);
    log.push(EventKind::Damage { id: victim, source, raw, dealt, kind, health, from, attack });
    match victim {
        ActorId::Player(id) => {
            on_player_hurt(world, terrain, aftermath, log, env, id, source, dealt, health);
        }
        ActorId::Enemy(id) => {
            on_enemy_hurt(world, terrain, aftermath, log, env, id, hit, dealt, body.health);
        }
    }
    if let Some(seat) = seat.filter(|_| hit.strikes_hull) {
        damage_hull(world, log, env, seat.vehicle, hit);
    }
    for &effect in hit.effects {
        apply_effect(world, terrain, log, env, victim, effect, hit.from);
    }
}

/// Area of effect: hurts everybody on `cells` but the one `spared`, in id order.
pub fn apply_blast(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    cells: &[Cell],
    hit: &Hit<'_>,
    spared: Option<EnemyId>,
) {
    let mut victims = occupants_of(world, cells);
    victims.retain(|victim| Some(victim.id) != spared.map(ActorId::from));
    victims.sort_unstable();
    let vehicles = vehicles_in_blast(world, cells);
    for victim in victims {
        apply_hit(world, terrain, aftermath, log, env, victim.id, &hit.on(victim));
    }
    blast_vehicles(world, terrain, log, env, &vehicles, hit);
}

/// What is left of a hit after bracing, armour, guards, shields, links and hulls.
fn mitigate(world: &World, env: Env<'_>, victim: ActorId, body: &Body, hit: &Hit<'_>) -> Hp {
    let content = env.content;
    let has = |status| body.statuses.has(status, env.now);
    let brace = has(Status::Braced).then_some(content.rules.combat.brace_lets_through);
    let enemy = world.cloned::<Enemy>(victim);
    let kind = enemy.map(|enemy| &content[enemy.kind]);
    let guard = |response| match response {
        Response::BlockCounter { lets_through, .. } => {
            has(Status::Blocking).then_some(lets_through)
        }
        Response::StanceSwap { lets_through } => has(Status::Bolstered).then_some(lets_through),
        _ => None,
    };
    let block = kind.and_then(|kind| kind.recovery.as_ref()?.responses().find_map(guard));
    let front = enemy
        .filter(|enemy| front_shield_faces(content, body, enemy, hit.from))
        .and_then(|_| Some(kind?.front_shield?.lets_through));
    let link = enemy.and_then(|enemy| {
        let (_, keeper) = world.enemy(enemy.shielded_by?)?;
        Some(content[keeper.kind].links?.lets_through)
    });
    let armour = world
        .get::<Player>(victim)
        .map(|player| Share(1.0 / player.kit(content).factor(Stat::Armour)));
    let hull = hull_lets_through(world, content, victim, hit.from);
    [brace, armour, block, front, link, hull]
        .into_iter()
        .flatten()
        .fold(hit.raw, |left, share| left * share)
}

fn front_shield_faces(content: &Content, body: &Body, enemy: &Enemy, from: Cell) -> bool {
    let shield = content[enemy.kind].front_shield.filter(|_| enemy.generator > Hp::ZERO);
    shield.is_some_and(|shield| body.facing.cone_holds(shield.arc, body.at, from))
}

/// Returns what gets past a regenerating shield.
fn drain_shield(world: &mut World, now: Tick, victim: ActorId, dealt: Hp) -> Hp {
    let Some(enemy) = world.get_mut::<Enemy>(victim) else { return dealt };
    let past = dealt - enemy.shield;
    (enemy.shield, enemy.last_hurt) = (enemy.shield - dealt, now);
    past
}

fn on_player_hurt(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    source: ActorId,
    dealt: Hp,
    health: Hp,
) {
    if let Some(attacker) = source.enemy() {
        notify(world, attacker, Stimulus::Landed { player: id });
    }
    stand_up(world, log, id);
    if let Some(player) = world.get_mut::<Player>(id) {
        player.last_hurt = env.now;
        aftermath.party_damage += dealt.share_of(player.max_health);
    }
    if health == Hp::ZERO {
        down_player(world, log, env, id);
    } else if let Some(attacker) = source.enemy() {
        apply_thorns(world, terrain, aftermath, log, env, id, attacker);
    }
}

fn on_enemy_hurt(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    hit: &Hit<'_>,
    dealt: Hp,
    health_before: Hp,
) {
    let Some((body, enemy)) = world.enemy(id) else { return };
    expose(world, log, env, id);
    if enemy.generator > Hp::ZERO && !front_shield_faces(env.content, &body, &enemy, hit.from) {
        world.edit(id, |enemy: &mut Enemy| enemy.generator = enemy.generator - hit.raw);
        if hit.raw >= enemy.generator {
            log.push(EventKind::ShieldBroken { id });
        }
    }
    // Friendly fire makes no threat.
    let attacker = hit.source.player();
    if let Some(player) = attacker {
        world.edit(id, |enemy: &mut Enemy| enemy.awareness.note_blow(env.now));
        stagger::note_hit(world, env.content, id, player, hit);
        for thrower in world.downed().chain([player]).collect::<Vec<_>>() {
            world.edit(thrower, |own: &mut Player| {
                if own.decoy.is_some_and(|decoy| decoy.is_live(env.content, env.now))
                    && !own.undeceived.contains(&id)
                {
                    own.undeceived.push(id);
                }
            });
        }
        let Hit { attacker_at: from, raw, kind, .. } = *hit;
        let threat = threat_multiplier(world, env.content, player);
        notify(
            world,
            id,
            Stimulus::Hurt { player, from, struck_at: body.at, raw, dealt, kind, threat },
        );
        let action = WitnessedAction { player, victim: Some(id), damage: raw, support: Hp::ZERO };
        aftermath.witnessed.push(action);
    }
    let kind = &env.content[enemy.kind];
    if body.health == Hp::ZERO {
        kill_enemy(world, terrain, aftermath, log, env, id, Departure::Killed, attacker);
    } else if kind.phase(body.health) != kind.phase(health_before) {
        announce_boss_phase(log, id, kind, kind.phase(body.health));
        // One blow may carry it through several.
        for phase in &kind.phases[kind.phase(health_before).into()..kind.phase(body.health).into()]
        {
            summon(world, terrain, log, env, id, &phase.summons);
        }
    }
}

/// Phases count from 1. A kind that has none says nothing.
pub fn announce_boss_phase(log: &mut Log, id: EnemyId, kind: &Kind, number: u8) {
    if let Some(phase) = kind.phases.get(usize::from(number) - 1) {
        log.push(EventKind::BossPhase { id, number, cue: phase.cue.clone() });
    }
}
