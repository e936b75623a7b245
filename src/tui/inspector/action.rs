//! What can be asked of the inspector, by key or by mouse.

use skyholm_core::{EnemyId, Tick, Ticks, words};

use super::Menu;
use crate::tui::draw::Camera;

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
    Deserter,
    /// To the next or last event that a breakpoint picks out.
    Continue(Way),
    /// To where the run parts from the one before the last experiment.
    Parting,

    NextEnemy(Way),
    Enemy(EnemyId),
    NextPlayer,
    Sort(Column),

    Page(Page),
    NextPage(Way),
    Scroll(isize),
    Toggle(Layer),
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

words! {
    pub enum Page {
        Why = "why",
        Enemies = "enemies",
        Mind = "mind",
        Stack = "stack",
        Plots = "plots",
        Squads = "squads",
        Tokens = "tokens",
        Events = "events",
        Values = "values",
        Checks = "checks",
    }
}

impl Page {
    /// In the order of the digit keys, from 1.
    pub const ALL: [Self; 10] = [
        Self::Why,
        Self::Enemies,
        Self::Mind,
        Self::Stack,
        Self::Plots,
        Self::Squads,
        Self::Tokens,
        Self::Events,
        Self::Values,
        Self::Checks,
    ];
}

words! {
    pub enum Layer {
        Beliefs = "beliefs",
        Blindfold = "blindfold",
        Vision = "vision",
        Sounds = "sounds",
        Targets = "targets",
        Routes = "routes",
        Places = "places",
        Guidance = "guidance",
        Density = "density",
        Party = "party",
        Events = "events",
        Whole = "whole",
    }
}

impl Layer {
    /// Each with its key to the map.
    pub const ALL: [(Self, &str); 12] = [
        (Self::Beliefs, "?2 where it believes P2 is; a sound's block is shaded"),
        (Self::Blindfold, "the world as it believes it: no true players"),
        (Self::Vision, "the cells in its cone of vision"),
        (Self::Sounds, "(@1) makes a noise, which carries as far as ~"),
        (Self::Targets, "a line from each enemy to its target"),
        (Self::Routes, "+ its route, X its claim, x the others' claims"),
        (Self::Places, "the cells that it last scored, from 0, best, to 9"),
        (Self::Guidance, "each player's block, and the squads sent there"),
        (Self::Density, "the threat on each player, as a halo and a figure"),
        (Self::Party, "what the players can see; the rest is dim"),
        (Self::Events, "this tick's shots, aims, hits and marked cells"),
        (Self::Whole, "zoom out to the whole map"),
    ];
}

words! {
    /// What the table of enemies is sorted by.
    #[derive(Default)]
    pub enum Column {
        /// Those with a target, then those on the move, then guards.
        #[default]
        Interest = "interest",
        Id = "id",
        Kind = "kind",
        Target = "target",
        Score = "score",
        Reason = "reason",
        Age = "age",
        Doing = "doing",
    }
}

impl Column {
    pub const ALL: [Self; 8] = [
        Self::Interest,
        Self::Id,
        Self::Kind,
        Self::Target,
        Self::Score,
        Self::Reason,
        Self::Age,
        Self::Doing,
    ];
}

/// Which part has the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    All,
    Page,
    Map,
    Timeline,
}

impl Arrangement {
    pub const ALL: [Self; 4] = [Self::All, Self::Page, Self::Map, Self::Timeline];
}
