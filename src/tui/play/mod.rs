//! The play screen's state: whose turn it is, and what their keys are in the middle of.

mod abilities;
mod acting;
mod choosing;
mod lobby;
mod orders;
mod pointing;
mod riding;

use std::time::Instant;

pub use abilities::keyed_slots;
pub use riding::Boarding;
use skyholm_content::{AbilitySlot, Content};
use skyholm_core::{Cell, EnemyId, PlayerId, Tick};
use skyholm_formats::SaveDir;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::view::{PartyView, SeenEnemy};
use skyholm_seats::{Role, Scene};

use super::draw::Camera;
use super::keymap::Keymap;
use super::pane::Pane;
use super::run::Run;
use super::table::Table;
use super::tutorial::Tutorial;
use super::wording;

/// What a key comes to. A refusal is a sentence, and costs no time.
type Answer = Result<(), String>;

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

/// What the direction keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Walk,
    Aim(Cell),
    Look(Cell),
    Dash,
    Sword,
    /// The cell is the player's own for an ability that is not aimed.
    Ability(AbilitySlot, Cell),
    /// The place in the offer that is highlighted.
    Upgrade(usize),
}

impl Mode {
    pub fn cursor(self) -> Option<Cell> {
        match self {
            Self::Aim(cell) | Self::Look(cell) | Self::Ability(_, cell) => Some(cell),
            Self::Walk | Self::Dash | Self::Sword | Self::Upgrade(_) => None,
        }
    }
}

pub struct Play {
    pub table: Table,
    pub keys: Keymap,
    pub mode: Mode,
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
    pub pane: Option<Pane>,
    picked_target: Option<EnemyId>,
    /// In the lobby.
    picked_seat: Option<PlayerId>,
    /// The beat that was last on screen, and whose turn it was.
    shown: (Tick, Option<PlayerId>),
}

impl Play {
    pub fn new(table: Table, keys: Keymap, debug: bool) -> Self {
        let now = table.scene().view.now;
        let mut play = Self {
            pane: table.run().filter(|_| debug).map(|run| Pane::open(&run.game, None)),
            table,
            keys,
            mode: Mode::Walk,
            notice: None,
            scale: Scale::Close,
            frame: None,
            fresh_from: now,
            camera: None.into(),
            paused: false,
            picked_target: None,
            picked_seat: None,
            shown: (now, None),
        };
        play.catch_up();
        play
    }

    pub fn scene(&self) -> &Scene {
        self.table.scene()
    }

    pub fn view(&self) -> &PartyView {
        &self.scene().view
    }

    pub fn content(&self) -> &Content {
        self.table.content()
    }

    pub fn tutorial(&self) -> Option<&Tutorial> {
        self.table.run()?.tutorial.as_ref()
    }

    pub fn my_seats(&self) -> Vec<PlayerId> {
        self.scene().seats.iter().map(|(id, _)| *id).filter(|id| self.table.is_mine(*id)).collect()
    }

    /// The people at this keyboard who have yet to choose, in seat order.
    pub fn yet_to_choose(&self) -> impl Iterator<Item = PlayerId> {
        self.scene()
            .awaited()
            .filter(|id| self.table.is_mine(*id) && self.table.parting().is_none())
    }

    /// The last person at this keyboard to have chosen on this beat.
    pub fn last_to_choose(&self) -> Option<PlayerId> {
        self.scene().chosen.iter().map(|(id, _)| *id).rfind(|id| self.table.is_mine(*id))
    }

    /// The person whose turn it is.
    pub fn deciding(&self) -> Option<&PlayerBody> {
        self.view().player(self.yet_to_choose().next()?)
    }

    /// The player that the screen is about.
    pub fn focus(&self) -> Option<&PlayerBody> {
        let rank = |body: &&PlayerBody| {
            let is_bot = self.scene().role_of(body.id) == Some(Role::Bot);
            (!self.table.is_mine(body.id), !body.is_standing(), is_bot)
        };
        self.deciding().or_else(|| self.view().players.iter().min_by_key(rank))
    }

    /// The enemies in sight, nearest first.
    pub fn enemies(&self) -> Vec<&SeenEnemy> {
        let from = self.focus().map(|body| body.at).unwrap_or_default();
        let mut enemies: Vec<_> = self.view().enemies.iter().collect();
        enemies.sort_by_key(|enemy| enemy.at.gap(from));
        enemies
    }

    /// The one picked while it stays in sight, or else the nearest with a clear shot.
    pub fn target(&self) -> Option<&SeenEnemy> {
        let me = self.focus()?;
        self.enemies().into_iter().min_by_key(|enemy| {
            let clear = self.has_line(me, enemy.at);
            (Some(enemy.id) != self.picked_target, !clear)
        })
    }

    pub fn name_of(&self, enemy: &SeenEnemy) -> String {
        wording::enemy(self.content(), &self.scene().journal, enemy)
    }

    /// Whether it is for this machine to play the next beat, without a key.
    pub fn is_running(&self) -> bool {
        !self.paused && self.table.run().is_some() && self.scene().runs_by_itself()
    }

    /// Plays a beat on which nobody has anything left to choose.
    pub fn run_on(&mut self) {
        self.table.run_mut().into_iter().for_each(Run::beat);
        self.catch_up();
    }

    pub fn exchange(&mut self, now: Instant) {
        self.notice = self.table.exchange(now).or(self.notice.take());
        self.catch_up();
    }

    /// Follows whatever has happened at the table since the last look.
    pub fn catch_up(&mut self) {
        let (now, turn) = (self.view().now, self.yet_to_choose().next());
        let (then, last_turn) = std::mem::replace(&mut self.shown, (now, turn));
        if (now, turn) != (then, last_turn) {
            self.mode = Mode::Walk;
        }
        if now != then {
            // An old answer must not hide a new warning.
            self.notice.take_if(|_| turn.is_some());
            self.frame = (!self.scene().journal.flashes.is_empty()).then_some(0);
            if let (Some(pane), Some(run)) = (&mut self.pane, self.table.run()) {
                pane.refresh(&run.game);
            }
        }
    }

    pub fn next_frame(&mut self) {
        self.frame = self.frame.map(|frame| frame + 1).filter(|frame| *frame < FRAMES);
    }

    pub fn save(&mut self, saves: &SaveDir) {
        self.notice = Some(match self.table.run_mut().map(|run| run.save(saves)) {
            None => "The host keeps the save.".to_owned(),
            Some(Ok(Some(path))) => format!("Saved to {}.", path.display()),
            Some(Ok(None)) => "There is nothing to save.".to_owned(),
            Some(Err(error)) => format!("Not saved: {error}"),
        });
    }
}
