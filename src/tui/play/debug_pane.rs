//! The debug pane's state: which page it shows, and of which enemy.

use skyholm_core::{Cell, EnemyId};
use skyholm_game::Game;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};
use strum::VariantArray;

use crate::tui::shared::action::PaneAction;
use crate::tui::shared::list::neighbour;
use crate::tui::shared::scroll::Scroll;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PanePage {
    Enemies,
    Scores,
    Mind,
    Tokens,
    Director,
}

pub struct DebugPane {
    pub snapshot: Snapshot,
    pub page: PanePage,
    pub scroll: Scroll,
    /// The selected enemy's route.
    pub route: Vec<Cell>,
    /// The camera goes to an enemy as it is picked, and back to the party on the next beat.
    pub just_picked: bool,
    picked: Option<EnemyId>,
}

impl DebugPane {
    pub fn open(game: &Game, picked: Option<EnemyId>) -> Self {
        let mut pane = Self {
            snapshot: game.inspect(),
            page: PanePage::Enemies,
            scroll: Scroll::default(),
            route: Vec::new(),
            just_picked: false,
            picked,
        };
        pane.trace_route(game);
        pane
    }

    pub fn refresh(&mut self, game: &Game) {
        self.snapshot = game.inspect();
        self.just_picked = false;
        self.trace_route(game);
    }

    /// Those with a target, then those on the move, then guards.
    pub fn rows(&self) -> Vec<&EnemyView> {
        let mut rows: Vec<_> = self.snapshot.enemies.iter().collect();
        rows.sort_by_key(|enemy| (enemy.mind.target.is_none(), enemy.mind.on_guard));
        rows
    }

    /// The one picked, for as long as it lives, or else the first row.
    pub fn selected(&self) -> Option<&EnemyView> {
        self.picked.and_then(|id| self.snapshot.enemy(id)).or_else(|| self.rows().first().copied())
    }

    pub fn act(&mut self, action: PaneAction, game: &Game) {
        match action {
            PaneAction::NextEnemy => self.pick(1, game),
            PaneAction::PreviousEnemy => self.pick(-1, game),
            PaneAction::NextPage => self.turn_page(1),
            PaneAction::PreviousPage => self.turn_page(-1),
            PaneAction::ScrollDown => self.scroll.by(3),
            PaneAction::ScrollUp => self.scroll.by(-3),
        }
    }

    fn pick(&mut self, by: isize, game: &Game) {
        let ids: Vec<_> = self.rows().iter().map(|enemy| enemy.body.id).collect();
        self.picked = neighbour(&ids, self.selected().map(|enemy| enemy.body.id), by);
        self.just_picked = true;
        self.trace_route(game);
    }

    fn turn_page(&mut self, by: isize) {
        self.page = neighbour(PanePage::VARIANTS, Some(self.page), by).unwrap_or(self.page);
        self.scroll = Scroll::default();
    }

    fn trace_route(&mut self, game: &Game) {
        self.route = self.selected().map(|enemy| game.route_of(enemy.body.id)).unwrap_or_default();
    }
}
