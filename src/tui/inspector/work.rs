//! What goes on between keys: loading, judging, comparing, and watching the content folder.

use skyholm_core::{Tick, Ticks};
use skyholm_lab::Mark;
use skyholm_protocol::decision_trace::DecisionTrace;

use super::{Inspector, Layer, Page};

/// A search older than this has nothing to do with where the enemy now stands.
const STALE_SEARCH: Ticks = Ticks(100);

impl Inspector {
    pub fn has_work(&self) -> bool {
        !self.recording.is_loaded()
            || self.clock.wanted.is_some()
            || self.checklist.as_ref().is_some_and(|checklist| !checklist.is_done())
            || self.branches.is_comparing()
    }

    /// A little of whatever is left, so that no key has long to wait.
    pub fn work(&mut self) {
        let had_flaw = self.recording.refusal.is_some() || self.recording.cut.is_some();
        self.recording.load_through(self.reel().end());
        if let Some(checklist) = &mut self.checklist {
            checklist.work(&self.recording.reel);
        }
        if let Some(news) = self.branches.compare(&self.recording) {
            self.say(news);
        }
        let is_ready =
            |tick: &mut Tick| self.recording.is_loaded() || *tick <= self.recording.reel.last();
        if let Some(tick) = self.clock.wanted.take_if(is_ready) {
            self.show(tick, self.frame().watched);
            self.recall();
        }
        if !had_flaw {
            self.tell_of_flaws();
        }
    }

    pub(super) fn tell_of_flaws(&mut self) {
        let last = self.reel().last();
        let refusal = self.recording.refusal.as_ref().map(|why| {
            format!("Its events are all shown, but this trace cannot be played again or taken over: {why}.")
        });
        let cut = self
            .recording
            .cut
            .as_ref()
            .map(|cut| format!("It is shown as far as tick {}. {cut}", last.0));
        self.notice = refusal.or(cut).map(Err).or(self.notice.take());
    }

    /// Fetches what the watched enemy last did of the things that it does not do on every tick.
    pub(super) fn recall(&mut self) {
        if self.layers.contains(&Layer::Places) {
            let known = self.search.take();
            let found = self.latest(Mark::Search, known, |account| !account.places.is_empty());
            self.search = found.filter(|(tick, _)| self.tick().since(*tick) <= STALE_SEARCH);
        }
        if self.page == Page::Stack {
            let known = self.choice.take();
            self.choice = self.latest(Mark::Attack, known, |account| !account.choices.is_empty());
        }
    }

    /// This tick's account if it will do, or else that of the last such mark.
    fn latest(
        &self,
        mark: Mark,
        known: Option<(Tick, DecisionTrace)>,
        will_do: fn(&DecisionTrace) -> bool,
    ) -> Option<(Tick, DecisionTrace)> {
        let account = self.frame().account.as_ref()?;
        if will_do(account) {
            return Some((self.tick(), account.clone()));
        }
        let tick = self.life()?.last_mark(mark, self.tick())?;
        let known = known.filter(|(then, trace)| (*then, trace.enemy) == (tick, account.enemy));
        known.or_else(|| Some((tick, self.reel().account_at(account.enemy, tick)?)))
    }
}
