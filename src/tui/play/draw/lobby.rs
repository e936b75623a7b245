//! The lobby: how to join, and who has.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_core::PlayerId;
use skyholm_net::SeatOwner;

use crate::tui::play::state::Play;
use crate::tui::shared::{palette, text};

pub fn draw(play: &Play, screen: &mut Buffer) {
    let [body, keys] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen.area);
    let body = body.centered_horizontally(Constraint::Max(76));
    let (scene, is_host) = (play.scene(), play.session.run().is_some());
    let heading = format!("#Lobby: stage {}, {}", scene.view.stage, scene.stage_name);
    let mut lines = text::paragraph(&heading, body.width);
    if let Some(invitation) = play.session.invitation().filter(|_| is_host) {
        lines.extend([Line::default(), " A friend joins with".into()]);
        lines.extend(text::paragraph(&format!("#  {invitation}"), body.width));
    }
    lines.push(Line::default());
    let seats = scene.seats.iter().zip(play.session.seat_owners());
    lines
        .extend((1..).zip(seats).map(|(number, ((id, _), owner))| seat(play, number, *id, *owner)));
    lines.push(Line::default());
    if let Some(body) = play.lobby.selected_seat(&play.session).and_then(|id| scene.view.player(id))
    {
        let class = play.content().class_of(&body.class);
        let abilities: Vec<&str> = class.abilities.iter().map(|ability| &*ability.name).collect();
        let kit = format!("The {}: {}, {}.", class.name, class.gun.name, abilities.join(", "));
        lines.push(format!(" {kit}").fg(palette::DIM).into());
    }
    lines.push(match &play.notice {
        Some(notice) => format!(" {}", play.keys.expand(notice)).fg(palette::AMBER).into(),
        None if !is_host => " Waiting for the host to start.".into(),
        None if play.session.seat_owners().contains(&SeatOwner::Open) => {
            " If you start now, a bot plays each open seat until a guest takes it.".into()
        }
        None => " Everyone is here.".fg(palette::GOOD).into(),
    });
    let body = body.centered_vertically(Constraint::Max(lines.len() as u16));
    text::lines(lines, body, screen);
    let host = [("{confirm}", "start"), ("{south}{north}", "seat")];
    let anyone = [("{west}{east}", "class"), ("{quit}", "leave"), ("{help}", "help")];
    let pairs: Vec<_> = host.into_iter().filter(|_| is_host).chain(anyone).collect();
    text::hints(&pairs, &play.keys, keys, screen);
}

fn seat(play: &Play, number: usize, player: PlayerId, owner: SeatOwner) -> Line<'static> {
    let class = play.view().player(player).map_or("", |body| &body.class);
    let who = match owner {
        SeatOwner::Host | SeatOwner::Guest if play.session.is_mine(player) => {
            "you".fg(palette::GOOD)
        }
        SeatOwner::Host => "the host".into(),
        SeatOwner::Guest => "a guest".into(),
        SeatOwner::Bot => "a bot".fg(palette::DIM),
        SeatOwner::Open => "open".fg(palette::AMBER),
    };
    let pointer = if play.lobby.selected_seat(&play.session) == Some(player) { '▶' } else { ' ' };
    let class = format!("  {}", text::fit(class, 12));
    Line::from(vec![
        format!(" {pointer} Seat {number}  ").into(),
        text::player(player),
        class.into(),
        who,
    ])
}
