//! The threat table: what each player has done to one enemy.
//!
//! It keeps two records. *Recent hits* are summed by each [`ThreatModule`] against a threshold, and
//! a module that fires can override the enemy's target at once. The decaying [`Ledger`]s are a
//! longer memory, which only feeds scores. A [`TargetSelector`](crate::selection::TargetSelector)
//! owns a table and runs it; it can also be used alone.
//!
//! ```
//! use skyholm_aggro::threat::{Hit, ThreatModule, ThreatTable};
//! use skyholm_aggro::{Hp, Tick, Ticks};
//!
//! let modules = [ThreatModule::new("gunfire", Hp::of(2.0), Ticks(20))];
//! let mut table = ThreatTable::default();
//! let mut shoot = |now| {
//!     table.add_hit(Hit::new("Ada", Hp::of(1.0), (), 12.0), Tick(now));
//!     table.fire(&modules, Tick(now), |_| false).len()
//! };
//!
//! // The first bullet has left the window when the second lands. A hit counts towards one firing.
//! assert_eq!([0, 20, 25, 26].map(&mut shoot), [0, 0, 1, 0]);
//! ```

use std::cmp::Reverse;

use crate::id_map::IdMap;
use crate::{Hp, Tick, TickRate, Ticks};

/// Damage that a player has dealt to this enemy. `Kind` is your game's type of damage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hit<Id, Kind = ()> {
    /// Who dealt it.
    pub player: Id,
    /// Before shields, blocks and armour.
    pub raw: Hp,
    /// After them.
    pub dealt: Hp,
    /// Modules may count some kinds only.
    pub kind: Kind,
    /// From the player to the enemy, when it landed.
    pub distance: f32,
}

impl<Id, Kind> Hit<Id, Kind> {
    /// One that nothing lessened.
    pub fn new(player: Id, damage: Hp, kind: Kind, distance: f32) -> Self {
        Self { player, raw: damage, dealt: damage, kind, distance }
    }
}

/// Fires when one player's hits within a window reach a threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ThreatModule<'a, Name = &'static str, Kind = ()> {
    /// What its firings are called. Each of an enemy's modules has its own.
    pub name: Name,
    /// It is met at equality.
    pub threshold: Hp,
    /// A hit counts while it is younger than this.
    pub window: Ticks,
    /// It counts only hits from further than this.
    pub beyond: Option<f32>,
    /// It counts only hits from this far or nearer.
    pub up_to: Option<f32>,
    /// It counts only these kinds of damage.
    pub kinds: Option<&'a [Kind]>,
    /// It counts raw damage rather than dealt.
    pub is_raw: bool,
    /// It fires only once the first counted hit is this old, so it answers sustained fire.
    pub first_hit_at_least: Option<Ticks>,
    /// It fires only while the last counted hit is no older than this.
    pub last_hit_at_most: Option<Ticks>,
    /// It discards the target's own hits while there is anyone else to turn to.
    pub ignores_current_target: bool,
}

impl<Name, Kind: PartialEq> ThreatModule<'_, Name, Kind> {
    /// One that counts dealt damage of every kind, from any distance.
    pub fn new(name: Name, threshold: Hp, window: Ticks) -> Self {
        Self {
            name,
            threshold,
            window,
            beyond: None,
            up_to: None,
            kinds: None,
            is_raw: false,
            first_hit_at_least: None,
            last_hit_at_most: None,
            ignores_current_target: false,
        }
    }

    /// Whether it counts a hit of this kind from this far.
    pub fn accepts(&self, kind: &Kind, distance: f32) -> bool {
        self.kinds.is_none_or(|kinds| kinds.contains(kind))
            && self.beyond.is_none_or(|near| distance > near)
            && self.up_to.is_none_or(|far| distance <= far)
    }

    fn amount<Id>(&self, hit: &Hit<Id, Kind>) -> Hp {
        if self.is_raw { hit.raw } else { hit.dealt }
    }
}

/// A module reaching its threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Firing<Id, Name = &'static str, Kind = ()> {
    /// The module's name.
    pub module: Name,
    /// Whose hits they were.
    pub source: Id,
    /// Their sum.
    pub amount: Hp,
    /// What it had to reach.
    pub threshold: Hp,
    /// From the first counted hit to the last.
    pub span: Ticks,
    /// Of the last hit.
    pub kind: Kind,
    /// Of the last hit.
    pub distance: f32,
}

