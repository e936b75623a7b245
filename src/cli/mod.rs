//! The command line: arguments in, text and an exit status out.

mod args;
mod auto;
mod batch;
mod check;
mod compare;
mod console;
mod coop;
mod export;
mod files;
mod generate;
mod library;
mod manual;
mod play;
mod report;
mod roster;
mod route;
mod sim;
mod status;
mod strays;
mod timing;
mod traces;
mod trial;

use std::process::ExitCode;

use args::{Cli, CliCommand};
use clap::Parser;
use console::{report_bad_input, report_error};
use library::Library;
use skyholm_formats::SaveDir;
use status::{Error, Status};

/// Runs the `skyholm` program on this process's arguments.
#[must_use]
pub fn run() -> ExitCode {
    // Past a limit on file size, a write then fails as any other does, instead of killing the program.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
    let status = dispatch(Cli::parse()).unwrap_or_else(|error| {
        match error {
            Error::Input(error) => report_bad_input(&error),
            Error::Usage(cause) => report_error(cause),
        }
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn dispatch(cli: Cli) -> Result<Status, Error> {
    let library = Library::open(&cli)?;
    if cli.command.is_some() && cli.play.asks_for_a_game() {
        return Err(Error::Usage("a command's options go after its name".to_owned()));
    }
    match cli.command {
        None => play::play(&cli.play, library, SaveDir::locate(cli.save_dir)),
        Some(CliCommand::Host(args)) => coop::host(&args, library, SaveDir::locate(cli.save_dir)),
        Some(CliCommand::Join(args)) => coop::join(&args, library, SaveDir::locate(cli.save_dir)),
        Some(CliCommand::Trial(args)) => {
            trial::trial(&args, library, SaveDir::locate(cli.save_dir))
        }
        Some(CliCommand::Sim(args)) => sim::sim(&args, &library),
        Some(CliCommand::Auto(args)) => match &args.seeds {
            Some(seeds) => batch::batch(&args, seeds.clone(), &library),
            None => auto::auto(&args, &library),
        },
        Some(CliCommand::Compare(args)) => compare::compare(&args, &library),
        Some(CliCommand::Check { paths }) => check::check(&paths, &library.content),
        Some(CliCommand::Export { folder, force }) => export::export(&folder, force),
        Some(CliCommand::Route { map }) => route::route(&library.map(&map)?),
        Some(CliCommand::Generate { seed, stage, route }) => {
            generate::generate(&library.content, seed, stage, route - 1)
        }
        Some(CliCommand::Completions { shell }) => manual::completions(shell),
        Some(CliCommand::Man) => manual::page(),
        Some(CliCommand::Roster) => roster::roster(&library.content),
        Some(CliCommand::Inspect { file, screen }) => {
            play::inspect(file, screen, library, SaveDir::locate(cli.save_dir))
        }
        Some(CliCommand::Why { trace, enemy, tick, all }) => traces::why(&trace, enemy, tick, all),
        Some(CliCommand::Report(args)) => report::report(&args),
        Some(CliCommand::Diff { a, b }) => traces::diff(&a, &b),
        Some(CliCommand::Replay { recorded, trace }) => {
            traces::replay(&recorded, trace.as_deref(), &library.overlay.unwrap_or_default())
        }
        Some(CliCommand::Verify { trace }) => traces::verify(&trace, library.set()),
    }
}
