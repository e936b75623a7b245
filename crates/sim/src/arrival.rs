//! Coming into the world and leaving it, with everything that has to be cleared on the way out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skyholm_content::{AttackSlot, Class, Content, EnemySpec, KindId, PlayerSpec};
use skyholm_core::{Cell, EnemyId, Hp, PlayerId, SquadId, Tick};
use skyholm_protocol::body::{Posture, Status, Statuses};
use skyholm_protocol::encounter::Directive;
use skyholm_protocol::event::{Arrival, Departure, EventKind};
use skyholm_protocol::percept::Stimulus;

use super::components::{Assault, Body, Enemy, Footing, Inbox, Player, Wards};
use super::tokens::Distributor;
use super::{Sim, Turn};

/// The counts that run on from stage to stage, so that no id is ever reused.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    players: u32,
    enemies: u32,
    squads: u32,
    pub(super) vehicles: u32,
    pub(super) attacks: u32,
    pub(super) score: u32,
    pub(super) stages_cleared: u32,
    /// The upgrades that kills have earned each player.
    pub(super) earned: u32,
}

/// What one stage hands to the next.
pub struct Travellers {
    tally: Tally,
    party: Vec<(PlayerId, Body, Player)>,
}

impl Travellers {
    pub fn count(&self) -> usize {
        self.party.len()
    }
}

