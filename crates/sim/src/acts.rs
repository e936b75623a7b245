//! What an enemy does with its body besides moving and attacking.

use skyholm_content::{Attack, Kind};
use skyholm_core::{EnemyId, Metres, Share, Tick, Ticks};
use skyholm_protocol::body::{Posture, Status};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Act, Intent};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use super::Turn;
use super::actors::Frame;
use super::components::{Body, Enemy};

impl Frame<'_> {
    /// Takes up the posture and the cue that were asked for, and lets its shield come back.
    #[inline]
    pub(super) fn carry_itself(
        &mut self,
        id: EnemyId,
        kind: &Kind,
        intent: &Intent,
        now: Tick,
        log: &mut Log,
    ) {
        let (enemy, is_stunned) = (&mut *self.enemy, self.body.statuses.has(Status::Stunned, now));
        let (posture, at) =
            if is_stunned { (Posture::Upright, None) } else { (intent.posture, intent.blinking) };
        if std::mem::replace(&mut enemy.posture, posture) != posture {
            log.push(EventKind::Posture { id, posture });
        }
        if std::mem::replace(&mut enemy.blinking, at) != at {
            log.push(EventKind::BlinkCue { id, at });
        }
        if let Some(shield) = kind.shield
            && enemy.shield != shield.strength
            && now.since(enemy.last_hurt) >= shield.delay
        {
            let regained = shield.per_second * Share(Ticks::ONE.share_of(Ticks::SECOND));
            enemy.shield = (enemy.shield + regained).min(shield.strength);
        }
    }
}

impl Turn<'_> {
    pub(super) fn perform(&mut self, id: EnemyId, act: Act) {
        let Some((body, enemy)) = self.sim.actors.enemy(id) else { return };
        match act {
            Act::Block(duration) => self.impose(id.into(), Status::Blocking, self.now + duration),
            Act::SwapStance if body.statuses.has(Status::Bolstered, self.now) => {
                self.lift(id.into(), Status::Bolstered);
            }
            Act::SwapStance => self.impose(id.into(), Status::Bolstered, Tick::NEVER),
            Act::Hasten(cuts) => self.cut_cooldowns(id, cuts, |attack| attack.escalates),
            Act::Rally(range) => self.rally(id, body, range),
            Act::JoinSquad(squad) => {
                self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.squad = squad);
                self.log.push(EventKind::Enlisted { id, squad });
            }
            Act::Mount(vehicle) => self.mount_enemy(id, vehicle),
            Act::Heave(vehicle) => self.heave(id, vehicle),
            Act::Dismount => self.dismount(id.into()),
            Act::Eject => self.eject(id, body, enemy),
            Act::Raise(corpse) => self.raise(id, body, enemy, corpse),
            Act::Potshot(at) => self.log.push(EventKind::Potshot { id, at }),
        }
    }

    fn rally(&mut self, id: EnemyId, body: Body, range: Metres) {
        for (ally, _) in self.enemies_within(range, body.at) {
            if ally != id {
                self.cut_cooldowns(ally, Ticks(u32::MAX), |_| true);
                self.tell(ally, Stimulus::Rallied);
            }
        }
    }

    fn cut_cooldowns(&mut self, id: EnemyId, by: Ticks, which: impl Fn(&Attack) -> bool) {
        let (content, now) = (self.content, self.now);
        self.sim.actors.edit(id, |enemy: &mut Enemy| {
            for (ready, attack) in enemy.ready.iter_mut().zip(&content[enemy.kind].attacks) {
                if which(attack) {
                    *ready = now + (ready.since(now) - by);
                }
            }
        });
    }

    pub(super) fn heat_weapon(&mut self, id: EnemyId, attack: &Attack) {
        let Some((_, enemy)) = self.sim.actors.enemy(id) else { return };
        let Some(heat) = self.content[enemy.kind].heat.filter(|_| !attack.form.is_melee()) else {
            return;
        };
        let mut cool_at = enemy.cool_at.max(self.now) + heat.per_attack;
        if cool_at.since(self.now) >= heat.limit {
            cool_at = self.now + heat.lasts;
            self.impose(id.into(), Status::Overheated, cool_at);
        }
        self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.cool_at = cool_at);
    }

    pub(super) fn cue_phase(&mut self, id: EnemyId, number: u8) {
        let Some((_, enemy)) = self.sim.actors.enemy(id) else { return };
        if let Some(phase) = self.content[enemy.kind].phases.get(usize::from(number) - 1) {
            self.log.push(EventKind::BossPhase { id, number, cue: phase.cue.clone() });
        }
    }
}
