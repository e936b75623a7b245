//! Impulses: considered before any behaviour, each changes a mood or starts an instant act.

use std::mem::discriminant;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use skyholm_content::{AttackSlot, ImpulseSpec, Trigger, Usage};
use skyholm_core::{Cell, Hp, Purpose, Tick, Ticks};
use skyholm_protocol::behaviour::{HoldPurpose, ImpulseName};
use skyholm_protocol::body::Posture;
use skyholm_protocol::intent::{Act, Motion};
use thin_vec::ThinVec;

use super::Thought;
use super::nerve::Mood;
use super::retreat::{Manner, Rout};
use super::shelter::Shelter;
use super::stand::nearest_sign;
use super::vehicle::Errand;

/// Long enough to spoil a burst, and short enough that its fight goes on.
const DUCK: Ticks = Ticks(12);

#[derive(Clone, Copy, Debug)]
pub(super) enum Reaction {
    Shelter,
    Rout(Manner),
    Charge,
    Berserk,
    Urge(Usage),
    Hop(Cell),
    Duck,
    Fetch(Errand),
    /// The weapon, and the time that it takes to bring to bear.
    Wield(AttackSlot, Ticks),
}

/// What its impulses have asked for, beyond a mood.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Urges {
    /// Each resting impulse, by its place in the kind's list, and until when.
    resting: ThinVec<(usize, Tick)>,
    /// An attack that it means to begin before then.
    pub attack: Option<(Usage, Tick)>,
    ducks_until: Tick,
    /// The only ordinary attack that it may use, and from when.
    pub weapon: Option<(AttackSlot, Tick)>,
}

impl Urges {
    pub fn are_spent(&self, now: Tick) -> bool {
        self.attack.is_none() && now >= self.ducks_until
    }
}

impl Thought<'_, '_> {
    /// Says whether an impulse has taken the whole tick.
    pub(super) fn follow_impulses(&mut self) -> bool {
        if self
            .kind
            .parasite
            .as_ref()
            .is_some_and(|it| self.body.health <= self.kind.health * it.health)
        {
            self.impulse(ImpulseName::EjectParasite);
            self.intent.act = Some(Act::Eject);
            return true;
        }
        self.band_together();
        self.join_rout();
        for (index, spec) in self.kind.impulses.iter().enumerate() {
            if !self.is_resting(index)
                && let Some((name, reaction)) = self.provocation(spec.name)
                && self.may_react(reaction)
                && self.takes_chance(index, spec)
            {
                self.react(reaction);
                match (reaction, &mut self.mind.conduct.nerve.mood, name) {
                    (Reaction::Shelter, Mood::Sheltering(shelter), _) => shelter.cause = name,
                    (.., Some(name)) => self.impulse(name),
                    _ => {}
                }
                if matches!(reaction, Reaction::Hop(_)) {
                    return true;
                }
            }
        }
        false
    }

    /// For a behaviour that has met an impulse's condition: whether the kind has it, and it fires.
    pub(super) fn is_moved_to(&mut self, trigger: Trigger) -> bool {
        let mut listed = self.kind.impulses.iter().enumerate();
        let found = listed.find(|(_, spec)| discriminant(&spec.name) == discriminant(&trigger));
        found.is_some_and(|(index, spec)| !self.is_resting(index) && self.takes_chance(index, spec))
    }

    /// Lays what impulses have asked for over the behaviour's own intent.
    pub(super) fn give_in_to_urges(&mut self) {
        let (now, urges) = (self.now(), &self.mind.conduct.urges);
        if now < urges.ducks_until {
            (self.intent.motion, self.intent.attack) = (Motion::Stand, None);
            self.intent.posture = Posture::Crouched;
            self.hold(HoldPurpose::Cover);
        } else if let Some((usage, until)) = urges.attack {
            self.press_attack(usage, until);
        }
        if matches!(self.mood(), Mood::Berserk(_)) {
            self.intent.posture = Posture::Berserk;
        }
    }

    /// Keeps to an impulse's attack until it is made or stale. Its turn for a token is worth
    /// waiting for, unless it has somewhere to run to.
    fn press_attack(&mut self, usage: Usage, until: Tick) {
        let (rules, now) = (&self.rules().conduct, self.now());
        let is_queuing = self.body.refused.is_some() && matches!(self.mood(), Mood::Steady);
        let is_stale = now >= until + if is_queuing { rules.presearch } else { Ticks::ZERO };
        if is_stale || self.kind.kit(usage).all(|(slot, _)| now < self.body.ready[slot.index()]) {
            self.mind.conduct.urges.attack = None;
        } else if !self.bid(usage, Some(rules.presearch))
            && let Some(quarry) = self.quarry
        {
            self.face(quarry.at());
        }
    }

