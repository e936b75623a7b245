//! The command line: arguments in, text and an exit status out.

mod args;
mod auto;
mod batch;
mod check;
mod console;
mod coop;
mod export;
mod files;
mod generate;
mod manual;
mod play;
mod roster;
mod route;
mod sim;
mod strays;
mod timing;
mod traces;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use args::{Cli, CliCommand};
use clap::Parser;
use console::{Console, report_error};
use skyholm_content::{Content, InputError, Layer, Map, Source};
use skyholm_formats::{Save, SaveDir};

use crate::built_in::built_in;

/// How a command ended, from best to worst. The numbers are the exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// An expectation, the audit or a verification failed.
    Failed = 1,
    BadInput = 2,
}

impl Status {
    fn of(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }
}

/// Why a command could not do its work at all.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0}")]
    Usage(String),
}

/// Runs the `skyholm` program on this process's arguments.
#[must_use]
pub fn run() -> ExitCode {
    let status = dispatch(Cli::parse()).unwrap_or_else(|error| {
        report_error(error);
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
        Some(CliCommand::Sim(args)) => sim::sim(&args, &library),
        Some(CliCommand::Auto(args)) => auto::auto(&args, &library),
        Some(CliCommand::Check { paths }) => check::check(&paths, &library.content),
        Some(CliCommand::Export { folder, force }) => export::export(&folder, force),
        Some(CliCommand::Route { map }) => route::route(&library.map(&map)?),
        Some(CliCommand::Generate { seed, stage }) => {
            generate::generate(&library.content, seed, stage)
        }
        Some(CliCommand::Completions { shell }) => manual::completions(shell),
        Some(CliCommand::Man) => manual::page(),
        Some(CliCommand::Roster) => roster::roster(&library.content),
        Some(CliCommand::Inspect { file, screen }) => {
            play::inspect(file, screen, library, SaveDir::locate(cli.save_dir))
        }
        Some(CliCommand::Why { trace, enemy, tick, all }) => traces::why(&trace, enemy, tick, all),
        Some(CliCommand::Diff { a, b }) => traces::diff(&a, &b),
        Some(CliCommand::Replay { recorded, trace }) => {
            traces::replay(&recorded, trace.as_deref(), &library.overlay.unwrap_or_default())
        }
        Some(CliCommand::Verify { trace }) => traces::verify(&trace, library.set()),
    }
}

/// The built-in content, with the `--content` folder and `--set` laid over it.
struct Library {
    content: Arc<Content>,
    overlay: Option<Layer>,
}

impl Library {
    fn open(cli: &Cli) -> Result<Self, InputError> {
        let files = cli.content.as_deref().map(Layer::read).transpose()?;
        let overlay = (files.is_some() || !cli.set.is_empty())
            .then(|| Layer { set: cli.set.clone(), ..files.unwrap_or_default() });
        let mut content = overlay.iter().try_fold(built_in().content()?, Content::with_files_of)?;
        if let Some(folder) = &cli.content {
            strays::warn_of_stray_files(folder, &content)?;
        }
        match cli.command {
            // These take their content from a file, which may have kinds of its own to change.
            Some(
                CliCommand::Sim(_)
                | CliCommand::Inspect { .. }
                | CliCommand::Replay { .. }
                | CliCommand::Verify { .. },
            ) => {}
            _ => content = content.changed(&cli.set)?,
        }
        let plays_nothing = matches!(
            cli.command,
            Some(CliCommand::Why { .. } | CliCommand::Diff { .. } | CliCommand::Export { .. })
        );
        if plays_nothing && !cli.set.is_empty() {
            Console::Error.line("notice: --set changes nothing that is recorded or built in; `replay` plays a trace under it")?;
        }
        Ok(Self { content: Arc::new(content), overlay })
    }

    fn set(&self) -> &[String] {
        self.overlay.as_ref().map_or(&[], |layer| &layer.set)
    }

    /// A map by name, or a file.
    fn map(&self, wanted: &Path) -> Result<Map, Error> {
        match self.content.map_named(&wanted.to_string_lossy()) {
            Ok(map) => Ok(map.clone()),
            Err(_)
                if wanted.exists() || wanted.extension().is_some() || wanted.iter().count() > 1 =>
            {
                Ok(Map::read(&Source::read(wanted)?, &self.content)?)
            }
            Err(cause) => Err(Error::Usage(cause)),
        }
    }

    fn load(&self, path: &Path) -> Result<Save, Error> {
        let mut save = Save::read(path)?;
        if let Some(overlay) = &self.overlay {
            let content = Content::clone(save.game.content()).overlaid(overlay)?;
            save.game.replace_content(Arc::new(content));
            Console::Error.line(format!(
                "notice: --content and --set are laid over the content in {}",
                path.display()
            ))?;
        }
        Ok(save)
    }
}
