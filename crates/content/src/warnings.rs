//! What loads and plays, but is probably not what its author meant. The first release took all of
//! it in silence, so none of it can be an error.

use std::collections::BTreeSet;

use skyholm_core::{Cell, Ticks};
use strum::VariantArray;

use crate::{Content, Difficulty, InputError, Kind, Map, Scenario, Source};

/// The places in a list of the names that have come before, in any letter case.
fn repeats<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (usize, &'a str)> {
    let mut met = BTreeSet::new();
    names.enumerate().filter(move |(_, name)| !met.insert(name.trim().to_lowercase()))
}

fn of_names<'a>(
    source: &Source,
    list: &str,
    names: impl Iterator<Item = &'a str>,
) -> Vec<InputError> {
    let warn = |(index, name)| {
        source.blame(
            &format!("{list}.{index}"),
            format!("two of the {list} are named {name:?}, so the name picks only one"),
        )
    };
    repeats(names).map(warn).collect()
}

/// For the files of one `enemies/` or `maps/` folder.
pub fn of_folder(sources: &[Source]) -> Vec<InputError> {
    let stems: Vec<_> = sources.iter().map(Source::stem).collect();
    let warn = |(index, _): (usize, _)| {
        sources[index].error_at(
            1,
            "its name differs from another file's only in letter case, so it replaces that one",
        )
    };
    repeats(stems.iter().map(String::as_str)).map(warn).collect()
}

/// `path` leads to the kind within the file, and is empty or ends in a dot.
pub fn of_kind(source: &Source, path: &str, kind: &Kind) -> Vec<InputError> {
    let mut warnings = of_names(
        source,
        &format!("{path}attacks"),
        kind.attacks.iter().map(|attack| &*attack.name),
    );
    let phases = kind.phases.len().max(1);
    let attacks = kind
        .attacks
        .iter()
        .enumerate()
        .map(|(index, attack)| (format!("attacks.{index}"), attack.from_phase));
    let responses = kind.recovery.iter().flat_map(|recovery| recovery.instead.iter().enumerate());
    let responses =
        responses.map(|(index, other)| (format!("recovery.instead.{index}"), other.from_phase));
    for (entry, phase) in attacks.chain(responses).filter(|(_, phase)| usize::from(*phase) > phases)
    {
        let cause = format!(
            "`from_phase` is {phase}, but the kind has no such phase, so this is never used"
        );
        warnings.push(source.blame(&format!("{path}{entry}.from_phase"), cause));
    }
    warnings
}

/// `content` has the file laid over it.
pub fn of_rules(source: &Source, content: &Content) -> Vec<InputError> {
    let mut warnings = Vec::new();
    for list in ["classes", "upgrades", "list"]
        .into_iter()
        .filter(|list| source.field_names().contains(list))
    {
        warnings.extend(of_names(source, list, source.names_in(list).into_iter()));
    }
    if source.field_names().contains(&"limits")
        && Difficulty::VARIANTS
            .iter()
            .any(|level| content.rules.tokens.limits.at(*level).bank.0 <= 0.0)
    {
        warnings.push(
            source.blame("limits", "with a bank of 0, no attack that has a cost is ever granted"),
        );
    }
    warnings
}

pub fn of_map(
    source: &Source,
    map: &Map,
    content: &Content,
    most_enemies: usize,
) -> Vec<InputError> {
    let mut warnings = of_rows(source, &["rows"], &map.rows);
    if map.garrisons.len() > most_enemies {
        warnings.push(source.blame(
            "garrisons",
            format!("play places at most {most_enemies} enemies, and refuses this map"),
        ));
    }
    if let Ok(terrain) = map.terrain() {
        let start = terrain.party_start();
        let ground = || terrain.area().cells().filter(|cell| terrain.is_walkable(*cell));
        let rules = &content.rules;
        let hides_a_boss = |from: Cell| {
            let seen = terrain.cast_sight(from, rules.party.sight);
            ground().any(|cell| {
                !seen.contains(cell) && cell.distance(from) >= rules.director.admission.nearest
            })
        };
        let mut stands =
            [start, terrain.beacon()].into_iter().chain(ground().next()).chain(ground().last());
        let sites = map.errand.iter().flat_map(|errand| &errand.sites);
        let cause = if stands.any(hides_a_boss) {
            let cut_off = sites
                .copied()
                .chain([terrain.beacon()])
                .find(|goal| !terrain.is_joined(start, *goal));
            cut_off.map(|goal| {
                format!(
                    "there is no way on foot from the start to {goal}, so a run may not be winnable"
                )
            })
        } else {
            Some(
                "there is no hidden ground for a boss to arrive on, so no run can be won here"
                    .to_owned(),
            )
        };
        warnings.extend(cause.map(|cause| source.blame("rows", cause)));
    }
    warnings
}

fn of_rows(source: &Source, path: &[&str], rows: &[String]) -> Vec<InputError> {
    let second = |glyph: char| {
        let mut places =
            rows.iter().enumerate().flat_map(|(y, row)| row.matches(glyph).map(move |_| y));
        let row = places.nth(1)?.to_string();
        Some(source.error_in(
            &[path, &[&row]].concat(),
            format!("this is a second `{glyph}`; only the first counts"),
        ))
    };
    ['@', '&'].into_iter().filter_map(second).collect()
}

pub fn of_scenario(source: &Source, scenario: &Scenario) -> Vec<InputError> {
    let mut warnings = of_names(source, "kinds", scenario.kinds.iter().map(|kind| &*kind.name));
    if let crate::scenario::MapChoice::Rows(rows) = &scenario.map {
        warnings.extend(of_rows(source, &["map", "0"], rows));
    }
    for (index, kind) in scenario.kinds.iter().enumerate() {
        warnings.extend(of_kind(source, &format!("kinds.{index}."), kind));
    }
    let mut check_times = |path: String, times: Vec<Ticks>| {
        let late = times.iter().position(|time| *time >= scenario.seconds);
        let cause = format!(
            "this comes when the scenario's {} are over, so it never happens",
            scenario.seconds
        );
        warnings.extend(late.map(|index| source.blame(&format!("{path}.{index}"), cause)));
    };
    check_times("script".to_owned(), scenario.script.iter().map(|(time, _)| *time).collect());
    for (index, player) in scenario.players.iter().enumerate() {
        check_times(
            format!("players.{index}.script"),
            player.script.iter().map(|(time, _)| *time).collect(),
        );
    }
    warnings
}

/// Within a control's keys, or among the controls that a settings file names.
pub fn of_key_bindings(source: &Source) -> Vec<InputError> {
    let bindings = source.texts_in("keys");
    let controls = repeats(bindings.iter().step_by(2).copied());
    let twice = controls.map(|(index, control)| {
        (index, format!("`{control}` is bound twice; only the last counts"))
    });
    let doubled = bindings.iter().skip(1).step_by(2).enumerate().filter_map(|(index, keys)| {
        let mut met = BTreeSet::new();
        let key = keys.split_whitespace().find(|key| !met.insert(*key))?;
        Some((index, format!("`{key}` is given twice")))
    });
    twice
        .chain(doubled)
        .map(|(index, cause)| source.blame(&format!("keys.{index}"), cause))
        .collect()
}
