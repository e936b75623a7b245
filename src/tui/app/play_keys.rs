//! The keys of the play screen that reach beyond the game: saving, leaving, and pages to read.

use crossterm::event::{KeyCode, KeyEvent};
use skyholm_formats::SaveDir;
use skyholm_seats::Progress;

use super::Transition;
use crate::tui::menus::Document;
use crate::tui::play::{Play, sheet};
use crate::tui::session::{LocalGame, Session, Tutorial};
use crate::tui::shared::action::{Action, FreeAction, TurnAction};

pub(super) fn press(
    play: &mut Play,
    key: KeyEvent,
    action: Action,
    saves: &SaveDir,
) -> Option<Transition> {
    let (is_trial, progress) = (play.session.trial().is_some(), play.scene().progress);
    let is_finished =
        play.scene().is_over() || play.session.tutorial().is_some_and(Tutorial::is_done);
    match (action, &mut play.session) {
        (Action::Free(FreeAction::Trial(action)), _) if is_trial => play.steer_trial(action),
        (Action::Free(FreeAction::Messages), _) => {
            return Some(Transition::Read(Document::Messages));
        }
        (Action::Free(FreeAction::Sheet), session) => {
            let page = sheet(session.content(), session.focus()?);
            return Some(Transition::Read(Document::Page(page)));
        }
        (Action::Free(FreeAction::Save), _) => play.save(saves),
        (Action::Quit, _) if is_trial => return Some(Transition::ToMenu),
        // A run that cannot be saved stays open, so that the cause can be put right.
        (Action::Quit, session) => match session.run_mut().map(|run| run.save(saves)) {
            None | Some(Ok(_)) => return Some(Transition::Quit),
            Some(Err(error)) => play.notice = Some(format!("Not saved (Ctrl-C leaves): {error}")),
        },
        (Action::Confirm, Session::Hosted(host)) if progress == Progress::Lobby => {
            host.begin();
            return Some(Transition::OutOfLobby);
        }
        (Action::Confirm, Session::Joined(guest))
            if guest.disconnection.is_some() || is_finished =>
        {
            return Some(Transition::Quit);
        }
        (Action::Confirm | Action::Cancel | Action::Turn(TurnAction::Wait), session)
            if progress == Progress::Epilogue =>
        {
            session.run_mut().into_iter().for_each(LocalGame::skip_epilogue);
        }
        (Action::Confirm, _) if is_finished => return Some(Transition::ToMenu),
        _ => act(play, key, action),
    }
    None
}

/// With Caps Lock on, the key that fires gives the order to follow, which is seldom meant in a fight.
fn act(play: &mut Play, key: KeyEvent, action: Action) {
    let is_fighting = !play.view().is_unnoticed();
    play.act(action);
    if action == Action::Turn(TurnAction::Follow) && key.code == KeyCode::Char('F') && is_fighting {
        let answer = play.notice.take().unwrap_or_else(|| "Following.".to_owned());
        play.notice = Some(format!("{answer} Is Caps Lock on? {{fire}} fires."));
    }
}
