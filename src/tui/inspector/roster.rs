//! The enemies that the table and the timeline list, sorted and filtered.

use std::cmp::Ordering;

use skyholm_core::{EnemyId, Tick};
use skyholm_lab::{Life, Timeline, TimelineFrame};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::decision::Reason;
use skyholm_protocol::snapshot::{EnemyView, MindView};

use super::action::Column;

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub column: Column,
    pub is_reversed: bool,
    /// In lower case. A row must answer to every one.
    pub words: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub id: EnemyId,
    pub life: &'a Life,
    /// `None` once it has gone.
    pub view: Option<&'a EnemyView>,
}

impl Roster {
    pub fn sort_by(&mut self, column: Column) {
        self.is_reversed = self.column == column && !self.is_reversed;
        self.column = column;
    }

    /// The living, and then the departed, latest first.
    pub fn rows<'a>(&self, timeline: &'a Timeline, frame: &'a TimelineFrame) -> Vec<Row<'a>> {
        let arrived = timeline.lives().iter().filter(|(_, life)| life.arrived <= frame.tick());
        let rows = arrived.map(|(id, life)| Row { id: *id, life, view: frame.snapshot.enemy(*id) });
        let mut rows: Vec<_> =
            rows.filter(|row| self.words.iter().all(|word| row.answers_to(word))).collect();
        rows.sort_by(|a, b| match (a.view, b.view) {
            (Some(a_view), Some(b_view)) => {
                let order = self.compare(a, &a_view.mind, b, &b_view.mind).then(a.id.cmp(&b.id));
                if self.is_reversed { order.reverse() } else { order }
            }
            _ => b.departure().cmp(&a.departure()),
        });
        rows
    }

    fn compare(&self, a: &Row<'_>, a_mind: &MindView, b: &Row<'_>, b_mind: &MindView) -> Ordering {
        let both = [a_mind, b_mind];
        match self.column {
            Column::Interest => order(both.map(|mind| (mind.target.is_none(), mind.on_guard))),
            Column::Id => Ordering::Equal,
            Column::Kind => a.life.kind.cmp(&b.life.kind),
            Column::Target => order(both.map(|mind| (mind.target.is_none(), mind.target))),
            Column::Score => score(b_mind).total_cmp(&score(a_mind)),
            Column::Reason => {
                order(both.map(|mind| (reason(mind).is_none(), reason(mind).map(Reason::word))))
            }
            Column::Age => {
                order(both.map(|mind| mind.last_switch.as_ref().map(|switch| switch.0))).reverse()
            }
            Column::Doing => {
                order(both.map(|mind| mind.stack.last().copied().map(BehaviourName::word)))
            }
        }
    }
}

fn order<T: Ord>([a, b]: [T; 2]) -> Ordering {
    a.cmp(&b)
}

fn score(mind: &MindView) -> f32 {
    let chosen =
        mind.selection.as_ref().and_then(|(_, selection)| selection.candidate(mind.target?));
    chosen.map_or(-1.0, |candidate| candidate.score)
}

fn reason(mind: &MindView) -> Option<Reason> {
    mind.last_switch.as_ref().map(|(_, switch)| switch.reason)
}

impl Row<'_> {
    fn departure(&self) -> Tick {
        self.life
            .fate
            .as_ref()
            .filter(|_| self.view.is_none())
            .map_or(Tick::NEVER, |fate| fate.tick)
    }

    /// An id must be whole; of a name, any part will do.
    fn answers_to(&self, word: &str) -> bool {
        let mut ids = vec![self.id.to_string()];
        let mut names = vec![self.life.kind.to_lowercase()];
        if let Some(EnemyView { body, mind }) = self.view {
            ids.extend([
                body.squad.to_string(),
                mind.target.map_or("none".to_owned(), |id| id.to_string()),
            ]);
            names.extend(mind.stack.iter().map(ToString::to_string));
            names.extend(reason(mind).map(|reason| reason.to_string()));
        } else {
            names.push("gone".to_owned());
            names.extend(self.life.fate.as_ref().map(|fate| fate.word().to_owned()));
        }
        ids.iter().any(|id| id.eq_ignore_ascii_case(word))
            || names.iter().any(|name| name.contains(word))
    }
}
