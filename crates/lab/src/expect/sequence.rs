//! The expectations that relate one line to another.

use rustc_hash::{FxHashMap, FxHashSet};
use skyholm_core::{Tick, Ticks};

use super::pattern::{Captures, Line, Past, Pattern, Watcher, key_of};
use super::tally::{Amount, Seeker};

/// Whether `step` can no longer follow from `past` on this tick or any later one.
fn is_overdue(step: &Pattern, past: &Past, now: Tick) -> bool {
    step.deadline().is_some_and(|deadline| now.since(past.tick).seconds() > deadline)
}

/// The partial matches that wait for one step, and the lines that each consists of.
#[derive(Default)]
struct Waiting {
    /// By the captured value that the step asks a line to have, or under `None` if it asks for none.
    by_key: FxHashMap<Option<String>, Vec<(Past, String)>>,
    /// So that no match waits twice. The tick counts only if the step minds it.
    met: FxHashSet<(Captures, Option<Tick>)>,
    /// A line that no match is filed for is tried against this one, so that a failure has a near miss to show.
    first: Option<Past>,
}

impl Waiting {
    fn add(&mut self, step: &Pattern, past: &Past, story: &str) {
        if !self.met.insert((past.captures.clone(), step.minds_the_gap().then_some(past.tick))) {
            return;
        }
        self.first.get_or_insert_with(|| past.clone());
        let keys = match step.join(past.captures.len()) {
            Some((_, slot)) => {
                past.captures[slot].iter().map(|value| Some(key_of(value))).collect()
            }
            None => vec![None],
        };
        for key in keys {
            self.by_key.entry(key).or_default().push((past.clone(), story.to_owned()));
        }
    }

    /// The matches that the line takes a step further.
    fn advance(&mut self, step: &mut Seeker, line: &Line) -> Vec<(Past, String)> {
        let Some(first) = &self.first else { return Vec::new() };
        let keys = match step.pattern.join(first.captures.len()) {
            Some((term, _)) => term.keys(line).into_iter().map(Some).collect(),
            None => vec![None],
        };
        if keys.iter().all(|key| !self.by_key.contains_key(key)) {
            step.seek(line, first);
        }
        let mut advanced = Vec::new();
        for key in keys {
            let Some(matches) = self.by_key.get_mut(&key) else { continue };
            advanced.extend(matches.iter().filter_map(|(past, story)| {
                Some((step.seek(line, past)?, format!("{story}{line}, then ")))
            }));
            matches.retain(|(past, _)| !is_overdue(&step.pattern, past, line.moment.now));
        }
        advanced
    }
}

/// Looks for lines that match its steps in order, trying every way in which they might.
pub(super) struct Sequence {
    steps: Vec<(Seeker, Waiting)>,
    furthest: (usize, String),
    wanted: bool,
}

impl Sequence {
    pub(super) fn new(steps: Vec<Pattern>, wanted: bool) -> Self {
        let steps = steps.into_iter().map(|step| (Seeker::new(step), Waiting::default())).collect();
        let mut sequence = Self { steps, furthest: (0, String::new()), wanted };
        sequence.reach(0, &Past::default(), String::new());
        sequence
    }

    fn is_complete(&self) -> bool {
        self.furthest.0 == self.steps.len()
    }

    fn reach(&mut self, place: usize, past: &Past, story: String) {
        if let Some((step, waiting)) = self.steps.get_mut(place) {
            waiting.add(&step.pattern, past, &story);
        }
        if place > self.furthest.0 {
            self.furthest = (place, story);
        }
    }
}

impl Watcher for Sequence {
    fn see(&mut self, line: &Line) {
        // Backwards, so that one line cannot serve as two steps.
        for index in (0..self.steps.len()).rev() {
            if self.is_complete() || self.steps[index].0.pattern.kind != line.kind {
                continue;
            }
            let (step, waiting) = &mut self.steps[index];
            for (past, story) in waiting.advance(step, line) {
                self.reach(index + 1, &past, story);
            }
        }
    }

