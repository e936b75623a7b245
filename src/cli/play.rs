//! `skyholm` with no command, which is the game itself, and `skyholm inspect`

use std::path::PathBuf;

use skyholm_content::InputError;
use skyholm_core::Seed;
use skyholm_formats::{SaveDir, Settings};
use skyholm_game::Game;
use skyholm_seats::{Seats, Style};

use super::args;
use super::console::warn_that_the_save_decides;
use super::files::{self, File, TextKind};
use super::library::Library;
use super::status::{Error, Status};
use crate::tui;
use crate::tui::{Launch, Start};

pub fn play(args: &args::PlayArgs, library: Library, saves: SaveDir) -> Result<Status, Error> {
    let launch = launch(start(args, &library)?, args.debug, args.screen, library, saves.claim())?;
    tui::play(launch).map_err(|error| Error::Usage(error.to_string()))?;
    Ok(Status::Done)
}

pub fn inspect(
    path: PathBuf,
    screen: args::ScreenArgs,
    library: Library,
    saves: SaveDir,
) -> Result<Status, Error> {
    let file = match files::built_in_scenarios(&path)?.and_then(|all| <[_; 1]>::try_from(all).ok())
    {
        Some([source]) => File::Text(TextKind::Scenario, source),
        None => File::identify(&path, &library.content)?,
    };
    let subject = match file {
        File::Save => tui::Subject::Save(path),
        File::Trace => tui::Subject::Trace(path),
        File::Text(TextKind::Scenario, source) => tui::Subject::Scenario(source),
        File::Text(..) | File::Scores | File::TrialRecords => {
            return Err(InputError::new(&path, "is not a scenario, save or trace").into());
        }
    };
    let launch = launch(Start::Inspect(subject), false, screen, library, saves)?;
    tui::play(launch).map_err(|error| Error::Usage(error.to_string()))?;
    Ok(Status::Done)
}

pub fn launch(
    start: Start,
    debug: bool,
    screen: args::ScreenArgs,
    library: Library,
    saves: SaveDir,
) -> Result<Launch, Error> {
    let mut settings = Settings::read(&saves.settings())?;
    settings.colours = screen.colours.or(settings.colours);
    settings.glyphs = screen.glyphs.or(settings.glyphs);
    settings.animation = screen.animation.unwrap_or(settings.animation);
    settings.mouse = screen.mouse.unwrap_or(settings.mouse);
    let Library { content, overlay } = library;
    Ok(Launch { content, overlay, start, debug, saves, settings })
}

fn start(args: &args::PlayArgs, library: &Library) -> Result<Start, Error> {
    let choice = &args.choice;
    if !args.asks_for_a_game() {
        return Ok(Start::Title);
    }
    if let Some(path) = &choice.load {
        if choice.describes_a_new_game()
            || args.players.is_some()
            || args.bots.is_some()
            || !args.style.is_empty()
        {
            warn_that_the_save_decides()?;
        }
        return Ok(Start::Load(path.clone()));
    }
    let people = usize::from(args.players.unwrap_or(1));
    let bots = usize::from(args.bots.unwrap_or(args.players.is_none().into()));
    new_game(choice, &args.style, people, bots, tui::fresh_seed, library)
}

pub fn new_game(
    choice: &args::GameArgs,
    styles: &[Style],
    people: usize,
    bots: usize,
    any_seed: fn() -> Seed,
    library: &Library,
) -> Result<Start, Error> {
    if !(1..=Game::MAX_PLAYERS).contains(&(people + bots)) {
        let (most, seats) = (Game::MAX_PLAYERS, people + bots);
        return Err(Error::Usage(format!("a party has 1 to {most} seats, not {seats}")));
    }
    Seats::check_styles(styles, bots).map_err(Error::Usage)?;
    let (seed, difficulty) =
        (choice.seed.unwrap_or_else(any_seed), choice.difficulty.unwrap_or_default());
    let map = choice.map.as_deref().map(|map| library.map(map)).transpose()?;
    let (classes, styles, admissions) =
        (choice.class.clone(), styles.to_vec(), choice.admissions());
    Ok(Start::New { map, people, bots, classes, styles, seed, difficulty, admissions })
}
