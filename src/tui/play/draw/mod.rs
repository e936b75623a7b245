//! The layout of the play screen. Each part is a module.

mod alarm;
mod banner;
mod cell_contents;
mod dashboard;
mod debug_pane;
mod demeanour;
mod flashes;
mod framing;
mod hints;
mod lesson;
mod lobby;
mod map;
mod offer;
mod preview;
mod prompt;
mod senses;
mod sidebar;
mod status;
mod tells;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use skyholm_seats::Progress;

use super::state::{Play, Scale};

pub fn draw(play: &Play, screen: &mut Buffer) {
    if play.scene().progress == Progress::Lobby && play.session.disconnection().is_none() {
        lobby::draw(play, screen);
    } else {
        draw_game(play, lesson::draw(play, screen), screen);
    }
}

fn draw_game(play: &Play, area: Rect, screen: &mut Buffer) {
    let (width, height) = (area.width, area.height);
    // By the whole screen, so that a lesson's strip takes its rows from the map and not from the pane.
    let pane_height =
        play.pane.as_ref().map_or(0, |_| (screen.area.height / 8 * 3).min(20).min(height));
    let log_height = ((height - pane_height) / 8).min(6);
    let [header, middle, log, prompt, keys, pane] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(log_height),
        Constraint::Length(1),
        Constraint::Length(1),
        Constraint::Length(pane_height),
    ])
    .areas(area);
    let sidebar_width = match width {
        _ if play.scale == Scale::Stage => 0,
        0..56 => 0,
        56..120 => 30,
        _ => 42,
    };
    let [map, sidebar] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(sidebar_width)]).areas(middle);

    if let Some(me) = play.session.focus() {
        status::header(play, me, header, screen);
        map::draw(play, me, status::boss(play, map, screen), screen);
        sidebar::draw(play, me, sidebar, screen);
        offer::draw(play, me, middle, screen);
        prompt::draw(play, me, prompt, screen);
    }
    status::log(play, log, screen);
    hints::draw(play, keys, screen);
    banner::draw(play, map, screen);
    if let Some(state) = &play.pane {
        debug_pane::draw(state, play.content(), &play.keys, pane, screen);
    }
}
