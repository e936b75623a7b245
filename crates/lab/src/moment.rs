//! One played tick, as the audit and expectations are shown it.

use skyholm_content::{Content, Kind};
use skyholm_core::{Cell, EnemyId, PlayerId, Tick};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::event::Event;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};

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
