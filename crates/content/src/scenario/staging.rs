//! Resolves a scenario against content, and checks that it can be played.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use skyholm_core::terrain::{Surface, Terrain};
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Ticks};

use super::{MapChoice, Move, Scenario, ScriptedPlayer};
use crate::change::Change;
use crate::{
    Action, Content, Edit, EnemySpec, InputError, Map, Object, PlayerSpec, Source, VehicleSpec,
};

/// A scenario with its own content and its map.
#[derive(Clone, Debug)]
pub struct Staged {
    pub scenario: Scenario,
    pub content: Arc<Content>,
    pub map: Map,
    /// The most players, and the most enemies, that it can ever have.
    most: (usize, usize),
}

impl Staged {
    /// The changes in `set` go over the scenario's own.
    pub fn read(source: &Source, base: &Content, set: &[String]) -> Result<Self, InputError> {
        let scenario: Scenario = source.parse()?;
        let mut content = base.clone();
        for (index, kind) in scenario.kinds.iter().enumerate() {
            if kind.name.trim().is_empty() {
                return Err(source.blame(&format!("kinds.{index}"), "this kind needs a `name`"));
            }
        }
        content.put_kinds(scenario.kinds.iter().cloned());
        content.validate().map_err(|flaw| source.blame("kinds", flaw))?;
        for (index, text) in scenario.set.iter().enumerate() {
            Change::parse(text)
                .and_then(|change| change.apply_to_content(&mut content))
                .map_err(|why| source.blame(&format!("set.{index}"), format!("`{text}`: {why}")))?;
        }
        content.validate().map_err(|flaw| source.blame("set", flaw))?;
        Self::stage(source, scenario, content.changed(set)?)
    }

    /// The scenario as each of its `breaks` changes it.
    pub fn breaks(&self, source: &Source) -> Result<Vec<Self>, InputError> {
        let breaks = self.scenario.breaks.iter().enumerate();
        breaks
            .map(|(index, (name, changes))| {
                self.changed(source, changes).map_err(|cause| {
                    source.blame(&format!("breaks.{index}"), format!("break \"{name}\": {cause}"))
                })
            })
            .collect()
    }

    /// Those listed, and then any of the map's, in squads of their own.
    pub fn enemies(&self) -> Vec<EnemySpec> {
        let own = &self.scenario.enemies;
        let taken: BTreeSet<u32> = own.iter().filter_map(|enemy| enemy.squad).collect();
        let theirs: BTreeSet<u32> = self.map.guards().filter_map(|guard| guard.squad).collect();
        let free = (0..).filter(|number| !taken.contains(number));
        let renumbered: BTreeMap<u32, u32> = theirs.into_iter().zip(free).collect();
        let guards = self.map.guards().filter(|_| self.scenario.garrisons).map(|guard| EnemySpec {
            squad: guard.squad.map(|number| renumbered[&number]),
            ..guard
        });
        own.iter().cloned().chain(guards).collect()
    }

    /// Those listed, and then any of the map's.
    pub fn vehicles(&self) -> Vec<VehicleSpec> {
        let parked = self.map.vehicles.iter().filter(|_| self.scenario.garrisons);
        self.scenario.vehicles.iter().chain(parked).cloned().collect()
    }

    fn changed(&self, source: &Source, changes: &[String]) -> Result<Self, String> {
        let (mut scenario, mut content) = (self.scenario.clone(), Content::clone(&self.content));
        for text in changes {
            let applied = Change::parse(text).and_then(|change| {
                change.check_as_break(&content)?;
                if change.edits_scenario() {
                    change.apply_to_scenario(&mut scenario)
                } else {
                    change.apply_to_content(&mut content)
                }
            });
            applied.map_err(|cause| format!("`{text}`: {cause}"))?;
        }
        content.validate().map_err(|flaw| flaw.to_string())?;
        Self::stage(source, scenario, content).map_err(|error| error.cause)
    }

