//! Every behaviour and impulse is reached by a shipped kind, in a scenario that expects it.

use std::collections::BTreeSet;

use serde_json::Value;
use skyholm_content::{Expect, Scenario, Source, Tier, UpgradeRules};
use skyholm_protocol::behaviour::{BehaviourName, ImpulseName};
use strum::VariantArray;

use crate::{Desk, in_project};

fn all_names() -> Vec<&'static str> {
    let behaviours = BehaviourName::VARIANTS.iter().map(|name| name.word());
    behaviours.chain(ImpulseName::VARIANTS.iter().map(|name| name.word())).collect()
}

/// The patterns that an expectation looks for. Those that it forbids show nothing.
fn wanted_patterns(expect: &Expect) -> Vec<&str> {
    match expect {
        Expect::That(_, parts) | Expect::AnyOf(parts) => {
            parts.iter().flat_map(wanted_patterns).collect()
        }
        Expect::Never(_) | Expect::NeverInOrder(_) => Vec::new(),
        Expect::Sees(pattern)
        | Expect::Count(pattern, _)
        | Expect::Distinct(pattern, _)
        | Expect::Peak(pattern, _)
        | Expect::Spaced(pattern, _) => vec![pattern],
        Expect::Every(first, second)
        | Expect::First(first, second)
        | Expect::Whenever(first, second)
        | Expect::Overlap(first, second, _) => vec![first, second],
        Expect::InOrder(steps) => steps.iter().map(|step| &**step).collect(),
    }
}

/// The names that its clauses ask for, as in `stack=flee` or `id.behaviour=flee`.
fn expected(scenario: &Scenario) -> Vec<&str> {
    let clauses = scenario.expect.iter().flat_map(wanted_patterns).flat_map(str::split_whitespace);
    let names = clauses.filter_map(|clause| {
        let (path, name) = clause.split_once('=')?;
        let field = path.rsplit('.').next()?;
        ["stack", "behaviour", "name", "response"].contains(&field).then(|| name.trim_matches('\''))
    });
    names.collect()
}

fn appearing(trace: &str) -> BTreeSet<String> {
    let may_name_one = |line: &&str| line.contains("\"behaviour\"") || line.contains("\"impulse\"");
    let lines =
        trace.lines().filter(may_name_one).map(|line| serde_json::from_str::<Value>(line).unwrap());
    let names = lines.flat_map(|line| match line["type"].as_str() {
        Some("behaviour") => line["stack"].as_array().unwrap().clone(),
        Some("impulse") => vec![line["name"].clone()],
        _ => Vec::new(),
    });
    names.map(|name| name.as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_behaviour_and_impulse_is_shown_by_an_unmodified_kind() {
    let (desk, mut missing) = (Desk::new(), all_names());
    for entry in std::fs::read_dir(in_project("scenarios")).unwrap() {
        let path = entry.unwrap().path();
        let scenario = Scenario::read(&Source::read(&path).unwrap()).unwrap();
        let expected = expected(&scenario);
        let is_unmodified = scenario.set.is_empty() && scenario.kinds.is_empty();
        if is_unmodified && expected.iter().any(|name| missing.contains(name)) {
            let ran = desk.feed(&["sim", &path.to_string_lossy(), "--trace", "-"], "").exits(0);
            let mut shown = appearing(&ran.out);
            shown.retain(|name| expected.contains(&name.as_str()));
            missing.retain(|name| !shown.contains(*name));
        }
    }
    assert!(missing.is_empty(), "no scenario both shows and expects {missing:?}");
}

#[test]
fn every_behaviour_and_impulse_is_documented() {
    let (page, mut missing) = (include_str!("../../docs/behaviours.md"), all_names());
    missing.retain(|name| !page.contains(&format!("`{name}`")));
    assert!(missing.is_empty(), "docs/behaviours.md leaves out {missing:?}");
}

#[test]
fn the_names_that_are_covered_hold_all_101_entries() {
    let entries: BTreeSet<_> = include_str!("entries.txt").split_whitespace().collect();
    let names: BTreeSet<_> = all_names().into_iter().collect();
    assert_eq!((entries.len(), entries.difference(&names).collect()), (101, Vec::<&&str>::new()));
}

#[test]
fn every_relic_and_weapon_has_a_scenario() {
    let upgrades: UpgradeRules =
        Source::read(in_project("rules/upgrades.ron").as_ref()).unwrap().parse().unwrap();
    let rare = upgrades.list.iter().filter(|upgrade| upgrade.tier == Tier::Rare);
    let (weapons, relics): (Vec<_>, Vec<_>) = rare.partition(|upgrade| upgrade.gun.is_some());
    assert!(weapons.len() >= 8 && relics.len() >= 16);
    for (sort, upgrades) in [("weapon", weapons), ("relic", relics)] {
        for name in upgrades.iter().map(|upgrade| &upgrade.name) {
            let file = format!("scenarios/{sort}-{}.ron", name.replace('\'', "").replace(' ', "-"));
            let text = std::fs::read_to_string(in_project(&file)).expect(&file);
            assert!(text.contains(&format!("upgrades: [\"{name}\"")), "{file}");
        }
    }
}
