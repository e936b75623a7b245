//! An enemy's state as anyone can see it: words for the list, and a marker for the map.

use skyholm_content::Role;
use skyholm_core::PlayerId;
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::view::SeenEnemy;

use crate::tui::play::state::Play;
use crate::tui::shared::{text, wording};

/// Whom an enemy in sight is plainly after.
pub fn target_of(play: &Play, enemy: &SeenEnemy) -> Option<PlayerId> {
    let aimed_at = enemy.aiming.map(|(target, _)| target);
    aimed_at.or_else(|| play.scene().journal.targets.get(&enemy.id).copied())
}

/// At most twelve columns, with the player that the words lead up to.
pub fn words(play: &Play, enemy: &SeenEnemy) -> (&'static str, Option<PlayerId>) {
    let (word, target) = (enemy.demeanour.word(), target_of(play, enemy));
    let role = play.view().ride_of(enemy.id).map(|(_, role)| role);
    match enemy.demeanour {
        Demeanour::Ramming => (word, target),
        Demeanour::Inhaling => ("will scream", None),
        Demeanour::Screaming => (word, None),
        _ if enemy.fooled_by.is_some() => ("fooled by", enemy.fooled_by),
        _ if enemy.aiming.is_some() => ("aiming at", target),

        Demeanour::Stunned => (word, None),
        _ if role == Some(Role::Driver) => ("driving", target),
        _ if role == Some(Role::Gunner) => ("gunning", target),
        _ if role.is_some() => ("riding", target),
        Demeanour::Advancing if target.is_some() => ("after", target),
        Demeanour::Suppressing if target.is_some() => ("pinning", target),
        Demeanour::Fighting | Demeanour::Stalking => (word, target),
        _ => (word, None),
    }
}

/// The sign of its state if that says more than whom it is after, and else that player's number.
pub fn marker(play: &Play, enemy: &SeenEnemy) -> (char, Option<PlayerId>) {
    let sign = match enemy.demeanour {
        Demeanour::Inhaling | Demeanour::Screaming => Some('!'),
        _ if enemy.fooled_by.is_some() => Some('Y'),
        _ if enemy.aiming.is_some() => None,
        Demeanour::Asleep => Some('z'),
        Demeanour::Searching => Some('?'),

        Demeanour::Fleeing => Some('«'),
        Demeanour::Hiding | Demeanour::Cowering | Demeanour::Lurking | Demeanour::Burrowing => {
            Some('_')
        }
        Demeanour::Shielding | Demeanour::Raising => Some('+'),
        Demeanour::Stunned => Some('*'),
        _ if enemy.is_unaware || play.shows_senses => Some(wording::arrow(enemy.facing)),
        Demeanour::Alert => Some('?'),
        _ => None,
    };
    match (sign, target_of(play, enemy)) {
        (None, Some(player)) => (text::digit(player), Some(player)),
        (sign, _) => (sign.unwrap_or('.'), None),
    }
}
