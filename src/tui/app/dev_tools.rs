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

use crate::built_in::built_in;
use crate::tui::inspector;
use crate::tui::inspector::{Exit, Inspector, Takeover};
use crate::tui::launch::{Launch, Start, Subject};
use crate::tui::menus::{Browser, Pick};
use crate::tui::play::Play;
use crate::tui::session::{LocalGame, Session, open_experiment};
use crate::tui::shared::action::{Action, Flow, FreeAction, MouseInput};
use crate::tui::shared::keymap::Keymap;

/// How long the inspector works before it draws and looks for a key.
const SLICE: Duration = Duration::from_millis(40);
const FOLDER_POLL: Duration = Duration::from_millis(400);

pub struct DevTools {
    pub browser: Option<Browser>,
    pub inspector: Option<Inspector>,
    waiting: Option<Waiting>,
    /// Watches the content folder for a run in play.
    tuner: Option<Tuner>,
    next_picture: Option<Instant>,
    next_poll: Option<Instant>,
    /// For a game that is taken over.
    keys: Keymap,
}

/// What a taken-over game has put aside.
struct Waiting {
    inspector: Inspector,
    play: Option<Play>,
    since: Tick,
}

impl DevTools {
    pub fn new(keys: Keymap) -> Self {
        Self {
            browser: None,
            inspector: None,
            waiting: None,
            tuner: None,
            next_picture: None,
            next_poll: None,
            keys,
        }
    }

    /// Whether one of its screens covers the rest.
    pub fn is_up(&self) -> bool {
        self.inspector.is_some() || (self.browser.is_some() && self.waiting.is_none())
    }

    /// How long it can be left alone.
    pub fn idle_time(&self) -> Option<Duration> {
        let inspector = self.inspector.as_ref()?;
        let until = |due: Option<Instant>| {
            due.map_or(Duration::ZERO, |due| due.saturating_duration_since(Instant::now()))
        };
        let waits = [
            inspector.has_work().then_some(Duration::ZERO),
            inspector.transport.clock.playing.map(|_| until(self.next_picture)),
            inspector.experiments.tuner.is_watching().then(|| until(self.next_poll)),
        ];
        waits.into_iter().flatten().min()
    }

    /// Does whatever has fallen due.
    pub fn update(&mut self) {
        let (Some(inspector), now) = (&mut self.inspector, Instant::now()) else { return };
        if self.next_poll.is_none_or(|due| due <= now) {
            self.next_poll = Some(now + FOLDER_POLL);
            inspector.poll();
        }
        if inspector.transport.clock.playing.is_some()
            && self.next_picture.is_none_or(|due| due <= now)
        {
            self.next_picture = Some(now + inspector.transport.clock.interval());
            inspector.play_on();
        }
        while inspector.has_work() && now.elapsed() < SLICE {
            inspector.work();
        }
    }

    pub fn inspect(
        &mut self,
        subject: Subject,
        launch: &Launch,
    ) -> Result<&mut Inspector, InputError> {
        let inspector = inspector::open(subject, launch.overlay.clone().unwrap_or_default())?;
        Ok(self.inspector.insert(inspector))
    }

    /// Whether a text field has the keys.
    pub fn is_taking_text(&self) -> bool {
        self.is_up() && self.inspector.as_ref().is_none_or(Inspector::is_typing)
    }

    pub fn browse(&mut self) -> Result<(), InputError> {
        self.browser = Some(Browser::open()?);
        Ok(())
    }

    /// `None` if the key is for neither the browser nor the inspector.
    pub fn press(
        &mut self,
        key: KeyEvent,
        play: &mut Option<Play>,
        launch: &Launch,
    ) -> Option<Flow> {
        let action = self.keys.action(key);
        if action == Some(Action::Interrupt) {
            return None;
        }
        match (self.is_up(), &mut self.inspector, &mut self.browser) {
            (true, Some(inspector), _) => inspector.press(key),
            (true, None, Some(browser)) => {
                let pick = browser.press(key.code);
                self.use_browser(pick, launch);
            }
            _ => self.press_in_play(action?, play, launch)?,
        }
        Some(self.handle_exit(play, launch))
    }

    /// `None` if the click is for neither the browser nor the inspector.
    pub fn point(
        &mut self,
        mouse_input: MouseInput,
        play: &mut Option<Play>,
        launch: &Launch,
    ) -> Option<Flow> {
        match (self.is_up(), &mut self.inspector, &mut self.browser) {
            (true, Some(inspector), _) => inspector.point(mouse_input),
            (true, None, Some(browser)) => {
                let pick = browser.point(mouse_input);
                self.use_browser(pick, launch);
            }
            _ => return None,
        }
        Some(self.handle_exit(play, launch))
    }

    fn press_in_play(
        &mut self,
        action: Action,
        slot: &mut Option<Play>,
        launch: &Launch,
    ) -> Option<()> {
        self.hot_reload(slot.as_mut(), launch);
        let (play, is_taken_over) = (slot.as_mut()?, self.waiting.is_some());
        match action {
            Action::Free(FreeAction::Inspect) | Action::Quit if is_taken_over => {
                self.hand_back(slot);
            }
            Action::Confirm if is_taken_over && play.scene().is_over() => self.hand_back(slot),
            Action::Free(FreeAction::Save) if is_taken_over => {
                play.notice = Some(
                    "An experiment is not saved. The inspector ({inspect}) writes it out."
                        .to_owned(),
                );
            }
            Action::Free(FreeAction::Inspect) => self.inspect_play(play, launch),
            _ => return None,
        }
        Some(())
    }

