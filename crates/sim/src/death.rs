//! What an enemy's death leaves: a body, children, a parasite, and news for those nearby.

use skyholm_content::{Class, EnemySpec};
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::body::Corpse;
use skyholm_protocol::event::{Arrival, Departure};
use skyholm_protocol::percept::Stimulus;

use super::Turn;
use super::components::{Body, Enemy};
use super::tokens::Distributor;

impl Turn<'_> {
    pub(super) fn kill(&mut self, id: EnemyId, why: Departure, killer: Option<PlayerId>) {
        let Some((body, enemy)) = self.sim.actors.enemy(id) else { return };
        let (kind, rules) = (&self.content[enemy.kind], &self.content.rules);
        self.dismiss(id, why, if enemy.secondhand { 0 } else { kind.reward });
        if kind.flies {
            return;
        }
        if kind.split.is_none() {
            let raisable = kind.parasite.is_some() && !enemy.secondhand && why == Departure::Killed;
            self.sim.corpses.push(Corpse {
                id,
                kind: enemy.kind,
                at: body.at,
                fell: self.now,
                raisable,
            });
        }
        for (ally, at) in self.enemies_within(rules.conduct.comrades, body.at) {
            let is_mate =
                self.sim.actors.enemy(ally).is_some_and(|(_, it)| it.squad == enemy.squad);
            if is_mate || self.sim.terrain.sees(at, body.at) {
                self.tell(ally, Stimulus::AllyFell { kind: enemy.kind, squad: enemy.squad });
            }
        }
        self.split(id, body, enemy);
        if let Some(player) = killer.filter(|_| kind.class >= Class::Elite) {
            let until = self.now + rules.tokens.reward_freeze;
            self.sim
                .actors
                .edit(player, |distributor: &mut Distributor| distributor.freeze_ends = until);
        }
    }

    /// Children take the free ground nearest to where the parent fell. With no room there are fewer.
    fn split(&mut self, parent: EnemyId, body: Body, enemy: Enemy) {
        let Some(split) = &self.content[enemy.kind].split else { return };
        let Ok(kind) = self.content.kind_named(&split.into) else { return };
        let room = self.free_cells(body.at, split.count.into());
        for at in room.into_iter().filter(|cell| cell.steps(body.at) <= 2) {
            let spec = EnemySpec { at, facing: body.facing, ..EnemySpec::default() };
            self.spawn(kind, &spec, enemy.squad, Arrival::Split, Some(parent));
        }
    }

    pub(super) fn eject(&mut self, host: EnemyId, body: Body, enemy: Enemy) {
        let parasite = self.content[enemy.kind].parasite.as_ref();
        let Some(kind) = parasite.and_then(|it| self.content.kind_named(&it.kind).ok()) else {
            return;
        };
        self.kill(host, Departure::Collapsed, None);
        if let Some(&at) = self.free_cells(body.at, 1).first() {
            let spec = EnemySpec { at, facing: body.facing, ..EnemySpec::default() };
            self.spawn(kind, &spec, enemy.squad, Arrival::Ejected, Some(host));
        }
    }

    /// The host gets up where the parasite stood, which is sure to be free.
    pub(super) fn raise(&mut self, parasite: EnemyId, body: Body, enemy: Enemy, corpse: EnemyId) {
        let is_wanted = |it: &Corpse| it.id == corpse && it.raisable && it.at.steps(body.at) <= 1;
        let Some(index) = self.sim.corpses.iter().position(is_wanted) else { return };
        let host = self.sim.corpses.remove(index).kind;
        self.dismiss(parasite, Departure::Merged, 0);
        let spec = EnemySpec { at: body.at, facing: body.facing, ..EnemySpec::default() };
        self.spawn(host, &spec, enemy.squad, Arrival::Raised, Some(parasite));
    }

    pub(super) fn clear_corpses(&mut self) {
        let (now, lies) = (self.now, self.content.rules.combat.corpse);
        self.sim.corpses.retain(|corpse| now.since(corpse.fell) < lies);
    }
}
