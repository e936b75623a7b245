//! Relics. Their hooks read the tick's events, so no mind knows that they exist.

use skyholm_content::{AbilitySlot, Boon, DamageKind, Occasion};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Metres, PlayerId, Tick};
use skyholm_protocol::alarm::WaveNews;
use skyholm_protocol::body::{Basis, Phase};
use skyholm_protocol::decision::Reason;
use skyholm_protocol::event::{Deed, Event, EventKind};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Enemy, Player};
use crate::queries::spatial::enemies_within;
use crate::resources::{Aftermath, Scream};
use crate::systems::combat::damage::Hit;
use crate::systems::combat::effects::apply_effect;
use crate::systems::players::abilities::throw_decoy;
use crate::systems::players::health::heal;
use crate::systems::players::perks::hit_enemy;
use crate::systems::players::weapons::Attacker;
use crate::world::World;

/// Who counts as near a decoy that runs out.
const NEAR_DECOY: Metres = Metres(8.0);

/// Whose relics an occasion is for.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Only(PlayerId),
    /// Each who has the enemy in sight.
    Witnesses,
}

#[derive(Clone, Copy, PartialEq)]
struct Trigger {
    occasion: Occasion,
    holder: Holder,
    enemy: Option<EnemyId>,
}

impl Trigger {
    fn own(occasion: Occasion, holder: PlayerId, enemy: EnemyId) -> Self {
        Self { occasion, holder: Holder::Only(holder), enemy: Some(enemy) }
    }

    fn witnessed(occasion: Occasion, enemy: EnemyId) -> Self {
        Self { occasion, holder: Holder::Witnesses, enemy: Some(enemy) }
    }
}

/// What a boon does sets off no other hook on this tick, so none can loop.
pub fn trigger_relics(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
) {
    let mut triggers = cut_screams(world, &mut aftermath.screams, log.events());
    triggers.extend(ended_decoys(world, env));
    for event in log.events() {
        triggers.extend(trigger_in(&event.kind, log.events()));
        triggers.extend(taunt_in(&event.kind));
    }
    triggers.dedup();
    if triggers.is_empty() {
        return;
    }
    for (id, body) in world.standing().collect::<Vec<_>>() {
        let Some(player) = world.cloned::<Player>(id) else { continue };
        let by = Attacker { id, at: body.at, kit: player.kit(env.content) };
        let relics =
            env.content.rules.upgrades.list.iter().filter(|upgrade| {
                !upgrade.hooks.is_empty() && player.upgrades.contains(&upgrade.name)
            });
        for (relic, hook) in
            relics.flat_map(|relic| relic.hooks.iter().map(move |hook| (relic, hook)))
        {
            for trigger in triggers.iter().filter(|trigger| trigger.occasion == hook.on) {
                if concerns(world, terrain, env, *trigger, by)
                    && would_act(world, log, env, by, trigger.enemy, hook.then)
                {
                    let on = trigger
                        .enemy
                        .filter(|_| matches!(hook.then, Boon::Afflict(_) | Boon::Damage(_)));
                    log.push(EventKind::Relic { id, name: relic.name.clone(), on });
                    grant(world, terrain, aftermath, log, env, by, on, hook.then);
                }
            }
        }
    }
}

fn trigger_in(event: &EventKind, tick: &[Event]) -> Option<Trigger> {
    Some(match *event {
        EventKind::Select { id, ref selection } if selection.target != selection.previous => {
            Trigger::own(Occasion::Targeted, selection.target?, id)
        }
        EventKind::TokenRefused { id, target, .. } => {
            Trigger::own(Occasion::KeptWaiting, target, id)
        }
        EventKind::Recovery { id, .. } => Trigger::witnessed(Occasion::Provoked, id),
        EventKind::PursuitEnd { id, target, .. } => Trigger::own(Occasion::ChaseEnded, target, id),
        EventKind::Sight { id, of, seen: false } if stepped_from(tick, of).is_some() => {
            Trigger::own(Occasion::SlippedAway, of, id)
        }
        EventKind::Deed { id, deed: Deed::SilentStrike } => {
            Trigger::own(Occasion::SilentStrike, id, first_victim(tick, id)?)
        }
        EventKind::Attack { id, target, phase: Phase::Release, basis: Basis::Decoy, .. } => {
            Trigger::own(Occasion::DecoyAttacked, target, id)
        }
        EventKind::Scream { id, phase: Phase::Commit } => {
            Trigger::witnessed(Occasion::Screamed, id)
        }
        EventKind::Dazed { id: ActorId::Enemy(id) } => Trigger::witnessed(Occasion::Dazed, id),
        EventKind::Damage { id: ActorId::Enemy(id), source: ActorId::Enemy(ally), .. }
            if ally != id =>
        {
            Trigger::witnessed(Occasion::FriendlyFire, id)
        }
        EventKind::Wave { news: WaveNews::Beaten | WaveNews::ShakenOff, .. } => {
            Trigger { occasion: Occasion::WaveEnded, holder: Holder::Witnesses, enemy: None }
        }
        _ => return None,
    })
}

