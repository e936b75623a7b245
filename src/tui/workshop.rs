//! The moves between play, the scenario browser and the inspector.
//!
//! A game that is taken over is played on the ordinary screen while the inspector, and the run that
//! it may have been opened from, wait. It is never saved or scored.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;
use skyholm_content::{InputError, Layer, Tuning};
use skyholm_core::{PlayerId, Tick};
use skyholm_lab::Tuner;
use skyholm_protocol::command::Intervention;
use skyholm_seats::Tone;

use super::app::{App, Flow};
use super::browser::{Browser, Pick};
use super::inspector::{self, Inspector, Page, Request, Subject, Takeover};
use super::keys::{Action, FreeAction, Gesture};
use super::play::Play;
use super::run::Run;
use super::table::Table;
use super::{Launch, Start};
use crate::built_in::built_in;

/// How long the inspector works before it draws and looks for a key.
const SLICE: Duration = Duration::from_millis(40);
const FOLDER_POLL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Workshop {
    pub browser: Option<Browser>,
    pub inspector: Option<Inspector>,
    waiting: Option<Waiting>,
    /// Watches the content folder for a run in play.
    tuner: Option<Tuner>,
    next_picture: Option<Instant>,
    next_poll: Option<Instant>,
}

/// What a taken-over game has put aside.
struct Waiting {
    inspector: Inspector,
    play: Option<Play>,
    since: Tick,
}

impl Workshop {
    /// Whether one of its screens covers the rest.
    pub fn is_up(&self) -> bool {
        self.inspector.is_some() || (self.browser.is_some() && self.waiting.is_none())
    }

    /// How long it can be left alone.
    pub fn patience(&self) -> Option<Duration> {
        let inspector = self.inspector.as_ref()?;
        let until = |due: Option<Instant>| {
            due.map_or(Duration::ZERO, |due| due.saturating_duration_since(Instant::now()))
        };
        let waits = [
            inspector.has_work().then_some(Duration::ZERO),
            inspector.clock.playing.map(|_| until(self.next_picture)),
            inspector.tuner.is_watching().then(|| until(self.next_poll)),
        ];
        waits.into_iter().flatten().min()
    }

    /// Does whatever has fallen due.
    pub fn go_on(&mut self) {
        let (Some(inspector), now) = (&mut self.inspector, Instant::now()) else { return };
        if self.next_poll.is_none_or(|due| due <= now) {
            self.next_poll = Some(now + FOLDER_POLL);
            inspector.poll();
        }
        if inspector.clock.playing.is_some() && self.next_picture.is_none_or(|due| due <= now) {
            self.next_picture = Some(now + inspector.clock.interval());
            inspector.play_on();
        }
        while inspector.has_work() && now.elapsed() < SLICE {
            inspector.work();
        }
    }
}

fn tuner_for(launch: &Launch, run: &Run) -> Result<Tuner, InputError> {
    match &launch.overlay {
        Some(layer) => Tuner::new(built_in(), Arc::new(built_in().content()?), layer.clone(), None),
        None => Tuner::new(built_in(), run.content().clone(), Layer::default(), None),
    }
}

impl App {
    pub(super) fn inspect(&mut self, subject: Subject) -> Result<&mut Inspector, InputError> {
        let inspector = Inspector::open(subject, self.launch.overlay.clone().unwrap_or_default())?;
        Ok(self.workshop.inspector.insert(inspector))
    }

    pub(super) fn browse(&mut self) {
        match Browser::open() {
            Ok(browser) => self.workshop.browser = Some(browser),
            Err(error) => self.title.notice = Some(error.to_string()),
        }
    }

    /// `None` if the key is not for the workshop.
    pub(super) fn offer_key(&mut self, key: KeyEvent) -> Option<Flow> {
        let action = self.keys.action(key);
        if action == Some(Action::Interrupt) || self.reading.is_some() {
            return None;
        }
        match (self.workshop.is_up(), &mut self.workshop.inspector, &mut self.workshop.browser) {
            (true, Some(inspector), _) => inspector.press(key),
            (true, None, Some(browser)) => {
                let pick = browser.press(key.code);
                self.use_browser(pick);
            }
            _ => self.offer_in_play(action?)?,
        }
        Some(self.grant_request())
    }

    /// `None` if the gesture is not for the workshop.
    pub(super) fn offer_gesture(&mut self, gesture: Gesture) -> Option<Flow> {
        match (self.workshop.is_up(), &mut self.workshop.inspector, &mut self.workshop.browser) {
            (true, Some(inspector), _) => inspector.point(gesture),
            (true, None, Some(browser)) => {
                let pick = browser.point(gesture);
                self.use_browser(pick);
            }
            _ => return None,
        }
        Some(self.grant_request())
    }

    fn offer_in_play(&mut self, action: Action) -> Option<()> {
        self.follow_the_folder();
        let (play, is_taken_over) = (self.play.as_mut()?, self.workshop.waiting.is_some());
        match action {
            Action::Free(FreeAction::Inspect) | Action::Quit if is_taken_over => self.hand_back(),
            Action::Confirm if is_taken_over && play.scene().is_over() => self.hand_back(),
            Action::Free(FreeAction::Save) if is_taken_over => {
                play.notice = Some(
                    "An experiment is not saved. The inspector ({inspect}) writes it out."
                        .to_owned(),
                );
            }
            Action::Free(FreeAction::Inspect) => self.inspect_play(),
            _ => return None,
        }
        Some(())
    }

