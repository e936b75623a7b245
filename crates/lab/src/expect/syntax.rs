//! Reads patterns such as `select id=E1 reason=taunt|script time=3..8`, checking every name.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::mem::discriminant;

use serde_json::{Value, json};
use skyholm_content::{Staged, unknown};
use skyholm_core::{ActorId, SquadId, Tick, VehicleId};

use super::pattern::{Alternative, Clause, Pattern, Root, Term, Test};
use super::schema::{Sort, line_types};

const ORDERINGS: [(&str, &[Ordering]); 4] =
    [("<=", &[Less, Equal]), (">=", &[Greater, Equal]), ("<", &[Less]), (">", &[Greater])];
const MAX_LENGTH: usize = 1000;

/// Reads the patterns of one expectation, which share their captures.
pub(super) struct Reader<'a> {
    staged: &'a Staged,
    pub(super) captures: Vec<(String, Sort)>,
    /// The type of the pattern being read.
    pub(super) line: (&'static str, Sort),
    pub(super) patterns: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(staged: &'a Staged) -> Self {
        Self { staged, captures: Vec::new(), line: ("world", Sort::World), patterns: 0 }
    }

    pub(super) fn has_captures(&self) -> bool {
        !self.captures.is_empty()
    }

    pub(super) fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        let (head, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let (name, clauses) = match head.parse() {
            Ok(ActorId::Enemy(id)) => ("enemy", format!("id={id} {rest}")),
            Ok(ActorId::Player(id)) => ("player", format!("id={id} {rest}")),
            Err(_) => (head, rest.to_owned()),
        };
        self.line = line_types()
            .find(|(known, _)| *known == name)
            .ok_or_else(|| unknown("line type", name, line_types().map(|(name, _)| name)))?;
        self.patterns += 1;
        Ok(Pattern { text: text.to_owned(), ..self.conditions(&clauses)? })
    }

    /// More clauses about the same line as the last pattern.
    pub(super) fn conditions(&mut self, text: &str) -> Result<Pattern, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!("a pattern is at most {MAX_LENGTH} bytes"));
        }
        let clauses = split(text, ' ').into_iter().filter(|clause| !clause.is_empty());
        let clauses =
            clauses.map(|text| self.clause(text).map_err(|why| format!("`{text}`: {why}")));
        let clauses = clauses.collect::<Result<_, _>>()?;
        Ok(Pattern { text: text.to_owned(), kind: self.line.0, clauses })
    }

    fn clause(&mut self, text: &str) -> Result<Clause, String> {
        let at = text.find(['=', '!', '<', '>']).ok_or("write `field=value`, with no spaces")?;
        let (left, sort) = self.term(&text[..at])?;
        let clause = Clause { text: text.to_owned(), left, test: self.test(&text[at..], sort)? };
        let end = Tick(self.staged.scenario.seconds.0 - 1);
        let latest = match clause.left.root {
            Root::Time => end.seconds(),
            Root::Tick => end.0.into(),
            _ => f64::INFINITY,
        };
        if clause.bound(Greater).is_some_and(|earliest| earliest > latest) {
            return Err(format!("the last tick played is {}, at {end}", end.0));
        }
        Ok(clause)
    }

    fn test(&mut self, text: &str, sort: Sort) -> Result<Test, String> {
        if let Some((sign, wanted)) = ORDERINGS.iter().find(|(sign, _)| text.starts_with(sign)) {
            if !matches!(sort, Sort::Number) {
                return Err(format!("only numbers can be compared with `{sign}`"));
            }
            return Ok(Test::Compare(wanted, self.value(&text[sign.len()..], sort)?));
        }
        if let Some(name) = text.strip_prefix("=$")
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && self.captures.iter().all(|(known, _)| known != name)
        {
            self.captures.push((name.to_owned(), sort));
            return Ok(Test::Capture);
        }
        let choices = |text| -> Result<_, String> {
            split(text, '|').into_iter().map(|text| self.choice(text, sort)).collect()
        };
        match (text.strip_prefix("!="), text.strip_prefix('=')) {
            (Some(text), _) => choices(text).map(Test::IsNot),
            (_, Some(text)) => choices(text).map(Test::Is),
            _ => Err("compare with one of = != < <= > >=".to_owned()),
        }
    }

    fn choice(&self, text: &str, sort: Sort) -> Result<Alternative, String> {
        let (Some((low, high)), Sort::Number | Sort::Cell) = (text.split_once(".."), sort) else {
            return self.value(text, sort).map(Alternative::Exactly);
        };
        let (low, high) = (self.literal(low, sort)?, self.literal(high, sort)?);
        let ends = [(&low, &high), (&low[0], &high[0]), (&low[1], &high[1])];
        if low.is_null() || ends.iter().any(|(low, high)| low.as_f64() > high.as_f64()) {
            return Err("a range runs from its least value to its greatest".to_owned());
        }
        Ok(Alternative::Between(low, high))
    }

    /// The right side of a clause, where a bare word is a value and not a field.
    pub(super) fn value(&self, text: &str, sort: Sort) -> Result<Term, String> {
        let is_path = text.split_once('.').is_some_and(|(head, _)| {
            head.is_empty() || head == "world" || head.parse::<ActorId>().is_ok()
        });
        let is_measure = text.ends_with(')') && text.starts_with(char::is_alphabetic);
        if !is_path && !is_measure && !text.starts_with('$') {
            return Ok(Term { root: Root::Literal(self.literal(text, sort)?), steps: Vec::new() });
        }
        let (term, own) = self.term(text)?;
        if discriminant(&own) == discriminant(&sort) {
            Ok(term)
        } else {
            Err(format!("`{text}` is a different sort of thing from the left side"))
        }
    }

    pub(super) fn literal(&self, text: &str, sort: Sort) -> Result<Value, String> {
        let (content, name) = (&self.staged.content, text.trim_matches('\''));
        let not = |what: &str| format!("`{text}` is not {what}");
        let attacks =
            content.kinds().iter().flat_map(|kind| &kind.attacks).chain(content.vehicle_attacks());
        let among = |names: Vec<&str>| {
            let known = names.contains(&name).then(|| json!(name));
            known.ok_or_else(|| unknown("value", name, names.into_iter()))
        };
        match sort {
            _ if text == "null" => Ok(Value::Null),
            Sort::Number => {
                let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
                number.map(Value::from).ok_or_else(|| not("a number; another field is `.name`"))
            }
            Sort::Flag => text.parse::<bool>().map(Value::from).map_err(|_| not("true or false")),
            Sort::Cell => ron::from_str::<(i16, i16)>(text)
                .map(|cell| json!(cell))
                .map_err(|_| not("a cell like (3,4)")),
            Sort::Actor => {
                let id: ActorId = text.parse()?;
                self.staged.check_id(id).map(|()| json!(id))
            }
            Sort::Squad => text.parse::<SquadId>().map(|id| json!(id)),
            Sort::Vehicle => text.parse::<VehicleId>().map(|id| json!(id)),
            Sort::ModelName => {
                content.model_named(name).map(|model| json!(content.model(model).name))
            }
            Sort::KindName if name == "player" => Ok(json!(name)),
            Sort::KindName => content.kind_named(name).map(|kind| json!(content[kind].name)),
            Sort::AttackName => among(attacks.map(|attack| &*attack.name).collect()),
            Sort::OneOf(names) => among(names.to_vec()),
            Sort::Word(spell) => spell(name),
            Sort::Text => Ok(json!(name)),
            Sort::Record(_) | Sort::List(_) | Sort::World => Err(not("null; name a field within")),
        }
    }
}

/// Splits at each `mark` that is outside brackets and quotes.
pub(super) fn split(text: &str, mark: char) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let pieces = text.split(|c| {
        quoted ^= c == '\'';
        depth += i32::from(c == '(' && !quoted) - i32::from(c == ')' && !quoted);
        c == mark && depth == 0 && !quoted
    });
    pieces.collect()
}
