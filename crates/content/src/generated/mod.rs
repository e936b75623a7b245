//! A generated stage as an ordinary [`Map`]: the generator's ground, manned from the recipes.

mod places;
#[cfg(test)]
mod tests;

use skyholm_core::terrain::Terrain;
use skyholm_core::terrain::generate::{Archipelago, Dice, Hiding, Post};
use skyholm_core::{Cell, Purpose, Seed, Tick};

use super::{
    Content, Duty, EnemySpec, GarrisonRecipe, Map, MotorPool, Order, StageRecipe, VehicleSpec,
};
use crate::Route;

/// So many of a stage's first garrison recipes are on every map.
const STAPLES: usize = 4;
/// A place for a vehicle is judged by the ground within this many steps.
const YARD: i32 = 12;

impl Content {
    pub const ROUTES_OFFERED: usize = 2;

    /// The stages in a run.
    pub fn stage_count(&self) -> u32 {
        self.rules.director.bosses.len() as u32
    }

    /// The two ways to stage `number` that a run offers. There are none to its first.
    pub fn routes_to(&self, seed: Seed, number: u32) -> Vec<&Route> {
        let is_offered = (2..=self.stage_count()).contains(&number);
        let mut dice = Dice(seed.stream(Tick::NEVER, number, Purpose::Archipelago));
        let mut routes = dice.shuffled(self.rules.stages.routes.iter().filter(|_| is_offered));
        routes.dedup_by_key(|route| route.errand);
        routes.truncate(Self::ROUTES_OFFERED);
        routes
    }

    /// The map of stage `number`, from 1, of the run with this seed, by the first route to it.
    pub fn generate(&self, seed: Seed, number: u32) -> Result<Map, String> {
        self.generate_by(seed, number, 0)
    }

    /// The same, by the route at that place in the offer. Each leads to other islands.
    pub fn generate_by(&self, seed: Seed, number: u32, place: u8) -> Result<Map, String> {
        let route = self.routes_to(seed, number).get(usize::from(place)).copied();
        let (rules, admission) = (&self.rules.stages, &self.rules.director.admission);
        let recipe = &rules.stages[number.saturating_sub(1) as usize % rules.stages.len()];
        let (nearest, furthest) = (admission.nearest, admission.furthest);
        let hiding = Hiding { nearest, furthest, sight: self.rules.party.sight };
        let mut dice = Dice(seed.stream(
            Tick(route.map_or(0, |_| place.into())),
            number,
            Purpose::Archipelago,
        ));
        let Archipelago { terrain, mut caches, posts, roosts } =
            Archipelago::generate(&recipe.shape, hiding, &mut dice).map_err(|shortfall| {
                let seed = seed.0;
                format!("rules/stages.ron gives no stage {number} for seed {seed}: {shortfall}")
            })?;

        let (posts, yards) = set_yards_apart(posts, recipe.motor_pools.len(), &terrain);
        let crew =
            |pool: &MotorPool| GarrisonRecipe { duty: Duty::Alert, kinds: pool.kinds.clone() };
        let crews: Vec<_> = recipe.motor_pools.iter().map(crew).collect();
        let park = |(pool, yard): (&MotorPool, &Post)| {
            let at = *yard
                .cells
                .iter()
                .rfind(|cell| terrain.roads().is_joined(**cell, yard.cells[0]))?;
            Some(VehicleSpec {
                kind: pool.vehicle.clone(),
                at,
                facing: yard.facing,
                flipped: false,
            })
        };
        let vehicles = recipe.motor_pools.iter().zip(&yards).filter_map(park).collect();
        let drawn = draw_recipes(recipe, posts.len(), &mut dice).into_iter();
        let drawn: Vec<_> = drawn.map(|garrison| stiffened(garrison, route)).collect();
        let manned = drawn.iter().zip(&posts);
        let squads = manned.chain(crews.iter().zip(&yards)).zip(1..);
        let guards = squads.flat_map(|((recipe, post), squad)| man(recipe, post, squad));
        let gull = |at| EnemySpec { kind: rules.gull.clone(), at, ..EnemySpec::default() };
        let start = terrain.party_start();
        let is_remote = |cell: &Cell| {
            let is_in_sight =
                cell.is_within(self.rules.party.sight, start) && terrain.sees(start, *cell);
            !terrain.is_joined(start, *cell)
                && !cell.is_within(recipe.shape.calm, start)
                && !is_in_sight
        };
        let beside_caches = caches.iter().filter_map(|cache| terrain.spread(*cache).nth(1));
        let castaway = |at| EnemySpec { kind: rules.castaway.clone(), at, ..EnemySpec::default() };
        let castaways: Vec<_> = beside_caches.filter(is_remote).map(castaway).collect();
        let errand =
            route.and_then(|route| places::errand(route.errand?, &rules.places, &posts, &terrain));
        let wanted = route.map_or(recipe.vaults, |route| route.vaults);
        let vaults = places::vaults(wanted.into(), &posts, &mut caches, errand.as_ref());
        Ok(Map {
            name: recipe.name.clone(),
            about: recipe.about.clone(),
            vaults,
            errand,
            hold: rules.hold,
            look: recipe.look,
            rows: terrain.rows().to_vec(),
            caches,
            garrisons: guards.chain(castaways).chain(roosts.into_iter().map(gull)).collect(),
            vehicles,
        })
    }
}

