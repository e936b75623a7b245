//! The choosers of an upgrade and of a route, over the map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Widget};
use skyholm_content::Tier;
use skyholm_protocol::body::PlayerBody;

use crate::tui::play::mode::Mode;
use crate::tui::play::state::Play;
use crate::tui::shared::{palette, text};

pub fn draw(play: &Play, me: &PlayerBody, over: Rect, screen: &mut Buffer) {
    let area = over.centered_horizontally(Constraint::Max(78));
    let (title, lines) = match play.controls.mode {
        Mode::Upgrade(chosen) => (
            format!(" An upgrade for {} the {} ", me.id, me.class),
            upgrades(play, me, chosen, area),
        ),
        Mode::Route(chosen) => (" The way on ".to_owned(), routes(play, chosen, area)),
        _ => return,
    };
    let area = area.centered_vertically(Constraint::Max(lines.len() as u16 + 2));
    let frame = Block::bordered()
        .title(title)
        .style(Style::new().fg(palette::TEXT).bg(palette::NIGHT))
        .border_style(Style::new().fg(palette::GOLD));
    let inner = frame.inner(area);
    Clear.render(area, screen);
    frame.render(area, screen);
    text::lines(lines, inner, screen);
}

fn heading(place: usize, chosen: usize, name: &str) -> Span<'static> {
    let (pointer, colour) =
        if place == chosen { ('▶', palette::GOLD) } else { (' ', palette::TEXT) };
    format!("{pointer} {} {name}", place + 1).fg(colour).bold()
}

fn routes(play: &Play, chosen: usize, area: Rect) -> Vec<Line<'static>> {
    let known = &play.content().rules.stages.routes;
    let mut lines = Vec::new();
    for (place, name) in play.view().routes.iter().enumerate() {
        let Some(route) = known.iter().find(|route| route.name == *name) else { continue };
        lines.push(heading(place, chosen, name).into());
        for told in [format!("   Danger: {}", route.danger), format!("   Reward: {}", route.reward)]
        {
            lines.extend(text::paragraph(&told, area.width.saturating_sub(2)));
        }
    }
    lines
}

fn upgrades(play: &Play, me: &PlayerBody, chosen: usize, area: Rect) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (place, name) in me.offer.iter().enumerate() {
        let Ok(upgrade) = play.content().upgrade_named(name) else { continue };
        let held = me.upgrades.iter().filter(|taken| *taken == name).count();
        let build = match (upgrade.tier, &upgrade.gun) {
            (_, Some(_)) => "weapon".to_owned(),
            (Tier::Rare, None) => "relic".to_owned(),
            _ => upgrade.build.word().replace('_', " "),
        };
        lines.push(Line::from(vec![
            heading(place, chosen, name),
            format!("  {build}; you hold {held} of {}", upgrade.stacks).fg(palette::DIM),
        ]));
        lines.extend(text::paragraph(
            &format!("   {}", upgrade.about),
            area.width.saturating_sub(2),
        ));
    }
    lines
}
