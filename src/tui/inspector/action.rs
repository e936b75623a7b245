//! What can be asked of the inspector, by key or by mouse.

use ratatui::layout::Rect;
use skyholm_core::{EnemyId, Tick, Ticks};
use strum::VariantArray;

use crate::tui::shared::map::camera::Camera;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// By this many ticks.
    Step(i32),
    Seek(Tick),
    Play,
    Speed(Way),
    /// To the watched enemy's next or last change of target.
    Switch(Way),
    /// To the enemy that last left the picked player.
    LastSwitchAway,
    /// To the next or last event that a breakpoint picks out.
    Continue(Way),
    /// To where the run parts from the one before the last experiment.
    Divergence,
    /// To the finding of this rank, from 0.
    Finding(usize),
    NextFinding,

    NextEnemy(Way),
    Enemy(EnemyId),
    NextPlayer,
    Sort(Column),

    Page(Page),
    NextPage(Way),
    Scroll(isize),
    Toggle(MapLayer),
    Rearrange,
    Span,

    Mark,
    Menu(Menu),
    /// Opens the command line, with this already typed.
    Type(String),
    Command(String),
    Replay,
    Undo,
    TakeOver,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

impl Way {
    pub fn sign(self) -> isize {
        match self {
            Self::Back => -1,
            Self::On => 1,
        }
    }
}

/// What an action comes to. A refusal is a sentence.
pub type Answer = Result<(), String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Everything,
    Layers,
    Roster,
    Breakpoints,
    Experiments,
    Findings,
    /// The kinds that can be spawned.
    Kinds,
}

/// What a part of the screen does when it is clicked.
#[derive(Clone, Debug)]
pub enum Zone {
    Button(Action),
    /// The entry at this place in the open menu.
    Entry(usize),
    Map(Camera),
    /// It is this long, from this tick, and perhaps one enemy's.
    Time(Tick, Ticks, Option<EnemyId>),
}

/// In the order of the digit keys, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Page {
    Why,
    Enemies,
    Mind,
    Stack,
    Plots,
    Squads,
    Tokens,
    Events,
    Values,
    Checks,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum MapLayer {
    Beliefs,
    Blindfold,
    Vision,
    Sounds,
    Targets,
    Routes,
    Places,
    Guidance,
    Density,
    Party,
    Events,
    Whole,
}

impl MapLayer {
    /// Its key to the map.
    pub fn legend(self) -> &'static str {
        match self {
            Self::Beliefs => "?2 where it believes P2 is; a sound's block is shaded",
            Self::Blindfold => "the world as it believes it: no true players",
            Self::Vision => "the cells in its cone of vision",
            Self::Sounds => "(@1) makes a noise, which carries as far as ~",
            Self::Targets => "a line from each enemy to its target",
            Self::Routes => "+ its route, X its claim, x the others' claims",
            Self::Places => "the cells that it last scored, from 0, best, to 9",
            Self::Guidance => "each player's block, and the squads sent there",
            Self::Density => "the threat on each player, as a halo and a figure",
            Self::Party => "what the players can see; the rest is dim",
            Self::Events => "this tick's shots, aims, hits and marked cells",
            Self::Whole => "zoom out to the whole map",
        }
    }
}

/// What the table of enemies is sorted by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    /// Those with a target, then those on the move, then guards.
    #[default]
    Interest,
    Id,
    Kind,
    Target,
    Score,
    Reason,
    Age,
    Doing,
}

/// Which part has the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Arrangement {
    All,
    Page,
    Map,
    Timeline,
}

/// Where a column starts, on a strip of time.
pub fn offset(strip: Rect, column: u16, span: Ticks) -> Ticks {
    Ticks((u64::from(span.0) * u64::from(column) / u64::from(strip.width.max(1))) as u32)
}
