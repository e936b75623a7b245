//! A scenario's expectations. Each watches the run go by as lines: a tick's events, and then the
//! state of every enemy, every player and the world.

mod paths;
mod pattern;
mod schema;
mod sequence;
mod state;
mod syntax;
mod tally;
#[cfg(test)]
mod tests;

use pattern::{Line, Watcher};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use rustc_hash::FxHashSet;
use sequence::{Obligation, Overlap, Sequence, Spacing};
use serde_json::{Value, json};
use skyholm_content::{Expect, InputError, Source, Staged};
use skyholm_core::{Text, Tick, parse_tree};
use syntax::Reader;
use tally::{Amount, Counted, EveryMatch, Tally};

use super::Moment;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub claim: String,
    /// What was found instead, if the claim failed.
    pub failure: Option<String>,
}

pub struct Expectations(Vec<(String, Box<dyn Watcher>)>);

impl Expectations {
    pub fn compile(staged: &Staged, source: &Source) -> Result<Self, InputError> {
        let entries = staged.scenario.expect.iter().enumerate();
        Self::of(staged, source, entries.map(|(index, expect)| (format!("expect.{index}"), expect)))
    }

    /// Each comes with its path in the file.
    pub fn of<'a>(
        staged: &Staged,
        source: &Source,
        entries: impl Iterator<Item = (String, &'a Expect)>,
    ) -> Result<Self, InputError> {
        let compiler = Compiler { staged, source };
        let watchers =
            entries.map(|(path, expect)| Ok((claim(expect), compiler.watcher(expect, &path)?)));
        Ok(Self(watchers.collect::<Result<_, InputError>>()?))
    }

    /// For each, whether it would hold if the run ended here.
    pub fn holding(&self, end: Tick) -> impl Iterator<Item = bool> {
        self.0.iter().map(move |(_, watcher)| watcher.verdict(end).is_ok())
    }

    pub fn see_events(&mut self, moment: &Moment) {
        if self.0.is_empty() {
            return;
        }
        for event in moment.events {
            let body: Value = parse_tree(event.line().as_bytes()).unwrap_or_default();
            self.see(&Line {
                kind: body["type"].as_str().unwrap_or_default(),
                body: &body,
                moment,
            });
        }
    }

    pub fn see_state(&mut self, moment: &Moment) {
        let enemies = moment.after.enemies.iter().map(|enemy| ("enemy", json!(enemy.body.id)));
        let players = moment.after.players.iter().map(|player| ("player", json!(player.id)));
        for (kind, body) in enemies.chain(players).chain([("world", Value::Null)]) {
            self.see(&Line { kind, body: &body, moment });
        }
    }

    fn see(&mut self, line: &Line) {
        for (_, watcher) in &mut self.0 {
            watcher.see(line);
        }
    }

    pub fn verdicts(&self, end: Tick) -> Vec<Verdict> {
        let verdict = |(claim, watcher): &(String, Box<dyn Watcher>)| Verdict {
            claim: claim.clone(),
            failure: watcher.verdict(end).err(),
        };
        self.0.iter().map(verdict).collect()
    }
}

/// Its sentence, or else the expectation as it was written.
fn claim(expect: &Expect) -> String {
    if let Expect::That(sentence, _) = expect {
        return sentence.to_string();
    }
    let one_line = PrettyConfig::new().compact_arrays(true).escape_strings(false);
    let options = ron::Options::default().with_default_extension(Extensions::UNWRAP_NEWTYPES);
    options.to_string_pretty(expect, one_line).unwrap_or_default()
}

struct Compiler<'a> {
    staged: &'a Staged,
    source: &'a Source,
}

