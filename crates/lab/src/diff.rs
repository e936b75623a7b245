//! Finds the first decision at which two runs part.

use std::path::Path;

use serde_json::Value;
use skyholm_content::{BuiltIn, InputError, Parameters};
use skyholm_core::{EnemyId, PlayerId, Tick, Ticks, parse_tree};

use super::explain::{self, Question};
use super::{Playhead, Recording, Timeline, TimelineFrame};

/// The types that are decisions, weightiest first, and the fields that say what was decided. Scores
/// and thresholds are not among them: two runs part only where a figure has made a difference.
const DECISIONS: [(&str, &[&str]); 13] = [
    ("select", &["previous", "target", "reason"]),
    ("recovery", &["response"]),
    ("pursuit_end", &["target"]),
    ("stranded", &[]),
    ("gone", &["why"]),
    ("spawn", &["kind", "at"]),
    ("impulse", &["name"]),
    ("behaviour", &["stack"]),
    ("attack", &["name", "target", "phase", "aim"]),
    ("claim", &["at"]),
    ("hold", &["purpose"]),
    ("task", &["squad", "purpose", "guidance", "sector"]),
    ("ambush", &["members", "target"]),
];
const STRETCH: Ticks = Ticks(50);
const MOST_CHANGES_NAMED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Decision {
    tick: Tick,
    /// Its place in [`DECISIONS`].
    sort: usize,
    /// `None` for the director's.
    enemy: Option<EnemyId>,
    summary: String,
    /// Whom it turned to.
    target: Option<PlayerId>,
}

#[derive(Clone, Debug)]
pub struct Divergence {
    pub tick: Tick,
    pub enemy: Option<EnemyId>,
    /// What was decided in each run, if anything.
    sides: [Option<Decision>; 2],
    sort: usize,
}

/// It goes a stretch at a time, so that it can follow runs that are still being played.
pub struct Comparison {
    next: Tick,
    pub divergence: Option<Divergence>,
    /// The first tick on which any line differs.
    drift: Option<Tick>,
}

impl Comparison {
    pub fn from(tick: Tick) -> Self {
        Self { next: tick, divergence: None, drift: None }
    }

    /// Whether the runs have parted, or have been compared through `last`.
    pub fn has_covered(&self, last: Tick) -> bool {
        self.divergence.is_some() || self.next > last
    }

    /// The last tick that the next stretch needs of both runs.
    pub fn needs(&self) -> Tick {
        self.next + STRETCH
    }

    /// Compares the next stretch, but nothing after `last`.
    pub fn work(&mut self, timelines: [&Timeline; 2], last: Tick) {
        let last = self.needs().min(last);
        let mut sides = timelines.map(|timeline| timeline.lines(self.next..=last).peekable());
        // A tick at a time, since parsed lines take many times their length.
        while self.divergence.is_none()
            && let Some(tick) = sides.iter_mut().filter_map(|side| Some(side.peek()?.0)).min()
        {
            self.compare(
                sides.each_mut().map(|side| {
                    std::iter::from_fn(|| side.next_if(|line| line.0 == tick)).collect()
                }),
            );
        }
        self.next = last + Ticks::ONE;
    }

    /// The lines of one tick, in each run.
    fn compare(&mut self, [a, b]: [Vec<(Tick, String)>; 2]) {
        if a == b {
            return;
        }
        let [a, b] = [a, b].map(|lines| {
            let parsed =
                |(tick, line): (Tick, String)| Some((tick, parse_tree(line.as_bytes()).ok()?));
            lines.into_iter().filter_map(parsed).collect::<Vec<(Tick, Value)>>()
        });
        let same = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
        self.drift =
            self.drift.or(a.get(same).into_iter().chain(b.get(same)).map(|line| line.0).min());
        let sides = [a, b].map(|events| {
            let mut all: Vec<_> =
                events.iter().filter_map(|(tick, event)| decision(*tick, event)).collect();
            all.sort();
            all
        });
        let alone = |own: usize| {
            sides[own].iter().find(|decision| sides[1 - own].binary_search(decision).is_err())
        };
        self.divergence = alone(0).into_iter().chain(alone(1)).min().map(|first| {
            let place = |decision: &Decision| (decision.tick, decision.sort, decision.enemy);
            let own =
                |side| alone(side).filter(|decision| place(decision) == place(first)).cloned();
            Divergence {
                tick: first.tick,
                enemy: first.enemy,
                sides: [own(0), own(1)],
                sort: first.sort,
            }
        });
    }
}

fn decision(tick: Tick, event: &Value) -> Option<Decision> {
    let sort = DECISIONS.iter().position(|(name, _)| event["type"] == *name)?;
    let (name, fields) = DECISIONS[sort];
    let enemy = event["id"].as_str().map(str::parse).transpose().ok()?;
    let is_decided = match name {
        "select" => event["target"] != event["previous"],
        "gone" => event["why"] == "retired",
        "spawn" => event["cause"] == "director",
        _ => true,
    };
    let field = |field: &&str| format!(" {field}={}", event[*field].to_string().replace('"', ""));
    let summary = name.to_owned() + &fields.iter().map(field).collect::<String>();
    let target = event["target"].as_str().and_then(|id| id.parse().ok());
    is_decided.then_some(Decision { tick, sort, enemy, summary, target })
}

