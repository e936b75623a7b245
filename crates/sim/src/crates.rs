//! The only terrain that changes.

use std::sync::Arc;

use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Hp};
use skyholm_protocol::event::EventKind;

use super::Turn;

impl Turn<'_> {
    pub(super) fn dent_crate(&mut self, at: Cell, damage: Hp) {
        if self.sim.terrain.tile(at).surface != Surface::Crate {
            return;
        }
        let before = self.sim.dents.extract_if(.., |(cell, _)| *cell == at).map(|(_, taken)| taken);
        let taken = before.sum::<Hp>() + damage;
        if taken >= self.content.rules.combat.crate_health {
            self.break_crate(at);
        } else {
            self.sim.dents.push((at, taken));
        }
    }

    pub(super) fn break_crate(&mut self, at: Cell) {
        if self.sim.terrain.tile(at).surface == Surface::Crate {
            Arc::make_mut(&mut self.sim.terrain).break_crate(at);
            self.log.push(EventKind::CrateBroken { at });
        }
    }
}
