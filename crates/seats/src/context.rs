//! One player's situation on one beat.

use skyholm_content::{BotRules, Content, Kit, Lever, TokenClass};
use skyholm_core::{Cell, EnemyId, Facing, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::{PartyView, Telegraph};
use skyholm_referee::Referee;

#[derive(Clone, Copy)]
pub struct SeatContext<'a> {
    pub content: &'a Content,
    pub view: &'a PartyView,
    /// Where everybody will be once the earlier seats have moved.
    pub party: &'a [PlayerBody],
    pub me: &'a PlayerBody,
    /// The enemy to shoot before any other.
    pub picked: Option<EnemyId>,
}

/// The marks on a cell that are worth a beat to avoid. A tiny attack's is not.
pub fn warnings(view: &PartyView, cell: Cell) -> impl Iterator<Item = &Telegraph> {
    let serious = view.telegraphs.iter().filter(|mark| mark.token != Some(TokenClass::Tiny));
    serious.filter(move |mark| mark.cells.contains(&cell))
}

pub fn health_share(body: &PlayerBody) -> f32 {
    body.health.share_of(body.max_health)
}

impl<'a> SeatContext<'a> {
    pub fn kit(self) -> Kit<'a> {
        self.me.kit(self.content)
    }

    pub fn rules(self) -> &'a BotRules {
        &self.content.rules.bots
    }

    pub fn may_use(self, lever: Lever) -> bool {
        !self.rules().forbidden.contains(&lever)
    }

    pub fn is_low_on_health(self, body: &PlayerBody) -> bool {
        health_share(body) < self.rules().low_health.0
    }

    /// Whether an enemy is at close quarters.
    pub fn is_pressed(self) -> bool {
        self.has_enemy_within(self.rules().pressing)
    }

    /// The command, if it is legal and takes back no ally's step. Two in file would otherwise trade
    /// places on every beat.
    pub fn allowed(self, command: Command) -> Option<Command> {
        let has_moved = |ally: &PlayerBody| {
            self.view.player(ally.id).is_some_and(|before| before.at != ally.at)
        };
        if let Command::Step(way) = command
            && self.allies().any(|ally| ally.at == self.me.at.step(way) && has_moved(ally))
        {
            return None;
        }
        self.ask(|referee| referee.check(self.me.id, command)).ok().map(|()| command)
    }

    pub fn landing(self, facing: Facing) -> Option<Cell> {
        let (distance, _) = self.kit().dash()?;
        self.ask(|referee| referee.landing(self.me.at, facing, distance))
    }

    pub fn allies(self) -> impl Iterator<Item = &'a PlayerBody> {
        self.party.iter().filter(move |body| body.id != self.me.id)
    }

    pub fn has_ally(self, cell: Cell) -> bool {
        self.allies().any(|ally| ally.is_standing() && ally.at == cell)
    }

    pub fn is_dangerous(self, cell: Cell) -> bool {
        self.view.soonest_harm(cell).is_some()
    }

    pub fn has_enemy_within(self, range: Metres) -> bool {
        self.view.enemies.iter().any(|enemy| enemy.at.is_within(range, self.me.at))
    }

    pub fn party_after(self, command: Command) -> Vec<PlayerBody> {
        let to = match self.allowed(command) {
            Some(Command::Step(facing)) if self.me.seat.is_none() => self.me.at.step(facing),
            Some(Command::Dash(facing)) => self.landing(facing).unwrap_or(self.me.at),
            _ => self.me.at,
        };
        let mut party = self.party.to_vec();
        for body in &mut party {
            if body.id == self.me.id {
                body.at = to;
            } else if body.at == to && body.is_standing() {
                body.at = self.me.at;
            }
        }
        party
    }

    fn ask<T>(self, question: impl FnOnce(&Referee<'_>) -> T) -> T {
        question(&Referee {
            content: self.content,
            terrain: &self.view.terrain,
            now: self.view.now,
            party: self.party,
            beacon: self.view.beacon,
            vehicles: &self.view.vehicles,
            has_enemy: &|cell| self.view.enemy_at(cell).is_some(),
        })
    }
}