    fn inspect_play(&mut self) {
        let Some(play) = &mut self.play else { return };
        let picked = play.pane.as_ref().and_then(|pane| pane.selected()).map(|enemy| enemy.body.id);
        let focus = (
            picked.or(play.target().map(|enemy| enemy.id)),
            play.focus().map_or(PlayerId(1), |player| player.id),
        );
        let Table::Local(run) = &mut play.table else {
            play.notice =
                Some("The inspector would stall the others. Open the trace afterwards.".to_owned());
            return;
        };
        match self.workshop.tuner.clone().map_or_else(|| tuner_for(&self.launch, run), Ok) {
            Ok(tuner) => {
                self.workshop.inspector =
                    Some(Inspector::of_play(&run.reel, &run.game, tuner, focus));
            }
            Err(error) => play.notice = Some(error.to_string()),
        }
        run.story.inspected = true;
    }

    /// An edit under `--content` holds from the next tick of a run at this keyboard.
    pub(super) fn follow_the_folder(&mut self) {
        let is_watched = self.launch.overlay.as_ref().is_some_and(|layer| layer.folder.is_some());
        let (true, Some(Play { table: Table::Local(run), .. })) = (is_watched, &mut self.play)
        else {
            self.workshop.tuner = None;
            return;
        };
        if self.workshop.tuner.is_none() {
            self.workshop.tuner = tuner_for(&self.launch, run).ok();
        }
        let own = self.workshop.waiting.as_mut().map(|waiting| &mut waiting.inspector.tuner);
        let Some(tuner) = own.or(self.workshop.tuner.as_mut()) else { return };
        match (tuner.poll(), &tuner.error) {
            (false, _) => {}
            (true, Some(error)) => {
                run.note(Tone::Trouble, &format!("The old values stay. {error}"));
            }
            (true, None) => {
                let edited = tuner.over(run.content()).map(|content| Intervention::Retune(Tuning(content)));
                run.script.entry(run.game.now()).or_default().extend(edited);
                run.note(Tone::Good, "The content folder is reloaded.");
            }
        }
    }

    fn use_browser(&mut self, pick: Option<Pick>) {
        let Some(browser) = &self.workshop.browser else { return };
        let (source, seat) = (browser.chosen().map(|(source, _)| source.clone()), browser.seat());
        let opened = match (pick, source) {
            (Some(Pick::Close), _) => return self.workshop.browser = None,
            (Some(Pick::Watch | Pick::Sit), Some(source)) => {
                self.inspect(Subject::Scenario(source))
            }
            _ => return,
        };
        let started = opened.map_err(|error| error.to_string()).and_then(|inspector| {
            inspector.player = seat;
            inspector.act(inspector::Action::Page(Page::Checks));
            if pick == Some(Pick::Sit) {
                return inspector.take_over(Tick(0));
            }
            inspector.act(inspector::Action::Play);
            Ok(())
        });
        if let Some(browser) = &mut self.workshop.browser {
            browser.notice = started.err();
        }
    }

    fn grant_request(&mut self) -> Flow {
        match self.workshop.inspector.as_mut().and_then(Inspector::take_request) {
            Some(Request::TakeOver(seat)) => self.take_over(*seat),
            Some(Request::Close) if matches!(self.launch.start, Start::Inspect(_)) => {
                return Flow::Quit;
            }
            Some(Request::Close) => {
                let notice = self.close_workshop();
                match (&mut self.play, &mut self.workshop.browser) {
                    (Some(play), _) => play.notice = notice,
                    (None, Some(browser)) => browser.notice = notice,
                    (None, None) => {}
                }
            }
            None => {}
        }
        Flow::Stay
    }

    fn take_over(&mut self, takeover: Takeover) {
        let Some(inspector) = self.workshop.inspector.take() else { return };
        let since = takeover.game.now();
        let table = Table::Local(Box::new(Run::experiment(takeover)));
        let play = self.play.replace(Play::new(table, self.keys.clone(), self.launch.debug));
        self.workshop.waiting = Some(Waiting { inspector, play, since });
    }

    /// Ends a taken-over game, and shows it in the inspector.
    fn hand_back(&mut self) {
        let Some(Waiting { mut inspector, play, since }) = self.workshop.waiting.take() else {
            return;
        };
        if let Some(Play { table: Table::Local(run), .. }) = std::mem::replace(&mut self.play, play)
        {
            let Run { reel, game, seats, script, .. } = *run;
            inspector.resume(Takeover { reel, game, seats, script }, since);
        }
        self.workshop.inspector = Some(inspector);
    }

    /// Puts back whatever was waiting. It keeps the run of an experiment, and says where.
    pub(super) fn close_workshop(&mut self) -> Option<String> {
        self.hand_back();
        let path = self.launch.saves.experiment();
        match self.workshop.inspector.take()?.keep(&path) {
            Ok(is_kept) => {
                is_kept.then(|| format!("The experiment is recorded in {}.", path.display()))
            }
            Err(error) => Some(format!("The experiment is not recorded: {error}")),
        }
    }
}
