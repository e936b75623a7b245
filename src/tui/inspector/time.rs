//! Moving through the run: steps, play, jumps and breakpoints.

use std::time::Duration;

use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_lab::Breakpoint;

use super::{Answer, Inspector, Way};

/// How each speed is shown, how long a picture stays, and the ticks from one to the next.
const SPEEDS: [(&str, u64, u32); 8] = [
    ("0.1×", 1000, 1),
    ("0.25×", 400, 1),
    ("0.5×", 200, 1),
    ("1×", 100, 1),
    ("2×", 50, 1),
    ("4×", 50, 2),
    ("8×", 50, 4),
    ("32×", 50, 16),
];
const REAL_TIME: usize = 3;
/// A place this little beyond what is loaded is loaded at once. A further one is waited for.
const AT_HAND: Ticks = Ticks(100);
/// How much more of a run with no end is planned whenever its end is passed.
const EXTENSION: Ticks = Ticks(300);

pub struct Clock {
    speed: usize,
    /// While playing: the tick at which it stops.
    pub playing: Option<Tick>,
    /// Where it is to go once that is loaded.
    pub wanted: Option<Tick>,
    /// The run can be played on past its end.
    pub is_open_ended: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: REAL_TIME, playing: None, wanted: None, is_open_ended: false }
    }
}

impl Clock {
    pub fn speed(&self) -> &'static str {
        SPEEDS[self.speed].0
    }

    pub fn interval(&self) -> Duration {
        Duration::from_millis(SPEEDS[self.speed].1)
    }

    pub fn change_speed(&mut self, way: Way) {
        self.speed = self.speed.saturating_add_signed(way.sign()).min(SPEEDS.len() - 1);
    }
}

impl Inspector {
    pub(super) fn go_to(&mut self, tick: Tick) {
        (self.clock.playing, self.clock.wanted) = (None, None);
        let loaded = self.reel().last();
        if tick.min(self.recording.horizon()) <= loaded + AT_HAND {
            self.recording.load_through(tick.min(loaded + AT_HAND));
        }
        if tick > self.reel().last() && !self.recording.is_loaded() {
            self.clock.wanted = Some(tick);
        } else {
            self.show(tick, self.frame().watched);
        }
    }

    fn jump(&mut self, tick: Tick, enemy: Option<EnemyId>) {
        (self.clock.playing, self.clock.wanted) = (None, None);
        self.show(tick, enemy.or(self.frame().watched));
    }

    pub(super) fn step(&mut self, ticks: i32) -> Answer {
        if ticks > 0 {
            self.make_room()?;
        }
        self.go_to(Tick(self.tick().0.saturating_add_signed(ticks)));
        Ok(())
    }

    /// Refuses at the end of a run that cannot go on.
    fn make_room(&mut self) -> Answer {
        if !self.recording.is_loaded() || self.tick() < self.reel().last() {
            return Ok(());
        }
        if self.clock.is_open_ended {
            self.recording.extend(self.reel().end() + EXTENSION);
            return Ok(());
        }
        Err(match &self.recording.cut {
            Some(cut) => format!("The trace breaks off here. {cut}"),
            None => "This is the end. Home goes back to the start.".to_owned(),
        })
    }

    pub(super) fn play(&mut self) -> Answer {
        if self.clock.playing.take().is_none() {
            self.make_room()?;
            (self.clock.playing, self.clock.wanted) = (Some(Tick::NEVER), None);
        }
        Ok(())
    }

    /// One picture's worth of play, which a breakpoint or the end stops.
    pub fn play_on(&mut self) {
        let Some(stop) = self.clock.playing else { return };
        let (now, stride) = (self.tick(), Ticks(SPEEDS[self.clock.speed].2));
        self.recording.load_through(now + stride);
        let next = (now + stride).min(stop).min(self.reel().last());
        if self.breakpoints.is_empty() || !self.break_within(now + Ticks::ONE, next, Way::On) {
            self.show(next, self.frame().watched);
            if next >= stop || (self.recording.is_loaded() && next == self.reel().last()) {
                self.clock.playing = None;
            }
        }
        self.recall();
    }

    /// Goes to the first or last hit of a breakpoint on these ticks, and says whether there was one.
    fn break_within(&mut self, first: Tick, last: Tick, way: Way) -> bool {
        let mut hits = Breakpoint::hits(&self.breakpoints, &self.recording.reel, first..=last);
        let hit = if way == Way::On { hits.next() } else { hits.next_back() };
        let found = hit.map(|hit| (hit.tick, hit.enemy, hit.breakpoint.to_string()));
        drop(hits);
        let Some((tick, enemy, breakpoint)) = found else { return false };
        self.jump(tick, enemy);
        self.say(format!("Stopped by `{breakpoint}`."));
        true
    }

    pub(super) fn go_to_breakpoint(&mut self, way: Way) -> Answer {
        if self.breakpoints.is_empty() {
            return Err("There is no breakpoint: b sets one.".to_owned());
        }
        let (now, reel) = (self.tick(), self.reel());
        let is_found = match way {
            Way::On => self.break_within(now + Ticks::ONE, reel.last(), way),
            Way::Back => now.0 > 0 && self.break_within(Tick(0), Tick(now.0 - 1), way),
        };
        is_found.then_some(()).ok_or_else(|| self.none_found("No breakpoint is hit", way))
    }

    pub(super) fn go_to_switch(&mut self, way: Way) -> Answer {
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
    pub(super) fn go_to_deserter(&mut self) -> Answer {
        let (player, now) = (self.player, self.tick());
        let lives = self.reel().lives().iter();
        let desertions = lives.flat_map(|(id, life)| {
            let left = life
                .switches
                .iter()
                .filter(move |switch| switch.previous == Some(player) && switch.tick <= now);
            left.map(move |switch| (switch.tick, *id))
        });
        let here = desertions.clone().find(|desertion| (desertion.0, Some(desertion.1)) == (now, self.frame().watched));
        let found = desertions.filter(|desertion| here.is_none_or(|here| *desertion < here)).max();
        let (tick, id) = found
            .ok_or(format!("No enemy leaves {player} before this. p picks another player."))?;
        self.jump(tick, Some(id));
        Ok(())
    }

    pub(super) fn go_to_parting(&mut self) -> Answer {
        let verdict =
            self.branches.verdict.as_ref().ok_or("No experiment has changed a decision yet.")?;
        self.jump(verdict.tick, verdict.enemy);
        self.turn_to(super::Page::Checks);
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
