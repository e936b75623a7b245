//! The screen, laid out by feature.
//!
//! | Module | Holds | May use |
//! | --- | --- | --- |
//! | `app` | Which screen is up, and the main loop | Everything |
//! | `play`, `inspector`, `menus` | Each its own state, keys and drawing | What is below, never each other |
//! | `session` | The game behind the play screen: local, hosted or joined | What is below |
//! | `shared`, `launch` | Keymap, theme, widgets and terminal; what to start with | Neither names a feature |

mod app;
mod inspector;
mod launch;
mod menus;
mod play;
mod session;
mod shared;
#[cfg(test)]
mod tests;

pub use app::event_loop::require_terminal;
use app::{App, event_loop};
pub use launch::{Launch, PlayError, Start, Subject, fresh_seed};
use session::{Guest, Session};
pub use session::{Hosting, Invitation};
use shared::keymap::Keymap;
use skyholm_content::InputError;
use skyholm_formats::Settings;

/// That every key and control in them exists, and that none is left without the other.
pub fn check_settings(settings: &Settings) -> Result<(), InputError> {
    Keymap::new(settings).map(drop)
}

pub fn play(launch: Launch) -> Result<(), PlayError> {
    event_loop::run(App::new(launch)?)
}

pub fn host(launch: Launch, hosting: &Hosting) -> Result<(), PlayError> {
    event_loop::run(App::new(launch)?.host(hosting)?)
}

pub fn join(launch: Launch, invitation: Invitation) -> Result<(), PlayError> {
    let (mut app, address) = (App::new(launch)?, invitation.address.clone());
    let guest = Guest::join(invitation).map_err(|error| PlayError::Join(address, error))?;
    app.start_session(Session::Joined(Box::new(guest)));
    event_loop::run(app)
}
