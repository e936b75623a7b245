//! Every behaviour and impulse is reached by a shipped kind, in a scenario that expects it.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{Desk, in_project};

const NAMES: &str = include_str!("../../crates/protocol/src/behaviour.rs");

#[derive(Deserialize)]
struct Scenario {
    #[serde(default)]
    set: Vec<IgnoredAny>,
    #[serde(default)]
    kinds: Vec<IgnoredAny>,
    expect: ron::Value,
}

/// The trace's words for an enum's variants. The library keeps its types to itself.
fn words_of(name: &str) -> Vec<&'static str> {
    let (_, rest) = NAMES.split_once(&format!("pub enum {name} {{")).unwrap();
    let (variants, _) = rest.split_once('}').unwrap();
    variants.lines().filter_map(|line| line.split_once(" = \"")?.1.strip_suffix("\",")).collect()
}

fn all_names() -> Vec<&'static str> {
    let names = [words_of("BehaviourName"), words_of("ImpulseName")].concat();
    assert!(names.contains(&"root") && names.contains(&"scream"));
    names
}

/// The names that its clauses ask for, as in `stack=flee` or `id.behaviour=flee`.
fn expected(value: &ron::Value) -> Vec<String> {
    let wanted = |clause: &str| {
        let (path, name) = clause.split_once('=')?;
        let field = path.rsplit('.').next()?;
        ["stack", "behaviour", "name", "response"]
            .contains(&field)
            .then(|| name.trim_matches('\'').to_owned())
    };
    match value {
        ron::Value::String(pattern) => pattern.split(' ').filter_map(wanted).collect(),
        ron::Value::Seq(parts) => parts.iter().flat_map(expected).collect(),
        _ => Vec::new(),
    }
}

fn appearing(trace: &str) -> BTreeSet<String> {
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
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
        let scenario: Scenario = ron::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let ran = desk.feed(&["sim", &path.to_string_lossy(), "--trace", "-"], "").exits(0);
        if scenario.set.is_empty() && scenario.kinds.is_empty() {
            let mut shown = appearing(&ran.out);
            let expected = expected(&scenario.expect);
            shown.retain(|name| expected.contains(name));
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
