//! Takes the tally of one run from its events.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skyholm_content::{Class, Content, TokenClass};
use skyholm_core::{ActorId, AttackId, EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_protocol::body::Phase;
use skyholm_protocol::event::{Departure, Event, EventKind, Outcome};
use strum::VariantArray;

use super::fights::FightClock;
use super::tally::{Count, Subject, Tally};

pub struct Meter {
    content: Arc<Content>,
    tally: Tally,
    /// The ticks before this one are counted.
    now: Tick,
    seats: Vec<Attention>,
    stage: Stage,
}

/// How much of the enemies' attention one seat has had.
struct Attention {
    player: PlayerId,
    /// The enemies whose target it is now.
    enemies: u32,
    targeted: Ticks,
    enemy_ticks: u64,
}

#[derive(Default)]
struct Stage {
    began: Tick,
    /// It stops when the boss arrives.
    fights: Option<FightClock>,
    kinds: FxHashMap<EnemyId, Text>,
    targets: FxHashMap<EnemyId, PlayerId>,
    tokens: FxHashMap<AttackId, TokenClass>,
    boss: Option<BossFight>,
}

struct BossFight {
    id: EnemyId,
    has_hurt: bool,
}

impl Meter {
    pub fn new(content: Arc<Content>) -> Self {
        let mut tally = Tally::default();
        // What never happens is still measured, as zero.
        for count in Count::VARIANTS.iter().filter(|count| **count != Count::TargetedMinutes) {
            tally.add(*count, 0.0);
        }
        Subject::tokens().for_each(|token| tally.add((Count::DamageTaken, token), 0.0));
        tally.add(Count::Runs, 1.0);
        Self { content, tally, now: Tick(0), seats: Vec::new(), stage: Stage::default() }
    }

    /// Give it every event of the run, in order.
    pub fn see_all(&mut self, events: &[Event]) {
        for event in events {
            self.see(event);
        }
    }

    fn see(&mut self, event: &Event) {
        self.run_until(event.tick);
        match &event.kind {
            EventKind::Stage { number, .. } => {
                if *number > 1 {
                    self.clear_stage();
                }
                self.begin_stage();
            }
            EventKind::Outcome { outcome: Outcome::Won } => {
                self.clear_stage();
                self.tally.add(Count::Won, 1.0);
            }
            EventKind::Spawn { id: ActorId::Player(player), .. } => self.seat(*player),
            EventKind::Spawn { id: ActorId::Enemy(id), kind, .. } => self.admit(*id, kind),
            EventKind::Gone { id, why, .. } => self.remove(*id, *why),
            EventKind::Sight { id, of, seen } => {
                self.stage.fights.iter_mut().for_each(|fights| fights.set_sight(*id, *of, *seen));
            }
            EventKind::Select { id, selection } if selection.is_switch() => {
                self.retarget(*id, selection.target);
                if selection.previous.and(selection.target).is_some() {
                    self.tally.add(Count::Switches, 1.0);
                }
            }
            EventKind::Attack { attack, target, phase, token, .. } => {
                self.stage.tokens.extend(token.map(|class| (*attack, class)));
                if *phase == Phase::Release {
                    self.add_for(*target, Count::Attacks, 1.0);
                }
            }
            EventKind::Damage { id: ActorId::Player(victim), source, dealt, attack, .. } => {
                self.add_wound(*victim, *source, *attack, f64::from(*dealt));
            }
            EventKind::Damage { source: ActorId::Player(dealer), dealt, .. } => {
                self.add_for(*dealer, Count::DamageDealt, f64::from(*dealt));
            }
            EventKind::Outcome { outcome: Outcome::Lost } => {
                self.add_for_boss(Count::BossFightsLost, 1.0);
            }
            EventKind::Staggered { .. } => self.add_for_boss(Count::Staggers, 1.0),
            EventKind::Down { id } => self.add_for(*id, Count::Downs, 1.0),
            _ => {}
        }
    }

    /// `end` is the first tick that was not played.
    pub fn finish(mut self, end: Tick) -> Tally {
        self.run_until(end);
        self.stop_fight_clock();
        self.tally.add(Count::Minutes, minutes(end.0));
        for Attention { player, targeted, enemy_ticks, .. } in std::mem::take(&mut self.seats) {
            self.tally.add((Count::TargetedMinutes, Subject::Seat(player)), minutes(targeted.0));
            self.add_for(player, Count::EnemyMinutes, minutes(1) * enemy_ticks as f64);
        }
        self.tally
    }

    fn run_until(&mut self, end: Tick) {
        while self.now < end {
            self.stage.fights.iter_mut().for_each(|fights| fights.tick(self.now));
            for seat in self.seats.iter_mut().filter(|seat| seat.enemies > 0) {
                seat.targeted += Ticks::ONE;
                seat.enemy_ticks += u64::from(seat.enemies);
            }
            self.now = self.now + Ticks::ONE;
        }
    }

    fn begin_stage(&mut self) {
        self.stop_fight_clock();
        let fights = Some(FightClock::default());
        self.stage = Stage { began: self.now, fights, ..Stage::default() };
        self.seats.iter_mut().for_each(|seat| seat.enemies = 0);
        self.tally.add(Count::Stages, 1.0);
    }

    fn clear_stage(&mut self) {
        self.tally.add(Count::StagesCleared, 1.0);
        self.tally.add(Count::ClearingMinutes, minutes(self.now.since(self.stage.began).0));
    }

    fn stop_fight_clock(&mut self) {
        let Some(spent) = self.stage.fights.take().map(FightClock::stop) else { return };
        self.tally.add(Count::MinutesBeforeBosses, minutes((spent.calm + spent.fighting).0));
        self.tally.add(Count::CalmMinutes, minutes(spent.calm.0));
        self.tally.add(Count::FightMinutes, minutes(spent.fighting.0));
        self.tally.add(Count::LongFightMinutes, minutes(spent.in_long_fights.0));
    }

    fn seat(&mut self, player: PlayerId) {
        if self.seats.iter().all(|seat| seat.player != player) {
            self.seats.push(Attention {
                player,
                enemies: 0,
                targeted: Ticks::ZERO,
                enemy_ticks: 0,
            });
            for count in [Count::Attacks, Count::Downs, Count::DamageDealt, Count::DamageTaken] {
                self.add_for(player, count, 0.0);
            }
        }
    }

    fn admit(&mut self, id: EnemyId, name: &Text) {
        self.stage.kinds.insert(id, name.clone());
        if self.content.kinds().iter().any(|kind| kind.class == Class::Boss && kind.name == *name) {
            self.stop_fight_clock();
            self.stage.boss = Some(BossFight { id, has_hurt: false });
            self.add_for_boss(Count::BossFights, 1.0);
            for count in [
                Count::BossFightsHurt,
                Count::BossFightsLost,
                Count::BossFightDamage,
                Count::Staggers,
            ] {
                self.add_for_boss(count, 0.0);
            }
        }
    }

    fn remove(&mut self, actor: ActorId, why: Departure) {
        self.stage.fights.iter_mut().for_each(|fights| fights.remove(actor));
        if let Some(enemy) = actor.enemy() {
            self.stage.boss.take_if(|boss| boss.id == enemy);
            self.retarget(enemy, None);
            if why == Departure::Killed {
                self.tally.add(Count::Kills, 1.0);
            }
        }
    }

    fn retarget(&mut self, enemy: EnemyId, target: Option<PlayerId>) {
        let previous = self.stage.targets.remove(&enemy);
        self.stage.targets.extend(target.map(|player| (enemy, player)));
        for seat in &mut self.seats {
            seat.enemies += u32::from(target == Some(seat.player));
            seat.enemies -= u32::from(previous == Some(seat.player));
        }
    }

    fn add_wound(
        &mut self,
        victim: PlayerId,
        source: ActorId,
        attack: Option<AttackId>,
        amount: f64,
    ) {
        let token = attack.and_then(|attack| self.stage.tokens.get(&attack).copied());
        let kind = source.enemy().and_then(|enemy| self.stage.kinds.get(&enemy).cloned());
        for subject in [Subject::Token(token), Subject::Kind(kind.unwrap_or("player".into()))] {
            self.tally.add((Count::DamageTaken, subject), amount);
        }
        self.add_for(victim, Count::DamageTaken, amount);
        self.add_for_boss(Count::BossFightDamage, amount);
        if let Some(boss) = self.stage.boss.as_mut().filter(|boss| source == boss.id.into())
            && !std::mem::replace(&mut boss.has_hurt, true)
        {
            self.add_for_boss(Count::BossFightsHurt, 1.0);
        }
    }

    /// To the sum for the boss that is being fought, if one is, and to that of the whole run.
    fn add_for_boss(&mut self, count: Count, amount: f64) {
        if let Some(kind) = self.stage.boss.as_ref().and_then(|boss| self.stage.kinds.get(&boss.id))
        {
            self.tally.add((count, Subject::Kind(kind.clone())), amount);
            self.tally.add(count, amount);
        }
    }

    /// To the seat's sum, and to that of the whole run.
    fn add_for(&mut self, player: PlayerId, count: Count, amount: f64) {
        self.tally.add((count, Subject::Seat(player)), amount);
        self.tally.add(count, amount);
    }
}

fn minutes(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(60 * Ticks::SECOND.0)
}
