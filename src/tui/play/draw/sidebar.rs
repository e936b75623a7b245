//! The party, the kit of whoever is deciding, and the enemies in sight.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};
use skyholm_core::{Hp, Tick};
use skyholm_protocol::body::{PlayerBody, Posture, Stance, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;
use skyholm_referee::noise;
use skyholm_seats::Role;
use unicode_width::UnicodeWidthStr;

use super::demeanour::{target_of, words};
use super::{alarm, dashboard, tells};
use crate::tui::play::figures;
use crate::tui::play::mode::{Mode, keyed_slots};
use crate::tui::play::state::Play;
use crate::tui::shared::{palette, text, wording};

pub fn draw(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let frame = Block::new().borders(Borders::LEFT).border_style(Style::new().fg(palette::FAINT));
    let inner = frame.inner(area);
    frame.render(area, screen);
    if let Mode::Look(cursor) = play.controls.mode {
        let vehicle =
            play.view().vehicle_at(cursor).map(|vehicle| dashboard::portrait(play, vehicle));
        let enemy = play.view().enemy_at(cursor).map(|enemy| portrait(play, me, enemy));
        let portraits: Vec<_> = vehicle.into_iter().chain(enemy).collect();
        if !portraits.is_empty() {
            return Paragraph::new(portraits.join(&Line::default()))
                .wrap(Wrap { trim: true })
                .render(inner, screen);
        }
    }
    let (width, height) = (usize::from(inner.width), usize::from(inner.height));
    let mut lines = [alarm::lines(play.view()), party(play, width)].concat();
    let ride = dashboard::lines(play, me, width);
    let kit = kit(play, me, width, height.saturating_sub(ride.len()));
    lines.extend(ride.into_iter().chain(kit));
    if height > 20 {
        lines.push(Line::default());
    }
    let enemies = play.situation(me).enemies();
    let target = play.target().filter(|_| play.session.deciding().is_some());
    let tell = |line: String| Line::from(format!("  {line}").fg(palette::SPEECH));
    let mut tells: Vec<_> =
        target.into_iter().flat_map(|enemy| tells::lines(play, me, enemy)).map(tell).collect();
    tells.truncate(height.saturating_sub(lines.len() + enemies.len().min(3)));
    let room = height.saturating_sub(lines.len() + tells.len());
    let shown = if enemies.len() > room { room.saturating_sub(1) } else { enemies.len() };
    for seen in &enemies[..shown] {
        lines.push(enemy(play, me, seen, width));
        if target.is_some_and(|target| target.id == seen.id) {
            lines.append(&mut tells);
        }
    }
    match enemies.len() - shown {
        0 if shown == 0 => lines.push(" No enemy in sight".fg(palette::DIM).into()),
        0 => {}
        more => lines.push(format!("   and {more} more").fg(palette::DIM).into()),
    }
    text::lines(lines, inner, screen);
}

/// In seat order, and then anyone without a seat.
fn party(play: &Play, width: usize) -> Vec<Line<'static>> {
    let (scene, view) = (play.scene(), play.view());
    let mut lines = Vec::new();
    for &(id, role) in &scene.seats {
        let absent = |word: &'static str| {
            Line::from(vec![" ".into(), text::player(id), word.fg(palette::AMBER)])
        };
        lines.push(match (role, view.player(id)) {
            (Role::Returning, _) => absent(" is coming back"),
            (Role::Away, _) | (_, None) => absent(" is away"),
            (_, Some(body)) => seat(play, body, width),
        });
    }
    let unseated = view.players.iter().filter(|body| scene.role_of(body.id).is_none());
    lines.extend(unseated.map(|body| seat(play, body, width)));
    lines
}

fn seat(play: &Play, body: &PlayerBody, width: usize) -> Line<'static> {
    let deciding = play.session.deciding().is_some_and(|me| me.id == body.id);
    let share = body.health.share_of(body.max_health);
    let mut spans =
        vec![Span::raw(if deciding { "▶" } else { " " }), text::player(body.id), " ".into()];
    spans.extend(text::bar(share, if width > 32 { 16 } else { 8 }, palette::health(share)));
    spans.push(format!(" {:>2} ", body.health.points().ceil()).into());
    spans.push(doing(play, body, deciding));
    Line::from(spans)
}