/// Takes up to `wanted` of the posts with the most open ground round them, and leaves the staples theirs.
fn set_yards_apart(
    mut posts: Vec<Post>,
    wanted: usize,
    terrain: &Terrain,
) -> (Vec<Post>, Vec<Post>) {
    let roads = terrain.roads();
    let openness = |post: &Post| {
        post.cells[0]
            .surroundings(YARD)
            .cells()
            .filter(|cell| roads.is_joined(*cell, post.cells[0]))
            .count()
    };
    let mut yards = Vec::new();
    while yards.len() < wanted
        && posts.len() > STAPLES
        && let Some(best) = (0..posts.len()).max_by_key(|index| openness(&posts[*index]))
    {
        yards.push(posts.remove(best));
    }
    (posts, yards)
}

fn draw_recipes<'a>(
    stage: &'a StageRecipe,
    count: usize,
    dice: &mut Dice,
) -> Vec<&'a GarrisonRecipe> {
    let (staples, others) = stage.garrisons.split_at(STAPLES.min(stage.garrisons.len()));
    let drawn = staples.iter().chain(dice.shuffled(others)).cycle().take(count);
    dice.shuffled(drawn)
}

/// A garrison as a route's dangers make it.
fn stiffened(garrison: &GarrisonRecipe, route: Option<&Route>) -> GarrisonRecipe {
    let mut garrison = garrison.clone();
    if let Some(route) = route {
        garrison.kinds.extend(route.reinforcements.iter().cloned());
        if route.sleepless && matches!(garrison.duty, Duty::Doze(_)) {
            garrison.duty = Duty::Alert;
        }
    }
    garrison
}

fn man(recipe: &GarrisonRecipe, post: &Post, squad: u32) -> impl Iterator<Item = EnemySpec> {
    recipe.kinds.iter().zip(&post.cells).enumerate().map(move |(place, (kind, &at))| {
        let patrol = || post.stops.iter().copied().map(Order::Patrol);
        let orders = match recipe.duty {
            Duty::Wander(range) => vec![Order::Wander(range)],
            Duty::Patrol => patrol().collect(),
            Duty::Doze(after) => vec![Order::Doze(after)],
            Duty::Deploy if place == 0 => vec![Order::Deploy(post.lookout), Order::Alert],
            Duty::Lookout if place == 0 => {
                vec![
                    Order::Alert,
                    Order::WhenAlerted,
                    Order::Go(post.lookout),
                    Order::Face(post.facing),
                ]
            }
            Duty::Shadow(time) => {
                patrol().chain([Order::WhenAlerted, Order::SuppressCombat(time)]).collect()
            }
            Duty::Alert | Duty::Deploy | Duty::Hold(_) | Duty::Lookout => vec![Order::Alert],
        };
        let domain = match recipe.duty {
            Duty::Hold(range) => Some(post.cells[0].surroundings(range.cells())),
            _ => None,
        };
        let (kind, facing, squad) = (kind.clone(), post.facing, Some(squad));
        EnemySpec { kind, at, facing, squad, domain, orders, ..EnemySpec::default() }
    })
}
