//! The place in a run and the watched enemy, and every way of moving them: steps, play, jumps
//! and breakpoints.

use skyholm_core::{EnemyId, PlayerId, Tick, Ticks};
use skyholm_lab::{Breakpoint, Life, Playhead, Recording, Timeline, TimelineFrame};

use super::action::{Answer, Way};
use super::clock::Clock;
use super::findings::Findings;
use super::recall::Recall;
use super::roster::{Roster, Row};
use crate::tui::shared::list::neighbour;

/// A place this little beyond what is loaded is loaded at once. A further one is waited for.
const AT_HAND: Ticks = Ticks(100);
/// How much more of a run with no end is planned whenever its end is passed.
const EXTENSION: Ticks = Ticks(300);

pub struct Transport {
    pub recording: Recording,
    pub playhead: Playhead,
    pub clock: Clock,
    pub breakpoints: Vec<Breakpoint>,
    pub roster: Roster,
    pub recall: Recall,
    pub findings: Findings,
}

impl Transport {
    pub fn new(recording: Recording) -> Self {
        let playhead = Playhead::at(&recording.timeline, Tick(0), None);
        let mut transport = Self {
            recording,
            playhead,
            clock: Clock::default(),
            breakpoints: Vec::new(),
            roster: Roster::default(),
            recall: Recall::default(),
            findings: Findings::default(),
        };
        transport.show(Tick(0), None);
        transport
    }

    /// Goes over to another run, drops all that was worked out from the one before, and returns that.
    pub fn replace(&mut self, recording: Recording, tick: Tick) -> Recording {
        let old = std::mem::replace(&mut self.recording, recording);
        self.recording.load_through(tick);
        let watched = self.frame().watched.filter(|id| self.timeline().lives().contains_key(id));
        self.playhead = Playhead::at(self.timeline(), tick, watched);
        (self.recall, self.findings) = Default::default();
        (self.clock.playing, self.clock.wanted) = (None, None);
        self.show(tick, watched);
        old
    }

    pub fn timeline(&self) -> &Timeline {
        &self.recording.timeline
    }

    pub fn frame(&self) -> &TimelineFrame {
        &self.playhead.frame
    }

    pub fn tick(&self) -> Tick {
        self.frame().tick()
    }

    pub fn life(&self) -> Option<&Life> {
        self.timeline().lives().get(&self.frame().watched?)
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.roster.rows(self.timeline(), self.frame())
    }

    pub fn watch(&mut self, enemy: EnemyId) {
        self.show(self.tick(), Some(enemy));
    }

    /// With nobody watched yet, the first enemy that there is comes to be.
    pub fn show(&mut self, tick: Tick, enemy: Option<EnemyId>) {
        self.playhead.seek(&self.recording.timeline, tick, enemy);
        if enemy.is_none()
            && let Some(first) = self.rows().first().map(|row| row.id)
        {
            self.watch(first);
        }
    }

    pub fn scroll_roster(&mut self, lines: isize) {
        let ids: Vec<_> = self.rows().iter().map(|row| row.id).collect();
        let place = ids.iter().position(|id| Some(*id) == self.frame().watched).unwrap_or(0);
        if let Some(id) = ids.get(place.saturating_add_signed(lines)).or(ids.last()) {
            self.watch(*id);
        }
    }

    pub fn watch_next(&mut self, way: Way) -> Answer {
        let ids: Vec<_> = self.rows().iter().map(|row| row.id).collect();
        let next = neighbour(&ids, self.frame().watched, way.sign());
        self.watch(next.ok_or("No enemy is listed.")?);
        Ok(())
    }

    pub fn go_to(&mut self, tick: Tick) {
        (self.clock.playing, self.clock.wanted) = (None, None);
        let loaded = self.timeline().last();
        if tick.min(self.recording.horizon()) <= loaded + AT_HAND {
            self.recording.load_through(tick.min(loaded + AT_HAND));
        }
        if tick > self.timeline().last() && !self.recording.is_loaded() {
            self.clock.wanted = Some(tick);
        } else {
            self.show(tick, self.frame().watched);
        }
    }

    pub fn jump(&mut self, tick: Tick, enemy: Option<EnemyId>) {
        (self.clock.playing, self.clock.wanted) = (None, None);
        self.show(tick, enemy.or(self.frame().watched));
    }

    pub fn step(&mut self, ticks: i32) -> Answer {
        if ticks > 0 {
            self.make_room()?;
        }
        self.go_to(Tick(self.tick().0.saturating_add_signed(ticks)));
        Ok(())
    }

    /// Refuses at the end of a run that cannot go on.
    fn make_room(&mut self) -> Answer {
        if !self.recording.is_loaded() || self.tick() < self.timeline().last() {
            return Ok(());
        }
        if self.clock.is_open_ended {
            self.recording.extend(self.timeline().end() + EXTENSION);
            return Ok(());
        }
        Err(match &self.recording.cut {
            Some(cut) => format!("The trace breaks off here. {cut}"),
            None => "This is the end. Home goes back to the start.".to_owned(),
        })
    }

    pub fn play(&mut self) -> Answer {
        if self.clock.playing.take().is_none() {
            self.make_room()?;
            (self.clock.playing, self.clock.wanted) = (Some(Tick::NEVER), None);
        }
        Ok(())
    }