impl Divergence {
    pub fn headline(&self) -> String {
        let who = self.enemy.map_or("the director".to_owned(), |id| id.to_string());
        let what = match DECISIONS[self.sort].0 {
            "select" => "choice of target".to_owned(),
            name => format!("`{name}`"),
        };
        format!("The runs part at tick {} ({}), over {who}'s {what}.", self.tick.0, self.tick)
    }

    /// What one of the runs, 0 or 1, decided there and why.
    pub fn explain(&self, side: usize, timeline: &Timeline) -> Vec<String> {
        let (own, other, name) = (&self.sides[side], &self.sides[1 - side], DECISIONS[self.sort].0);
        if !(timeline.first()..timeline.end()).contains(&self.tick) {
            return vec![format!(
                "It covers only ticks {} to {}.",
                timeline.first().0,
                timeline.last().0
            )];
        }
        let deed = own
            .as_ref()
            .map_or(format!("No such `{name}`."), |decision| format!("{}.", decision.summary));
        let frame = Playhead::at(timeline, self.tick, self.enemy).frame;
        let wanted = other.as_ref().and_then(|decision| decision.target);
        let bears = |question: Question| match (question, name) {
            (Question::Rival(player), "select") => Some(player) == wanted,
            (Question::Target | Question::Fate, _)
            | (Question::Rival(_), "recovery")
            | (Question::Attack, "attack")
            | (Question::Motion, "claim" | "hold" | "pursuit_end")
            | (Question::Retirement, "gone" | "stranded")
            | (Question::Behaviour, "behaviour" | "impulse" | "recovery") => true,
            _ => false,
        };
        let answers =
            explain::answers(timeline, &frame).into_iter().filter(|answer| bears(answer.0));
        let lead = match (name, own, self.enemy) {
            ("select", Some(_), _) => None,
            ("select", None, Some(id)) => Some(unchanged(id, &frame)),
            _ => Some(deed),
        };
        lead.into_iter().chain(answers.map(|(question, text)| question.prefixed(&text))).collect()
    }
}

fn unchanged(id: EnemyId, frame: &TimelineFrame) -> String {
    match frame.enemy().map(|enemy| enemy.mind.target) {
        Some(Some(target)) => format!("{id} kept {target}."),
        Some(None) => format!("{id} still had no target."),
        None => format!("{id} was not there."),
    }
}

/// Whether two traces part, and the lines that say where and why.
pub fn diff(paths: [&Path; 2], built_in: &BuiltIn) -> Result<(bool, Vec<String>), InputError> {
    let mut runs =
        [Recording::of_trace(paths[0], built_in)?, Recording::of_trace(paths[1], built_in)?];
    let mut comparison = Comparison::from(runs[0].timeline.first().min(runs[1].timeline.first()));
    loop {
        for run in &mut runs {
            if comparison.divergence.is_none() {
                run.timeline.forget_before(comparison.next);
            }
            run.load_through(comparison.needs());
        }
        let last = runs[0].timeline.last().max(runs[1].timeline.last());
        if comparison.has_covered(last) {
            break;
        }
        comparison.work([&runs[0].timeline, &runs[1].timeline], last);
    }
    let cuts = runs.iter().filter_map(|run| run.cut.as_ref()).map(ToString::to_string);
    let mut lines = Vec::new();
    if let Some(divergence) = &comparison.divergence {
        lines.push(divergence.headline());
        for (side, run) in runs.iter().enumerate() {
            lines.push(format!("{}:", paths[side].display()));
            lines.extend(
                divergence.explain(side, &run.timeline).iter().map(|line| format!("  {line}")),
            );
        }
        lines.extend(changed_values(&runs, divergence.tick));
    } else {
        lines.push("No decision differs.".to_owned());
    }
    let is_sooner = |drift: &Tick| {
        comparison.divergence.as_ref().is_none_or(|divergence| *drift < divergence.tick)
    };
    let drift = comparison.drift.filter(is_sooner);
    lines.extend(drift.map(|tick| format!("Other lines differ from tick {}.", tick.0)));
    lines.extend(cuts);
    Ok((comparison.divergence.is_some(), lines))
}

fn changed_values(runs: &[Recording; 2], tick: Tick) -> Option<String> {
    let [a, b] = runs.each_ref().map(|run| Playhead::at(&run.timeline, tick, None).frame);
    if a.is_sketch || b.is_sketch {
        return None;
    }
    let mut changes = Parameters::of(&a.content).changes_to(&Parameters::of(&b.content));
    if changes.len() > MOST_CHANGES_NAMED {
        let more = changes.split_off(MOST_CHANGES_NAMED).len();
        changes.push(format!("and {more} more"));
    }
    (!changes.is_empty()).then(|| format!("The second has other values: {}", changes.join(", ")))
}
