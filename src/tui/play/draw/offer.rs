//! The upgrade chooser, over the map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Widget};
use skyholm_content::Tier;
use skyholm_protocol::body::PlayerBody;

use crate::tui::play::mode::Mode;
use crate::tui::play::state::Play;
use crate::tui::shared::{palette, text};

pub fn draw(play: &Play, me: &PlayerBody, over: Rect, screen: &mut Buffer) {
    let Mode::Upgrade(chosen) = play.controls.mode else { return };
    let area = over.centered_horizontally(Constraint::Max(78));
    let mut lines = Vec::new();
    for (place, name) in me.offer.iter().enumerate() {
        let Ok(upgrade) = play.content().upgrade_named(name) else { continue };
        let held = me.upgrades.iter().filter(|taken| *taken == name).count();
        let (pointer, colour) =
            if place == chosen { ('▶', palette::GOLD) } else { (' ', palette::TEXT) };
        let build = match (upgrade.tier, &upgrade.gun) {
            (_, Some(_)) => "weapon".to_owned(),
            (Tier::Rare, None) => "relic".to_owned(),
            _ => upgrade.build.word().replace('_', " "),
        };
        lines.push(Line::from(vec![
            format!("{pointer} {} {name}", place + 1).fg(colour).bold(),
            format!("  {build}; you hold {held} of {}", upgrade.stacks).fg(palette::DIM),
        ]));
        lines.extend(text::paragraph(
            &format!("   {}", upgrade.about),
            area.width.saturating_sub(2),
        ));
    }
    let area = area.centered_vertically(Constraint::Max(lines.len() as u16 + 2));
    let frame = Block::bordered()
        .title(format!(" An upgrade for {} the {} ", me.id, me.class))
        .style(Style::new().fg(palette::TEXT).bg(palette::NIGHT))
        .border_style(Style::new().fg(palette::GOLD));
    let inner = frame.inner(area);
    Clear.render(area, screen);
    frame.render(area, screen);
    text::lines(lines, inner, screen);
}
