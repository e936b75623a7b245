//! What each key means.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::base::Facing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Direction(Facing),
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
    Dash,
    Brace,
    Taunt,
    Use,
    Look,
    Follow,
    HoldAndFire,
    WaitLong,
    GoToBeacon,
    CallOffOrders,
    TakeBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FreeAction {
    Zoom,
    Save,
    Messages,
    /// The seat's place in the order, from 0.
    HandOver(usize),
    TogglePane,
    Pane(PaneAction),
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

pub fn action(key: KeyEvent) -> Option<Action> {
    let held = |modifier| key.modifiers.contains(modifier);
    // AltGr arrives as both together, and merely types a character.
    match (key.code, held(KeyModifiers::CONTROL), held(KeyModifiers::ALT)) {
        (KeyCode::Char('c'), true, false) => Some(Action::Interrupt),
        (KeyCode::Char('h'), true, false) => Some(Action::Turn(TurnAction::TakeBack)),
        (KeyCode::Char('j'), true, false) | (KeyCode::Enter, ..) => Some(Action::Confirm),
        (KeyCode::Char(_), true, false) => None,
        (KeyCode::Char(seat @ '1'..='4'), false, true) => Some(hand_over(seat as u8 - b'0')),
        (KeyCode::F(seat @ 1..=4), ..) => Some(hand_over(seat)),
        (KeyCode::Esc, ..) => Some(Action::Cancel),
        (KeyCode::Char('?'), ..) => Some(Action::Help),
        (KeyCode::Char('q' | 'Q'), ..) => Some(Action::Quit),
        (code, ..) => direction(code)
            .map(Action::Direction)
            .or_else(|| turn_action(code).map(Action::Turn))
            .or_else(|| free_action(code).map(Action::Free)),
    }
}

fn hand_over(seat: u8) -> Action {
    Action::Free(FreeAction::HandOver(usize::from(seat) - 1))
}

/// Arrows, vi keys, and the number pad with or without Num Lock.
fn direction(code: KeyCode) -> Option<Facing> {
    Some(match code {
        KeyCode::Up | KeyCode::Char('k' | '8') => Facing::North,
        KeyCode::PageUp | KeyCode::Char('u' | '9') => Facing::NorthEast,
        KeyCode::Right | KeyCode::Char('l' | '6') => Facing::East,
        KeyCode::PageDown | KeyCode::Char('n' | '3') => Facing::SouthEast,
        KeyCode::Down | KeyCode::Char('j' | '2') => Facing::South,
        KeyCode::End | KeyCode::Char('b' | '1') => Facing::SouthWest,
        KeyCode::Left | KeyCode::Char('h' | '4') => Facing::West,
        KeyCode::Home | KeyCode::Char('y' | '7') => Facing::NorthWest,
        _ => return None,
    })
}

fn turn_action(code: KeyCode) -> Option<TurnAction> {
    Some(match code {
        KeyCode::KeypadBegin | KeyCode::Char('.' | '5' | ' ') => TurnAction::Wait,
        KeyCode::Char('f') => TurnAction::Fire,
        KeyCode::Char('a') => TurnAction::Aim,
        KeyCode::Tab => TurnAction::NextTarget,
        KeyCode::BackTab => TurnAction::PreviousTarget,
        KeyCode::Char('s') => TurnAction::Sword,
        KeyCode::Char('r') => TurnAction::Reload,
        KeyCode::Char('d') => TurnAction::Dash,
        KeyCode::Char('c') => TurnAction::Brace,
        KeyCode::Char('t') => TurnAction::Taunt,
        KeyCode::Char('e') => TurnAction::Use,
        KeyCode::Char('x') => TurnAction::Look,
        KeyCode::Char('F') => TurnAction::Follow,
        KeyCode::Char('H') => TurnAction::HoldAndFire,
        KeyCode::Char('W') => TurnAction::WaitLong,
        KeyCode::Char('G') => TurnAction::GoToBeacon,
        KeyCode::Char('C') => TurnAction::CallOffOrders,
        KeyCode::Backspace => TurnAction::TakeBack,
        _ => return None,
    })
}

fn free_action(code: KeyCode) -> Option<FreeAction> {
    Some(match code {
        KeyCode::Char('z') => FreeAction::Zoom,
        KeyCode::Char('S') => FreeAction::Save,
        KeyCode::Char('m') => FreeAction::Messages,
        KeyCode::Char('D' | '`') => FreeAction::TogglePane,
        KeyCode::Char(']') => FreeAction::Pane(PaneAction::NextEnemy),
        KeyCode::Char('[') => FreeAction::Pane(PaneAction::PreviousEnemy),
        KeyCode::Char('p') => FreeAction::Pane(PaneAction::NextPage),
        KeyCode::Char('P') => FreeAction::Pane(PaneAction::PreviousPage),
        KeyCode::Char('>') => FreeAction::Pane(PaneAction::ScrollDown),
        KeyCode::Char('<') => FreeAction::Pane(PaneAction::ScrollUp),
        _ => return None,
    })
}
