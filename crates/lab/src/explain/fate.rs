//! Why an enemy has gone, or has not yet been retired.

use skyholm_content::{Arsenal, Class};
use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::event::Departure;
use skyholm_protocol::snapshot::{EnemyView, StrandingView};

use crate::timeline::Fate;
use crate::{Life, Mark, TimelineFrame};

pub(super) fn told(id: EnemyId, life: &Life, fate: &Fate, frame: &TimelineFrame) -> String {
    let (tick, at) = (fate.tick, life.last_at);
    let why = match (&fate.why, fate.last_blow) {
        (Err(word), _) => format!("the reason recorded is `{word}`"),
        (Ok(Departure::Retired), _) => retired(life, tick, frame),
        (Ok(Departure::Killed), Some((source, dealt, kind))) if source != id.into() => {
            format!("{source} killed it, with {dealt} {kind} damage")
        }
        (Ok(Departure::Killed), _) => "it was killed".to_owned(),
        (Ok(Departure::Burst), _) => "its own attack spent it".to_owned(),
        (Ok(Departure::Collapsed), _) => "its parasite left it".to_owned(),
        (Ok(Departure::Merged), _) => "it entered a dead host".to_owned(),
        (Ok(Departure::Stage | Departure::Left), _) => "the party left the stage".to_owned(),
    };
    format!("{id} vanished from {at} at {tick}: {why}.")
}

fn retired(life: &Life, tick: Tick, frame: &TimelineFrame) -> String {
    let since = life.last_mark(Mark::Stranded, tick);
    let freed = life.last_mark(Mark::Unstranded, tick).unwrap_or_default();
    let marks = life.marks_in(freed, since.unwrap_or_default()).iter();
    let attempts: Vec<_> =
        marks.filter(|mark| mark.1 == Mark::Attempt).map(|mark| mark.0.to_string()).collect();
    let rules = &frame.content.rules.pursuit;
    let last = &attempts[attempts.len().saturating_sub(rules.stranding.attempts.into())..];
    let tried = if last.is_empty() {
        String::new()
    } else {
        format!(", after attempts at {}", last.join(", "))
    };
    let stranded = since.map(|since| format!(" It was stranded from {since}{tried}."));
    let unseen = if frame.is_sketch {
        "lately".to_owned()
    } else {
        format!("for {}", rules.retirement.unseen)
    };
    format!(
        "it was retired, with no reward.{} The director confirmed that it could reach nobody, and no \
         player had seen its cell {unseen}",
        stranded.unwrap_or_default()
    )
}

/// In the order that the mind, and then the director, would object.
pub(super) fn retirement(frame: &TimelineFrame, enemy: &EnemyView) -> String {
    let (EnemyView { body, mind }, rules) = (enemy, &frame.content.rules);
    let (kind, players) = (&frame.content[body.kind], &frame.snapshot.players);
    let clock = &rules.pursuit.stranding;
    let cause = match mind.stranding {
        _ if kind.class == Class::Boss => "a boss never does".to_owned(),
        _ if kind.is_harmless() => "the harmless never do".to_owned(),
        _ if !players.iter().any(PlayerBody::is_standing) => "no player is standing".to_owned(),
        StrandingView::Stranded => objection(frame, enemy),
        StrandingView::Trying { elapsed, .. } if kind.attacks.is_empty() => {
            format!("it has had no ally for {elapsed} of {}", clock.without_allies)
        }
        StrandingView::Trying { attempts, elapsed } => format!(
            "it has made {attempts} of {} attempts to find a way, in {elapsed} of at least {}",
            clock.attempts, clock.span
        ),
        StrandingView::Free if mind.on_guard || mind.domain.is_some() => "it has a post".to_owned(),
        StrandingView::Free if body.statuses.is_held(frame.tick()) => {
            "it is rooted or stunned, and that time does not count".to_owned()
        }
        StrandingView::Free if kind.attacks.is_empty() => "it has an ally to serve".to_owned(),
        StrandingView::Free => "it still has a player or a guidance block to go after".to_owned(),
    };
    format!("Not retiring: {cause}.")
}

fn objection(frame: &TimelineFrame, enemy: &EnemyView) -> String {
    let (rules, terrain, at) = (&frame.content.rules, &frame.snapshot.terrain, enemy.body.at);
    let (kind, players) = (&frame.content[enemy.body.kind], &frame.snapshot.players);
    let arsenal = Arsenal::of(kind, rules, enemy.body.health);
    let vantage = |player: &PlayerBody| {
        Some((player.id, arsenal.vantage(terrain, terrain.region(at)?, player.at)?))
    };
    let sees = |player: &&PlayerBody| {
        at.is_within(rules.party.sight, player.at) && terrain.sees(player.at, at)
    };
    let unseen = rules.pursuit.retirement.unseen;
    match (
        players.iter().filter(|player| player.is_standing()).find_map(vantage),
        players.iter().find(sees),
    ) {
        (Some((id, cell)), _) => {
            format!(
                "it thinks itself stranded, but the director knows that it could attack {id} from {cell}"
            )
        }
        (_, Some(watcher)) => {
            format!(
                "it is stranded, but {} sees its cell, which must go {unseen} unseen",
                watcher.id
            )
        }
        _ => format!("it is stranded and hidden, and goes once its cell has been {unseen} unseen"),
    }
}
