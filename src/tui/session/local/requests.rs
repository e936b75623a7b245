//! What people ask of a run, whether from this keyboard or from another.

use skyholm_core::{PlayerId, Text, capitalised};
use skyholm_game::Game;
use skyholm_lab::Timeline;
use skyholm_seats::{Choice, Instruction, Order, Progress, Request, Role, Tone, Wish};

use super::game::LocalGame;

/// The beats of a chore go by at once, so that a key typed ahead cannot break it off.
const LONGEST_SKIP: usize = 12;

/// Plays the beat if this was the last choice that it needed. A refusal is a sentence.
pub fn handle(run: &mut LocalGame, request: &Request) -> Result<(), String> {
    let player = request.player;
    match &request.wish {
        Wish::Choose(_) | Wish::TakeBack if request.decision != run.game.now() => {}
        &Wish::Choose(choice) => {
            validate(run, player, choice)?;
            if run.scene.enter(request) && run.scene.runs_by_itself() {
                resolve(run);
            }
        }
        Wish::TakeBack => drop(run.scene.enter(request)),
        Wish::CallOffOrder => run.seats.call_off_order(player),
        Wish::HandOver => hand_over(run, player),
        &Wish::Instruct(Some(Instruction::Hold(post)))
            if !run.scene.view.terrain.is_walkable(post) =>
        {
            return Err("Nobody can stand there.".to_owned());
        }
        &Wish::Instruct(instruction) => run.seats.instruct(instruction, &run.scene.view),
        &Wish::Pick(enemy) => run.seats.pick_target(player, enemy),
        Wish::Class(class) => change_class(run, player, class)?,
    }
    run.refresh();
    Ok(())
}

fn resolve(run: &mut LocalGame) {
    run.beat();
    for _ in 0..LONGEST_SKIP {
        let busy = |(_, role): &(PlayerId, Role)| *role == Role::Ordered(Order::FinishChore);
        if !run.scene.runs_by_itself() || !run.scene.seats.iter().any(busy) {
            break;
        }
        let earlier = std::mem::take(&mut run.scene.journal.flashes);
        run.beat();
        run.scene.journal.flashes.splice(0..0, earlier);
    }
}

fn hand_over(run: &mut LocalGame, player: PlayerId) {
    run.seats.hand_over(player);
    run.scene.chosen.retain(|(id, _)| *id != player);
    let who = if run.seats.is_bot(player) { "A bot" } else { "A person" };
    run.log(Tone::Good, &format!("{who} takes {player}'s seat."));
}

/// By what the party can tell, so that a refusal gives nothing away.
fn validate(run: &LocalGame, player: PlayerId, choice: Choice) -> Result<(), String> {
    let view = &run.scene.view;
    match choice {
        Choice::Act(command) => skyholm_referee::check(view, run.content(), player, command)
            .map_err(|refusal| capitalised(&format!("{refusal}."))),
        Choice::Order(Order::Travel(goal)) if !view.terrain.is_walkable(goal) => {
            Err("There is no way there on foot.".to_owned())
        }
        Choice::Order(_) => Ok(()),
    }
}

/// Sets a run that is still in its lobby up again, with this player in another class.
fn change_class(run: &mut LocalGame, player: PlayerId, class: &Text) -> Result<(), String> {
    let seat = run.scene.seats.iter().position(|(id, _)| *id == player);
    let (Some(setup), Some(seat), Progress::Lobby) = (&mut run.setup, seat, run.scene.progress)
    else {
        return Err("A class is chosen in the lobby of a new run.".to_owned());
    };
    let content = run.game.content().clone();
    setup.players[seat].class = Some(content.class_named(Some(class))?.name.clone());
    (run.game, run.opening) = Game::start(content, setup)?;
    run.timeline = Timeline::with_low_memory(&run.game, &run.opening);
    run.scene.view = run.game.view();
    Ok(())
}
