//! What the mouse does on the play screen.

use skyholm_core::Cell;
use skyholm_protocol::body::PlayerBody;

use super::{Answer, Mode, Play};
use crate::tui::keys::{Action, Gesture, TurnAction};

impl Play {
    pub fn point(&mut self, gesture: Gesture) {
        let (Gesture::Click(place) | Gesture::RightClick(place)) = gesture else {
            if let (Gesture::Wheel(lines), Some(pane)) = (gesture, &mut self.pane) {
                pane.scroll.by(lines);
            }
            return;
        };
        self.frame = None;
        let Some(me) = self.deciding().cloned() else { return self.act(Action::Cancel) };
        let Some(block) = self.camera.get().and_then(|camera| camera.block_at(place)) else {
            return;
        };
        // Zoomed out, one place on screen stands for many cells.
        let view = self.view();
        let rank = |cell: &Cell| {
            let is_ground = view.explored.contains(*cell) && view.terrain.is_walkable(*cell);
            (view.enemy_at(*cell).is_none(), !is_ground, cell.gap(block.centre()))
        };
        let Some(cell) = block.overlap(view.terrain.area()).cells().min_by_key(rank) else {
            return;
        };
        self.notice = None;
        if gesture == Gesture::RightClick(place) {
            self.mode = Mode::Look(cell);
        } else {
            self.notice = self.click(&me, cell).err();
        }
    }

    /// Nothing is fired on a first click: it picks, and a second on the same place confirms.
    fn click(&mut self, me: &PlayerBody, cell: Cell) -> Answer {
        let enemy = self.view().enemy_at(cell).map(|enemy| enemy.id);
        match (self.mode, me.at.bearing(cell)) {
            (Mode::Upgrade(_), _) => {}
            (mode, _) if mode.cursor() == Some(cell) => return self.take_turn(me, Action::Confirm),
            (Mode::Aim(_) | Mode::Look(_) | Mode::Ability(..), _) => self.point_at(cell),
            (Mode::Dash | Mode::Sword, Some(way)) => {
                return self.take_turn(me, Action::Direction(way));
            }
            (_, Some(way)) if me.at.is_beside(cell) => {
                return self.take_turn(me, Action::Direction(way));
            }
            (_, Some(way)) if enemy.is_none() && self.driven(me).is_some() => {
                return self.steer(me, way);
            }
            _ if enemy.is_none() => return self.travel(me, cell),
            _ if enemy == self.picked_target => {
                return self.take_turn(me, Action::Turn(TurnAction::Fire));
            }
            _ => self.picked_target = enemy,
        }
        Ok(())
    }
}
