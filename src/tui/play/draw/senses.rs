//! What the enemies in sight can see and hear, and where they think the party is. All of it follows
//! from where they stand and how they face.

use ratatui::style::Style;
use skyholm_core::{Cell, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_referee::{VisionCone, noise};

use crate::tui::play::mode::Mode;
use crate::tui::play::state::Play;
use crate::tui::shared::map::canvas::Canvas;
use crate::tui::shared::palette::{self, bold};
use crate::tui::shared::text;

/// In a crowd, only so many of the nearest have their cones drawn.
const MOST_CONES: usize = 24;

/// The ground on which `me` would be seen, in their present stance.
pub fn cones(play: &Play, me: &PlayerBody, canvas: &mut Canvas<'_>) {
    let (view, content) = (play.view(), play.content());
    if !(play.shows_senses || view.is_unnoticed()) {
        return;
    }
    let enemies = play.situation(me).enemies().into_iter().take(MOST_CONES);
    let cones: Vec<_> = enemies.map(|enemy| VisionCone::of(content, enemy)).collect();
    let is_watched = |cell: Cell| {
        cones.iter().any(|cone| {
            cone.holds(&content.rules, cell, me.stance) && view.terrain.sees(cone.at, cell)
        })
    };
    for cell in canvas.camera.tiles().map(skyholm_core::Area::centre) {
        if view.visible.contains(cell) && view.terrain.is_walkable(cell) && is_watched(cell) {
            canvas.hatch(
                cell,
                '\'',
                Style::new().fg(palette::AMBER),
                Style::new().bg(palette::WATCHED),
            );
        }
    }
}

/// How far off the command that is being aimed would be heard.
pub fn coming_noise(play: &Play, me: &PlayerBody) -> Option<Metres> {
    let command = match play.controls.mode {
        Mode::Aim(at) => Command::Fire(at),
        Mode::Ability(slot, at) => Command::Use(slot, at),
        Mode::Dash => Command::Dash(me.facing),
        _ => return None,
    };
    Some(noise(play.content(), me, command))
}

/// A ring at the edge of earshot: of what is being aimed, or else of a step and a shot.
pub fn earshot(play: &Play, me: &PlayerBody, canvas: &mut Canvas<'_>) {
    let content = play.content();
    let usual = || {
        [Command::Step(me.facing), Command::Fire(me.at)]
            .map(|command| (me.at, noise(content, me, command)))
    };
    let rings = match (play.controls.mode, coming_noise(play, me)) {
        (Mode::Decoy(at), _) => vec![(at, content.rules.stealth.decoy.noise)],
        (_, Some(heard)) => vec![(me.at, heard)],
        _ if play.shows_senses => usual().into(),
        _ => return,
    };
    for cell in canvas.camera.tiles().map(skyholm_core::Area::centre) {
        let is_on = |&(centre, radius): &(Cell, Metres)| {
            cell != centre
                && cell.is_within(radius, centre)
                && cell.distance(centre).0 > radius.0 - Metres::CELL.0
        };
        if rings.iter().any(is_on) {
            canvas.hatch(cell, '~', bold(palette::SPEECH), Style::new());
        }
    }
}

/// Each player's decoy, and their ghost where they were last seen.
pub fn likenesses(play: &Play, canvas: &mut Canvas<'_>) {
    let (view, content) = (play.view(), play.content());
    for body in &view.players {
        let (digit, style) = (
            text::digit(body.id),
            Style::new().fg(palette::player(body.id)).bg(palette::NIGHT).italic(),
        );
        if let Some(ghost) =
            play.scene().journal.ghost(body.id, view.now, content.rules.perception.memory)
        {
            canvas.paint(ghost, ['?', digit], style);
        }
        if let Some(decoy) = body.live_decoy(content, view.now) {
            canvas.paint(decoy.at, ['Y', digit], style.bold());
        }
    }
}
