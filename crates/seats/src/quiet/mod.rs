//! The quiet style, between fights: it sneaks, goes round the enemies that it knows of, and draws off
//! with a decoy whoever it cannot get round.

mod route;
mod sentries;

use serde::{Deserialize, Serialize};
use skyholm_content::Lever;
use skyholm_core::{Cell, Facing, Tick};
use skyholm_protocol::body::Stance;
use skyholm_protocol::command::Command;

use self::sentries::{Exposure, Sentries};
use crate::context::SeatContext;
use crate::route_cache::RouteCache;
use crate::stealth::take_stance;
use crate::targeting;

/// It looks this many steps ahead for a watched cell.
const LOOKAHEAD: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Infiltrator {
    sentries: Sentries,
    headway: Option<Headway>,
}

/// The nearest that it has come to its goal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Headway {
    goal: Cell,
    whole_metres_left: u32,
    since: Tick,
}

impl Infiltrator {
    pub fn look(&mut self, context: SeatContext<'_>) {
        self.sentries.look(context);
        // A glimpse is no fight, and must not renew its patience.
        if context.view.enemies.iter().any(|enemy| enemy.aiming.is_some()) {
            self.headway = None;
        }
    }

    pub fn is_guarded(&self, context: SeatContext<'_>, cell: Cell) -> bool {
        self.sentries.exposure(context).is_risky(cell)
    }

    /// `None` if it has got nowhere for too long.
    pub fn head_for(
        &mut self,
        context: SeatContext<'_>,
        goal: Cell,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        if !self.has_patience(context, goal, routes) {
            return None;
        }
        let (at, exposure) = (context.me.at, self.sentries.exposure(context));
        let way = route::least_exposed(context, &exposure, routes.field(context.view, goal));
        let next = *way.first()?;

        let step = || {
            context
                .allowed(Command::Step(at.bearing(next)?))
                .filter(|_| !exposure.is_watched(next) || exposure.is_watched(at))
        };
        let command = silent_kill(context)
            .or_else(|| take_stance(context, Stance::Sneaking))
            .or_else(|| lure_away(context, &exposure, &way))
            .or_else(step)
            .or_else(|| {
                targeting::reload_if_low(context)
                    .filter(|_| context.view.now >= context.me.step_ready)
            });
        Some(command.unwrap_or(Command::Wait))
    }

    fn has_patience(
        &mut self,
        context: SeatContext<'_>,
        goal: Cell,
        routes: &mut RouteCache,
    ) -> bool {
        let view = context.view;
        let Some(left) = routes.field(view, goal).distance(&view.terrain, context.me.at) else {
            return false;
        };
        let here = Headway { goal, whole_metres_left: left.metres().0 as u32, since: view.now };
        let best = self
            .headway
            .filter(|best| best.goal == goal && best.whole_metres_left <= here.whole_metres_left);
        let since = self.headway.insert(best.unwrap_or(here)).since;
        view.now.since(since) < context.rules().quiet.patience
    }
}

/// The blade, on an unaware enemy beside it that would not live to scream.
fn silent_kill(context: SeatContext<'_>) -> Option<Command> {
    let (at, blow) =
        (context.me.at, context.kit().blade().times(context.content.rules.stealth.strike.damage.0));
    let victim = context.view.enemies.iter().find(|enemy| {
        enemy.is_unaware
            && enemy.health + enemy.shield <= blow
            && context.view.terrain.melee_clear(at, enemy.at)
    })?;
    context.allowed(Command::Melee(at.bearing(victim.at)?))
}

/// A decoy that whoever watches the next steps will hear, as far from the rest of the way as it can be.
fn lure_away(context: SeatContext<'_>, exposure: &Exposure<'_>, way: &[Cell]) -> Option<Command> {
    let watcher = way.iter().take(LOOKAHEAD).find_map(|cell| exposure.watcher_of(*cell))?;
    let rules = &context.content.rules.stealth.decoy;
    let is_lured = |body: &skyholm_protocol::body::PlayerBody| {
        body.live_decoy(context.content, context.view.now).is_some()
    };
    if !context.may_use(Lever::Decoy) || context.party.iter().any(is_lured) {
        return None;
    }
    let reach = rules.range.cells();
    let ring = Facing::ALL
        .into_iter()
        .flat_map(|side| (reach / 2..=reach).map(move |steps| context.me.at.stride(side, steps)));
    let heard = ring.filter(|cell| {
        cell.is_within(rules.noise, watcher) && context.allowed(Command::Decoy(*cell)).is_some()
    });
    let clearance = |cell: &Cell| way.iter().map(|step| step.gap(*cell)).min();
    heard
        .max_by_key(clearance)
        .filter(|cell| clearance(cell) > clearance(&watcher))
        .map(Command::Decoy)
}
