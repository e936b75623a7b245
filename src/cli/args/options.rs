//! The options of the commands that play a game. The comments are the `--help` text.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, value_parser};
use skyholm_content::{Build, Difficulty};
use skyholm_core::{Seed, Ticks};
use skyholm_formats::{Colours, Glyphs, Switch};
use skyholm_game::{Admissions, Game};
use skyholm_lab::Demo;
use skyholm_net::{Address, JoinCode};
use skyholm_seats::Style;

use super::values::{one_of, seconds, seed, seeds};

const SEATS: i64 = Game::MAX_PLAYERS as i64;

/// Which game to play: a new one or a saved one.
#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct GameArgs {
    /// A built-in map's name, or a file [default: stages generated from the seed]
    #[arg(long, value_name = "M")]
    pub map: Option<PathBuf>,
    /// Any 64-bit number
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// easy, normal, hard or merciless
    #[arg(long, value_name = "D", hide_possible_values = true, value_parser = one_of::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    /// Each seat's class, in order: ranger, sapper, vanguard or mystic
    #[arg(long, value_name = "C,…", value_delimiter = ',')]
    pub class: Vec<String>,
    /// on, or off to meet only each map's garrisons and its boss [default: on]
    #[arg(long, value_name = "D", hide_possible_values = true, value_parser = one_of::<Switch>())]
    pub director: Option<Switch>,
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
            || self.director.is_some()
    }

    pub fn admissions(&self) -> Admissions {
        match self.director {
            Some(Switch::Off) => Admissions::Garrisons,
            Some(Switch::On) | None => Admissions::Paced,
        }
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
    /// How they play, as one style or one for each bot: steady, tactical, quiet, reckless, circling or camping [default: steady]
    #[arg(long, value_name = "STYLE,…", value_delimiter = ',', hide_possible_values = true, value_parser = one_of::<Style>())]
    pub style: Vec<Style>,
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
    #[arg(long, value_name = "C", hide_possible_values = true, value_parser = one_of::<Colours>())]
    pub colours: Option<Colours>,
    /// unicode or ascii [default: by the locale]
    #[arg(long, value_name = "G", hide_possible_values = true, value_parser = one_of::<Glyphs>())]
    pub glyphs: Option<Glyphs>,
    /// Shots and blasts in motion: on or off [default: on]
    #[arg(long, value_name = "A", hide_possible_values = true, value_parser = one_of::<Switch>())]
    pub animation: Option<Switch>,
    /// Clicks and the wheel: on or off [default: on]
    #[arg(long, value_name = "M", hide_possible_values = true, value_parser = one_of::<Switch>())]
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

#[derive(Clone, Debug, Args)]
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
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=Game::MAX_ENEMIES as i64), conflicts_with = "director")]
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
    /// How the bots play, as one style or one for each seat: steady, tactical, quiet, reckless, circling or camping [default: steady]
    #[arg(long, value_name = "STYLE,…", value_delimiter = ',', hide_possible_values = true, value_parser = one_of::<Style>())]
    pub style: Vec<Style>,
    /// The upgrades that they prefer: single-target, area, mobility or support [default: by class]
    #[arg(long, hide_possible_values = true, value_parser = one_of::<Build>())]
    pub build: Option<Build>,
}

#[derive(Debug, Args)]
#[command(
    mut_arg("bots", |bots| bots.help("Further seats, played by bots [default: 0]")),
    after_help = "Traffic is not encrypted. Over the internet, use an SSH tunnel: docs/co-op.md shows how."
)]
pub struct HostArgs {
    /// Seats for people at other terminals [default: 1, or a save's other people]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=SEATS))]
    pub guests: Option<u8>,
    /// Where to listen: a bare number is a port on this machine alone, 0.0.0.0 lets in others, and port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value_t)]
    pub listen: Address,
    /// A player who has not chosen within this many seconds waits for that beat [default: no limit]
    #[arg(long, value_name = "T", value_parser = value_parser!(u64).range(1..=3600))]
    pub timer: Option<u64>,
    /// Drop a connection that has not answered for this many seconds
    #[arg(long, value_name = "T", default_value_t = 15, value_parser = value_parser!(u64).range(1..=3600))]
    pub timeout: u64,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// The host's machine, with :PORT if that is not 7745
    pub address: Address,
    /// The join code that the host shows [default: ask for it]
    #[arg(long)]
    pub code: Option<JoinCode>,
    /// The seat to take, from 1 [default: one that was dropped, or else the first open one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=SEATS))]
    pub seat: Option<u8>,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

#[derive(Debug, Args)]
pub struct TrialArgs {
    /// A trial's name or number, or a file [default: list them]
    pub name: Option<PathBuf>,
    /// Play it without a terminal, by its stored solution, a steady bot, or nobody: solution, steady or idle
    #[arg(long, value_name = "WHO", requires = "name", hide_possible_values = true, value_parser = one_of::<Demo>())]
    pub demo: Option<Demo>,
    /// Record the attempt: gzipped if the name ends in .gz, to standard output if it is - and a demo
    #[arg(long, value_name = "FILE", requires = "name")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub screen: ScreenArgs,
}
