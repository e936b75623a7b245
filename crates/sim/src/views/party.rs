//! The world as the party perceives it.

use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, BitGrid, Cell, EnemyId, Hp, PlayerId};
use skyholm_protocol::alarm::AlarmView;
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{EnemyBody, PlayerBody, Posture, Status};
use skyholm_protocol::vehicle::Vehicle;
use skyholm_protocol::view::{PartyView, SeenEnemy, Telegraph};
use smallvec::SmallVec;

use crate::components::{Body, Enemy};
use crate::queries::attacks::harm_scale;
use crate::resources::{FogOfWar, Ground};
use crate::systems::combat::stagger::opening_of;
use crate::systems::senses::sight::{Lure, enemy_sees};
use crate::views::bodies::{BodyQuery, enemy_body, player_bodies};
use crate::views::hazards::{grenade_warnings, telegraphs};
use crate::world::World;
use crate::{Env, Sim};

pub fn party_view(sim: &Sim, env: Env<'_>, demeanour: &dyn Fn(EnemyId) -> Demeanour) -> PartyView {
    let Sim { world, ground: Ground { terrain, .. }, fog, aftermath, objective, loot } = sim;
    let players = player_bodies(world);
    let sight = party_sight(world, terrain, fog, env, &players);
    let quarries: Vec<_> =
        world.standing().map(|(id, body)| (id, body, Lure::of(world, env, id))).collect();
    let shown = sight
        .enemies
        .iter()
        .map(|body| with_gaze(sim, env, &quarries, body, sight.show(body, demeanour(body.id))));
    let (wildlife, enemies) = shown.partition(|enemy| env.content[enemy.kind].flies);
    let in_flight = world.projectiles().filter(|projectile| !projectile.is_residue());
    let marks = telegraphs(world, env);
    PartyView {
        now: env.now,
        stage: env.stage,
        terrain: terrain.clone(),
        enemies,
        wildlife,
        corpses: aftermath.corpses.iter().copied().filter(|corpse| sight.has(corpse.at)).collect(),
        vehicles: world.vehicles().filter(|vehicle| sight.has_vehicle(vehicle)).collect(),
        grenades: grenade_warnings(world, terrain, env)
            .filter(|zone| sight.has(zone.centre))
            .collect(),
        projectiles: in_flight.map(|shot| shot.at).filter(|at| sight.has(*at)).collect(),
        explored: fog.explored.clone(),
        beacon: objective.beacon,
        score: aftermath.score,
        next_upgrade: loot.next_upgrade_score(env.content, players.len()),
        caches: loot.caches.iter().copied().filter(|at| fog.explored.contains(*at)).collect(),
        telegraphs: marks.into_iter().filter_map(|mark| sight.trim(mark)).collect(),
        bolts: world
            .projectiles()
            .filter_map(|shot| shot.as_bolt(env.now))
            .filter(|bolt| sight.has(bolt.at))
            .collect(),
        vaults: loot.vaults.iter().copied().filter(|at| fog.explored.contains(*at)).collect(),
        sites: objective.sites.clone(),
        ember_carrier: objective.ember_carrier,
        charge: objective.charge,
        routes: Vec::new(),
        alarm: AlarmView::default(),
        tells: Vec::new(),
        players,
        visible: sight.cells,
    }
}

/// Adds what it is looking at, which anyone can tell from where it stands and how it faces.
fn with_gaze(
    sim: &Sim,
    env: Env<'_>,
    quarries: &[(PlayerId, Body, Option<Lure>)],
    body: &EnemyBody,
    mut shown: SeenEnemy,
) -> SeenEnemy {
    let Sim { world, ground: Ground { terrain, .. }, fog, .. } = sim;
    let awareness = world.get::<Enemy>(body.id).map(|enemy| enemy.awareness).unwrap_or_default();
    shown.is_unaware = awareness.is_unaware(&env.content[body.kind], &env.content.rules, env.now);
    shown.harm = harm_scale(world, env, Some(body.id));
    shown.whole = world.get::<Enemy>(body.id).and_then(|enemy| Some(enemy.poise?.whole));
    shown.opening = opening_of(world, env.content, body.id);
    for (player, theirs, lure) in quarries {
        let sees = enemy_sees(terrain, fog, env, body, theirs);
        if lure.as_ref().is_some_and(|lure| lure.fools(terrain, fog, env, body, theirs, sees)) {
            shown.fooled_by = Some(*player);
        } else if sees {
            shown.watches.push(*player);
        }
    }
    shown
}

