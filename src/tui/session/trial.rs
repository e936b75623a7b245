//! A trial in play: its ruling, its hints, and the beats so far, from which it is rewound.

use std::path::PathBuf;
use std::rc::Rc;

use skyholm_content::InputError;
use skyholm_core::{PlayerId, Tick};
use skyholm_formats::{SaveDir, TrialRecord};
use skyholm_game::Game;
use skyholm_lab::{Judge, Ruling, TrialFile, enemys_side, with_names};
use skyholm_protocol::command::Command;
use skyholm_protocol::event::{Event, EventKind};

pub struct TrialRun {
    pub file: Rc<TrialFile>,
    /// Where the attempt is recorded.
    pub trace: Option<PathBuf>,
    /// How many have been asked for.
    pub hints: usize,
    /// And when it was given.
    pub ruling: Option<(Ruling, Tick)>,
    pub(super) beats: Vec<Beat>,
    judge: Judge,
    events: Vec<Event>,
    is_debriefed: bool,
}

#[derive(Clone)]
pub(super) struct Beat {
    /// The people's.
    pub commands: Vec<(PlayerId, Command)>,
    /// A key began it, so it is a place to rewind to.
    pub was_chosen: bool,
}

impl TrialRun {
    pub(super) fn new(
        file: Rc<TrialFile>,
        trace: Option<PathBuf>,
        judge: Judge,
        opening: &[Event],
    ) -> Self {
        Self {
            file,
            trace,
            hints: 0,
            ruling: None,
            beats: Vec::new(),
            judge,
            events: opening.to_vec(),
            is_debriefed: false,
        }
    }

    pub(super) fn watch(&mut self, game: &Game, events: &[Event]) {
        self.events.extend_from_slice(events);
        if self.ruling.is_none() {
            self.ruling = self.judge.see(game, events).map(|ruling| (ruling, game.now()));
        }
    }

    /// Keeps the people's commands, from which a rewind plays the attempt again.
    pub fn note_beat(&mut self, commands: &[(PlayerId, Command)], was_chosen: bool) {
        let people = self.file.trial().solution.len();
        let commands = commands.iter().filter(|(id, _)| id.0 as usize <= people).copied().collect();
        self.beats.push(Beat { commands, was_chosen });
    }

    /// The hints come round again, with a look at the goal alone in between.
    pub fn ask_for_hint(&mut self) {
        self.hints = (self.hints + 1) % (self.file.trial().hints.len() + 1);
    }

    /// The heading, and what to do.
    pub fn instruction(&self) -> (String, String) {
        let (trial, scenario) = (self.file.trial(), self.file.scenario());
        let text = match self.hints.checked_sub(1).and_then(|place| trial.hints.get(place)) {
            Some(hint) => format!("Hint {} of {}: {hint}", self.hints, trial.hints.len()),
            None => format!(
                "{} {{hint}} gives a hint, {{rewind}} rewinds a move and {{retry}} starts again.",
                scenario.about
            ),
        };
        (trial.goal.to_string(), text)
    }

    /// Once only, when there is a ruling: it keeps a win, and gives the page to show.
    pub fn debrief(&mut self, saves: &SaveDir) -> Option<Vec<String>> {
        let (ruling, when) = self.ruling.as_ref()?;
        if std::mem::replace(&mut self.is_debriefed, true) {
            return None;
        }
        let trial = self.file.trial();
        let mut page = match ruling {
            Ruling::Won => {
                let against_par = if when.0 <= trial.par.0 { "within" } else { "over" };
                let kept =
                    TrialRecord { trial: self.file.name(), ticks: *when }.enter(&saves.trials());
                let trouble =
                    kept.err().map(|error: InputError| format!("It was not recorded: {error}"));
                [
                    format!("#Won in {when}, {against_par} the par of {}", trial.par),
                    trial.lesson.to_string(),
                ]
                .into_iter()
                .chain(trouble)
                .collect()
            }
            Ruling::Lost(why) => vec![format!("#Lost at {when}. {why}")],
        };
        let kind_of = |id: skyholm_core::EnemyId| {
            self.events.iter().find_map(|event| match &event.kind {
                EventKind::Spawn { id: who, kind, .. } if *who == id.into() => {
                    Some(format!("the {kind}"))
                }
                _ => None,
            })
        };
        page.extend([
            String::new(),
            format!("#As {} had it", kind_of(trial.studies).unwrap_or("the enemy".to_owned())),
        ]);
        page.extend(
            enemys_side(trial.studies, &self.events).iter().map(|line| with_names(line, kind_of)),
        );
        Some(page)
    }
}
