//! Experiments. Each plays the rest of the run again with one thing changed, and keeps the run that
//! it replaces, to compare with and to go back to.

use std::collections::BTreeMap;

use skyholm_content::Tuning;
use skyholm_core::{PlayerId, Tick, Ticks};
use skyholm_game::Game;
use skyholm_lab::{Checklist, Plan, Recording, ScenarioTest, Timeline, Tuner};
use skyholm_protocol::command::Intervention;
use skyholm_seats::Seats;

use super::action::Answer;
use super::branches::Branches;
use super::transport::Transport;

const REWIND: Ticks = Ticks(100);
/// A game to be played by hand from the middle of a run.
pub struct Takeover {
    pub timeline: Timeline,
    pub game: Game,
    pub seats: Seats,
    /// What the world and the other players are scripted to do.
    pub script: BTreeMap<Tick, Vec<Intervention>>,
}

pub struct Experiments {
    pub tuner: Tuner,
    pub branches: Branches,
    /// The scenario that the run is of, if it is of one, and how its expectations stand.
    pub scenario: Option<ScenarioTest>,
    pub checklist: Option<Checklist>,
}

impl Experiments {
    pub fn new(tuner: Tuner) -> Self {
        Self { tuner, branches: Branches::default(), scenario: None, checklist: None }
    }

    /// Changes the plan from tick `from` on, and shows that tick.
    pub fn branch(
        &mut self,
        transport: &mut Transport,
        from: Tick,
        change: impl FnOnce(&Game, &mut Plan) -> Answer,
    ) -> Answer {
        let (timeline, game, mut plan) = split(transport, from)?;
        change(&game, &mut plan)?;
        let (from, last) = (game.now(), plan.inputs.last_key_value().map(|(tick, _)| *tick));
        plan.until = plan.until.max(from + REWIND).max(last.unwrap_or(from) + Ticks::ONE);
        let old = self.switch_to(transport, Recording::new(timeline, game, plan), from);
        self.branches.push(old, from);
        Ok(())
    }

    /// Returns the run that was shown before.
    fn switch_to(&mut self, transport: &mut Transport, run: Recording, shown: Tick) -> Recording {
        let old = transport.replace(run, shown);
        let checklist = |scenario| Checklist::new(scenario, transport.timeline()).ok()?;
        self.checklist = self.scenario.as_ref().and_then(checklist);
        old
    }

    pub fn undo(&mut self, transport: &mut Transport) -> Answer {
        let run = self.branches.pop().ok_or("There is no experiment to undo.")?;
        self.switch_to(transport, run, transport.tick());
        Ok(())
    }

    /// The edited values hold from the next tick. Says whether any differ.
    pub fn apply_edits(&mut self, transport: &mut Transport) -> Result<&'static str, String> {
        let frame = transport.frame();
        if self.tuner.over(&frame.content).is_none() && !frame.is_sketch {
            return Ok("The values are as they were.");
        }
        let playing = transport.clock.playing;
        self.retune(transport, transport.tick() + Ticks::ONE)?;
        (self.branches.is_provisional, transport.clock.playing) = (true, playing);
        Ok("The new values hold from here. r plays the last 10 s again under them.")
    }

    fn retune(&mut self, transport: &mut Transport, from: Tick) -> Answer {
        let tuner = self.tuner.clone();
        self.branch(transport, from, |game, plan| {
            for input in plan.inputs.values_mut() {
                input
                    .interventions
                    .retain(|intervention| !matches!(intervention, Intervention::Retune(_)));
            }
            if let Some(content) = tuner.over(game.content()) {
                plan.add(game.now(), Intervention::Retune(Tuning(content)));
            }
            Ok(())
        })
    }

    /// It stops where it set out from, so that each edit is tried on the same ten seconds.
    pub fn replay(&mut self, transport: &mut Transport) -> Answer {
        let (until, was_provisional) = (transport.tick(), self.branches.is_provisional);
        let from = Tick(until.0.saturating_sub(REWIND.0)).max(transport.timeline().first());
        self.retune(transport, from)?;
        if was_provisional {
            self.branches.squash();
        }
        transport.clock.playing =
            Some(if until > transport.tick() { until } else { until + REWIND });
        Ok(())
    }

    /// Comes back from a game that was taken over at tick `from`.
    pub fn resume(&mut self, transport: &mut Transport, takeover: Takeover, from: Tick) {
        let Takeover { timeline, game, script, .. } = takeover;
        let until = self
            .scenario
            .as_ref()
            .map_or(Tick(0), |test| timeline.first() + test.scenario().seconds);
        let mut plan = Plan { until, ..Plan::default() };
        for (tick, interventions) in script {
            plan.inputs.entry(tick).or_default().interventions = interventions;
        }
        let last = timeline.last();
        let old = self.switch_to(transport, Recording::new(timeline, game, plan), last);
        self.branches.push(old, from);
    }

    pub fn has_work(&self) -> bool {
        self.checklist.as_ref().is_some_and(|checklist| !checklist.is_done())
            || self.branches.is_comparing()
    }

    /// Judges and compares a little more of `run`, and says when the comparison has an answer.
    pub fn work(&mut self, run: &Recording) -> Option<String> {
        if let Some(checklist) = &mut self.checklist {
            checklist.work(&run.timeline);
        }
        self.branches.compare(run)
    }
}

fn split(transport: &mut Transport, tick: Tick) -> Result<(Timeline, Game, Plan), String> {
    transport
        .recording
        .split(tick)
        .map_err(|why| format!("This trace cannot be taken over: {why}."))
}

/// Scripted players keep their scripts, and bots take the other seats.
pub fn take_over(
    transport: &mut Transport,
    player: PlayerId,
    tick: Tick,
) -> Result<Takeover, String> {
    let (timeline, game, plan) = split(transport, tick)?;
    let mut players = game.players();
    if players.iter().all(|body| body.id != player) {
        return Err(format!("{player} is not there. p picks another player."));
    }
    let is_played = |id| plan.bots.as_ref().is_some_and(|(_, bots)| bots.is_bot(id));
    players.retain(|body| body.id == player || is_played(body.id));
    players.sort_by_key(|body| body.id != player);
    let script = plan.inputs.into_iter().map(|(tick, mut input)| {
        input.interventions.retain(
            |intervention| !matches!(intervention, Intervention::Player(id, _) if *id == player),
        );
        (tick, input.interventions)
    });
    transport.clock.playing = None;
    Ok(Takeover { timeline, game, seats: Seats::new(&players, 1), script: script.collect() })
}
