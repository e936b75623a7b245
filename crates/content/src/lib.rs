//! Typed, validated definitions of maps, enemies, rules and scenarios, and the reading of them.
//!
//! Mechanisms live in code and figures live here: nothing else asks an enemy for its name.

mod arsenal;
mod attack;
mod behaviour;
mod built_in;
mod change;
mod class;
mod errand;
mod features;
mod folder;
mod generated;
mod impulse;
mod json;
mod kind;
mod literal;
mod locate;
mod map;
mod map_text;
mod parameters;
mod recovery;
mod relic;
mod rules;
mod scenario;
mod script;
mod selection;
mod source;
mod syntax;
mod threat;
mod tuning;
mod upgrade;
mod validate;
mod vehicle;
pub mod warnings;

use std::collections::BTreeMap;
use std::ops::Index;

pub use arsenal::Arsenal;
pub use attack::{Attack, AttackSlot, DamageKind, Effect, Form, Residue, TokenClass, Usage, Via};
pub use behaviour::BehaviourSpec;
pub use built_in::BuiltIn;
#[cfg(any(test, feature = "testing"))]
pub use built_in::shipped;
pub use class::{Ability, AbilityForm, AbilitySlot, Gun, PlayerClass};
pub use errand::{Errand, ErrandKind, Hold};
pub use features::{Links, Opening, Weakness, Whom};
pub use folder::Layer;
pub use impulse::{Condition, ImpulseSpec, Reflex, Trigger};
pub use kind::{Class, Kind, Voice};
pub use map::{Look, Map};
pub use parameters::Parameters;
pub use recovery::{Recovery, Response};
pub use relic::{Boon, Hook, Occasion};
pub use rules::*;
pub use scenario::{Expect, Move, Scenario, Staged, Trial};
pub use script::{Action, Edit, EnemySpec, Object, Order, PlayerSpec, Power};
pub use selection::{Choosing, Mode, Profile, Profiles, StickinessOverride};
use serde::{Deserialize, Serialize};
pub use skyholm_aggro::selection::{Consideration, Input};
use skyholm_core::{Text, closest};
pub use source::{InputError, Source};
pub use syntax::unknown;
pub use threat::{Band, Module, ThreatModule};
pub use tuning::Tuning;
pub use upgrade::{Boosts, Build, Kit, Stat, Tier, Upgrade};
pub use vehicle::{Model, ModelId, Role, VehicleRules, VehicleSpec};

/// Everything that a game is played by. Saves and traces carry their own copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Content {
    pub rules: Rules,
    /// Laying content over this replaces or appends, so a [`KindId`] stays valid.
    kinds: Vec<Kind>,
    maps: Vec<Map>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct KindId(u32);

impl Content {
    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    pub fn has_kind(&self, id: KindId) -> bool {
        (id.0 as usize) < self.kinds.len()
    }

    pub fn without_maps(&self) -> Self {
        Self { maps: Vec::new(), ..self.clone() }
    }

    /// The error says what was probably meant.
    pub fn kind_named(&self, name: &str) -> Result<KindId, String> {
        find("enemy kind", name, self.kinds.iter().map(|kind| &kind.name))
            .map(|index| KindId(index as u32))
    }

    pub fn map_named(&self, name: &str) -> Result<&Map, String> {
        find("map", name, self.maps.iter().map(|map| &map.name)).map(|index| &self.maps[index])
    }

    /// The first class when no name is given.
    pub fn class_named(&self, name: Option<&str>) -> Result<&PlayerClass, String> {
        let classes = &self.rules.party.classes;
        let names = classes.iter().map(|class| &class.name);
        let index = name.map_or(Ok(0), |name| find("class", name, names))?;
        classes.get(index).ok_or_else(|| "there are no player classes".to_owned())
    }

    /// A player's class, or the first if content laid over a save has since dropped it.
    #[inline]
    pub fn class_of(&self, name: &Text) -> &PlayerClass {
        let classes = &self.rules.party.classes;
        classes.iter().find(|class| class.name == *name).unwrap_or(&classes[0])
    }

    /// `weapon` names the found gun that is in their hands.
    #[inline]
    pub fn kit<'a>(&'a self, class: &Text, boosts: &'a Boosts, weapon: Option<&Text>) -> Kit<'a> {
        let class = self.class_of(class);
        let mut guns = self.rules.upgrades.list.iter().filter_map(|upgrade| upgrade.gun.as_ref());
        let found = weapon.and_then(|name| guns.find(|gun| gun.name == *name));
        Kit { class, boosts, gun: found.unwrap_or(&class.gun) }
    }

    /// The class's own, and then those among these upgrades.
    #[inline]
    pub fn guns_of(&self, class: &Text, upgrades: &[Text]) -> Vec<&Gun> {
        let found = self.rules.upgrades.list.iter().filter_map(|upgrade| {
            upgrade.gun.as_ref().filter(|_| upgrades.contains(&upgrade.name))
        });
        std::iter::once(&self.class_of(class).gun).chain(found).collect()
    }

    pub fn upgrade_named(&self, name: &str) -> Result<&Upgrade, String> {
        let list = &self.rules.upgrades.list;
        find("upgrade", name, list.iter().map(|upgrade| &upgrade.name)).map(|index| &list[index])
    }

    /// Adds a kind, or replaces the one of the same name.
    pub fn put_kind(&mut self, kind: Kind) {
        put(&mut self.kinds, kind, |kind| &kind.name);
    }

    /// The same for many, without a search for each.
    pub fn put_kinds(&mut self, kinds: impl IntoIterator<Item = Kind>) {
        let key = |kind: &Kind| kind.name.to_lowercase();
        let mut places: BTreeMap<_, _> = self.kinds.iter().map(key).zip(0..).collect();
        for kind in kinds {
            let place = *places.entry(key(&kind)).or_insert(self.kinds.len());
            match self.kinds.get_mut(place) {
                Some(old) => *old = kind,
                None => self.kinds.push(kind),
            }
        }
    }

    pub fn put_map(&mut self, map: Map) {
        put(&mut self.maps, map, |map| &map.name);
    }
}

impl Index<KindId> for Content {
    type Output = Kind;

    #[inline]
    fn index(&self, id: KindId) -> &Kind {
        &self.kinds[id.0 as usize]
    }
}

fn put<T>(list: &mut Vec<T>, item: T, name: impl Fn(&T) -> &Text) {
    let new_name = name(&item).to_lowercase();
    match list.iter_mut().find(|old| name(old).to_lowercase() == new_name) {
        Some(old) => *old = item,
        None => list.push(item),
    }
}

/// Letter case and surrounding blanks do not matter.
fn find<'a>(
    what: &str,
    wanted: &str,
    names: impl Iterator<Item = &'a Text> + Clone,
) -> Result<usize, String> {
    if let Some(exact) = names.clone().position(|name| &**name == wanted) {
        return Ok(exact);
    }
    let names: Vec<&str> = names.map(|name| &**name).collect();
    let plain = wanted.trim().to_lowercase();

    names.iter().position(|name| name.to_lowercase() == plain).ok_or_else(|| {
        match closest(wanted, names.iter().copied()) {
            Some(meant) => format!("unknown {what} {wanted:?}; did you mean {meant:?}?"),
            None => format!("unknown {what} {wanted:?}; use one of {}", names.join(", ")),
        }
    })
}
