//! An enemy that hurts its own side.

use std::collections::{BTreeMap, BTreeSet};

use skyholm_core::{ActorId, AttackId, EnemyId, Hp, Tick, Ticks};
use skyholm_protocol::event::{Departure, EventKind};

use super::Detector;
use crate::finding::{Finding, FindingKind, listed};
use crate::scene::{Enemy, Scene};

/// Hits further apart than this are separate findings.
const LULL: Ticks = Ticks(150);
/// Less than this, with nobody killed, is a scratch.
const LEAST_POINTS: f32 = 2.0;
/// One ally who walks into a blast is bad luck.
const FEWEST_ACCIDENTS: u32 = 2;
const COST_OF_A_POINT: Ticks = Ticks(3);
const COST_OF_A_KILL: Ticks = Ticks(40);
/// Firing on allies is this many times worse than their walking into the blast.
const RECKLESSNESS: u32 = 2;
const MOST_IN_FLIGHT: usize = 4;
const MOST_NAMED: usize = 4;

#[derive(Default)]
pub struct FriendlyFire {
    /// When each of its latest attacks was committed, and the allies who stood in its marked cells.
    marks: BTreeMap<AttackId, (Tick, Vec<EnemyId>)>,
    /// Its latest attack, if that marked a line.
    last_line: Option<AttackId>,
    episode: Option<Episode>,
}

/// Whether the victim stood in an attack's marked cells when it was committed, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    #[default]
    Clear,
    /// It marked no cells.
    Unknown,
    OnAllies,
}

#[derive(Default)]
struct Episode {
    from: Tick,
    to: Tick,
    victims: BTreeSet<EnemyId>,
    damage: Hp,
    hits: u32,
    kills: u32,
    worst_aim: Aim,
}

impl Detector for FriendlyFire {
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding> {
        if let EventKind::Attack { attack, cells, .. } = event
            && !cells.is_empty()
        {
            // A lunge hits an ally only if its target gets out of the way, which is the target's trick.
            let length = cells[0].steps(cells[cells.len() - 1]) as usize + 1;
            self.last_line = (cells.len() == length && length > 1).then_some(*attack);
            let marked =
                scene.present().filter(|ally| cells.contains(&ally.at)).map(|ally| ally.id);
            self.marks.insert(*attack, (scene.now, marked.collect()));
            if self.marks.len() > MOST_IN_FLIGHT {
                self.marks.pop_first();
            }
        }
        // To lure one that bursts in among its friends is a way to beat it.
        if let EventKind::Gone { why: Departure::Burst, .. } = event {
            self.episode.take_if(|episode| episode.to == scene.now);
        }
        let EventKind::Damage { id: ActorId::Enemy(victim), dealt, health, attack, .. } = *event
        else {
            return None;
        };
        if victim == enemy.id
            || dealt == Hp::ZERO
            || attack.is_some_and(|attack| self.last_line == Some(attack))
        {
            return None;
        }
        let ended = self.episode.take_if(|old| scene.now.since(old.to) > LULL);
        let (from, aim) = match attack.and_then(|attack| self.marks.get(&attack)) {
            Some((committed, marked)) => {
                (*committed, if marked.contains(&victim) { Aim::OnAllies } else { Aim::Clear })
            }
            None => (scene.now, Aim::Unknown),
        };
        let episode = self.episode.get_or_insert(Episode { from, ..Episode::default() });
        episode.to = scene.now;
        episode.victims.insert(victim);
        episode.damage += dealt;
        episode.hits += 1;
        episode.kills += u32::from(health == Hp::ZERO);
        episode.worst_aim = episode.worst_aim.max(aim);
        ended?.finding(enemy)
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        self.episode.as_ref()?.finding(enemy)
    }
}

impl Episode {
    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let Self { from, to, ref victims, damage, hits, kills, worst_aim } = *self;
        let is_scratch = kills == 0 && damage.points() < LEAST_POINTS;
        if is_scratch || (worst_aim == Aim::Clear && hits < FEWEST_ACCIDENTS) {
            return None;
        }
        let cost = COST_OF_A_POINT.times(damage.points()) + COST_OF_A_KILL * kills;
        let (cost, fault) = match worst_aim {
            Aim::Clear => (cost, "; they came into the marked cells after it attacked"),
            Aim::Unknown => (cost, ""),
            Aim::OnAllies => {
                (cost * RECKLESSNESS, "; it attacked with an ally in the marked cells")
            }
        };
        let whom = match victims.len() {
            1 => format!("its ally {}", listed(victims)),
            ..=MOST_NAMED => format!("its allies {}", listed(victims)),
            many => format!("{many} of its allies"),
        };
        let toll = if kills == 0 { String::new() } else { format!(", and killed {kills}") };
        let deed = format!("dealt {damage} damage to {whom}{toll}{fault}");
        Some(enemy.blame(FindingKind::FriendlyFire, (from, to), cost, format_args!("{deed}")))
    }
}
