//! The world as its events alone describe it, for a trace that these rules do not reproduce.
//! Whatever no event carries is left blank, and must not be shown.

use std::sync::Arc;

use skyholm_content::{Content, Difficulty, Kind, Look};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Hp, PlayerId, SquadId, Text, Tick};
use skyholm_game::Game;
use skyholm_protocol::alarm::AlarmView;
use skyholm_protocol::body::{EnemyBody, PlayerBody};
use skyholm_protocol::encounter::{Briefing, Pace};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::snapshot::{
    Belief, DirectorView, EnemyView, MindView, Snapshot, StrandingView,
};
use skyholm_protocol::view::Beacon;

use crate::salvage::Salvaged;

#[derive(Clone)]
pub struct Sketch {
    pub snapshot: Snapshot,
    pub content: Arc<Content>,
    pub look: Look,
}

impl Sketch {
    pub fn blank(content: Arc<Content>, now: Tick) -> Self {
        let terrain = Terrain::placeholder();
        let director = DirectorView {
            alarm: AlarmView::default(),
            credits: 0.0,
            intensity: 0.0,
            pace: Pace::BuildUp,
            population: 0,
            cap: 0,
            briefing: Briefing::default(),
        };
        let snapshot = Snapshot {
            vehicles: Vec::new(),
            now,
            difficulty: Difficulty::default(),
            beacon: Beacon::dark(terrain.beacon()),
            terrain: Arc::new(terrain),
            players: Vec::new(),
            enemies: Vec::new(),
            telegraphs: Vec::new(),
            projectiles: Vec::new(),
            claims: Vec::new(),
            distributors: Vec::new(),
            director,
        };
        Self { snapshot, content, look: Look::default() }
    }

    /// Takes over from a game that has followed the trace up to here.
    pub fn after(game: &Game) -> Self {
        let mut snapshot = game.inspect();
        (snapshot.telegraphs, snapshot.projectiles) = (Vec::new(), Vec::new());
        for EnemyView { body, mind } in &mut snapshot.enemies {
            (body.windup, mind.hold_ends, mind.lockout_ends) = (None, None, None);
        }
        Self { snapshot, content: game.content().clone(), look: game.look() }
    }

    pub fn apply(&mut self, Salvaged { event, foreign }: Salvaged) {
        let world = &mut self.snapshot;
        match event.kind {
            EventKind::Stage { rows, .. } => {
                if let Ok(terrain) = Terrain::from_rows(&rows) {
                    (world.beacon.at, world.terrain) = (terrain.beacon(), Arc::new(terrain));
                }
                world.director.briefing = Briefing::default();
                world.vehicles.clear();
                self.sync_seats();
            }
            EventKind::Vehicle { id, kind, change, at, facing, health } => {
                self.note_vehicle(id, &kind, change, (at, facing), health);
            }
            EventKind::Seat { id, vehicle, role } => self.note_seat(id, vehicle, role),
            EventKind::CrateBroken { at } => Arc::make_mut(&mut world.terrain).break_crate(at),
            EventKind::Beacon { beacon } => world.beacon = beacon,
            EventKind::Task { squad, task, .. } => {
                world.director.briefing.assign(squad, task);
            }
            EventKind::Spawn { id: ActorId::Player(id), at, .. } => self.add_player(id, at),
            EventKind::Spawn { id: ActorId::Enemy(id), kind, at, squad, .. } => {
                self.add_enemy(id, &kind, at, squad);
            }
            EventKind::Gone { id, .. } => {
                world.players.retain(|player| id != player.id.into());
                world.enemies.retain(|enemy| id != enemy.body.id.into());
                world.claims.retain(|claim| id != claim.1.into());
            }
            EventKind::Move { id: ActorId::Player(id), to, .. } => {
                self.player(id, |player| player.at = to);
            }
            EventKind::Move { id: ActorId::Enemy(id), to, .. } => {
                self.enemy(id, |enemy| (enemy.body.at, enemy.mind.hold) = (to, None));
            }
            EventKind::Down { id } => self.player(id, |player| player.health = Hp::ZERO),
            EventKind::Revive { id, .. } => {
                self.player(id, |player| player.health = player.max_health);
            }
            EventKind::Enlisted { id, squad } => self.enemy(id, |enemy| enemy.body.squad = squad),
            EventKind::Claim { id, at } => {
                world.claims.retain(|claim| claim.1 != id);
                world.claims.extend(at.map(|at| (at, id)));
            }
            event_kind => self.apply_to_mind(event.tick, event_kind, foreign.is_some()),
        }
    }

