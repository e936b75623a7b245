//! The inspector's state, and what goes on between keys: playing, loading, judging and comparing.

use std::cell::RefCell;
use std::path::Path;

use ratatui::layout::Rect;
use skyholm_content::InputError;
use skyholm_core::{Cell, PlayerId, Text, Tick, Ticks};
use skyholm_lab::{Life, Recording, Timeline, TimelineFrame, Tuner};

use super::action::{Answer, MapLayer, Menu, Page, Zone};
use super::experiments;
use super::experiments::{Experiments, Takeover};
use super::panels::Panels;
use super::transport::Transport;
use crate::tui::shared::line_editor::LineEditor;

/// What the keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Watch,
    /// They move the marked cell.
    Mark,
    /// They edit the command line.
    Type,
    /// With the place of the highlighted entry.
    Choose(Menu, usize),
}

/// What the inspector asks of whoever opened it.
pub enum Exit {
    Close,
    TakeOver(Box<Takeover>),
}

const LONGEST_COMMAND: usize = 400;

pub struct Inspector {
    pub name: Text,
    pub transport: Transport,
    pub experiments: Experiments,
    pub panels: Panels,
    pub player: PlayerId,
    /// Where an experiment spawns or moves someone.
    pub mark: Option<Cell>,
    pub mode: Mode,
    pub command_line: LineEditor,
    /// The answer to the last key.
    pub notice: Option<Result<String, String>>,
    /// Only drawing knows where things lie, so it leaves that here for the mouse, topmost last.
    pub zones: RefCell<Vec<(Rect, Zone)>>,
    pub(super) exit: Option<Exit>,
}

impl Inspector {
    pub fn new(name: Text, recording: Recording, tuner: Tuner) -> Self {
        let transport = Transport::new(recording);
        Self {
            name,
            player: transport.frame().snapshot.players.first().map_or(PlayerId(1), |body| body.id),
            transport,
            experiments: Experiments::new(tuner),
            panels: Panels::default(),
            mark: None,
            mode: Mode::Watch,
            command_line: LineEditor::new(LONGEST_COMMAND),
            notice: None,
            zones: RefCell::default(),
            exit: None,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        self.transport.timeline()
    }

    pub fn frame(&self) -> &TimelineFrame {
        self.transport.frame()
    }

    pub fn tick(&self) -> Tick {
        self.transport.tick()
    }

    pub fn life(&self) -> Option<&Life> {
        self.transport.life()
    }

    /// The first tick that the timeline shows, and how many.
    pub fn window(&self) -> (Tick, Ticks) {
        let first = self.timeline().first();
        let whole = self.transport.recording.horizon().since(first) + Ticks::ONE;
        let span = self.panels.span().min(whole);
        (first + (self.tick().since(first) - Ticks(span.0 / 2)).min(whole - span), span)
    }

    pub fn add_zone(&self, area: Rect, zone: Zone) {
        self.zones.borrow_mut().push((area, zone));
    }

    pub fn take_exit(&mut self) -> Option<Exit> {
        self.exit.take()
    }

    pub fn notify(&mut self, news: impl Into<String>) {
        self.notice = Some(Ok(news.into()));
    }

    pub fn report_flaw(&mut self) {
        self.notice = self.transport.flaw().map(Err).or(self.notice.take());
    }

    /// Fetches what the open page and layers need from earlier ticks.
    pub fn update_recall(&mut self) {
        let Transport { recording, playhead, recall, .. } = &mut self.transport;
        if self.panels.layers.contains(&MapLayer::Places) {
            recall.update_search(&recording.timeline, &playhead.frame);
        }
        if self.panels.page == Page::Stack {
            recall.update_choice(&recording.timeline, &playhead.frame);
        }
    }

    pub fn play_on(&mut self) {
        if self.transport.clock.playing.is_some() {
            self.notice = self.transport.play_on().map(Ok).or(self.notice.take());
            self.update_recall();
        }
    }

    pub fn has_work(&self) -> bool {
        !self.transport.recording.is_loaded()
            || self.transport.clock.wanted.is_some()
            || self.transport.has_findings_to_gather()
            || self.experiments.has_work()
    }

    /// A little of whatever is left, so that no key has long to wait.
    pub fn work(&mut self) {
        let had_flaw = self.transport.flaw().is_some();
        self.transport.recording.load_through(self.timeline().end());
        self.transport.gather_findings();
        if let Some(news) = self.experiments.work(&self.transport.recording) {
            self.notify(news);
        }
        if self.transport.reach_wanted() {
            self.update_recall();
        }
        if !had_flaw {
            self.report_flaw();
        }
    }

    /// Looks at the content folder, and says whether it had changed.
    pub fn poll(&mut self) -> bool {
        let has_changed = self.experiments.tuner.poll();
        if has_changed {
            self.notice = None;
            if self.experiments.tuner.error.is_none() {
                self.notice =
                    Some(self.experiments.apply_edits(&mut self.transport).map(str::to_owned));
                self.update_recall();
            }
        }
        has_changed
    }

    /// Asks for the picked player's seat from `tick` on.
    pub fn take_over(&mut self, tick: Tick) -> Answer {
        let takeover = experiments::take_over(&mut self.transport, self.player, tick)?;
        self.exit = Some(Exit::TakeOver(Box::new(takeover)));
        Ok(())
    }

    /// Comes back from a game that was taken over at tick `from`.
    pub fn resume(&mut self, takeover: Takeover, from: Tick) {
        if takeover.game.now() > from {
            self.experiments.resume(&mut self.transport, takeover, from);
            self.update_recall();
        }
    }

    /// Writes the run out if it is an experiment's, and says whether it was.
    pub fn keep(&mut self, path: &Path) -> Result<bool, InputError> {
        let is_experiment = self.experiments.branches.count > 0;
        if is_experiment {
            self.transport.recording.write(path)?;
        }
        Ok(is_experiment)
    }
}
