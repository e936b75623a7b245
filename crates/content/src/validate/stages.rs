//! The limits on `rules/stages.ron`, within which the generator is quick and cannot go astray.

use std::fmt::Display;

use skyholm_core::terrain::generate::{Between, Post, Shape};
use skyholm_core::{Metres, Ticks};

use super::Fault;
use crate::{Content, Duty, StageRecipe, Usage};

impl Content {
    pub(super) fn check_stages(&self) -> Result<(), Fault> {
        let rules = &self.rules.stages;
        let gull = self.kind_named(&rules.gull).map_err(|cause| fault("gull", cause))?;
        if !self[gull].flies {
            return Err(fault("gull", format_args!("{} does not fly", rules.gull)));
        }
        self.kind_named(&rules.castaway).map_err(|cause| fault("castaway", cause))?;
        if rules.stages.is_empty() {
            return Err(fault("stages", "needs at least one stage"));
        }
        if rules.places.braziers == 0 || rules.places.ember_pulse == Ticks::ZERO {
            return Err(fault("places", "`braziers` and `ember_pulse` must be more than 0"));
        }
        for (index, route) in rules.routes.iter().enumerate() {
            let mut known = route.reinforcements.iter().map(|name| self.kind_named(name));
            known
                .try_for_each(|kind| kind.map(drop))
                .map_err(|cause| fault(&format!("routes.{index}"), cause))?;
        }
        rules.stages.iter().enumerate().try_for_each(|(index, stage)| {
            check_shape(&stage.shape)
                .map_err(|(field, cause)| (format!("shape.{field}"), cause))
                .and_then(|()| self.check_garrisons(stage))
                .map_err(|(path, cause)| (format!("stages.{index}.{path}"), cause))
        })
    }

    fn check_garrisons(&self, stage: &StageRecipe) -> Result<(), Fault> {
        if stage.garrisons.is_empty() && stage.shape.garrisons.1 > 0 {
            return Err(fault("garrisons", "needs a recipe, unless the shape asks for none"));
        }
        for (index, recipe) in stage.garrisons.iter().enumerate() {
            let path = format!("garrisons.{index}");
            if !(1..=Post::ROOM).contains(&recipe.kinds.len()) {
                return Err(fault(&path, format_args!("has 1 to {} kinds", Post::ROOM)));
            }
            for (place, name) in recipe.kinds.iter().enumerate() {
                let kind = &self[self.kind_named(name).map_err(|cause| fault(&path, cause))?];
                let deploys = place == 0 && matches!(recipe.duty, Duty::Deploy);
                if deploys && kind.kit(Usage::Turret).next().is_none() {
                    return Err(fault(&path, format_args!("{name} has no turret to deploy")));
                }
            }
        }
        stage.motor_pools.iter().enumerate().try_for_each(|(index, pool)| {
            let path = format!("motor_pools.{index}");
            if pool.kinds.len() >= Post::ROOM {
                return Err(fault(&path, format_args!("has at most {} kinds", Post::ROOM - 1)));
            }
            let known = pool.kinds.iter().try_for_each(|name| self.kind_named(name).map(drop));
            known
                .and(self.model_named(&pool.vehicle).map(drop))
                .map_err(|cause| fault(&path, cause))
        })
    }
}

fn check_shape(shape: &Shape) -> Result<(), Fault> {
    within("columns", shape.columns, 80, 256)?;
    within("rows", shape.rows, 80, 256)?;
    span("walk", shape.walk, Metres(60.0), Metres(2000.0))?;
    within("islands", shape.islands, 2, 40)?;
    span("radius", shape.radius, Metres(12.0), Metres(64.0))?;
    within("channel", shape.channel, Metres(6.0), Metres(40.0))?;
    within("pits", shape.pits, 0, 20)?;
    within("islets", shape.islets, 0, 20)?;
    within("terraces", shape.terraces, 0, 3)?;
    within("arena_level", shape.arena_level, 0, shape.terraces)?;
    within("ruins", shape.ruins, 0, 30)?;
    within("rock_spacing", shape.rock_spacing, Metres(6.0), Metres(60.0))?;
    span("rock_length", shape.rock_length, Metres::CELL, Metres(60.0))?;
    within("cover_spacing", shape.cover_spacing, Metres(4.0), Metres(60.0))?;
    span("caches", shape.caches, 0, 20)?;
    span("garrisons", shape.garrisons, 0, 20)?;
    within("calm", shape.calm, Metres(10.0), Metres(200.0))?;
    within("post_spacing", shape.post_spacing, Metres(30.0), Metres(200.0))?;
    within("gulls", shape.gulls, 0, 20)
}

fn fault(path: &str, cause: impl Display) -> Fault {
    (path.to_owned(), cause.to_string())
}

fn within<T: Copy + PartialOrd + Display>(
    path: &str,
    value: T,
    least: T,
    most: T,
) -> Result<(), Fault> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(fault(path, format_args!("must be {least} to {most}")))
    }
}

fn span<T: Copy + PartialOrd + Display>(
    path: &str,
    Between(low, high): Between<T>,
    least: T,
    most: T,
) -> Result<(), Fault> {
    if low > high {
        return Err(fault(path, "the smaller figure comes first"));
    }
    within(path, low, least, most).and_then(|()| within(path, high, least, most))
}
