//! A change by dotted path: `lancer.threat.range.threshold=6`, or `drop players.1.script.0`.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use skyholm_core::from_tree;

use super::{Scenario, literal, unknown};
use crate::json::to_tree;
use crate::{Content, InputError};

impl Content {
    /// This content with each of `--set`'s changes made.
    pub fn changed(mut self, changes: &[String]) -> Result<Self, InputError> {
        let blame = |cause| InputError::new(Path::new("--set"), cause);
        for text in changes {
            Change::parse(text)
                .and_then(|change| change.apply_to_content(&mut self))
                .map_err(|why| blame(format!("`{text}`: {why}")))?;
        }
        self.validate().map_err(|flaw| blame(flaw.to_string()))?;
        Ok(self)
    }
}

pub(super) struct Change<'a> {
    path: Vec<&'a str>,
    /// `None` drops the entry.
    value: Option<Value>,
}

impl<'a> Change<'a> {
    /// The parts of a scenario that a break may edit. Its expectations are not among them.
    const STAGING: [&'static str; 8] =
        ["map", "director", "garrisons", "difficulty", "players", "enemies", "vehicles", "script"];

    pub(super) fn parse(text: &'a str) -> Result<Self, String> {
        let (path, value) = match (text.trim().strip_prefix("drop "), text.split_once('=')) {
            (Some(path), None) => (path, None),
            (None, Some((path, value))) => (path, Some(literal::read(value)?)),
            _ => return Err("a change is written `PATH=VALUE` or `drop PATH`".to_owned()),
        };
        Ok(Self { path: path.trim().split('.').collect(), value })
    }

    /// Refuses a scenario's field that is no part of its staging, unless a kind has that name.
    pub(super) fn check_as_break(&self, content: &Content) -> Result<(), String> {
        let root = self.path[0];
        let is_field = ["name", "seconds", "seed", "expect", "breaks", "trial"].contains(&root);
        if is_field && content.kind_named(root).is_err() {
            let roots = Self::STAGING.join(", ");
            return Err(format!(
                "a break cannot change `{root}`; use one of {roots}, rules or a kind"
            ));
        }
        Ok(())
    }

    pub(super) fn edits_scenario(&self) -> bool {
        Self::STAGING.contains(&self.path[0])
    }

    pub(super) fn apply_to_scenario(&self, scenario: &mut Scenario) -> Result<(), String> {
        *scenario = self.changed(scenario, &self.path)?;
        Ok(())
    }

    /// The path starts with `rules` or with a kind's name.
    pub(super) fn apply_to_content(&self, content: &mut Content) -> Result<(), String> {
        let (root, path) = (self.path[0], &self.path[1..]);
        if root == "rules" {
            content.rules = self.changed(&content.rules, path)?;
        } else {
            content.put_kind(self.changed(&content[content.kind_named(root)?], path)?);
        }
        Ok(())
    }

    /// `None` is an absent value, or else the variant of that name.
    fn changed<T: Serialize + DeserializeOwned>(
        &self,
        old: &T,
        path: &[&str],
    ) -> Result<T, String> {
        self.put_into(old, path).or_else(|cause| match self.value {
            Some(Value::Null) => Self { path: Vec::new(), value: Some("None".into()) }
                .put_into(old, path)
                .map_err(|_| cause),
            _ => Err(cause),
        })
    }

    fn put_into<T: Serialize + DeserializeOwned>(
        &self,
        old: &T,
        path: &[&str],
    ) -> Result<T, String> {
        let mut whole = to_tree(old);
        let (last, parents) = path.split_last().ok_or("the path needs a field after the dot")?;
        let parent = parents.iter().try_fold(&mut whole, |value, name| child(value, name))?;
        match (&self.value, without_variant(parent, last), last.parse::<usize>()) {
            (Some(new), Value::Array(items), Ok(at)) if at == items.len() => {
                items.push(new.clone());
            }
            (None, Value::Array(items), Ok(at)) if at < items.len() => drop(items.remove(at)),
            (Some(new), parent, _) => *child(parent, last)? = new.clone(),
            (None, parent, _) => match child(parent, last)? {
                Value::Array(items) => items.clear(),
                optional => *optional = Value::Null,
            },
        }
        from_tree(&whole)
    }
}

/// Lets a path leave out a variant's name, as in `behaviours.2.range` for `Fight(range: …)`.
fn without_variant<'v>(value: &'v mut Value, wanted: &str) -> &'v mut Value {
    let only_key = value.as_object().filter(|map| map.len() == 1).and_then(|map| map.keys().next());
    match only_key.filter(|key| key.starts_with(char::is_uppercase) && *key != wanted).cloned() {
        Some(variant) => &mut value[variant],
        None => value,
    }
}

fn child<'v>(value: &'v mut Value, name: &str) -> Result<&'v mut Value, String> {
    match without_variant(value, name) {
        Value::Object(fields) => {
            if fields.contains_key(name) {
                Ok(&mut fields[name])
            } else {
                Err(unknown("field", name, fields.keys().map(String::as_str)))
            }
        }
        Value::Array(items) => {
            let cause = format!("no entry `{name}` in a list of {}, counted from 0", items.len());
            name.parse().ok().and_then(|at: usize| items.get_mut(at)).ok_or(cause)
        }
        other => Err(format!("there is no `{name}` inside {other}")),
    }
}

#[cfg(test)]
mod tests {
    use skyholm_core::{Metres, Ticks};

    use super::*;
    use crate::BehaviourSpec;

    fn changed(text: &str) -> Result<Content, String> {
        let mut content = crate::shipped().content().unwrap();
        Change::parse(text)?.apply_to_content(&mut content).map(|()| content)
    }

    #[test]
    fn paths_reach_rules_variants_and_optional_parts() {
        assert_eq!(changed("rules.tokens.gap=0.5").unwrap().rules.tokens.gap, Ticks(5));
        let lancer = |text| {
            let content = changed(text).unwrap();
            content[content.kind_named("lancer").unwrap()].clone()
        };
        assert!(lancer("drop lancer.recovery").recovery.is_none());
        assert_eq!(lancer("lancer.sight=9").sight, Some(Metres(9.0)));
        let cover = BehaviourSpec::Cover { duration: Ticks(10), peek: None };
        assert_eq!(lancer("lancer.behaviours.1.duration=1").behaviours[1], cover);
    }

    #[test]
    fn a_wrong_path_or_value_says_what_is_wrong() {
        let error = |text| changed(text).unwrap_err();
        assert!(error("lancer.threat.range.treshold=6").contains("did you mean `threshold`"));
        assert!(error("lanser.speed=1").contains("did you mean \"lancer\""));
        assert!(error("lancer.attacks.7.commit=1").contains("no entry `7`"));
        assert!(error("lancer.speed=-1").contains("must be from 0"));
    }
}