/// The decaying memory of what one player has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ledger {
    /// Raw damage to this enemy.
    pub damage: Hp,
    /// Damage that it saw done to its allies.
    pub witnessed: Hp,
    /// Healing and other help that it saw given.
    pub support: Hp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct RecentHit<Id, Kind> {
    hit: Hit<Id, Kind>,
    landed: Tick,
    /// It has counted towards a firing, or been discarded, and counts towards no other.
    is_spent: bool,
}

impl<Id: Copy + Ord, Kind: PartialEq> RecentHit<Id, Kind> {
    fn is_by(&self, player: Id, window: Ticks, now: Tick) -> bool {
        self.hit.player == player && now.since(self.landed) < window
    }

    fn counts<Name>(&self, module: &ThreatModule<'_, Name, Kind>, player: Id, now: Tick) -> bool {
        !self.is_spent
            && self.is_by(player, module.window, now)
            && module.accepts(&self.hit.kind, self.hit.distance)
    }
}

/// One enemy's record of the players' deeds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ThreatTable<Id, Kind = ()> {
    /// Oldest first.
    recent: Vec<RecentHit<Id, Kind>>,
    ledgers: IdMap<Id, Ledger>,
}

impl<Id, Kind> Default for ThreatTable<Id, Kind> {
    fn default() -> Self {
        Self { recent: Vec::new(), ledgers: IdMap::default() }
    }
}

impl<Id: Copy + Ord, Kind: Copy + PartialEq> ThreatTable<Id, Kind> {
    /// Enters a hit that has just landed.
    pub fn add_hit(&mut self, hit: Hit<Id, Kind>, now: Tick) {
        self.ledgers.get_or(hit.player, Ledger::default).damage += hit.raw;
        self.recent.push(RecentHit { hit, landed: now, is_spent: false });
    }

    /// Enters damage to its allies, and help for other players, that it has seen.
    pub fn add_witnessed(&mut self, player: Id, damage: Hp, support: Hp) {
        let ledger = self.ledgers.get_or(player, Ledger::default);
        ledger.witnessed += damage;
        ledger.support += support;
    }

    /// Ages the ledgers by one tick. In steps of a second, equal hits a tick apart could differ by
    /// enough to change a target.
    pub fn decay(&mut self, lost_each_second: f32, rate: TickRate) {
        if self.ledgers.is_empty() {
            return;
        }
        let kept = kept_each_tick(lost_each_second, rate);
        for (_, ledger) in self.ledgers.iter_mut() {
            for entry in [&mut ledger.damage, &mut ledger.witnessed, &mut ledger.support] {
                *entry = entry.times(kept);
            }
        }
    }

    /// Drops the hits that have reached this age, which should be that of the longest window.
    pub fn expire_hits(&mut self, now: Tick, age: Ticks) {
        self.recent.retain(|recent| now.since(recent.landed) < age);
    }

    /// Drops the ledgers of the other players.
    pub fn retain(&mut self, mut keep: impl FnMut(Id) -> bool) {
        self.ledgers.retain(|player, _| keep(player));
    }