fn doing(play: &Play, body: &PlayerBody, deciding: bool) -> Span<'static> {
    let (role, now) = (play.scene().role_of(body.id), play.view().now);
    let hindrance = [Status::Stunned, Status::Rooted, Status::Slowed, Status::Cloaked]
        .into_iter()
        .find(|status| body.statuses.has(*status, now));
    let driver = if role == Some(Role::Bot) { "bot " } else { "" };
    if !body.is_standing() {
        format!("{driver}DOWN").fg(palette::DANGER).bold()
    } else if let Some(choice) = play.scene().choice_of(body.id) {
        format!("✓ {}", wording::choice(choice)).fg(palette::GOOD)
    } else if let Some(status) = hindrance {
        format!("{driver}{status}").fg(palette::AMBER)
    } else if let Some((chore, _)) = body.chore {
        format!("{driver}{}", wording::chore(chore)).fg(palette::AMBER)
    } else if let Some((_, told)) =
        play.scene().instructions.iter().find(|(bot, _)| *bot == body.id)
    {
        format!("{driver}{}", wording::instruction(*told)).fg(palette::SPEECH)
    } else if body.stance == Stance::Sneaking {
        format!("{driver}sneaking").fg(palette::SPEECH)
    } else if deciding {
        "to choose".fg(palette::player(body.id))
    } else if role == Some(Role::Due) && !play.session.is_mine(body.id) {
        "choosing".fg(palette::AMBER)
    } else if let Some(Role::Ordered(order)) = role {
        wording::order(order).fg(palette::DIM)
    } else if let Some(seat) = body.seat {
        format!("{driver}{}", seat.role).fg(palette::DIM)
    } else {
        driver.fg(palette::DIM)
    }
}

/// The gun, then each move with its key and cooldown: two to a line where height is short.
fn kit(play: &Play, me: &PlayerBody, width: usize, height: usize) -> Vec<Line<'static>> {
    let (now, kit) = (play.view().now, me.kit(play.content()));
    let bursts = kit.bursts().max(1);
    let mut gun = vec![format!(" {} ", kit.gun.name).fg(palette::DIM)];
    if me.kits(play.content()).count() > 1 {
        gun.insert(0, play.keys.expand(" {change_gun}").fg(palette::GOLD));
    }
    let share = (f32::from(me.ammo) - 0.01) / f32::from(bursts);
    gun.extend(text::bar(share, usize::from(bursts).min(12), palette::TEXT));
    gun.push(match me.ammo {
        0 => " empty".fg(palette::DANGER),
        left => format!(" {left}").into(),
    });
    let heard = |command| format!("{:.0}", noise(play.content(), me, command).0);
    let (step, shot) = (heard(Command::Step(me.facing)), heard(Command::Fire(me.at)));
    let noises = format!(" heard: step {step} m, shot {shot} m").fg(palette::DIM);
    let tools = [
        ("{sneak}", if me.stance == Stance::Sneaking { "stand" } else { "sneak" }, Tick(0)),
        ("{decoy}", "decoy", me.decoy_ready(play.content())),
    ];
    let dash = kit.class.dash.iter().map(|dash| ("{dash}".to_owned(), &*dash.name, me.dash_ready));
    let abilities = (1..).zip(keyed_slots(kit.class)).filter_map(|(key, slot)| {
        let ability = kit.class.abilities.get(slot.index())?;
        Some((format!("{{ability_{key}}}"), &*ability.name, me.ready[slot.index()]))
    });
    let per_line = if height >= 24 + play.view().players.len() { 1 } else { 2 };
    let entry = |(key, name, ready): (String, &str, Tick)| {
        let key = format!(" {} ", play.keys.expand(&key));
        let left = ready.since(now);
        let (state, room) = match (per_line, now < ready) {
            (1, true) => (left.to_string(), 12),
            (1, false) => ("ready".to_owned(), 12),
            (_, true) => (format!("{:>2}", left.seconds().ceil()), (width / 2).saturating_sub(5)),
            (_, false) => ("  ".to_owned(), (width / 2).saturating_sub(5)),
        };
        let colour = if now < ready { palette::DIM } else { palette::TEXT };
        [key.fg(palette::GOLD), (text::fit(name, room) + &state).fg(colour)]
    };
    let moves: Vec<_> = dash
        .chain(abilities)
        .chain(tools.map(|(key, name, ready)| (key.to_owned(), name, ready)))
        .map(entry)
        .collect();
    let mut lines = vec![dashboard::gun(play, me).unwrap_or(gun.into())];
    lines.extend(moves.chunks(per_line).map(|row| Line::from(row.concat())));
    lines.extend((height > 12).then(|| noises.into()));
    if !me.offer.is_empty() {
        let notice = play.keys.expand(" {upgrade} UPGRADE WAITING ");
        lines.push(notice.fg(palette::GOLD).bold().reversed().into());
    }
    lines
}

