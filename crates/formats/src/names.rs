//! Names in place of positions.
//!
//! A running game refers to a kind, an attack or a status by its position in a list. A file holds
//! the name instead, so it can be read, it outlasts a reordering, and no position can be out of range.

use serde_json::{Map, Value};
use skyholm_content::{AttackSlot, Content, Kind};
use skyholm_core::printable;
use skyholm_protocol::body::Status;

use crate::tree::each;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToNames,
    /// A position, as format 1 holds, is checked and kept.
    ToPositions,
}

/// Every place that holds a position is listed here.
pub fn translate(state: &mut Value, content: &Content, direction: Direction) -> Result<(), String> {
    let list = |what, names: &mut dyn Iterator<Item = &str>| List::new(what, names, direction);
    let kinds = list("enemy kind", &mut content.kinds().iter().map(|kind| &*kind.name));
    let models =
        list("vehicle", &mut content.rules.vehicles.models.iter().map(|model| &*model.name));
    let statuses = list("status", &mut Status::ALL.into_iter().map(Status::word));

    kinds.entries(state, "game.stage.sim.aftermath.corpses.*.kind")?;
    kinds.entries(state, "game.stage.minds.agents.*.mind.blackboard.morale.losses.*.kind")?;
    kinds.entries(state, "story.journal.met.*.kind")?;
    models.entries(state, "game.stage.sim.world.vehicles.*.vehicle.model")?;

    let attacks: Vec<_> =
        content.kinds().iter().map(|kind| Attacks::of(kind, content, direction)).collect();
    let impulses_of =
        |kind: &Kind| list("impulse", &mut kind.impulses.iter().map(|spec| spec.name.into()));
    let impulses: Vec<_> = content.kinds().iter().map(impulses_of).collect();
    let mut kind_of = std::collections::BTreeMap::new();
    for enemy in each(state, "game.stage.sim.world.enemies.*") {
        let Some(kind) = kinds.entries(enemy, "enemy.kind")? else { continue };
        kinds.entries(enemy, "inbox.*.AllyFell.kind")?;
        statuses.tables(enemy, "body.statuses", Status::ALL.len())?;
        attacks[kind].cooldowns.tables(enemy, "enemy.ready", AttackSlot::COOLDOWNS)?;
        attacks[kind].slots.entries(enemy, "attack.windup.slot")?;
        kind_of.insert(enemy["id"].to_string(), kind);
    }
    for mind in each(state, "game.stage.minds.agents.*.mind") {
        // The mind of an enemy that has just died is dropped on the next tick, unread.
        let Some(&kind) = kind_of.get(&mind["id"].to_string()) else { continue };
        attacks[kind].slots.entries(mind, "blackboard.urges.weapon.0")?;
        impulses[kind].entries(mind, "blackboard.urges.cooldowns.*.0")?;
    }

    statuses.tables(state, "game.stage.sim.world.players.*.body.statuses", Status::ALL.len())?;
    statuses.tables(state, "seats.in_order.*.absence.body.statuses", Status::ALL.len())?;
    models.entries(state, "seats.in_order.*.absence.body.seat.model")?;
    for path in ["game.stage.sim.world.players.*.player", "seats.in_order.*.absence.body"] {
        for player in each(state, path) {
            let class = content.class_of(&player["class"].as_str().unwrap_or_default().into());
            let names = &mut class.abilities.iter().map(|ability| &*ability.name);
            let abilities = list("ability", names).padded(skyholm_content::AbilitySlot::COUNT);
            abilities.tables(player, "ready", abilities.names.len())?;
            abilities.entries(player, "chore.0.Ability.0")?;
        }
    }
    Ok(())
}

/// The two lists that an [`AttackSlot`] of one kind leads into.
struct Attacks {
    slots: List,
    cooldowns: List,
}

impl Attacks {
    fn of(kind: &Kind, content: &Content, direction: Direction) -> Self {
        let own = || {
            let names = &mut kind.attacks.iter().map(|attack| &*attack.name);
            List::new("attack", names, direction)
        };
        let (mut slots, mut cooldowns) = (own(), own().padded(AttackSlot::COUNT));
        slots.names.resize(AttackSlot::COUNT, None);
        for part in ["gun", "ram"] {
            cooldowns.push(&format!("vehicle {part}"));
        }
        for model in &content.rules.vehicles.models {
            slots.push(&format!("{} gun", model.name));
            slots.push(&format!("{} ram", model.name));
        }
        Self { slots, cooldowns }
    }
}

/// The name of each position, where it has one.
struct List {
    what: &'static str,
    names: Vec<Option<String>>,
    direction: Direction,
}

impl List {
    fn new(
        what: &'static str,
        names: &mut dyn Iterator<Item = &str>,
        direction: Direction,
    ) -> Self {
        let mut list = Self { what, names: Vec::new(), direction };
        names.for_each(|name| list.push(name));
        list
    }

    /// Content may give two things one name, so a repeat is marked.
    fn push(&mut self, name: &str) {
        let mut name = name.to_owned();
        while self.position(&name).is_some() {
            name.push('\'');
        }
        self.names.push(Some(name));
    }

    /// A table has room for more than most kinds and classes use.
    fn padded(mut self, length: usize) -> Self {
        (self.names.len()..length).for_each(|place| self.push(&format!("unused {place}")));
        self
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.as_deref() == Some(name))
    }

    fn unknown(&self, entry: &dyn std::fmt::Display, path: &str) -> String {
        printable(&format!("unknown {} {entry:.60} in `{path}`", self.what))
    }

    /// Translates each reference at `path`, and gives the position of the last.
    fn entries(&self, tree: &mut Value, path: &str) -> Result<Option<usize>, String> {
        let mut last = None;
        for entry in each(tree, path) {
            let place = match &*entry {
                Value::String(name) => self.position(name),
                other => other.as_u64().map(|place| place as usize),
            };
            let found = place.and_then(|place| Some((place, self.names.get(place)?.as_deref()?)));
            let (place, name) = found.ok_or_else(|| self.unknown(&entry.to_string(), path))?;
            *entry = if self.direction == Direction::ToNames { name.into() } else { place.into() };
            last = Some(place);
        }
        Ok(last)
    }

    /// Translates each table at `path`, which has a tick for each position. Zeros are left out.
    fn tables(&self, tree: &mut Value, path: &str, length: usize) -> Result<(), String> {
        for table in each(tree, path) {
            *table = match (table.take(), self.direction) {
                (Value::Array(ticks), Direction::ToNames) => {
                    let named = self.names.iter().flatten().cloned().zip(ticks);
                    named.filter(|(_, tick)| tick != 0).collect::<Map<_, _>>().into()
                }
                (Value::Object(named), Direction::ToPositions) => {
                    let mut ticks = vec![Value::from(0); length];
                    for (name, tick) in named {
                        let place = self.position(&name).and_then(|place| ticks.get_mut(place));
                        *place.ok_or_else(|| self.unknown(&format!("{name:?}"), path))? = tick;
                    }
                    ticks.into()
                }
                (other, _) => other,
            };
        }
        Ok(())
    }
}
