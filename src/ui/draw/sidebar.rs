//! The party, the kit of whoever is deciding, and the enemies in sight.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};

use super::map::quarry;
use super::{palette, text};
use crate::base::Tick;
use crate::protocol::{PlayerBody, SeenEnemy, Status};
use crate::ui::play::{Mode, Play};
use crate::ui::wording;

pub fn draw(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let frame = Block::new().borders(Borders::LEFT).border_style(Style::new().fg(palette::FAINT));
    let inner = frame.inner(area);
    frame.render(area, screen);
    if let Mode::Look(cursor) = play.mode
        && let Some(enemy) = play.run.view.enemy_at(cursor)
    {
        return Paragraph::new(portrait(play, enemy))
            .wrap(Wrap { trim: true })
            .render(inner, screen);
    }
    let (width, height) = (usize::from(inner.width), usize::from(inner.height));
    let mut lines: Vec<_> = play.run.view.players.iter().map(|it| seat(play, it, width)).collect();
    lines.extend(kit(play, me));
    if height > 12 {
        lines.push(Line::default());
    }
    let enemies = play.enemies();
    let room = height.saturating_sub(lines.len());
    let shown = if enemies.len() > room { room.saturating_sub(1) } else { enemies.len() };
    lines.extend(enemies[..shown].iter().map(|it| enemy(play, me, it, width)));
    match enemies.len() - shown {
        0 if shown == 0 => lines.push(" No enemy in sight".fg(palette::DIM).into()),
        0 => {}
        more => lines.push(format!("   and {more} more").fg(palette::DIM).into()),
    }
    text::lines(lines, inner, screen);
}

fn seat(play: &Play, body: &PlayerBody, width: usize) -> Line<'static> {
    let deciding = play.deciding().is_some_and(|me| me.id == body.id);
    let share = body.health.share_of(body.max_health);
    let mut spans =
        vec![Span::raw(if deciding { "▶" } else { " " }), text::player(body.id), " ".into()];
    spans.extend(text::bar(share, if width > 32 { 16 } else { 8 }, palette::health(share)));
    spans.push(format!(" {:>2} ", body.health.points().ceil()).into());
    spans.push(doing(play, body, deciding));
    Line::from(spans)
}

fn doing(play: &Play, body: &PlayerBody, deciding: bool) -> Span<'static> {
    let (seats, now) = (&play.run.seats, play.run.view.now);
    let hindrance = [Status::Stunned, Status::Rooted, Status::Slowed]
        .into_iter()
        .find(|status| body.statuses.has(*status, now));
    let driver = if seats.is_bot(body.id) { "bot " } else { "" };
    if !body.is_standing() {
        format!("{driver}DOWN").fg(palette::DANGER).bold()
    } else if let Some(choice) = play.choice_of(body.id) {
        format!("✓ {}", wording::choice(choice)).fg(palette::GOOD)
    } else if let Some(status) = hindrance {
        format!("{driver}{status}").fg(palette::AMBER)
    } else if let Some((chore, _)) = body.chore {
        format!("{driver}{}", wording::chore(chore)).fg(palette::AMBER)
    } else if deciding {
        "to choose".fg(palette::player(body.id))
    } else {
        seats.order_of(body.id).map_or(driver, wording::order).fg(palette::DIM)
    }
}

fn kit(play: &Play, me: &PlayerBody) -> [Line<'static>; 2] {
    let now = play.run.view.now;
    let bursts = me.kit(play.run.content()).bursts().max(1);
    let mut rifle = vec![" rifle ".fg(palette::DIM)];
    let share = (f32::from(me.ammo) - 0.01) / f32::from(bursts);
    rifle.extend(text::bar(share, usize::from(bursts).min(12), palette::TEXT));
    rifle.push(match me.ammo {
        0 => " empty".fg(palette::DANGER),
        left => format!(" {left}").into(),
    });
    let ready = |at: Tick| {
        if now < at { format!("{:<6}", at.since(now)).fg(palette::DIM) } else { "ready ".into() }
    };
    let (dash, taunt) = (" dash ".fg(palette::DIM), " taunt ".fg(palette::DIM));
    [rifle.into(), vec![dash, ready(me.dash_ready), taunt, ready(me.ready[1])].into()]
}

fn enemy(play: &Play, me: &PlayerBody, enemy: &SeenEnemy, width: usize) -> Line<'static> {
    let kind = &play.run.content()[enemy.kind];
    let is_target = play.target().is_some_and(|target| target.id == enemy.id);
    let (name_width, bar_width) = if width > 32 { (14, 10) } else { (9, 4) };
    let name = format!("{} {} ", text::glyph(kind), text::fitted(&kind.name, name_width));
    let mut spans =
        vec![Span::raw(if is_target { "›" } else { " " }), name.fg(palette::enemy(kind.class))];
    spans.extend(text::bar(enemy.health.share_of(kind.health), bar_width, palette::DANGER));
    let clear = play.run.view.terrain.shot_clear(me.at, enemy.at);
    spans.push(format!("{:>5}", me.at.distance(enemy.at)).into());
    spans.push(if clear { " ".into() } else { "×".fg(palette::DIM) });
    if let Some(player) = quarry(play, enemy) {
        spans.extend(["→".fg(palette::DIM), text::player(player)]);
    }
    spans.extend(enemy.aiming.map(|_| "!".fg(palette::DANGER).bold()));
    Line::from(spans)
}

fn portrait(play: &Play, enemy: &SeenEnemy) -> Vec<Line<'static>> {
    let kind = &play.run.content()[enemy.kind];
    let (health, full) = (wording::points(enemy.health), wording::points(kind.health));
    let mut facts = vec![
        format!("{health}/{full} health"),
        format!("faces {}", wording::compass(enemy.facing)),
    ];
    facts.extend(enemy.statuses.active(play.run.view.now).map(|status| status.to_string()));
    facts.extend(enemy.front_shield.then(|| "shielded in front".to_owned()));
    facts.extend(enemy.shielded.then(|| "shielded by an ally".to_owned()));
    facts.extend(quarry(play, enemy).map(|player| format!("after {player}")));
    vec![
        format!("{} ({})", kind.name, kind.class).fg(palette::enemy(kind.class)).bold().into(),
        facts.join(", ").into(),
        Line::default(),
        kind.about.to_string().fg(palette::DIM).into(),
    ]
}
