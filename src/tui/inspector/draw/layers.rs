//! The map's layers. Each has glyphs of its own as well as a colour.

use ratatui::style::{Color, Style};
use serde_json::Value;
use skyholm_content::Stat;
use skyholm_core::terrain::Line;
use skyholm_core::{ActorId, Area, BitGrid, Cell, Metres, PlayerId, Ticks};
use skyholm_lab::TimelineFrame;
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::Posture;
use skyholm_protocol::snapshot::EnemyView;

use super::events;
use super::events::cell;
use crate::tui::inspector::action::MapLayer;
use crate::tui::inspector::state::Inspector;
use crate::tui::shared::map::canvas::Canvas;
use crate::tui::shared::palette::bold;
use crate::tui::shared::{palette, text};

/// The radius of the halo round a player, for each point of threat density.
const HALO: Metres = Metres(4.0);

/// The cells that are not dimmed, if any are.
pub fn lit(inspector: &Inspector) -> Option<BitGrid> {
    let (frame, world) = (inspector.frame(), &inspector.frame().snapshot);
    let mut cells = world.terrain.no_cells();
    if inspector.panels.layers.contains(&MapLayer::Party) {
        for body in &world.players {
            cells.absorb(&world.terrain.cast_sight(body.at, frame.content.rules.party.sight));
        }
    } else if inspector.panels.layers.contains(&MapLayer::Blindfold) {
        for cell in cone(frame) {
            cells.insert(cell);
        }
    } else {
        return None;
    }
    Some(cells)
}

/// Where the watched enemy would see a player. Events do not say which way it faces.
fn cone(frame: &TimelineFrame) -> Vec<Cell> {
    let Some(EnemyView { body, .. }) = frame.enemy().filter(|_| !frame.is_sketch) else {
        return Vec::new();
    };
    let (rules, terrain) = (&frame.content.rules, &frame.snapshot.terrain);
    let sight = frame.content[body.kind].sight(rules);
    let in_line = terrain.cast_sight(body.at, sight);
    let is_seen = |cell: &Cell| {
        in_line.contains(*cell)
            && terrain.is_walkable(*cell)
            && rules.perception.is_in_view(body.at, body.facing, *cell)
            && (body.posture != Posture::Asleep || body.at.is_beside(*cell))
            && (body.posture != Posture::Crouched || !terrain.cover_hides(body.at, *cell))
    };
    body.at.surroundings(sight.cells()).overlap(terrain.area()).cells().filter(is_seen).collect()
}

pub struct Painter<'a, 'c> {
    pub inspector: &'a Inspector,
    pub frame: &'a TimelineFrame,
    pub canvas: &'a mut Canvas<'c>,
    /// Written last, so that no line crosses them.
    pub labels: Vec<(Cell, String, PlayerId)>,
}

impl Painter<'_, '_> {
    fn has(&self, layer: MapLayer) -> bool {
        self.inspector.panels.layers.contains(&layer)
    }

    pub fn under_actors(&mut self) {
        let painters = [
            (MapLayer::Vision, Self::vision as fn(&mut Self)),
            (MapLayer::Density, Self::halos),
            (MapLayer::Guidance, Self::guidance),
            (MapLayer::Sounds, Self::sounds),
            (MapLayer::Targets, Self::targets),
            (MapLayer::Places, Self::places),
            (MapLayer::Routes, Self::routes),
            (MapLayer::Events, Self::attacks),
        ];
        for (layer, paint) in painters {
            if self.has(layer) {
                paint(self);
            }
        }
        for (at, text, player) in std::mem::take(&mut self.labels) {
            self.label(at, &text, palette::player(player));
        }
        if self.has(MapLayer::Beliefs) || self.has(MapLayer::Blindfold) {
            self.beliefs();
        }
    }

    pub fn over_actors(&mut self) {
        if self.has(MapLayer::Events) && !self.has(MapLayer::Blindfold) {
            let hits = events::recent(self.inspector, Ticks::ZERO)
                .filter(|(_, event)| event["type"] == "damage");
            for at in hits.filter_map(|(_, event)| subject(self.frame, &event)) {
                self.canvas.tint(at, Style::new().bg(palette::MARKED).underlined());
            }
        }
    }

