//! Content as a flat list of the paths that `--set` takes, and their values.

use serde_json::Value;

use super::{Content, literal};
use crate::json::to_tree;

/// The rules and every kind, each under the name that its paths start with.
pub struct Parameters(Vec<(String, Value)>);

impl Parameters {
    pub fn of(content: &Content) -> Self {
        let kinds = content.kinds().iter().map(|kind| (kind.name.to_string(), to_tree(kind)));
        Self(kinds.chain([("rules".to_owned(), to_tree(&content.rules))]).collect())
    }

    /// As it would be written in a file. `None` for a path that leads nowhere or to nothing.
    pub fn get(&self, path: &str) -> Option<String> {
        self.at(path).filter(|value| !value.is_null()).map(literal::write)
    }

    /// The path of every number below `path`.
    pub fn under(&self, path: &str) -> Vec<String> {
        let mut found = Vec::new();
        if let Some(value) = self.at(path) {
            numbers(path, value, &mut found);
        }
        found
    }

    /// The changes that would turn these figures into `other`'s, for the kinds that both have.
    pub fn changes_to(&self, other: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        for (root, new) in &other.0 {
            if let Some(old) = self.at(root) {
                differences(root, old, new, &mut changes);
            }
        }
        changes
    }

    fn at(&self, path: &str) -> Option<&Value> {
        let mut names = path.split('.');
        let root = names.next()?;
        let (_, tree) = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(root))?;
        names.try_fold(tree, |value, name| match inside(value) {
            Value::Array(items) => items.get(name.parse::<usize>().ok()?),
            other => other.get(name),
        })
    }
}

/// Paths leave out the names of variants.
fn inside(value: &Value) -> &Value {
    literal::variant(value).map_or(value, |(_, inner)| inner)
}

fn entries(value: &Value) -> Vec<(String, &Value)> {
    match inside(value) {
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        Value::Array(items) => (0..).map(|at: usize| at.to_string()).zip(items).collect(),
        _ => Vec::new(),
    }
}

fn numbers(path: &str, value: &Value, found: &mut Vec<String>) {
    if inside(value).is_number() {
        found.push(path.to_owned());
    }
    for (name, entry) in entries(value) {
        numbers(&format!("{path}.{name}"), entry, found);
    }
}

fn differences(path: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    if old == new {
        return;
    }
    let (was, is) = (entries(old), entries(new));
    let variant = |value| literal::variant(value).map(|(name, _)| name);
    let is_alike = !is.is_empty()
        && variant(old) == variant(new)
        && was.iter().map(|entry| &entry.0).eq(is.iter().map(|entry| &entry.0));
    if is_alike {
        for ((name, old), (_, new)) in was.iter().zip(&is) {
            differences(&format!("{path}.{name}"), old, new, changes);
        }
    } else {
        changes.push(format!("{path}={}", literal::write(new)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_changes_between_two_contents_turn_one_into_the_other() {
        let old = crate::shipped().content().unwrap();
        let edits = [
            "lancer.threat.range.threshold=6.5",
            "lancer.threat.range.band=Unlimited",
            "lancer.attacks.0.form=Lob(radius: 2, flight: 1.2)",
            "lancer.about=\"It's (very) far\"",
            "fusilier.threat.melee.kinds=[Fire]",
            "drop fusilier.behaviours.3",
            "drop fusilier.shield",
            "rules.tokens.gap=0",
        ];
        let new = old.clone().changed(&edits.map(String::from)).unwrap();
        let changes = Parameters::of(&old).changes_to(&Parameters::of(&new));
        assert_eq!(changes.len(), edits.len(), "{changes:?}");
        assert!(changes.contains(&edits[0].to_owned()), "{changes:?}");
        assert!(old.changed(&changes).unwrap().has_the_values_of(&new));
    }
}
