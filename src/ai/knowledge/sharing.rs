//! How records pass between enemies: within a squad, by scream, and by ambient exchange.
//!
//! Nearly all that is said in a crowd is old news. So each enemy's records are first boiled down
//! to a few ranks, listeners pick their best sources by those, and only then is anything copied.

use super::{Record, exactness};
use crate::ai::crowd::{Crowd, Place};
use crate::ai::mind::Mind;
use crate::base::{Cell, PlayerId, SquadId, Tick};
use crate::protocol::{Channel, Common, Evidence, Log, Notice, Percept, Relay, Status};

/// The players that are gossiped about at once. A larger party takes several rounds.
const PLAYERS: usize = 4;
/// For each of them: the latest evidence, the latest sighting, and the squad's latest sighting.
const TOPICS: usize = 3 * PLAYERS;
const SIGHTING: usize = PLAYERS;
const SPOTTED: usize = 2 * PLAYERS;
/// In a squad any larger, it is quicker to look at who is near than at who is in it.
const SMALL_SQUAD: usize = 32;

/// How good a record is on each topic: more is better, and 0 is nothing.
type Ranks = [i32; TOPICS];

#[derive(Clone, Copy, Debug)]
struct Ears {
    /// The best that it has or has been offered.
    best: Ranks,
    squad: SquadId,
    at: Cell,
    /// A bit for each topic on which it has been offered better.
    news: u16,
}

#[derive(Clone, Copy, Debug)]
enum News {
    Latest(Evidence),
    Sighting(Evidence),
    Spotted((Cell, Tick)),
}

/// Only storage, kept from tick to tick.
#[derive(Debug, Default)]
pub struct Grapevine {
    ears: Vec<Ears>,
    speeches: Vec<(Place, Ranks, Reach)>,
    /// Who made each best offer, and how.
    sources: Vec<[(u32, Channel); TOPICS]>,
    news: Vec<(Place, PlayerId, News)>,
}

/// Who hears a speaker on this tick, besides its squad.
#[derive(Clone, Copy, Debug)]
struct Reach {
    screams: bool,
    chats: bool,
}

impl Grapevine {
    /// All speak before any listens, so a record travels one hop a tick whatever their order.
    pub fn share(
        &mut self,
        minds: &mut [Mind],
        percepts: &[Percept],
        crowd: &Crowd,
        common: Common<'_>,
        log: &mut Log,
    ) {
        for party in common.notices.chunks(PLAYERS) {
            self.prepare(minds, percepts, party, common);
            self.speak(crowd, common);
            self.gather(minds, party, common.now);
            for (place, player, news) in self.news.drain(..) {
                let Mind { id, knowledge, .. } = &mut minds[place];
                match (news, knowledge.records.get_mut(player)) {
                    (News::Latest(evidence), _) => {
                        drop(knowledge.learn(*id, player, evidence, log))
                    }
                    (News::Sighting(evidence), Some(record)) => record.sighting = Some(evidence),
                    (News::Spotted(spotted), Some(record)) => record.spotted = Some(spotted),
                    (_, None) => {}
                }
            }
        }
    }

    fn prepare(
        &mut self,
        minds: &[Mind],
        percepts: &[Percept],
        party: &[Notice],
        common: Common<'_>,
    ) {
        let (rules, now) = (&common.content.rules.perception, common.now);
        self.ears.clear();
        self.speeches.clear();
        self.sources.resize(minds.len(), [(0, Channel::Squad); TOPICS]);
        for (place, (mind, Percept { body, .. })) in minds.iter().zip(percepts).enumerate() {
            let (mut best, mut told) = ([0; TOPICS], [0; TOPICS]);
            for (player, record) in mind.knowledge.records() {
                let Some(seat) = party.iter().position(|notice| notice.id == player) else {
                    continue;
                };
                let ranks = ranks(record, now);
                let is_current = !record.is_forgotten(common);
                for (topic, rank) in [seat, SIGHTING + seat, SPOTTED + seat].into_iter().zip(ranks)
                {
                    best[topic] = rank;
                    told[topic] = if is_current { rank & !FIRST_HAND } else { 0 };
                }
            }
            if told != [0; TOPICS] && !body.statuses.has(Status::Stunned, now) {
                let (screams, chats) =
                    (mind.voice.is_screaming(now), now.is_every(rules.ambient.period, body.id.0));
                self.speeches.push((place, told, Reach { screams, chats }));
            }
            if common.content[body.kind].flies {
                best = [i32::MAX; TOPICS];
            }
            self.ears.push(Ears { best, squad: body.squad, at: body.at, news: 0 });
        }
    }