fn enemy(play: &Play, me: &PlayerBody, enemy: &SeenEnemy, width: usize) -> Line<'static> {
    let kind = &play.content()[enemy.kind];
    let is_target = play.target().is_some_and(|target| target.id == enemy.id);
    let (name_width, bar_width) = if width > 32 { (12, 4) } else { (9, 2) };
    let hull = play.view().ride_of(enemy.id).map(|(vehicle, _)| dashboard::badge(play, vehicle));
    let bar_width = bar_width - usize::from(hull.is_some());
    let letter = play.scene().journal.letter(enemy.id).map(|letter| format!(" {letter}"));
    let letter = letter.unwrap_or_default();
    // A name that is cut says so, and a blank always parts it from the bar.
    let room = name_width + 1 - letter.len();
    let name = if kind.name.width() > room {
        text::fit(&kind.name, room - 1) + "…"
    } else {
        kind.name.to_string()
    };
    let name = text::fit(&format!("{name}{letter}"), name_width + 1) + " ";
    let colour = palette::enemy(kind.class);
    let mut spans =
        vec![Span::raw(if is_target { "›" } else { " " }), text::glyph(kind).fg(colour)];
    spans.extend(hull.into_iter().chain([format!(" {name}").fg(colour)]));
    let [left, lost] = text::bar(enemy.health.share_of(kind.health), bar_width, palette::DANGER);
    let is_shielded = enemy.shield > Hp::ZERO || enemy.shielded;
    let left = if is_shielded { "□".repeat(left.width()).fg(palette::SPEECH) } else { left };
    spans.extend([left, lost]);
    if width > 32 {
        spans.push(format!("{:>6} ", me.at.distance(enemy.at)).into());
    }
    let clear = play.situation(me).has_line(enemy.at);
    spans.push(if clear { " ".into() } else { "×".fg(palette::DIM) });
    let (state, whom) = words(play, enemy);
    spans.push(if enemy.aiming.is_some() {
        state.fg(palette::DANGER).bold()
    } else {
        state.into()
    });
    spans.extend(whom.into_iter().flat_map(|player| [" ".into(), text::player(player)]));
    Line::from(spans)
}

fn portrait(play: &Play, me: &PlayerBody, enemy: &SeenEnemy) -> Vec<Line<'static>> {
    let kind = &play.content()[enemy.kind];
    let (health, full) = (wording::points(enemy.health), wording::points(kind.health));
    let mut facts = vec![
        format!("{health}/{full} health"),
        enemy.demeanour.to_string(),
        format!("faces {}", wording::compass(enemy.facing)),
    ];
    facts.extend(
        (enemy.shield > Hp::ZERO).then(|| format!("{} shield", wording::points(enemy.shield))),
    );
    let is_telling =
        !matches!(enemy.posture, Posture::Upright | Posture::Asleep | Posture::Berserk);
    facts.extend(is_telling.then(|| enemy.posture.to_string()));
    let statuses = enemy
        .statuses
        .active(play.view().now)
        .filter(|status| status.word() != enemy.demeanour.word());
    facts.extend(statuses.map(|status| status.to_string()));
    facts.extend(enemy.is_unaware.then(|| "unaware".to_owned()));
    facts.extend(enemy.front_shield.then(|| "shielded in front".to_owned()));
    facts.extend(enemy.shielded.then(|| "shielded by an ally".to_owned()));
    facts.extend(target_of(play, enemy).map(|player| format!("after {player}")));
    vec![
        format!("{} ({})", play.session.name_of(enemy), kind.class)
            .fg(palette::enemy(kind.class))
            .bold()
            .into(),
        facts.join(", ").into(),
        figures::attacks(play.content(), me, enemy).unwrap_or_default().fg(palette::AMBER).into(),
        figures::thresholds(play.content(), me, kind).fg(palette::SPEECH).into(),
        kind.about.to_string().fg(palette::DIM).into(),
    ]
}
