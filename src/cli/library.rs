//! The content that a command plays by.

use std::path::Path;
use std::sync::Arc;

use skyholm_content::{Content, InputError, Layer, Map, Source};
use skyholm_formats::Save;

use super::args::{Cli, CliCommand};
use super::console::Console;
use super::status::Error;
use super::strays;
use crate::built_in::built_in;

/// The built-in content, with the `--content` folder and `--set` laid over it.
pub struct Library {
    pub content: Arc<Content>,
    pub overlay: Option<Layer>,
}

impl Library {
    pub fn open(cli: &Cli) -> Result<Self, InputError> {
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
                | CliCommand::Trial(_)
                | CliCommand::Inspect { .. }
                | CliCommand::Replay { .. }
                | CliCommand::Verify { .. },
            ) => {}
            _ => content = content.changed(&cli.set)?,
        }
        let plays_nothing = matches!(
            cli.command,
            Some(
                CliCommand::Why { .. }
                    | CliCommand::Report(_)
                    | CliCommand::Diff { .. }
                    | CliCommand::Export { .. }
            )
        );
        if plays_nothing && !cli.set.is_empty() {
            Console::Error.line("notice: --set changes nothing that is recorded or built in; `replay` plays a trace under it")?;
        }
        Ok(Self { content: Arc::new(content), overlay })
    }

    pub fn set(&self) -> &[String] {
        self.overlay.as_ref().map_or(&[], |layer| &layer.set)
    }

    /// A map by name, or a file.
    pub fn map(&self, wanted: &Path) -> Result<Map, Error> {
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

    pub fn load(&self, path: &Path) -> Result<Save, Error> {
        let mut save = Save::read(path)?;
        if let Some(overlay) = &self.overlay {
            let content = Content::clone(save.game.content()).overlaid(overlay)?;
            save.game.retune(&Arc::new(content));
            Console::Error.line(format!(
                "notice: --content and --set are laid over the content in {}",
                path.display()
            ))?;
        }
        Ok(save)
    }
}