    fn dot(&mut self, cell: Cell, glyph: char, colour: Color) {
        self.canvas.paint(cell, [glyph, ' '], Style::new().fg(colour));
    }

    fn line(&mut self, from: Cell, to: Cell, glyph: char, colour: Color) {
        for cell in Line::both(from, to)[0].between() {
            self.dot(cell, glyph, colour);
        }
    }

    fn label(&mut self, at: Cell, text: &str, colour: Color) {
        if let Some(place) = self.canvas.camera.place(at) {
            let room = self.canvas.camera.window().right() - place.x;
            self.canvas.screen.set_stringn(
                place.x,
                place.y,
                text,
                room.into(),
                bold(colour).bg(palette::NIGHT),
            );
        }
    }

    /// One cell of each tile on screen that is within `range`.
    fn near(&self, at: Cell, range: Metres) -> impl Iterator<Item = Cell> + use<> {
        self.canvas.camera.tiles().map(Area::centre).filter(move |cell| cell.is_within(range, at))
    }

    fn vision(&mut self) {
        for cell in cone(self.frame) {
            self.canvas.tint(cell, Style::new().bg(palette::REACH).underlined());
        }
    }

    fn halos(&mut self) {
        let (world, content) = (&self.frame.snapshot, &self.frame.content);
        for body in &world.players {
            let hunters = world.enemies.iter().filter(|enemy| enemy.mind.target == Some(body.id));
            let weight = |enemy: &EnemyView| {
                content.rules.aggro.class_weights.of(content[enemy.body.kind].class).0
            };
            let density = hunters.map(weight).fold(0.0, |sum, weight| sum + weight);
            for cell in self.near(body.at, Metres(HALO.0 * density.sqrt())) {
                self.canvas.tint(cell, Style::new().bg(palette::FUSE));
            }
            let above = Cell::new(body.at.x, body.at.y - 1);
            self.labels.push((above, format!("{density:.2}"), body.id));
        }
    }

    fn guidance(&mut self) {
        let briefing = &self.frame.snapshot.director.briefing;
        let sent = briefing.tasks.iter().map(|(_, task)| &task.guidance);
        for guidance in sent.chain(&briefing.guidance) {
            let (Area { from, to }, colour) = (guidance.block, palette::player(guidance.player));
            let inside = guidance.block.overlap(self.frame.snapshot.terrain.area());
            for cell in inside.cells() {
                if cell.y == from.y || cell.y == to.y {
                    self.canvas.paint(cell, ['─'; 2], Style::new().fg(colour));
                } else if cell.x == from.x || cell.x == to.x {
                    self.dot(cell, '│', colour);
                }
            }
            self.labels.push((from, guidance.player.to_string(), guidance.player));
        }
        for (squad, task) in &briefing.tasks {
            let mut members =
                self.frame.snapshot.enemies.iter().filter(|enemy| enemy.body.squad == *squad);
            if let Some(at) = members.next().map(|first| first.body.at) {
                let (player, colour) =
                    (task.guidance.player, palette::player(task.guidance.player));
                self.line(at, task.guidance.block.centre(), '›', palette::faded(colour));
                self.labels.push((
                    Cell::new(at.x, at.y + 1),
                    format!("{squad} {} {player}", task.purpose),
                    player,
                ));
            }
        }
    }

    /// Of the last beat, so that they can be seen in play.
    fn sounds(&mut self) {
        let (world, content) = (&self.frame.snapshot, &self.frame.content);
        let (rules, mut rings) = (&content.rules.perception, Vec::new());
        for (_, event) in events::recent(self.inspector, Ticks::BEAT - Ticks::ONE) {
            let player = world.players.iter().find(|body| event["id"] == body.id.to_string());
            let carries =
                match (event["type"].as_str(), event["how"].as_str().or(event["deed"].as_str())) {
                    (Some("shot"), _) => rules.hearing.shot,
                    (Some("ability"), _) | (_, Some("dash")) => rules.hearing.ability,
                    (_, Some("walk" | "melee")) => rules.hearing.step,
                    _ => continue,
                };
            rings.extend(player.map(|player| {
                (
                    player.at,
                    Metres(carries.0 / player.kit(content).factor(Stat::Quiet)),
                    palette::player(player.id),
                )
            }));
        }
        let screaming =
            world.enemies.iter().filter(|enemy| enemy.mind.demeanour == Demeanour::Screaming);
        rings.extend(screaming.map(|enemy| (enemy.body.at, rules.scream.range, palette::AMBER)));
        for (at, range, colour) in rings {
            self.canvas.bracket(at, ['(', ')'], bold(colour));
            for cell in
                self.near(at, range).filter(|cell| cell.distance(at).0 > range.0 - Metres::CELL.0)
            {
                self.dot(cell, '~', colour);
            }
        }
    }

