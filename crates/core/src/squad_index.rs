//! Enemies by squad.

use super::SquadId;

/// The places of a list of enemies, by squad and then by place. Squads seldom change, so the order
/// is kept and only mended.
#[derive(Debug, Default)]
pub struct SquadIndex {
    squads: Vec<SquadId>,
    order: Vec<u32>,
}

impl SquadIndex {
    /// Takes each enemy's squad, and says whether anything has changed.
    pub fn call(&mut self, squads: impl Iterator<Item = SquadId> + Clone) -> bool {
        if squads.clone().eq(self.squads.iter().copied()) {
            return false;
        }
        self.squads.clear();
        self.squads.extend(squads);
        if self.order.len() != self.squads.len() {
            self.order = (0..self.squads.len() as u32).collect();
        }
        self.order.sort_by_key(|place| (self.squads[*place as usize], *place));
        true
    }

    pub fn places(&self) -> &[u32] {
        &self.order
    }

    pub fn squads(&self) -> impl Iterator<Item = &[u32]> {
        self.order.chunk_by(|a, b| self.squads[*a as usize] == self.squads[*b as usize])
    }
}
