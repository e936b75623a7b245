//! The options of `skyholm report`.

use std::path::PathBuf;

use clap::Args;
use skyholm_core::Tick;

use super::values::seconds;

#[derive(Debug, Args)]
pub struct ReportArgs {
    /// A recorded run, of any release
    pub trace: PathBuf,
    /// Print only one line of JSON, with every finding
    #[arg(long)]
    pub json: bool,
    /// Also write a page that plays the run in a browser, and needs nothing else
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Put this at the head of the report and the page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub note: Option<String>,
    /// Start this many game seconds in, or at a tick such as 120t [default: the start]
    #[arg(long, value_name = "T", value_parser = moment)]
    pub from: Option<Tick>,
    /// Stop there, likewise [default: the end]
    #[arg(long, value_name = "T", value_parser = moment)]
    pub to: Option<Tick>,
}

fn moment(text: &str) -> Result<Tick, String> {
    match text.strip_suffix('t') {
        Some(tick) => tick.parse().map(Tick).map_err(|_| "a tick is a whole number".to_owned()),
        None => seconds(text.strip_suffix('s').unwrap_or(text)).map(|span| Tick(0) + span),
    }
}
