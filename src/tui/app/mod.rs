//! Which screen is up, and the moves between screens.

mod dev_tools;
pub mod draw;
pub mod event_loop;
mod main_menu;
mod play_keys;

use std::path::PathBuf;
use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent};
use dev_tools::DevTools;
use main_menu::MainMenu;
use skyholm_content::InputError;
use skyholm_formats::{Save, Switch};

use crate::tui::launch::{Launch, PlayError, Start};
use crate::tui::menus::{Document, Item, Reader};
use crate::tui::play::Play;
use crate::tui::session::{Host, Hosting, Purpose, Session, open_game};
use crate::tui::shared::action::{Action, Flow, FreeAction, MouseInput};
use crate::tui::shared::keymap::Keymap;

/// What a key asks for that the screen which took it cannot do by itself.
enum Transition {
    Start(Box<Start>),
    /// Opens the latest save.
    Continue,
    /// Opens the scenario browser.
    Browse,
    Read(Document),
    /// A hosted run has begun.
    OutOfLobby,
    ToMenu,
    Quit,
}

pub struct App {
    pub launch: Launch,
    pub keys: Keymap,
    pub menu: MainMenu,
    /// The menu is up when there is none.
    pub play: Option<Play>,
    /// While it is up, play waits.
    pub dev_tools: DevTools,
    /// Covers either screen.
    pub reader: Option<Reader>,
    /// The summary of the run, until the epilogue is over and it can be shown.
    ending: Option<Vec<String>>,
}

impl App {
    /// Reads what the launch names, and writes nothing.
    pub fn new(launch: Launch) -> Result<Self, PlayError> {
        let menu = MainMenu::new(&launch);
        let keys = Keymap::new(&launch.settings)?;
        let dev_tools = DevTools::new(keys.clone());
        let mut app =
            Self { launch, keys, menu, play: None, dev_tools, reader: None, ending: None };
        app.start(app.launch.start.clone())?;
        Ok(app)
    }

    /// Opens the launch's run to guests.
    pub fn host(mut self, hosting: &Hosting) -> Result<Self, PlayError> {
        if let Some(Play { session: Session::Local(run), .. }) = self.play.take() {
            self.start_session(Session::Hosted(Box::new(Host::open(*run, hosting)?)));
        }
        Ok(self)
    }

    pub fn session(&self) -> Option<&Session> {
        self.play.as_ref().map(|play| &play.session)
    }

    pub fn start_session(&mut self, session: Session) {
        self.play = Some(Play::new(session, self.keys.clone(), self.launch.debug));
    }

    /// Trades news with the other terminals, if there are any.
    pub fn exchange(&mut self, now: Instant) {
        if let Some(play) = self.play.as_mut().filter(|play| play.session.is_shared()) {
            play.exchange(now);
            self.sync_with_game();
        }
    }

    pub fn record(&mut self) {
        if let Some(run) = self.play.as_mut().and_then(|play| play.session.run_mut()) {
            run.record(&self.launch.saves);
            run.save_or_complain(&self.launch.saves);
        }
    }

    /// The writing to disk that a key should not wait for. Says whether there is more to show.
    pub fn flush_to_disk(&mut self) -> bool {
        let Some(run) = self.play.as_mut().and_then(|play| play.session.run_mut()) else {
            return false;
        };
        let shown = run.revision;
        run.flush_to_disk(&self.launch.saves);
        run.revision != shown
    }

    /// Saves a run that is not over, and says where.
    pub fn save(&mut self) -> Result<Option<PathBuf>, InputError> {
        let run = self.play.as_mut().and_then(|play| play.session.run_mut());
        run.map_or(Ok(None), |run| run.save(&self.launch.saves))
    }

    /// Leaves play for the title menu, and says what went wrong with the recording, if anything.
    pub fn close(&mut self) -> Option<String> {
        let mut session = self.play.take()?.session;
        if let Session::Hosted(host) = &mut session {
            host.close();
        }
        let error = session.run_mut()?.finish_recording().err()?;
        Some(format!("The recording is incomplete: {error}"))
    }

