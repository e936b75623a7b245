//! `skyholm host` and `skyholm join`

use std::io::{self, Write};
use std::time::Duration;

use skyholm_core::Seed;
use skyholm_formats::SaveDir;
use skyholm_net::JoinCode;

use super::args::{HostArgs, JoinArgs, PlayArgs};
use super::library::Library;
use super::play;
use super::status::{Error, Status};
use crate::tui;
use crate::tui::{Hosting, Invitation, Start};

pub fn host(args: &HostArgs, library: Library, saves: SaveDir) -> Result<Status, Error> {
    let (PlayArgs { players, bots, style, choice, debug, screen }, guests) =
        (&args.play, args.guests.map(usize::from));
    let people = usize::from(players.unwrap_or(1));
    let start = if let Some(path) = &choice.load {
        if choice.describes_a_new_game() || bots.is_some() || !style.is_empty() {
            super::console::warn_that_the_save_decides()?;
        }
        Start::Load(path.clone())
    } else {
        // The usual short seed could be found from the map, by trying them all.
        let secret = || getrandom::u64().map_or_else(|_| tui::fresh_seed(), Seed);
        let (people, bots) = (people + guests.unwrap_or(1), bots.unwrap_or(0).into());
        play::new_game(choice, style, people, bots, secret, &library)?
    };
    let hosting = Hosting {
        address: args.listen.clone(),
        people,
        guests,
        timer: args.timer.map(Duration::from_secs),
        timeout: Duration::from_secs(args.timeout),
    };
    let launch = play::launch(start, *debug, *screen, library, saves.claim())?;
    tui::host(launch, &hosting).map_err(|error| Error::Usage(error.to_string()))?;
    Ok(Status::Done)
}

pub fn join(args: &JoinArgs, library: Library, saves: SaveDir) -> Result<Status, Error> {
    let launch = play::launch(Start::Title, false, args.screen, library, saves)?;
    tui::require_terminal().map_err(|error| Error::Usage(error.to_string()))?;
    let code = args.code.map_or_else(ask_for_code, Ok).map_err(Error::Usage)?;
    let seat = args.seat.map(|seat| usize::from(seat) - 1);
    let invitation = Invitation { address: args.address.clone(), code, seat };
    tui::join(launch, invitation).map_err(|error| Error::Usage(error.to_string()))?;
    Ok(Status::Done)
}

fn ask_for_code() -> Result<JoinCode, String> {
    let mut typed = String::new();
    write!(io::stdout(), "Join code: ")
        .and_then(|()| io::stdout().flush())
        .and_then(|()| io::stdin().read_line(&mut typed))
        .map_err(|error| format!("the terminal failed: {error}"))?;
    typed.parse()
}
