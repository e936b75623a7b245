//! How records pass between enemies: within a squad, by scream, and by ambient exchange.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Knowledge, Record, quality};
use crate::ai::mind::Mind;
use crate::base::{EnemyId, Metres, PlayerId, SquadId, Tick};
use crate::protocol::{
    Channel, Common, EnemyBody, Evidence, ImpulseName, Log, Percept, Relay, Status, What,
};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Voice {
    /// When the scream that is coming, or under way, starts.
    starts: Option<Tick>,
    ready: Tick,
}

impl Voice {
    pub fn update(
        &mut self,
        common: Common<'_>,
        body: &EnemyBody,
        has_detected: bool,
        log: &mut Log,
    ) {
        let (rules, now) = (&common.content.rules.perception.scream, common.now);
        if has_detected && self.starts.is_none() && now >= self.ready {
            self.starts = Some(now + rules.delay);
        }
        let is_stunned = body.statuses.has(Status::Stunned, now);
        self.starts.take_if(|starts| is_stunned || now >= *starts + rules.duration);
        if self.starts == Some(now) {
            self.ready = now + rules.cooldown;
            log.push(What::Impulse { id: body.id, name: ImpulseName::Scream });
        }
    }

    pub fn is_screaming(self, now: Tick) -> bool {
        self.starts.is_some_and(|starts| now >= starts)
    }
}

/// What one enemy has to say on this tick.
struct Speech {
    index: usize,
    records: Vec<(PlayerId, Record)>,
}

/// All speak before any listens, so a record travels one hop a tick whatever their order.
pub fn share(minds: &mut [Mind], percepts: &[Percept], common: Common<'_>, log: &mut Log) {
    let (rules, now) = (&common.content.rules.perception, common.now);
    let speech = |(index, mind): (usize, &Mind)| {
        let current =
            mind.knowledge.records().filter(|(player, record)| record.is_current(*player, common));
        let records: Vec<_> = current.map(|(player, record)| (player, *record)).collect();
        let is_mute = records.is_empty() || percepts[index].body.statuses.has(Status::Stunned, now);
        (!is_mute).then_some(Speech { index, records })
    };
    let speeches: Vec<Speech> = minds.iter().enumerate().filter_map(speech).collect();
    let mut squads = BTreeMap::<SquadId, Vec<usize>>::new();
    for (index, percept) in percepts.iter().enumerate() {
        squads.entry(percept.body.squad).or_default().push(index);
    }

    for Speech { index, records } in &speeches {
        let (speaker, is_screaming) =
            (&percepts[*index].body, minds[*index].voice.is_screaming(now));
        let mut tell = |listener: usize, channel| {
            let (body, relay) =
                (&percepts[listener].body, Relay { by: speaker.id, channel, told: now });
            if listener != *index && !common.content[body.kind].flies {
                minds[listener].knowledge.hear(
                    body.id,
                    records,
                    relay,
                    body.squad == speaker.squad,
                    log,
                );
            }
        };
        for &mate in &squads[&speaker.squad] {
            if percepts[mate].body.at.is_within(rules.squad_range, speaker.at) {
                tell(mate, Channel::Squad);
            }
        }
        if is_screaming {
            in_earshot(speaker, rules.scream.range, percepts, common)
                .for_each(|ally| tell(ally, Channel::Scream));
        }
        if now.is_every(rules.ambient.period, speaker.id.0) {
            in_earshot(speaker, rules.ambient.range, percepts, common)
                .for_each(|ally| tell(ally, Channel::Ambient));
        }
    }
}

fn in_earshot<'a>(
    speaker: &'a EnemyBody,
    range: Metres,
    percepts: &'a [Percept],
    common: Common<'a>,
) -> impl Iterator<Item = usize> + 'a {
    let cells = speaker.at.surroundings(range.cells()).overlap(common.terrain.area()).cells();
    cells.filter_map(move |cell| {
        let id = common.occupants.get(cell).filter(|_| cell.is_within(range, speaker.at))?;
        percepts.binary_search_by_key(&id, |percept| percept.body.id).ok()
    })
}

impl Knowledge {
    fn hear(
        &mut self,
        id: EnemyId,
        told: &[(PlayerId, Record)],
        relay: Relay,
        from_squad: bool,
        log: &mut Log,
    ) {
        let relayed = |evidence: Evidence| Evidence { relay: Some(relay), ..evidence };
        for (player, theirs) in told {
            let record = self.learn(id, *player, relayed(theirs.latest), log);
            if let Some(sighting) = theirs.sighting.map(relayed)
                && record.sighting.is_none_or(|own| quality(&sighting) > quality(&own))
            {
                record.sighting = Some(sighting);
            }
            if from_squad
                && theirs.spotted.map(|(_, when)| when) > record.spotted.map(|(_, when)| when)
            {
                record.spotted = theirs.spotted;
            }
        }
    }
}
