//! Reads the parts of a pattern that name something: `candidates.P1.score`, `distance(id,P2)`.

use std::collections::BTreeSet;

use serde_json::Value;
use skyholm_content::unknown;
use skyholm_core::ActorId;

use super::pattern::{Measure, Root, Step, Term};
use super::schema::Sort;
use super::state::{ActorField, ENEMY, PLAYER, WORLD};
use super::syntax::{Reader, split};

const MEASURES: [(&str, Measure, Sort); 4] = [
    ("distance", Measure::Distance, Sort::Number),
    ("route", Measure::Route, Sort::Number),
    ("sight", Measure::Sight, Sort::Flag),
    ("shot", Measure::Shot, Sort::Flag),
];

impl Reader<'_> {
    /// A path or a measure, and the sort of each of its values.
    pub(super) fn term(&self, text: &str) -> Result<(Term, Sort), String> {
        if let Some((name, ends)) = text.strip_suffix(')').and_then(|text| text.split_once('(')) {
            return self.measure(name, ends);
        }
        let path = text.strip_prefix('.').unwrap_or(text);
        let mut names = path.split('.');
        let (root, mut steps, mut sort) = self.root(names.next().unwrap_or_default())?;
        for name in names {
            sort = self.descend(&mut steps, sort, name)?;
        }
        if let Sort::List(entry) = sort {
            steps.push(Step::Each);
            sort = *entry;
        }
        let of_enemies = match (&root, self.line.0) {
            (Root::Literal(id), _) => id.as_str().map(|id| id.starts_with('E')),
            (Root::Line, kind) => Some(kind == "enemy"),
            _ => None,
        };
        match (steps.first(), of_enemies) {
            (Some(Step::OfActor(field)), Some(enemies)) if !field.suits(enemies) => {
                Err(format!("only {} have that field", if enemies { "players" } else { "enemies" }))
            }
            _ => Ok((Term { root, steps }, sort)),
        }
    }

    fn root(&self, name: &str) -> Result<(Root, Vec<Step>, Sort), String> {
        let mut steps = Vec::new();
        let (root, sort) = match (name, name.strip_prefix('$')) {
            ("tick", _) => (Root::Tick, Sort::Number),
            ("time", _) => (Root::Time, Sort::Number),
            ("after", _) if self.patterns > 1 => (Root::After, Sort::Number),
            ("after", _) => return Err("`after` needs an earlier step to count from".to_owned()),
            ("world", _) => (Root::Literal(Value::Null), Sort::World),
            (_, Some(capture)) => {
                let slot = self.captures.iter().position(|(known, _)| known == capture);
                let slot = slot.ok_or(format!("nothing has captured `{name}` yet"))?;
                (Root::Captured(slot), self.captures[slot].1)
            }
            _ if name.parse::<ActorId>().is_ok() => {
                (Root::Literal(self.literal(name, Sort::Actor)?), Sort::Actor)
            }
            _ => (Root::Line, self.descend(&mut steps, self.line.1, name)?),
        };
        Ok((root, steps, sort))
    }

    /// Adds the steps that lead to `name` within something of this sort.
    fn descend(&self, steps: &mut Vec<Step>, sort: Sort, name: &str) -> Result<Sort, String> {
        let (step, inner) = match (sort, name) {
            (Sort::Actor, "id") => return Ok(sort),
            (Sort::Actor, "alive") => (Step::Alive, Sort::Flag),
            (Sort::Actor, _) => {
                let fields = ENEMY.iter().map(|f| f.0).chain(PLAYER.iter().map(|f| f.0));
                let names = fields.chain(["id", "alive"]).collect::<BTreeSet<_>>().into_iter();
                let found = ActorField::named(name).ok_or_else(|| unknown("field", name, names))?;
                (Step::OfActor(found.0), found.1)
            }
            (Sort::World, _) => {
                let found = WORLD.iter().find(|field| field.0 == name);
                let found =
                    found.ok_or_else(|| unknown("field", name, WORLD.iter().map(|f| f.0)))?;
                (Step::OfWorld(found.2), found.1)
            }
            (Sort::Record(fields), _) => {
                let found = fields.iter().find(|field| field.0 == name);
                let found =
                    found.ok_or_else(|| unknown("field", name, fields.iter().map(|f| f.0)))?;
                (Step::Field(found.0), found.1)
            }
            (Sort::Cell, "x") => (Step::Index(0), Sort::Number),
            (Sort::Cell, "y") => (Step::Index(1), Sort::Number),
            (Sort::Cell, "level") => (Step::Level, Sort::Number),
            (Sort::List(_), "len") => (Step::Length, Sort::Number),
            (Sort::List(entry), "last") => (Step::Last, *entry),
            (Sort::List(entry @ Sort::Record(_)), _) if name.parse::<ActorId>().is_ok() => {
                (Step::Entry(self.literal(name, Sort::Actor)?), *entry)
            }
            (Sort::List(entry), _) => {
                let Ok(at) = name.parse() else {
                    steps.push(Step::Each);
                    return self.descend(steps, *entry, name);
                };
                (Step::Index(at), *entry)
            }
            _ => return Err(format!("there is no `{name}` inside that field")),
        };
        steps.push(step);
        Ok(inner)
    }

    fn measure(&self, name: &str, ends: &str) -> Result<(Term, Sort), String> {
        let found = MEASURES.into_iter().find(|measure| measure.0 == name);
        let (_, measure, sort) =
            found.ok_or_else(|| unknown("measure", name, MEASURES.iter().map(|m| m.0)))?;
        let [from, to] = split(ends, ',')[..] else {
            return Err(format!("`{name}` takes two cells or actors"));
        };
        let ends = Box::new([self.place(from.trim())?, self.place(to.trim())?]);
        Ok((Term { root: Root::Measure(measure, ends), steps: Vec::new() }, sort))
    }

    /// A cell, or an actor standing for their cell.
    fn place(&self, text: &str) -> Result<Term, String> {
        if text.starts_with('(') {
            return self.value(text, Sort::Cell);
        }
        match self.term(text)? {
            (term, Sort::Cell) => Ok(term),
            (mut term, Sort::Actor) => {
                self.descend(&mut term.steps, Sort::Actor, "at").map(|_| term)
            }
            _ => Err(format!("`{text}` is neither a cell nor an actor")),
        }
    }
}