    /// To where it believes its target is.
    fn targets(&mut self) {
        for EnemyView { body, mind } in &self.frame.snapshot.enemies {
            if let Some(belief) =
                mind.beliefs.iter().find(|belief| Some(belief.player) == mind.target)
            {
                self.line(body.at, belief.latest.at, '•', palette::player(belief.player));
            }
        }
    }

    fn places(&mut self) {
        let Some((_, decision_trace)) = &self.inspector.transport.recall.search else { return };
        let costs = || decision_trace.places.iter().map(|(_, cost)| *cost);
        let (best, worst) = (costs().fold(f32::MAX, f32::min), costs().fold(f32::MIN, f32::max));
        for (cell, cost) in &decision_trace.places {
            let rank = ((cost - best) / (worst - best).max(f32::EPSILON) * 9.0).ceil().min(9.0);
            self.dot(*cell, char::from(b'0' + rank as u8), palette::health(1.0 - rank / 10.0));
        }
    }

    fn routes(&mut self) {
        for cell in &self.frame.route {
            self.dot(*cell, '+', palette::DEBUG);
        }
        for (cell, owner) in &self.frame.snapshot.claims {
            self.dot(
                *cell,
                if self.frame.watched == Some(*owner) { 'X' } else { 'x' },
                palette::DEBUG,
            );
        }
    }

    /// Any event that names a cell shows there, whether or not this release knows its type.
    fn attacks(&mut self) {
        let (world, marked) = (&self.frame.snapshot, bold(palette::TEXT).bg(palette::MARKED));
        for cell in world.telegraphs.iter().flat_map(|telegraph| &telegraph.cells) {
            self.canvas.paint(*cell, ['!'; 2], marked);
        }
        for (_, at) in &world.projectiles {
            self.dot(*at, '•', palette::GOLD);
        }
        for (_, event) in events::recent(self.inspector, Ticks::ZERO) {
            let from = cell(&event["from"]).or(subject(self.frame, &event));
            match (event["type"].as_str(), from, cell(&event["to"]).or(cell(&event["aim"]))) {
                (Some("claim" | "move" | "beacon"), ..) => {}
                (_, Some(from), Some(to)) => self.line(from, to, '*', palette::AMBER),
                _ => {
                    if let Some(at) = cell(&event["at"]) {
                        self.dot(at, '*', palette::AMBER);
                    }
                }
            }
            for at in event["cells"].as_array().into_iter().flatten().filter_map(cell) {
                self.canvas.paint(at, ['!'; 2], marked);
            }
        }
    }

    fn beliefs(&mut self) {
        let Some(EnemyView { body, mind }) = self.frame.enemy() else { return };
        let block = self.frame.content.rules.perception.hearing.block;
        for belief in &mind.beliefs {
            let (at, digit, style) =
                (belief.latest.at, text::digit(belief.player), bold(palette::DEBUG));
            if !belief.latest.is_exact() {
                for cell in at.block(block).overlap(self.frame.snapshot.terrain.area()).cells() {
                    self.canvas.tint(cell, Style::new().bg(palette::SHADE).italic());
                }
            }
            // A player who has moved since it looked must not seem to be in two places.
            let is_there = self.frame.snapshot.cell_of(belief.player.into()) == Some(at);
            let is_seen = belief.in_sight && (is_there || self.has(MapLayer::Blindfold));
            self.canvas.paint(at, [if is_seen { '@' } else { '?' }, digit], style);
            if self.has(MapLayer::Blindfold) {
                self.canvas.point_to(body.at, at, digit, style);
            }
        }
    }
}

/// Where the actor that an event is about stands.
fn subject(frame: &TimelineFrame, event: &Value) -> Option<Cell> {
    frame.snapshot.cell_of(event["id"].as_str()?.parse::<ActorId>().ok()?)
}