impl Compiler<'_> {
    fn list(&self, list: &[Expect], path: &str) -> Result<Vec<Box<dyn Watcher>>, InputError> {
        let entries = list.iter().enumerate();
        entries.map(|(index, expect)| self.watcher(expect, &format!("{path}.{index}"))).collect()
    }

    fn watcher(&self, expect: &Expect, path: &str) -> Result<Box<dyn Watcher>, InputError> {
        let (list, position, needs) = match expect {
            Expect::That(_, list) => (list, 1, Needs::All),
            Expect::AnyOf(list) => (list, 0, Needs::Any),
            _ => return self.single(expect).map_err(|cause| self.source.blame(path, cause)),
        };
        if list.is_empty() {
            return Err(self.source.blame(path, "this needs at least one expectation"));
        }
        let members = self.list(list, &format!("{path}.{position}"))?;
        Ok(Box::new(Group { members: list.iter().map(claim).zip(members).collect(), needs }))
    }

    fn single(&self, expect: &Expect) -> Result<Box<dyn Watcher>, String> {
        let mut reader = Reader::new(self.staged);
        let mut tally = |pattern: &Text, counted, amount: &str| -> Result<_, String> {
            Ok(Box::new(Tally::new(reader.pattern(pattern)?, counted, Amount::parse(amount)?)))
        };
        Ok(match expect {
            Expect::Sees(pattern) => tally(pattern, Counted::Lines, ">=1")?,
            Expect::Never(pattern) => tally(pattern, Counted::Lines, "0")?,
            Expect::Count(pattern, amount) => tally(pattern, Counted::Lines, amount)?,
            Expect::Peak(pattern, amount) => {
                tally(pattern, Counted::MostOnOneTick { tick: Tick(0), so_far: 0 }, amount)?
            }
            Expect::Distinct(pattern, amount) => {
                let tally =
                    tally(pattern, Counted::DifferentCaptures(FxHashSet::default()), amount)?;
                if !reader.has_captures() {
                    return Err("`Distinct` needs a capture to count, such as `id=$who`".to_owned());
                }
                tally
            }
            Expect::Every(pattern, conditions) | Expect::First(pattern, conditions) => {
                let limit = if matches!(expect, Expect::First(..)) { 1 } else { usize::MAX };
                let pattern = reader.pattern(pattern)?;
                Box::new(EveryMatch::new(pattern, reader.conditions(conditions)?, limit))
            }
            Expect::InOrder(steps) | Expect::NeverInOrder(steps) if steps.len() > 1 => {
                let steps = steps.iter().map(|step| reader.pattern(step));
                let wanted = matches!(expect, Expect::InOrder(_));
                Box::new(Sequence::new(steps.collect::<Result<_, _>>()?, wanted))
            }
            Expect::Whenever(trigger, answer) => {
                Box::new(Obligation::new(reader.pattern(trigger)?, reader.pattern(answer)?))
            }
            Expect::Spaced(pattern, least) => {
                Box::new(Spacing::new(reader.pattern(pattern)?, *least))
            }
            Expect::Overlap(opens, closes, amount) => {
                let (opens, closes) = (reader.pattern(opens)?, reader.pattern(closes)?);
                Box::new(Overlap::new(opens, closes, Amount::parse(amount)?))
            }
            _ => return Err("an order needs at least two patterns".to_owned()),
        })
    }
}

enum Needs {
    All,
    Any,
}

struct Group {
    members: Vec<(String, Box<dyn Watcher>)>,
    needs: Needs,
}

impl Watcher for Group {
    fn see(&mut self, line: &Line) {
        for (_, member) in &mut self.members {
            member.see(line);
        }
    }

    fn verdict(&self, end: Tick) -> Result<(), String> {
        let failures: Vec<String> = self
            .members
            .iter()
            .filter_map(|(claim, member)| Some(format!("{claim}: {}", member.verdict(end).err()?)))
            .collect();
        let holds = match self.needs {
            Needs::All => failures.is_empty(),
            Needs::Any => failures.len() < self.members.len(),
        };
        if holds { Ok(()) } else { Err(failures.join("\n")) }
    }
}
