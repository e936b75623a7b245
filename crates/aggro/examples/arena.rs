//! A fight at 60 ticks a second, with no grid: three brutes against a tank and an archer.
//! It prints each change of target and its reason. Pass `--live` to watch it in real time.

use std::collections::BTreeMap;
use std::time::Duration;

use skyholm_aggro::memory::{Learned, Memory, Observation};
use skyholm_aggro::pursuit::{Chase, Pursuit, PursuitRules};
use skyholm_aggro::selection::{
    Context, Facts, Mode, Profile, Rules, Stimulus, TargetSelector, Temperament,
};
use skyholm_aggro::threat::{Hit, ThreatModule};
use skyholm_aggro::tokens::{Bid, Claim, Distributor, TokenClass, TokenRules};
use skyholm_aggro::{Hp, Tick, TickRate, Ticks};

const RATE: TickRate = TickRate::per_second(60);
const SIGHT: f32 = 25.0;
const REACH: f32 = 1.5;
const SPEED: f32 = 4.0;

type Name = &'static str;
type Point = (f32, f32);

#[derive(Default)]
struct Brute {
    at: Point,
    memory: Memory<Name, Observation<Point>>,
    selector: TargetSelector<Name>,
    pursuit: Pursuit<Name>,
    stimuli: Vec<Stimulus<Name>>,
}

fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

impl Brute {
    fn perceive(&mut self, player: Name, at: Point, now: Tick) {
        if self.memory.learn(player, Observation::exact(at, now)) == Learned::Detected {
            self.stimuli.push(Stimulus::Detected);
        }
    }

    /// Made from its memory alone, so it cannot cheat.
    fn beliefs(&self, now: Tick) -> BTreeMap<Name, Facts> {
        let known = self.memory.records().filter(|(id, _)| !self.pursuit.is_barred(id, now));
        let facts = known.map(|(id, record)| {
            let mut facts = Facts::at(distance(self.at, record.latest.at));
            facts.evidence_age = record.age(now);
            facts.is_in_sight = facts.evidence_age == Ticks::ZERO;
            (id, facts)
        });
        facts.collect()
    }
}

fn main() {
    let is_live = std::env::args().any(|argument| argument == "--live");
    let (rules, leash) = (Rules::new(RATE), PursuitRules::new(RATE));
    let token_rules = TokenRules::new(RATE);
    let modules = [ThreatModule::new("arrows", Hp::of(4.0), RATE.ticks(2.0))];
    let temperament = Temperament::new(Mode::Utility(Profile::Default), &modules);
    let mut brutes =
        [(12.0, 3.0), (30.0, 0.0), (-6.0, 9.0)].map(|at| Brute { at, ..Brute::default() });
    let mut distributors =
        BTreeMap::from(["archer", "tank"].map(|name| (name, Distributor::new(&token_rules))));
    let mut blows = BTreeMap::<Name, u32>::new();

    for now in (0..RATE.ticks(60.0).0).map(Tick) {
        let seconds = RATE.seconds(now.since(Tick(0)));
        // The tank stands still, and the archer runs rings round it, faster than any brute.
        let archer = (18.0 * (seconds / 2.0).cos(), 18.0 * (seconds / 2.0).sin());
        if now.is_every(RATE.ticks(0.75), 0) && (5.0..8.0).contains(&(seconds % 20.0)) {
            let victim = &mut brutes[(seconds / 20.0) as usize];
            let hit = Hit::new("archer", Hp::of(2.0), (), distance(archer, victim.at));
            victim.perceive("archer", archer, now);
            victim.stimuli.push(Stimulus::Hit(hit));
        }
        if now == Tick(0) + RATE.ticks(31.0) {
            brutes[1].stimuli.push(Stimulus::Taunted("tank", now + RATE.ticks(4.0)));
        }

        let mut bids = BTreeMap::<Name, Vec<Bid<usize>>>::new();
        for (id, brute) in brutes.iter_mut().enumerate() {
            for (player, at) in [("archer", archer), ("tank", (0.0, 0.0))] {
                if distance(brute.at, at) <= SIGHT {
                    brute.perceive(player, at, now);
                }
            }
            brute.memory.forget(now, rules.desirability.memory);

            let (context, mut beliefs) =
                (Context::new(now, &rules, &temperament), brute.beliefs(now));
            let update = brute.selector.update(&context, &mut beliefs, brute.stimuli.drain(..));
            if let Some(decision) = update.decision.filter(|last| last.target != last.previous) {
                let (target, reason) = (decision.target.unwrap_or("nobody"), decision.reason);
                let scores = decision.candidates.iter().map(|c| format!("{} {:.2}", c.id, c.score));
                let scores = scores.collect::<Vec<_>>().join(", ");
                println!("{seconds:4.1} s  brute {id} turns to {target}: {reason:?} ({scores})");
            }

            let Some(target) = brute.selector.target() else { continue };
            let Some(goal) = brute.memory.record(target).map(|known| known.latest.at) else {
                continue;
            };
            let gap = distance(brute.at, goal);
            if gap <= REACH {
                let bid = Bid::new(id, Claim::Request(TokenClass::Light), 1.0 - gap / SIGHT);
                bids.entry(target).or_default().push(bid);
            } else if let Some(why) = brute.pursuit.spend(target, Chase::new(gap), now, &leash) {
                println!("{seconds:4.1} s  brute {id} gives up on {target}: {why:?}");
            } else {
                let share = SPEED * RATE.seconds(Ticks::ONE) / gap;
                brute.at.0 += (goal.0 - brute.at.0) * share;
                brute.at.1 += (goal.1 - brute.at.1) * share;
            }
        }

        for (player, distributor) in &mut distributors {
            let bids = bids.remove(player).unwrap_or_default();
            // These blows land at once, so no token is held from one tick to the next.
            let answers = distributor.grant(now, &token_rules, &[], &bids);
            for answer in answers.iter().filter(|answer| answer.refusal.is_none()) {
                brutes[answer.enemy].pursuit.refill(player);
                *blows.entry(player).or_default() += 1;
            }
        }
        if is_live {
            std::thread::sleep(Duration::from_secs_f32(RATE.seconds(Ticks::ONE)));
        }
    }
    println!("Blows taken: {blows:?}");
}
