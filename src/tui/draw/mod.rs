//! Every screen, drawn from state that it does not change. Any size will do, from 1×1 up.

mod banner;
mod bearing;
mod browser;
mod camera;
mod canvas;
mod dashboard;
mod flashes;
mod ground;
mod hints;
mod inspector;
mod lesson;
mod lobby;
mod map;
mod offer;
mod palette;
mod pane;
mod prompt;
mod reading;
mod reduce;
mod sidebar;
mod status;
mod text;
mod theme;
mod title;
mod vehicles;

pub use camera::Camera;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
pub use reduce::reduce;
use skyholm_seats::Progress;

use super::app::App;
use super::play::{Play, Scale};

pub fn app(app: &App, screen: &mut Buffer) {
    screen.set_style(screen.area, Style::new().fg(palette::TEXT).bg(palette::NIGHT));
    match (app.workshop.is_up(), &app.workshop.inspector, &app.workshop.browser) {
        (true, Some(state), _) => return inspector::draw(state, screen),
        (true, None, Some(state)) => return browser::draw(state, screen),
        _ => {}
    }
    match (&app.reading, &app.play) {
        (Some((what, scroll)), _) => reading::draw(what, scroll, app, screen),
        (None, Some(state))
            if state.scene().progress == Progress::Lobby && state.table.parting().is_none() =>
        {
            lobby::draw(state, screen);
        }
        (None, Some(state)) => {
            play(state, lesson::draw(state, screen), screen);
        }
        (None, None) => title::draw(&app.title, &app.keys, screen),
    }
}

fn play(play: &Play, area: Rect, screen: &mut Buffer) {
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

    if let Some(me) = play.focus() {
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
        pane::draw(state, play.content(), &play.keys, pane, screen);
    }
}