    fn stage(source: &Source, scenario: Scenario, content: Content) -> Result<Self, InputError> {
        if scenario.seconds == Ticks::ZERO {
            return Err(source.blame("seconds", "`seconds` must be at least 0.1"));
        }
        if scenario.players.is_empty() {
            return Err(source.blame("players", "`players` needs at least one player"));
        }
        let map = find_map(source, &scenario, &content)?;
        if scenario.garrisons && map.garrisons.is_empty() && map.vehicles.is_empty() {
            return Err(source.blame("garrisons", "this map has no garrisons to keep"));
        }
        let is_idle = |player: &ScriptedPlayer| player.style.is_some() && !player.bot;
        if let Some(index) = scenario.players.iter().position(is_idle) {
            let path = format!("players.{index}.style");
            return Err(source.blame(&path, "a `style` needs `bot: true`"));
        }
        let terrain = map.terrain().map_err(|error| source.glyph_error(&["map", "0"], &error))?;
        let mut staged = Self { scenario, content: Arc::new(content), map, most: (0, 0) };
        staged.most = (staged.most_players(), staged.most_enemies());
        staged.check_cast(source, &terrain)?;
        staged.check_scripts(source, &terrain)?;
        staged.check_trial(source, &terrain)?;
        Ok(staged)
    }

    fn check_cast(&self, source: &Source, terrain: &Terrain) -> Result<(), InputError> {
        let players =
            self.scenario.players.iter().map(PlayerSpec::from).zip(0..).map(|(spec, index)| {
                let id = ActorId::from(PlayerId(index + 1));
                (format!("players.{index}"), id, spec.at, spec.check(&self.content, terrain))
            });
        // What lies past the end of the scenario's own list is the map's.
        let place = |list: &str, own: usize, index: usize| {
            if index < own { format!("{list}.{index}") } else { "garrisons".to_owned() }
        };
        let enemies = self.enemies().into_iter().enumerate().map(|(index, spec)| {
            let id = ActorId::from(EnemyId(index as u32 + 1));
            (
                place("enemies", self.scenario.enemies.len(), index),
                id,
                spec.at,
                spec.check(&self.content, terrain),
            )
        });
        VehicleSpec::check_all(&self.vehicles(), &self.content, terrain).map_err(
            |(index, cause)| {
                source.blame(&place("vehicles", self.scenario.vehicles.len(), index), cause)
            },
        )?;
        let mut taken = BTreeMap::new();
        for (path, id, at, checked) in players.chain(enemies) {
            checked.map_err(|cause| source.blame(&path, format!("{id}: {cause}")))?;
            if let Some(other) = taken.insert(at, id) {
                return Err(source.blame(&path, format!("{other} and {id} both stand at {at}")));
            }
        }
        Ok(())
    }

    fn check_scripts(&self, source: &Source, terrain: &Terrain) -> Result<(), InputError> {
        // After a change of stage, cells are on a map that is not known yet.
        let terrain = Some(terrain).filter(|_| !self.may_change_stage());
        for (number, player) in self.scenario.players.iter().enumerate() {
            for (index, (_, action)) in player.script.iter().enumerate() {
                self.check_action(*action, terrain).map_err(|why| {
                    source.blame(&format!("players.{number}.script.{index}"), why)
                })?;
            }
        }
        self.scenario.script.iter().enumerate().try_for_each(|(index, (_, edit))| {
            self.check_edit(edit, terrain)
                .map_err(|why| source.blame(&format!("script.{index}"), why))
        })
    }

    fn check_trial(&self, source: &Source, terrain: &Terrain) -> Result<(), InputError> {
        let Some(trial) = &self.scenario.trial else { return Ok(()) };
        if trial.wins.is_empty() {
            return Err(
                source.blame("trial.wins", "a trial needs at least one expectation to win by")
            );
        }
        if !(1..=self.scenario.players.len()).contains(&trial.solution.len()) {
            return Err(source.blame("trial.solution", "a solution has a list of moves for each seat: at least one, and at most one for each player"));
        }
        self.check_id(trial.studies.into()).map_err(|why| source.blame("trial.studies", why))?;
        for (seat, moves) in trial.solution.iter().enumerate() {
            for (index, next) in moves.iter().enumerate() {
                let checked = match *next {
                    Move::Go(to) | Move::Decoy(to) => check_destination(Some(terrain), to),
                    Move::Shoot(enemy, _) | Move::Use(_, enemy) => self.check_id(enemy.into()),
                    _ => Ok(()),
                };
                checked
                    .map_err(|why| source.blame(&format!("trial.solution.{seat}.{index}"), why))?;
            }
        }
        Ok(())
    }

