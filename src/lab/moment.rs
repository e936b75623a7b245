//! One played tick, as the audit and expectations are shown it.

use crate::base::{ActorId, Cell, EnemyId, PlayerId, Tick};
use crate::content::{Content, Kind};
use crate::protocol::{EnemyView, Event, PlayerBody, Snapshot};

pub struct Moment<'a> {
    pub content: &'a Content,
    pub now: Tick,
    pub before: &'a Snapshot,
    pub events: &'a [Event],
    pub after: &'a Snapshot,
}

impl<'a> Moment<'a> {
    /// As the tick left it, or as it last was if the tick took it away.
    pub fn enemy(&self, id: EnemyId) -> Option<&'a EnemyView> {
        self.after.enemy(id).or_else(|| self.before.enemy(id))
    }

    pub fn player(&self, id: PlayerId) -> Option<&'a PlayerBody> {
        self.after.players.iter().chain(&self.before.players).find(|player| player.id == id)
    }

    pub fn kind(&self, id: EnemyId) -> Option<&'a Kind> {
        self.enemy(id).map(|enemy| &self.content[enemy.body.kind])
    }

    /// Whether a player at `eye` sees `cell`.
    pub fn shows(&self, eye: Cell, cell: Cell) -> bool {
        cell.is_within(self.content.rules.party.sight, eye) && self.after.terrain.sees(eye, cell)
    }
}

impl Snapshot {
    pub fn cell_of(&self, id: ActorId) -> Option<Cell> {
        match id {
            ActorId::Enemy(id) => self.enemy(id).map(|enemy| enemy.body.at),
            ActorId::Player(id) => {
                self.players.iter().find(|body| body.id == id).map(|body| body.at)
            }
        }
    }

    pub(super) fn has(&self, id: ActorId) -> bool {
        self.cell_of(id).is_some()
    }

    /// Everyone who takes up a cell, which the downed do not.
    pub fn occupants(&self) -> impl Iterator<Item = (Cell, ActorId)> {
        let players = self.players.iter().filter(|player| player.is_standing());
        let enemies = self.enemies.iter().map(|enemy| (enemy.body.at, enemy.body.id.into()));
        players.map(|player| (player.at, player.id.into())).chain(enemies)
    }
}
