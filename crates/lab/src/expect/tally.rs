//! The expectations that judge lines one by one, or count them.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use skyholm_core::Tick;

use super::pattern::{Captures, Line, Past, Pattern, Watcher};

/// How many there should be: `3`, `2..5`, `>=1` and so on.
pub(super) struct Amount {
    text: String,
    range: RangeInclusive<usize>,
}

impl Amount {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(|number| number as usize);
        let range = || {
            let digits = text.find(|c: char| c.is_ascii_digit())?;
            Some(match (text[..digits].trim(), &text[digits..]) {
                (">=", least) => number(least)?..=usize::MAX,
                (">", below) => number(below)? + 1..=usize::MAX,
                ("<=", most) => 0..=number(most)?,
                ("<", above) => 0..=number(above)?.checked_sub(1)?,
                ("" | "=", rest) => {
                    let (least, most) = rest.split_once("..").unwrap_or((rest, rest));
                    number(least)?..=number(most)?
                }
                _ => return None,
            })
        };
        let range = range().filter(|range| !range.is_empty());
        let range = range.ok_or(format!("`{text}` is not an amount like 3, 2..5 or >=1"))?;
        Ok(Self { text: text.to_owned(), range })
    }

    pub(super) fn judge(&self, found: usize, detail: &str) -> Result<(), String> {
        if self.range.contains(&found) {
            return Ok(());
        }
        Err(format!("wanted {}, and found {found}{detail}", self.text))
    }
}

/// Matches a pattern, and remembers the line that came nearest in case none does.
pub(super) struct Seeker {
    pub pattern: Pattern,
    nearest: Option<(usize, String)>,
}

impl Seeker {
    pub(super) fn new(pattern: Pattern) -> Self {
        Self { pattern, nearest: None }
    }

    pub(super) fn seek(&mut self, line: &Line, past: &Past) -> Option<Past> {
        let attempt = self.pattern.attempt(line, past)?;
        if let Err(passed) = attempt
            && self.nearest.as_ref().is_none_or(|(best, _)| passed > *best)
        {
            self.nearest = Some((passed, self.pattern.shortfall(line, past, passed)));
        }
        attempt.ok()
    }

    pub(super) fn absence(&self) -> String {
        let Pattern { text, kind, .. } = &self.pattern;
        match &self.nearest {
            Some((_, nearest)) => format!("nothing matches `{text}`; the nearest, {nearest}"),
            None => format!("nothing matches `{text}`: no `{kind}` line came"),
        }
    }
}

/// What a [`Tally`] counts.
pub(super) enum Counted {
    Lines,
    DifferentCaptures(FxHashSet<Captures>),
    MostOnOneTick { tick: Tick, so_far: usize },
}

pub(super) struct Tally {
    seeker: Seeker,
    counted: Counted,
    amount: Amount,
    count: usize,
    /// The line that went over the amount, or else the last one counted.
    witness: String,
}

impl Tally {
    pub(super) fn new(pattern: Pattern, counted: Counted, amount: Amount) -> Self {
        Self { seeker: Seeker::new(pattern), counted, amount, count: 0, witness: String::new() }
    }
}

impl Watcher for Tally {
    fn see(&mut self, line: &Line) {
        let Some(found) = self.seeker.seek(line, &Past::default()) else { return };
        let count = match &mut self.counted {
            Counted::Lines => self.count + 1,
            Counted::DifferentCaptures(seen) => {
                seen.insert(found.captures);
                seen.len()
            }
            Counted::MostOnOneTick { tick, so_far } => {
                *so_far =
                    if std::mem::replace(tick, found.tick) == found.tick { *so_far + 1 } else { 1 };
                self.count.max(*so_far)
            }
        };
        let (least, most) = self.amount.range.clone().into_inner();
        if count > self.count && (count < least || self.count == most) {
            self.witness = line.to_string();
        }
        self.count = count;
    }

    fn verdict(&self, _: Tick) -> Result<(), String> {
        let verdict = self.amount.judge(self.count, &format!(", such as {}", self.witness));
        verdict.map_err(|found| if self.count == 0 { self.seeker.absence() } else { found })
    }
}

/// Holds the matches of a pattern, up to `limit` of them, to further conditions.
pub(super) struct EveryMatch {
    seeker: Seeker,
    conditions: Pattern,
    limit: usize,
    matched: usize,
    fault: Option<String>,
}

impl EveryMatch {
    pub(super) fn new(pattern: Pattern, conditions: Pattern, limit: usize) -> Self {
        Self { seeker: Seeker::new(pattern), conditions, limit, matched: 0, fault: None }
    }
}

impl Watcher for EveryMatch {
    fn see(&mut self, line: &Line) {
        if self.fault.is_none()
            && self.matched < self.limit
            && let Some(past) = self.seeker.seek(line, &Past::default())
        {
            self.matched += 1;
            if let Some(Err(passed)) = self.conditions.attempt(line, &past) {
                self.fault = Some(self.conditions.shortfall(line, &past, passed));
            }
        }
    }

    fn verdict(&self, _: Tick) -> Result<(), String> {
        if self.matched == 0 {
            return Err(self.seeker.absence());
        }
        self.fault.clone().map_or(Ok(()), Err)
    }
}
