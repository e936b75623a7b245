//! `skyholm completions` and `skyholm man`, made from the definitions that parse the arguments.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;
use super::console::{Console, Pipe};
use super::status::{Error, Status};

pub fn completions(shell: Shell) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    print(&script)
}

pub fn page() -> Result<Status, Error> {
    let mut page = Vec::new();
    write_page(&Cli::command(), &mut page).map_err(|error| Error::Usage(error.to_string()))?;
    print(&page)
}

/// One page for all commands, so that a single file installs it.
fn write_page(program: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let whole = Man::new(program.clone());
    whole.render_title(page)?;
    whole.render_name_section(page)?;
    whole.render_synopsis_section(page)?;
    whole.render_options_section(page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        let about = command.get_about().unwrap_or_default();
        writeln!(page, ".SS \"{} {}\"\n{about}", program.get_name(), command.get_name())?;
        let mut options = Vec::new();
        Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
        let options = String::from_utf8_lossy(&options);
        for line in options.lines().filter(|line| !line.starts_with(".SH")) {
            writeln!(page, "{line}")?;
        }
        if let Some(warning) = command.get_after_help() {
            writeln!(page, ".PP\n{warning}")?;
        }
    }
    let examples = program.get_after_help().unwrap_or_default().to_string();
    let examples = examples.trim_start_matches("Examples:\n").replace('-', "\\-");
    writeln!(page, ".SH EXAMPLES\n.nf\n{examples}\n.fi")
}

fn print(text: &[u8]) -> Result<Status, Error> {
    for line in String::from_utf8_lossy(text).lines() {
        if Console::Output.line(line)? == Pipe::Closed {
            break;
        }
    }
    Ok(Status::Done)
}
