//! Makes what changed on this tick stand out, and wraps long lines. Both work on words, so any
//! page gets them without knowing.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::tui::shared::palette;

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

/// The spans of a word, and then those of the gap after it.
#[derive(Debug)]
struct StyledWord<'a>(&'a [Span<'static>]);

impl Fragment for StyledWord<'_> {
    fn width(&self) -> f64 {
        self.0.iter().map(Span::width).sum::<usize>() as f64 - self.whitespace_width()
    }

    fn whitespace_width(&self) -> f64 {
        self.0.iter().rev().take_while(|span| is_gap(span)).map(Span::width).sum::<usize>() as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

fn is_gap(span: &Span<'_>) -> bool {
    span.content.trim().is_empty()
}

/// Later rows are indented past the label, which is never parted from the word after it.
pub fn wrapped(line: &Line<'_>, width: u16) -> Vec<Line<'static>> {
    let (spans, mut column) = (split(line), 0);
    let words = spans.chunk_by(|span, next| {
        column += span.width();
        column <= INDENT || is_gap(next)
    });
    let words: Vec<_> = words.map(StyledWord).collect();
    let widths = [f64::from(width), f64::from(width) - INDENT as f64];
    let row = |(number, words): (usize, &[StyledWord<'_>])| {
        let indent = (number > 0).then(|| Span::raw(" ".repeat(INDENT)));
        indent.into_iter().chain(words.iter().flat_map(|word| word.0).cloned()).collect()
    };
    wrap_first_fit(&words, &widths).into_iter().enumerate().map(row).collect()
}
