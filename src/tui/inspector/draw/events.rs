//! Events as the trace has them, so that those of another release are shown like any other.

use ratatui::style::Stylize;
use ratatui::text::Line;
use serde_json::Value;
use skyholm_core::{Cell, Tick, Ticks, parse_tree, printable};

use crate::tui::inspector::state::Inspector;
use crate::tui::shared::palette;

/// How far back the page goes, unless it is full sooner. This tick's events are always all there.
const LATELY: Ticks = Ticks(30);
const FULL: usize = 150;

/// Those of this tick and the `span` before it, latest first.
fn recent_lines(inspector: &Inspector, span: Ticks) -> impl Iterator<Item = (Tick, String)> {
    let now = inspector.tick();
    inspector.timeline().lines(Tick(now.0.saturating_sub(span.0))..=now).rev()
}

fn parsed((tick, line): (Tick, String)) -> Option<(Tick, Value)> {
    Some((tick, parse_tree(line.as_bytes()).ok()?))
}

/// The same, for the map. It draws no selection and no evidence, which are most of a horde's text.
pub fn recent(inspector: &Inspector, span: Ticks) -> impl Iterator<Item = (Tick, Value)> {
    let is_thought = |line: &str| {
        [r#""type":"select""#, r#""type":"evidence""#].iter().any(|tag| line.contains(tag))
    };
    recent_lines(inspector, span).filter(move |(_, line)| !is_thought(line)).filter_map(parsed)
}

pub fn cell(value: &Value) -> Option<Cell> {
    let part = |place: usize| i16::try_from(value[place].as_i64()?).ok();
    Some((part(0)?, part(1)?).into())
}

pub fn lines(inspector: &Inspector) -> Vec<Line<'static>> {
    let all = recent_lines(inspector, LATELY).filter_map(parsed).enumerate();
    let kept = all.take_while(|(count, (tick, _))| *count < FULL || *tick == inspector.tick());
    let mut events: Vec<_> = kept.map(|(_, event)| event).collect();
    // The latest tick comes first, but each tick's own events stay in causal order.
    events.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::reverse);
    let watched = inspector.frame().watched.map(|id| id.to_string());
    let line = |(tick, event): &(Tick, Value)| {
        let is_own =
            watched.as_ref().is_some_and(|id| event["id"] == **id || event["source"] == **id);
        let head = format!("{}{:>6}  ", if is_own { '▶' } else { ' ' }, tick.0);
        let subject = event.get("id").map(|id| format!("{} ", plain(id))).unwrap_or_default();
        let name = format!("{subject}{}", plain(&event["type"])).fg(palette::DEBUG);
        let line = Line::from(vec![
            head.into(),
            name,
            in_words(event).unwrap_or_else(|| fields(event)).into(),
        ]);
        if *tick == inspector.tick() { line } else { line.fg(palette::DIM) }
    };
    let mut lines: Vec<_> = events.iter().map(line).collect();
    if events.first().is_none_or(|(tick, _)| *tick != inspector.tick()) {
        lines.insert(0, "Nothing happened on this tick.".into());
    }
    lines
}

/// `None` for any line but a `vehicle` or a `seat`, and for one that this release cannot read.
fn in_words(event: &Value) -> Option<String> {
    let field = |name: &str| event.get(name).map(plain);
    let words = match (event["type"].as_str()?, &event["role"]) {
        ("seat", Value::Null) => format!("leaves {}", field("vehicle")?),
        ("seat", role) => format!("becomes the {} of {}", plain(role), field("vehicle")?),
        ("vehicle", _) => {
            let deed = match event["change"].as_str()? {
                "placed" => "is placed at",
                "moved" => "rolls to",
                "struck" => "is hit at",
                "struck_behind" => "is hit from behind at",
                "flipped" => "flips over at",
                "righted" => "is set upright at",
                "turtled" => "pulls in its legs at",
                "unturtled" => "opens up at",
                "wrecked" => "is wrecked at",
                _ => return None,
            };
            let (kind, at) = (field("kind")?, cell(&event["at"])?);
            format!(
                "the {kind} {deed} {at}, facing {}, hull {}",
                field("facing")?,
                field("health")?
            )
        }
        _ => return None,
    };
    Some(format!(": {words}"))
}

fn fields(event: &Value) -> String {
    let shown = event.as_object().into_iter().flatten().filter_map(|(name, value)| {
        let value = match (name.as_str(), value) {
            ("tick" | "type" | "id" | "firing" | "evidence", _) | (_, Value::Null) => return None,
            ("candidates", Value::Array(all)) => {
                let score = |candidate: &Value| {
                    format!("{}:{}", plain(&candidate["id"]), plain(&candidate["score"]))
                };
                all.iter().map(score).collect::<Vec<_>>().join(",")
            }
            ("rows" | "cells", Value::Array(all)) => all.len().to_string(),
            _ => plain(value),
        };
        Some(format!(" {name}={value}"))
    });
    shown.collect()
}

fn plain(value: &Value) -> String {
    match value.as_f64() {
        Some(number) => ((number * 100.0).round() / 100.0).to_string(),
        None => printable(&value.to_string().replace('"', "")),
    }
}
