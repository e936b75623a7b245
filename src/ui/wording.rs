//! Words that several parts of the screen share.

use crate::base::{Cell, Facing, Hp};
use crate::content::Content;
use crate::protocol::{Chore, Command, PartyView, Refusal};
use crate::seats::{Choice, Order, Stop};
use crate::terrain::Surface;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// To a tenth, and whole numbers bare.
pub fn points(amount: Hp) -> String {
    amount.to_string().trim_end_matches(".0").to_owned()
}

pub fn compass(facing: Facing) -> String {
    facing.word().replace('_', "-")
}

pub fn arrow(facing: Facing) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][facing as usize]
}

/// Such as "40 m north-east".
pub fn way(from: Cell, to: Cell) -> String {
    let far = |facing| format!("{} {}", from.distance(to), compass(facing));
    from.bearing(to).map_or_else(|| "here".to_owned(), far)
}

pub fn choice(choice: Choice) -> String {
    match choice {
        Choice::Order(given) => order(given).to_owned(),
        Choice::Act(Command::Step(facing)) => format!("step {}", arrow(facing)),
        Choice::Act(Command::Melee(facing)) => format!("sword {}", arrow(facing)),
        Choice::Act(Command::Dash(facing)) => format!("dash {}", arrow(facing)),
        Choice::Act(Command::Revive(ally)) => format!("revive {ally}"),
        Choice::Act(Command::Wait) => "wait".to_owned(),
        Choice::Act(Command::Fire(_)) => "fire".to_owned(),
        Choice::Act(Command::Use(..)) => "ability".to_owned(),
        Choice::Act(Command::Reload) => "reload".to_owned(),
        Choice::Act(Command::Brace) => "brace".to_owned(),
        Choice::Act(Command::Choose(_)) => "upgrade".to_owned(),
        Choice::Act(Command::UseBeacon) => "beacon".to_owned(),
    }
}

pub fn order(order: Order) -> &'static str {
    match order {
        Order::Follow => "follows",
        Order::HoldAndFire => "holds",
        Order::Wait => "waits",
        Order::Travel(_) => "travels",
        Order::FinishChore => "busy",
    }
}

pub fn chore(chore: Chore) -> &'static str {
    match chore {
        Chore::Reload => "reloading",
        Chore::Ability(..) => "aiming",
        Chore::Revive(_) => "reviving",
        Chore::LightBeacon => "lighting",
    }
}

/// `None` when the order simply ran its course.
pub fn stop(content: &Content, stop: Stop) -> Option<String> {
    Some(match stop {
        Stop::Done => return None,
        Stop::FirstEnemy(kind) | Stop::NewElite(kind) => format!("{} in sight", content[kind].name),
        Stop::Marked => "their cell is marked".to_owned(),
        Stop::Wounded => "wounded".to_owned(),
        Stop::NoLeader => "there is nobody to follow".to_owned(),
        Stop::Idle => "nothing has happened for a while".to_owned(),
    })
}

/// Why a command given at `from` is refused, with the remedy if there is one.
pub fn refusal(view: &PartyView, from: Cell, command: Command, refusal: Refusal) -> String {
    let text = match (command, refusal) {
        (Command::Step(facing), Refusal::NoWay) => obstacle(view, from, facing),
        (Command::Dash(_), Refusal::NotReady) => "The dash is not ready yet.",

        (_, Refusal::Empty) => "The rifle is empty: r reloads.",
        _ => return format!("{}.", capitalised(&refusal.to_string())),
    };
    text.to_owned()
}

fn obstacle(view: &PartyView, from: Cell, facing: Facing) -> &'static str {
    let tile = view.terrain.tile(from.step(facing));
    match tile.surface {
        Surface::Sky => "That is open sky. A dash (d) crosses a short gap.",
        Surface::Rock => "Rock is in the way.",
        Surface::Crate => "A crate is in the way. Strike it from straight on.",
        Surface::Cover => "Low cover is in the way. Shoot over it, or brace (c) to hide.",
        _ if tile.level != view.terrain.level(from) => "A ledge: take stairs straight on, or dash.",
        _ => "A diagonal step needs both cells beside it free.",
    }
}
