//! What the party perceives, and what that says about which commands are legal.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Command, Corpse, Demeanour, Phase, PlayerBody, Posture, Refusal, Status, Statuses, Zone,
};
use crate::base::{AttackId, BitGrid, Cell, EnemyId, Facing, Hp, Metres, PlayerId, Tick, words};
use crate::content::{Content, KindId, TokenClass};
use crate::terrain::{Line, Surface, Terrain};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartyView {
    pub now: Tick,
    /// From 1.
    pub stage: u32,
    /// Known to all, though the screen shows only what is `explored`.
    pub terrain: Arc<Terrain>,
    pub visible: BitGrid,
    pub explored: BitGrid,
    /// In id order, as are the enemies.
    pub players: Vec<PlayerBody>,
    /// Without sky life.
    pub enemies: Vec<SeenEnemy>,
    pub wildlife: Vec<SeenEnemy>,
    pub corpses: Vec<Corpse>,
    /// The party's own, with their fuses burning.
    pub grenades: Vec<Zone>,
    pub telegraphs: Vec<Telegraph>,
    /// Projectiles in sight.
    pub projectiles: Vec<Cell>,
    pub beacon: Beacon,
    /// The rewards of every kill so far.
    pub score: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenEnemy {
    pub id: EnemyId,
    pub kind: KindId,
    pub at: Cell,
    pub facing: Facing,
    pub health: Hp,
    pub statuses: Statuses,
    pub shield: Hp,
    pub demeanour: Demeanour,
    pub posture: Posture,
    pub blinking: Option<Cell>,
    pub front_shield: bool,
    pub shielded: bool,
    /// The seen allies that it shields.
    pub links: Vec<EnemyId>,
    /// Whom it is winding up on, and how far along.
    pub aiming: Option<(PlayerId, Phase)>,
}

/// The cells that a committed attack will hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Telegraph {
    pub attack: AttackId,
    /// `None` when the party cannot see the attacker.
    pub attacker: Option<EnemyId>,
    /// The direction of the attacker from its aim.
    pub from: Option<Facing>,
    pub target: PlayerId,
    pub token: Option<TokenClass>,
    pub cells: Vec<Cell>,
    /// The earliest tick on which it can hit.
    pub lands: Tick,
}

words! {
    pub enum BeaconState {
        Dark = "dark",
        /// The boss has been called, and has not yet come.
        Lit = "lit",
        Guarded = "guarded",
        Open = "open",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beacon {
    pub at: Cell,
    pub state: BeaconState,
    pub blocked: Option<Blockade>,
}

/// A boss that can reach nobody, and where it can be fought from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blockade {
    pub boss: EnemyId,
    pub fight_from: Cell,
    /// The party cannot walk there, so the beacon offers to carry them.
    pub passage: bool,
}

impl PartyView {
    pub fn player(&self, id: PlayerId) -> Option<&PlayerBody> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn enemy_at(&self, cell: Cell) -> Option<&SeenEnemy> {
        self.enemies.iter().find(|enemy| enemy.at == cell)
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.telegraphs.iter().any(|telegraph| telegraph.cells.contains(&cell))
            || self.grenades.iter().any(|grenade| grenade.cells.contains(&cell))
    }

    /// Whether the command is legal, as far as the party can tell.
    pub fn check(&self, content: &Content, id: PlayerId, command: Command) -> Result<(), Refusal> {
        let referee = Referee {
            content,
            terrain: &self.terrain,
            now: self.now,
            party: &self.players,
            beacon: self.beacon,
            has_enemy: &|cell| self.enemy_at(cell).is_some(),
        };
        referee.check(id, command)
    }
}

/// The rules for commands, shared by the simulation and by those who ask it beforehand.
pub struct Referee<'a> {
    pub content: &'a Content,
    pub terrain: &'a Terrain,
    pub now: Tick,
    pub party: &'a [PlayerBody],
    pub beacon: Beacon,
    pub has_enemy: &'a dyn Fn(Cell) -> bool,
}

fn unless(refused: bool, refusal: Refusal) -> Result<(), Refusal> {
    if refused { Err(refusal) } else { Ok(()) }
}

