//! The map: the ground, the layers that are switched on, and then everybody.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use skyholm_core::{ActorId, Cell};
use skyholm_protocol::vehicle::{Seat, Vehicle};

use super::layers;
use super::layers::Painter;
use crate::tui::inspector::action::{MapLayer, Zone};
use crate::tui::inspector::state::{Inspector, Mode};
use crate::tui::shared::map::actors::enemy_glyphs;
use crate::tui::shared::map::camera::Camera;
use crate::tui::shared::map::canvas::Canvas;
use crate::tui::shared::map::ground::Ground;
use crate::tui::shared::map::vehicles;
use crate::tui::shared::palette::bold;
use crate::tui::shared::theme::Theme;
use crate::tui::shared::{palette, text};

pub fn draw(inspector: &Inspector, area: Rect, screen: &mut Buffer) {
    if area.width < 2 || area.height == 0 {
        return;
    }
    let frame = inspector.frame();
    let (camera, focus) = (camera(inspector, area), focus(inspector));
    inspector.add_zone(area, Zone::Map(camera));
    let canvas = &mut Canvas { camera, screen };
    let lit = layers::lit(inspector);
    let ground = Ground {
        corner: canvas.camera.corner(),
        terrain: &frame.snapshot.terrain,
        theme: Theme::of(frame.look),
        lit: lit.as_ref(),
        known: None,
    };
    for block in camera.tiles() {
        if let Some((glyphs, style)) = ground.look(block) {
            canvas.paint(block.from, glyphs, style);
        }
    }
    canvas.paint(frame.snapshot.beacon.at, ['&'; 2], Style::new().fg(palette::GOLD));
    let mut painter = Painter { inspector, frame, canvas, labels: Vec::new() };
    painter.under_actors();
    let shown = known_vehicles(inspector);
    vehicles::under_actors(&shown, &frame.content, |_| false, painter.canvas);
    actors(inspector, focus, painter.canvas);
    vehicles::over_actors(&shown, &frame.content, |_| false, painter.canvas);
    painter.over_actors();
    if let Some(mark) = inspector.mark {
        canvas.invert(mark);
    }
}

/// The watched enemy, or where it vanished, or else the picked player.
fn focus(inspector: &Inspector) -> Cell {
    let (frame, world) = (inspector.frame(), &inspector.frame().snapshot);
    let vanished = inspector
        .life()
        .filter(|life| life.fate_by(frame.tick()).is_some())
        .map(|life| life.last_at);
    let enemy = frame.enemy().map(|enemy| enemy.body.at).or(vanished);
    enemy.or(world.cell_of(inspector.player.into())).unwrap_or(world.terrain.area().centre())
}

fn camera(inspector: &Inspector, area: Rect) -> Camera {
    let (world, focus) = (&inspector.frame().snapshot, focus(inspector));
    let whole = world.terrain.area();
    if inspector.panels.layers.contains(&MapLayer::Whole) {
        return Camera::fitting(area, whole);
    }
    let target =
        inspector.frame().enemy().and_then(|enemy| enemy.mind.target).unwrap_or(inspector.player);
    let target = world.cell_of(target.into()).unwrap_or(focus);
    // A map that fits, across or down, stays still that way.
    let steady = |tiles: u16, last: i32, own: i32| {
        if last < i32::from(tiles) { (last + 1) / 2 } else { own }
    };
    let centre = Cell::new(
        steady(area.width / 2, whole.to.x, focus.x),
        steady(area.height, whole.to.y, focus.y),
    );
    let margin = |wanted| {
        if whole.to.y < area.height.into() && whole.to.x < (area.width / 2).into() {
            0
        } else {
            wanted
        }
    };
    let camera = Camera::close(area, centre).holding(target, margin(1)).holding(focus, margin(1));
    inspector
        .mark
        .filter(|_| inspector.mode == Mode::Mark)
        .map_or(camera, |mark| camera.holding(mark, margin(2)))
}

/// With the players hidden, so are the vehicles that they sit in.
fn known_vehicles(inspector: &Inspector) -> Vec<Vehicle> {
    let is_shown = |vehicle: &&Vehicle| {
        !vehicle.has_players() || !inspector.panels.layers.contains(&MapLayer::Blindfold)
    };
    inspector.frame().snapshot.vehicles.iter().filter(is_shown).cloned().collect()
}

fn actors(inspector: &Inspector, focus: Cell, canvas: &mut Canvas<'_>) {
    let (frame, world) = (inspector.frame(), &inspector.frame().snapshot);
    if frame.enemy().is_none()
        && inspector.life().is_some_and(|life| life.fate_by(frame.tick()).is_some())
    {
        canvas.paint(focus, ['†', ' '], bold(palette::DEBUG));
    }
    if frame.enemy().is_some() {
        canvas.bracket(focus, ['[', ']'], bold(palette::DEBUG).reversed());
    }
    // A crew shares a cell, which shows the watched one of them, or else the first.
    let is_drawn = |who: ActorId, seat: Option<Seat>| {
        let Some(vehicle) = seat.and_then(|seat| world.vehicle(seat.vehicle)) else { return true };
        let watched = frame.watched.map(ActorId::from).filter(|id| vehicle.seat_of(*id).is_some());
        watched.or(vehicle.crew.first().map(|(_, first)| *first)) == Some(who)
    };
    for enemy in
        world.enemies.iter().filter(|enemy| is_drawn(enemy.body.id.into(), enemy.body.seat))
    {
        let style = Style::new().bold().bg(palette::NIGHT);
        let style = if enemy.body.windup.is_some() {
            style.underlined().bg(palette::WINDING_UP)
        } else {
            style
        };
        // In a crowd its neighbours hide the brackets.
        let style = if frame.watched == Some(enemy.body.id) { style.reversed() } else { style };
        enemy_glyphs(
            &frame.content[enemy.body.kind],
            enemy.body.at,
            enemy.mind.target,
            style,
            canvas,
        );
    }
    if inspector.panels.layers.contains(&MapLayer::Blindfold) {
        return;
    }
    for body in world.players.iter().filter(|player| is_drawn(player.id.into(), player.seat)) {
        let (style, digit) = (bold(palette::player(body.id)), text::digit(body.id));
        let glyphs = [if body.is_standing() { '@' } else { '%' }, digit];
        let glyphs =
            if canvas.camera.is_close() && body.seat.is_none() { glyphs } else { [digit, ' '] };
        let own = if body.id == inspector.player { style.underlined() } else { style };
        canvas.paint(body.at, glyphs, own.bg(palette::NIGHT));
        canvas.point_to(focus, body.at, digit, style);
    }
}
