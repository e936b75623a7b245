//! Which screen is up, and the moves between screens.

use std::path::PathBuf;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use crossterm::event::KeyEvent;
use skyholm_content::InputError;
use skyholm_core::{Facing, Seed};
use skyholm_formats::Switch;
use skyholm_seats::Progress;

use super::coop::{Host, Hosting};
use super::keymap::Keymap;
use super::keys::{Action, FreeAction, Gesture, TurnAction};
use super::play::{Mode, Play};
use super::run::Run;
use super::scroll::Scroll;
use super::table::Table;
use super::title::{Item, Title};
use super::tutorial::Tutorial;
use super::workshop::Workshop;
use super::{Launch, PlayError, Start, ending};

/// The lines that Page Up and Page Down move by.
const PAGE: isize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Help,
    Messages,
    /// Lines of text, in which `#` starts a heading.
    Page(Vec<String>),
}

pub struct App {
    pub launch: Launch,
    pub keys: Keymap,
    pub title: Title,
    /// The title menu is up when there is none.
    pub play: Option<Play>,
    /// While it is up, play waits.
    pub workshop: Workshop,
    /// Covers either screen.
    pub reading: Option<(Reading, Scroll)>,
    /// The summary of the run, until the epilogue is over and it can be shown.
    ending: Option<Vec<String>>,
}

impl App {
    /// Reads what the launch names, and writes nothing.
    pub fn new(launch: Launch) -> Result<Self, PlayError> {
        let title = Title::new(launch.content.clone(), launch.saves.current().is_file());
        let keys = Keymap::new(&launch.settings)?;
        let mut app = Self {
            launch,
            keys,
            title,
            play: None,
            workshop: Workshop::default(),
            reading: None,
            ending: None,
        };
        app.start(app.launch.start.clone())?;
        Ok(app)
    }

    /// Opens the launch's run to guests.
    pub fn host(mut self, hosting: &Hosting) -> Result<Self, PlayError> {
        if let Some(Play { table: Table::Local(run), .. }) = self.play.take() {
            self.sit_at(Table::Hosted(Box::new(Host::open(*run, hosting)?)));
        }
        Ok(self)
    }

    pub fn table(&self) -> Option<&Table> {
        self.play.as_ref().map(|play| &play.table)
    }

    pub fn sit_at(&mut self, table: Table) {
        self.play = Some(Play::new(table, self.keys.clone(), self.launch.debug));
    }

    /// Trades news with the other terminals, if there are any.
    pub fn exchange(&mut self, now: Instant) {
        if let Some(play) = self.play.as_mut().filter(|play| play.table.is_shared()) {
            play.exchange(now);
            self.keep_books();
        }
    }

    pub fn record(&mut self) {
        if let Some(run) = self.play.as_mut().and_then(|play| play.table.run_mut()) {
            run.record(&self.launch.saves);
        }
    }

    /// The writing to disk that a key should not wait for. Says whether there is more to show.
    pub fn write_up(&mut self) -> bool {
        let Some(run) = self.play.as_mut().and_then(|play| play.table.run_mut()) else {
            return false;
        };
        let shown = run.revision;
        run.write_up(&self.launch.saves);
        run.revision != shown
    }

    /// Saves a run that is not over, and says where.
    pub fn save(&mut self) -> Result<Option<PathBuf>, InputError> {
        let run = self.play.as_mut().and_then(|play| play.table.run_mut());
        run.map_or(Ok(None), |run| run.save(&self.launch.saves))
    }

    /// Leaves play for the title menu, and says what went wrong with the recording, if anything.
    pub fn close(&mut self) -> Option<String> {
        let mut table = self.play.take()?.table;
        if let Table::Hosted(host) = &mut table {
            host.part();
        }
        let error = table.run_mut()?.finish_recording().err()?;
        Some(format!("The recording is incomplete: {error}"))
    }

    /// Whether beats go by without a key. A host who reads does not hold the guests up.
    pub fn is_running(&self) -> bool {
        let is_watched = |play: &&Play| self.is_uncovered() || play.table.is_shared();
        self.play.as_ref().filter(is_watched).is_some_and(Play::is_running)
    }

    pub fn run_on(&mut self) {
        self.follow_the_folder();
        if let Some(play) = &mut self.play {
            play.run_on();
        }
        self.keep_books();
    }

    fn is_uncovered(&self) -> bool {
        self.reading.is_none() && !self.workshop.is_up()
    }

    pub fn is_animating(&self) -> bool {
        self.is_uncovered() && self.play.as_ref().is_some_and(|play| play.frame.is_some())
    }

    pub fn next_frame(&mut self) {
        self.play.iter_mut().for_each(Play::next_frame);
    }

    pub fn point(&mut self, gesture: Gesture) -> Flow {
        if let Some(flow) = self.offer_gesture(gesture) {
            return flow;
        }
        match (gesture, &mut self.reading, &mut self.play) {
            (Gesture::Wheel(lines), Some((_, scroll)), _) => scroll.by(lines),
            (_, None, Some(play)) => play.point(gesture),
            _ => {}
        }
        self.keep_books();
        Flow::Stay
    }

    /// A key ends an animation, and is then played like any other.
    pub fn press(&mut self, key: KeyEvent) -> Flow {
        if let Some(play) = &mut self.play {
            play.frame = None;
        }
        let flow = self.offer_key(key).unwrap_or_else(|| self.answer(key));
        self.keep_books();
        flow
    }

