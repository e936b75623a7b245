//! Makes what changed on this tick stand out. It works on words, so any page gets it without knowing.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::tui::shared::palette;
use crate::tui::shared::readout::wrap::split;

fn words(spans: &[Span<'_>]) -> Vec<String> {
    spans
        .iter()
        .map(|span| span.content.trim().to_owned())
        .filter(|word| !word.is_empty())
        .collect()
}

/// The words of each line, as the tick before showed it.
pub struct Before(Vec<Vec<String>>);

impl Before {
    pub fn of(lines: &[Line<'_>]) -> Self {
        Self(lines.iter().map(|line| words(&split(line))).collect())
    }
}

/// `line` with the words that its nearest match among `before` lacks marked. Times that count up or
/// down do so on every tick, and are left alone.
pub fn marked(line: &Line<'_>, before: &Before) -> Line<'static> {
    let mut spans = split(line);
    let new = words(&spans);
    let shared = |old: &&Vec<String>| {
        let has_the_label = old.iter().take(2).eq(new.iter().take(2));
        (
            has_the_label,
            new.iter().filter(|word| old.contains(word)).count(),
            old.len() == new.len(),
        )
    };
    let Some(old) = before.0.iter().rev().max_by_key(shared) else {
        return Line::from(spans).style(line.style);
    };
    let is_time = |place: usize| {
        new.get(place + 1).is_some_and(|unit| unit.trim_matches([',', '.', ';', ':', ')']) == "s")
    };
    let has_changed = |place: usize| {
        if old.len() == new.len() { old[place] != new[place] } else { !old.contains(&new[place]) }
    };
    for (place, span) in spans.iter_mut().filter(|span| !span.content.trim().is_empty()).enumerate()
    {
        if has_changed(place) && !is_time(place) {
            *span = span.clone().fg(palette::GOLD).bold().underlined();
        }
    }
    Line::from(spans).style(line.style)
}