    /// Every module that has reached its threshold, greatest amount first. `is_ignored` names the
    /// player whose hits are discarded by modules that ignore the current target.
    pub fn fire<Name: Copy>(
        &mut self,
        modules: &[ThreatModule<'_, Name, Kind>],
        now: Tick,
        mut is_ignored: impl FnMut(Id) -> bool,
    ) -> Vec<Firing<Id, Name, Kind>> {
        let mut firings = Vec::new();
        if self.recent.iter().all(|recent| recent.is_spent) {
            return firings;
        }
        let sources = self.sources();
        for module in modules {
            for &source in &sources {
                let is_discarded = module.ignores_current_target && is_ignored(source);
                let firing = if is_discarded { None } else { self.firing(module, source, now) };
                if is_discarded || firing.is_some() {
                    for recent in &mut self.recent {
                        recent.is_spent |= recent.counts(module, source, now);
                    }
                }
                firings.extend(firing);
            }
        }
        firings.sort_by_key(|firing| Reverse(firing.amount));
        firings
    }

    fn firing<Name: Copy>(
        &self,
        module: &ThreatModule<'_, Name, Kind>,
        source: Id,
        now: Tick,
    ) -> Option<Firing<Id, Name, Kind>> {
        let last = self.recent.iter().rfind(|recent| recent.counts(module, source, now))?;
        let (amount, first) = self.counted(source, module, now)?;
        let fires = amount >= module.threshold
            && module.first_hit_at_least.is_none_or(|age| now.since(first) >= age)
            && module.last_hit_at_most.is_none_or(|age| now.since(last.landed) <= age);
        fires.then_some(Firing {
            module: module.name,
            source,
            amount,
            threshold: module.threshold,
            span: last.landed.since(first),
            kind: last.hit.kind,
            distance: last.hit.distance,
        })
    }

    /// What a module still counts from a player on tick `at`, and when the first of it landed.
    pub fn counted<Name>(
        &self,
        player: Id,
        module: &ThreatModule<'_, Name, Kind>,
        at: Tick,
    ) -> Option<(Hp, Tick)> {
        let hits = || self.recent.iter().filter(|recent| recent.counts(module, player, at));
        let first = hits().next()?.landed;
        Some((hits().map(|recent| module.amount(&recent.hit)).sum(), first))
    }

    /// A player's damage in the module's window up to `until`, spent or not and of whatever kind,
    /// so that a sword can hold an enemy against a rifle.
    pub(crate) fn total<Name>(
        &self,
        player: Id,
        module: &ThreatModule<'_, Name, Kind>,
        now: Tick,
        until: Tick,
    ) -> Hp {
        let theirs = self.recent.iter().filter(|recent| recent.is_by(player, module.window, now));
        theirs.filter(|recent| recent.landed <= until).map(|last| module.amount(&last.hit)).sum()
    }

    /// Of the players that `counts`, who has dealt the most within `window`. The lowest id wins a tie.
    pub fn top_dealer(
        &self,
        window: Ticks,
        now: Tick,
        mut counts: impl FnMut(Id) -> bool,
    ) -> Option<Id> {
        let dealt_by = |player| {
            let theirs = self.recent.iter().filter(|recent| recent.is_by(player, window, now));
            (theirs.map(|recent| recent.hit.dealt).sum::<Hp>(), Reverse(player))
        };
        let dealers = self.sources().into_iter().filter(|player| counts(*player)).map(dealt_by);
        dealers.filter(|(dealt, _)| *dealt > Hp::ZERO).max().map(|(_, Reverse(player))| player)
    }

    /// The players with recent hits, in id order.
    pub fn sources(&self) -> Vec<Id> {
        let mut sources = IdMap::default();
        for recent in &self.recent {
            sources.get_or(recent.hit.player, || ());
        }
        sources.iter().map(|(player, ())| player).collect()
    }

    /// It is blank for a player who has done nothing.
    pub fn ledger(&self, player: Id) -> Ledger {
        self.ledgers.get(player).copied().unwrap_or_default()
    }

    /// A player's share of everything in the ledgers, or 0.
    pub fn contribution(&self, player: Id) -> f32 {
        let total = |ledger: &Ledger| ledger.damage + ledger.witnessed + ledger.support;
        let all: Hp = self.ledgers.iter().map(|(_, ledger)| total(ledger)).sum();
        if all == Hp::ZERO { 0.0 } else { total(&self.ledger(player)).share_of(all) }
    }

    /// Whether it holds no hit and no ledger.
    pub fn is_empty(&self) -> bool {
        self.recent.is_empty() && self.ledgers.is_empty()
    }
}

pub(crate) fn kept_each_tick(lost_each_second: f32, rate: TickRate) -> f32 {
    root(1.0 - lost_each_second, rate.second().0)
}

/// By Newton's method, since `powf` differs between platforms.
fn root(share: f32, degree: u32) -> f32 {
    let better = |root: &f32| {
        let rest: f32 = (1..degree).map(|_| root).product();
        Some(root - (root - share / rest) / degree as f32).filter(|next| next < root)
    };
    std::iter::successors(Some(1.0), better).take(64).last().unwrap_or(1.0)
}
