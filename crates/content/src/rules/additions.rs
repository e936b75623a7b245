//! A mod's file that adds squads, classes or upgrades, and leaves the rest of the rules alone.

use serde::Deserialize;
use skyholm_core::closest;

use super::SquadRecipe;
use crate::{Content, InputError, PlayerClass, Source, Upgrade, put};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Additions {
    squads: Vec<SquadRecipe>,
    classes: Vec<PlayerClass>,
    upgrades: Vec<Upgrade>,
}

impl Additions {
    pub const FIELDS: [&str; 3] = ["squads", "classes", "upgrades"];

    /// It goes by what the file holds. A near miss counts, so that the reader can correct it.
    pub(crate) fn are_in(source: &Source) -> bool {
        let fields = source.field_names();
        !fields.is_empty() && Self::foreign_among(&fields).is_none()
    }

    /// For a file that neither holds additions nor is named after one of the rules `files`.
    pub(super) fn refusal(source: &Source, files: &[&str]) -> InputError {
        let cause = format!(
            "a rules file is named one of {}, or else holds only {}",
            files.join(", "),
            Self::FIELDS.join(", ")
        );
        source.blame(Self::foreign_among(&source.field_names()).unwrap_or_default(), cause)
    }

    fn foreign_among<'a>(fields: &[&'a str]) -> Option<&'a str> {
        fields.iter().copied().find(|field| closest(field, Self::FIELDS).is_none())
    }
}

impl Content {
    /// Each entry replaces its like, so a save that was made with a mod can be loaded with it too.
    /// Each is checked as it goes in, so a flaw is that entry's.
    pub(crate) fn add(&mut self, source: &Source) -> Result<(), InputError> {
        let Additions { squads, classes, upgrades } = source.parse()?;
        for (index, squad) in squads.into_iter().enumerate() {
            let list = &mut self.rules.director.squads;
            match list.iter_mut().find(|old| is_alike(old, &squad)) {
                Some(old) => *old = squad,
                None => list.push(squad),
            }
            self.check_entry(source, &format!("squads.{index}"))?;
        }
        for (index, class) in classes.into_iter().enumerate() {
            let entry = format!("classes.{index}");
            check_name(source, &entry, &class.name)?;
            put(&mut self.rules.party.classes, class, |class| &class.name);
            self.check_entry(source, &entry)?;
        }
        for (index, upgrade) in upgrades.into_iter().enumerate() {
            check_name(source, &format!("upgrades.{index}"), &upgrade.name)?;
            put(&mut self.rules.upgrades.list, upgrade, |upgrade| &upgrade.name);
        }
        Ok(())
    }

    fn check_entry(&self, source: &Source, entry: &str) -> Result<(), InputError> {
        self.validate().map_err(|flaw| flaw.in_entry(source, entry))
    }
}

/// Squads have no names, so they go by their kinds and their first stage.
fn is_alike(a: &SquadRecipe, b: &SquadRecipe) -> bool {
    let kinds = |squad: &SquadRecipe| -> Vec<_> {
        squad.kinds.iter().map(|kind| kind.trim().to_lowercase()).collect()
    };
    a.from_stage == b.from_stage && kinds(a) == kinds(b)
}

fn check_name(source: &Source, entry: &str, name: &str) -> Result<(), InputError> {
    if name.is_empty() || name != name.trim() {
        let path = format!("{entry}.name");
        return Err(source.blame(&path, format!("{path}: needs a name with no blanks round it")));
    }
    Ok(())
}