    fn speak(&mut self, crowd: &Crowd, common: Common<'_>) {
        let (rules, Self { ears, speeches, sources, .. }) =
            (&common.content.rules.perception, self);
        for &(speaker, ref told, Reach { screams, chats }) in &*speeches {
            let Ears { squad, at, .. } = ears[speaker];
            let mut tell = |listener: Place, channel| {
                let ears = &mut ears[listener];
                let is_mate = ears.squad == squad;
                let has_news = |topics: std::ops::Range<usize>| {
                    topics.fold(false, |any, topic| any | (told[topic] > ears.best[topic]))
                };
                let is_heard = channel != Channel::Squad
                    || (is_mate && ears.at.is_within(rules.squad_range, at));
                if (has_news(0..SPOTTED) || (is_mate && has_news(SPOTTED..TOPICS))) && is_heard {
                    for topic in 0..if is_mate { TOPICS } else { SPOTTED } {
                        if told[topic] > ears.best[topic] {
                            (ears.best[topic], sources[listener][topic]) =
                                (told[topic], (speaker as u32, channel));
                            ears.news |= 1 << topic;
                        }
                    }
                }
            };
            if crowd.squad_of(speaker).len() <= SMALL_SQUAD {
                crowd.squad_of(speaker).for_each(|mate| tell(mate, Channel::Squad));
            } else {
                crowd.within(rules.squad_range, at).for_each(|ally| tell(ally, Channel::Squad));
            }
            if screams {
                crowd.within(rules.scream.range, at).for_each(|ally| tell(ally, Channel::Scream));
            }
            if chats {
                crowd.within(rules.ambient.range, at).for_each(|ally| tell(ally, Channel::Ambient));
            }
        }
    }

    /// Copies out what each listener is to learn, before any speaker has learned anything.
    fn gather(&mut self, minds: &[Mind], party: &[Notice], now: Tick) {
        for (listener, ears) in self.ears.iter().enumerate().filter(|(_, ears)| ears.news != 0) {
            for topic in (0..TOPICS).filter(|topic| ears.news >> topic & 1 == 1) {
                let ((speaker, channel), player) =
                    (self.sources[listener][topic], party[topic % PLAYERS].id);
                let speaker = &minds[speaker as usize];
                let relay = Some(Relay { by: speaker.id, channel, told: now });
                let news = speaker.knowledge.record(player).and_then(|theirs| match topic {
                    ..SIGHTING => Some(News::Latest(Evidence { relay, ..theirs.latest })),
                    SIGHTING..SPOTTED => {
                        theirs.sighting.map(|it| News::Sighting(Evidence { relay, ..it }))
                    }
                    _ => theirs.spotted.map(News::Spotted),
                });
                self.news.extend(news.map(|news| (listener, player, news)));
            }
        }
    }
}

const FIRST_HAND: i32 = 1 << 3;
const EXACT: i32 = 1 << 4;

/// In the order of [`super::quality`].
fn ranks(record: &Record, now: Tick) -> [i32; 3] {
    // Older than any memory that content may ask for.
    const OLDEST: u32 = 1 << 24;
    let freshness = |observed: Tick| ((OLDEST + 1 - now.since(observed).0.min(OLDEST)) << 5) as i32;
    let rank = |evidence: &Evidence| {
        freshness(evidence.observed)
            | if evidence.is_exact() { EXACT } else { 0 }
            | if evidence.relay.is_none() { FIRST_HAND } else { 0 }
            | i32::from(exactness(evidence.origin))
    };
    [
        rank(&record.latest),
        record.sighting.as_ref().map_or(0, rank),
        record.spotted.map_or(0, |(_, when)| freshness(when)),
    ]
}
