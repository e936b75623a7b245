//! No rule divides by zero, names a missing kind or sets off an endless search.

use skyholm_core::{Hp, Metres, Ticks};

use super::selection::check_considerations;
use super::{Fault, POSITIVE, WIDEST_SEARCH, require};
use crate::{AbilitySlot, Class, Content, Gun, Profile, Rules};

impl Content {
    pub(super) fn check_director(&self) -> Result<(), Fault> {
        let director = &self.rules.director;
        let block = director.guidance.block;
        require(
            (Metres::CELL..=Metres(64.0)).contains(&block),
            "guidance.block",
            "must be 2 to 64",
        )?;
        require(
            director.admission.nearest <= director.admission.furthest,
            "admission",
            "`nearest` is beyond `furthest`",
        )?;
        require(
            director.admission.furthest <= WIDEST_SEARCH,
            "admission.furthest",
            format_args!("is at most {WIDEST_SEARCH}"),
        )?;
        for (index, squad) in director.squads.iter().enumerate() {
            let path = format!("squads.{index}");
            require(!squad.kinds.is_empty(), &path, "a squad needs at least one kind")?;
            require(squad.cost.0 > 0.0, &path, "`cost` must be more than 0")?;
            require(
                squad.cost <= director.credits.ceiling,
                &path,
                "costs more than the credit ceiling",
            )?;
            squad.kinds.iter().try_for_each(|name| self.kind_at(&path, name).map(drop))?;
        }
        require(
            !director.bosses.is_empty(),
            "bosses",
            "needs a boss for each stage, and one stage",
        )?;
        director.bosses.iter().try_for_each(|name| {
            let is_boss = self.kind_at("bosses", name)?.class == Class::Boss;
            require(is_boss, "bosses", format_args!("{name} is not of the class Boss"))
        })
    }
}

pub(super) fn check_perception(rules: &Rules) -> Result<(), Fault> {
    let block = rules.perception.hearing.block;
    require((Metres::CELL..=Metres(64.0)).contains(&block), "hearing.block", "must be 2 to 64")?;
    require(rules.perception.memory > Ticks::ZERO, "memory", POSITIVE)
}

pub(super) fn check_threat(rules: &Rules) -> Result<(), Fault> {
    let threat = &rules.threat;
    let modules =
        [("range", &threat.range), ("range_far", &threat.range_far), ("melee", &threat.melee)];
    modules.into_iter().try_for_each(|(name, module)| {
        require(module.threshold > Hp::ZERO, &format!("{name}.threshold"), POSITIVE)?;
        require(module.window > Ticks::ZERO, &format!("{name}.window"), POSITIVE)
    })
}

pub(super) fn check_aggro(rules: &Rules) -> Result<(), Fault> {
    let (aggro, parts) = (&rules.aggro, &rules.aggro.aggressiveness);
    let profiles = aggro.resolved_profiles();
    for profile in [Profile::Default, Profile::Melee, Profile::Power] {
        let is_shorthand = parts.nearness.is_some() && profile != Profile::Power;
        let path = if is_shorthand {
            "aggressiveness.nearness".to_owned()
        } else {
            format!("profiles.{profile}")
        };
        check_considerations(&path, profiles.of(profile))?;
    }
    [
        ("quantum", aggro.quantum.0),
        ("priority.aggressiveness", aggro.priority.aggressiveness.0),
        ("aggressiveness.half_distance", parts.half_distance.0),
        ("aggressiveness.half_ledger", parts.half_ledger.points()),
        ("power.full_distance", aggro.power.full_distance.0),
        ("desirability.half_density", aggro.desirability.half_density.0),
    ]
    .into_iter()
    .try_for_each(|(path, divisor)| require(divisor > 0.0, path, POSITIVE))
}

pub(super) fn check_positioning(rules: &Rules) -> Result<(), Fault> {
    let positioning = &rules.positioning;
    require(positioning.budget > 0, "budget", POSITIVE)?;
    require(positioning.search_cells > 0, "search_cells", POSITIVE)?;
    require(positioning.reassess > Ticks::ZERO, "reassess", POSITIVE)?;
    require(positioning.flank <= WIDEST_SEARCH, "flank", format_args!("is at most {WIDEST_SEARCH}"))
}

