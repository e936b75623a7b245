//! All that a behaviour may read. Every player's position in here is a believed one.

use std::sync::Arc;

use rand::RngExt;
use skyholm_content::{Arsenal, Attack, AttackSlot, BehaviourSpec, Kind, Model, Role, Rules};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Area, Cell, Degrees, Metres, PlayerId, Purpose, Tick, Ticks, VehicleId};
use skyholm_protocol::body::{EnemyBody, Zone};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::encounter::{Briefing, Guidance, Task};
use skyholm_protocol::percept::{AiContext, Percept, Sighting};
use skyholm_protocol::vehicle::Vehicle;

use crate::allies::{Allies, Peer};
use crate::crowd::Place;
use crate::knowledge::{Knowledge, Record, has_trail};
use crate::navigation::FlowFieldCache;

/// Everything ahead of a player's shoulders.
pub const FRONT: Degrees = Degrees(180.0);

/// What every mind is given alike on one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub world: AiContext<'a>,
    pub allies: &'a Allies<'a>,
    pub briefing: &'a Briefing,
}

/// Its target, as it believes them to be.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub player: PlayerId,
    pub record: &'a Record,
    /// Their last known position.
    pub at: Cell,
    /// The cell to walk towards to get at them, if there is one.
    pub approach: Option<Cell>,
    /// It has not yet looked for them at `at`.
    pub has_trail: bool,
}

impl<'a> Target<'a> {
    pub fn new(
        world: AiContext<'_>,
        body: &EnemyBody,
        player: PlayerId,
        knowledge: &'a Knowledge,
        flow_fields: &mut FlowFieldCache,
    ) -> Option<Self> {
        let record = knowledge.record(player)?;
        let approach = flow_fields.approach(world, body, knowledge, &record.latest);
        Some(Self {
            player,
            record,
            at: record.latest.at,
            approach,
            has_trail: has_trail(record, world),
        })
    }

    pub fn is_in_sight(&self) -> bool {
        self.record.notes.watch.is_some()
    }

    pub fn was_seen_within(&self, time: Ticks, now: Tick) -> bool {
        self.record.notes.last_watched.is_some_and(|when| now.since(when) <= time)
    }

    /// As far as it can see.
    pub fn has_back_to(&self, cell: Cell) -> bool {
        self.record.notes.watch.is_some_and(|watch| !watch.facing.cone_holds(FRONT, watch.at, cell))
    }
}

/// A guidance block that it can walk into or overlook.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub guidance: Guidance,
    pub way_in: Area,
    /// It has already swept this block and found nobody.
    pub swept: bool,
}

/// Someone who has hurt it from where it cannot answer.
#[derive(Clone, Copy, Debug)]
pub struct Sniper {
    pub player: PlayerId,
    pub at: Cell,
    pub when: Tick,
}

/// One enemy's situation on one tick. It is read-only: what a behaviour may change is in
/// [`Controls`](crate::behaviour::Controls).
pub struct BehaviourContext<'a> {
    pub world: AiContext<'a>,
    pub now: Tick,
    pub rules: &'a Rules,
    pub terrain: &'a Terrain,
    pub kind: &'a Kind,
    pub body: &'a EnemyBody,
    /// The ordinary attacks of the phase that it is in.
    pub arsenal: Arsenal<'a>,
    pub seen: &'a [Sighting],
    pub vehicles: &'a [Vehicle],
    /// The blasts that it can see coming.
    pub zones: &'a [Arc<Zone>],
    pub knowledge: &'a Knowledge,
    pub domain: Option<Area>,
    /// `None` too while it `is_reassigned`.
    pub target: Option<Target<'a>>,
    /// It has left its target to others, and is following guidance to another player.
    pub is_reassigned: bool,
    pub allies: &'a Allies<'a>,
    pub briefing: &'a Briefing,
    /// Its squad's.
    pub task: Option<&'a Task>,
    /// The guidance block most worth going to.
    pub lead: Option<Lead>,
    pub sniper: Option<Sniper>,
    place: Place,
}

