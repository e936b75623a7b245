//! The options of `skyholm compare`. The comments are the `--help` text.

use std::path::PathBuf;

use clap::Args;
use skyholm_lab::measures::{Measure, Rate};

use super::{AutoArgs, word};

#[derive(Debug, Args)]
#[command(
    mut_arg("seeds", |seeds| seeds.required_unless_present("join")),
    mut_arg("json", |json| json.help("Print one line of JSON in place of the tables")),
    // These belong to a single run.
    mut_args(|arg| match arg.get_id().as_str() {
        "seed" | "load" | "save" | "trace" | "timing" => arg.hide(true),
        _ => arg,
    })
)]
pub struct CompareArgs {
    /// PATH=VALUE, content=DIR or style=S, or several joined by `;`; may be repeated. With none, the baseline is measured
    #[arg(long, value_name = "V")]
    pub variant: Vec<String>,
    /// Show only these measures, such as `win_rate,attack_share.P2`
    #[arg(long, value_name = "M,…", value_delimiter = ',', value_parser = wanted)]
    pub measure: Vec<Wanted>,
    /// Write a row for each run
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Play nothing, and compare the runs in these files from --csv
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..,
        conflicts_with_all = [
            "variant", "seeds", "seed", "load", "save", "trace", "timing", "audit", "players", "map",
            "difficulty", "class", "seconds", "horde", "style", "build", "director",
        ]
    )]
    pub join: Vec<PathBuf>,
    #[command(flatten)]
    pub auto: AutoArgs,
}

impl CompareArgs {
    pub fn asks_for(&self, measure: &Measure) -> bool {
        let names = |Wanted { rate, part }: &Wanted| {
            *rate == measure.rate
                && part
                    .as_ref()
                    .is_none_or(|part| measure.subject.to_string().eq_ignore_ascii_case(part))
        };
        self.measure.is_empty() || self.measure.iter().any(names)
    }
}

/// A measure with all its parts, or with one, such as `.P2`.
#[derive(Clone, Debug)]
pub struct Wanted {
    rate: Rate,
    part: Option<String>,
}

fn wanted(text: &str) -> Result<Wanted, String> {
    let (name, part) = text.split_at(text.find('.').unwrap_or(text.len()));
    let rate = word(name).map_err(|cause| cause.replace('-', "_"))?;
    Ok(Wanted { rate, part: (!part.is_empty()).then(|| part.to_owned()) })
}
