//! Vehicles on a map. The right half of the cell is the hull, the left says who or what is in it,
//! and an arrow in the cell ahead shows the way that it faces.

use ratatui::style::{Color, Style};
use skyholm_content::Content;
use skyholm_core::Cell;
use skyholm_protocol::vehicle::{Attitude, Vehicle};
use skyholm_protocol::view::PartyView;

use super::canvas::{Canvas, Half};
use crate::tui::shared::palette::bold;
use crate::tui::shared::{palette, wording};

pub fn colour(vehicle: &Vehicle) -> Color {
    match vehicle.crew.first() {
        Some((_, first)) => first.player().map_or(palette::DANGER, palette::player),
        None => palette::HULL,
    }
}

pub fn hull_style(vehicle: &Vehicle) -> Style {
    bold(colour(vehicle)).bg(palette::NIGHT).reversed()
}

/// What anyone on foot is drawn over: the arrows, and the empty vehicles. Neither hides a mark.
pub fn under_actors(
    vehicles: &[Vehicle],
    content: &Content,
    is_marked: impl Fn(Cell) -> bool,
    canvas: &mut Canvas<'_>,
) {
    for vehicle in vehicles.iter().filter(|vehicle| vehicle.attitude != Attitude::Flipped) {
        let (ahead, arrow) = (vehicle.at.step(vehicle.facing), wording::arrow(vehicle.facing));
        let is_eastward = vehicle.facing.offset().0 > 0;
        let half = if is_eastward && !is_marked(ahead) { Half::Left } else { Half::Right };
        canvas.paint_half(ahead, half, arrow, bold(colour(vehicle)));
    }
    for vehicle in vehicles.iter().filter(|vehicle| vehicle.crew.is_empty()) {
        let (glyph, style) = (content.model(vehicle.model).glyph, hull_style(vehicle));
        if is_marked(vehicle.at) {
            canvas.paint_half(vehicle.at, Half::Right, glyph, style);
        } else if vehicle.attitude == Attitude::Flipped && canvas.camera.is_close() {
            canvas.paint(vehicle.at, ['%', glyph], style);
        } else {
            canvas.paint(vehicle.at, [glyph; 2], style);
        }
    }
}

/// Puts each crew, which has been drawn already, into its hull.
pub fn over_actors(
    vehicles: &[Vehicle],
    content: &Content,
    is_marked: impl Fn(Cell) -> bool,
    canvas: &mut Canvas<'_>,
) {
    for vehicle in vehicles.iter().filter(|vehicle| !vehicle.crew.is_empty()) {
        let (at, style) = (vehicle.at, hull_style(vehicle));
        canvas.paint_half(at, Half::Right, content.model(vehicle.model).glyph, style);
        if vehicle.attitude == Attitude::Turtled && !is_marked(at) {
            canvas.paint_half(at, Half::Left, '#', style);
        }
    }
}

/// Where the party's vehicles will coast to.
pub fn trails(view: &PartyView, content: &Content, canvas: &mut Canvas<'_>) {
    for vehicle in view.vehicles.iter().filter(|vehicle| vehicle.has_players()) {
        for cell in vehicle.coasting(content, &view.terrain) {
            if view.visible.contains(cell) {
                canvas.paint(cell, ['°'; 2], bold(colour(vehicle)));
            }
        }
    }
}
