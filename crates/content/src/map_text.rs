//! Writes a map as a RON file, with a line to each row and each enemy.

use std::fmt::{self, Display, Formatter};

use skyholm_core::{Area, Cell};

use super::{EnemySpec, Map, Order, VehicleSpec};
use crate::errand::{Errand, Hold};

impl Display for Map {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "(\n    name: {},", ron_of(&self.name)?)?;
        writeln!(f, "    about: {},", ron_of(&self.about)?)?;
        writeln!(f, "    look: {:?},\n    rows: [", self.look)?;
        for row in &self.rows {
            writeln!(f, "        {},", ron_of(row)?)?;
        }

        writeln!(f, "    ],\n    caches: [{}],\n    garrisons: [", listed(&self.caches))?;
        for spec in &self.garrisons {
            write_enemy(f, spec)?;
        }
        writeln!(f, "    ],\n    vehicles: [")?;
        for VehicleSpec { kind, at, facing, flipped } in &self.vehicles {
            let flipped = if *flipped { ", flipped: true" } else { "" };
            writeln!(
                f,
                "        (kind: {}, at: {at}, facing: {facing:?}{flipped}),",
                ron_of(kind)?
            )?;
        }
        writeln!(f, "    ],\n    vaults: [{}],", listed(&self.vaults))?;
        if let Some(Errand { kind, sites }) = &self.errand {
            writeln!(f, "    errand: (kind: {kind:?}, sites: [{}]),", listed(sites))?;
        }
        if let Some(Hold { radius, lasts }) = self.hold {
            writeln!(f, "    hold: (radius: {:?}, lasts: {:?}),", radius.0, lasts.seconds())?;
        }
        write!(f, ")")
    }
}

/// Leaves out the fields that have their default.
fn write_enemy(f: &mut Formatter<'_>, spec: &EnemySpec) -> fmt::Result {
    write!(
        f,
        "        (kind: {}, at: {}, facing: {:?}",
        ron_of(&spec.kind)?,
        spec.at,
        spec.facing
    )?;
    if let Some(squad) = spec.squad {
        write!(f, ", squad: {squad}")?;
    }
    let flags =
        [("invulnerable", spec.invulnerable), ("rooted", spec.rooted), ("garrison", spec.garrison)];
    for (name, _) in flags.into_iter().filter(|(_, is_set)| *is_set) {
        write!(f, ", {name}: true")?;
    }
    if let Some(Area { from, to }) = spec.domain {
        write!(f, ", domain: (from: {from}, to: {to})")?;
    }
    if !spec.orders.is_empty() {
        let orders: Vec<String> = spec.orders.iter().map(order_text).collect::<Result<_, _>>()?;
        write!(f, ", orders: [{}]", orders.join(", "))?;
    }
    writeln!(f, "),")
}

fn order_text(order: &Order) -> Result<String, fmt::Error> {
    Ok(ron_of(order)?.replace(',', ", "))
}

fn ron_of(value: &impl serde::Serialize) -> Result<String, fmt::Error> {
    let options = ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::UNWRAP_NEWTYPES);
    options.to_string(value).map_err(|_| fmt::Error)
}

fn listed(cells: &[Cell]) -> String {
    cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
