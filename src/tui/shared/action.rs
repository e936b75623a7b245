//! What a person can ask for, by key or by mouse.

use ratatui::layout::Position;
use skyholm_core::Facing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Direction(Facing),
    /// A numbered entry of a list, from 0.
    Pick(usize),
    Confirm,
    Cancel,
    /// Takes the turn of whoever is deciding, or leads up to that.
    Turn(TurnAction),
    /// Takes no game time, and works while the game runs by itself.
    Free(FreeAction),
    Help,
    Quit,
    /// Ctrl-C, which leaves from anywhere.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnAction {
    Wait,
    Fire,
    Aim,
    NextTarget,
    PreviousTarget,
    Sword,
    Reload,
    /// Takes up the next gun.
    ChangeGun,
    Dash,
    Brace,
    Sneak,
    Decoy,
    /// By its place among the ability keys.
    Ability(usize),
    Upgrade,
    Use,
    /// Gets into a vehicle, rights it, hijacks it, or changes seat.
    Mount,
    Dismount,
    Look,
    Follow,
    HoldAndFire,
    /// For everyone at this keyboard who is yet to choose.
    AllHold,
    /// Opens the list of what bots can be told.
    Instruct,
    WaitLong,
    GoToBeacon,
    Explore,
    Lead,
    CallOffOrders,
    TakeBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FreeAction {
    Zoom,
    Overview,
    /// Shows what the enemies in sight can see and hear.
    Senses,
    Save,
    Messages,
    Sheet,
    /// The seat's place in the order, from 0.
    HandOver(usize),
    TogglePane,
    Inspect,
    Trial(TrialAction),
    Pane(PaneAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrialAction {
    Hint,
    Rewind,
    Retry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaneAction {
    NextEnemy,
    PreviousEnemy,
    NextPage,
    PreviousPage,
    ScrollDown,
    ScrollUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseInput {
    Click(Position),
    RightClick(Position),
    /// By this many lines, downwards.
    Wheel(isize),
}

/// Whether a screen stays up after an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Quit,
}
