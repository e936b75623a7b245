//! Every command and flag. The comments are the `--help` text and the manual page.

mod compare;
mod options;
mod report;
mod values;

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use clap_complete::Shell;
pub use compare::CompareArgs;
pub use options::{
    AutoArgs, GameArgs, HostArgs, JoinArgs, PlayArgs, ScreenArgs, SimArgs, TrialArgs,
};
pub use report::ReportArgs;
use skyholm_core::{EnemyId, Seed};
pub use values::word;
use values::{enemy, seed};

const EXAMPLES: &str = "\
Examples:
  skyholm                                  Open the title menu
  skyholm trial slip-a-cone                The first of the puzzles that teach the AI
  skyholm --players 2 --bots 1 --seed 7    Two people and a bot at one keyboard
  skyholm host --guests 2                  A lobby for two friends, who run skyholm join
  skyholm auto --seconds 60 --trace run.jsonl
  skyholm why run.jsonl --enemy E23 --tick 300
  skyholm report run.jsonl --html run.html
  skyholm inspect run.jsonl
  skyholm sim scenarios                    Run every built-in test of the AI

Exit status: 0 done; 1 an expectation, audit or verification failed; 2 bad input or usage.";

/// A roguelike on floating islands, whose enemies know only what they have perceived
#[derive(Debug, Parser)]
#[command(name = "skyholm", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// Lay this folder's enemies/, maps/ and rules/ over the built-in content
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Change one value, such as `lancer.threat.range.threshold=6`; may be repeated
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Keep saves here, rather than in `SKYHOLM_SAVE_DIR` or the platform's data folder
    #[arg(long, global = true, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Open a lobby, and play with friends at other terminals
    Host(HostArgs),
    /// Take a seat in a friend's game
    Join(JoinArgs),
    /// Run scenarios, and report each expectation
    Sim(SimArgs),
    /// List the trials, which teach the AI, or play one
    Trial(TrialArgs),
    /// Let bots play the real game
    Auto(AutoArgs),
    /// Play the same seeds as they are and under each variant, and say what differs
    Compare(CompareArgs),
    /// Open a scenario, save or trace in the inspector
    Inspect {
        /// What to open
        file: PathBuf,
        #[command(flatten)]
        screen: ScreenArgs,
    },
    /// Explain an enemy's last change of target
    Why {
        /// A recorded run
        trace: PathBuf,
        /// The enemy, such as E3
        #[arg(long, value_name = "ID", value_parser = enemy)]
        enemy: EnemyId,
        /// Look no later than this tick [default: the end]
        #[arg(long, value_name = "N")]
        tick: Option<u64>,
        /// Also say why it has not chosen another player, attacked, moved or retired
        #[arg(long)]
        all: bool,
    },
    /// Sum a trace up, and rank what its enemies did badly
    Report(ReportArgs),
    /// Name the first decision at which two traces part, and explain both
    Diff {
        /// A recorded run
        a: PathBuf,
        /// Another
        b: PathBuf,
    },
    /// Play a trace's commands again under --set and --content, skipping those now illegal
    Replay {
        /// A recorded run
        #[arg(value_name = "TRACE")]
        recorded: PathBuf,
        /// Record the new run: gzipped if the name ends in .gz, to standard output if it is -
        #[arg(long, value_name = "OUT")]
        trace: Option<PathBuf>,
    },
    /// Play a trace again, and name the first tick that differs
    Verify {
        /// A recorded run
        trace: PathBuf,
    },
    /// Write the built-in content out, for editing
    Export {
        /// Made if it is missing
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Overwrite files that differ from the built-in ones
        #[arg(long)]
        force: bool,
    },
    /// Validate maps, enemies, rules, scenarios, saves and traces
    Check {
        /// Files, or folders of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print a generated stage as a map file
    Generate {
        /// The run's seed: any 64-bit number
        #[arg(long, value_name = "S", default_value = "1", value_parser = seed, allow_negative_numbers = true)]
        seed: Seed,
        /// The stage of that run, from 1
        #[arg(long, value_name = "N", default_value_t = 1)]
        stage: u32,
        /// Which of the two routes to that stage
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
        route: u8,
    },
    /// Print each enemy kind's class, mode, threat thresholds and share of forced attacks
    Roster,
    /// Print the walking distance for each line `X Y X Y` of standard input
    Route {
        /// A built-in map's name, or a file
        map: PathBuf,
    },
    /// Print a script that completes commands and options in your shell
    Completions { shell: Shell },
    /// Print the manual page, as roff
    Man,
}