pub(super) fn check_conduct(rules: &Rules) -> Result<(), Fault> {
    require(
        rules.conduct.comrades <= WIDEST_SEARCH,
        "comrades",
        format_args!("is at most {WIDEST_SEARCH}"),
    )
}

pub(super) fn check_party(rules: &Rules) -> Result<(), Fault> {
    require(!rules.party.classes.is_empty(), "classes", "needs at least one class")?;
    require(rules.party.sight >= Metres::CELL, "sight", "must be at least 2")?;
    require(rules.party.revive.health.0 > 0.0, "revive.health", POSITIVE)?;
    rules.party.classes.iter().enumerate().try_for_each(|(index, class)| {
        require(class.health > Hp::ZERO, &format!("classes.{index}.health"), POSITIVE)?;
        require(
            class.threat.is_none_or(|threat| threat.0 > 0.0),
            &format!("classes.{index}.threat"),
            POSITIVE,
        )?;
        check_gun(&class.gun, &format!("classes.{index}.gun"))?;
        let far = format_args!("reaches at most {WIDEST_SEARCH}");
        require(
            class.dash.as_ref().is_none_or(|dash| dash.distance <= WIDEST_SEARCH),
            &format!("classes.{index}.dash"),
            far,
        )?;
        let path = format!("classes.{index}.abilities");
        require(
            class
                .abilities
                .iter()
                .all(|attack| attack.form.range().is_none_or(|range| range <= WIDEST_SEARCH)),
            &path,
            far,
        )?;
        require(
            class.abilities.len() <= AbilitySlot::COUNT,
            &path,
            format_args!("at most {}", AbilitySlot::COUNT),
        )
    })
}

fn check_gun(gun: &Gun, path: &str) -> Result<(), Fault> {
    require(gun.bursts > 0, &format!("{path}.bursts"), POSITIVE)?;
    require(gun.range >= Metres::CELL, &format!("{path}.range"), "must be at least 2")?;
    require(gun.threat.is_none_or(|threat| threat.0 > 0.0), &format!("{path}.threat"), POSITIVE)?;
    let reaches = gun.range.max(gun.noise.unwrap_or_default());
    require(reaches <= WIDEST_SEARCH, path, format_args!("reaches at most {WIDEST_SEARCH}"))
}

pub(super) fn check_upgrades(rules: &Rules) -> Result<(), Fault> {
    require(rules.upgrades.first > 0, "first", POSITIVE)?;
    rules.upgrades.list.iter().enumerate().try_for_each(|(index, upgrade)| {
        upgrade.gun.iter().try_for_each(|gun| check_gun(gun, &format!("list.{index}.gun")))
    })
}

pub(super) fn check_bots(rules: &Rules) -> Result<(), Fault> {
    // A bot searches this far round itself on every beat.
    const MOST_STEPS: u8 = 16;
    [("healer.walks", rules.bots.healer.walks), ("hiding.steps", rules.bots.hiding.steps)]
        .into_iter()
        .try_for_each(|(path, steps)| {
            require(steps <= MOST_STEPS, path, format_args!("is at most {MOST_STEPS}"))
        })
}

pub(super) fn check_alarm(Rules { alarm, .. }: &Rules) -> Result<(), Fault> {
    require(alarm.clock > Ticks::ZERO, "clock", POSITIVE)?;
    let far = format_args!("is at most {WIDEST_SEARCH}");
    require(alarm.body_sight <= WIDEST_SEARCH, "body_sight", far)?;
    alarm.levels.iter().enumerate().try_for_each(|(index, level)| {
        require(
            (1..=4).contains(&level.coarser),
            &format!("levels.{index}.coarser"),
            "must be 1 to 4",
        )?;
        require(level.older > 0, &format!("levels.{index}.older"), POSITIVE)
    })
}

pub(super) fn check_stealth(Rules { stealth, .. }: &Rules) -> Result<(), Fault> {
    require(stealth.sneak.pace.0 >= 0.1, "sneak.pace", "must be at least 0.1")?;
    let far = format_args!("is at most {WIDEST_SEARCH}");
    require(stealth.decoy.range <= WIDEST_SEARCH, "decoy.range", far)
}
