//! Destructible terrain: crates are the only ground that changes.

use std::sync::Arc;

use skyholm_content::Content;
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Hp};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::resources::{DamagedCrate, Ground};

/// Does nothing where there is no crate.
pub fn damage_crate(ground: &mut Ground, log: &mut Log, content: &Content, at: Cell, damage: Hp) {
    if ground.terrain.tile(at).surface != Surface::Crate {
        return;
    }
    let earlier = ground.damaged_crates.extract_if(.., |damaged| damaged.at == at);
    let damage = earlier.map(|damaged| damaged.damage).sum::<Hp>() + damage;
    if damage >= content.rules.combat.crate_health {
        break_crate(ground, log, at);
    } else {
        ground.damaged_crates.push(DamagedCrate { at, damage });
    }
}

pub fn break_crate(ground: &mut Ground, log: &mut Log, at: Cell) {
    if ground.terrain.tile(at).surface == Surface::Crate {
        Arc::make_mut(&mut ground.terrain).break_crate(at);
        log.push(EventKind::CrateBroken { at });
    }
}
