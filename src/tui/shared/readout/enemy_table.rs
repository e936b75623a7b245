//! A row for every enemy: whom it is after, by what score, and why it last changed its mind.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use skyholm_content::Content;
use skyholm_core::{Tick, Ticks};
use skyholm_lab::{Ballot, Entry, Term};
use skyholm_protocol::decision::{Candidate, Reason, Selection};
use skyholm_protocol::snapshot::{EnemyView, MindView};

use super::format::{number, target};
use crate::tui::shared::{palette, text};

/// With the place of the selected row among `rows`.
pub fn heading(place: Option<usize>, rows: usize) -> Line<'static> {
    let count = format!("{}/{rows}", place.map_or(0, |place| rows.min(place + 1)));
    format!(" {count:<14}target kept now by        score  rival   last switch         age  doing")
        .fg(palette::DIM)
        .into()
}

/// `letter` tells it from others of its kind on the play screen.
pub fn row(
    (enemy, letter): (&EnemyView, Option<char>),
    content: &Content,
    now: Tick,
    selected: bool,
) -> Line<'static> {
    let EnemyView { body, mind } = enemy;
    let kind = &content[body.kind];
    let candidates =
        mind.selection.as_ref().map_or(&[][..], |(_, selection)| &selection.candidates);
    let chosen = candidates.iter().find(|candidate| Some(candidate.id) == mind.target);
    let rivals = candidates
        .iter()
        .filter(|candidate| candidate.eligible && Some(candidate.id) != mind.target);

    let seat = body
        .seat
        .map(|seat| format!(" {}{:.1} ", seat.vehicle, seat.role.word()))
        .unwrap_or_default();
    let letter = letter.map(|letter| format!(" {letter}")).unwrap_or_default();
    let room = 13_usize.saturating_sub(seat.len());
    let name =
        format!("{}{letter}", text::fit(&kind.name, room.saturating_sub(letter.len())).trim_end());
    // What a rival would score says more than the cap that the hold puts on them all.
    let unheld = |candidate: &Candidate| Entry::of(candidate, None).unheld();
    let rival = rivals.rev().max_by(|a, b| unheld(a).total_cmp(&unheld(b)));
    let score = |candidate: Option<&Candidate>| {
        candidate.map(|candidate| number(unheld(candidate))).unwrap_or_default()
    };
    let decider = mind
        .selection
        .as_ref()
        .filter(|_| chosen.is_some())
        .map_or_else(|| activity(mind), |(_, selection)| decider(selection));
    let line = Line::from(vec![
        Span::raw(format!("{}{:<4} ", if selected { '▶' } else { ' ' }, body.id)),
        text::fit(&name, room).fg(palette::enemy(kind.class)),
        seat.fg(palette::HULL),
        target(mind.target),
        format!(" {}", text::fit(&decider, 18)).fg(palette::DIM),
        format!("{:>6}  ", score(chosen)).into(),
        target(rival.map(|rival| rival.id)),
        format!(" {:<5}", score(rival)).into(),
        last_switch(mind, now),
        format!("  {}", activity(mind)).fg(palette::DIM),
    ]);
    if selected { line.bg(palette::PANEL).bold() } else { line }
}

/// What its last selection turned on.
fn decider(selection: &Selection) -> String {
    let ballot = Ballot::of(selection);
    let is_held = selection.hold_left > Ticks::ZERO;
    let would_win = |rival: &Entry| {
        ballot.entries.iter().any(|own| {
            own.is_chosen
                && rival.unheld() >= own.score * (1.0 + selection.margin)
                && !rival.is_chosen
        })
    };
    match (ballot.deciding_term(), selection.reason) {
        (Some(term), _) => term.label().1.to_owned(),
        (None, Reason::Kept | Reason::First) if ballot.verdict.is_none() => "no rival".to_owned(),
        (None, Reason::Kept) if is_held && ballot.entries.iter().any(would_win) => {
            Term::Hold.label().1.to_owned()
        }
        (None, Reason::Kept) => "margin".to_owned(),
        (None, reason) => reason.to_string(),
    }
}

fn activity(mind: &MindView) -> String {
    mind.stack.last().map(|name| format!("({name})")).unwrap_or_default()
}

/// A switch stands out for as long as a person needs to notice it.
fn last_switch(mind: &MindView, now: Tick) -> Span<'static> {
    let Some((tick, switch)) = &mind.last_switch else { return format!("{:23}", "").into() };
    let age = now.since(*tick).seconds();
    let shown = if age < 100.0 { format!("{age:.1} s") } else { format!("{age:.0} s") };
    let text = format!("{:<16}{shown:>7}", switch.reason);
    if age <= 2.0 { text.fg(palette::GOLD) } else { text.into() }
}
