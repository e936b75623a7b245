//! The map, in layers from the ground up. Without the debug pane it draws only the party's view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use skyholm_content::{Class, TokenClass};
use skyholm_core::{Cell, Facing};
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::view::{BeaconState, PartyView, SeenEnemy, Telegraph};
use skyholm_referee::{Referee, reach_of};
use skyholm_seats::Choice;

use super::demeanour::marker;
use super::flashes::beam;
use super::framing::camera;
use super::{debug_pane, flashes, senses};
use crate::tui::play::mode::Mode;
use crate::tui::play::state::Play;
use crate::tui::shared::map::canvas::Canvas;
use crate::tui::shared::map::ground::Ground;
use crate::tui::shared::map::vehicles;
use crate::tui::shared::palette::bold;
use crate::tui::shared::theme::Theme;
use crate::tui::shared::{palette, text, wording};

pub fn draw(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let view = play.view();
    let canvas = &mut Canvas { camera: camera(play, me, area), screen };
    play.camera.set(Some(canvas.camera));
    let theme = Theme::of(play.scene().look);
    let known = play.pane.is_none().then_some(&view.explored);
    let ground = Ground {
        terrain: &view.terrain,
        theme,
        lit: Some(&view.visible),
        known,
        corner: canvas.camera.corner(),
    };
    for block in canvas.camera.tiles() {
        if let Some((glyphs, style)) = ground.look(block) {
            canvas.paint(block.from, glyphs, style);
        }
    }
    senses::cones(play, me, canvas);
    senses::earshot(play, me, canvas);
    scenery(play, canvas);
    senses::likenesses(play, canvas);
    flashes::draw(play, canvas);
    vehicles::trails(view, play.content(), canvas);
    links(view, canvas);
    if play.session.has_beacon() {
        landmarks(view, me, canvas);
    }
    if let Some(state) = &play.pane {
        debug_pane::overlay(state, play.content(), view, me.at, canvas);
    }
    for mark in &view.telegraphs {
        telegraph(mark, canvas);
    }
    grenades(view, canvas);
    previews(play, me, canvas);
    vehicles::under_actors(&view.vehicles, play.content(), |at| view.is_marked(at), canvas);
    for cell in &view.projectiles {
        canvas.paint(*cell, ['•', ' '], bold(palette::GOLD));
    }
    for enemy in play.situation(me).enemies().into_iter().rev() {
        seen_enemy(play, enemy, me.at, canvas);
    }
    players(play, me, canvas);
    let is_in_harm = |at| view.soonest_harm(at).is_some();
    vehicles::over_actors(&view.vehicles, play.content(), is_in_harm, canvas);
    for cell in reach(play, me).into_iter().filter(|cell| !view.is_marked(*cell)) {
        canvas.tint(cell, Style::new().bg(palette::REACH).underlined());
    }
    if let Some(cursor) = play.controls.mode.cursor().filter(|cursor| *cursor != me.at) {
        canvas.invert(cursor);
    }
}

/// What lies about or flies by, and takes no part in the fight.
fn scenery(play: &Play, canvas: &mut Canvas<'_>) {
    let view = play.view();
    for corpse in &view.corpses {
        let colour = if corpse.raisable { palette::AMBER } else { palette::DIM };
        let glyphs = ['%', if corpse.raisable { '?' } else { ' ' }];
        canvas.paint(corpse.at, glyphs, Style::new().fg(colour));
    }
    for bird in &view.wildlife {
        let glyph = text::glyph(&play.content()[bird.kind]);
        canvas.paint(bird.at, [glyph, ' '], Style::new().fg(palette::TEXT));
    }
    for cache in &view.caches {
        canvas.paint(*cache, ['$'; 2], bold(palette::GOLD));
    }
    for vault in &view.vaults {
        canvas.paint(*vault, ['[', ']'], bold(palette::NIGHT).bg(palette::GOLD));
    }
    for boss in view.enemies.iter().filter(|enemy| play.content()[enemy.kind].class == Class::Boss)
    {
        let style = bold(palette::enemy(Class::Boss));
        canvas.paint(boss.at.step(Facing::North), ['╲', '╱'], style);
        canvas.bracket(boss.at, ['▓', '▓'], style);
    }
}

