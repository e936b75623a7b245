//! A game that is recorded and audited as it is played.

use std::path::Path;

use skyholm_content::InputError;
use skyholm_core::Ticks;
use skyholm_formats::Recorder;
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::{Event, Outcome};
use skyholm_protocol::snapshot::Snapshot;
use skyholm_report::{Analyser, Report};
use skyholm_seats::Seats;

use super::Moment;
use super::audit::{Audit, Findings};
use super::census::{Census, Counter};
use super::measures::{Meter, Tally};

#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions<'a> {
    pub trace: Option<&'a Path>,
    pub audit: bool,
    /// Whether to look for what `skyholm report` finds.
    pub report: bool,
}

pub struct HeadlessRun {
    game: Game,
    recorder: Option<Recorder>,
    counter: Counter,
    analyser: Option<Analyser>,
    meter: Option<Meter>,
    /// With the world as the last tick left it.
    audit: Option<(Audit, Snapshot)>,
}

impl HeadlessRun {
    /// `opening` is empty for a game that was loaded.
    pub fn new(game: Game, opening: &[Event], options: RunOptions) -> Result<Self, InputError> {
        let recorder =
            options.trace.map(|path| Recorder::create(path, &game, opening)).transpose()?;
        let audit = options.audit.then(|| game.inspect()).map(|world| (Audit::new(&world), world));
        let (mut counter, mut analyser) =
            (Counter::default(), options.report.then(Analyser::default));
        tally(opening, &mut counter, analyser.as_mut());
        Ok(Self { game, recorder, counter, analyser, meter: None, audit })
    }

    /// Plays one tick. An audited run also shows it to `observer`.
    pub(super) fn step(&mut self, input: &Input, observer: impl FnOnce(&Moment)) -> Vec<Event> {
        let now = self.game.now();
        let played = self.game.step(input);
        let events = &played;
        tally(events, &mut self.counter, self.analyser.as_mut());
        if let Some(meter) = &mut self.meter {
            meter.see_all(events);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record(now, input, events);
            recorder.checkpoint(&self.game);
        }
        if let Some((audit, latest)) = &mut self.audit {
            let before = &std::mem::replace(latest, self.game.inspect());
            let moment =
                Moment { content: self.game.content(), now, before, events, after: latest };
            audit.watch(&moment);
            observer(&moment);
        }
        played
    }

    /// Lets the seats play until the game ends, or for `span` at most.
    pub fn play(&mut self, seats: &mut Seats, span: Ticks) {
        let end = self.game.now() + span;
        while self.game.now() < end && self.game.outcome() == Outcome::Running {
            let mut input = Input::default();
            if self.game.now().is_beat() {
                let view = self.game.view();
                self.counter.look(&view);
                input.commands = seats.automatic_commands(self.game.content(), &view);
            }
            self.step(&input, |_| ());
        }
    }

    /// Plays a new game as [`Self::play`] does, and gives its sums.
    pub fn measure(&mut self, opening: &[Event], seats: &mut Seats, span: Ticks) -> Tally {
        self.meter.insert(Meter::new(self.game.content().clone())).see_all(opening);
        self.play(seats, span);
        self.meter.take().map(|meter| meter.finish(self.game.now())).unwrap_or_default()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn census(&self) -> Census {
        self.counter.clone().finish(self.game.now(), self.game.outcome())
    }

    /// `None` unless the options asked for it.
    pub fn report(&mut self) -> Option<Report> {
        self.analyser.as_mut().map(|analyser| analyser.report(self.game.now()))
    }

    /// Ends the trace.
    pub fn finish(self) -> Result<(Game, Findings), InputError> {
        self.recorder.map(|recorder| recorder.finish(&self.game)).transpose()?;
        Ok((self.game, self.audit.map(|(audit, _)| audit.findings).unwrap_or_default()))
    }
}

fn tally(events: &[Event], counter: &mut Counter, analyser: Option<&mut Analyser>) {
    for event in events {
        counter.count(event);
    }
    if let Some(analyser) = analyser {
        for event in events {
            analyser.note(event);
        }
    }
}
