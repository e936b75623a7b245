//! Where the camera points.

use ratatui::layout::Rect;
use skyholm_core::Area;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::view::SeenEnemy;
use skyholm_seats::Role;

use super::demeanour::target_of;
use super::flashes;
use crate::tui::play::state::{Play, Scale};
use crate::tui::shared::map::camera::Camera;

/// Frames the player, those beside them and their attackers. Each later claim outranks those before it.
pub fn camera(play: &Play, me: &PlayerBody, area: Rect) -> Camera {
    let view = play.view();
    let group = group_of(play, me, area);
    let bounds = group.iter().fold(Area::from(me.at), |bounds, body| bounds.including(body.at));
    let mut camera = match play.scale {
        Scale::Close => Camera::close(area, bounds.centre()),
        Scale::Wide => Camera::wide(area, me.at, play.content().rules.party.sight.cells()),
        Scale::Stage => {
            let seen = view.terrain.area().cells().filter(|cell| view.explored.contains(*cell));
            Camera::fitting(area, seen.fold(Area::from(view.beacon.at), Area::including))
        }
    };
    if play.scale == Scale::Close {
        let is_after_them =
            |enemy: &&SeenEnemy| group.iter().any(|body| target_of(play, enemy) == Some(body.id));
        let mut attackers: Vec<_> = view.enemies.iter().filter(is_after_them).collect();
        attackers.sort_by_key(|enemy| std::cmp::Reverse(enemy.at.gap(bounds.centre())));
        // The first of the group's target, so that the picture is the same on each of their turns.
        let target = group.first().and_then(|first| play.controls.target(play.situation(first)));
        for enemy in target.into_iter().chain(attackers) {
            camera = camera.holding(enemy.at, 1);
        }
        // A kill is seen through before the camera swings to the next target.
        camera = flashes::in_motion(play).fold(camera, |camera, cell| camera.holding(cell, 1));
        let margin = if group.len() > 1 { 2 } else { (i32::from(area.height) / 4).max(2) };
        camera = camera.holding(bounds.from, margin).holding(bounds.to, margin);
    }
    let picked =
        play.pane.as_ref().filter(|pane| pane.just_picked).and_then(|pane| pane.selected());
    match (play.controls.mode.cursor(), picked) {
        (Some(cursor), _) => camera.holding(cursor, 2),
        (_, Some(enemy)) => camera.holding(enemy.body.at, 3),
        _ => camera,
    }
}

/// The people at this keyboard who fit in the window together with `me`, in seat order.
fn group_of<'a>(play: &'a Play, me: &'a PlayerBody, window: Rect) -> Vec<&'a PlayerBody> {
    const MARGINS: i32 = 5;
    let is_here = |body: &&PlayerBody| {
        body.id == me.id
            || (body.is_standing()
                && play.session.is_mine(body.id)
                && play.scene().role_of(body.id) != Some(Role::Bot))
    };
    let people: Vec<_> = play.view().players.iter().filter(is_here).collect();
    let fits = |bounds: Area| {
        bounds.to.x - bounds.from.x + MARGINS <= i32::from(window.width / 2)
            && bounds.to.y - bounds.from.y + MARGINS <= i32::from(window.height)
    };
    let bounds_of = |group: &[&PlayerBody], first: &PlayerBody| {
        group.iter().fold(Area::from(first.at), |bounds, body| bounds.including(body.at))
    };
    // Each joins the first group that has room, so the groups are the same whoever is asking.
    let mut groups: Vec<Vec<&PlayerBody>> = Vec::new();
    for body in people {
        match groups.iter_mut().find(|group| fits(bounds_of(group, body))) {
            Some(group) => group.push(body),
            None => groups.push(vec![body]),
        }
    }
    groups.into_iter().find(|group| group.iter().any(|body| body.id == me.id)).unwrap_or_default()
}
