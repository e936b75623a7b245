//! The pieces that every readout is laid out with.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use skyholm_core::PlayerId;

use crate::tui::shared::{palette, text};

/// One line under a label.
pub fn fact(label: &str, text: impl Into<String>) -> Line<'static> {
    Line::from(vec![format!("{label:<9}").fg(palette::DEBUG), text.into().into()])
}

/// Several lines under one label, or `otherwise` if there are none.
pub fn facts(
    label: &str,
    texts: impl IntoIterator<Item = String>,
    otherwise: &str,
) -> Vec<Line<'static>> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let lines: Vec<_> = labels.zip(texts).map(|(label, text)| fact(label, text)).collect();
    if lines.is_empty() { vec![fact(label, otherwise)] } else { lines }
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

pub fn target(player: Option<PlayerId>) -> Span<'static> {
    player.map_or_else(|| "– ".fg(palette::DIM), text::player)
}

/// In at most five columns.
pub fn number(value: f32) -> String {
    if value.abs() < 10.0 { format!("{value:.2}") } else { format!("{value:.0}") }
}
