//! Puts a recorded selection into words. Nothing here is worked out afresh.

use std::collections::BTreeMap;
use std::path::Path;

use skyholm_content::InputError;
use skyholm_core::{EnemyId, PlayerId, Tick, Ticks};
use skyholm_formats::{LineKind, TraceReader};
use skyholm_game::Game;
use skyholm_protocol::decision::{
    Candidate, Channel, Components, Evidence, Firing, Ineligible, Reason, Relay, Selection, Sensor,
};
use skyholm_protocol::event::EventKind;

use super::salvage::{self, Salvaged};
use crate::ballot::{Ballot, Entry, Part};

/// Every enemy's latest record of every player.
pub(super) type Records = BTreeMap<(EnemyId, PlayerId), Evidence>;

/// The lines that explain an enemy's last change of target at or before `until`, and where the
/// trace breaks off if that is sooner.
pub fn why(
    path: &Path,
    enemy: EnemyId,
    until: Tick,
) -> Result<(Vec<String>, Option<InputError>), InputError> {
    let mut trace = TraceReader::open(path)?;
    let (mut records, mut answer, mut arrived, mut last) = (Records::new(), None, None, Tick(0));
    let cut = loop {
        let is_known = answer.is_some() || arrived.is_some();
        let line = match trace.next_line() {
            Ok(Some(line)) if line.tick <= until || !is_known => line,
            Ok(Some(_)) => {
                last = until;
                break None;
            }
            Ok(None) => break None,
            Err(error) if is_known => break Some(error),
            Err(error) => return Err(error),
        };
        last = line.tick;
        if line.kind() == LineKind::State
            && let Ok(start) = trace.checked_start(&line)
        {
            let own =
                earlier_switches(&start.game).find(|(tick, id, _)| *id == enemy && *tick <= until);
            answer = own.map(|(tick, _, switch)| {
                [vec![sentence(enemy, tick, &switch)], table(&switch)].concat()
            });
        }
        if !["spawn", "evidence", "select"].contains(&line.name.as_str()) {
            continue;
        }
        let Some(Salvaged { event, foreign }) = salvage::read(&line.text) else { continue };
        match event.kind {
            EventKind::Spawn { id, .. } if id == enemy.into() => {
                arrived = arrived.or(Some(line.tick));
            }
            EventKind::Evidence { id, of, evidence, .. } => _ = records.insert((id, of), evidence),
            EventKind::Select { id, selection } if id == enemy && selection.is_switch() => {
                let sentence =
                    describe_selection(enemy, line.tick, &selection, foreign.as_deref(), &records);
                answer = Some([vec![sentence], table(&selection)].concat());
            }
            _ => {}
        }
    };
    let until = if until == Tick::NEVER { until } else { until.min(last) };
    let answer = answer.or_else(|| Some(vec![undecided(enemy, arrived?, until)]));
    let missing = || InputError::new(path, format!("there is no {enemy} in this trace"));
    Ok((answer.ok_or_else(missing)?, cut))
}

/// A run that begins from a save has only the minds' own records of what came before.
pub(super) fn earlier_switches(game: &Game) -> impl Iterator<Item = (Tick, EnemyId, Selection)> {
    let enemies = game.inspect().enemies.into_iter();
    enemies.filter_map(|enemy| {
        enemy.mind.last_switch.map(|(tick, switch)| (tick, enemy.body.id, switch))
    })
}

pub(super) fn undecided(enemy: EnemyId, arrived: Tick, until: Tick) -> String {
    let (state, comes) =
        if arrived > until { ("not arrived", "arrives") } else { ("chosen no target", "arrived") };
    let by = if until == Tick::NEVER { "the end".to_owned() } else { until.to_string() };
    format!("{enemy} had {state} by {by}; it {comes} at {arrived}.")
}

/// Why `enemy` made this selection, and how it knew of its target.
pub fn sentence(enemy: EnemyId, tick: Tick, selection: &Selection) -> String {
    describe_selection(enemy, tick, selection, None, &Records::new())
}

/// With `records`, the chain goes back beyond the last teller.
/// A `foreign` reason is quoted as it stands.
pub(super) fn describe_selection(
    enemy: EnemyId,
    tick: Tick,
    selection: &Selection,
    foreign: Option<&str>,
    records: &Records,
) -> String {
    let choice = match (selection.previous, selection.target) {
        (Some(old), Some(new)) if old == new => format!("kept {new}"),
        (Some(old), Some(new)) => format!("turned from {old} to {new}"),
        (Some(old), None) => format!("gave up {old}"),
        (None, Some(new)) => format!("chose {new}"),
        (None, None) => "chose nobody".to_owned(),
    };
    let chain = selection.target.zip(selection.evidence);
    let chain = chain.map(|(target, evidence)| chain_of(enemy, target, evidence, records));
    let cause =
        foreign.map_or_else(|| cause(selection), |word| format!("the reason recorded is `{word}`"));
    format!("{enemy} {choice} at {tick}: {cause}.{}", chain.unwrap_or_default())
}

