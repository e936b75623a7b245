//! What enemies know of each other, as of the start of the acting phase.

use std::ops::Deref;

use skyholm_content::KindId;
use skyholm_core::{
    Cell, EnemyId, Metres, PerPlayer, PlayerId, SquadId, Tick, VehicleId, place_by_id,
};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::EnemyBody;

use crate::blackboard::Mood;
use crate::crowd::{Crowd, Place};
use crate::knowledge::Tidings;
use crate::tactics::combos::Pin;

const CLOSE_BY: Metres = Metres(12.0);

/// What shows of a mind, to its allies and the director.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Outward {
    pub target: Option<PlayerId>,
    pub sees_target: bool,
    /// Its target, or the player that it has been sent to instead.
    pub presses: Option<PlayerId>,
    /// The top of its stack.
    pub doing: BehaviourName,
    pub mood: Mood,
    /// When it last came out of an ambush.
    pub sprang: Option<Tick>,
    /// The cell that it has claimed.
    pub claim: Option<Cell>,
    /// The taken cell that it is queuing for.
    pub waits_for: Option<Cell>,
    /// When it last attacked, or else met its target.
    pub last_turn: Option<Tick>,
    pub bound_for: Option<VehicleId>,
    pub is_ambushing: bool,
    pub has_domain: bool,
    pub on_guard: bool,
    pub stranded: bool,
    pub tidings: Tidings,
}

/// What one enemy can tell of another.
#[derive(Clone, Copy)]
pub struct Peer<'a> {
    pub body: &'a EnemyBody,
    /// As in its body, but a search of the crowd need not go there for them.
    pub id: EnemyId,
    pub kind: KindId,
    pub squad: SquadId,
    outward: Outward,
}

impl<'a> Peer<'a> {
    pub fn new(body: &'a EnemyBody, outward: Outward) -> Self {
        Self { body, id: body.id, kind: body.kind, squad: body.squad, outward }
    }
}

impl Deref for Peer<'_> {
    type Target = Outward;

    fn deref(&self) -> &Outward {
        &self.outward
    }
}

pub struct Allies<'a> {
    crowd: &'a Crowd,
    /// In id order.
    peers: Vec<Peer<'a>>,
    /// The squads whose ambush is sprung on this tick.
    springing: Vec<SquadId>,
    /// Spares those who would join a rout a look at every comrade.
    pub are_any_routed: bool,
    /// The few who are on their way to a vehicle.
    pub boarders: Vec<Peer<'a>>,
    /// The threat density on each player.
    density: PerPlayer<f32>,
    /// The attacks being wound up that are to hold a player still.
    pub pins: Vec<Pin>,
}

impl<'a> Allies<'a> {
    pub fn new(
        crowd: &'a Crowd,
        peers: Vec<Peer<'a>>,
        springing: Vec<SquadId>,
        density: PerPlayer<f32>,
        pins: Vec<Pin>,
    ) -> Self {
        let are_any_routed =
            peers.iter().any(|peer| matches!(peer.mood, Mood::Routed(rout) if rout.is_shared()));
        let boarders = peers.iter().filter(|peer| peer.bound_for.is_some()).copied().collect();
        Self { crowd, peers, springing, are_any_routed, boarders, density, pins }
    }

    pub fn peer(&self, id: EnemyId) -> Option<&Peer<'a>> {
        place_by_id(&self.peers, id.0, |peer| peer.body.id.0).map(|at| &self.peers[at])
    }

    pub fn get(&self, id: EnemyId) -> Option<&'a EnemyBody> {
        self.peer(id).map(|peer| peer.body)
    }

    pub fn at(&self, cell: Cell) -> Option<&'a EnemyBody> {
        self.crowd.at(cell).map(|at| self.peers[at].body)
    }

    /// The squad of the enemy at `place`, in id order.
    pub fn squad(&self, place: Place) -> impl Iterator<Item = &Peer<'a>> {
        self.crowd.squad_of(place).iter().map(|at| &self.peers[*at as usize])
    }

    /// Everyone else within `range`, row by row.
    pub fn near(
        &self,
        body: &EnemyBody,
        range: Metres,
    ) -> impl Iterator<Item = &Peer<'a>> + use<'a, '_> {
        let id = body.id;
        self.around(body.at, range).filter(move |peer| peer.id != id)
    }

    pub fn around(
        &self,
        cell: Cell,
        range: Metres,
    ) -> impl Iterator<Item = &Peer<'a>> + use<'a, '_> {
        self.crowd.within(range, cell).map(|at| &self.peers[at])
    }

    /// Of those that are wanted. Of several as near, the lowest id.
    pub fn nearest(
        &self,
        body: &EnemyBody,
        is_wanted: impl Fn(&Peer<'a>) -> bool,
    ) -> Option<&'a EnemyBody> {
        let best = |peers: &mut dyn Iterator<Item = &Peer<'a>>| {
            let wanted = peers.filter(|peer| peer.body.id != body.id && is_wanted(peer));
            wanted.map(|peer| peer.body).min_by_key(|ally| (ally.at.gap(body.at), ally.id))
        };
        // In a crowd there is someone close by, and without one there are few to look at.
        best(&mut self.near(body, CLOSE_BY)).or_else(|| best(&mut self.peers.iter()))
    }

    pub fn density_on(&self, player: PlayerId) -> f32 {
        self.density.get(player).copied().unwrap_or(0.0)
    }

    pub fn is_springing(&self, squad: SquadId) -> bool {
        self.springing.contains(&squad)
    }
}