    fn apply_to_mind(&mut self, tick: Tick, event_kind: EventKind, is_foreign: bool) {
        match event_kind {
            EventKind::Select { id, selection } => self.enemy(id, |EnemyView { mind, .. }| {
                let is_switch = selection.is_switch();
                mind.beliefs.retain(|belief| selection.candidate(belief.player).is_some());
                mind.target = selection.target;
                mind.selection = (!is_foreign).then_some((tick, selection));
                if is_switch {
                    mind.last_switch.clone_from(&mind.selection);
                }
            }),
            EventKind::Evidence { id, of, evidence, .. } => {
                self.enemy(id, |EnemyView { mind, .. }| {
                    mind.beliefs.retain(|belief| belief.player != of);
                    let belief =
                        Belief { player: of, latest: evidence, sighting: None, in_sight: false };
                    mind.beliefs.push(belief);
                    mind.beliefs.sort_by_key(|belief| belief.player);
                });
            }
            EventKind::Behaviour { id, stack } => self.enemy(id, |enemy| enemy.mind.stack = stack),
            EventKind::Hold { id, purpose, until } => {
                self.enemy(id, |enemy| enemy.mind.hold = Some((purpose, until)));
            }
            EventKind::Stranded { id } => {
                self.enemy(id, |enemy| enemy.mind.stranding = StrandingView::Stranded);
            }
            EventKind::Unstranded { id } => {
                self.enemy(id, |enemy| enemy.mind.stranding = StrandingView::Free);
            }
            _ => {}
        }
    }

    fn player(&mut self, id: PlayerId, change: impl FnOnce(&mut PlayerBody)) {
        if let Some(player) = self.snapshot.players.iter_mut().find(|player| player.id == id) {
            change(player);
        }
    }

    fn enemy(&mut self, id: EnemyId, change: impl FnOnce(&mut EnemyView)) {
        let enemies = &mut self.snapshot.enemies;
        if let Ok(place) = enemies.binary_search_by_key(&id, |enemy| enemy.body.id) {
            change(&mut enemies[place]);
        }
    }

    fn add_player(&mut self, id: PlayerId, at: Cell) {
        let players = &mut self.snapshot.players;
        players.retain(|player| player.id != id);
        players.insert(players.partition_point(|player| player.id < id), PlayerBody::blank(id, at));
    }

    /// A kind that this release lacks is drawn by its initial.
    fn add_enemy(&mut self, id: EnemyId, name: &Text, at: Cell, squad: Option<SquadId>) {
        if self.content.kind_named(name).is_err()
            && let Some(model) = self.content.kinds().first().cloned()
        {
            let (name, glyph) = (name.trim().into(), name.chars().next().unwrap_or('?'));
            Arc::make_mut(&mut self.content).put_kind(Kind { name, glyph, ..model });
        }
        let (Ok(kind), None) = (self.content.kind_named(name), self.snapshot.enemy(id)) else {
            return;
        };
        let body = EnemyBody::blank(id, kind, squad.unwrap_or(SquadId(0)), at);
        let enemies = &mut self.snapshot.enemies;
        let place = enemies.partition_point(|enemy| enemy.body.id < id);
        enemies.insert(place, EnemyView { body, mind: MindView::default() });
    }
}