    fn verdict(&self, _: Tick) -> Result<(), String> {
        let (reached, story) = &self.furthest;
        match (self.wanted, self.is_complete()) {
            (true, false) => Err(format!("{story}{}", self.steps[*reached].0.absence())),
            (false, true) => Err(format!("found {}", story.trim_end_matches(", then "))),
            // With no first step, the rest was never put to the test.
            (false, false) if *reached == 0 => Err(self.steps[0].0.absence()),
            _ => Ok(()),
        }
    }
}

/// Every trigger must get its answer, unless the run ends before that falls due.
pub(super) struct Obligation {
    trigger: Seeker,
    answer: Pattern,
    open: Vec<(Past, String)>,
    answered: bool,
}

impl Obligation {
    pub(super) fn new(trigger: Pattern, answer: Pattern) -> Self {
        Self { trigger: Seeker::new(trigger), answer, open: Vec::new(), answered: false }
    }

    fn overdue(&self, now: Tick) -> bool {
        self.open.first().is_some_and(|(past, _)| is_overdue(&self.answer, past, now))
    }
}

impl Watcher for Obligation {
    fn see(&mut self, line: &Line) {
        if self.overdue(line.moment.now) {
            return;
        }
        let before = self.open.len();
        self.open.retain(|(past, _)| self.answer.matches(line, past).is_none());
        self.answered |= self.open.len() < before;
        if let Some(past) = self.trigger.seek(line, &Past::default()) {
            self.open.push((past, line.to_string()));
        }
    }

    fn verdict(&self, end: Tick) -> Result<(), String> {
        let excused = self.answered && self.answer.deadline().is_some() && !self.overdue(end);
        match self.open.first() {
            Some((_, line)) if !excused => Err(format!("no `{}` follows {line}", self.answer.text)),
            None if !self.answered => Err(self.trigger.absence()),
            _ => Ok(()),
        }
    }
}

pub(super) struct Spacing {
    seeker: Seeker,
    least: Ticks,
    /// The latest match for each value of the captures.
    latest: FxHashMap<Captures, Tick>,
    narrowest: Option<(Ticks, String)>,
}

impl Spacing {
    pub(super) fn new(pattern: Pattern, least: Ticks) -> Self {
        Self { seeker: Seeker::new(pattern), least, latest: FxHashMap::default(), narrowest: None }
    }
}

impl Watcher for Spacing {
    fn see(&mut self, line: &Line) {
        let Some(found) = self.seeker.seek(line, &Past::default()) else { return };
        let Some(last) = self.latest.insert(found.captures, found.tick) else { return };
        let gap = found.tick.since(last);
        if self.narrowest.as_ref().is_none_or(|(narrowest, _)| gap < *narrowest) {
            self.narrowest = Some((gap, line.to_string()));
        }
    }

    fn verdict(&self, _: Tick) -> Result<(), String> {
        match &self.narrowest {
            Some((gap, _)) if *gap >= self.least => Ok(()),
            Some((gap, line)) => Err(format!("{line} comes only {gap} after the one before")),
            None if self.latest.is_empty() => Err(self.seeker.absence()),
            None => Err("no match has a second one to be spaced from".to_owned()),
        }
    }
}

pub(super) struct Overlap {
    opens: Seeker,
    closes: Pattern,
    amount: Amount,
    open: Vec<Past>,
    most: (usize, Tick),
}

impl Overlap {
    pub(super) fn new(opens: Pattern, closes: Pattern, amount: Amount) -> Self {
        Self { opens: Seeker::new(opens), closes, amount, open: Vec::new(), most: (0, Tick(0)) }
    }
}

impl Watcher for Overlap {
    fn see(&mut self, line: &Line) {
        self.open.retain(|past| self.closes.matches(line, past).is_none());
        self.open.extend(self.opens.seek(line, &Past::default()));
        if self.open.len() > self.most.0 {
            self.most = (self.open.len(), line.moment.now);
        }
    }

    fn verdict(&self, _: Tick) -> Result<(), String> {
        match self.most {
            (0, _) => Err(self.opens.absence()),
            (most, tick) => self.amount.judge(most, &format!(" open at once at {tick}")),
        }
    }
}
