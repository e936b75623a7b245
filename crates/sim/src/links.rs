//! The links by which one enemy shields others. They never stack.

use skyholm_core::EnemyId;
use skyholm_protocol::body::{Linked, Status};
use skyholm_protocol::event::EventKind;

use super::Turn;
use super::components::{Body, Enemy, Wards};

impl Turn<'_> {
    /// Makes the keeper's links those of `wanted` that are valid.
    pub(super) fn set_links(&mut self, keeper: EnemyId, wanted: &[EnemyId]) {
        let Some(Wards(current)) = self.sim.actors.copy(keeper) else { return };
        if current.is_empty() && wanted.is_empty() {
            return;
        }
        let valid: Linked = wanted
            .iter()
            .copied()
            .filter(|ward| self.may_link(keeper, *ward, |id| self.sim.actors.enemy(id)))
            .collect();
        for (these, but_not, linked) in [(&current, &valid, false), (&valid, &current, true)] {
            for &to in these.iter().filter(|ward| !but_not.contains(ward)) {
                self.sim
                    .actors
                    .edit(to, |ward: &mut Enemy| ward.shielded_by = linked.then_some(keeper));
                self.log.push(EventKind::Link { id: keeper, to, linked });
            }
        }
        self.sim.actors.edit(keeper, |wards: &mut Wards| wards.0 = valid);
    }

    /// Drops the links that this tick's moves have broken.
    pub(super) fn mend_links(&mut self) {
        for id in self.keepers_with_a_broken_link() {
            let Wards(current) = self.sim.actors.copy(id).unwrap_or_default();
            self.set_links(id, &current);
        }
    }

    /// Both the links that it holds and the one that it is under.
    pub(super) fn cut_links(&mut self, id: EnemyId) {
        self.set_links(id, &[]);
        if let Some(keeper) = self.sim.actors.enemy(id).and_then(|(_, enemy)| enemy.shielded_by) {
            let Wards(mut rest) = self.sim.actors.copy(keeper).unwrap_or_default();
            rest.retain(|ward| *ward != id);
            self.set_links(keeper, &rest);
        }
    }

    pub(super) fn keepers_with_a_broken_link(&self) -> Vec<EnemyId> {
        let find = self.sim.actors.finder();
        self.sim.actors.enemies_whose::<&Wards>(|id, Wards(wards)| {
            wards.iter().any(|ward| !self.may_link(id, *ward, &find))
        })
    }

    fn may_link(
        &self,
        keeper: EnemyId,
        ward: EnemyId,
        find: impl Fn(EnemyId) -> Option<(Body, Enemy)>,
    ) -> bool {
        let (Some((own, enemy)), Some((theirs, other))) = (find(keeper), find(ward)) else {
            return false;
        };
        self.content[enemy.kind]
            .links
            .is_some_and(|links| links.spans(&self.sim.terrain, own.at, theirs.at))
            && self.content[enemy.kind].may_shield(&self.content[other.kind])
            && !own.statuses.has(Status::Bolstered, self.now)
            && other.shielded_by.is_none_or(|by| by == keeper)
            && !own.statuses.has(Status::Stunned, self.now)
    }
}
