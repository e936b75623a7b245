//! `skyholm host` and `skyholm join`. The comments on their arguments are the `--help` text.

use std::io::{self, Write};
use std::time::Duration;

use clap::{Args, value_parser};
use skyholm_core::Seed;
use skyholm_formats::SaveDir;
use skyholm_game::Game;
use skyholm_net::{Address, JoinCode};

use super::args::{PlayArgs, ScreenArgs};
use super::{Error, Library, Status, play};
use crate::tui;
use crate::tui::{Hosting, Invitation, Start};

const SEATS: i64 = Game::MAX_PLAYERS as i64;

#[derive(Debug, Args)]
#[command(
    mut_arg("bots", |bots| bots.help("Further seats, played by bots [default: 0]")),
    after_help = "Traffic is not encrypted. Over the internet, use an SSH tunnel: docs/co-op.md shows how."
)]
pub struct HostArgs {
    /// Seats for people at other terminals [default: 1, or a save's other people]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=SEATS))]
    guests: Option<u8>,
    /// Where to listen: 0.0.0.0 lets in other machines, and port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value_t)]
    listen: Address,
    /// A player who has not chosen within this many seconds waits for that beat [default: no limit]
    #[arg(long, value_name = "T", value_parser = value_parser!(u64).range(1..=3600))]
    timer: Option<u64>,
    /// Drop a connection that has not answered for this many seconds
    #[arg(long, value_name = "T", default_value_t = 15, value_parser = value_parser!(u64).range(1..=3600))]
    timeout: u64,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// The host's machine, with :PORT if that is not 7745
    address: Address,
    /// The join code that the host shows [default: ask for it]
    #[arg(long)]
    code: Option<JoinCode>,
    /// The seat to take, from 1 [default: one that was dropped, or else the first open one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=SEATS))]
    seat: Option<u8>,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn host(args: &HostArgs, library: Library, saves: SaveDir) -> Result<Status, Error> {
    let (PlayArgs { players, bots, choice, debug, screen }, guests) =
        (&args.play, args.guests.map(usize::from));
    let people = usize::from(players.unwrap_or(1));
    let start = if let Some(path) = &choice.load {
        if choice.describes_a_new_game() || bots.is_some() {
            super::console::warn_that_the_save_decides()?;
        }
        Start::Load(path.clone())
    } else {
        // The usual short seed could be found from the map, by trying them all.
        let secret = || getrandom::u64().map_or_else(|_| tui::fresh_seed(), Seed);
        let (people, bots) = (people + guests.unwrap_or(1), bots.unwrap_or(0).into());
        play::new_game(choice, people, bots, secret, &library)?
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
