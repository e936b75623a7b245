//! Wraps a styled line by words, under its label.

use ratatui::text::{Line, Span};
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

/// Where the text after a label starts.
const INDENT: usize = 9;

/// The same line with a span for each word and each gap.
pub fn split(line: &Line<'_>) -> Vec<Span<'static>> {
    let pieces = |span: &Span<'_>| {
        let letters: Vec<char> = span.content.chars().collect();
        let runs = letters.chunk_by(|a, b| (*a == ' ') == (*b == ' '));
        runs.map(|run| Span::styled(String::from_iter(run), line.style.patch(span.style)))
            .collect::<Vec<_>>()
    };
    line.spans.iter().flat_map(pieces).collect()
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
