//! Watching for what stops a standing order, on behalf of a key that repeats.

use skyholm_content::Content;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::view::PartyView;

use crate::movement;
use crate::order::{AlarmTracker, Stop, WOUND};

/// How things stood when a key went down.
pub struct Vigil {
    me: PlayerBody,
    alarms: AlarmTracker,
    was_unnoticed: bool,
}

impl Vigil {
    pub fn begin(content: &Content, view: &PartyView, me: &PlayerBody) -> Self {
        let mut alarms = AlarmTracker::default();
        alarms.look(content, view);
        Self { me: me.clone(), alarms, was_unnoticed: view.is_unnoticed() }
    }

    /// Unlike an order, a key takes no sidestep by itself, so every mark stops it.
    pub fn stop(&mut self, content: &Content, view: &PartyView) -> Option<Stop> {
        let news = self.alarms.look(content, view).alarm;
        let me = view.player(self.me.id)?;
        let is_marked =
            view.soonest_harm(me.at).is_some() || movement::imminent_pin(view, me).is_some();
        let causes = [
            (is_marked, Stop::Marked),
            (
                self.me.health - me.health >= me.max_health * WOUND
                    || me.is_standing() != self.me.is_standing(),
                Stop::Wounded,
            ),
            (self.was_unnoticed && !view.is_unnoticed(), Stop::Noticed),
        ];
        news.or(causes.into_iter().find(|(holds, _)| *holds).map(|(_, stop)| stop))
    }
}
