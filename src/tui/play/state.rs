//! The play screen's state: whose turn it is, and what their keys are in the middle of.

use std::time::Instant;

use skyholm_content::{Ability, Content};
use skyholm_core::{Cell, PlayerId, Tick};
use skyholm_formats::SaveDir;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::{PartyView, SeenEnemy};
use skyholm_seats::Scene;

use super::controls::Controls;
use super::debug_pane::DebugPane;
use super::held_key::HeldKey;
use super::lobby::Lobby;
use super::mode::Mode;
use super::situation::Situation;
use crate::tui::session::{LocalGame, Purpose, Session, reopen_trial};
use crate::tui::shared::action::TrialAction;
use crate::tui::shared::keymap::Keymap;
use crate::tui::shared::map::camera::Camera;

/// How many pictures a beat's shots and blasts take.
pub const FRAMES: u8 = 5;

/// How much the map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Close,
    /// The full range of sight.
    Wide,
    /// All that has been explored.
    Stage,
}

pub struct Play {
    pub session: Session,
    pub keys: Keymap,
    pub controls: Controls,
    /// The answer to the last key, such as why it was refused.
    pub notice: Option<String>,
    pub scale: Scale,
    /// While the last beat's shots and blasts are in motion.
    pub frame: Option<u8>,
    /// Messages from this tick on are new since a person at this keyboard last decided.
    pub fresh_from: Tick,
    /// Only drawing knows where the map lies, so it leaves that here for the mouse.
    pub camera: std::cell::Cell<Option<Camera>>,
    pub paused: bool,
    /// Cones and earshot are shown even in a fight.
    pub shows_senses: bool,
    pub pane: Option<DebugPane>,
    pub lobby: Lobby,
    pub(super) held_key: Option<HeldKey>,
    /// The beat that was last on screen, and whose turn it was.
    shown: (Tick, Option<PlayerId>),
}

impl Play {
    pub fn new(session: Session, keys: Keymap, debug: bool) -> Self {
        let now = session.scene().view.now;
        let mut play = Self {
            pane: session.run().filter(|_| debug).map(|run| DebugPane::open(run, None)),
            session,
            keys,
            controls: Controls::default(),
            notice: None,
            scale: Scale::Close,
            frame: None,
            fresh_from: now,
            camera: None.into(),
            paused: false,
            shows_senses: false,
            lobby: Lobby::default(),
            held_key: None,
            shown: (now, None),
        };
        play.catch_up();
        play
    }

    pub fn scene(&self) -> &Scene {
        self.session.scene()
    }

    pub fn view(&self) -> &PartyView {
        &self.scene().view
    }

    pub fn content(&self) -> &Content {
        self.session.content()
    }

    pub fn situation<'a>(&'a self, me: &'a PlayerBody) -> Situation<'a> {
        Situation { session: &self.session, me }
    }

    /// Of the player that the screen is about.
    pub fn target(&self) -> Option<&SeenEnemy> {
        self.controls.target(self.situation(self.session.focus()?))
    }

    /// Whether digits number the entries of a list.
    pub fn is_listing(&self) -> bool {
        matches!(self.controls.mode, Mode::Upgrade(_) | Mode::Route(_) | Mode::Instruct)
    }

    pub fn readied(&self) -> Option<Ability> {
        self.controls.readied(self.situation(self.session.deciding()?))
    }

    pub fn aimed(&self) -> Option<(Ability, Command, Cell)> {
        self.controls.aimed(self.situation(self.session.deciding()?))
    }

    /// Whether it is for this machine to play the next beat, without a key.
    pub fn is_running(&self) -> bool {
        !self.paused && self.session.run().is_some() && self.scene().runs_by_itself()
    }

    /// Plays a beat on which nobody has anything left to choose.
    pub fn advance(&mut self) {
        self.session.run_mut().into_iter().for_each(LocalGame::beat);
        self.catch_up();
    }

    pub fn exchange(&mut self, now: Instant) {
        self.notice = self.session.exchange(now).or(self.notice.take());
        self.catch_up();
    }

    /// Follows whatever has happened in the session since the last look.
    pub fn catch_up(&mut self) {
        let (now, turn) = (self.view().now, self.session.yet_to_choose().next());
        let (then, last_turn) = std::mem::replace(&mut self.shown, (now, turn));
        if (now, turn) != (then, last_turn) {
            self.controls.mode = Mode::Walk;
        }
        if now != then {
            // An old answer must not hide a new warning.
            self.notice.take_if(|_| turn.is_some());
            self.frame = (!self.scene().journal.flashes.is_empty()).then_some(0);
            if let (Some(pane), Some(run)) = (&mut self.pane, self.session.run()) {
                pane.refresh(run);
            }
        }
    }

    pub fn steer_trial(&mut self, action: TrialAction) {
        let Some(run) = self.session.run_mut() else { return };
        if let (TrialAction::Hint, Purpose::Trial(trial)) = (action, &mut run.purpose) {
            return trial.ask_for_hint();
        }
        // The next attempt writes over this one's recording.
        run.finish_recording().ok();
        match run.purpose.trial().map(|trial| reopen_trial(trial, action == TrialAction::Rewind)) {
            Some(Ok(run)) => {
                let fresh = Self::new(
                    Session::Local(Box::new(run)),
                    self.keys.clone(),
                    self.pane.is_some(),
                );
                *self = Self { shows_senses: self.shows_senses, scale: self.scale, ..fresh };
            }
            Some(Err(error)) => self.notice = Some(error.to_string()),
            None => {}
        }
    }

    pub fn next_frame(&mut self) {
        self.frame = self.frame.map(|frame| frame + 1).filter(|frame| *frame < FRAMES);
    }

    pub fn save(&mut self, saves: &SaveDir) {
        self.notice = Some(match self.session.run_mut().map(|run| run.save(saves)) {
            None => "The host keeps the save.".to_owned(),
            Some(Ok(Some(path))) => format!("Saved to {}.", path.display()),
            Some(Ok(None)) => "There is nothing to save.".to_owned(),
            Some(Err(error)) => format!("Not saved: {error}"),
        });
    }
}
