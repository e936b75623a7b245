//! A compiled pattern, and how a line is matched against it.

use std::cmp::Ordering;

use serde::Deserialize;
use serde_json::{Value, json};
use skyholm_core::{ActorId, Cell, Metres, Tick};

use super::state::{ActorField, Reading};
use crate::Moment;

/// An event, or the state of one actor or of the world after a tick.
pub(super) struct Line<'a> {
    pub kind: &'a str,
    /// An event's JSON, or an actor's id.
    pub body: &'a Value,
    pub moment: &'a Moment<'a>,
}

/// The values of a pattern's `$names`, in the order in which they first appear.
pub(super) type Captures = Vec<Vec<Value>>;

/// What earlier steps of an expectation hand to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Past {
    pub captures: Captures,
    pub tick: Tick,
}

#[derive(Debug)]
pub(super) struct Pattern {
    pub text: String,
    pub kind: &'static str,
    pub clauses: Vec<Clause>,
}

#[derive(Debug)]
pub(super) struct Clause {
    pub text: String,
    pub left: Term,
    pub test: Test,
}

#[derive(Debug)]
pub(super) enum Test {
    Capture,
    Is(Vec<Alternative>),
    IsNot(Vec<Alternative>),
    /// Passes if the comparison comes out as one of these.
    Compare(&'static [Ordering], Term),
}

#[derive(Debug)]
pub(super) enum Alternative {
    Exactly(Term),
    /// Numbers or cells, with both ends included.
    Between(Value, Value),
}

/// Something that has any number of values: a list has one for each entry.
#[derive(Debug)]
pub(super) struct Term {
    pub root: Root,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub(super) enum Root {
    Literal(Value),
    Line,
    Tick,
    Time,
    After,
    Captured(usize),
    Measure(Measure, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    Distance,
    Route,
    Sight,
    Shot,
}

#[derive(Debug)]
pub(super) enum Step {
    Field(&'static str),
    OfActor(ActorField),
    Alive,
    OfWorld(Reading<()>),
    Level,
    Index(usize),
    Last,
    Length,
    /// The entry of a list whose `id` is this.
    Entry(Value),
    Each,
}

impl Pattern {
    /// What the line hands on, or else how many clauses it passed. `None` for another type.
    pub(super) fn attempt(&self, line: &Line, past: &Past) -> Option<Result<Past, usize>> {
        (line.kind == self.kind).then(|| {
            let mut past = past.clone();
            match self.clauses.iter().position(|clause| !clause.passes(line, &mut past)) {
                Some(passed) => Err(passed),
                None => Ok(Past { tick: line.moment.now, ..past }),
            }
        })
    }

    pub(super) fn matches(&self, line: &Line, past: &Past) -> Option<Past> {
        self.attempt(line, past)?.ok()
    }

    /// Why a line that passed only so many clauses does not match.
    pub(super) fn shortfall(&self, line: &Line, past: &Past, passed: usize) -> String {
        let mut past = past.clone();
        for clause in &self.clauses[..passed] {
            clause.passes(line, &mut past);
        }
        let clause = &self.clauses[passed];
        let found = shown(&clause.left.values(line, &past).into());
        format!("{line} fails `{}` with {found}", clause.text)
    }

    /// The seconds after the step before within which this one must match, if it says.
    pub(super) fn deadline(&self) -> Option<f64> {
        let timed = self.clauses.iter().filter(|clause| matches!(clause.left.root, Root::After));
        timed.filter_map(|clause| clause.bound(Ordering::Less)).reduce(f64::min)
    }

    /// The first of its clauses to equate something of the line with one of the `known` captures.
    /// Only a past with that value can match, so pasts can be looked up instead of tried.
    pub(super) fn join(&self, known: usize) -> Option<(&Term, usize)> {
        self.clauses.iter().find_map(|clause| match (&clause.left.root, &clause.test) {
            (Root::Line | Root::Tick | Root::Time, Test::Is(choices)) => match &choices[..] {
                [Alternative::Exactly(Term { root: Root::Captured(slot), steps })]
                    if steps.is_empty() && *slot < known =>
                {
                    Some((&clause.left, *slot))
                }
                _ => None,
            },
            _ => None,
        })
    }

    pub(super) fn minds_the_gap(&self) -> bool {
        self.clauses.iter().any(|clause| matches!(clause.left.root, Root::After))
    }
}

impl Clause {
    fn passes(&self, line: &Line, past: &mut Past) -> bool {
        let values = self.left.values(line, past);
        let compares = |wanted: &[Ordering], right: &Term| {
            let rights = right.values(line, past);
            let mut pairs = values.iter().flat_map(|a| rights.iter().map(move |b| (a, b)));
            pairs.any(|(a, b)| compare(a, b).is_some_and(|order| wanted.contains(&order)))
        };
        let is = |choice: &Alternative| match choice {
            Alternative::Exactly(term) => compares(&[Ordering::Equal], term),
            Alternative::Between(low, high) => {
                values.iter().any(|value| is_between(value, low, high))
            }
        };
        match &self.test {
            Test::Is(choices) => choices.iter().any(is),
            Test::IsNot(choices) => !choices.iter().any(is),
            Test::Compare(wanted, right) => compares(wanted, right),
            Test::Capture => {
                past.captures.push(values);
                true
            }
        }
    }

    /// The number that the left side must stay `side` of, or equal to, if the clause names one.
    pub(super) fn bound(&self, side: Ordering) -> Option<f64> {
        let number = |term: &Term| match &term.root {
            Root::Literal(value) => value.as_f64(),
            _ => None,
        };
        match &self.test {
            Test::Compare(wanted, right) if wanted.contains(&side) => number(right),
            Test::Is(choices) => match &choices[..] {
                [Alternative::Exactly(term)] => number(term),
                [Alternative::Between(low, high)] => if side.is_lt() { high } else { low }.as_f64(),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Term {
    /// Its values on a line, as [`key_of`] gives them.
    pub(super) fn keys(&self, line: &Line) -> Vec<String> {
        self.values(line, &Past::default()).iter().map(key_of).collect()
    }

    fn values(&self, line: &Line, past: &Past) -> Vec<Value> {
        let (moment, mut steps) = (line.moment, &self.steps[..]);
        let roots = match (&self.root, steps) {
            // Saves copying the whole line.
            (Root::Line, [Step::Field(name), rest @ ..]) => {
                steps = rest;
                vec![line.body[name].clone()]
            }
            (Root::Line, _) => vec![line.body.clone()],
            (Root::Literal(value), _) => vec![value.clone()],
            (Root::Tick, _) => vec![json!(moment.now)],
            (Root::Time, _) => vec![json!(moment.now.seconds())],
            (Root::After, _) => vec![json!(moment.now.since(past.tick))],
            (Root::Captured(slot), _) => past.captures[*slot].clone(),
            (Root::Measure(measure, ends), _) => {
                let [from, to] = [&ends[0], &ends[1]].map(|end| end.values(line, past));
                let pairs = from.iter().flat_map(|a| to.iter().map(move |b| (a, b)));
                pairs.map(|(a, b)| measure.between(moment, a, b).unwrap_or_default()).collect()
            }
        };
        steps.iter().fold(roots, |values, step| match step {
            Step::Each => values.iter().filter_map(Value::as_array).flatten().cloned().collect(),
            _ => values.iter().map(|value| step.take(moment, value).unwrap_or_default()).collect(),
        })
    }
}

impl Step {
    fn take(&self, moment: &Moment, from: &Value) -> Option<Value> {
        let actor = || ActorId::deserialize(from).ok();
        match self {
            Self::Field(name) => from.get(name).cloned(),
            Self::OfActor(field) => field.read(moment, actor()?),
            Self::Alive => Some(json!(moment.after.has(actor()?))),
            Self::OfWorld(read) => Some(read(moment, &())),
            Self::Level => Some(json!(moment.after.terrain.level(cell(from)?).0)),
            Self::Index(at) => from.get(at).cloned(),
            Self::Last => from.as_array()?.last().cloned(),
            Self::Length => Some(json!(from.as_array().map_or(0, Vec::len))),
            Self::Entry(id) => from.as_array()?.iter().find(|entry| entry["id"] == *id).cloned(),
            Self::Each => Some(from.clone()),
        }
    }
}

impl Measure {
    fn between(self, moment: &Moment, from: &Value, to: &Value) -> Option<Value> {
        let (terrain, from, to) = (&moment.after.terrain, cell(from)?, cell(to)?);
        Some(match self {
            Self::Distance => json!(from.distance(to)),
            Self::Route => {
                json!(terrain.walking_distance(from, to)? * f64::from(Metres::CELL.0))
            }
            Self::Sight => json!(terrain.sees(from, to)),
            Self::Shot => json!(terrain.shot_clear(from, to)),
        })
    }
}

fn cell(value: &Value) -> Option<Cell> {
    Cell::deserialize(value).ok()
}

/// Numbers are ordered, to the precision of an `f32`. Anything else is equal or incomparable.
fn compare(a: &Value, b: &Value) -> Option<Ordering> {
    match (a.as_f64(), b.as_f64()) {
        (Some(a), Some(b)) => (a as f32).partial_cmp(&(b as f32)),
        _ => (a == b).then_some(Ordering::Equal),
    }
}

/// The same for any two values that compare as equal.
pub(super) fn key_of(value: &Value) -> String {
    value.as_f64().map_or_else(|| value.to_string(), |number| (number as f32 + 0.0).to_string())
}

fn is_between(value: &Value, low: &Value, high: &Value) -> bool {
    if low.is_array() {
        return (0..2).all(|axis| is_between(&value[axis], &low[axis], &high[axis]));
    }
    compare(value, low).is_some_and(Ordering::is_ge)
        && compare(value, high).is_some_and(Ordering::is_le)
}

/// A value as a pattern would write it.
fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => (number.as_f64().unwrap_or_default() as f32).to_string(),
        Value::Array(items) => match (cell(value), &items[..]) {
            (Some(cell), _) => format!("({},{})", cell.x, cell.y),
            (None, []) => "nothing".to_owned(),
            (None, _) => items.iter().map(shown).collect::<Vec<_>>().join("|"),
        },
        other => other.to_string(),
    }
}

impl std::fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}", self.kind)?;
        if let Some(id) = self.body.as_str().or(self.body["id"].as_str()) {
            write!(f, " id={id}")?;
        }
        for (name, value) in self.body.as_object().into_iter().flatten() {
            let is_bulky = value.is_object() || value[0].is_object() || value[0].is_array();
            if !is_bulky && !["tick", "type", "id", "rows"].contains(&name.as_str()) {
                write!(f, " {name}={}", shown(value))?;
            }
        }
        write!(f, "` at {}", self.moment.now)
    }
}

/// An expectation, as it watches the lines go by.
pub(super) trait Watcher {
    fn see(&mut self, line: &Line);

    /// The error says what was found instead.
    fn verdict(&self, end: Tick) -> Result<(), String>;
}
