//! How records pass between enemies: within a squad, by scream, and by ambient exchange.
//!
//! Nearly all that is said in a crowd is old news. So each enemy's records are first boiled down
//! to a few ranks, listeners pick their best sources by those, and only then is anything copied.

use super::{Knowledge, Record, exactness};
use crate::ai::crowd::{Crowd, Place};
use crate::ai::slot::Slot;
use crate::base::{Cell, PlayerId, SquadId, Tick};
use crate::protocol::{Channel, Common, EnemyBody, Evidence, Log, Notice, Percept, Relay, Status};

/// The players that are gossiped about at once. A larger party takes several rounds.
const PLAYERS: usize = 4;
/// For each of them: the latest evidence, the latest sighting, and the squad's latest sighting.
const TOPICS: usize = 3 * PLAYERS;
const SIGHTING: usize = PLAYERS;
const SPOTTED: usize = 2 * PLAYERS;
/// In a squad any larger, it is quicker to look at who is near than at who is in it.
const SMALL_SQUAD: usize = 32;

/// How good a record is on each topic: more is better, and 0 is nothing.
pub type Ranks = [i32; TOPICS];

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
    speeches: Vec<Speech>,
    audience: Vec<u32>,
    sources: Vec<Sources>,
    news: Vec<(Place, PlayerId, News)>,
}

/// Who made the best offer on each topic, and how.
type Sources = [(u32, Channel); TOPICS];

#[derive(Clone, Copy, Debug)]
struct Speech {
    speaker: u32,
    told: Ranks,
    screams: bool,
    chats: bool,
}

impl Grapevine {
    /// All speak before any listens, so a record travels one hop a tick whatever their order.
    /// Everyone must have been admitted to the first round.
    pub fn share(
        &mut self,
        slots: &mut [Slot],
        percepts: &[Percept],
        crowd: &Crowd,
        common: Common<'_>,
        log: &mut Log,
    ) {
        for (round, party) in common.notices.chunks(PLAYERS).enumerate() {
            if round > 0 {
                self.hush();
                slots
                    .iter()
                    .zip(percepts)
                    .for_each(|(slot, percept)| self.admit(slot, &percept.body, round, common));
            }
            self.sources.resize(slots.len(), [(0, Channel::Squad); TOPICS]);
            self.speak(crowd, common);
            self.gather(slots, party, common);
            for (place, player, news) in self.news.drain(..) {
                let outward = slots[place].outward();

                let Slot { id, mind, is_stirred, resolve, .. } = &mut slots[place];
                if let (Some(resolve), News::Latest(evidence) | News::Sighting(evidence)) =
                    (resolve, news)
                {
                    resolve.cut_short(evidence.observed + common.content.rules.perception.memory);
                }
                match (news, mind.knowledge.records.get_mut(player)) {
                    (News::Latest(evidence), known) => {
                        let may_lose_target = outward.target == Some(player)
                            && (outward.has_domain
                                || !common.terrain.is_joined(self.ears[place].at, evidence.at));
                        *is_stirred |= known.is_none() || may_lose_target;
                        mind.knowledge.learn(*id, player, evidence, log);
                    }
                    (News::Sighting(evidence), Some(record)) => record.sighting = Some(evidence),
                    (News::Spotted(spotted), Some(record)) => record.spotted = Some(spotted),
                    (_, None) => {}
                }
            }
        }
    }

    pub fn hush(&mut self) {
        self.ears.clear();
        self.speeches.clear();
    }

    /// In id order.
    pub fn admit(&mut self, slot: &Slot, body: &EnemyBody, round: usize, common: Common<'_>) {
        let (rules, now) = (&common.content.rules.perception, common.now);
        let party = || common.notices.chunks(PLAYERS).nth(round).unwrap_or_default();
        let (best, told) = match slot.ranks {
            Some(ranks) => [ranks.map(a_tick_older); 2].into(),
            None => boil_down(&slot.mind.knowledge, party(), common),
        };
        let told = told.map(|rank| rank & !FIRST_HAND);
        if told.iter().fold(0, |any, rank| any | rank) != 0
            && !body.statuses.has(Status::Stunned, now)
        {
            let screams = slot.resolve.is_none() && slot.mind.voice.is_screaming(now);
            let chats = now.is_every(rules.ambient.period, body.id.0);
            self.speeches.push(Speech { speaker: self.ears.len() as u32, told, screams, chats });
        }
        let best = if common.content[body.kind].flies { DEAF } else { best };
        self.ears.push(Ears { best, squad: body.squad, at: body.at, news: 0 });
    }

