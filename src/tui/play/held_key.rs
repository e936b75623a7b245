//! A key that is held down plays on only until something would stop a standing order.
//!
//! A terminal tells of no release, so a key counts as held while it keeps coming quickly.

use std::time::{Duration, Instant};

use skyholm_seats::{Role, Stop, Vigil};

use crate::tui::session::Session;
use crate::tui::shared::action::Action;
use crate::tui::shared::wording;

/// Keyboards repeat faster than this, and fingers slower.
const REPEAT: Duration = Duration::from_millis(110);
/// The first repeat comes within this long of the press, and cannot be told from a second tap.
const FIRST_REPEAT: Duration = Duration::from_millis(750);

/// So many quick comings in a row may still be typed, as when each seat takes the same step.
const BURST: u32 = 3;

pub struct HeldKey {
    action: Action,
    last_came: Instant,
    vigil: Vigil,
    /// What has happened since it went down.
    stop: Option<Stop>,
    /// The quick comings in a row so far.
    repeats: u32,
    /// It has been seen to leave a standing order, whose end is then a stop too.
    gave_order: bool,
}

pub enum Verdict {
    Play,
    /// The order that the key gave is still being carried out.
    Ignore,
    Refuse(String),
}

impl HeldKey {
    /// Takes in a key that would play a beat.
    pub fn judge(
        held: &mut Option<Self>,
        session: &Session,
        action: Action,
        now: Instant,
    ) -> Verdict {
        let (content, view) = (session.content(), session.view());
        let gap = |key: &Self| now.saturating_duration_since(key.last_came);
        held.take_if(|key| {
            key.action != action
                || gap(key) > if key.repeats > BURST { REPEAT } else { FIRST_REPEAT }
        });
        let Some(key) = held else {
            let vigil = session.focus().map(|me| Vigil::begin(content, view, me));
            *held = vigil.map(|vigil| Self {
                action,
                last_came: now,
                vigil,
                stop: None,
                repeats: 0,
                gave_order: false,
            });
            return Verdict::Play;
        };
        let is_repeat = gap(key) <= REPEAT;
        // A second slow tap is a finger's, so what it has seen is no longer news.
        if !is_repeat && (key.stop.is_some() || key.gave_order) {
            *held = None;
            return Self::judge(held, session, action, now);
        }
        (key.last_came, key.repeats) =
            (now, if is_repeat { key.repeats.saturating_add(1) } else { 0 });
        let is_ordered = |id| matches!(session.scene().role_of(id), Some(Role::Ordered(_)));
        let is_under_way =
            session.deciding().is_none() && session.my_seats().into_iter().any(is_ordered);
        key.stop = key.stop.or(key.vigil.stop(content, view));
        key.gave_order |= is_repeat && is_under_way;
        match key.stop {
            Some(stop) if key.repeats > BURST => Verdict::Refuse(refusal(session, stop)),
            _ if is_repeat && is_under_way => Verdict::Ignore,
            None if key.gave_order && key.repeats > BURST => {
                Verdict::Refuse(refusal(session, Stop::Done))
            }
            _ => Verdict::Play,
        }
    }
}

fn refusal(session: &Session, stop: Stop) -> String {
    let why = match stop {
        Stop::Marked => Some("your cell is marked".to_owned()),
        _ => wording::stop(session.content(), stop),
    };
    format!("Stopped{}. Let go of the key.", why.map(|why| format!(": {why}")).unwrap_or_default())
}