fn party_sight(
    world: &World,
    terrain: &Terrain,
    fog: &FogOfWar,
    env: Env<'_>,
    players: &[PlayerBody],
) -> Sight {
    let (mut cells, mut enemies) = (terrain.no_cells(), Vec::new());
    for player in players {
        cells.absorb(&fog.viewshed(terrain, player.at, env.content.rules.party.sight));
    }
    world.each_enemy::<BodyQuery<'_>>(|id, components @ (body, enemy, ..)| {
        if party_sees(terrain, env, players, &cells, body, enemy) {
            enemies.push(enemy_body(id, components));
        }
    });
    Sight { cells, enemies }
}

#[inline]
fn party_sees(
    terrain: &Terrain,
    env: Env<'_>,
    players: &[PlayerBody],
    visible: &BitGrid,
    body: &Body,
    enemy: &Enemy,
) -> bool {
    if body.statuses.has(Status::Cloaked, env.now) {
        return players.iter().any(|player| player.at.steps(body.at) <= 1);
    }
    let is_crouched = enemy.posture == Posture::Crouched;
    if visible.contains(body.at) && !is_crouched {
        return true;
    }
    let is_revealed = env.now < enemy.revealed_until;
    let sees = |player: &PlayerBody| {
        (is_revealed || player.at.is_within(env.content.rules.party.sight, body.at))
            && terrain.sees(player.at, body.at)
            && !(is_crouched && terrain.cover_hides(body.at, player.at))
    };
    // The cast of sight answers for everyone else.
    let needs_a_line = is_revealed || is_crouched || !terrain.is_walkable(body.at);
    needs_a_line && players.iter().any(sees)
}

/// The cells and the enemies that the party sees.
struct Sight {
    cells: BitGrid,
    /// In id order.
    enemies: Vec<EnemyBody>,
}

impl Sight {
    fn has(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    fn has_enemy(&self, id: EnemyId) -> bool {
        self.enemies.binary_search_by_key(&id, |body| body.id).is_ok()
    }

    fn has_vehicle(&self, vehicle: &Vehicle) -> bool {
        let is_seen = |rider: ActorId| rider.enemy().is_some_and(|id| self.has_enemy(id));
        self.has(vehicle.at) || vehicle.crew.iter().any(|(_, rider)| is_seen(*rider))
    }

    fn show(&self, body: &EnemyBody, demeanour: Demeanour) -> SeenEnemy {
        SeenEnemy {
            id: body.id,
            kind: body.kind,
            at: body.at,
            facing: body.facing,
            health: body.health,
            statuses: body.statuses,
            shield: body.shield,
            demeanour,
            posture: body.posture,
            blinking: body.blinking.filter(|cell| self.has(*cell)),
            front_shield: body.generator > Hp::ZERO,
            shielded: body.shielded_by.is_some(),
            links: body.links.iter().copied().filter(|ward| self.has_enemy(*ward)).collect(),
            aiming: body.windup.map(|windup| (windup.target, windup.phase)),
            is_unaware: false,
            watches: SmallVec::new(),
            fooled_by: None,
            opening: None,
            whole: None,
            harm: 1.0,
            winding_up: body.windup.map(|windup| windup.slot),
        }
    }

    /// `None` if none of its cells is seen.
    fn trim(&self, mut telegraph: Telegraph) -> Option<Telegraph> {
        telegraph.attacker = telegraph.attacker.filter(|id| self.has_enemy(*id));
        telegraph.cells.retain(|cell| self.has(*cell));
        (!telegraph.cells.is_empty()).then_some(telegraph)
    }
}
