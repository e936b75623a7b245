//! The occasions for relics that a tick's events hold.

use skyholm_content::Occasion;
use skyholm_core::{ActorId, Cell, EnemyId, Metres, PlayerId};
use skyholm_protocol::alarm::WaveNews;
use skyholm_protocol::body::{Basis, Phase};
use skyholm_protocol::decision::Reason;
use skyholm_protocol::event::{Deed, Event, EventKind};

use crate::Env;
use crate::components::{Enemy, Player};
use crate::queries::spatial::enemies_within;
use crate::resources::Scream;
use crate::world::World;

/// Who counts as near a decoy that runs out.
const NEAR_DECOY: Metres = Metres(8.0);

/// Whose relics an occasion is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Only(PlayerId),
    /// Each who has the enemy in sight.
    Witnesses,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Trigger {
    pub occasion: Occasion,
    pub holder: Holder,
    pub enemy: Option<EnemyId>,
}

impl Trigger {
    fn own(occasion: Occasion, holder: PlayerId, enemy: EnemyId) -> Self {
        Self { occasion, holder: Holder::Only(holder), enemy: Some(enemy) }
    }

    fn witnessed(occasion: Occasion, enemy: EnemyId) -> Self {
        Self { occasion, holder: Holder::Witnesses, enemy: Some(enemy) }
    }
}

pub fn of_tick(
    world: &World,
    screams: &mut Vec<Scream>,
    tick: &[Event],
    env: Env<'_>,
) -> Vec<Trigger> {
    let mut triggers = cut_screams(world, screams, tick);
    triggers.extend(ended_decoys(world, env));
    for event in tick {
        triggers.extend(trigger_in(&event.kind, tick));
        triggers.extend(taunt_in(&event.kind));
    }
    triggers.dedup();
    triggers
}

fn trigger_in(event: &EventKind, tick: &[Event]) -> Option<Trigger> {
    Some(match *event {
        EventKind::Select { id, ref selection } if selection.target != selection.previous => {
            Trigger::own(Occasion::Targeted, selection.target?, id)
        }
        EventKind::TokenRefused { id, target, .. } => {
            Trigger::own(Occasion::KeptWaiting, target, id)
        }
        EventKind::Recovery { id, .. } => Trigger::witnessed(Occasion::Provoked, id),
        EventKind::PursuitEnd { id, target, .. } => Trigger::own(Occasion::ChaseEnded, target, id),
        EventKind::Sight { id, of, seen: false } if stepped_from(tick, of).is_some() => {
            Trigger::own(Occasion::SlippedAway, of, id)
        }
        EventKind::Deed { id, deed: Deed::SilentStrike } => {
            Trigger::own(Occasion::SilentStrike, id, first_victim(tick, id)?)
        }
        EventKind::Attack { id, target, phase: Phase::Release, basis: Basis::Decoy, .. } => {
            Trigger::own(Occasion::DecoyAttacked, target, id)
        }
        EventKind::Scream { id, phase: Phase::Commit } => {
            Trigger::witnessed(Occasion::Screamed, id)
        }
        EventKind::Dazed { id: ActorId::Enemy(id) } => Trigger::witnessed(Occasion::Dazed, id),
        EventKind::Damage { id: ActorId::Enemy(id), source: ActorId::Enemy(ally), .. }
            if ally != id =>
        {
            Trigger::witnessed(Occasion::FriendlyFire, id)
        }
        EventKind::Wave { news: WaveNews::Beaten | WaveNews::ShakenOff, .. } => {
            Trigger { occasion: Occasion::WaveEnded, holder: Holder::Witnesses, enemy: None }
        }
        _ => return None,
    })
}

/// Apart from [`trigger_in`], since the same selection may also be a turn.
fn taunt_in(event: &EventKind) -> Option<Trigger> {
    let EventKind::Select { id, selection } = event else { return None };
    let taunter = selection.target.filter(|_| selection.reason == Reason::Taunt)?;
    Some(Trigger::own(Occasion::Taunted, taunter, *id))
}

fn first_victim(tick: &[Event], player: PlayerId) -> Option<EnemyId> {
    tick.iter().find_map(|event| match event.kind {
        EventKind::Damage { id, source, .. } if source == player.into() => id.enemy(),
        _ => None,
    })
}

/// Keeps the list of screams, and names the squad of each that a stun or a death has cut off.
fn cut_screams(world: &World, screams: &mut Vec<Scream>, tick: &[Event]) -> Vec<Trigger> {
    let mut cut = Vec::new();
    for event in tick {
        let EventKind::Scream { id, phase } = event.kind else { continue };
        let earlier = screams.extract_if(.., |scream| scream.by == id).last();
        match phase {
            Phase::Prepare | Phase::Commit => screams
                .extend(world.get::<Enemy>(id).map(|enemy| Scream { by: id, squad: enemy.squad })),
            Phase::Cancel => cut.extend(earlier),
            Phase::Release => {}
        }
    }
    cut.extend(screams.extract_if(.., |scream| world.body(scream.by).is_none()));
    let squads = cut
        .iter()
        .flat_map(|scream| world.enemies_where::<&Enemy>(|_, enemy| enemy.squad == scream.squad));
    squads.map(|id| Trigger::witnessed(Occasion::ScreamCut, id)).collect()
}

fn ended_decoys(world: &World, env: Env<'_>) -> Vec<Trigger> {
    let lasts = env.content.rules.stealth.decoy.lasts;
    let ended = world.standing().filter_map(|(id, _)| {
        let decoy = world.get::<Player>(id)?.decoy?;
        (decoy.thrown + lasts == env.now).then_some((id, decoy.at))
    });
    let near = |(id, at)| {
        enemies_within(world, NEAR_DECOY, at)
            .into_iter()
            .map(move |(enemy, _)| Trigger::own(Occasion::DecoyEnded, id, enemy))
    };
    ended.flat_map(near).collect()
}

pub fn stepped_from(tick: &[Event], player: PlayerId) -> Option<Cell> {
    tick.iter().find_map(|event| match event.kind {
        EventKind::Move { id, from, .. } if id == player.into() => Some(from),
        _ => None,
    })
}
