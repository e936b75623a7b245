//! What a key does on the play screen, and how a wish gets to the table.

use skyholm_core::PlayerId;
use skyholm_seats::{Choice, Progress, Request, Wish};

use super::{Answer, Mode, Play, Scale};
use crate::tui::keys::{Action, FreeAction, TurnAction};
use crate::tui::pane::Pane;

impl Play {
    pub fn act(&mut self, action: Action) {
        let answer = match (action, self.deciding().cloned()) {
            _ if self.scene().progress == Progress::Lobby => self.wait_in_lobby(action),
            (Action::Free(action), _) => self.act_freely(action),
            (Action::Cancel, _)
                if self.scale == Scale::Stage && self.mode == Mode::Walk && !self.is_running() =>
            {
                self.scale = Scale::Close;
                Ok(())
            }
            _ if self.scene().is_over() || self.table.parting().is_some() => Ok(()),
            (_, Some(me)) => self.take_turn(&me, action),
            (_, None) => self.look_on(action),
        };
        self.notice = answer.err();
        self.paused &= self.deciding().is_none();
    }

    /// A key while nobody here has a choice to make.
    fn look_on(&mut self, action: Action) -> Answer {
        match action {
            Action::Turn(TurnAction::TakeBack) if self.last_to_choose().is_some() => {
                self.take_back()?;
            }
            // A key typed ahead must neither undo an order nor answer a beat that is yet to be seen.
            _ if self.last_to_choose().is_some() && self.table.is_shared() => {}
            _ if self.table.is_shared() => self.call_off_orders()?,
            Action::Turn(TurnAction::Wait) if self.paused => self.run_on(),
            _ if self.paused => self.paused = false,
            _ => {
                self.call_off_orders()?;
                self.paused = self.deciding().is_none();
            }
        }
        Ok(())
    }

    fn act_freely(&mut self, action: FreeAction) -> Answer {
        let target = self.target().map(|enemy| enemy.id);
        let game = self.table.run().map(|run| &run.game).ok_or("Only the host has the debug pane.");
        match (action, &mut self.pane) {
            (FreeAction::Zoom, _) => self.toggle(Scale::Wide),
            (FreeAction::Overview, _) => self.toggle(Scale::Stage),
            (FreeAction::HandOver(seat), _) => {
                let missing = || format!("There is no seat {}.", seat + 1);
                self.ask(self.scene().seats.get(seat).ok_or_else(missing)?.0, Wish::HandOver)?;
            }
            (FreeAction::TogglePane, Some(_)) => self.pane = None,
            (FreeAction::TogglePane | FreeAction::Pane(_), None) => {
                self.pane = Some(Pane::open(game?, target));
            }
            (FreeAction::Pane(action), Some(pane)) => pane.act(action, game?),
            (FreeAction::Save | FreeAction::Messages | FreeAction::Inspect, _) => {}
        }
        Ok(())
    }

    fn toggle(&mut self, scale: Scale) {
        self.scale = if self.scale == scale { Scale::Close } else { scale };
    }

    pub(super) fn call_off_orders(&mut self) -> Answer {
        self.my_seats().into_iter().try_for_each(|id| self.ask(id, Wish::CallOffOrder))
    }

    pub(super) fn take_back(&mut self) -> Answer {
        let last = self.last_to_choose().ok_or("Nobody has chosen yet on this beat.")?;
        self.ask(last, Wish::TakeBack)
    }

    pub(super) fn commit(&mut self, player: PlayerId, choice: Choice) -> Answer {
        // The overview has no enemy list, so play does not go on under it.
        if self.scale == Scale::Stage {
            self.scale = Scale::Close;
        }
        if self.yet_to_choose().eq([player]) {
            self.fresh_from = self.view().now;
        }
        self.ask(player, Wish::Choose(choice))
    }

    pub(super) fn ask(&mut self, player: PlayerId, wish: Wish) -> Answer {
        let answer = self.table.ask(&Request { player, decision: self.view().now, wish });
        self.catch_up();
        answer
    }
}