    /// Whether beats go by without a key. A host who reads does not hold the guests up.
    pub fn is_running(&self) -> bool {
        let is_watched = |play: &&Play| self.is_uncovered() || play.session.is_shared();
        self.play.as_ref().filter(is_watched).is_some_and(Play::is_running)
    }

    pub fn advance(&mut self) {
        self.dev_tools.hot_reload(self.play.as_mut(), &self.launch);
        if let Some(play) = &mut self.play {
            play.advance();
        }
        self.sync_with_game();
    }

    fn is_uncovered(&self) -> bool {
        self.reader.is_none() && !self.dev_tools.is_up()
    }

    pub fn is_animating(&self) -> bool {
        self.is_uncovered() && self.play.as_ref().is_some_and(|play| play.frame.is_some())
    }

    pub fn next_frame(&mut self) {
        self.play.iter_mut().for_each(Play::next_frame);
    }

    pub fn point(&mut self, mouse_input: MouseInput) -> Flow {
        if let Some(flow) = self.dev_tools.point(mouse_input, &mut self.play, &self.launch) {
            return flow;
        }
        match (mouse_input, &mut self.reader, &mut self.play) {
            (MouseInput::Wheel(lines), Some(reader), _) => reader.scroll(lines),
            (_, None, Some(play)) => play.point(mouse_input),
            _ => {}
        }
        self.sync_with_game();
        Flow::Stay
    }

    /// A key from the terminal, which may be a repeat.
    pub fn press_at(&mut self, key: KeyEvent, now: Instant) -> Flow {
        let action = self.keys.action(key).filter(|_| self.is_uncovered());
        match (&mut self.play, action) {
            (Some(play), Some(action)) => {
                if play.admits(action, now) {
                    self.press(key)
                } else {
                    Flow::Stay
                }
            }
            _ => self.press(key),
        }
    }

    /// Only a text field takes it, and only its first line.
    pub fn paste(&mut self, text: &str) {
        let line = text.trim().lines().next().unwrap_or_default();
        let keys = line.chars().filter(|letter| !letter.is_control()).map(KeyCode::Char);
        if self.dev_tools.is_taking_text() {
            for key in keys {
                self.press(key.into());
            }
        } else if self.is_uncovered()
            && self.play.is_none()
            && self.menu.title.selected == Item::Seed
        {
            keys.for_each(|key| _ = self.menu.type_seed(key));
        } else {
            self.tell("A paste plays nothing.".to_owned());
        }
    }

    fn tell(&mut self, notice: String) {
        *self.play.as_mut().map_or(&mut self.menu.title.notice, |play| &mut play.notice) =
            Some(notice);
    }

    /// A key ends an animation, and is then played like any other.
    pub fn press(&mut self, key: KeyEvent) -> Flow {
        if let Some(play) = &mut self.play {
            play.frame = None;
        }
        let action = self.keys.action(key);
        let leaves_debrief = matches!(
            action,
            Some(
                Action::Confirm
                    | Action::Quit
                    | Action::Free(FreeAction::Trial(_) | FreeAction::Inspect)
            )
        );
        self.reader.take_if(|reader| reader.is_debrief() && leaves_debrief);
        let tools_flow = match self.reader {
            None => self.dev_tools.press(key, &mut self.play, &self.launch),
            Some(_) => None,
        };
        let flow = tools_flow.unwrap_or_else(|| self.handle_key(key));
        self.sync_with_game();
        flow
    }

