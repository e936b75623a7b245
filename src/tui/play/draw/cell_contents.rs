//! What is in a cell, in a few words.

use skyholm_core::Cell;
use skyholm_core::terrain::Surface;
use skyholm_protocol::vehicle::Attitude;

use crate::tui::play::state::Play;
use crate::tui::shared::wording;

pub fn contents(play: &Play, cell: Cell) -> String {
    let view = play.view();
    let vehicle =
        view.vehicle_at(cell).map(|vehicle| (vehicle, &play.content().model(vehicle.model).name));
    let crewed = vehicle.filter(|(vehicle, _)| !vehicle.crew.is_empty());
    let inside = crewed.map(|(_, name)| format!(" in the {name}")).unwrap_or_default();
    if let Some(enemy) = view.enemies.iter().chain(&view.wildlife).find(|enemy| enemy.at == cell) {
        return play.session.name_of(enemy) + &inside;
    }
    if let Some(body) = view.players.iter().find(|body| body.at == cell) {
        return format!("{} the {}{inside}", body.id, body.class);
    }
    if let Some((vehicle, name)) = vehicle {
        let state = if vehicle.attitude == Attitude::Flipped { "a flipped" } else { "an empty" };
        return format!("{state} {name}");
    }
    if cell == view.beacon.at {
        return format!("the beacon ({})", view.beacon.state);
    }
    if let Some(kind) = view.beacon.awaits.filter(|_| view.sites.iter().any(|site| site.at == cell))
    {
        return wording::site(kind).to_owned();
    }
    if view.vaults.contains(&cell) {
        return "a vault (step on it unwatched for a prize)".to_owned();
    }
    if !view.explored.contains(cell) {
        return "unexplored".to_owned();
    }
    if let Some(body) = view.players.iter().find(|body| {
        body.live_decoy(play.content(), view.now).is_some_and(|decoy| decoy.at == cell)
    }) {
        return format!("{}'s decoy", body.id);
    }
    let memory = play.content().rules.perception.memory;
    if let Some(body) = view
        .players
        .iter()
        .find(|body| play.scene().journal.ghost(body.id, view.now, memory) == Some(cell))
    {
        return format!("where {} was last seen", body.id);
    }
    if view.caches.contains(&cell) {
        return "a cache (step on it for an upgrade)".to_owned();
    }
    if let Some(corpse) = view.corpses.iter().find(|corpse| corpse.at == cell) {
        let risk = if corpse.raisable { " (can be raised)" } else { "" };
        return format!("a dead {}{risk}", play.content()[corpse.kind].name);
    }
    let tile = view.terrain.tile(cell);
    let marked = if view.is_marked(cell) { "marked " } else { "" };
    let what = match tile.surface {
        Surface::Sky => return "open sky".to_owned(),
        Surface::Rock => return "rock (stops sight and shots)".to_owned(),
        Surface::Crate => "a crate (can be broken)",
        Surface::Cover => "low cover (stops shots from afar)",
        Surface::Roofed => "roofed ground (stops lobs)",
        Surface::Stairs | Surface::Bridge | Surface::Ground => tile.surface.word(),
    };
    format!("{marked}{what}, level {}", tile.level.0)
}