    pub(super) fn react(&mut self, reaction: Reaction) {
        let (rules, now) = (&self.rules().conduct, self.now());
        match (self.mood_of(reaction), reaction) {
            (Some(mood), _) => self.set_mood(mood),
            (_, Reaction::Urge(usage)) => {
                self.mind.conduct.urges.attack = Some((usage, now + rules.urge));
                if usage == Usage::Flurry {
                    self.mind.conduct.nerve.taken = Hp::ZERO;
                }
            }
            (_, Reaction::Hop(to)) => {
                self.release_claim();
                self.planner.reserve(to, self.body.id);
                self.intent.motion = Motion::Dodge(to);
            }
            (_, Reaction::Fetch(errand)) => self.mind.conduct.crewing.errand = Some(errand),
            (_, Reaction::Duck) => self.mind.conduct.urges.ducks_until = now + DUCK,
            (_, Reaction::Wield(slot, swap)) => {
                self.mind.conduct.urges.weapon = Some((slot, now + swap));
            }
            _ => {}
        }
    }

    fn mood_of(&self, reaction: Reaction) -> Option<Mood> {
        let (rules, now) = (&self.rules().conduct, self.now());
        let threat = || self.quarry.map(|quarry| quarry.at()).or_else(|| nearest_sign(self));
        match reaction {
            Reaction::Shelter => Some(Mood::Sheltering(Shelter::new(threat()?, now))),
            Reaction::Rout(manner) => Some(Mood::Routed(Rout::new(manner, threat()?, now))),
            Reaction::Charge => Some(Mood::Charging(now + rules.charge)),
            Reaction::Berserk => Some(Mood::Berserk(now + rules.berserk)),
            Reaction::Urge(_)
            | Reaction::Hop(_)
            | Reaction::Duck
            | Reaction::Fetch(_)
            | Reaction::Wield(..) => None,
        }
    }

    fn may_react(&self, reaction: Reaction) -> bool {
        let needs_legs = matches!(
            reaction,
            Reaction::Shelter | Reaction::Rout(_) | Reaction::Charge | Reaction::Hop(_)
        );
        !(needs_legs && self.is_held())
            && self.mood_of(reaction).is_none_or(|mood| mood.strength() > self.mood().strength())
    }

    fn is_resting(&self, index: usize) -> bool {
        self.mind
            .conduct
            .urges
            .resting
            .iter()
            .any(|&(which, until)| which == index && self.now() < until)
    }

    fn takes_chance(&mut self, index: usize, spec: &ImpulseSpec) -> bool {
        let (now, rest) = (self.now(), spec.rest.unwrap_or(self.rules().conduct.impulse_rest));
        let conduct = &mut self.mind.conduct;
        conduct.urges.resting.retain(|(_, until)| now < *until);
        conduct.urges.resting.push((index, now + rest));
        let (tick, subject) = match (spec.name, conduct.nerve.losses.last()) {
            (Trigger::SuicideCharge { .. }, Some(loss)) => (loss.when, self.body.squad.0),
            _ => (now, self.body.id.0),
        };
        // Each impulse takes its own draw from the stream.
        let mut random = self.context.seed.stream(tick, subject, Purpose::Impulse);
        let draw = std::iter::repeat_with(|| random.random::<f32>()).nth(index);
        spec.chance.zip(draw).is_none_or(|(chance, draw)| draw < chance.0)
    }

    /// Squads of a kind that bands run together into the oldest of them.
    fn band_together(&mut self) {
        let Some(range) =
            self.kind.bands.filter(|_| self.now().is_every(Ticks::SECOND, self.body.id.0))
        else {
            return;
        };
        let (body, terrain) = (self.body, self.context.terrain);
        let elders = self.allies.near(body, range).filter(|peer| {
            peer.squad < body.squad
                && peer.kind == body.kind
                && terrain.is_joined(body.at, peer.body.at)
        });
        if let Some(squad) = elders.map(|peer| peer.squad).min() {
            self.impulse(ImpulseName::Band);
            self.intent.act = Some(Act::JoinSquad(squad));
        }
    }

    /// The ordinary attack that suits the range best, if it holds another.
    pub(super) fn better_weapon(&self) -> Option<AttackSlot> {
        let distance = self.body.at.distance(self.quarry?.at());
        let mut kit = self.kind.kit(Usage::Ordinary);
        let (slot, _) =
            kit.find(|(_, attack)| attack.min_range <= distance && distance <= attack.max_range)?;
        self.mind.conduct.urges.weapon.is_none_or(|(held, _)| held != slot).then_some(slot)
    }
}
