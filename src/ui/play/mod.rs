//! The play screen's state: whose turn it is, what they have chosen, and when a beat resolves.

mod abilities;
mod choosing;
mod orders;
mod pointing;

use super::draw::Camera;
use super::journal::Tone;
use super::keymap::Keymap;
use super::keys::{Action, FreeAction, TurnAction};
use super::pane::Pane;
use super::run::Run;
use crate::base::{Cell, EnemyId, PlayerId};
use crate::content::AbilitySlot;
use crate::protocol::{PlayerBody, SeenEnemy};
use crate::seats::{Choice, Order};
use crate::store::SaveDir;

pub use abilities::keyed_slots;

/// What a key comes to. A refusal is a sentence, and costs no time.
type Answer = Result<(), String>;

/// The beats of a chore go by at once, so that a key typed ahead cannot break it off.
const LONGEST_SKIP: usize = 12;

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
    pub run: Run,
    pub keys: Keymap,
    pub mode: Mode,
    /// This beat's choices so far, in the order made.
    pub chosen: Vec<(PlayerId, Choice)>,
    /// The answer to the last key, such as why it was refused.
    pub notice: Option<String>,
    pub scale: Scale,
    /// While the last beat's shots and blasts are in motion.
    pub frame: Option<u8>,
    /// Only drawing knows where the map lies, so it leaves that here for the mouse.
    pub camera: std::cell::Cell<Option<Camera>>,
    pub paused: bool,
    pub pane: Option<Pane>,
    picked_target: Option<EnemyId>,
}

impl Play {
    pub fn new(run: Run, keys: Keymap, debug: bool) -> Self {
        Self {
            pane: debug.then(|| Pane::open(&run.game, None)),
            run,
            keys,
            mode: Mode::Walk,
            chosen: Vec::new(),
            notice: None,
            scale: Scale::Close,
            frame: None,
            camera: None.into(),
            paused: false,
            picked_target: None,
        }
    }

    /// The person whose turn it is.
    pub fn deciding(&self) -> Option<&PlayerBody> {
        let Run { seats, view, .. } = &self.run;
        let id = seats.deciding(view).find(|id| self.choice_of(*id).is_none())?;
        view.player(id).filter(|_| !self.run.is_over())
    }

    /// The player that the screen is about.
    pub fn focus(&self) -> Option<&PlayerBody> {
        let Run { seats, view, .. } = &self.run;
        let rank = |body: &&PlayerBody| (!body.is_standing(), seats.is_bot(body.id));
        self.deciding().or_else(|| view.players.iter().min_by_key(rank))
    }

    pub fn choice_of(&self, id: PlayerId) -> Option<Choice> {
        self.chosen.iter().find(|(player, _)| *player == id).map(|(_, choice)| *choice)
    }

    /// The enemies in sight, nearest first.
    pub fn enemies(&self) -> Vec<&SeenEnemy> {
        let from = self.focus().map(|body| body.at).unwrap_or_default();
        let mut enemies: Vec<_> = self.run.view.enemies.iter().collect();
        enemies.sort_by_key(|enemy| enemy.at.gap(from));
        enemies
    }

    /// The one picked while it stays in sight, or else the nearest with a clear shot.
    pub fn target(&self) -> Option<&SeenEnemy> {
        let from = self.focus()?.at;
        self.enemies().into_iter().min_by_key(|enemy| {
            let clear = self.run.view.terrain.shot_clear(from, enemy.at);
            (Some(enemy.id) != self.picked_target, !clear)
        })
    }

    pub fn is_running(&self) -> bool {
        !self.paused && !self.run.is_over() && self.deciding().is_none()
    }

    /// Plays a beat on which nobody has anything left to choose.
    pub fn run_on(&mut self) {
        self.run.beat(&std::mem::take(&mut self.chosen));
        self.frame = (!self.run.journal.flashes.is_empty()).then_some(0);
        if let Some(pane) = &mut self.pane {
            pane.refresh(&self.run.game);
        }
    }

    pub fn next_frame(&mut self) {
        self.frame = self.frame.map(|frame| frame + 1).filter(|frame| *frame < FRAMES);
    }

    pub fn save(&mut self, saves: &SaveDir) {
        self.notice = Some(match self.run.save(saves) {
            Ok(Some(path)) => format!("Saved to {}.", path.display()),
            Ok(None) => "The run is over, so there is nothing to save.".to_owned(),
            Err(error) => format!("Not saved: {error}"),
        });
    }

    pub fn act(&mut self, action: Action) {
        self.notice = None;
        match (action, self.deciding().cloned()) {
            (Action::Free(action), _) => self.act_freely(action),
            (Action::Cancel, _)
                if self.scale == Scale::Stage && self.mode == Mode::Walk && !self.is_running() =>
            {
                self.scale = Scale::Close;
            }
            _ if self.run.is_over() => {}
            (_, Some(me)) => self.notice = self.take_turn(&me, action).err(),
            (Action::Turn(TurnAction::Wait), None) if self.paused => self.run_on(),
            (_, None) if self.paused => self.paused = false,
            (_, None) => {
                self.run.seats.call_off_orders();
                self.paused = self.deciding().is_none();
            }
        }
        self.paused &= self.deciding().is_none();
    }

    fn act_freely(&mut self, action: FreeAction) {
        let game = &self.run.game;
        match (action, &mut self.pane) {
            (FreeAction::Zoom, _) => self.toggle(Scale::Wide),
            (FreeAction::Overview, _) => self.toggle(Scale::Stage),
            (FreeAction::HandOver(seat), _) => self.hand_over(seat),
            (FreeAction::TogglePane, Some(_)) => self.pane = None,
            (FreeAction::TogglePane | FreeAction::Pane(_), None) => {
                self.pane = Some(Pane::open(game, self.target().map(|enemy| enemy.id)));
            }
            (FreeAction::Pane(action), Some(pane)) => pane.act(action, game),
            (FreeAction::Save | FreeAction::Messages, _) => {}
        }
    }

    fn toggle(&mut self, scale: Scale) {
        self.scale = if self.scale == scale { Scale::Close } else { scale };
    }

    fn hand_over(&mut self, seat: usize) {
        let Some(id) = self.run.view.players.get(seat).map(|body| body.id) else {
            self.notice = Some(format!("There is no seat {}.", seat + 1));
            return;
        };
        self.run.seats.hand_over(id);
        self.chosen.retain(|(player, _)| *player != id);
        self.mode = Mode::Walk;
        let who = if self.run.seats.is_bot(id) { "A bot" } else { "A person" };
        self.run.note(Tone::Good, format!("{who} takes {id}'s seat."));
    }

    /// Resolves the beat if that was the last choice it needed.
    fn commit(&mut self, player: PlayerId, choice: Choice) {
        self.mode = Mode::Walk;
        // The overview has no enemy list, so play does not go on under it.
        if self.scale == Scale::Stage {
            self.scale = Scale::Close;
        }
        self.chosen.push((player, choice));
        if self.deciding().is_some() {
            return;
        }
        self.run.journal.fresh_from = self.run.game.now();
        self.run_on();
        for _ in 0..LONGEST_SKIP {
            let Run { seats, view, .. } = &self.run;
            let busy = |body: &PlayerBody| seats.order_of(body.id) == Some(Order::FinishChore);
            if !self.is_running() || !view.players.iter().any(busy) {
                break;
            }
            let earlier = std::mem::take(&mut self.run.journal.flashes);
            self.run_on();
            self.run.journal.flashes.splice(0..0, earlier);
            self.frame = (!self.run.journal.flashes.is_empty()).then_some(0);
        }
    }
}