    /// Whatever has to follow from the state of the run, however it came about.
    fn sync_with_game(&mut self) {
        let Some(Play { session, pane, frame, .. }) = &mut self.play else { return };
        *frame = frame.filter(|_| self.launch.settings.animation == Switch::On);
        if let Session::Joined(guest) = session
            && let Some(page) = guest.take_ending()
        {
            self.reader = Some(Reader::open(Document::Page(page)));
        }
        let Some(run) = session.run_mut() else { return };
        if pane.is_some() {
            run.story.inspected = true;
            if let Purpose::Tutorial(tutorial) = &mut run.purpose {
                tutorial.note_pane();
            }
        }

        self.ending = self.ending.take().or_else(|| run.conclude(&self.launch.saves));
        if let Some(mut page) = self.ending.take_if(|_| run.scene.is_over()) {
            // The page names enemies, so `skyholm why` must be able to read the trace by now.
            page.extend(
                run.finish_recording()
                    .err()
                    .map(|error| format!("The recording is incomplete: {error}")),
            );
            let document = if run.purpose.trial().is_some() {
                Document::Debrief(page)
            } else {
                Document::Page(page)
            };
            self.reader = Some(Reader::open(document));
        }
    }

    fn handle_key(&mut self, key: KeyEvent) -> Flow {
        if self.play.is_none() && self.reader.is_none() && self.menu.type_seed(key.code) {
            return Flow::Stay;
        }
        let Some(action) = self.numbered(key).or_else(|| self.keys.action(key)) else {
            self.tell(self.keys.explain_dead_key(key));
            return Flow::Stay;
        };
        let transition = match (action, &mut self.play) {
            (Action::Interrupt, _) => Some(Transition::Quit),
            _ if self.reader.is_some() => {
                self.reader.take_if(|reader| reader.press(action) == Flow::Quit);
                None
            }
            (Action::Help, _) => Some(Transition::Read(Document::Help)),
            (_, None) => self.menu.press(key, action, &self.launch),
            (_, Some(play)) => play_keys::press(play, key, action, &self.launch.saves),
        };
        transition.map_or(Flow::Stay, |transition| self.follow(transition))
    }

    fn follow(&mut self, transition: Transition) -> Flow {
        match transition {
            Transition::Start(start) => {
                self.menu.title.notice = self.start(*start).err().map(|error| error.to_string());
                self.record();
            }
            Transition::Continue => self.continue_run(),
            Transition::Browse => {
                self.menu.title.notice =
                    self.dev_tools.browse().err().map(|error| error.to_string());
            }
            Transition::Read(document) => self.reader = Some(Reader::open(document)),
            Transition::OutOfLobby => self.record(),
            Transition::ToMenu => {
                let trial = self.session().and_then(Session::trial).map(|trial| trial.file.name());
                self.menu.title.notice = self.close();
                self.menu.reopen(&self.launch.saves, trial.as_deref());
            }
            Transition::Quit => return Flow::Quit,
        }
        Flow::Stay
    }

    /// In a list, digits number the entries instead of pointing.
    fn numbered(&self, key: KeyEvent) -> Option<Action> {
        let is_listing = self.play.as_ref()?.is_listing();
        let place = key.code.as_char()?.to_digit(10)?.checked_sub(1)?;
        (is_listing && key.modifiers.is_empty()).then_some(Action::Pick(place as usize))
    }

    /// If the latest save cannot be opened, the next try opens the one before it.
    fn continue_run(&mut self) {
        let saves = self.launch.saves.clone();
        let path = if self.menu.title.offers_previous { saves.previous() } else { saves.current() };
        let failure = self.start(Start::Load(path)).err();
        self.menu.title.offers_previous =
            failure.is_some() && Save::read(&saves.previous()).is_ok();
        let offer = if self.menu.title.offers_previous {
            "Continue again to open the previous save, which is sound. "
        } else {
            ""
        };
        self.menu.title.notice = failure.map(|error| format!("{offer}{error}"));
        self.record();
    }

    fn start(&mut self, start: Start) -> Result<(), PlayError> {
        if let Start::Inspect(subject) = &start {
            self.dev_tools.inspect(subject.clone(), &self.launch)?;
        }
        let run = open_game(&self.launch, start)?;
        match run {
            Some(run) => self.start_session(Session::Local(Box::new(run))),
            None => self.play = None,
        }
        Ok(())
    }
}