impl<'a> BehaviourContext<'a> {
    pub fn new(
        Surroundings { world, allies, briefing }: Surroundings<'a>,
        place: Place,
        Percept { body, seen, zones, vehicles, .. }: &'a Percept,
        knowledge: &'a Knowledge,
        domain: Option<Area>,
        target: Option<Target<'a>>,
    ) -> Self {
        Self {
            world,
            now: world.now,
            rules: &world.content.rules,
            terrain: world.terrain,
            kind: &world.content[body.kind],
            body,
            arsenal: world.arsenal(body),
            is_reassigned: false,
            seen,
            vehicles,
            zones,
            knowledge,
            domain,
            target,
            allies,
            briefing,
            task: briefing.task(body.squad),
            lead: None,
            sniper: None,
            place,
        }
    }

    // Conditions that many checks share.

    pub fn any_target(&self) -> Result<Target<'a>, Unmet> {
        self.target.ok_or(if self.is_reassigned { Unmet::Reassigned } else { Unmet::NoTarget })
    }

    pub fn seen_target(&self) -> Result<Target<'a>, Unmet> {
        Some(self.any_target()?).filter(Target::is_in_sight).ok_or(Unmet::TargetUnseen)
    }

    pub fn reachable_target(&self) -> Result<Target<'a>, Unmet> {
        Some(self.any_target()?).filter(|target| target.approach.is_some()).ok_or(Unmet::NoRoute)
    }

    /// One that it can get at, and has yet to look for where it believes them to be.
    pub fn trailed_target(&self) -> Result<Target<'a>, Unmet> {
        Some(self.reachable_target()?).filter(|target| target.has_trail).ok_or(Unmet::ColdTrail)
    }

    pub fn can_move(&self) -> Result<(), Unmet> {
        if self.is_held() { Err(Unmet::Held) } else { Ok(()) }
    }

    // Itself.

    /// Rooted or stunned.
    pub fn is_held(&self) -> bool {
        self.body.statuses.is_held(self.now)
    }

    /// Whether something that happened then is recent enough to react to.
    pub fn is_news(&self, when: Tick) -> bool {
        self.now.since(when) <= self.rules.conduct.news
    }

    pub fn attack_in(&self, slot: AttackSlot) -> &'a Attack {
        self.world.content.attack(self.body.kind, slot)
    }

    /// Whether it could attack `to` from `from`.
    pub fn threatens(&self, from: Cell, to: Cell) -> bool {
        match self.body.seat.filter(|seat| seat.role != Role::Passenger) {
            None => self.arsenal.threatens(self.terrain, from, to),
            Some(seat) => {
                from.is_within(self.kind.sight(self.rules), to)
                    && self.attack_in(seat.model.gun()).reaches(self.terrain, from, to)
                    && self.terrain.sees(from, to)
            }
        }
    }

    pub fn vehicle(&self, id: VehicleId) -> Option<&'a Vehicle> {
        self.vehicles.iter().find(|vehicle| vehicle.id == id)
    }

    /// The vehicle that it sits in.
    pub fn mount(&self) -> Option<(&'a Vehicle, &'a Model)> {
        let seat = self.body.seat?;
        Some((self.vehicle(seat.vehicle)?, self.world.content.model(seat.model)))
    }

    pub fn is_driver(&self) -> bool {
        self.body.seat.is_some_and(|seat| seat.role == Role::Driver)
    }

    // The players.

    /// Whether it knows of any.
    pub fn is_alert(&self) -> bool {
        !self.knowledge.is_empty()
    }

    pub fn is_party_down(&self) -> bool {
        self.world.party.iter().all(|player| !player.standing)
    }

    pub fn sees_target_within(&self, range: Metres) -> bool {
        self.seen_target().is_ok_and(|target| target.at.is_within(range, self.body.at))
    }

    /// Where it has been shot from within `time`, by someone that it cannot answer.
    pub fn sniper_within(&self, time: Ticks) -> Result<(PlayerId, Cell), Unmet> {
        let fresh = self.sniper.filter(|sniper| self.now.since(sniper.when) < time);
        fresh.map(|sniper| (sniper.player, sniper.at)).ok_or(Unmet::NotSniped)
    }

    /// `None` while it sees its target, or if it never has.
    pub fn out_of_sight_for(&self) -> Option<Ticks> {
        let hidden = self.target.filter(|target| !target.is_in_sight())?;
        Some(self.now.since(hidden.record.notes.last_watched?))
    }

    /// In the first seconds of that, it tries to pin or flush them before it searches.
    pub fn has_just_lost_sight(&self) -> bool {
        self.out_of_sight_for().is_some_and(|time| time < self.rules.conduct.presearch)
    }

    /// Where it last had any sign of a standing player: evidence, or else guidance.
    pub fn nearest_sign(&self) -> Option<Cell> {
        let standing =
            self.knowledge.records().filter(|(player, _)| self.world.is_standing(*player));
        let nearest =
            |cells: &mut dyn Iterator<Item = Cell>| cells.min_by_key(|cell| cell.gap(self.body.at));
        nearest(&mut standing.map(|(_, record)| record.latest.at)).or_else(|| {
            nearest(&mut self.briefing.guidance.iter().map(|guidance| guidance.block.centre()))
        })
    }

    /// Its target, or else the nearest sign of anyone.
    pub fn danger_source(&self) -> Option<Cell> {
        self.target.map(|target| target.at).or_else(|| self.nearest_sign())
    }

    // Its allies.

    /// Everyone else nearby.
    pub fn comrades(&self) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
        self.allies.near(self.body, self.rules.conduct.comrades)
    }

    /// In id order, itself included.
    pub fn squad(&self) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
        self.allies.squad(self.place)
    }

    /// Its comrades who are in its squad, in id order.
    pub fn squad_mates(&self) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
        let (body, range) = (self.body, self.rules.conduct.comrades);
        self.squad()
            .filter(move |mate| mate.id != body.id && mate.body.at.is_within(range, body.at))
    }

    /// Whether another shooter stands too close for both to have a lane of their own.
    pub fn is_beside_shooter(&self) -> bool {
        let (at, spacing) = (self.body.at, self.rules.positioning.spacing);
        self.allies.near(self.body, spacing).any(|peer| {
            peer.body.at.distance(at) < spacing && self.world.content[peer.kind].shoots()
        })
    }

    // The ground.

    /// Free of allies, and of the players that it can see.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.world.occupants.get(cell).is_none() && self.player_at(cell).is_none()
    }

    pub fn player_at(&self, cell: Cell) -> Option<PlayerId> {
        self.seen.iter().find(|sighting| sighting.at == cell).map(|sighting| sighting.player)
    }

    /// Every kind minds its allies' blasts. Only a wary kind, or a crew, minds the players' too.
    pub fn is_in_blast(&self, cell: Cell) -> bool {
        let is_wary =
            || self.body.seat.is_some() || self.kind.behaviours.contains(&BehaviourSpec::Avoid);
        self.zones.iter().any(|zone| zone.cells.contains(&cell) && (zone.by.is_some() || is_wary()))
    }

    /// Whether, with a turn of its head, it could see `cell` from where it stands.
    pub fn overlooks(&self, cell: Cell) -> bool {
        cell.is_within(self.kind.sight(self.rules), self.body.at)
            && self.terrain.sees(self.body.at, cell)
    }

    /// Whether it would see someone on `cell` right now.
    pub fn is_looking_at(&self, cell: Cell) -> bool {
        self.rules.perception.is_in_view(self.body.at, self.body.facing, cell)
            && self.overlooks(cell)
    }

    /// A random cell, which need not be ground.
    pub fn somewhere_near(&self, centre: Cell, range: Metres, purpose: Purpose) -> Cell {
        let (mut random, reach) =
            (self.world.seed.stream(self.now, self.body.id.0, purpose), range.cells());
        Cell::new(
            centre.x + random.random_range(-reach..=reach),
            centre.y + random.random_range(-reach..=reach),
        )
    }
}
