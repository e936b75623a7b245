//! All text leaves through here, so that none carries a control code and a closed pipe is no panic.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};
use skyholm_content::InputError;
use skyholm_core::printable;
use skyholm_lab::Findings;

#[derive(Clone, Copy, Debug)]
pub enum Console {
    Output,
    Error,
}

/// Whether anybody is still reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipe {
    Open,
    Closed,
}

impl Console {
    /// Standard output, unless the trace has taken it.
    pub fn beside(trace: Option<&Path>) -> Self {
        if trace == Some(Path::new("-")) { Self::Error } else { Self::Output }
    }

    pub fn line(self, text: impl Display) -> Result<Pipe, InputError> {
        let text = printable(&text.to_string());
        let (name, written) = match self {
            Self::Output => ("standard output", writeln!(io::stdout(), "{text}")),
            Self::Error => ("standard error", writeln!(io::stderr(), "{text}")),
        };
        match written {
            Ok(()) => Ok(Pipe::Open),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Pipe::Closed),
            Err(error) => Err(InputError::unwritable(Path::new(name), &error)),
        }
    }

    pub fn findings(self, findings: &Findings) -> Result<(), InputError> {
        for finding in &findings.first {
            self.line(format!("  AUDIT {finding}"))?;
        }
        if findings.total > findings.first.len() {
            self.line(format!("  AUDIT and {} more", findings.total - findings.first.len()))?;
        }
        Ok(())
    }
}

/// If standard error cannot be written to, the exit status is all that is left to say it with.
pub fn report_error(error: impl Display) {
    Console::Error.line(format!("error: {error}")).ok();
}

/// The file, the line and the cause, and under them the line itself if it is at hand.
pub fn report_bad_input(error: &InputError) {
    report_error(error);
    let (Some(line), Some(text)) = (error.line, &error.excerpt) else { return };
    let text = printable(text);
    let at_column = error.column.and_then(|column| text.char_indices().nth(column.checked_sub(1)?));
    let whole = text.len() - text.trim_start().len()..text.trim_end().len();
    // The parser stops after a word that it does not know, so the word is marked too.
    let word_start = |end: usize| {
        text[..end].trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len()
    };
    let code = at_column.map_or(whole, |(at, letter)| word_start(at)..at + letter.len_utf8());
    if code.is_empty() {
        return;
    }
    let snippet =
        Snippet::source(&text).line_start(line).annotation(AnnotationKind::Primary.span(code));
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    for row in Renderer::plain().render(&report).lines() {
        Console::Error.line(row).ok();
    }
}

/// On standard error, if that is a terminal.
pub fn progress_bar(runs: u64) -> ProgressBar {
    let (bar, template) = (ProgressBar::new(runs), "{wide_bar} {pos}/{len} runs, {eta} left");
    bar.set_style(ProgressStyle::with_template(template).unwrap_or(bar.style()));
    bar
}

pub fn warn_that_the_save_decides() -> Result<Pipe, InputError> {
    Console::Error.line(
        "notice: a save brings its own party, map, seed and difficulty; those options are ignored",
    )
}