    /// Whatever has to follow from the state of the run, however it came about.
    fn keep_books(&mut self) {
        let Some(Play { table, pane, frame, .. }) = &mut self.play else { return };
        *frame = frame.filter(|_| self.launch.settings.animation == Switch::On);
        if let Table::Joined(guest) = table
            && let Some(page) = guest.take_ending()
        {
            self.reading = Some((Reading::Page(page), Scroll::default()));
        }
        let Some(run) = table.run_mut() else { return };
        if pane.is_some() {
            run.story.inspected = true;
            run.tutorial.iter_mut().for_each(Tutorial::note_pane);
        }

        self.ending = self.ending.take().or_else(|| run.conclude(&self.launch.saves));
        if let Some(mut page) = self.ending.take_if(|_| run.scene.is_over()) {
            // The page names enemies, so `skyholm why` must be able to read the trace by now.
            page.extend(
                run.finish_recording()
                    .err()
                    .map(|error| format!("The recording is incomplete: {error}")),
            );
            self.reading = Some((Reading::Page(page), Scroll::default()));
        }
    }

    fn answer(&mut self, key: KeyEvent) -> Flow {
        if self.play.is_none() && self.reading.is_none() && self.title.type_seed(key.code) {
            return Flow::Stay;
        }
        let Some(action) = self.numbered(key).or_else(|| self.keys.action(key)) else {
            return Flow::Stay;
        };
        match (action, &mut self.play) {
            (Action::Interrupt, _) => return Flow::Quit,
            _ if self.reading.is_some() => self.read(action),
            (Action::Help, _) => self.reading = Some((Reading::Help, Scroll::default())),
            (_, None) => return self.use_menu(key, action),
            (Action::Free(FreeAction::Messages), _) => {
                self.reading = Some((Reading::Messages, Scroll::at_end()));
            }
            (Action::Free(FreeAction::Save), Some(play)) => play.save(&self.launch.saves),
            // A run that cannot be saved stays open, so that the cause can be put right.
            (Action::Quit, Some(play)) => {
                match play.table.run_mut().map(|run| run.save(&self.launch.saves)) {
                    None | Some(Ok(_)) => return Flow::Quit,
                    Some(Err(error)) => {
                        play.notice = Some(format!("Not saved (Ctrl-C leaves): {error}"));
                    }
                }
            }
            (Action::Confirm, Some(Play { table: Table::Hosted(host), .. }))
                if host.run.scene.progress == Progress::Lobby =>
            {
                host.begin();
                self.record();
            }
            (Action::Confirm, Some(Play { table: Table::Joined(guest), .. }))
                if guest.parting.is_some() || guest.mirror.scene.is_over() =>
            {
                return Flow::Quit;
            }
            (Action::Confirm | Action::Cancel | Action::Turn(TurnAction::Wait), Some(play))
                if play.scene().progress == Progress::Epilogue =>
            {
                play.table.run_mut().into_iter().for_each(Run::skip_epilogue);
            }
            (Action::Confirm, Some(play))
                if play.scene().is_over() || play.tutorial().is_some_and(Tutorial::is_done) =>
            {
                self.title.notice = self.close();
                self.title.can_continue = self.launch.saves.current().is_file();
            }
            (_, Some(play)) => play.act(action),
        }
        Flow::Stay
    }

    /// In the upgrade chooser, digits number the entries instead of pointing.
    fn numbered(&self, key: KeyEvent) -> Option<Action> {
        let is_listing = matches!(self.play.as_ref()?.mode, Mode::Upgrade(_));
        let place = key.code.as_char()?.to_digit(10)?.checked_sub(1)?;
        (is_listing && key.modifiers.is_empty()).then_some(Action::Pick(place as usize))
    }

    fn read(&mut self, action: Action) {
        let Some((_, scroll)) = &mut self.reading else { return };
        match action {
            Action::Direction(Facing::North) => scroll.by(-1),
            Action::Direction(Facing::South) => scroll.by(1),
            Action::Direction(Facing::NorthEast) => scroll.by(-PAGE),
            Action::Direction(Facing::SouthEast) | Action::Turn(TurnAction::Wait) => {
                scroll.by(PAGE);
            }
            _ => self.reading = None,
        }
    }

    fn use_menu(&mut self, key: KeyEvent, action: Action) -> Flow {
        let start = match self.title.press(key.code.as_char(), action) {
            Some(Item::NewGame) => Some(self.title.new_game(fresh_seed())),
            Some(Item::Tutorial) => Some(Start::Tutorial),
            Some(Item::Scenarios) => {
                self.browse();
                None
            }
            Some(Item::Scores) => {
                self.reading = Some((
                    Reading::Page(ending::score_table(&self.launch.saves)),
                    Scroll::default(),
                ));
                None
            }
            Some(Item::Continue) => Some(Start::Load(self.launch.saves.current())),
            Some(Item::Help) => {
                self.reading = Some((Reading::Help, Scroll::default()));
                None
            }
            Some(Item::Quit) => return Flow::Quit,
            _ => None,
        };
        if let Some(start) = start {
            self.title.notice = self.start(start).err().map(|error| error.to_string());
            self.record();
        }
        Flow::Stay
    }

    fn start(&mut self, start: Start) -> Result<(), PlayError> {
        if let Start::Inspect(subject) = &start {
            self.inspect(subject.clone())?;
        }
        let run = Run::open(&self.launch, start)?;
        match run {
            Some(run) => self.sit_at(Table::Local(Box::new(run))),
            None => self.play = None,
        }
        Ok(())
    }
}

/// Short enough to read out to a friend.
pub fn fresh_seed() -> Seed {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Seed((now.as_micros() % 1_000_000) as u64)
}
