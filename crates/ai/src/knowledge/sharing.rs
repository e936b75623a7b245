//! How knowledge passes between enemies: within a squad, by scream, and by ambient exchange.
//!
//! All speak before any listens, so a record travels one hop a tick whatever their order. A large
//! crowd does the same on packed data, in `horde`, and a test holds the two together.

use skyholm_aggro::memory::quality;
use skyholm_core::{Cell, EnemyId, PlayerId, Tick};
use skyholm_protocol::body::{EnemyBody, Status};
use skyholm_protocol::decision::{Channel, Evidence, Relay};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::AiContext;

use super::{Knowledge, Record, is_forgotten};
use crate::crowd::{Crowd, Place};

/// One enemy, as a party to the exchange.
pub struct Talker<'a> {
    pub body: &'a EnemyBody,
    pub knowledge: &'a Knowledge,
    pub is_screaming: bool,
}

/// What one enemy has been told of one player, where that is better than what it knew.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub latest: Option<Evidence>,
    pub sighting: Option<Evidence>,
    /// Only squad-mates pass this on.
    pub spotted: Option<(Cell, Tick)>,
}

/// Everything that is learnt on this tick, by listener and then by player.
pub fn exchange(
    world: AiContext<'_>,
    crowd: &Crowd,
    talkers: &[Talker<'_>],
) -> impl Iterator<Item = (Place, PlayerId, News)> + use<> {
    let players: Vec<_> = world.party.iter().map(|player| player.id).collect();
    let mut news = vec![News::default(); talkers.len() * players.len()];
    for (place, speaker) in talkers.iter().enumerate() {
        if speaker.knowledge.is_empty() || speaker.body.statuses.has(Status::Stunned, world.now) {
            continue;
        }
        for_each_listener(world, crowd, talkers, place, |listener, channel| {
            let relay = Relay { by: speaker.body.id, channel, told: world.now };
            let Talker { body, knowledge, .. } = talkers[listener];
            for (seat, &player) in players.iter().enumerate() {
                let told =
                    speaker.knowledge.record(player).filter(|told| !is_forgotten(told, world));
                if let Some(told) = told {
                    let is_mate = body.squad == speaker.body.squad;
                    news[listener * players.len() + seat].hear(
                        told,
                        knowledge.record(player),
                        relay,
                        is_mate,
                    );
                }
            }
        });
    }
    let heard = news.into_iter().enumerate().filter(|(_, news)| news.is_any());
    heard.map(move |(index, news)| (index / players.len(), players[index % players.len()], news))
}

fn for_each_listener(
    world: AiContext<'_>,
    crowd: &Crowd,
    talkers: &[Talker<'_>],
    speaker: Place,
    mut tell: impl FnMut(Place, Channel),
) {
    let (rules, Talker { body, is_screaming, .. }) =
        (&world.content.rules.perception, &talkers[speaker]);
    let mut tell = |listener: Place, channel| {
        if listener != speaker && !world.content[talkers[listener].body.kind].flies {
            tell(listener, channel);
        }
    };
    let squad = crowd.squad_of(speaker).iter().map(|mate| *mate as Place);
    let near_mates =
        squad.filter(|mate| talkers[*mate].body.at.is_within(rules.squad_range, body.at));
    near_mates.for_each(|mate| tell(mate, Channel::Squad));
    if *is_screaming {
        crowd.within(rules.scream.range, body.at).for_each(|ally| tell(ally, Channel::Scream));
    }
    if world.now.is_every(rules.ambient.period, body.id.0) {
        crowd.within(rules.ambient.range, body.at).for_each(|ally| tell(ally, Channel::Ambient));
    }
}

impl News {
    /// Keeps whatever beats both the listener's `own` record and what others have told it.
    fn hear(&mut self, told: &Record, own: Option<&Record>, relay: Relay, is_mate: bool) {
        let keep_better =
            |best: &mut Option<Evidence>, own: Option<Evidence>, told: Option<Evidence>| {
                let told = told.map(|evidence| Evidence { relay: Some(relay), ..evidence });
                if told.as_ref().map(quality) > best.or(own).as_ref().map(quality) {
                    *best = told;
                }
            };
        keep_better(&mut self.latest, own.map(|own| own.latest), Some(told.latest));
        keep_better(
            &mut self.sighting,
            own.and_then(|own| own.notes.sighting),
            told.notes.sighting,
        );

        let when = |spotted: Option<(Cell, Tick)>| spotted.map(|(_, when)| when);
        let best = self.spotted.or(own.and_then(|own| own.notes.spotted));
        if is_mate && when(told.notes.spotted) > when(best) {
            self.spotted = told.notes.spotted;
        }
    }

    fn is_any(&self) -> bool {
        self.latest.is_some() || self.sighting.is_some() || self.spotted.is_some()
    }

    pub fn tell(self, listener: EnemyId, of: PlayerId, knowledge: &mut Knowledge, log: &mut Log) {
        if let Some(latest) = self.latest {
            knowledge.learn_aloud(listener, of, latest, log);
        }
        if let Some(notes) = knowledge.notes_mut(of) {
            notes.sighting = self.sighting.or(notes.sighting);
            notes.spotted = self.spotted.or(notes.spotted);
        }
    }
}
