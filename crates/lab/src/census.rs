//! Figures that sum up one run of the game, or many.

use std::collections::BTreeMap;

use serde::Serialize;
use skyholm_content::DamageKind;
use skyholm_core::{ActorId, EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::Reason;
use skyholm_protocol::encounter::Pace;
use skyholm_protocol::event::{Departure, Event, EventKind, Gait, Outcome};
use skyholm_protocol::view::{BeaconState, PartyView};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Census {
    pub runs: u32,
    pub won: u32,
    pub lost: u32,
    pub ticks: u64,
    /// The ticks that each enemy spent in the world, summed.
    pub enemy_ticks: u64,
    pub stages_cleared: u32,
    /// The ticks that those stages took.
    pub stage_ticks: u64,
    /// From the start of a stage until the party first sees an enemy.
    pub slowest_contact: Ticks,
    /// After that, with no enemy in sight, while the director is building up.
    pub longest_lull: Ticks,
    pub pursuit_limits: u32,
    pub retirements: u32,
    pub upgrades: u32,
    /// To the party, by the kind that dealt it; `player` for their own blasts.
    pub damage_taken: BTreeMap<String, f64>,
    pub damage_dealt: BTreeMap<DamageKind, f64>,
    /// Changes from one player to another.
    pub switches: BTreeMap<Reason, u32>,
    /// Attacks released at each player.
    pub pressure: BTreeMap<PlayerId, u32>,
    pub arrivals: BTreeMap<String, u32>,
    /// For each upgrade, the runs in which somebody took it, and those of them that were won.
    pub runs_with: BTreeMap<String, u32>,
    pub wins_with: BTreeMap<String, u32>,
    pub vaults: u32,
    pub quiet_vaults: u32,
    /// The steps that players took in vehicles.
    pub cells_driven: u32,
}

/// Takes the census of one run as it is played.
#[derive(Clone, Debug, Default)]
pub struct Counter {
    census: Census,
    kinds: BTreeMap<EnemyId, Text>,
    /// How many enemies there are, and since when.
    population: (u64, Tick),
    stage_began: Tick,
    has_contact: bool,
    quiet_since: Tick,
    is_in_relief: bool,
}

impl Counter {
    pub fn look(&mut self, view: &PartyView) {
        let (census, quiet) = (&mut self.census, view.now.since(self.quiet_since));
        let longest =
            if self.has_contact { &mut census.longest_lull } else { &mut census.slowest_contact };
        *longest = quiet.max(*longest);
        self.has_contact |= !view.enemies.is_empty();
        if !view.enemies.is_empty() || self.is_in_relief || view.beacon.state == BeaconState::Open {
            self.quiet_since = view.now;
        }
    }

    pub fn count(&mut self, Event { tick, kind: what }: &Event) {
        match what {
            EventKind::Spawn { id: ActorId::Enemy(_), .. } => {
                self.recount(*tick, self.population.0 + 1);
            }
            EventKind::Gone { id: ActorId::Enemy(_), .. } => {
                self.recount(*tick, self.population.0.saturating_sub(1));
            }
            EventKind::Stage { .. } => self.recount(*tick, 0),
            _ => {}
        }
        let census = &mut self.census;
        match what {
            EventKind::Stage { number: 2.., .. } | EventKind::Outcome { outcome: Outcome::Won } => {
                census.stages_cleared += 1;
                census.stage_ticks += u64::from(tick.since(self.stage_began).0);
                (self.stage_began, self.quiet_since) = (*tick, *tick);
                (self.has_contact, self.is_in_relief) = (false, false);
            }
            EventKind::Pace { pace } => self.is_in_relief = *pace != Pace::BuildUp,
            EventKind::Spawn { id: ActorId::Enemy(id), kind, .. } => {
                self.kinds.insert(*id, kind.clone());
                *census.arrivals.entry(kind.to_string()).or_default() += 1;
            }
            EventKind::Damage { id: ActorId::Player(_), source, dealt, .. } => {
                let kind =
                    source.enemy().and_then(|id| self.kinds.get(&id)).map_or("player", |kind| kind);
                *census.damage_taken.entry(kind.to_owned()).or_default() += f64::from(*dealt);
            }
            EventKind::Damage { source: ActorId::Player(_), dealt, kind, .. } => {
                *census.damage_dealt.entry(*kind).or_default() += f64::from(*dealt);
            }
            EventKind::Select { selection, .. }
                if selection.is_switch() && selection.previous.and(selection.target).is_some() =>
            {
                *census.switches.entry(selection.reason).or_default() += 1;
            }
            EventKind::Attack { target, phase: Phase::Release, .. } => {
                *census.pressure.entry(*target).or_default() += 1;
            }
            EventKind::PursuitEnd { .. } => census.pursuit_limits += 1,
            EventKind::Gone { why: Departure::Retired, .. } => census.retirements += 1,
            EventKind::Upgrade { name, .. } => {
                census.upgrades += 1;
                census.runs_with.insert(name.to_string(), 1);
            }
            EventKind::Vault { quiet, .. } => {
                census.vaults += 1;
                census.quiet_vaults += u32::from(*quiet);
            }
            EventKind::Move { id: ActorId::Player(_), how: Gait::Drive, .. } => {
                census.cells_driven += 1;
            }
            _ => {}
        }
    }

    fn recount(&mut self, now: Tick, population: u64) {
        let (before, since) = std::mem::replace(&mut self.population, (population, now));
        self.census.enemy_ticks += before * u64::from(now.since(since).0);
    }

    pub fn finish(mut self, ticks: Tick, outcome: Outcome) -> Census {
        self.recount(ticks, 0);
        let (won, lost) = ((outcome == Outcome::Won).into(), (outcome == Outcome::Lost).into());
        let wins_with = self.census.runs_with.keys().map(|name| (name.clone(), won)).collect();
        Census { runs: 1, won, lost, wins_with, ticks: ticks.0.into(), ..self.census }
    }
}

impl Census {
    pub fn absorb(&mut self, other: Self) {
        fn add<K: Ord, V: std::ops::AddAssign + Default>(
            sums: &mut BTreeMap<K, V>,
            more: BTreeMap<K, V>,
        ) {
            for (key, value) in more {
                *sums.entry(key).or_default() += value;
            }
        }
        self.runs += other.runs;
        self.won += other.won;
        self.lost += other.lost;
        self.ticks += other.ticks;
        self.enemy_ticks += other.enemy_ticks;
        self.stages_cleared += other.stages_cleared;
        self.stage_ticks += other.stage_ticks;
        self.slowest_contact = self.slowest_contact.max(other.slowest_contact);
        self.longest_lull = self.longest_lull.max(other.longest_lull);
        self.pursuit_limits += other.pursuit_limits;
        self.retirements += other.retirements;
        self.upgrades += other.upgrades;
        add(&mut self.damage_taken, other.damage_taken);
        add(&mut self.damage_dealt, other.damage_dealt);
        add(&mut self.switches, other.switches);
        add(&mut self.pressure, other.pressure);
        add(&mut self.arrivals, other.arrivals);
        add(&mut self.runs_with, other.runs_with);
        add(&mut self.wins_with, other.wins_with);
        self.vaults += other.vaults;
        self.quiet_vaults += other.quiet_vaults;
        self.cells_driven += other.cells_driven;
    }
}