    fn inspect_play(&mut self, play: &mut Play, launch: &Launch) {
        let picked = play.pane.as_ref().and_then(|pane| pane.selected()).map(|enemy| enemy.body.id);
        let focus = (
            picked
                .or(play.session.trial().map(|run| run.file.trial().studies))
                .or(play.target().map(|enemy| enemy.id)),
            play.session.focus().map_or(PlayerId(1), |player| player.id),
        );
        let Session::Local(run) = &mut play.session else {
            play.notice =
                Some("The inspector would stall the others. Open the trace afterwards.".to_owned());
            return;
        };
        match self.tuner.clone().map_or_else(|| tuner_for(launch, run), Ok) {
            Ok(tuner) => {
                self.inspector =
                    Some(inspector::open_on_play(&run.timeline, &run.game, tuner, focus));
            }
            Err(error) => play.notice = Some(error.to_string()),
        }
        run.story.inspected = true;
    }

    /// An edit under `--content` holds from the next tick of a run at this keyboard.
    pub fn hot_reload(&mut self, play: Option<&mut Play>, launch: &Launch) {
        let is_watched = launch.overlay.as_ref().is_some_and(|layer| layer.folder.is_some());
        let (true, Some(Play { session: Session::Local(run), .. })) = (is_watched, play) else {
            self.tuner = None;
            return;
        };
        if self.tuner.is_none() {
            self.tuner = tuner_for(launch, run).ok();
        }
        let own = self.waiting.as_mut().map(|waiting| &mut waiting.inspector.experiments.tuner);
        let Some(tuner) = own.or(self.tuner.as_mut()) else { return };
        match (tuner.poll(), &tuner.error) {
            (false, _) => {}
            (true, Some(error)) => {
                run.log(Tone::Trouble, &format!("The old values stay. {error}"));
            }
            (true, None) => {
                let edited =
                    tuner.over(run.content()).map(|content| Intervention::Retune(Tuning(content)));
                run.script.entry(run.game.now()).or_default().extend(edited);
                run.log(Tone::Good, "The content folder is reloaded.");
            }
        }
    }

    fn use_browser(&mut self, pick: Option<Pick>, launch: &Launch) {
        let Some(browser) = &self.browser else { return };
        let (source, seat) = (browser.chosen().map(|(source, _)| source.clone()), browser.seat());
        let opened = match (pick, source) {
            (Some(Pick::Close), _) => return self.browser = None,
            (Some(Pick::Watch | Pick::Sit), Some(source)) => {
                self.inspect(Subject::Scenario(source), launch)
            }
            _ => return,
        };
        let started = opened
            .map_err(|error| error.to_string())
            .and_then(|inspector| inspector.start_scenario(seat, pick == Some(Pick::Sit)));
        if let Some(browser) = &mut self.browser {
            browser.notice = started.err();
        }
    }

    fn handle_exit(&mut self, play: &mut Option<Play>, launch: &Launch) -> Flow {
        match self.inspector.as_mut().and_then(Inspector::take_exit) {
            Some(Exit::TakeOver(seat)) => self.take_over(*seat, play, launch),
            Some(Exit::Close) if matches!(launch.start, Start::Inspect(_)) => {
                return Flow::Quit;
            }
            Some(Exit::Close) => {
                let notice = self.close(play, launch);
                match (play, &mut self.browser) {
                    (Some(play), _) => play.notice = notice,
                    (None, Some(browser)) => browser.notice = notice,
                    (None, None) => {}
                }
            }
            None => {}
        }
        Flow::Stay
    }

    fn take_over(&mut self, takeover: Takeover, play: &mut Option<Play>, launch: &Launch) {
        let Some(inspector) = self.inspector.take() else { return };
        let Takeover { timeline, game, seats, script } = takeover;
        let since = game.now();
        let session = Session::Local(Box::new(open_experiment(timeline, game, seats, script)));
        let play = play.replace(Play::new(session, self.keys.clone(), launch.debug));
        self.waiting = Some(Waiting { inspector, play, since });
    }

    /// Ends a taken-over game, and shows it in the inspector.
    fn hand_back(&mut self, slot: &mut Option<Play>) {
        let Some(Waiting { mut inspector, play, since }) = self.waiting.take() else {
            return;
        };
        if let Some(Play { session: Session::Local(run), .. }) = std::mem::replace(slot, play) {
            let LocalGame { timeline, game, seats, script, .. } = *run;
            inspector.resume(Takeover { timeline, game, seats, script }, since);
        }
        self.inspector = Some(inspector);
    }

    /// Puts back whatever was waiting. It keeps the run of an experiment, and says where.
    pub fn close(&mut self, play: &mut Option<Play>, launch: &Launch) -> Option<String> {
        self.hand_back(play);
        let path = launch.saves.experiment();
        match self.inspector.take()?.keep(&path) {
            Ok(is_kept) => {
                is_kept.then(|| format!("The experiment is recorded in {}.", path.display()))
            }
            Err(error) => Some(format!("The experiment is not recorded: {error}")),
        }
    }
}

fn tuner_for(launch: &Launch, run: &LocalGame) -> Result<Tuner, InputError> {
    match &launch.overlay {
        Some(layer) => Tuner::new(built_in(), Arc::new(built_in().content()?), layer.clone(), None),
        None => Tuner::new(built_in(), run.content().clone(), Layer::default(), None),
    }
}
