//! What the party does, and how the stage answers. The party always knows of these.

use skyholm_content::ErrandKind;
use skyholm_core::{ActorId, PlayerId};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{Deed, EventKind, Outcome};
use skyholm_protocol::view::{Beacon, BeaconState};
use skyholm_seats::Tone;

use super::LogLine;
use crate::tui::shared::wording;

pub fn of_party(event_kind: &EventKind) -> LogLine {
    Some(match event_kind {
        EventKind::Deed { id, deed } => (Tone::Routine, of_deed(*id, *deed)?),
        EventKind::Refused { id, why } => (Tone::Routine, format!("{id} loses the beat: {why}.")),
        EventKind::Status {
            id: ActorId::Player(id),
            status: status @ (Status::Rooted | Status::Slowed | Status::Stunned),
            ..
        } => (Tone::Danger, format!("{id} is {status}.")),
        EventKind::Ability { id, name, .. } => (Tone::Routine, format!("{id} uses {name}.")),
        EventKind::Heal { id, by, amount } if id != by => {
            (Tone::Good, format!("{by} heals {id} for {}.", wording::points(*amount)))
        }
        EventKind::Decoy { id, .. } => (Tone::Good, format!("{id} throws a decoy.")),
        EventKind::Relic { id, name, on: None } => {
            (Tone::Good, format!("{id}'s {name} takes effect."))
        }
        EventKind::Wield { id, name } => (Tone::Routine, format!("{id} takes up the {name}.")),
        EventKind::Cache { id, .. } => (Tone::Good, format!("{id} opens a cache.")),
        EventKind::Vault { id, quiet: true, .. } => {
            (Tone::Good, format!("{id} robs a vault unnoticed: a prize and an upgrade for all."))
        }
        EventKind::Vault { id, .. } => {
            (Tone::Good, format!("{id} opens a vault: a prize for all."))
        }
        EventKind::Errand { kind, .. } => {
            let news = match kind {
                ErrandKind::Ember => "The ember is taken. It hums, and enemies can hear it.",
                ErrandKind::Braziers => "A brazier flares, and is heard far off.",
                ErrandKind::Hunt => "The keyholder is gone, and the party has its key.",
            };
            (Tone::Turn, news.to_owned())
        }
        EventKind::Offer { id, .. } => (Tone::Good, format!("{id} has an upgrade to choose.")),
        EventKind::Upgrade { id, name, .. } => (Tone::Good, format!("{id} takes {name}.")),
        EventKind::Down { id } => (Tone::Danger, format!("{id} is down!")),
        EventKind::Revive { id, by } => (Tone::Good, format!("{by} revives {id}.")),
        EventKind::Stage { number, name, .. } => (Tone::Good, format!("Stage {number}: {name}.")),
        EventKind::Outcome { outcome: Outcome::Won } => {
            (Tone::Good, "The last beacon burns.".to_owned())
        }
        EventKind::Outcome { outcome: Outcome::Lost } => {
            (Tone::Danger, "The party has fallen.".to_owned())
        }
        _ => return None,
    })
}

fn of_deed(id: PlayerId, deed: Deed) -> Option<String> {
    let does = match deed {
        Deed::Reload => "reloads",
        Deed::WindUp => "takes aim",
        Deed::Revive => "kneels to revive an ally",
        Deed::LightBeacon => "sets to lighting the beacon",
        Deed::BrokeOff => "breaks off",
        Deed::SilentStrike => "strikes without a sound",
        Deed::Stand => "is no longer sneaking",
        Deed::Melee | Deed::Reloaded | Deed::Brace | Deed::Sneak => return None,
    };
    Some(format!("{id} {does}."))
}

pub fn of_beacon(was: Beacon, is: Beacon) -> LogLine {
    let text = match (is.state, is.blocked) {
        (_, Some(blockade))
            if was.blocked.map(|earlier| earlier.passage) != Some(blockade.passage) =>
        {
            if blockade.passage {
                "The encounter is blocked. The beacon offers passage to the boss."
            } else {
                "The encounter is blocked. The boss can be fought from the XX mark."
            }
        }
        (state, _) if state == was.state => return None,
        (BeaconState::Dark, _) => return None,
        (BeaconState::Lit, _) => "The beacon blazes, and calls its guardian.",
        (BeaconState::Guarded, _) => "The ground shakes. The boss has come.",
        (BeaconState::Charging, _) => {
            "The boss has fallen. Hold the ring until the beacon is charged."
        }
        (BeaconState::Open, _) if was.state == BeaconState::Charging => {
            "The beacon is charged, and will carry you on."
        }
        (BeaconState::Open, _) => "The boss has fallen. The beacon will carry you on.",
    };
    Some((if is.state == BeaconState::Open { Tone::Good } else { Tone::Danger }, text.to_owned()))
}