/// What decided it, as a clause.
pub fn cause(selection: &Selection) -> String {
    let verdict = Ballot::of(selection).verdict;
    let named = |id: Option<PlayerId>| id.map_or("nobody".to_owned(), |id| id.to_string());
    let candidate = |id: Option<PlayerId>| selection.candidate(id?);

    let (new, old) = (named(selection.target), named(selection.previous));

    match selection.reason {
        Reason::First => {
            let only = || format!("{new} was the only eligible player that it knew of");
            format!("it had no target, and {}", verdict.unwrap_or_else(only))
        }
        Reason::Kept => verdict.unwrap_or_else(|| "it knew of no other eligible player".to_owned()),
        Reason::Outscored => verdict.unwrap_or_else(|| format!("{new} outscored {old}")),
        Reason::RangeThreat | Reason::RangeFarThreat | Reason::MeleeThreat => {
            selection.firing.map_or_else(|| format!("{new} reached a damage threshold"), threat)
        }
        Reason::Taunt => format!("{new} taunted it"),
        Reason::Script => format!("a script named {new}"),
        Reason::Blocked => format!("{new} blocked its way"),
        Reason::PursuitLimit => {
            format!("its chase of {old} reached the pursuit limit{}", then(verdict))
        }
        Reason::Ineligible | Reason::None => {
            match (candidate(selection.previous).and_then(|old| old.cause), selection.target) {
                (Some(cause), _) => format!("{old} {}{}", ineligibility(cause), then(verdict)),
                (None, Some(_)) => format!("{old} was no longer eligible"),
                (None, None) => "there was nobody that it could choose".to_owned(),
            }
        }
    }
}

fn then(verdict: Option<String>) -> String {
    verdict.map_or_else(String::new, |verdict| format!(", and then {verdict}"))
}

fn threat(Firing { source, amount, threshold, span, kind, distance, .. }: Firing) -> String {
    let time = if span == Ticks::ZERO { "at once".to_owned() } else { format!("in {span}") };
    let threshold = threshold.points();
    format!("{source} dealt {amount} {kind} damage {time} from {distance} (threshold {threshold})")
}

pub fn ineligibility(cause: Ineligible) -> &'static str {
    match cause {
        Ineligible::Downed => "was downed",
        Ineligible::Gone => "was gone",
        Ineligible::Forgotten => "was forgotten",
        Ineligible::Cloaked => "was cloaked",
        Ineligible::OutsideDomain => "was outside its domain",
        Ineligible::ChaseBarred => "was out of reach, with the chase barred",
        Ineligible::NoRoute => "could not be reached by any route",
    }
}

/// How `enemy` came by this record.
pub(super) fn source_of(enemy: EnemyId, target: PlayerId, evidence: Evidence) -> String {
    chain_of(enemy, target, evidence, &Records::new()).trim_start().to_owned()
}

/// Follows the record back from teller to teller, as far as they still hold that observation.
fn chain_of(enemy: EnemyId, target: PlayerId, evidence: Evidence, records: &Records) -> String {
    let earlier = |relay: &Relay| {
        let theirs = records.get(&(relay.by, target))?;
        let same = (theirs.observer, theirs.observed) == (evidence.observer, evidence.observed);
        theirs.relay.filter(|_| same)
    };
    let hops = std::iter::successors(evidence.relay, earlier).take(records.len() + 1);
    let hops: Vec<String> = hops.map(describe_relay).collect();
    let observer =
        if evidence.observer == enemy { "It".to_owned() } else { evidence.observer.to_string() };
    let sensed = match evidence.origin {
        Sensor::Vision => "saw",
        Sensor::Hearing => "heard",
        Sensor::Decoy => "took a decoy for",
        Sensor::Damage => "was hit by",
        Sensor::Script | Sensor::Ally => "was told of",
        Sensor::SixthSense => "sensed",
    };
    let origin = format!("{observer} {sensed} {target} at {}", evidence.observed);
    if hops.is_empty() {
        return format!(" {origin}.");
    }
    format!(" It knew of {target} through {}; {origin}.", hops.join(", passed on from "))
}

fn describe_relay(Relay { by, channel, told }: Relay) -> String {
    let how = match channel {
        Channel::Squad => "squad report",
        Channel::Scream => "scream",
        Channel::Ambient => "ambient exchange",
    };
    format!("{by}'s {how} at {told}")
}

