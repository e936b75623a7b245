//! What a person can tell the bots to do.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, EnemyId, PlayerId};
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_protocol::command::Command;

use crate::context::SeatContext;
use crate::movement::{self, WhenBlocked};
use crate::route_cache::RouteCache;
use crate::{riding, stealth, tactics, targeting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Instruction {
    /// Breaks off whatever it is doing, until it is beside this player.
    Come(PlayerId),
    /// Goes there, and fights from there.
    Hold(Cell),
    /// Until that enemy is dead or out of sight.
    Attack(EnemyId),
    /// Sneaks after its leader, and strikes only at what is beside it.
    KeepQuiet,
}

impl Instruction {
    pub(crate) fn is_done(self, context: SeatContext<'_>) -> bool {
        match self {
            Self::Come(caller) => context
                .view
                .player(caller)
                .is_none_or(|body| movement::is_with(context, context.me.at, body)),
            Self::Attack(id) => context.view.enemies.iter().all(|enemy| enemy.id != id),
            Self::Hold(_) | Self::KeepQuiet => false,
        }
    }

    /// `None` leaves the beat to the bot's own judgement.
    pub(crate) fn command(
        self,
        context: SeatContext<'_>,
        leader: &PlayerBody,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let is_unnoticed = context.view.is_unnoticed();
        let go = |step| {
            if is_unnoticed { stealth::step_unseen(context, step, leader.stance) } else { step }
        };
        let command = match self {
            Self::Come(caller) => {
                go(movement::follow(context, context.view.player(caller)?, routes))
            }
            Self::Hold(post) => {
                let is_there = context.me.at == post
                    || (context.me.at.is_beside(post) && context.has_ally(post));
                let step = (!is_there)
                    .then(|| movement::head_for(context, post, WhenBlocked::Queue, routes));
                let fight =
                    || tactics::best_ability(context).or_else(|| targeting::fire_at_will(context));
                go(step.flatten()).or_else(|| (!is_unnoticed).then(fight)?)
            }
            Self::Attack(id) => {
                let enemy = context.view.enemies.iter().find(|enemy| enemy.id == id)?;
                let context = SeatContext { picked: Some(id), ..context };
                let has_shot = enemy.at.is_within(riding::gun_range(context), context.me.at)
                    && context.view.terrain.shot_clear(context.me.at, enemy.at);
                return if has_shot {
                    targeting::fire_at_will(context)
                } else {
                    movement::find_lane(context, enemy.at).or_else(|| {
                        movement::head_for(context, enemy.at, WhenBlocked::Queue, routes)
                    })
                };
            }
            Self::KeepQuiet => {
                let step = movement::follow(context, leader, routes);
                if is_unnoticed {
                    stealth::step_unseen(context, step, Stance::Sneaking)
                } else {
                    targeting::melee(context).or(step)
                }
            }
        };
        Some(command.unwrap_or(Command::Wait))
    }
}
