//! What enemies know of each other, as of the start of the acting phase.

use std::collections::BTreeMap;

use super::behaviour::{Mood, Readiness};
use super::mind::Mind;
use crate::base::{Cell, EnemyId, Metres, PlayerId, SquadId, Tick};
use crate::protocol::{BehaviourName, Common, EnemyBody, Percept};

/// What one enemy can tell of another.
#[derive(Clone, Copy)]
pub(super) struct Peer<'a> {
    pub body: &'a EnemyBody,
    pub target: Option<PlayerId>,
    pub sees_target: bool,
    /// The top of its stack.
    pub doing: BehaviourName,
    pub mood: Mood,
    /// When it last came out of an ambush.
    pub sprang: Option<Tick>,
    /// Neither stranded nor on guard.
    is_active: bool,
}

pub(super) struct Allies<'a> {
    common: Common<'a>,
    /// In id order.
    peers: Vec<Peer<'a>>,
    /// Places in `peers`.
    squads: BTreeMap<SquadId, Vec<usize>>,
    /// The squads whose ambush is sprung on this tick.
    springing: Vec<SquadId>,
}

impl<'a> Peer<'a> {
    fn of(mind: &Mind, body: &'a EnemyBody) -> Self {
        let target = mind.aggro.target();
        let record = target.and_then(|target| mind.knowledge.record(target));
        Self {
            body,
            target,
            sees_target: record.is_some_and(|record| record.watch.is_some()),
            doing: mind.conduct.doing(),
            mood: mind.conduct.mood(),
            sprang: mind.conduct.sprang,
            is_active: !mind.stranding.is_stranded() && !mind.is_on_guard(),
        }
    }
}

impl<'a> Allies<'a> {
    pub fn new(minds: &[Mind], percepts: &'a [Percept], common: Common<'a>) -> Self {
        let mut packs = BTreeMap::<SquadId, Vec<Readiness>>::new();
        let mut squads = BTreeMap::<SquadId, Vec<usize>>::new();
        let mut peers = Vec::with_capacity(minds.len());
        for (mind, Percept { body, .. }) in minds.iter().zip(percepts) {
            if let Some(readiness) = Readiness::of(mind, body, common) {
                packs.entry(body.squad).or_default().push(readiness);
            }
            squads.entry(body.squad).or_default().push(peers.len());
            peers.push(Peer::of(mind, body));
        }
        packs.retain(|_, pack| {
            pack.contains(&Readiness::Impatient)
                || pack.iter().all(|member| *member == Readiness::Ready)
        });
        Self { common, peers, squads, springing: packs.into_keys().collect() }
    }

    fn peer(&self, id: EnemyId) -> Option<Peer<'a>> {
        self.peers.binary_search_by_key(&id, |peer| peer.body.id).ok().map(|at| self.peers[at])
    }

    pub fn get(&self, id: EnemyId) -> Option<&'a EnemyBody> {
        self.peer(id).map(|peer| peer.body)
    }

    pub fn at(&self, cell: Cell) -> Option<&'a EnemyBody> {
        self.get(self.common.occupants.get(cell)?)
    }

    pub fn active(&self) -> impl Iterator<Item = &'a EnemyBody> {
        self.peers.iter().filter(|peer| peer.is_active).map(|peer| peer.body)
    }

    /// In id order.
    pub fn squad(&self, squad: SquadId) -> impl Iterator<Item = Peer<'a>> {
        self.squads.get(&squad).into_iter().flatten().map(|at| self.peers[*at])
    }

    /// Everyone else within `range`, row by row.
    pub fn near(
        &self,
        body: &EnemyBody,
        range: Metres,
    ) -> impl Iterator<Item = Peer<'a>> + use<'a, '_> {
        let (at, occupants) = (body.at, self.common.occupants);
        let cells = at.surroundings(range.cells()).overlap(occupants.area()).cells();
        let found = cells.filter_map(|cell| self.peer(occupants.get(cell)?));
        found.filter(move |peer| peer.body.at != at && peer.body.at.is_within(range, at))
    }

    pub fn is_springing(&self, squad: SquadId) -> bool {
        self.springing.contains(&squad)
    }
}
