//! The debug pane's state: which page it shows, and of which enemy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use skyholm_core::{Cell, EnemyId, Text, Tick, Ticks};
use skyholm_game::Game;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};
use strum::VariantArray;

use crate::tui::session::LocalGame;
use crate::tui::shared::action::PaneAction;
use crate::tui::shared::list::neighbour;
use crate::tui::shared::scroll::Scroll;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PanePage {
    Enemies,
    Scores,
    Feed,
    Mind,
    Tokens,
    Director,
}

/// An enemy stays at the head of the table for this long after it turns.
const JUST_SWITCHED: Ticks = Ticks(30);
const FEED_LENGTH: usize = 40;

pub struct DebugPane {
    /// The latest changes of target by any enemy, living or not, newest first. First choices are left out.
    pub feed: Vec<(Tick, String)>,
    /// The letter that the play screen gives each enemy that has one.
    letters: BTreeMap<EnemyId, char>,
    /// Of every enemy in the feed or the snapshot.
    kinds: BTreeMap<EnemyId, Text>,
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
    pub fn open(run: &LocalGame, picked: Option<EnemyId>) -> Self {
        let mut pane = Self {
            feed: Vec::new(),
            letters: BTreeMap::new(),
            kinds: BTreeMap::new(),
            snapshot: run.game.inspect(),
            page: PanePage::Enemies,
            scroll: Scroll::default(),
            route: Vec::new(),
            just_picked: false,
            picked,
        };
        pane.refresh(run);
        pane
    }

    pub fn refresh(&mut self, run: &LocalGame) {
        let followed = self.selected().map(|enemy| enemy.body.id);
        self.snapshot = run.game.inspect();
        self.just_picked = false;
        // The rows sort themselves anew on each beat, but a page about one enemy stays with it.
        if matches!(self.page, PanePage::Scores | PanePage::Mind) {
            self.picked = followed;
        }
        self.trace_route(&run.game);

        let lives = run.timeline.lives();
        let mut turns: Vec<_> = lives
            .iter()
            .flat_map(|(id, life)| {
                life.switches
                    .iter()
                    .rev()
                    .filter(|switch| switch.previous.is_some())
                    .take(FEED_LENGTH)
                    .map(move |switch| (*id, switch))
            })
            .collect();
        turns.sort_by_key(|(_, switch)| Reverse(switch.tick));
        turns.truncate(FEED_LENGTH);
        let ids = || {
            self.snapshot
                .enemies
                .iter()
                .map(|enemy| enemy.body.id)
                .chain(turns.iter().map(|(id, _)| *id))
        };
        self.kinds = ids().filter_map(|id| Some((id, lives.get(&id)?.kind.clone()))).collect();
        self.letters = ids().filter_map(|id| Some((id, run.scene.journal.letter(id)?))).collect();
        // The first sentence has the reason, and the rest says how it knew of the player.
        let reason =
            |sentence: &str| sentence.split_inclusive(". ").next().unwrap_or_default().to_owned();
        self.feed =
            turns.iter().map(|(_, switch)| (switch.tick, reason(&switch.sentence))).collect();
    }

    pub fn letter(&self, id: EnemyId) -> Option<char> {
        self.letters.get(&id).copied()
    }

    /// `text`, with enemies named as on the play screen. One with no letter there keeps its id.
    pub fn named(&self, text: &str) -> String {
        skyholm_lab::with_names(text, |id| {
            let tag = self.letter(id).map_or_else(|| id.to_string(), String::from);
            Some(format!("{} {tag}", self.kinds.get(&id)?))
        })
    }

    pub fn show(&mut self, id: EnemyId, game: &Game) {
        self.picked = Some(id);
        self.trace_route(game);
    }

    /// Those that have just switched, those that see their target, the rest with one, those on the move, and guards.
    pub fn rows(&self) -> Vec<&EnemyView> {
        let mut rows: Vec<_> = self.snapshot.enemies.iter().collect();
        rows.sort_by_key(|EnemyView { mind, .. }| {
            let has_switched = mind.last_switch.as_ref().is_some_and(|(tick, switch)| {
                switch.previous.is_some() && self.snapshot.now.since(*tick) <= JUST_SWITCHED
            });
            let sees_target = mind
                .beliefs
                .iter()
                .any(|belief| belief.in_sight && Some(belief.player) == mind.target);
            (!has_switched, !sees_target, mind.target.is_none(), mind.on_guard)
        });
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
