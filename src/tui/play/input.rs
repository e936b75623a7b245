//! Sends each key and click to the part of the play screen that it is for.

use std::time::Instant;

use skyholm_core::{Cell, EnemyId};
use skyholm_seats::{Progress, Request, Wish};

use super::commands::Answer;
use super::debug_pane::DebugPane;
use super::held_key::{HeldKey, Verdict};
use super::mode::Mode;
use super::situation::Situation;
use super::state::{Play, Scale};
use super::{commands, orders};
use crate::tui::shared::action::{Action, FreeAction, MouseInput, TurnAction};

impl Play {
    pub fn act(&mut self, action: Action) {
        let answer = match (action, self.session.deciding()) {
            _ if self.scene().progress == Progress::Lobby => {
                let wishes = self.lobby.press(&self.session, action).into_iter().collect();
                self.send(Ok(wishes))
            }
            (Action::Free(action), _) => self.act_freely(action),
            (Action::Cancel, _)
                if self.scale == Scale::Stage
                    && self.controls.mode == Mode::Walk
                    && !self.is_running() =>
            {
                self.scale = Scale::Close;
                Ok(())
            }
            _ if self.scene().is_over() || self.session.disconnection().is_some() => Ok(()),
            (_, Some(me)) => {
                let answer = self.controls.press(Situation { session: &self.session, me }, action);
                self.send(answer)
            }
            (_, None) => self.spectate(action),
        };
        if matches!(action, Action::Turn(TurnAction::NextTarget | TurnAction::PreviousTarget)) {
            self.show_in_pane(self.target().map(|enemy| enemy.id));
        }
        self.notice = answer.err();
        self.paused &= self.session.deciding().is_none();
    }

    /// Whether a key that came at `now` is to be played, or is one that has been held for too long.
    pub fn admits(&mut self, action: Action, now: Instant) -> bool {
        let plays_beats = matches!(action, Action::Direction(_) | Action::Turn(_))
            && self.controls.mode == Mode::Walk;
        if !plays_beats || self.scene().progress != Progress::Playing {
            // A keyboard repeats only the last key to go down.
            self.held_key = None;
            return true;
        }
        match HeldKey::judge(&mut self.held_key, &self.session, action, now) {
            Verdict::Play => return true,
            Verdict::Ignore => {}
            Verdict::Refuse(why) => {
                self.send(Ok(orders::call_off(&self.session))).ok();
                self.notice = Some(why);
            }
        }
        false
    }

    fn show_in_pane(&mut self, enemy: Option<EnemyId>) {
        if let (Some(id), Some(pane), Some(run)) = (enemy, &mut self.pane, self.session.run()) {
            pane.show(id, &run.game);
        }
    }

    /// A key while nobody here has a choice to make.
    fn spectate(&mut self, action: Action) -> Result<(), String> {
        match action {
            Action::Turn(TurnAction::TakeBack) if self.session.last_to_choose().is_some() => {
                self.send(commands::take_back(&self.session))?;
            }
            // A key typed ahead must neither undo an order nor answer a beat that is yet to be seen.
            _ if self.session.last_to_choose().is_some() && self.session.is_shared() => {}
            _ if self.session.is_shared() => self.send(Ok(orders::call_off(&self.session)))?,
            Action::Turn(TurnAction::Wait) if self.paused => self.advance(),
            _ if self.paused => self.paused = false,
            _ => {
                self.send(Ok(orders::call_off(&self.session)))?;
                self.paused = self.session.deciding().is_none();
            }
        }
        Ok(())
    }

    fn act_freely(&mut self, action: FreeAction) -> Result<(), String> {
        let target = self.target().map(|enemy| enemy.id);
        let run = self.session.run().ok_or("Only the host has the debug pane.");
        match (action, &mut self.pane) {
            (FreeAction::Zoom, _) => self.toggle(Scale::Wide),
            (FreeAction::Senses, _) => self.shows_senses = !self.shows_senses,
            (FreeAction::Overview, _) => self.toggle(Scale::Stage),
            (FreeAction::HandOver(seat), _) => {
                let missing = || format!("There is no seat {}.", seat + 1);
                let player = self.scene().seats.get(seat).ok_or_else(missing)?.0;
                self.send(Ok(vec![(player, Wish::HandOver)]))?;
            }
            (FreeAction::TogglePane, Some(_)) => self.pane = None,
            (FreeAction::TogglePane | FreeAction::Pane(_), None) => {
                self.pane = Some(DebugPane::open(run?, target));
            }
            (FreeAction::Pane(action), Some(pane)) => pane.act(action, &run?.game),
            (FreeAction::Trial(_), _) => {
                return Err("That key is for the trials, on the title menu.".to_owned());
            }
            (
                FreeAction::Save | FreeAction::Messages | FreeAction::Sheet | FreeAction::Inspect,
                _,
            ) => {}
        }
        Ok(())
    }

    fn toggle(&mut self, scale: Scale) {
        self.scale = if self.scale == scale { Scale::Close } else { scale };
    }

    pub fn point(&mut self, mouse_input: MouseInput) {
        let (MouseInput::Click(place) | MouseInput::RightClick(place)) = mouse_input else {
            if let (MouseInput::Wheel(lines), Some(pane)) = (mouse_input, &mut self.pane) {
                pane.scroll.by(lines);
            }
            return;
        };
        self.frame = None;
        let block = self.camera.get().and_then(|camera| camera.block_at(place));
        let all = self.pane.iter().flat_map(|pane| &pane.snapshot.enemies);
        let clicked = all
            .map(|enemy| (enemy.body.id, enemy.body.at))
            .find(|(_, at)| block.is_some_and(|block| block.contains(*at)));
        self.show_in_pane(clicked.map(|(id, _)| id));
        // Only the pane draws this one, so the click was for the pane.
        if clicked.is_some_and(|(_, at)| self.view().enemy_at(at).is_none()) {
            return;
        }
        let Some(me) = self.session.deciding() else { return self.act(Action::Cancel) };
        let Some(block) = block else { return };
        // Zoomed out, one place on screen stands for many cells.
        let view = self.view();
        let rank = |cell: &Cell| {
            let is_ground = view.explored.contains(*cell) && view.terrain.is_walkable(*cell);
            (view.enemy_at(*cell).is_none(), !is_ground, cell.gap(block.centre()))
        };
        let Some(cell) = block.overlap(view.terrain.area()).cells().min_by_key(rank) else {
            return;
        };
        if mouse_input == MouseInput::RightClick(place) {
            (self.notice, self.controls.mode) = (None, Mode::Look(cell));
        } else {
            let answer = self.controls.click(Situation { session: &self.session, me }, cell);
            self.notice = self.send(answer).err();
        }
    }

    /// Stops at the first wish that is refused.
    fn send(&mut self, answer: Answer) -> Result<(), String> {
        for (player, wish) in answer? {
            if matches!(wish, Wish::Choose(_)) {
                // The overview has no enemy list, so play does not go on under it.
                if self.scale == Scale::Stage {
                    self.scale = Scale::Close;
                }
                if self.session.yet_to_choose().eq([player]) {
                    self.fresh_from = self.view().now;
                }
            }
            let verdict = self.session.ask(&Request { player, decision: self.view().now, wish });
            self.catch_up();
            verdict?;
        }
        Ok(())
    }
}
