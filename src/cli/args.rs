//! Every command and flag. The comments are the `--help` text and the manual page.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use serde::de::DeserializeOwned;
use skyholm_content::{Build, Difficulty};
use skyholm_core::{EnemyId, Seed, Ticks};
use skyholm_formats::{Colours, Glyphs, Switch};
use skyholm_game::Game;
use skyholm_seats::Style;

const EXAMPLES: &str = "\
Examples:
  skyholm                                  Open the title menu
  skyholm --players 2 --bots 1 --seed 7    Two people and a bot at one keyboard
  skyholm host --guests 2                  A lobby for two friends, who run skyholm join
  skyholm auto --seconds 60 --trace run.jsonl
  skyholm why run.jsonl --enemy E19 --tick 300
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
    Host(super::coop::HostArgs),
    /// Take a seat in a friend's game
    Join(super::coop::JoinArgs),
    /// Run scenarios, and report each expectation
    Sim(SimArgs),
    /// Let bots play the real game
    Auto(AutoArgs),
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

/// Which game to play: a new one or a saved one.
#[derive(Debug, Default, PartialEq, Args)]
pub struct GameArgs {
    /// A built-in map's name, or a file [default: stages generated from the seed]
    #[arg(long, value_name = "M")]
    pub map: Option<PathBuf>,
    /// Any 64-bit number
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// easy, normal, hard or merciless
    #[arg(long, value_name = "D", value_parser = word::<Difficulty>("easy, normal, hard, merciless"))]
    pub difficulty: Option<Difficulty>,
    /// Each seat's class, in order: ranger, sapper, vanguard or mystic
    #[arg(long, value_name = "C,…", value_delimiter = ',')]
    pub class: Vec<String>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl GameArgs {
    pub fn describes_a_new_game(&self) -> bool {
        self.map.is_some()
            || self.seed.is_some()
            || self.difficulty.is_some()
            || !self.class.is_empty()
    }
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct PlayArgs {
    /// People at this keyboard [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=SEATS))]
    pub players: Option<u8>,
    /// Further seats, played by bots [default: 1, or 0 with --players]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=SEATS))]
    pub bots: Option<u8>,
    #[command(flatten)]
    pub choice: GameArgs,
    /// Start with the debug pane open
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

/// Each of these outranks `settings.ron`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Args)]
pub struct ScreenArgs {
    /// full, 256, 16 or mono [default: what the terminal announces]
    #[arg(long, value_name = "C", value_parser = word::<Colours>("full, 256, 16, mono"))]
    pub colours: Option<Colours>,
    /// unicode or ascii [default: by the locale]
    #[arg(long, value_name = "G", value_parser = word::<Glyphs>("unicode, ascii"))]
    pub glyphs: Option<Glyphs>,
    /// Shots and blasts in motion: on or off [default: on]
    #[arg(long, value_name = "A", value_parser = word::<Switch>("on, off"))]
    pub animation: Option<Switch>,
    /// Clicks and the wheel: on or off [default: on]
    #[arg(long, value_name = "M", value_parser = word::<Switch>("on, off"))]
    pub mouse: Option<Switch>,
}

impl PlayArgs {
    pub fn asks_for_a_game(&self) -> bool {
        *self != Self { screen: self.screen, ..Self::default() }
    }
}

#[derive(Debug, Args)]
pub struct SimArgs {
    /// Scenario files or folders of them; a built-in one's name; or `scenarios` for all of those
    #[arg(required = true, value_name = "SCENARIO")]
    pub paths: Vec<PathBuf>,
    /// Use this seed instead of each scenario's own
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Repeat each scenario on this many seeds, counting up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    pub seeds: u64,
    /// Also run each declared break, under which an expectation must fail
    #[arg(long)]
    pub breaks: bool,
    /// Record the run: gzipped if the name ends in .gz, to standard output if it is -
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct AutoArgs {
    /// Bots in the party [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=SEATS))]
    pub players: Option<u8>,
    #[command(flatten)]
    pub choice: GameArgs,
    /// Stop after this many more game seconds
    #[arg(long, value_name = "T", default_value = "3600", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Ticks,
    /// Start with this many enemies, and make everybody invulnerable
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=Game::MAX_ENEMIES as i64))]
    pub horde: Option<u32>,
    /// Save the game where it stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Record the run: gzipped if the name ends in .gz, to standard output if it is -
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Watch the run for anything unfair or impossible
    #[arg(long)]
    pub audit: bool,
    /// Play every seed from A up to but not including B, in parallel, and sum the runs up
    #[arg(long, value_name = "A..B", value_parser = seeds, conflicts_with_all = ["seed", "load", "save", "trace"])]
    pub seeds: Option<Range<u64>>,
    /// Add what a tick costs, memory and deferred plans to the last line
    #[arg(long, conflicts_with = "seeds")]
    pub timing: bool,
    /// Print only the last line, which is JSON
    #[arg(long)]
    pub json: bool,
    /// How the bots play: steady, reckless, circling or camping [default: steady]
    #[arg(long, value_parser = word::<Style>("steady, reckless, circling, camping"))]
    pub style: Option<Style>,
    /// The upgrades that they prefer: single-target, area, mobility or support [default: by class]
    #[arg(long, value_parser = word::<Build>("single-target, area, mobility, support"))]
    pub build: Option<Build>,
}

const SEATS: i64 = Game::MAX_PLAYERS as i64;

fn seed(text: &str) -> Result<Seed, String> {
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse().or_else(|_| text.parse().map(i64::cast_unsigned)),
    };
    number.map(Seed).map_err(|_| "a seed is a whole number that fits in 64 bits".to_owned())
}

fn seeds(text: &str) -> Result<Range<u64>, String> {
    let (first, end) = text.split_once("..").ok_or("expected two seeds, such as 0..100")?;
    let (first, end) = match end.strip_prefix('=') {
        Some(last) => (seed(first)?.0, seed(last)?.0.saturating_add(1)),
        None => (seed(first)?.0, seed(end)?.0),
    };
    (first < end)
        .then_some(first..end)
        .ok_or_else(|| "holds no seed: the second must be the greater".to_owned())
}

fn word<T: DeserializeOwned>(options: &'static str) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        serde_json::from_value(text.to_lowercase().replace('-', "_").into())
            .map_err(|_| format!("use one of {options}"))
    }
}

fn seconds(text: &str) -> Result<Ticks, String> {
    text.parse::<f64>().map_err(|_| "expected a number of seconds".to_owned())?.try_into()
}

fn enemy(text: &str) -> Result<EnemyId, String> {
    text.parse().map(EnemyId).or_else(|_| text.parse())
}
