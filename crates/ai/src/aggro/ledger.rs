//! The decaying memory of what each player has done.

use serde::{Deserialize, Serialize};
use skyholm_content::AggroRules;
use skyholm_core::{Hp, PerPlayer, PlayerId, Share, Ticks};
use skyholm_protocol::percept::Stimulus;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// Raw damage to this enemy.
    pub damage: Hp,
    /// Damage that it saw done to its allies.
    pub witnessed: Hp,
    pub support: Hp,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledgers(PerPlayer<Ledger, 0>);

impl Ledgers {
    pub fn of(&self, player: PlayerId) -> Ledger {
        self.0.get(player).copied().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn enter(&mut self, stimulus: &Stimulus) {
        match *stimulus {
            Stimulus::Hurt { player, raw, .. } => {
                self.0.get_or(player, Ledger::default).damage += raw;
            }
            Stimulus::Witnessed { player, damage, support } => {
                let ledger = self.0.get_or(player, Ledger::default);
                ledger.witnessed += damage;
                ledger.support += support;
            }
            _ => {}
        }
    }

    /// A little on every tick. In steps of a second, equal hits a tick apart could differ by a
    /// whole margin.
    pub fn age(&mut self, rules: &AggroRules) {
        let mut kept = None;
        for (_, ledger) in self.0.iter_mut() {
            let kept = *kept.get_or_insert_with(|| kept_each_tick(rules.ledger_decay));
            for entry in [&mut ledger.damage, &mut ledger.witnessed, &mut ledger.support] {
                *entry = *entry * kept;
            }
        }
    }

    /// A player's share of all the damage and support in the ledgers, or 0.
    pub fn contribution(&self, player: PlayerId) -> f32 {
        let total = |ledger: &Ledger| ledger.damage + ledger.witnessed + ledger.support;
        let all: Hp = self.0.iter().map(|(_, ledger)| total(ledger)).sum();
        if all == Hp::ZERO { 0.0 } else { total(&self.of(player)).share_of(all) }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(PlayerId) -> bool) {
        self.0.retain(|player, _| keep(player));
    }
}

/// A root by Newton's method, since `powf` differs between platforms.
fn kept_each_tick(lost_each_second: Share) -> Share {
    let (kept, ticks) = (1.0 - lost_each_second.0, Ticks::SECOND.0);
    let better = |root: &f32| {
        let rest: f32 = (1..ticks).map(|_| root).product();
        Some(root - (root - kept / rest) / ticks as f32).filter(|next| next < root)
    };
    Share(std::iter::successors(Some(1.0), better).take(64).last().unwrap_or(1.0))
}
