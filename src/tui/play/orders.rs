//! The standing orders that move a player, or the whole party.

use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::view::SeenEnemy;
use skyholm_seats::{Choice, Instruction, Order, Role, Wish, way_by_what_is_known, way_to_explore};

use super::commands::Answer;
use super::situation::Situation;
use crate::tui::session::Session;

/// What bots can be told, as the prompt numbers it.
pub const INSTRUCTIONS: &str = "1 come  2 hold there  3 hit my target  4 keep quiet  5 as you like";

pub fn give(player: PlayerId, order: Order) -> (PlayerId, Wish) {
    (player, Wish::Choose(Choice::Order(order)))
}

pub fn call_off(session: &Session) -> Vec<(PlayerId, Wish)> {
    session.my_seats().into_iter().map(|id| (id, Wish::CallOffOrder)).collect()
}

pub fn all_hold(situation: Situation<'_>) -> Vec<(PlayerId, Wish)> {
    situation.session.yet_to_choose().map(|id| give(id, Order::HoldAndFire)).collect()
}

pub fn post_bots(situation: Situation<'_>, post: Cell) -> Answer {
    let view = situation.view();
    if !view.explored.contains(post) || !view.terrain.is_walkable(post) {
        return Err("Choose ground that the party has seen.".to_owned());
    }
    Ok(vec![(situation.me.id, Wish::Instruct(Some(Instruction::Hold(post))))])
}

pub fn follow(situation: Situation<'_>) -> Answer {
    let follows = |id| {
        situation.session.scene().role_of(id) == Some(Role::Ordered(Order::Follow))
            || situation.session.scene().choice_of(id) == Some(Choice::Order(Order::Follow))
    };
    let leads =
        |body: &PlayerBody| body.id != situation.me.id && body.is_standing() && !follows(body.id);
    if !situation.view().players.iter().any(leads) {
        return Err("There is nobody to follow.".to_owned());
    }
    Ok(vec![give(situation.me.id, Order::Follow)])
}

/// It is still the leader's turn afterwards.
pub fn lead(situation: Situation<'_>) -> Answer {
    let others = companions(situation);
    if others.is_empty() {
        return Err("No other person is waiting to choose.".to_owned());
    }
    Ok(others.into_iter().map(|id| give(id, Order::Follow)).collect())
}

pub fn travel(situation: Situation<'_>, goal: Cell) -> Answer {
    let view = situation.view();
    let is_beacon = goal == view.beacon.at;
    if !is_beacon && goal != view.goal() && !view.explored.contains(goal) {
        return Err("The party has not seen that place.".to_owned());
    }
    if situation.me.at.steps(goal) <= i32::from(is_beacon) {
        return Err("You are there already.".to_owned());
    }
    if !view.terrain.is_walkable(goal)
        || way_by_what_is_known(view, situation.me.at, goal).is_none()
    {
        return Err("There is no way there on foot.".to_owned());
    }
    Ok(start_journey(situation, Order::Travel(goal)))
}

pub fn explore(situation: Situation<'_>) -> Answer {
    let is_hunting = |enemy: &SeenEnemy| {
        enemy.demeanour != Demeanour::Stranded
            && situation.session.scene().journal.targets.contains_key(&enemy.id)
    };
    if situation.view().enemies.iter().any(is_hunting) {
        return Err("An enemy in sight is hunting the party. Exploring must wait.".to_owned());
    }
    way_to_explore(situation.view(), situation.me.at)
        .ok_or("Nothing is left to explore on foot.")?;
    Ok(start_journey(situation, Order::Explore))
}

/// Between fights the others come along, apart from any who have an upgrade to choose.
fn start_journey(situation: Situation<'_>, order: Order) -> Vec<(PlayerId, Wish)> {
    let view = situation.view();
    let comes_along = |id: &PlayerId| {
        view.is_unnoticed() && view.player(*id).is_some_and(|body| body.offer.is_empty())
    };
    let followers = companions(situation).into_iter().filter(comes_along);
    followers.map(|id| give(id, Order::Follow)).chain([give(situation.me.id, order)]).collect()
}

fn companions(situation: Situation<'_>) -> Vec<PlayerId> {
    situation.session.yet_to_choose().filter(|id| *id != situation.me.id).collect()
}
