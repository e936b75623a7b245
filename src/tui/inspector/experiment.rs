//! Experiments. Each plays the rest of the run again with one thing changed, and keeps the run that
//! it replaces, to compare with and to go back to.

use std::collections::BTreeMap;
use std::path::Path;

use skyholm_content::{InputError, Tuning};
use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_game::Game;
use skyholm_lab::{Checklist, Comparison, Plan, Playhead, Recording, Timeline};
use skyholm_protocol::command::Intervention;
use skyholm_seats::Seats;

use super::{Answer, Inspector, Request};

const REWIND: Ticks = Ticks(100);
const MOST_UNDOS: usize = 8;

/// A game to be played by hand from the middle of a run.
pub struct Takeover {
    pub reel: Timeline,
    pub game: Game,
    pub seats: Seats,
    /// What the world and the other players are scripted to do.
    pub script: BTreeMap<Tick, Vec<Intervention>>,
}

/// The first decision that the last experiment changed.
pub struct Verdict {
    pub tick: Tick,
    pub enemy: Option<EnemyId>,
    pub headline: String,
    /// What was decided before it, and what is now.
    pub sides: [Vec<String>; 2],
}

#[derive(Default)]
pub struct Branches {
    /// The runs that experiments have replaced, oldest first.
    earlier: Vec<Recording>,
    comparison: Option<Comparison>,
    pub verdict: Option<Verdict>,
    pub count: usize,
    /// The last experiment only took up an edit, so playing that edit again replaces it.
    is_provisional: bool,
}

impl Branches {
    pub fn is_comparing(&self) -> bool {
        self.comparison.is_some()
    }

    /// Compares a little more of `run` with the one before, and says when there is an answer.
    pub(super) fn compare(&mut self, run: &Recording) -> Option<String> {
        let (comparison, old) = self.comparison.as_mut().zip(self.earlier.last_mut())?;
        let last = run.horizon().min(old.horizon());
        if comparison.has_covered(last) {
            let parting = self.comparison.take()?.parting?;
            let sides = [parting.explain(0, &old.reel), parting.explain(1, &run.reel)];
            let (tick, enemy, headline) = (parting.tick, parting.enemy, parting.headline());
            let news = format!("{headline} d shows both.");
            self.verdict = Some(Verdict { tick, enemy, headline, sides });
            return Some(news);
        }
        if run.reel.last() >= comparison.needs().min(last) {
            old.load_through(comparison.needs());
            comparison.work([&old.reel, &run.reel], last);
        }
        None
    }
}

impl Inspector {
    /// Changes the plan from tick `from` on, and shows that tick.
    pub(super) fn branch(
        &mut self,
        from: Tick,
        change: impl FnOnce(&Game, &mut Plan) -> Answer,
    ) -> Answer {
        let (reel, game, mut plan) = self.split(from)?;
        change(&game, &mut plan)?;
        let (from, last) = (game.now(), plan.inputs.last_key_value().map(|(tick, _)| *tick));
        plan.until = plan.until.max(from + REWIND).max(last.unwrap_or(from) + Ticks::ONE);
        self.adopt(Recording::new(reel, game, plan), from, from);
        Ok(())
    }

    fn split(&mut self, tick: Tick) -> Result<(Timeline, Game, Plan), String> {
        self.recording.split(tick).map_err(|why| format!("This trace cannot be taken over: {why}."))
    }

    /// `run` is the same as the present one before tick `from`.
    fn adopt(&mut self, run: Recording, from: Tick, shown: Tick) {
        let old = std::mem::replace(&mut self.recording, run);
        let branches = &mut self.branches;
        if branches.earlier.len() == MOST_UNDOS {
            branches.earlier.remove(1);
        }
        if let Some(older) = branches.earlier.last_mut() {
            older.reel.economise();
        }
        branches.earlier.push(old);
        branches.count += 1;
        (branches.comparison, branches.is_provisional) = (Some(Comparison::from(from)), false);
        self.start_afresh(shown);
    }

    /// Drops all that was worked out from the run before.
    fn start_afresh(&mut self, tick: Tick) {
        self.recording.load_through(tick);
        let reel = &self.recording.reel;
        let watched = self.frame().watched.filter(|id| reel.lives().contains_key(id));
        self.playhead = Playhead::at(reel, tick, watched);
        self.checklist = self.trial.as_ref().and_then(|trial| Checklist::new(trial, reel).ok()?);
        (self.search, self.choice, self.branches.verdict) = (None, None, None);
        (self.clock.playing, self.clock.wanted) = (None, None);
        self.show(tick, watched);
    }

