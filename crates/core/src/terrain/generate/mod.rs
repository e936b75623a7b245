//! Draws an archipelago from a random stream.
//!
//! Each pass adds to a [`Canvas`]. The result is then read back as ordinary [`Terrain`] and
//! judged by the game's own walking and sight; one that falls short is drawn again.
//!
//! Only `+ - * /` and square roots touch a float here, since those agree on every platform.

mod bridges;
mod canvas;
mod clutter;
mod coast;
mod dice;
mod islets;
mod plan;
mod ruins;
mod shape;
mod sites;
mod survey;
mod terraces;

use canvas::Canvas;
pub use dice::Dice;
pub use shape::{Between, Shape};
pub use sites::Post;
pub use survey::Hiding;

use super::Terrain;
use crate::Cell;

/// Bounds the time that figures which can never be met may waste.
const DRAFTS: usize = 100;

/// A stage's ground, and the places on it that are worth filling.
pub struct Archipelago {
    /// With the start and the beacon drawn in.
    pub terrain: Terrain,
    pub caches: Vec<Cell>,
    pub posts: Vec<Post>,
    /// Open sky near a coast.
    pub roosts: Vec<Cell>,
}

/// Why a draft was thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Shortfall {
    #[error("bridges and stairs do not join the islands")]
    Apart,
    #[error("there is only one way to the beacon")]
    OneWay,
    #[error("there is no room for an islet or a ruin")]
    Crowded,
    #[error("no start lies at the length of `walk` from the beacon")]
    Walk,
    #[error("there is too little hidden ground for enemies to arrive on")]
    Exposed,
    #[error("there is no room for the caches and garrisons")]
    Sites,
}

impl Archipelago {
    /// The error is that of the draft which came furthest. `shape` must have passed its check.
    pub fn generate(shape: &Shape, hiding: Hiding, dice: &mut Dice) -> Result<Self, Shortfall> {
        let mut furthest = Shortfall::Apart;
        for _ in 0..DRAFTS {
            match Self::draft(shape, hiding, dice) {
                Ok(archipelago) => return Ok(archipelago),
                Err(shortfall) => furthest = furthest.max(shortfall),
            }
        }
        Err(furthest)
    }

    fn draft(shape: &Shape, hiding: Hiding, dice: &mut Dice) -> Result<Self, Shortfall> {
        let discs = plan::lay_out(shape, dice);
        let mut canvas = Canvas::new(shape, discs[plan::LAST.0].centre.cell());
        coast::raise(&mut canvas, &discs, shape, dice);
        bridges::span(&mut canvas, &discs, shape, dice)?;
        terraces::raise(&mut canvas, shape, dice);
        terraces::cut_stairs(&mut canvas, dice);
        let islets = islets::scatter(&mut canvas, shape, dice);
        ruins::build_arena(&mut canvas, dice);
        let ruins = ruins::build(&mut canvas, shape, dice);
        if (islets.is_empty() && shape.islets > 0) || (ruins.is_empty() && shape.ruins > 0) {
            return Err(Shortfall::Crowded);
        }
        clutter::strew(&mut canvas, shape, dice);
        let survey = survey::survey(&mut canvas, shape, hiding, dice)?;
        sites::choose(survey, &islets, &ruins, shape, dice)
    }
}
