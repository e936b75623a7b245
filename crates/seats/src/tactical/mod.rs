//! The tactical style: a bot that plays its class's role, and turns the enemies' rules against them.
//!
//! Each file is one role or tactic, which answers with a command or with `None`. This one puts them
//! in order. They go by the party's view, and by what the files of `enemies/` tell any player.

mod blow;
mod boss;
mod decoy;
pub mod gaps;
mod healer;
mod hiding;
mod kill_order;
mod notes;
mod peel;
mod pull;
mod rescue;
mod tank;
mod traps;

use notes::Notes;
pub use rescue::Remark;
use rescue::Rescuer;
use serde::{Deserialize, Serialize};
use skyholm_content::{Build, PartyRole};
use skyholm_protocol::command::Command;

use crate::context::SeatContext;
use crate::movement::WhenBlocked;
use crate::route_cache::RouteCache;
use crate::{movement, tactics, targeting};

/// What a tactical bot keeps from one beat to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tactician {
    pub notes: Notes,
    pub rescuer: Rescuer,
}

impl Tactician {
    /// What it does to spoil the enemies' attacks, before it thinks of its own.
    pub fn protect(&self, context: SeatContext<'_>) -> Option<Command> {
        decoy::throw(context, &self.notes).or_else(|| peel::peel(context, &self.notes)).or_else(
            || match context.kit().class.role() {
                PartyRole::Tank => tank::taunt(context, &self.notes),
                PartyRole::Healer => healer::approach_patient(context),
                PartyRole::Puller | PartyRole::Striker => None,
            },
        )
    }

    pub fn work_on_boss(&self, context: SeatContext<'_>) -> Option<Command> {
        boss::play_for_opening(context, &self.notes)
    }

    pub fn pick_upgrade(context: SeatContext<'_>, build: Option<Build>) -> Option<Command> {
        match context.kit().class.role() {
            PartyRole::Tank => tank::pick_upgrade(context, build),
            _ => tactics::pick_upgrade(context, build),
        }
    }

    pub fn take_position(&self, context: SeatContext<'_>) -> Option<Command> {
        hiding::break_sight(context, &self.notes).or_else(|| movement::take_cover(context))
    }

    pub fn attack(&self, context: SeatContext<'_>) -> Option<Command> {
        let notes = &self.notes;
        kill_order::silence(context)
            .filter(|attack| !traps::must_hold(context, notes, *attack))
            .or_else(|| {
                tactics::best_ability(context)
                    .filter(|ability| !traps::must_hold(context, notes, *ability))
            })
            .or_else(|| movement::dash_for_gain(context))
            .or_else(|| traps::melee(context, notes))
            .or_else(|| kill_order::shoot_priority(context, notes))
            .or_else(|| pull::pull(context, notes))
            .or_else(|| movement::close_in(context).filter(|_| !traps::is_in_melee(context)))
            .or_else(|| kill_order::shoot(context, notes, context.rules().engage))
    }

    /// With nothing else to do, it takes any shot that its gun reaches.
    pub fn fire_at_will(&self, context: SeatContext<'_>) -> Option<Command> {
        traps::melee(context, &self.notes)
            .or_else(|| kill_order::shoot(context, &self.notes, context.kit().gun.range))
            .or_else(|| targeting::reload_if_low(context))
    }

    pub fn rescue(
        &self,
        context: SeatContext<'_>,
        when_blocked: WhenBlocked,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        rescue::rescue(context, when_blocked, routes).map(|command| match command {
            Command::Wait => self.fire_at_will(context).unwrap_or(command),
            _ => command,
        })
    }
}