    pub(super) fn undo(&mut self) -> Answer {
        self.recording = self.branches.earlier.pop().ok_or("There is no experiment to undo.")?;
        let count = if self.branches.earlier.is_empty() { 0 } else { self.branches.count - 1 };
        let earlier = std::mem::take(&mut self.branches.earlier);
        self.branches = Branches { earlier, count, ..Branches::default() };
        self.start_afresh(self.tick());
        self.say("The last experiment is undone.");
        Ok(())
    }

    /// Looks at the content folder, and says whether it had changed.
    pub fn poll(&mut self) -> bool {
        let has_changed = self.tuner.poll();
        if has_changed {
            self.notice = None;
            if self.tuner.error.is_none() {
                self.notice = self.take_up_edits().err().map(Err).or(self.notice.take());
                self.recall();
            }
        }
        has_changed
    }

    /// The edited values hold from the next tick.
    pub(super) fn take_up_edits(&mut self) -> Answer {
        if self.tuner.over(&self.frame().content).is_none() && !self.frame().is_sketch {
            self.say("The values are as they were.");
            return Ok(());
        }
        let playing = self.clock.playing;
        self.retune(self.tick() + Ticks::ONE)?;
        (self.branches.is_provisional, self.clock.playing) = (true, playing);
        self.say("The new values hold from here. r plays the last 10 s again under them.");
        Ok(())
    }

    fn retune(&mut self, from: Tick) -> Answer {
        let tuner = self.tuner.clone();
        self.branch(from, |game, plan| {
            for input in plan.inputs.values_mut() {
                input.interventions.retain(|intervention| !matches!(intervention, Intervention::Retune(_)));
            }
            if let Some(content) = tuner.over(game.content()) {
                plan.add(game.now(), Intervention::Retune(Tuning(content)));
            }
            Ok(())
        })
    }

    /// It stops where it set out from, so that each edit is tried on the same ten seconds.
    pub(super) fn replay(&mut self) -> Answer {
        let (until, was_provisional) = (self.tick(), self.branches.is_provisional);
        self.retune(Tick(until.0.saturating_sub(REWIND.0)).max(self.reel().first()))?;
        if was_provisional {
            self.branches.earlier.pop();
            self.branches.count -= 1;
        }
        self.clock.playing = Some(if until > self.tick() { until } else { until + REWIND });
        self.say(format!("Playing again from {} under the edited values.", self.tick()));
        Ok(())
    }

    /// Scripted players keep their scripts, and bots take the other seats.
    pub fn take_over(&mut self, tick: Tick) -> Answer {
        let (reel, game, plan) = self.split(tick)?;
        let (player, mut players) = (self.player, game.players());
        if players.iter().all(|body| body.id != player) {
            return Err(format!("{player} is not there. p picks another player."));
        }
        let is_played = |id| plan.bots.as_ref().is_some_and(|(_, bots)| bots.is_bot(id));
        players.retain(|body| body.id == player || is_played(body.id));
        players.sort_by_key(|body| body.id != player);
        let script = plan.inputs.into_iter().map(|(tick, mut input)| {
            input
                .interventions
                .retain(|intervention| !matches!(intervention, Intervention::Player(id, _) if *id == player));
            (tick, input.interventions)
        });
        let seat =
            Takeover { reel, game, seats: Seats::new(&players, 1), script: script.collect() };
        (self.clock.playing, self.request) = (None, Some(Request::TakeOver(Box::new(seat))));
        Ok(())
    }

    /// Comes back from a game that was taken over at tick `from`.
    pub fn resume(&mut self, Takeover { reel, game, script, .. }: Takeover, from: Tick) {
        if game.now() > from {
            let until =
                self.trial.as_ref().map_or(Tick(0), |trial| reel.first() + trial.scenario().seconds);
            let mut plan = Plan { until, ..Plan::default() };
            for (tick, interventions) in script {
                plan.inputs.entry(tick).or_default().interventions = interventions;
            }
            let last = reel.last();
            self.adopt(Recording::new(reel, game, plan), from, last);
            self.recall();
        }
    }

    /// Writes the run out if it is an experiment's, and says whether it was.
    pub fn keep(&mut self, path: &Path) -> Result<bool, InputError> {
        if self.branches.count > 0 {
            self.recording.write(path)?;
        }
        Ok(self.branches.count > 0)
    }
}