    fn check_action(&self, mut action: Action, terrain: Option<&Terrain>) -> Result<(), String> {
        if let Action::Walk { to } = action {
            check_destination(terrain, to)?;
        }
        match action.object() {
            Some(Object::Enemy(id)) => self.check_id((*id).into()),
            Some(Object::Player(id)) => self.check_id((*id).into()),
            Some(Object::Vehicle(_)) | None => Ok(()),
        }
    }

    fn check_edit(&self, edit: &Edit, terrain: Option<&Terrain>) -> Result<(), String> {
        match edit {
            Edit::Join(player) => {
                self.content.class_named(player.class.as_deref())?;
                check_destination(terrain, player.at)
            }
            Edit::Spawn(enemy) => {
                let flies = self.content[self.content.kind_named(&enemy.kind)?].flies;
                check_destination(
                    terrain.filter(|terrain| !(flies && terrain.is_airspace(enemy.at))),
                    enemy.at,
                )
            }
            Edit::Place { who, at } => self.check_id(*who).and(check_destination(terrain, *at)),
            Edit::Afflict { who, .. } | Edit::Hurt { who, .. } => self.check_id(*who),
            Edit::BreakCrate { at } => match terrain.map(|terrain| terrain.tile(*at).surface) {
                None | Some(Surface::Crate) => Ok(()),
                Some(surface) => Err(format!("there is no crate at {at}: it is {surface}")),
            },
            Edit::NextStage => Ok(()),
        }
    }

    /// Refuses an id that nobody in this scenario can ever have.
    pub fn check_id(&self, id: ActorId) -> Result<(), String> {
        let (number, most) = match id {
            ActorId::Player(player) => (player.0, self.most.0),
            ActorId::Enemy(enemy) => (enemy.0, self.most.1),
        };
        match number as usize {
            0 => Err(format!("there is no {id}: ids count from 1")),
            number if number > most => {
                Err(format!("{id} can never exist: this scenario has at most {most} of them"))
            }
            _ => Ok(()),
        }
    }

    fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.scenario.script.iter().map(|(_, edit)| edit)
    }

    fn may_change_stage(&self) -> bool {
        let mut actions = self.scenario.players.iter().flat_map(|player| &player.script);
        actions.any(|(_, action)| *action == Action::UseBeacon)
            || self.edits().any(|edit| *edit == Edit::NextStage)
    }

    fn most_players(&self) -> usize {
        self.scenario.players.len() + self.edits().filter(|e| matches!(e, Edit::Join(_))).count()
    }

    fn most_enemies(&self) -> usize {
        if self.scenario.director || self.may_change_stage() {
            return usize::MAX;
        }
        let spawned = self.edits().filter_map(|edit| match edit {
            Edit::Spawn(enemy) => Some(enemy),
            _ => None,
        });
        let placed = self.enemies();
        let kinds = placed.iter().chain(spawned);
        kinds
            .filter_map(|enemy| self.content.kind_named(&enemy.kind).ok())
            .map(|kind| {
                let kind = &self.content[kind];
                // A host may be raised once, and then lets its parasite out.
                let returns = if kind.parasite.is_some() { 2 } else { 0 };
                // Each that it summons may split or be raised too, so this is generous.
                let summoned: usize = kind
                    .phases
                    .iter()
                    .map(|phase| phase.summons.len() * (3 + usize::from(u8::MAX)))
                    .sum();
                1 + summoned + returns + kind.split.as_ref().map_or(0, |split| split.count as usize)
            })
            .sum()
    }
}

/// A crate will do, since it may be broken by then.
fn check_destination(terrain: Option<&Terrain>, at: Cell) -> Result<(), String> {
    match terrain.map(|terrain| terrain.tile(at).surface) {
        Some(surface) if !surface.is_walkable() && surface != Surface::Crate => {
            Err(format!("nobody can stand at {at}: it is {surface}"))
        }
        _ => Ok(()),
    }
}

fn find_map(source: &Source, scenario: &Scenario, content: &Content) -> Result<Map, InputError> {
    match &scenario.map {
        MapChoice::Rows(rows) => Ok(Map::of_rows(scenario.name.clone(), rows.clone())),
        MapChoice::Named(name) => {
            content.map_named(name).cloned().map_err(|cause| source.blame("map", cause))
        }
        MapChoice::File(file) => {
            let path = source.path().parent().unwrap_or(Path::new("")).join(file);
            Map::read(&Source::read(&path).map_err(|error| source.blame("map", error))?, content)
        }
    }
}
