//! What one side of a comparison is played with.

use std::path::Path;
use std::sync::Arc;

use skyholm_content::{Content, Layer};

use crate::built_in::built_in;
use crate::cli::args::{AutoArgs, word};
use crate::cli::library::Library;
use crate::cli::status::Error;
use crate::cli::strays::warn_of_stray_files;

pub struct Variant {
    pub args: AutoArgs,
    pub library: Library,
}

impl Variant {
    pub fn baseline(args: &AutoArgs, library: &Library) -> Self {
        let library = Library { content: library.content.clone(), overlay: None };
        Self { args: args.clone(), library }
    }

    /// Folders go under all changes of single values, the baseline's too.
    pub fn parse(text: &str, args: &AutoArgs, baseline: &Library) -> Result<Self, Error> {
        let blame = |cause: &str| Error::Usage(format!("--variant `{text}`: {cause}"));
        let (mut args, mut set) = (args.clone(), baseline.set().to_vec());
        let mut content =
            baseline.overlay.iter().try_fold(built_in().content()?, Content::with_files_of)?;
        for part in text.trim_end().trim_end_matches(';').split(';').map(str::trim) {
            match part.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
                Some(("content", folder)) => {
                    content = content.with_files_of(&Layer::read(Path::new(folder))?)?;
                    warn_of_stray_files(Path::new(folder), &content)?;
                }
                Some(("style", styles)) => {
                    let styles = styles.split(',').map(|style| word(style.trim()));
                    args.style = styles.collect::<Result<_, _>>().map_err(|cause| blame(&cause))?;
                }
                Some(("difficulty", level)) => {
                    args.choice.difficulty = Some(word(level).map_err(|cause| blame(&cause))?);
                }
                Some(_) => set.push(part.to_owned()),
                None if part.starts_with("drop ") => set.push(part.to_owned()),
                None => return Err(blame("expected PATH=VALUE, content=DIR or style=S")),
            }
        }
        let content = content.changed(&set).map_err(|error| blame(&error.cause))?;
        Ok(Self { args, library: Library { content: Arc::new(content), overlay: None } })
    }
}
