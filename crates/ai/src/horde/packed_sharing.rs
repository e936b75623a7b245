//! The rule of `knowledge::sharing`, on packed memories.
//!
//! Nearly all that is said in a crowd is old news. So listeners pick their best sources by the
//! ranks of each one's [`PackedMemory`](super::packed_memory::PackedMemory), and only then is anything copied.

use skyholm_core::{Cell, EnemyId, SquadId};
use skyholm_protocol::body::{EnemyBody, Status};
use skyholm_protocol::decision::{Channel, Relay, Sensor};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept};

use super::agent::Agent;
use super::packed_memory::{Clue, FIRST_HAND, PLAYERS, Ranks, SIGHTING, SPOTTED, TOPICS, topics};
use crate::crowd::{Crowd, Place};

/// In a squad any larger, it is quicker to look at who is near than at who is in it.
const SMALL_SQUAD: usize = 32;
const DEAF: Ranks = [i32::MAX; TOPICS];

/// One line of a processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Listener {
    /// The best that it has or has been offered.
    best: Ranks,
    squad: SquadId,
    at: Cell,
    /// A bit for each topic on which it has been offered better.
    news: u16,
}

/// Only storage, kept from tick to tick.
#[derive(Debug, Default)]
pub struct PackedSharing {
    listeners: Vec<Listener>,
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

impl PackedSharing {
    pub fn share(
        &mut self,
        world: AiContext<'_>,
        crowd: &Crowd,
        agents: &mut [Agent],
        percepts: &[Percept],
        log: &mut Log,
    ) {
        self.listeners.clear();
        self.speeches.clear();
        self.texts.clear();
        for (agent, percept) in agents.iter_mut().zip(percepts) {
            self.add(world, agent, &percept.body);
        }
        self.sources.resize(agents.len(), [Source(0); TOPICS]);
        self.speak(crowd, world);
        for (place, _) in
            self.listeners.iter().enumerate().filter(|(_, listener)| listener.news != 0)
        {
            self.listen(world, &mut agents[place], place, log);
        }
    }

    fn add(&mut self, world: AiContext<'_>, agent: &mut Agent, body: &EnemyBody) {
        let (rules, now) = (&world.content.rules.perception, world.now);
        let (forgotten, screams) = agent.speech(world);
        let packed = agent.packed(world);
        let best = packed.ranks(now);
        let mut told = best.map(|rank| rank & !FIRST_HAND);
        for seat in topics(forgotten) {
            (told[seat], told[SIGHTING + seat], told[SPOTTED + seat]) = (0, 0, 0);
        }
        if told.iter().fold(0, |any, rank| any | rank) != 0
            && !body.statuses.has(Status::Stunned, now)
        {
            let chats = now.is_every(rules.ambient.period, body.id.0);
            self.speeches.push(Speech {
                told,
                speaker: self.listeners.len() as u32,
                screams,
                chats,
            });
            self.texts.push((body.id, packed.clues));
        }
        let best = if world.content[body.kind].flies { DEAF } else { best };
        self.listeners.push(Listener { best, squad: body.squad, at: body.at, news: 0 });
    }

    fn speak(&mut self, crowd: &Crowd, world: AiContext<'_>) {
        let (rules, Self { listeners, speeches, sources, audience, .. }) =
            (&world.content.rules.perception, self);
        for (number, speech) in speeches.iter().enumerate() {
            let Listener { squad, at, .. } = listeners[speech.speaker as usize];
            let mut tell = |places: &[u32], channel| {
                for place in places.iter().map(|place| *place as usize) {
                    let listener = &mut listeners[place];
                    let is_mate = listener.squad == squad;
                    if speech.has_news_for(listener, is_mate)
                        && (channel != Channel::Squad
                            || (is_mate && listener.at.is_within(rules.squad_range, at)))
                    {
                        let source = Source::new(number, channel);
                        speech.offer(listener, is_mate, source, &mut sources[place]);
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

    fn listen(&self, world: AiContext<'_>, agent: &mut Agent, place: Place, log: &mut Log) {
        let (id, listener, sources) = (agent.id(), &self.listeners[place], &self.sources[place]);
        for topic in topics(listener.news) {
            let ((by, clues), packed) = (&self.texts[sources[topic].speech()], agent.packed(world));
            let relay = Relay { by: *by, channel: sources[topic].channel(), told: world.now };
            let (was_known, is_repeat) =
                (packed.knows(topic), packed.has_heard(topic, clues[topic]));
            packed.hear(topic, listener.best[topic], clues[topic], relay);
            let observed = packed.observed(topic);
            if let Some(of) = packed.player(topic).filter(|_| topic < SIGHTING) {
                let evidence = packed.evidence(topic);
                agent.consider_news(world, listener.at, of, evidence.at, !was_known);
                if !is_repeat {
                    log.push(EventKind::Evidence { id, of, sensor: Sensor::Ally, evidence });
                }
            }
            if topic < SPOTTED {
                agent.wake_to_forget(world, observed);
            }
        }
    }
}

impl Speech {
    /// Without branches, so that it compiles to a few vector comparisons.
    #[inline]
    fn has_news_for(&self, listener: &Listener, is_mate: bool) -> bool {
        let margin = |topic: usize| listener.best[topic] - self.told[topic];
        let mates_only = -i32::from(is_mate);
        (0..PLAYERS).fold(0, |signs, seat| {
            signs | margin(seat) | margin(SIGHTING + seat) | margin(SPOTTED + seat) & mates_only
        }) < 0
    }

    /// Without branches too, since nobody can foresee which topics are news.
    #[inline(never)]
    fn offer(
        &self,
        listener: &mut Listener,
        is_mate: bool,
        source: Source,
        sources: &mut [Source; TOPICS],
    ) {
        let (mut best, mut chosen, mut news) = (listener.best, *sources, 0);
        for topic in 0..TOPICS {
            let is_news = self.told[topic] > best[topic] && (is_mate || topic < SPOTTED);
            best[topic] = if is_news { self.told[topic] } else { best[topic] };
            chosen[topic] = if is_news { source } else { chosen[topic] };
            news |= i32::from(is_news) << topic;
        }
        (listener.best, listener.news, *sources) = (best, listener.news | news as u16, chosen);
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
