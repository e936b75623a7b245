//! How records pass between enemies: within a squad, by scream, and by ambient exchange.
//!
//! Nearly all that is said in a crowd is old news. So listeners pick their best sources by the
//! ranks of each one's [`Gist`](super::Gist), and only then is anything copied.

use skyholm_core::{Cell, EnemyId, SquadId};
use skyholm_protocol::body::{EnemyBody, Status};
use skyholm_protocol::decision::{Channel, Relay, Sensor};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, PlayerStatus};

use super::gist::{Clue, FIRST_HAND, PLAYERS, Ranks, SIGHTING, SPOTTED, TOPICS, topics};
use crate::crowd::{Crowd, Place};
use crate::slot::Slot;

/// In a squad any larger, it is quicker to look at who is near than at who is in it.
const SMALL_SQUAD: usize = 32;
const DEAF: Ranks = [i32::MAX; TOPICS];

/// One line of a processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Ears {
    /// The best that it has or has been offered.
    best: Ranks,
    squad: SquadId,
    at: Cell,
    /// A bit for each topic on which it has been offered better.
    news: u16,
}

/// Only storage, kept from tick to tick.
#[derive(Debug, Default)]
pub struct Grapevine {
    ears: Vec<Ears>,
    speeches: Vec<Speech>,
    /// What each speech says, besides its ranks.
    texts: Vec<(EnemyId, [Clue; TOPICS])>,
    audience: Vec<u32>,
    /// For each listener, the best offer on each topic.
    sources: Vec<[Source; TOPICS]>,
}

#[derive(Clone, Copy, Debug)]
struct Speech {
    told: Ranks,
    speaker: u32,
    screams: bool,
    chats: bool,
}

/// A speech's number and a channel, in four bytes.
#[derive(Clone, Copy, Debug)]
struct Source(u32);

impl Grapevine {
    /// All speak before any listens, so a record travels one hop a tick whatever their order.
    /// Everyone must have been admitted to the first round. `stir` is told of each who has learnt
    /// something that could change its target at once.
    pub fn share(
        &mut self,
        slots: &mut [Slot],
        percepts: &[Percept],
        crowd: &Crowd,
        context: AiContext<'_>,
        log: &mut Log,
        mut stir: impl FnMut(Place),
    ) {
        for (round, party) in context.party.chunks(PLAYERS).enumerate() {
            if round > 0 {
                self.hush();
                for (slot, percept) in slots.iter_mut().zip(percepts) {
                    self.admit(slot, &percept.body, party, context);
                }
            }
            self.sources.resize(slots.len(), [Source(0); TOPICS]);
            self.speak(crowd, context);
            for (place, ears) in self.ears.iter().enumerate() {
                if ears.news != 0 && self.listen(&mut slots[place], place, context, log) {
                    stir(place);
                }
            }
        }
    }

    pub fn hush(&mut self) {
        self.ears.clear();
        self.speeches.clear();
        self.texts.clear();
    }

    /// In id order. The round is about the first few of `party`.
    #[inline]
    pub fn admit(
        &mut self,
        slot: &mut Slot,
        body: &EnemyBody,
        party: &[PlayerStatus],
        context: AiContext<'_>,
    ) {
        let (rules, now) = (&context.content.rules.perception, context.now);
        if context.party.len() > PLAYERS {
            slot.drop_gist();
        }
        let (forgotten, screams) = slot.reticence(party, context);
        let gist = slot.gist(party, now);
        let best = gist.ranks(now);
        let mut told = best.map(|rank| rank & !FIRST_HAND);
        for seat in topics(forgotten) {
            (told[seat], told[SIGHTING + seat], told[SPOTTED + seat]) = (0, 0, 0);
        }
        if told.iter().fold(0, |any, rank| any | rank) != 0
            && !body.statuses.has(Status::Stunned, now)
        {
            let chats = now.is_every(rules.ambient.period, body.id.0);
            self.speeches.push(Speech { told, speaker: self.ears.len() as u32, screams, chats });
            self.texts.push((body.id, gist.clues));
        }
        let best = if context.content[body.kind].flies { DEAF } else { best };
        self.ears.push(Ears { best, squad: body.squad, at: body.at, news: 0 });
    }

    fn speak(&mut self, crowd: &Crowd, context: AiContext<'_>) {
        let (rules, Self { ears, speeches, sources, audience, .. }) =
            (&context.content.rules.perception, self);
        for (number, speech) in speeches.iter().enumerate() {
            let Ears { squad, at, .. } = ears[speech.speaker as usize];
            let mut tell = |listeners: &[u32], channel| {
                for listener in listeners.iter().map(|place| *place as usize) {
                    let ears = &mut ears[listener];
                    let is_mate = ears.squad == squad;
                    if speech.has_news_for(ears, is_mate)
                        && (channel != Channel::Squad
                            || (is_mate && ears.at.is_within(rules.squad_range, at)))
                    {
                        let source = Source::new(number, channel);
                        speech.offer(ears, is_mate, source, &mut sources[listener]);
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

    /// Says whether it is stirred.
    fn listen(&self, slot: &mut Slot, place: Place, context: AiContext<'_>, log: &mut Log) -> bool {
        let (ears, sources, mut is_stirred) = (&self.ears[place], &self.sources[place], false);
        let (id, target, has_domain) = (slot.id, slot.outward().target, slot.outward().has_domain);
        let Slot { gist: Some(gist), resolve, .. } = slot else { return false };
        for topic in topics(ears.news) {
            let (by, clues) = &self.texts[sources[topic].speech()];
            let relay = Relay { by: *by, channel: sources[topic].channel(), told: context.now };
            let (was_known, is_repeat) = (gist.knows(topic), gist.has_heard(topic, clues[topic]));
            gist.hear(topic, ears.best[topic], clues[topic], relay);
            if let Some(resolve) = resolve.as_mut().filter(|_| topic < SPOTTED) {
                resolve.cut_short(gist.observed(topic) + context.content.rules.perception.memory);
            }
            let Some(of) = gist.player(topic).filter(|_| topic < SIGHTING) else { continue };
            let may_lose_target = target == Some(of)
                && (has_domain || !context.terrain.is_joined(ears.at, gist.at(topic)));
            is_stirred |= !was_known || may_lose_target;
            if !is_repeat {
                let evidence = gist.evidence(topic);
                log.push(EventKind::Evidence { id, of, sensor: Sensor::Ally, evidence });
            }
        }
        is_stirred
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

    /// Without branches too, since nobody can foresee which topics are news.
    #[inline(never)]
    fn offer(
        &self,
        ears: &mut Ears,
        is_mate: bool,
        source: Source,
        sources: &mut [Source; TOPICS],
    ) {
        let (mut best, mut chosen, mut news) = (ears.best, *sources, 0);
        for topic in 0..TOPICS {
            let is_news = self.told[topic] > best[topic] && (is_mate || topic < SPOTTED);
            best[topic] = if is_news { self.told[topic] } else { best[topic] };
            chosen[topic] = if is_news { source } else { chosen[topic] };
            news |= i32::from(is_news) << topic;
        }
        (ears.best, ears.news, *sources) = (best, ears.news | news as u16, chosen);
    }
}

impl Source {
    const CHANNELS: [Channel; 3] = [Channel::Squad, Channel::Scream, Channel::Ambient];

    fn new(speech: usize, channel: Channel) -> Self {
        Self((speech as u32) << 2 | channel as u32)
    }

    fn speech(self) -> usize {
        (self.0 >> 2) as usize
    }

    fn channel(self) -> Channel {
        Self::CHANNELS[(self.0 & 3) as usize]
    }
}
