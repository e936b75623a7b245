//! The real world: entities, and the systems that move and hurt them.
//!
//! Nothing outside this crate sees the hecs world. [`Sim`] hands out the views of `protocol`, and
//! takes back commands, directives and intents.
//!
//! - `components` are the data of players, enemies, vehicles, projectiles and grenades;
//! - `world` holds them in hecs, under ids that survive a save;
//! - `resources` are the state that belongs to no entity;
//! - `systems` are the functions that change both;
//! - `views` and `queries` are the functions that only read them;
//! - `loading` refuses a stored world that disagrees with itself.

mod components;
mod env;
mod loading;
mod packed;
mod queries;
mod resources;
mod systems;
#[cfg(test)]
mod testing;
mod views;
mod world;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_content::{Content, EnemySpec, Map, PlayerSpec, VehicleSpec};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, PlayerId};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{EnemyBody, PlayerBody};
use skyholm_protocol::command::{Command, Intervention};
use skyholm_protocol::encounter::{Directive, PartyTruth};
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept};
use skyholm_protocol::snapshot::DistributorView;
use skyholm_protocol::vehicle::Vehicle;
use skyholm_protocol::view::{Beacon, PartyView, Telegraph};

pub use crate::env::Env;
pub use crate::packed::PackedSim;
use crate::resources::{Aftermath, FogOfWar, Ground, Loot, Objective};
use crate::systems::combat::death::clear_corpses;
use crate::systems::combat::stagger::stagger_bosses;
use crate::systems::enemies::execution::execute_intents;
use crate::systems::enemies::links::drop_broken_links;
use crate::systems::enemies::projectiles::fly_projectiles;
use crate::systems::enemies::tokens::grant_tokens;
use crate::systems::players::chores::finish_chores;
use crate::systems::players::commands::run_commands;
use crate::systems::players::grenades::burn_fuses;
use crate::systems::players::health::regenerate_health;
use crate::systems::players::relics::trigger_relics;
use crate::systems::players::upgrades::award_upgrades;
use crate::systems::senses::perception::perceive;
use crate::systems::senses::sight::update_fog_of_war;
use crate::systems::stage::beacon::update_beacon;
use crate::systems::stage::directives::apply_directives;
use crate::systems::stage::errand::{mark_quarry, run_errand};
use crate::systems::stage::interventions::intervene;
use crate::systems::stage::party::join_party;
use crate::systems::stage::retune::{adapt_to_content, retune};
use crate::systems::stage::spawning::place_enemies;
pub use crate::systems::stage::transition::CarryOver;
use crate::systems::stage::transition::{enter_stage, leave_stage};
use crate::systems::stage::vaults::open_vaults;
use crate::systems::vehicles::driving::drive_vehicles;
use crate::systems::vehicles::hull::clear_wrecks;
use crate::systems::vehicles::park_vehicles;
use crate::views::bodies::{enemy_bodies, player_bodies, player_statuses};
use crate::views::hazards::telegraphs;
use crate::views::party::party_view;
use crate::views::tokens::distributor_views;
use crate::views::truth::party_truth;
use crate::world::World;

/// One stage's world and resources. Its methods only hand each system what it touches.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "loading::SavedSim")]
pub struct Sim {
    world: World,
    ground: Ground,
    fog: FogOfWar,
    aftermath: Aftermath,
    objective: Objective,
    loot: Loot,
}

/// The steps of a tick, in order.
impl Sim {
    pub fn intervene(&mut self, env: Env<'_>, interventions: &[Intervention], log: &mut Log) {
        intervene(self, log, env, interventions);
    }

    pub fn run_commands(&mut self, env: Env<'_>, commands: &[(PlayerId, Command)], log: &mut Log) {
        let Self { world, ground, aftermath, objective, .. } = self;
        run_commands(world, ground, aftermath, objective, log, env, commands);
    }

    pub fn apply_directives(&mut self, env: Env<'_>, directives: &[Directive], log: &mut Log) {
        let Self { world, ground, objective, .. } = self;
        apply_directives(world, &ground.terrain, &mut objective.beacon, log, env, directives);
    }

    /// Makes `percepts` those of every enemy, in id order.
    pub fn perceive(&mut self, env: Env<'_>, percepts: &mut Vec<Percept>) {
        let Self { world, ground, fog, aftermath, .. } = self;
        perceive(world, &ground.terrain, fog, aftermath, env, percepts);
    }

