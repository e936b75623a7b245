//! Plays a stored solution as a person would: one choice on each beat, from the party's view.

use skyholm_content::Move;
use skyholm_core::{EnemyId, PlayerId, Ticks};
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::PartyView;
use skyholm_seats::{Choice, Order};

pub struct Solver<'a> {
    player: PlayerId,
    moves: &'a [Move],
    /// That the first of them has taken so far.
    beats: u32,
}

impl<'a> Solver<'a> {
    pub fn new(player: PlayerId, moves: &'a [Move]) -> Self {
        Self { player, moves, beats: 0 }
    }

    /// With its moves made, it waits.
    pub fn choose(&mut self, view: &PartyView) -> Option<(PlayerId, Choice)> {
        let me = view.player(self.player)?;
        if me.chore.is_some() {
            return Some((me.id, Choice::Act(Command::Wait)));
        }
        while let [next, rest @ ..] = self.moves {
            if let Some(choice) = self.step_of(*next, view, me) {
                let reloads = me.ammo == 0 && matches!(choice, Choice::Act(Command::Fire(_)));
                self.beats += u32::from(!reloads);
                return Some((me.id, if reloads { Choice::Act(Command::Reload) } else { choice }));
            }
            (self.moves, self.beats) = (rest, 0);
        }
        Some((me.id, Choice::Order(Order::Wait)))
    }

    /// `None` once the move is over, or its enemy is out of sight.
    fn step_of(&self, next: Move, view: &PartyView, me: &PlayerBody) -> Option<Choice> {
        let cell_of = |id: EnemyId| Some(view.enemies.iter().find(|enemy| enemy.id == id)?.at);
        let beats_in = |time: Ticks| time.0.div_ceil(Ticks::BEAT.0);
        let (choice, beats) = match next {
            Move::Go(goal) => return (me.at != goal).then_some(Choice::Order(Order::Travel(goal))),
            Move::Wait(time) => (Choice::Order(Order::Wait), beats_in(time)),
            Move::Hold(time) => (Choice::Order(Order::HoldAndFire), beats_in(time)),
            Move::Brace(time) => (Choice::Act(Command::Brace), beats_in(time)),
            Move::Shoot(enemy, bursts) => {
                (Choice::Act(Command::Fire(cell_of(enemy)?)), bursts.into())
            }
            Move::Use(slot, enemy) => (Choice::Act(Command::Use(slot, cell_of(enemy)?)), 1),
            Move::Strike(way) => (Choice::Act(Command::Melee(way)), 1),
            Move::Dash(way) => (Choice::Act(Command::Dash(way)), 1),
            Move::Decoy(at) => (Choice::Act(Command::Decoy(at)), 1),
            Move::Sneak => (Choice::Act(Command::Stance(Stance::Sneaking)), 1),
            Move::Stand => (Choice::Act(Command::Stance(Stance::Upright)), 1),
        };
        (self.beats < beats).then_some(choice)
    }
}