fn grenades(view: &PartyView, canvas: &mut Canvas<'_>) {
    let style = bold(palette::TEXT).bg(palette::FUSE);
    for grenade in &view.grenades {
        for cell in grenade.cells.iter().filter(|cell| view.visible.contains(**cell)) {
            canvas.paint(*cell, ['!'; 2], style);
        }
        canvas.paint(grenade.centre, ['(', ')'], style);
    }
}

/// The cells in sight that the readied ability or mortar would reach. There are none if it is refused.
pub fn reach(play: &Play, me: &PlayerBody) -> Vec<Cell> {
    let (view, Some((ability, command, aim))) = (play.view(), play.aimed()) else {
        return Vec::new();
    };
    if play.situation(me).check(command).is_err_and(|refusal| refusal != Refusal::NoEffect) {
        return Vec::new();
    }
    let mut cells = reach_of(&view.terrain, ability.form, me.at, aim);
    cells.retain(|cell| view.visible.contains(*cell));
    cells
}

fn links(view: &PartyView, canvas: &mut Canvas<'_>) {
    for keeper in view.enemies.iter().filter(|enemy| !enemy.links.is_empty()) {
        for ward in view.enemies.iter().filter(|enemy| keeper.links.contains(&enemy.id)) {
            beam(view, keeper.at, ward.at, palette::DEBUG, canvas);
        }
    }
}

fn landmarks(view: &PartyView, me: &PlayerBody, canvas: &mut Canvas<'_>) {
    let beacon = view.beacon;
    let dark = beacon.state == BeaconState::Dark;
    let style = if dark { bold(palette::GOLD) } else { bold(palette::NIGHT).bg(palette::GOLD) };
    canvas.paint(beacon.at, ['&'; 2], style);
    if let Some(charge) = view.charge.filter(|charge| !dark && !charge.is_full()) {
        let is_held = |cell: Cell| cell.is_within(charge.needs.radius, beacon.at);
        let is_rim = |cell: &Cell| {
            is_held(*cell) && Facing::STRAIGHT.into_iter().any(|way| !is_held(cell.step(way)))
        };
        let ring = beacon
            .at
            .surroundings(charge.needs.radius.cells())
            .overlap(view.terrain.area())
            .cells()
            .filter(is_rim);
        for cell in
            ring.filter(|cell| view.explored.contains(*cell) && view.terrain.is_walkable(*cell))
        {
            canvas.paint(cell, ['°', ' '], bold(palette::GOLD));
        }
    }
    for site in &view.sites {
        // Its quarry is drawn over a hunt's, so that one has a pointer above it too.
        canvas.paint(site.at, ['<', '>'], style.reversed());
        if site.quarry.is_some() {
            canvas.paint(site.at.step(Facing::North), ['↓'; 2], style);
        }
    }
    let glyph = if view.sites.is_empty() { '&' } else { '*' };
    canvas.point_to(me.at, view.goal(), glyph, bold(palette::GOLD));
    if let Some(blockade) = beacon.blocked {
        canvas.paint(blockade.fight_from, ['X'; 2], bold(palette::GOLD));
        canvas.point_to(me.at, blockade.fight_from, 'X', bold(palette::GOLD));
    }
}

/// An unseen attacker's marks point back the way that the attack comes from.
fn telegraph(mark: &Telegraph, canvas: &mut Canvas<'_>) {
    let hint = mark.from.filter(|_| mark.attacker.is_none()).map(wording::arrow);
    for cell in &mark.cells {
        if mark.token == Some(TokenClass::Tiny) {
            canvas.paint(*cell, ['!', ' '], Style::new().fg(palette::AMBER));
        } else {
            canvas.paint(
                *cell,
                ['!', hint.unwrap_or('!')],
                bold(palette::TEXT).bg(palette::MARKED),
            );
        }
    }
}