fn table(selection: &Selection) -> Vec<String> {
    let row = |candidate: &Candidate| {
        let mark = if selection.target == Some(candidate.id) { '>' } else { ' ' };
        let plain = if candidate.eligible { "eligible" } else { "ineligible" };
        let eligible = candidate.cause.map_or(plain, Ineligible::word);
        let Candidate { id, score, components, .. } = candidate;
        let row = format!("{mark} {id:<3} {eligible:<14} score {score:.3}{}", parts(components));
        std::iter::once(row).chain(terms(candidate))
    };
    selection.candidates.iter().flat_map(row).collect()
}

/// The score as a sum.
fn terms(candidate: &Candidate) -> Option<String> {
    let parts = Entry::of(candidate, None).parts;
    let told = |part: &Part| format!("{:+.3} {}", part.adds, part.term.label().1);
    let terms: Vec<_> = parts.iter().filter(|part| part.adds.abs() >= 0.0005).map(told).collect();
    matches!(candidate.components, Components::Utility(_))
        .then(|| format!("      = {}", terms.join(", ")))
        .filter(|_| !terms.is_empty())
}

/// `text`, with each enemy's id replaced by its name, if it has one.
pub fn with_names(text: &str, name: impl Fn(EnemyId) -> Option<String>) -> String {
    let named = |piece: &str| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let id = word.strip_prefix('E').and_then(|number| number.parse().ok()).map(EnemyId);
        id.and_then(&name).map_or_else(|| piece.to_owned(), |name| name + &piece[word.len()..])
    };
    text.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(named).collect()
}

fn parts(components: &Components) -> String {
    match components {
        Components::Utility(parts) => format!(
            "  stickiness {:.3}  priority {:.3}  desirability {:.3}  ({}, ledger {}, evidence {} old)",
            parts.stickiness,
            parts.priority,
            parts.desirability,
            parts.distance,
            parts.ledger,
            parts.evidence_age
        ),
        Components::Nearest { distance } => format!("  distance {distance}"),
        Components::DamageTable { damage, support } => {
            format!("  damage {damage}  support {support}")
        }
        Components::Unscored => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use skyholm_content::{DamageKind, Module};
    use skyholm_core::{Cell, Hp, Metres};
    use skyholm_protocol::decision::ThreatOutcome;

    use super::*;

    const P2: PlayerId = PlayerId(2);

    fn heard_from(by: u32, channel: Channel, told: u32) -> Evidence {
        let relay = Some(Relay { by: EnemyId(by), channel, told: Tick(told) });
        Evidence {
            at: Cell::new(0, 0),
            observed: Tick(85),
            observer: EnemyId(4),
            origin: Sensor::Vision,
            relay,
        }
    }

    fn switch(reason: Reason) -> Selection {
        let (target, previous) = (Some(P2), Some(PlayerId(1)));
        Selection {
            target,
            previous,
            reason,
            hold_left: Ticks::ZERO,
            margin: 0.0,
            candidates: Vec::new(),
            firing: None,
            evidence: None,
        }
    }

    #[test]
    fn a_threat_is_told_with_its_figures_and_its_chain() {
        let firing = Firing {
            module: Module::Range,
            source: P2,
            amount: Hp::try_from(3.0).unwrap(),
            threshold: Hp::try_from(2.0).unwrap(),
            outcome: ThreatOutcome::Override,
            span: Ticks(8),
            kind: DamageKind::Bullet,
            distance: Metres(14.0),
        };
        let evidence = Some(heard_from(4, Channel::Scream, 91));
        let selection = Selection { firing: Some(firing), evidence, ..switch(Reason::RangeThreat) };
        assert_eq!(
            sentence(EnemyId(7), Tick(123), &selection),
            "E7 turned from P1 to P2 at 12.3 s: P2 dealt 3.0 bullet damage in 0.8 s from 14 m \
             (threshold 2). It knew of P2 through E4's scream at 9.1 s; E4 saw P2 at 8.5 s."
        );
    }

    #[test]
    fn a_record_is_followed_through_everyone_who_passed_it_on() {
        let records = Records::from([((EnemyId(5), P2), heard_from(4, Channel::Scream, 91))]);
        let evidence = Some(heard_from(5, Channel::Squad, 92));
        let selection = Selection { evidence, ..switch(Reason::Blocked) };
        assert_eq!(
            describe_selection(EnemyId(7), Tick(123), &selection, None, &records),
            "E7 turned from P1 to P2 at 12.3 s: P2 blocked its way. It knew of P2 through E5's \
             squad report at 9.2 s, passed on from E4's scream at 9.1 s; E4 saw P2 at 8.5 s."
        );
    }
}