    /// What someone's records come to after the sharing, if one round has covered them all.
    pub fn ranks_of(&self, place: Place, common: Common<'_>) -> Option<Ranks> {
        Some(self.ears[place].best)
            .filter(|best| common.notices.len() <= PLAYERS && best[0] != DEAF[0])
    }

    fn speak(&mut self, crowd: &Crowd, common: Common<'_>) {
        let (rules, Self { ears, speeches, sources, audience, .. }) =
            (&common.content.rules.perception, self);
        for speech in &*speeches {
            let Ears { squad, at, .. } = ears[speech.speaker as usize];
            let mut tell = |listeners: &[u32], channel| {
                for listener in listeners.iter().map(|place| *place as usize) {
                    let ears = &mut ears[listener];
                    let is_mate = ears.squad == squad;
                    if speech.has_news_for(ears, is_mate)
                        && (channel != Channel::Squad
                            || (is_mate && ears.at.is_within(rules.squad_range, at)))
                    {
                        speech.offer(ears, is_mate, channel, &mut sources[listener]);
                    }
                }
            };
            match crowd.squad_of(speech.speaker as usize) {
                mates if mates.len() <= SMALL_SQUAD => tell(mates, Channel::Squad),
                _ => tell(crowd.gather_within(rules.squad_range, at, audience), Channel::Squad),
            }
            if speech.screams {
                tell(crowd.gather_within(rules.scream.range, at, audience), Channel::Scream);
            }
            if speech.chats {
                tell(crowd.gather_within(rules.ambient.range, at, audience), Channel::Ambient);
            }
        }
    }

    /// Copies out what each listener is to learn, before any speaker has learned anything.
    fn gather(&mut self, slots: &[Slot], party: &[Notice], common: Common<'_>) {
        for (listener, ears) in self.ears.iter().enumerate() {
            let mut topics = ears.news;
            while topics != 0 {
                let topic = topics.trailing_zeros() as usize;
                topics &= topics - 1;
                let ((speaker, channel), player) =
                    (self.sources[listener][topic], party[topic % PLAYERS].id);
                let speaker = &slots[speaker as usize];
                let relay = Some(Relay { by: speaker.id, channel, told: common.now });
                let news = speaker.mind.knowledge.record(player).and_then(|theirs| match topic {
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

impl Speech {
    /// Without branches, so that it compiles to a few vector comparisons.
    #[inline]
    fn has_news_for(&self, ears: &Ears, is_mate: bool) -> bool {
        let margin = |topic: usize| ears.best[topic] - self.told[topic];
        let mates_only = -i32::from(is_mate);
        (0..PLAYERS).fold(0, |signs, seat| {
            signs | margin(seat) | margin(SIGHTING + seat) | margin(SPOTTED + seat) & mates_only
        }) < 0
    }

    #[inline(never)]
    fn offer(&self, ears: &mut Ears, is_mate: bool, channel: Channel, sources: &mut Sources) {
        let topics = if is_mate { TOPICS } else { SPOTTED };
        for (topic, source) in sources.iter_mut().enumerate().take(topics) {
            if self.told[topic] > ears.best[topic] {
                (ears.best[topic], *source) = (self.told[topic], (self.speaker, channel));
                ears.news |= 1 << topic;
            }
        }
    }
}

const FIRST_HAND: i32 = 1 << 3;
const EXACT: i32 = 1 << 4;
const A_TICK: i32 = 1 << 5;
const DEAF: Ranks = [i32::MAX; TOPICS];

fn a_tick_older(rank: i32) -> i32 {
    if rank >= 2 * A_TICK { rank - A_TICK } else { rank }
}

/// All that it has, and the part of that which is current enough to pass on.
fn boil_down(knowledge: &Knowledge, party: &[Notice], common: Common<'_>) -> (Ranks, Ranks) {
    let (mut known, mut told) = ([0; TOPICS], [0; TOPICS]);
    for (seat, notice) in party.iter().enumerate() {
        let Some(record) = knowledge.record(notice.id) else { continue };
        for (topic, rank) in
            [seat, SIGHTING + seat, SPOTTED + seat].into_iter().zip(ranks(record, common.now))
        {
            (known[topic], told[topic]) =
                (rank, if record.is_forgotten(common) { 0 } else { rank });
        }
    }
    (known, told)
}

/// In the order of [`super::quality`].
fn ranks(record: &Record, now: Tick) -> [i32; 3] {
    // Older than any memory that content may ask for.
    const OLDEST: u32 = 1 << 24;
    let freshness =
        |observed: Tick| (OLDEST + 1 - now.since(observed).0.min(OLDEST)) as i32 * A_TICK;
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
