//! What a bot remembers of where it is going, and of how long it has got nowhere.

use serde::{Deserialize, Serialize};
use skyholm_content::Class;
use skyholm_core::{Cell, Tick, Ticks};
use skyholm_protocol::view::BeaconState;

use crate::context::SeatContext;
use crate::quiet::Infiltrator;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Objectives {
    /// A cell that it has stayed near, and since when.
    pinned_at: (Cell, Tick),
    pub boss_seen_at: Option<Cell>,
    /// The one that it has set out for, however far round the way turns out to be.
    cache: Option<Cell>,
    /// Those that it leaves to their guards.
    #[serde(default)]
    shunned: Vec<Cell>,
}

impl Objectives {
    /// Forgets the place once it sees that the boss has left it.
    pub fn track_boss(&mut self, context: SeatContext<'_>) {
        let view = context.view;
        let boss =
            view.enemies.iter().find(|enemy| context.content[enemy.kind].class == Class::Boss);
        let remembered = self.boss_seen_at.filter(|cell| !view.visible.contains(*cell));
        let guarded = view.beacon.state == BeaconState::Guarded;
        self.boss_seen_at = boss.map(|boss| boss.at).or(remembered).filter(|_| guarded);
    }

    /// The cache or vault that it is making for, or else one that is worth the detour. A bot that is
    /// `sneaking` goes further for one, and passes over those that are guarded.
    pub fn cache(
        &mut self,
        context: SeatContext<'_>,
        sneaking: Option<&Infiltrator>,
    ) -> Option<Cell> {
        let (view, at, rules) = (context.view, context.me.at, context.rules());
        let places = || view.caches.iter().chain(&view.vaults).copied();
        self.shunned.retain(|cache| places().any(|place| place == *cache));
        self.shunned.extend(
            self.cache
                .take_if(|cache| sneaking.is_some_and(|quiet| quiet.is_guarded(context, *cache))),
        );
        let detour = if sneaking.is_some() { rules.quiet.detour } else { rules.detour };
        let is_handy = |cache: &Cell| {
            view.terrain.is_joined(at, *cache)
                && cache.is_within(detour, at)
                && !self.shunned.contains(cache)
        };
        let kept = self.cache.filter(|cache| places().any(|place| place == *cache));
        self.cache = kept.or_else(|| places().filter(is_handy).min_by_key(|cache| cache.gap(at)));
        self.cache.filter(|_| matches!(view.beacon.state, BeaconState::Dark | BeaconState::Open))
    }

    /// A vault is given up for good, since its guards will still be there.
    pub fn give_up_cache(&mut self, context: SeatContext<'_>) {
        self.shunned.extend(self.cache.take().filter(|place| context.view.vaults.contains(place)));
    }

    pub fn renew_patience(&mut self, context: SeatContext<'_>) {
        self.pinned_at = (context.me.at, context.view.now);
    }

    /// How long it has stayed within a few steps of one cell.
    pub fn time_pinned(&mut self, context: SeatContext<'_>) -> Ticks {
        if context.me.at.steps(self.pinned_at.0) > context.rules().pinned.steps.into() {
            self.renew_patience(context);
        }
        context.view.now.since(self.pinned_at.1)
    }
}