impl Turn<'_> {
    pub fn join(&mut self, spec: &PlayerSpec) -> Result<(), String> {
        spec.check(self.content, &self.sim.terrain)?;
        self.require_room(spec.at)?;
        self.sim.tally.players += 1;
        let PlayerSpec { at, facing, invulnerable, .. } = *spec;
        let body =
            Body { at, facing, health: Hp::ZERO, invulnerable, statuses: Statuses::default() };
        self.seat(PlayerId(self.sim.tally.players), body, self.recruit(spec), Arrival::Placed);
        Ok(())
    }

    /// Places enemies in order. Those with the same squad number share a new squad.
    pub fn place(&mut self, specs: &[EnemySpec]) -> Result<(), String> {
        let mut squads = BTreeMap::new();
        for spec in specs {
            spec.check(self.content, &self.sim.terrain)?;
            self.require_room(spec.at)?;
            let squad = match spec.squad {
                Some(number) => *squads.entry(number).or_insert_with(|| self.new_squad()),
                None => self.new_squad(),
            };
            self.spawn(self.content.kind_named(&spec.kind)?, spec, squad, Arrival::Placed, None);
        }
        Ok(())
    }

    pub fn carry_out(&mut self, directives: &[Directive]) {
        for directive in directives {
            match directive {
                Directive::Admit { members, invulnerable } => self.admit(members, *invulnerable),
                Directive::Retire(id) => self.dismiss(*id, Departure::Retired, 0),
                Directive::Ambush { members, player } => self.order_ambush(members, *player),
                Directive::Blockade(blocked) => {
                    self.change_beacon(|beacon| beacon.blocked = *blocked);
                }
            }
        }
    }

    /// Ends all hostile work, and takes the party off the stage.
    pub fn leave_stage(&mut self) -> Travellers {
        self.sim.cleared = false;
        self.clear_projectiles(None);
        self.sim.grenades.clear();
        for id in self.sim.actors.enemy_ids() {
            self.dismiss(id, Departure::Stage, 0);
        }
        for id in self.sim.actors.player_ids() {
            self.dismount(id.into());
        }
        self.sim.machines.clear();
        let traveller = |id| Some((id, self.sim.actors.body(id)?, self.sim.actors.copy(id)?));
        let party = self.sim.actors.player_ids().into_iter().filter_map(traveller).collect();
        let downed = self.sim.players().into_iter().filter(|player| !player.is_standing());
        for id in downed.map(|player| player.id) {
            let by = self.sim.actors.standing().next().map_or(id, |(by, _)| by);
            self.log.push(EventKind::Revive { id, by });
        }
        Travellers { tally: self.sim.tally, party }
    }

    /// The party arrives whole and rested, one to each of `cells`.
    pub fn enter_stage(&mut self, travellers: Travellers, cells: &[Cell]) {
        self.sim.tally = travellers.tally;
        self.sim.tally.stages_cleared += 1;
        for ((id, body, player), &at) in travellers.party.into_iter().zip(cells) {
            self.seat(id, Body { at, ..body }, player, Arrival::Stage);
        }
    }

    pub(super) fn dismiss(&mut self, id: EnemyId, why: Departure, reward: u32) {
        self.cancel_attack(id);
        self.cut_links(id);
        self.unseat(id.into());
        self.sim.actors.remove(id);
        self.stop_waiting(id);
        self.sim.tally.score = self.sim.tally.score.saturating_add(reward);
        self.log.push(EventKind::Gone { id: id.into(), why, reward });
    }

    pub(super) fn leave(&mut self, id: PlayerId) {
        self.cancel_attacks_on(id);
        self.clear_projectiles(Some(id));
        self.unseat(id.into());
        self.sim.actors.remove(id);
        self.log.push(EventKind::Gone { id: id.into(), why: Departure::Left, reward: 0 });
    }

    pub(super) fn free_cells(&self, near: Cell, count: usize) -> Vec<Cell> {
        let free = |cell: &Cell| self.sim.actors.occupant(*cell).is_none();
        self.sim.terrain.spread(near).filter(free).take(count).collect()
    }

    fn admit(&mut self, members: &[(KindId, Cell)], invulnerable: bool) {
        let squad = self.new_squad();
        for &(kind, at) in members {
            self.spawn(
                kind,
                &EnemySpec { at, invulnerable, ..EnemySpec::default() },
                squad,
                Arrival::Director,
                None,
            );
        }
    }

    fn order_ambush(&mut self, members: &[EnemyId], player: PlayerId) {
        let Some(body) = self.sim.actors.body(player) else { return };
        self.protect(player);
        self.log.push(EventKind::Ambush { members: members.to_vec(), target: player });
        for &id in members {
            self.tell(id, Stimulus::Ambush { player, at: body.at });
        }
    }

    fn require_room(&self, at: Cell) -> Result<(), String> {
        match self.sim.actors.occupant(at) {
            Some(other) => Err(format!("{other} already stands at {at}")),
            None => Ok(()),
        }
    }

    fn new_squad(&mut self) -> SquadId {
        self.sim.tally.squads += 1;
        SquadId(self.sim.tally.squads)
    }

    fn recruit(&self, spec: &PlayerSpec) -> Player {
        let content = self.content;
        let class =
            content.class_named(spec.class.as_deref()).unwrap_or(&content.rules.party.classes[0]);
        let mut player =
            Player { class: class.name.clone(), power: spec.power, ..Player::default() };
        for upgrade in spec.upgrades.iter().filter_map(|name| content.upgrade_named(name).ok()) {
            player.take(upgrade);
        }
        player
    }

    /// Whole and rested, with nothing but their build from before.
    fn seat(&mut self, id: PlayerId, body: Body, player: Player, cause: Arrival) {
        let content = self.content;
        let (max_health, ammo) = (player.kit(content).health(), player.kit(content).bursts());
        let Player { class, power, upgrades, boosts, offer, owed, .. } = player;
        let player = Player {
            class,
            power,
            max_health,
            ammo,
            upgrades,
            boosts,
            offer,
            owed,
            ..Player::default()
        };
        let body = Body { health: max_health, statuses: Statuses::default(), ..body };
        let distributor = Distributor::new(content.rules.tokens.limits.at(self.sim.difficulty));
        self.sim.actors.add_player(id, (body, player, distributor));
        self.protect(id);
        self.log.push(EventKind::Spawn {
            id: id.into(),
            kind: "player".into(),
            at: body.at,
            cause,
            squad: None,
        });
        self.look_around();
    }

    pub(super) fn spawn(
        &mut self,
        kind_id: KindId,
        spec: &EnemySpec,
        squad: SquadId,
        cause: Arrival,
        parent: Option<EnemyId>,
    ) {
        let kind = &self.content[kind_id];
        self.sim.tally.enemies += 1;
        let id = EnemyId(self.sim.tally.enemies);
        let mut statuses = Statuses::default();
        if kind.cloak.is_some() {
            statuses.extend(Status::Cloaked, Tick::NEVER);
        }
        let allies = self.sim.actors.player_ids().len().saturating_sub(1) as f32;
        let is_called = kind.class == Class::Boss && cause == Arrival::Director;
        let ward = kind.health.times(if is_called {
            self.content.rules.party.boss_ward.0 * allies
        } else {
            0.0
        });
        let (at, facing, invulnerable) = (spec.at, spec.facing, spec.invulnerable);
        let body = Body { at, facing, health: kind.health, invulnerable, statuses };
        let enemy = Enemy {
            kind: kind_id,
            squad,
            garrison: spec.garrison,
            generator: kind.front_shield.map_or(Hp::ZERO, |shield| shield.generator),
            shield: kind.shield.map_or(ward, |shield| shield.strength),
            last_hurt: self.now,
            cool_at: self.now,
            posture: Posture::Upright,
            blinking: None,
            secondhand: matches!(cause, Arrival::Ejected | Arrival::Raised),
            recovers: self.now,
            ready: [self.now; AttackSlot::COOLDOWNS],
            revealed_until: self.now,
            exposed_until: self.now,
            shielded_by: None,
            bumped: None,
        };
        let born = Stimulus::Born { garrison: spec.garrison, domain: spec.domain, parent };
        let footing = Footing { last_moved: self.now, ..Footing::default() };
        let inbox = Inbox(
            [born].into_iter().chain(spec.orders.iter().copied().map(Stimulus::Ordered)).collect(),
        );
        self.sim.actors.add_enemy(id, (body, enemy, footing, inbox, Wards::default()));
        self.log.push(EventKind::Spawn {
            id: id.into(),
            kind: kind.name.clone(),
            at,
            cause,
            squad: Some(squad),
        });
        self.cue_phase(id, 1);
        if spec.rooted {
            self.impose(id.into(), Status::Rooted, Tick::NEVER);
        }
    }
}

impl Sim {
    /// Drops whatever points into kits that other content may have changed.
    pub fn adapt_to(&mut self, content: &Content) {
        for id in self.actors.enemy_ids() {
            self.actors.detach::<Assault>(id);
            let Some((_, enemy)) = self.actors.enemy(id) else { continue };
            let most = content[enemy.kind].health;
            self.actors.edit(id, |body: &mut Body| body.health = body.health.min(most));
        }
    }
}
