//! Makes what changed on this tick stand out, and folds long lines. Both work on words, so any
//! page gets them without knowing.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::tui::draw::palette;

/// Where the text after a label starts.
const INDENT: usize = 9;

/// The same line with a span for each word and each gap.
fn split(line: &Line<'_>) -> Vec<Span<'static>> {
    let pieces = |span: &Span<'_>| {
        let letters: Vec<char> = span.content.chars().collect();
        let runs = letters.chunk_by(|a, b| (*a == ' ') == (*b == ' '));
        runs.map(|run| Span::styled(String::from_iter(run), line.style.patch(span.style)))
            .collect::<Vec<_>>()
    };
    line.spans.iter().flat_map(pieces).collect()
}

fn words(spans: &[Span<'_>]) -> Vec<String> {
    spans
        .iter()
        .map(|span| span.content.trim().to_owned())
        .filter(|word| !word.is_empty())
        .collect()
}

/// `line` with the words that its nearest match among `before` lacks marked. Times that count up or
/// down do so on every tick, and are left alone.
pub fn marked(line: &Line<'_>, before: &[Line<'_>]) -> Line<'static> {
    let mut spans = split(line);
    let new = words(&spans);
    let shared = |old: &Vec<String>| {
        let has_the_label = old.iter().take(2).eq(new.iter().take(2));
        (
            has_the_label,
            new.iter().filter(|word| old.contains(word)).count(),
            old.len() == new.len(),
        )
    };
    let Some(old) = before.iter().map(|line| words(&split(line))).rev().max_by_key(shared) else {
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

pub fn folded(line: &Line<'_>, width: u16) -> Vec<Line<'static>> {
    let (mut rows, mut row) = (Vec::new(), Line::default());
    for span in split(line) {
        let is_word = !span.content.trim().is_empty();
        if is_word && row.width() + span.width() > usize::from(width) && row.width() > INDENT {
            rows.push(std::mem::replace(&mut row, " ".repeat(INDENT).into()));
        }
        row.push_span(span);
    }
    rows.push(row);
    rows
}
