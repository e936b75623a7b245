//! The expectations that relate one line to another.

use skyholm_core::{Tick, Ticks};

use super::pattern::{Line, Past, Pattern, Watcher};
use super::tally::{Amount, Seeker};

/// Whether `step` can no longer follow from `past` on this tick or any later one.
fn is_overdue(step: &Pattern, past: &Past, now: Tick) -> bool {
    step.deadline().is_some_and(|deadline| now.since(past.tick).seconds() > deadline)
}

/// Looks for lines that match its steps in order, trying every way in which they might.
pub(super) struct Sequence {
    steps: Vec<Seeker>,
    /// For each step, the partial matches that wait for it, and the lines that they consist of.
    waiting: Vec<Vec<(Past, String)>>,
    furthest: (usize, String),
    wanted: bool,
}

impl Sequence {
    pub(super) fn new(steps: Vec<Pattern>, wanted: bool) -> Self {
        let mut waiting = vec![Vec::new(); steps.len()];
        waiting[0].push((Past::default(), String::new()));
        let steps = steps.into_iter().map(Seeker::new).collect();
        Self { steps, waiting, furthest: (0, String::new()), wanted }
    }

    fn is_complete(&self) -> bool {
        self.furthest.0 == self.steps.len()
    }

    fn advance(&mut self, to: usize, past: Past, story: String) {
        if to > self.furthest.0 {
            self.furthest = (to, story.clone());
        }
        if let (Some(step), Some(waiting)) = (self.steps.get(to), self.waiting.get_mut(to)) {
            let timed = step.pattern.minds_the_gap();
            let repeats = |(other, _): &(Past, String)| {
                (!timed || other.tick == past.tick) && other.captures == past.captures
            };
            if !waiting.iter().any(repeats) {
                waiting.push((past, story));
            }
        }
    }
}

impl Watcher for Sequence {
    fn see(&mut self, line: &Line) {
        // Backwards, so that one line cannot serve as two steps.
        for index in (0..self.steps.len()).rev() {
            if self.is_complete() || self.steps[index].pattern.kind != line.kind {
                continue;
            }
            let (step, waiting) = (&mut self.steps[index], &mut self.waiting[index]);
            let advanced: Vec<_> = waiting
                .iter()
                .filter_map(|(past, story)| {
                    Some((step.seek(line, past)?, format!("{story}{line}, then ")))
                })
                .collect();
            waiting.retain(|(past, _)| !is_overdue(&step.pattern, past, line.moment.now));
            for (past, story) in advanced {
                self.advance(index + 1, past, story);
            }
        }
    }

    fn verdict(&self, _: Tick) -> Result<(), String> {
        let (reached, story) = &self.furthest;
        match (self.wanted, self.is_complete()) {
            (true, false) => Err(format!("{story}{}", self.steps[*reached].absence())),
            (false, true) => Err(format!("found {}", story.trim_end_matches(", then "))),
            // With no first step, the rest was never put to the test.
            (false, false) if *reached == 0 => Err(self.steps[0].absence()),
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
    latest: Vec<Past>,
    narrowest: Option<(Ticks, String)>,
}

impl Spacing {
    pub(super) fn new(pattern: Pattern, least: Ticks) -> Self {
        Self { seeker: Seeker::new(pattern), least, latest: Vec::new(), narrowest: None }
    }
}

impl Watcher for Spacing {
    fn see(&mut self, line: &Line) {
        let Some(found) = self.seeker.seek(line, &Past::default()) else { return };
        let Some(last) = self.latest.iter_mut().find(|last| last.captures == found.captures) else {
            return self.latest.push(found);
        };
        let gap = found.tick.since(std::mem::replace(&mut last.tick, found.tick));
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
