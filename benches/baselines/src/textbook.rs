//! The chase loop of a roguelike tutorial: on each of its steps, every enemy casts its own field of
//! view and, once it has seen a player, runs A* to them while they are near.

use std::time::{Duration, Instant};

use bracket_pathfinding::prelude::{
    Algorithm2D, DistanceAlg, Point, a_star_search, field_of_view_set,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::ground::Ground;

const TICKS_A_STEP: usize = 4;
const SIGHT: i32 = 20;
const CHASE: f32 = 40.0;

struct Enemy {
    at: Point,
    target: Option<usize>,
}

/// The mean time of a tick, with four players who wander.
pub fn tick(ground: &Ground, enemies: usize, ticks: usize) -> Duration {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut pick = |cells: &[Point]| cells[random.random_range(0..cells.len())];
    let open = ground.open_cells();
    let mut players = [(); 4].map(|()| pick(&open));
    let mut horde: Vec<_> = (0..enemies).map(|_| Enemy { at: pick(&open), target: None }).collect();

    let began = Instant::now();
    for tick in 0..ticks {
        if tick % TICKS_A_STEP == 0 {
            for player in &mut players {
                let ways: Vec<_> =
                    ground.steps(*player).map(|(to, _)| to).chain([*player]).collect();
                *player = pick(&ways);
            }
        }
        for enemy in horde.iter_mut().skip(tick % TICKS_A_STEP).step_by(TICKS_A_STEP) {
            enemy.step(ground, &players);
        }
    }
    began.elapsed() / ticks as u32
}

impl Enemy {
    fn step(&mut self, ground: &Ground, players: &[Point]) {
        let view = field_of_view_set(self.at, SIGHT, ground);
        self.target = players.iter().position(|player| view.contains(player)).or(self.target);
        let is_near = |goal: &Point| DistanceAlg::Pythagoras.distance2d(self.at, *goal) <= CHASE;
        if let Some(goal) = self.target.map(|target| players[target]).filter(is_near) {
            let route = a_star_search(
                ground.point2d_to_index(self.at),
                ground.point2d_to_index(goal),
                ground,
            );
            if let [_, next, _, ..] = route.steps[..] {
                self.at = ground.index_to_point2d(next);
            }
        }
    }
}
