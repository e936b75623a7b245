//! A ballot as a bar for each candidate, and a row for each term.

use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use skyholm_core::ActorId;
use skyholm_lab::{Ballot, Entry, Part};

use super::format::number;
use crate::tui::shared::{palette, text};

const BAR: usize = 26;
const NAME: usize = 24;
const COLUMN: usize = 13;
/// So many columns fit in a row.
const MOST_COLUMNS: usize = 4;
const HUES: [Color; 6] =
    [palette::DIM, palette::DEBUG, palette::GOOD, palette::AMBER, palette::SPEECH, palette::DANGER];

/// Each term's letter fills its part of a bar. What the losses take away is in small letters.
pub fn bars(ballot: &Ballot, note: impl Fn(&Entry) -> String) -> Vec<Line<'static>> {
    let gross = |entry: &Entry| entry.parts.iter().map(|part| part.adds.max(0.0)).sum::<f32>();
    let full = ballot.entries.iter().map(gross).fold(1.0, f32::max);
    let columns = |value: f32| (value / full * BAR as f32).round() as usize;
    let row = |entry: &Entry| {
        let pointer = if entry.is_chosen { "▶" } else { " " };
        let mut spans =
            vec![pointer.into(), who(entry), format!(" {:>5} ", number(entry.score)).bold()];
        let (mut sum, mut drawn) = (0.0, 0);
        for (place, part) in entry.parts.iter().enumerate().filter(|(_, part)| part.adds > 0.0) {
            sum += part.adds;
            let (letter, end) = (part.term.label().0, columns(sum));
            let kept = end.min(columns(entry.score)).saturating_sub(drawn);
            let counted = letter.to_string().repeat(kept).fg(hue(ballot, place)).reversed();
            let lost =
                letter.to_ascii_lowercase().to_string().repeat(end.saturating_sub(drawn + kept));
            spans.extend([counted, lost.fg(hue(ballot, place))]);
            drawn = end;
        }
        spans.push("·".repeat(BAR.saturating_sub(drawn)).fg(palette::FAINT));
        spans.push(format!(" {}", note(entry)).into());
        Line::from(spans)
    };
    ballot.entries.iter().map(row).collect()
}

/// The deciding term comes first. One that adds nothing for anybody is left out.
pub fn terms(ballot: &Ballot) -> Vec<Line<'static>> {
    let scored =
        || ballot.entries.iter().filter(|entry| !entry.parts.is_empty()).take(MOST_COLUMNS);
    let Some(first) = scored().next() else { return Vec::new() };
    let counts = |place: &usize| {
        scored().any(|entry| entry.parts.get(*place).is_some_and(|part| part.adds.abs() >= 0.0005))
    };
    let others = (0..first.parts.len()).filter(|place| Some(*place) != ballot.deciding);
    let row = |place: usize| {
        let (letter, name) = first.parts[place].term.label();
        let pointer = if ballot.deciding == Some(place) { '▶' } else { ' ' };
        let label =
            text::fit(&format!("{pointer}{letter} {name}"), NAME + 1).fg(hue(ballot, place));
        let cell = |Part { adds, found, .. }: &Part| {
            text::fit(&format!(" {:+.2} {found}", adds + 0.0), COLUMN).into()
        };
        std::iter::once(label)
            .chain(scored().filter_map(|entry| entry.parts.get(place)).map(cell))
            .collect()
    };
    let heads: String =
        scored().map(|entry| text::fit(&format!(" {}", entry.who), COLUMN)).collect();
    let heading = format!(" {:NAME$}{heads}", "what each term adds").fg(palette::DIM).into();
    std::iter::once(heading)
        .chain(ballot.deciding.into_iter().chain(others.filter(counts)).map(row))
        .collect()
}

fn hue(ballot: &Ballot, place: usize) -> Color {
    if ballot.deciding == Some(place) { palette::GOLD } else { HUES[place % HUES.len()] }
}

fn who(entry: &Entry) -> Span<'static> {
    match entry.who {
        ActorId::Player(id) => text::player(id),
        ActorId::Enemy(id) => format!("{id:<4}").into(),
    }
}
