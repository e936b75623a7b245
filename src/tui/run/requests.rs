//! What people ask of a run, whether from this keyboard or from another.

use skyholm_core::{PlayerId, capitalised};
use skyholm_seats::{Choice, Order, Request, Role, Tone, Wish};

use super::Run;

/// The beats of a chore go by at once, so that a key typed ahead cannot break it off.
const LONGEST_SKIP: usize = 12;

impl Run {
    /// Plays the beat if this was the last choice that it needed. A refusal is a sentence.
    pub fn grant(&mut self, request: &Request) -> Result<(), String> {
        let player = request.player;
        match &request.wish {
            Wish::Choose(_) | Wish::TakeBack if request.decision != self.game.now() => {}
            &Wish::Choose(choice) => {
                self.vet(player, choice)?;
                if self.scene.enter(request) && self.scene.runs_by_itself() {
                    self.resolve();
                }
            }
            Wish::TakeBack => drop(self.scene.enter(request)),
            Wish::CallOffOrder => self.seats.call_off_order(player),
            Wish::HandOver => self.hand_over(player),
            Wish::Class(class) => self.change_class(player, class)?,
        }
        self.refresh();
        Ok(())
    }

    /// By what the party can tell, so that a refusal gives nothing away.
    fn vet(&self, player: PlayerId, choice: Choice) -> Result<(), String> {
        let view = &self.scene.view;
        match choice {
            Choice::Act(command) => skyholm_referee::check(view, self.content(), player, command)
                .map_err(|refusal| capitalised(&format!("{refusal}."))),
            Choice::Order(Order::Travel(goal)) if !view.terrain.is_walkable(goal) => {
                Err("There is no way there on foot.".to_owned())
            }
            Choice::Order(_) => Ok(()),
        }
    }

    fn resolve(&mut self) {
        self.beat();
        for _ in 0..LONGEST_SKIP {
            let busy = |(_, role): &(PlayerId, Role)| *role == Role::Ordered(Order::FinishChore);
            if !self.scene.runs_by_itself() || !self.scene.seats.iter().any(busy) {
                break;
            }
            let earlier = std::mem::take(&mut self.scene.journal.flashes);
            self.beat();
            self.scene.journal.flashes.splice(0..0, earlier);
        }
    }

    fn hand_over(&mut self, player: PlayerId) {
        self.seats.hand_over(player);
        self.scene.chosen.retain(|(id, _)| *id != player);
        let who = if self.seats.is_bot(player) { "A bot" } else { "A person" };
        self.note(Tone::Good, &format!("{who} takes {player}'s seat."));
    }
}