fn previews(play: &Play, me: &PlayerBody, canvas: &mut Canvas<'_>) {
    let view = play.view();
    let mine = bold(palette::player(me.id));
    for (id, choice) in &play.scene().chosen {
        if let (Some(body), Choice::Act(Command::Step(way))) = (view.player(*id), choice) {
            let glyphs = [wording::arrow(*way), text::digit(*id)];
            canvas.paint(body.at.step(*way), glyphs, bold(palette::player(*id)));
        }
    }
    match play.controls.mode {
        Mode::Aim(cursor) if cursor != me.at && play.situation(me).area_gun().is_none() => {
            let flight = view.terrain.flight(me.at, me.at, cursor, 0);
            for cell in flight.cells.into_iter().take_while(|cell| view.visible.contains(*cell)) {
                canvas.paint(cell, ['*', ' '], mine);
            }
        }
        Mode::Aim(_) | Mode::Ability(..) => {
            for cell in reach(play, me).into_iter().filter(|cell| !view.is_marked(*cell)) {
                canvas.paint(cell, ['*', ' '], mine);
            }
        }
        Mode::Dash => {
            for (way, cell) in landings(play, me) {
                canvas.paint(cell, [wording::arrow(way), ' '], mine.reversed());
            }
        }
        _ => {}
    }
    if let Some(target) = play.target().filter(|_| play.session.deciding().is_some()) {
        canvas.bracket(target.at, ['›', '‹'], mine);
    }
}

fn landings(play: &Play, me: &PlayerBody) -> Vec<(Facing, Cell)> {
    let (view, content) = (play.view(), play.content());
    let referee = Referee {
        vehicles: &[],
        content,
        terrain: &view.terrain,
        now: view.now,
        party: &view.players,
        beacon: view.beacon,
        has_enemy: &|cell| view.enemy_at(cell).is_some(),
    };
    let distance = me.kit(content).dash().unwrap_or_default().0;
    let landing = |way| Some((way, referee.landing(me.at, way, distance)?));
    Facing::ALL.into_iter().filter_map(landing).collect()
}

fn seen_enemy(play: &Play, enemy: &SeenEnemy, from: Cell, canvas: &mut Canvas<'_>) {
    let kind = &play.content()[enemy.kind];
    let style = match enemy.aiming {
        Some(_) => Style::new().bold().underlined().bg(palette::WINDING_UP),
        None => Style::new().bold().bg(palette::NIGHT),
    };
    if let Some(cell) = enemy.blinking {
        canvas.paint(cell, ['»', text::glyph(kind)], Style::new().fg(palette::DEBUG).italic());
    }
    let (sign, after) = marker(play, enemy);
    let colours = [palette::enemy(kind.class), after.map_or(palette::TEXT, palette::player)];
    canvas.paint_two(enemy.at, [text::glyph(kind), sign], colours.map(|colour| style.fg(colour)));
    canvas.point_to(from, enemy.at, text::glyph(kind), bold(palette::enemy(kind.class)));
}

fn players(play: &Play, me: &PlayerBody, canvas: &mut Canvas<'_>) {
    let view = play.view();
    let mut party: Vec<_> = view.players.iter().collect();
    party.sort_by_key(|body| (body.is_standing(), body.id == me.id));
    for body in party {
        let style = bold(palette::player(body.id));
        let (glyph, style) = match (body.is_standing(), view.soonest_harm(body.at)) {
            (false, _) if view.enemy_at(body.at).is_some() => continue,
            (false, _) => ('%', style.bg(palette::NIGHT)),
            (true, Some(_)) if body.id == me.id => ('!', style.bg(palette::MARKED).underlined()),
            (true, Some(_)) => ('!', style.bg(palette::MARKED)),
            (true, None) if body.stance == Stance::Sneaking => {
                ('@', style.bg(palette::NIGHT).not_bold().italic().underlined())
            }
            (true, None) if body.id == me.id => ('@', style.bg(palette::NIGHT).reversed()),
            (true, None) => ('@', style.bg(palette::NIGHT)),
        };
        let digit = text::digit(body.id);
        // A rider's right half is the hull, so their number moves to the left.
        let has_both = canvas.camera.is_close() && (body.seat.is_none() || glyph == '!');
        let glyphs = if has_both { [glyph, digit] } else { [digit, ' '] };
        canvas.paint(body.at, glyphs, style);
        canvas.point_to(me.at, body.at, digit, bold(palette::player(body.id)));
    }
}