/// Apart from [`trigger_in`], since the same selection may also be a turn.
fn taunt_in(event: &EventKind) -> Option<Trigger> {
    let EventKind::Select { id, selection } = event else { return None };
    let taunter = selection.target.filter(|_| selection.reason == Reason::Taunt)?;
    Some(Trigger::own(Occasion::Taunted, taunter, *id))
}

fn first_victim(tick: &[Event], player: PlayerId) -> Option<EnemyId> {
    tick.iter().find_map(|event| match event.kind {
        EventKind::Damage { id, source, .. } if source == player.into() => id.enemy(),
        _ => None,
    })
}

/// Keeps the list of screams, and names the squad of each that a stun or a death has cut off.
fn cut_screams(world: &World, screams: &mut Vec<Scream>, tick: &[Event]) -> Vec<Trigger> {
    let mut cut = Vec::new();
    for event in tick {
        let EventKind::Scream { id, phase } = event.kind else { continue };
        let earlier = screams.extract_if(.., |scream| scream.by == id).last();
        match phase {
            Phase::Prepare | Phase::Commit => screams
                .extend(world.get::<Enemy>(id).map(|enemy| Scream { by: id, squad: enemy.squad })),
            Phase::Cancel => cut.extend(earlier),
            Phase::Release => {}
        }
    }
    cut.extend(screams.extract_if(.., |scream| world.body(scream.by).is_none()));
    let squads = cut
        .iter()
        .flat_map(|scream| world.enemies_where::<&Enemy>(|_, enemy| enemy.squad == scream.squad));
    squads.map(|id| Trigger::witnessed(Occasion::ScreamCut, id)).collect()
}

fn ended_decoys(world: &World, env: Env<'_>) -> Vec<Trigger> {
    let lasts = env.content.rules.stealth.decoy.lasts;
    let ended = world.standing().filter_map(|(id, _)| {
        let decoy = world.get::<Player>(id)?.decoy?;
        (decoy.thrown + lasts == env.now).then_some((id, decoy.at))
    });
    let near = |(id, at)| {
        enemies_within(world, NEAR_DECOY, at)
            .into_iter()
            .map(move |(enemy, _)| Trigger::own(Occasion::DecoyEnded, id, enemy))
    };
    ended.flat_map(near).collect()
}

fn stepped_from(tick: &[Event], player: PlayerId) -> Option<Cell> {
    tick.iter().find_map(|event| match event.kind {
        EventKind::Move { id, from, .. } if id == player.into() => Some(from),
        _ => None,
    })
}

fn concerns(
    world: &World,
    terrain: &Terrain,
    env: Env<'_>,
    trigger: Trigger,
    by: Attacker<'_>,
) -> bool {
    let is_in_sight =
        |at: Cell| at.is_within(env.content.rules.party.sight, by.at) && terrain.sees(by.at, at);
    match trigger.holder {
        Holder::Only(id) => id == by.id,
        Holder::Witnesses => {
            trigger.enemy.is_none_or(|id| world.cell_of(id).is_some_and(is_in_sight))
        }
    }
}

/// A boon that would change nothing is not announced.
fn would_act(
    world: &World,
    log: &Log,
    env: Env<'_>,
    by: Attacker<'_>,
    enemy: Option<EnemyId>,
    boon: Boon,
) -> bool {
    let (Some(body), Some(player)) = (world.body(by.id), world.get::<Player>(by.id)) else {
        return false;
    };
    match boon {
        Boon::Afflict(_) | Boon::Damage(_) => enemy.is_some_and(|id| world.body(id).is_some()),
        Boon::Heal(_) => body.health < player.max_health,
        Boon::Reload => player.ammo < by.kit.bursts(),
        Boon::Refresh => {
            player.ready.iter().chain([&player.dash_ready]).any(|ready| *ready > env.now)
        }
        Boon::Decoy => {
            player.decoy.is_none_or(|decoy| env.now >= decoy.next_ready(env.content, by.kit))
                && stepped_from(log.events(), by.id).is_some()
        }
    }
}

fn grant(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    enemy: Option<EnemyId>,
    boon: Boon,
) {
    match (boon, enemy) {
        (Boon::Afflict(effect), Some(enemy)) => {
            apply_effect(world, terrain, log, env, enemy.into(), effect, by.at);
        }
        (Boon::Damage(amount), Some(enemy)) => {
            let hit =
                Hit { traced: false, ..Hit::new(by.id.into(), by.at, amount, DamageKind::Perk) };
            hit_enemy(world, terrain, aftermath, log, env, by, enemy, &hit);
        }
        (Boon::Afflict(_) | Boon::Damage(_), None) => {}
        (Boon::Heal(amount), _) => heal(world, aftermath, log, by.id, by.id, amount),
        (Boon::Reload, _) => {
            world.edit(by.id, |player: &mut Player| player.ammo = by.kit.bursts());
        }
        (Boon::Refresh, _) => {
            world.edit(by.id, |player: &mut Player| {
                (player.dash_ready, player.ready) = (Tick(0), [Tick(0); AbilitySlot::COUNT]);
            });
        }
        (Boon::Decoy, _) => {
            if let Some(at) = stepped_from(log.events(), by.id) {
                throw_decoy(world, log, env, by, at);
            }
        }
    }
}
