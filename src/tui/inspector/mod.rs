//! The inspector: a place in a run, an enemy, and what has been asked about them.
//!
//! [`keys`] and the zones that drawing leaves turn a key or a click into an [`Action`]. The run
//! itself is a [`Recording`], which looking never changes; an experiment makes another.

mod action;
mod command;
mod experiment;
mod input;
mod keys;
mod menu;
mod opening;
mod roster;
#[cfg(test)]
mod tests;
mod time;
mod work;

use std::cell::RefCell;
use std::collections::BTreeSet;

pub use action::{Action, Arrangement, Column, Layer, Page, Way, Zone};
pub use command::COMMANDS;
use experiment::Branches;
pub use experiment::Takeover;
pub use input::offset;
pub use menu::Menu;
pub use opening::Subject;
use ratatui::layout::Rect;
pub use roster::{Roster, Row};
use skyholm_core::{Cell, EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_lab::{
    Breakpoint, Checklist, Frame, Life, Playhead, Recording, Timeline, Trial, Tuner,
};
use skyholm_protocol::decision_trace::DecisionTrace;
use time::Clock;

use super::list::{cycle, neighbour};
use super::scroll::Scroll;

/// How much of the run the timeline and the plots show at once.
const SPANS: [Ticks; 4] = [Ticks(600), Ticks(150), Ticks(3000), Ticks(u32::MAX)];

/// What an action comes to. A refusal is a sentence.
type Answer = Result<(), String>;

/// What the keys do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Watch,
    /// They move the marked cell.
    Mark,
    Type(String),
    /// With the place of the highlighted entry.
    Choose(Menu, usize),
}

/// What the inspector asks of whoever opened it.
pub enum Request {
    Close,
    TakeOver(Box<Takeover>),
}

pub struct Inspector {
    pub name: Text,
    pub recording: Recording,
    pub playhead: Playhead,
    pub clock: Clock,
    pub branches: Branches,
    pub tuner: Tuner,
    trial: Option<Trial>,
    pub checklist: Option<Checklist>,
    pub breakpoints: Vec<Breakpoint>,

    pub player: PlayerId,
    /// Where an experiment spawns or moves someone.
    pub mark: Option<Cell>,
    pub roster: Roster,
    /// The watched enemy's last search for a place, and its last pass down its list of behaviours.
    pub search: Option<(Tick, DecisionTrace)>,
    pub choice: Option<(Tick, DecisionTrace)>,

    pub mode: Mode,
    pub page: Page,
    pub scroll: Scroll,
    pub layers: BTreeSet<Layer>,
    pub arrangement: Arrangement,
    span: usize,
    /// The answer to the last key.
    pub notice: Option<Result<String, String>>,
    /// Only drawing knows where things lie, so it leaves that here for the mouse, topmost last.
    pub zones: RefCell<Vec<(Rect, Zone)>>,
    request: Option<Request>,
}

impl Inspector {
    pub fn reel(&self) -> &Timeline {
        &self.recording.reel
    }

    pub fn frame(&self) -> &Frame {
        &self.playhead.frame
    }

    pub fn tick(&self) -> Tick {
        self.frame().tick()
    }

    pub fn life(&self) -> Option<&Life> {
        self.reel().lives().get(&self.frame().watched?)
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.roster.rows(self.reel(), self.frame())
    }

    /// The first tick that the timeline shows, and how many.
    pub fn window(&self) -> (Tick, Ticks) {
        let first = self.reel().first();
        let whole = self.recording.horizon().since(first) + Ticks::ONE;
        let span = SPANS[self.span].min(whole);
        (first + (self.tick().since(first) - Ticks(span.0 / 2)).min(whole - span), span)
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub fn act(&mut self, action: Action) {
        self.notice = None;
        if let Err(refusal) = self.perform(action) {
            self.notice = Some(Err(refusal));
        }
        self.recall();
    }

    fn perform(&mut self, action: Action) -> Answer {
        match action {
            Action::Step(ticks) => return self.step(ticks),
            Action::Seek(tick) => self.go_to(tick),
            Action::Play => return self.play(),
            Action::Speed(way) => self.clock.change_speed(way),
            Action::Switch(way) => return self.go_to_switch(way),
            Action::Deserter => return self.go_to_deserter(),
            Action::Continue(way) => return self.go_to_breakpoint(way),
            Action::Parting => return self.go_to_parting(),

            Action::NextEnemy(way) => {
                let ids: Vec<_> = self.rows().iter().map(|row| row.id).collect();
                let next = neighbour(&ids, self.frame().watched, way.sign());
                self.watch(next.ok_or("No enemy is listed.")?);
            }
            Action::Enemy(id) => self.watch(id),
            Action::NextPlayer => {
                let ids: Vec<_> = self.frame().snapshot.players.iter().map(|player| player.id).collect();
                self.player = neighbour(&ids, Some(self.player), 1).unwrap_or(self.player);
            }
            Action::Sort(column) => self.roster.sort_by(column),

            Action::Page(page) => self.turn_to(page),
            Action::NextPage(way) => {
                self.turn_to(
                    neighbour(&Page::ALL, Some(self.page), way.sign()).unwrap_or(self.page),
                );
            }
            Action::Scroll(lines) if self.page == Page::Enemies => self.scroll_roster(lines),
            Action::Scroll(lines) => self.scroll.by(lines),
            Action::Toggle(layer) => {
                if !self.layers.remove(&layer) {
                    self.layers.insert(layer);
                }
            }
            Action::Rearrange => {
                let next = neighbour(&Arrangement::ALL, Some(self.arrangement), 1);
                self.arrangement = next.unwrap_or(self.arrangement);
            }
            Action::Span => self.span = cycle(self.span, 1, SPANS.len()),

            Action::Mark => self.start_marking(),
            Action::Menu(menu) => self.mode = Mode::Choose(menu, 0),
            Action::Type(start) => self.mode = Mode::Type(start),
            Action::Command(line) => return self.obey(&line),
            Action::Replay => return self.replay(),
            Action::Undo => return self.undo(),
            Action::TakeOver => return self.take_over(self.tick() + Ticks::ONE),
            Action::Close => self.request = Some(Request::Close),
        }
        Ok(())
    }

    fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Ok(text.into()));
    }

    fn watch(&mut self, enemy: EnemyId) {
        self.show(self.tick(), Some(enemy));
    }

    /// With nobody watched yet, the first enemy that there is comes to be.
    fn show(&mut self, tick: Tick, enemy: Option<EnemyId>) {
        self.playhead.seek(&self.recording.reel, tick, enemy);
        if enemy.is_none()
            && let Some(first) = self.rows().first().map(|row| row.id)
        {
            self.watch(first);
        }
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.scroll) = (page, Scroll::default());
        if matches!(self.arrangement, Arrangement::Map | Arrangement::Timeline) {
            self.arrangement = Arrangement::All;
        }
    }

    fn scroll_roster(&mut self, lines: isize) {
        let ids: Vec<_> = self.rows().iter().map(|row| row.id).collect();
        let place = ids.iter().position(|id| Some(*id) == self.frame().watched).unwrap_or(0);
        if let Some(id) = ids.get(place.saturating_add_signed(lines)).or(ids.last()) {
            self.watch(*id);
        }
    }

    fn start_marking(&mut self) {
        let frame = self.frame();
        let enemy = frame.enemy().map(|enemy| enemy.body.at);
        let player = frame.snapshot.players.first().map(|player| player.at);
        self.mark = Some(self.mark.or(enemy).or(player).unwrap_or_default());
        self.mode = Mode::Mark;
    }
}