impl Referee<'_> {
    pub fn check(&self, id: PlayerId, command: Command) -> Result<(), Refusal> {
        let (terrain, now) = (self.terrain, self.now);
        let me =
            self.party.iter().find(|p| p.id == id && p.is_standing()).ok_or(Refusal::Downed)?;
        let class = self.content.class_of(&me.class);
        let rooted = unless(me.statuses.has(Status::Rooted, now), Refusal::Rooted);
        unless(
            command != Command::Wait && me.statuses.has(Status::Stunned, now),
            Refusal::Stunned,
        )?;
        match command {
            Command::Wait | Command::Brace => Ok(()),
            Command::Step(facing) => {
                let to = me.at.step(facing);
                rooted?;
                unless(now < me.step_ready, Refusal::Slowed)?;
                unless(!terrain.can_step(me.at, facing), Refusal::NoWay)?;
                let stuck_ally =
                    self.standing_at(to).is_some_and(|ally| ally.statuses.is_held(now));
                unless(stuck_ally || (self.has_enemy)(to), Refusal::Occupied)
            }
            Command::Fire(at) => {
                unless(me.ammo == 0, Refusal::Empty)?;
                unless(at == me.at || !at.is_within(class.rifle.range, me.at), Refusal::OutOfRange)
            }
            Command::Throw(at) => {
                unless(now < me.grenade_ready, Refusal::NotReady)?;
                unless(
                    at == me.at || !at.is_within(class.grenade.range, me.at),
                    Refusal::OutOfRange,
                )?;
                unless(!terrain.lob_clear(me.at, at), Refusal::NoArc)
            }
            Command::Melee(facing) => {
                let to = me.at.step(facing);
                let is_crate = terrain.tile(to).surface == Surface::Crate && !facing.is_diagonal();
                unless(!is_crate && !terrain.melee_clear(me.at, to), Refusal::OutOfReach)
            }
            Command::Reload => unless(me.ammo >= class.rifle.bursts, Refusal::Full),
            Command::Dash(facing) => {
                rooted?;
                unless(now < me.dash_ready, Refusal::NotReady)?;
                self.landing(me.at, facing, class.dash.distance).map(drop).ok_or(Refusal::NoLanding)
            }
            Command::Taunt => unless(now < me.taunt_ready, Refusal::NotReady),
            Command::Revive(ally) => {
                let range = self.content.rules.party.revive.range;
                let near = |at: Cell| at.is_within(range, me.at) && terrain.sees(me.at, at);
                let found =
                    self.party.iter().any(|p| p.id == ally && !p.is_standing() && near(p.at));
                unless(!found, Refusal::NobodyToRevive)
            }
            Command::UseBeacon => {
                unless(me.at.steps(self.beacon.at) > 1, Refusal::BeaconTooFar)?;
                let idle = matches!(self.beacon.state, BeaconState::Dark | BeaconState::Open);
                unless(
                    !idle && !self.beacon.blocked.is_some_and(|b| b.passage),
                    Refusal::BeaconBusy,
                )
            }
        }
    }

    /// The furthest free ground that a dash reaches.
    pub fn landing(&self, from: Cell, facing: Facing, distance: Metres) -> Option<Cell> {
        let highest = self.terrain.level(from).0 + 1;
        let open = |cell| {
            let tile = self.terrain.tile(cell);
            !tile.surface.is_solid() && tile.level.0 <= highest
        };
        Line::both(from, from.step(facing))[0]
            .onward()
            .take_while(|&(left, entered)| {
                let sides = [Cell::new(left.x, entered.y), Cell::new(entered.x, left.y)];
                entered.is_within(distance, from) && open(entered) && sides.into_iter().any(open)
            })
            .map(|(_, entered)| entered)
            .filter(|cell| self.terrain.is_walkable(*cell))
            .filter(|cell| !(self.has_enemy)(*cell) && self.standing_at(*cell).is_none())
            .last()
    }

    fn standing_at(&self, cell: Cell) -> Option<&PlayerBody> {
        self.party.iter().find(|player| player.at == cell && player.is_standing())
    }
}