    /// Lends `think` what all enemies know in common, and nothing else.
    pub fn with_ai_context<T>(&self, env: Env<'_>, think: impl FnOnce(AiContext<'_>) -> T) -> T {
        think(AiContext {
            now: env.now,
            seed: env.seed,
            content: env.content,
            terrain: &self.ground.terrain,
            party: &player_statuses(&self.world, env.now),
            occupants: self.world.enemy_grid(),
            corpses: &self.aftermath.corpses,
        })
    }

    pub fn grant_tokens(&mut self, env: Env<'_>, intents: &[(EnemyId, Intent)], log: &mut Log) {
        grant_tokens(&mut self.world, log, env, intents);
    }

    pub fn execute_intents(&mut self, env: Env<'_>, intents: &[(EnemyId, Intent)], log: &mut Log) {
        let Self { world, ground, fog, aftermath, .. } = self;
        execute_intents(world, &ground.terrain, fog, aftermath, log, env, intents);
    }

    pub fn drive_vehicles(&mut self, env: Env<'_>, intents: &[(EnemyId, Intent)], log: &mut Log) {
        let Self { world, ground, aftermath, .. } = self;
        drive_vehicles(world, &ground.terrain, aftermath, log, env, intents);
    }

    pub fn fly_projectiles(&mut self, env: Env<'_>, log: &mut Log) {
        let Self { world, ground, aftermath, .. } = self;
        fly_projectiles(world, ground, aftermath, log, env);
    }

    /// Completes what ends with this tick, so that players decide on an up-to-date world.
    pub fn finish_tick(&mut self, env: Env<'_>, log: &mut Log) {
        let Self { world, ground, fog, aftermath, objective, loot } = self;
        burn_fuses(world, ground, aftermath, log, env);
        clear_wrecks(world, &ground.terrain, log, env);
        clear_corpses(&mut aftermath.corpses, env);
        finish_chores(world, ground, aftermath, &mut objective.beacon, log, env);
        trigger_relics(world, &ground.terrain, aftermath, log, env);
        regenerate_health(world, env);
        stagger_bosses(world, &ground.terrain, aftermath, log, env);
        open_vaults(world, &ground.terrain, loot, log, env);
        award_upgrades(world, loot, log, env, aftermath.score);
        drop_broken_links(world, &ground.terrain, log, env);
        run_errand(world, &ground.terrain, objective, log, env);
        update_beacon(world, objective, log, env);
        update_fog_of_war(world, &ground.terrain, fog, env);
    }
}

/// Setting a stage up, leaving it, and changing its content.
impl Sim {
    /// A stage with nobody on it yet.
    pub fn new(terrain: Terrain, map: &Map) -> Self {
        let objective = Objective::of(map, &terrain);
        Self {
            world: World::new(terrain.area()),
            fog: FogOfWar::new(&terrain),
            ground: Ground { terrain: Arc::new(terrain), damaged_crates: Vec::new() },
            aftermath: Aftermath::default(),
            objective,
            loot: Loot { caches: map.caches.clone(), vaults: map.vaults.clone(), earned: 0 },
        }
    }

    pub fn join_party(
        &mut self,
        env: Env<'_>,
        spec: &PlayerSpec,
        log: &mut Log,
    ) -> Result<PlayerId, String> {
        join_party(&mut self.world, &self.ground.terrain, &mut self.fog, log, env, spec)
    }

    pub fn place_enemies(
        &mut self,
        env: Env<'_>,
        specs: &[EnemySpec],
        log: &mut Log,
    ) -> Result<(), String> {
        place_enemies(&mut self.world, &self.ground.terrain, log, env, specs)?;
        mark_quarry(&self.world, &mut self.objective);
        Ok(())
    }

    pub fn park_vehicles(
        &mut self,
        env: Env<'_>,
        specs: &[VehicleSpec],
        log: &mut Log,
    ) -> Result<(), String> {
        park_vehicles(&mut self.world, &self.ground.terrain, log, env, specs)
    }

    pub fn leave_stage(&mut self, env: Env<'_>, log: &mut Log) -> CarryOver {
        leave_stage(self, log, env)
    }

    pub fn enter_stage(&mut self, env: Env<'_>, carried: CarryOver, cells: &[Cell], log: &mut Log) {
        enter_stage(self, log, env, carried, cells);
    }

    /// From the figures of `old` to those of `env`.
    pub fn retune(&mut self, env: Env<'_>, old: &Content) {
        retune(&mut self.world, env, old);
    }

    pub fn adapt_to_content(&mut self, content: &Content) {
        adapt_to_content(&mut self.world, content);
    }
}

/// Views. Lists are in id order.
impl Sim {
    /// For bots, standing orders, the play screen and guests.
    pub fn party_view(&self, env: Env<'_>, demeanour: &dyn Fn(EnemyId) -> Demeanour) -> PartyView {
        party_view(self, env, demeanour)
    }

    /// For the director alone.
    pub fn party_truth(&self, content: &Content) -> PartyTruth {
        party_truth(self, content)
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.ground.terrain
    }

    pub fn beacon(&self) -> Beacon {
        self.objective.beacon
    }

    pub fn is_cleared(&self) -> bool {
        self.objective.cleared
    }

    /// The place in the offer of the route that the party has asked to leave by.
    pub fn route_taken(&self) -> u8 {
        self.objective.route
    }

    pub fn players(&self) -> Vec<PlayerBody> {
        player_bodies(&self.world)
    }

    pub fn is_anyone_standing(&self) -> bool {
        self.world.standing().next().is_some()
    }

    pub fn enemies(&self) -> Vec<EnemyBody> {
        enemy_bodies(&self.world)
    }

    pub fn vehicles(&self) -> Vec<Vehicle> {
        self.world.vehicles().collect()
    }

    pub fn projectiles(&self) -> Vec<(AttackId, Cell)> {
        self.world.projectiles().map(|projectile| (projectile.serial, projectile.at)).collect()
    }

    pub fn telegraphs(&self, env: Env<'_>) -> Vec<Telegraph> {
        telegraphs(&self.world, env)
    }

    pub fn distributors(&self, env: Env<'_>) -> Vec<DistributorView> {
        distributor_views(&self.world, env)
    }

    pub fn cell_of(&self, id: ActorId) -> Option<Cell> {
        self.world.cell_of(id)
    }

    pub fn is_invulnerable(&self, id: ActorId) -> bool {
        self.world.body(id).is_some_and(|body| body.invulnerable)
    }
}
