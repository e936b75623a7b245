//! Draws whichever screen is up, from state that it does not change. Any size will do, from 1×1 up.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::App;
use crate::tui::menus::browser;
use crate::tui::session::Session;
use crate::tui::shared::palette;
use crate::tui::{inspector, play};

pub fn draw(app: &App, screen: &mut Buffer) {
    screen.set_style(screen.area, Style::new().fg(palette::TEXT).bg(palette::NIGHT));
    match (app.dev_tools.is_up(), &app.dev_tools.inspector, &app.dev_tools.browser) {
        (true, Some(state), _) => return inspector::draw(state, screen),
        (true, None, Some(state)) => return browser::draw(state, screen),
        _ => {}
    }
    match (&app.reader, &app.play) {
        (Some(reader), _) => {
            let invitation = app
                .session()
                .and_then(Session::invitation)
                .map(|invitation| invitation.to_string());
            let journal = app.session().map(|session| &session.scene().journal);
            reader.draw(&app.keys, invitation.as_deref(), journal, screen);
        }
        (None, Some(state)) => play::draw(state, screen),
        (None, None) => app.menu.draw(&app.keys, screen),
    }
}
