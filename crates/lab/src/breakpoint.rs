//! Words that pick out events: `threat`, `E3`, `range_threat`, `attack E3 phase=commit`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde_json::Value;
use skyholm_core::{ActorId, EnemyId, Text, Tick, parse_tree};

use super::Timeline;

/// What an actor does all the time. A breakpoint on nothing but an actor passes over these.
const ROUTINE: [&str; 5] = ["move", "evidence", "sight", "claim", "hold"];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    /// A selection that changes the target.
    Switch,
    Actor(ActorId),
    Field(String, String),
    /// The type, or the value of any field.
    Word(String),
}

/// An event must bear out every word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    text: Text,
    terms: Vec<Term>,
}

impl FromStr for Breakpoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let term = |word: &str| match (word.parse(), word.split_once('=')) {
            (Ok(actor), _) => Term::Actor(actor),
            (_, Some((name, value))) => Term::Field(name.to_lowercase(), value.to_lowercase()),
            _ if word.eq_ignore_ascii_case("switch") => Term::Switch,
            _ => Term::Word(word.to_lowercase()),
        };
        let terms: Vec<Term> = text.split_whitespace().map(term).collect();
        if terms.is_empty() {
            return Err("name an event, an enemy or a reason, such as `threat E3`".to_owned());
        }
        Ok(Self { text: text.trim().into(), terms })
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

pub struct Hit<'a> {
    pub tick: Tick,
    pub breakpoint: &'a Breakpoint,
    pub enemy: Option<EnemyId>,
}

impl Breakpoint {
    /// Each event of these ticks that one of `all` picks out.
    pub fn hits<'a>(
        all: &'a [Self],
        timeline: &'a Timeline,
        ticks: RangeInclusive<Tick>,
    ) -> impl DoubleEndedIterator<Item = Hit<'a>> {
        timeline.lines(ticks).filter_map(move |(tick, line)| {
            let lower = line.to_ascii_lowercase();
            let mut likely =
                all.iter().filter(|breakpoint| breakpoint.may_match(&lower)).peekable();
            likely.peek()?;
            let event: Value = parse_tree(line.as_bytes()).ok()?;
            let breakpoint = likely.find(|breakpoint| breakpoint.matches(&event))?;
            let enemy = ["id", "source"].iter().find_map(|key| event[key].as_str()?.parse().ok());
            Some(Hit { tick, breakpoint, enemy })
        })
    }

    /// Spares the parsing of most lines.
    fn may_match(&self, line: &str) -> bool {
        self.terms.iter().all(|term| match term {
            Term::Switch => line.contains("\"select\"") && !line.contains("\"kept\""),
            Term::Actor(id) => line.contains(&format!("\"{id}\"").to_lowercase()),
            Term::Field(word, _) | Term::Word(word) => line.contains(word),
        })
    }

    fn matches(&self, event: &Value) -> bool {
        let has = |word: &str| {
            event.as_object().is_some_and(|fields| fields.values().any(|v| is(v, word)))
        };
        let is_switch = event["type"] == "select" && event["target"] != event["previous"];
        let is_routine = ROUTINE.iter().any(|name| event["type"] == *name)
            || (event["type"] == "select" && !is_switch);
        let names_only_actors = self.terms.iter().all(|term| matches!(term, Term::Actor(_)));
        !(names_only_actors && is_routine)
            && self.terms.iter().all(|term| match term {
                Term::Switch => is_switch,
                Term::Actor(id) => has(&id.to_string()),
                Term::Field(name, word) => event.get(name).is_some_and(|value| is(value, word)),
                Term::Word(word) => has(word),
            })
    }
}

fn is(value: &Value, word: &str) -> bool {
    match value {
        Value::String(text) => text.eq_ignore_ascii_case(word),
        Value::Array(items) => items.iter().any(|item| item.is_string() && is(item, word)),
        Value::Number(number) => number.as_f64() == word.parse().ok(),
        Value::Bool(flag) => word.parse() == Ok(*flag),
        Value::Null => word == "null",
        Value::Object(_) => false,
    }
}
