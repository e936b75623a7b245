//! A row for every enemy: whom it is after, by what score, and why it last changed its mind.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use skyholm_content::Content;
use skyholm_core::Tick;
use skyholm_protocol::decision::{Candidate, Components};
use skyholm_protocol::snapshot::{EnemyView, MindView};

use super::format::{number, target};
use crate::tui::shared::{palette, text};

/// With the place of the selected row among `rows`.
pub fn heading(place: Option<usize>, rows: usize) -> Line<'static> {
    let count = format!("{}/{rows}", place.map_or(0, |place| rows.min(place + 1)));
    format!(" {count:<14}target stick  prio desir  score  rival   last switch         age  doing")
        .fg(palette::DIM)
        .into()
}

pub fn row(enemy: &EnemyView, content: &Content, now: Tick, selected: bool) -> Line<'static> {
    let EnemyView { body, mind } = enemy;
    let kind = &content[body.kind];
    let candidates =
        mind.selection.as_ref().map_or(&[][..], |(_, selection)| &selection.candidates);
    let chosen = candidates.iter().find(|candidate| Some(candidate.id) == mind.target);
    let rivals = candidates
        .iter()
        .filter(|candidate| candidate.eligible && Some(candidate.id) != mind.target);
    let rival = rivals.rev().max_by(|a, b| a.score.total_cmp(&b.score));
    let score = |candidate: Option<&Candidate>| {
        candidate.map(|candidate| number(candidate.score)).unwrap_or_default()
    };
    let seat = body
        .seat
        .map(|seat| format!(" {}{:.1} ", seat.vehicle, seat.role.word()))
        .unwrap_or_default();
    let line = Line::from(vec![
        Span::raw(format!("{}{:<4} ", if selected { '▶' } else { ' ' }, body.id)),
        text::fit(&kind.name, 13_usize.saturating_sub(seat.len())).fg(palette::enemy(kind.class)),
        seat.fg(palette::HULL),
        target(mind.target),
        format!("{:>18}", chosen.map_or_else(|| activity(mind), components)).fg(palette::DIM),
        format!("{:>7}  ", score(chosen)).into(),
        target(rival.map(|rival| rival.id)),
        format!(" {:<5}", score(rival)).into(),
        last_switch(mind, now),
        format!("  {}", activity(mind)).fg(palette::DIM),
    ]);
    if selected { line.bg(palette::PANEL).bold() } else { line }
}

fn components(candidate: &Candidate) -> String {
    match candidate.components {
        Components::Utility(utility) => {
            format!(
                "{:6.2}{:6.2}{:6.2}",
                utility.stickiness, utility.priority, utility.desirability
            )
        }
        Components::Nearest { distance } => format!("nearest, {distance}"),
        Components::DamageTable { damage, support } => {
            format!("dmg {:.0} + aid {:.0}", damage.points(), support.points())
        }
        Components::Unscored => "unscored".to_owned(),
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