    /// One picture's worth of play, which the end or a breakpoint stops. Says which breakpoint.
    pub fn play_on(&mut self) -> Option<String> {
        let (stop, now, stride) = (self.clock.playing?, self.tick(), self.clock.stride());
        self.recording.load_through(now + stride);
        let next = (now + stride).min(stop).min(self.timeline().last());
        let hit = self.break_within(now + Ticks::ONE, next, Way::On);
        if hit.is_none() {
            self.show(next, self.frame().watched);
            if next >= stop || (self.recording.is_loaded() && next == self.timeline().last()) {
                self.clock.playing = None;
            }
        }
        hit
    }

    /// Goes to the first or last hit of a breakpoint on these ticks, and says which.
    fn break_within(&mut self, first: Tick, last: Tick, way: Way) -> Option<String> {
        if self.breakpoints.is_empty() {
            return None;
        }
        let mut hits = Breakpoint::hits(&self.breakpoints, &self.recording.timeline, first..=last);
        let hit = if way == Way::On { hits.next() } else { hits.next_back() }?;
        let (tick, enemy, news) =
            (hit.tick, hit.enemy, format!("Stopped by `{}`.", hit.breakpoint));
        drop(hits);
        self.jump(tick, enemy);
        Some(news)
    }

    pub fn go_to_breakpoint(&mut self, way: Way) -> Result<String, String> {
        if self.breakpoints.is_empty() {
            return Err("There is no breakpoint: b sets one.".to_owned());
        }
        let now = self.tick();
        let hit = match way {
            Way::On => self.break_within(now + Ticks::ONE, self.timeline().last(), way),
            Way::Back => {
                now.0.checked_sub(1).and_then(|last| self.break_within(Tick(0), Tick(last), way))
            }
        };
        hit.ok_or_else(|| self.none_found("No breakpoint is hit", way))
    }

    /// Says when it is next hit.
    pub fn set_breakpoint(&mut self, breakpoint: Breakpoint) -> String {
        let (one, timeline) = (std::slice::from_ref(&breakpoint), self.timeline());
        let next =
            Breakpoint::hits(one, timeline, self.tick() + Ticks::ONE..=timeline.last()).next();
        let news = match next.map(|hit| hit.tick) {
            Some(tick) => {
                format!("`{breakpoint}` is next hit at {tick}. Play stops there, and c goes there.")
            }
            None => format!("`{breakpoint}` is set, but nothing ahead matches it. C looks back."),
        };
        self.breakpoints.retain(|other| *other != breakpoint);
        self.breakpoints.push(breakpoint);
        news
    }

    /// Goes to the tick that was asked for, once that is loaded, and says whether it has.
    pub fn reach_wanted(&mut self) -> bool {
        let is_ready =
            |tick: &mut Tick| self.recording.is_loaded() || *tick <= self.recording.timeline.last();
        let Some(tick) = self.clock.wanted.take_if(is_ready) else { return false };
        self.show(tick, self.frame().watched);
        true
    }

    /// Why the trace cannot be played again, or where it breaks off.
    pub fn flaw(&self) -> Option<String> {
        let (Recording { refusal, cut, .. }, last) = (&self.recording, self.timeline().last());
        let refusal = refusal.as_ref().map(|why| format!("Its events are all shown, but this trace cannot be played again or taken over: {why}."));
        refusal.or_else(|| {
            cut.as_ref().map(|cut| format!("It is shown as far as tick {}. {cut}", last.0))
        })
    }

    pub fn go_to_switch(&mut self, way: Way) -> Answer {
        let (id, life) = self.frame().watched.zip(self.life()).ok_or("No enemy is picked.")?;
        let mut ticks = life.switches.iter().map(|switch| switch.tick);
        let found = match way {
            Way::On => ticks.find(|tick| *tick > self.tick()),
            Way::Back => ticks.rfind(|tick| *tick < self.tick()),
        };
        self.jump(
            found.ok_or_else(|| self.none_found(&format!("{id} makes no switch"), way))?,
            None,
        );
        Ok(())
    }

    /// Asked again, it goes on to the one before: an earlier tick, or a lower id on the same one.
    pub fn go_to_switch_away(&mut self, player: PlayerId) -> Answer {
        let now = self.tick();
        let lives = self.timeline().lives().iter();
        let switches = lives.flat_map(|(id, life)| {
            let left = life
                .switches
                .iter()
                .filter(move |switch| switch.previous == Some(player) && switch.tick <= now);
            left.map(move |switch| (switch.tick, *id))
        });
        let here = switches
            .clone()
            .find(|switch| (switch.0, Some(switch.1)) == (now, self.frame().watched));
        let found = switches.filter(|switch| here.is_none_or(|here| *switch < here)).max();
        let (tick, id) = found
            .ok_or(format!("No enemy leaves {player} before this. p picks another player."))?;
        self.jump(tick, Some(id));
        Ok(())
    }

    fn none_found(&self, what: &str, way: Way) -> String {
        match way {
            Way::Back => format!("{what} before this."),
            Way::On if self.recording.is_loaded() => format!("{what} after this."),
            Way::On => format!("{what} in what has been loaded so far."),
        }
    }
}
