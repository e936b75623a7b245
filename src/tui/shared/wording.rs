//! Words that several parts of the screen share.

use skyholm_content::{Content, ErrandKind, Model, Response, Role};
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing, Hp, Speed, Text, Tick, Ticks, capitalised};
use skyholm_protocol::body::{Chore, PlayerBody, Stance};
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::vehicle::Vehicle;
use skyholm_protocol::view::{PartyView, SeenEnemy};
use skyholm_seats::{Choice, Instruction, Journal, Order, Stop};

pub const AFTER_A_TRIAL: [(&str, &str); 4] = [
    ("{confirm}", "trials"),
    ("{rewind}", "rewind"),
    ("{retry}", "retry"),
    ("{inspect}", "inspector"),
];

/// Its kind, and its letter if the party knows others of that kind.
pub fn enemy(content: &Content, journal: &Journal, enemy: &SeenEnemy) -> String {
    let kind = &content[enemy.kind].name;
    journal.letter(enemy.id).map_or_else(|| kind.to_string(), |letter| format!("{kind} {letter}"))
}

/// To a tenth, and whole numbers bare.
pub fn points(amount: Hp) -> String {
    amount.to_string().trim_end_matches(".0").to_owned()
}

pub fn compass(facing: Facing) -> String {
    facing.word().replace('_', "-")
}

pub fn speed(speed: Speed) -> String {
    format!("{:.0} m/s", speed.0)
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
        Choice::Act(Command::Melee(facing)) => format!("strike {}", arrow(facing)),
        Choice::Act(Command::Dash(facing)) => format!("dash {}", arrow(facing)),
        Choice::Act(Command::Revive(ally)) => format!("revive {ally}"),
        Choice::Act(Command::Mount(_) | Command::RideAlong(_)) => "get in".to_owned(),
        Choice::Act(Command::Dismount) => "get out".to_owned(),
        Choice::Act(Command::Wait) => "wait".to_owned(),
        Choice::Act(Command::Fire(_)) => "fire".to_owned(),
        Choice::Act(Command::Use(..)) => "ability".to_owned(),
        Choice::Act(Command::Reload) => "reload".to_owned(),
        Choice::Act(Command::Stance(Stance::Sneaking)) => "sneak".to_owned(),
        Choice::Act(Command::Stance(Stance::Upright)) => "stand".to_owned(),
        Choice::Act(Command::Decoy(_)) => "decoy".to_owned(),
        Choice::Act(Command::Wield(_)) => "new gun".to_owned(),
        Choice::Act(Command::Brace) => "brace".to_owned(),
        Choice::Act(Command::Choose(_)) => "upgrade".to_owned(),
        Choice::Act(Command::UseBeacon | Command::TakeRoute(_)) => "beacon".to_owned(),
    }
}

pub fn order(order: Order) -> &'static str {
    match order {
        Order::Follow => "follows",
        Order::HoldAndFire => "holds",
        Order::Wait => "waits",
        Order::Travel(_) => "travels",
        Order::Explore => "explores",
        Order::FinishChore => "busy",
    }
}

pub fn instruction(instruction: Instruction) -> &'static str {
    match instruction {
        Instruction::Come(_) => "coming",
        Instruction::Hold(_) => "holding",
        Instruction::Attack(_) => "attacking",
        Instruction::KeepQuiet => "quiet",
    }
}

/// What an enemy does in a recovery, after "it".
pub fn response(response: Response) -> &'static str {
    match response {
        Response::DodgeCounter => "dodges, counters",
        Response::BlockCounter { .. } => "blocks, counters",
        Response::Reposition { .. } => "moves, counters",
        Response::StanceSwap { .. } => "shields itself",
        Response::Blink { .. } => "blinks",
        Response::Hasten { .. } | Response::Unleash => "escalates",
        Response::Rally { .. } => "rallies its side",
        Response::Flight => "runs",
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
        Stop::Marked => "an attack needs an answer".to_owned(),
        Stop::Noticed => "the party has been noticed".to_owned(),
        Stop::NearlySeen => "about to be seen".to_owned(),
        Stop::Wounded => "wounded".to_owned(),
        Stop::NoLeader => "there is nobody to follow".to_owned(),
        Stop::Offer => "an upgrade waits".to_owned(),
        Stop::Explored => "nothing is left to explore on foot".to_owned(),
        Stop::NoWay => "there is no way there on foot".to_owned(),
        Stop::Idle => "the order has stood idle for 10 s".to_owned(),
    })
}

/// Why a command is refused, with the remedy if there is one.
pub fn refusal(
    content: &Content,
    view: &PartyView,
    me: &PlayerBody,
    command: Command,
    refusal: Refusal,
) -> String {
    let kit = me.kit(content);
    let ability = if let Command::Use(slot, _) = command { kit.ability(slot) } else { None };
    let vehicle = match command {
        Command::Mount(id) => view.vehicles.iter().find(|vehicle| vehicle.id == id),
        _ => view.ride_of(me.id).map(|(vehicle, _)| vehicle),
    };
    if let Some(words) =
        vehicle.and_then(|vehicle| vehicle_refusal(content, view, me, vehicle, command, refusal))
    {
        return words;
    }
    let range = ability.as_ref().and_then(|ability| ability.form.range());
    match (command, refusal, ability, range) {
        (Command::Step(facing), Refusal::NoWay, ..) => obstacle(view, me.at, facing).to_owned(),
        (Command::Dash(_), Refusal::NotReady, ..) => {
            format!("The dash is ready in {}.", me.dash_ready.since(view.now))
        }
        (Command::Dash(_), Refusal::NoSuchAbility, ..) => format!("The {} has no dash.", me.class),
        (Command::Use(slot, _), Refusal::NotReady, Some(ability), _) => {
            format!("The {} is ready in {}.", ability.name, me.ready[slot.index()].since(view.now))
        }
        (Command::Decoy(_), Refusal::NotReady, ..) => {
            format!("The decoy is ready in {}.", me.decoy_ready(content).since(view.now))
        }
        (Command::Decoy(at), Refusal::OutOfRange, ..) if at != me.at => {
            format!("A decoy can be thrown only {}.", content.rules.stealth.decoy.range)
        }
        (_, Refusal::NoEffect, Some(ability), _) => {
            format!("The {} would affect nobody from here, so it is not spent.", ability.name)
        }
        (Command::Use(_, at) | Command::Fire(at) | Command::Decoy(at), Refusal::OutOfRange, ..)
            if at == me.at =>
        {
            "Move the cursor to aim.".to_owned()
        }
        (_, Refusal::OutOfRange, Some(ability), Some(range)) => {
            format!("The {} reaches only {range}.", ability.name)
        }
        (_, Refusal::Empty, ..) => {
            format!("The {} is empty: {{reload}} reloads.", kit.gun.name)
        }
        _ => format!("{}.", capitalised(&refusal.to_string())),
    }
}

fn vehicle_refusal(
    content: &Content,
    view: &PartyView,
    me: &PlayerBody,
    vehicle: &Vehicle,
    command: Command,
    refusal: Refusal,
) -> Option<String> {
    let Model { name, players_gun: gun, .. } = content.model(vehicle.model);
    Some(match (command, refusal) {
        (Command::Fire(_), Refusal::NotReady) => {
            format!("The {} is ready in {}.", gun.name, vehicle.gun_ready.since(view.now))
        }
        (Command::Fire(at), Refusal::OutOfRange)
            if at != vehicle.at && me.mounted_gun(content).is_some() =>
        {
            format!("The range of the {} is {}.", gun.name, gun.form.range()?)
        }
        (_, Refusal::NotDriving) if vehicle.sitter(Role::Driver).is_none() => {
            "Only the driver steers. Change seat with {get_in}.".to_owned()
        }
        (_, Refusal::NotDriving) => "Only the driver steers. Get out with {get_out}.".to_owned(),
        (_, Refusal::NoSeat) => format!("The {name} has no free seat."),
        (_, Refusal::TooFast) => format!("The {name} is moving too fast to hijack."),
        (_, Refusal::Turtled) => format!("The {name} is shut up tight. Wait for it to open."),
        (Command::Mount(_), Refusal::Occupied) => format!("Someone is standing on the {name}."),
        (Command::Mount(_), Refusal::NoVehicle) => {
            format!("You cannot reach the {name} from here.")
        }
        _ => return None,
    })
}

fn obstacle(view: &PartyView, from: Cell, facing: Facing) -> &'static str {
    let tile = view.terrain.tile(from.step(facing));
    match tile.surface {
        Surface::Sky => "That is open sky. A dash ({dash}) crosses a short gap.",
        Surface::Rock => "Rock is in the way.",
        Surface::Crate => "A crate is in the way. Strike it from straight on.",
        Surface::Cover => "Low cover is in the way. Shoot over it, or brace ({brace}) to hide.",
        _ if tile.level != view.terrain.level(from) => "A ledge: take stairs straight on, or dash.",
        _ => "A diagonal step needs both cells beside it free.",
    }
}

/// Minutes and seconds of game time.
pub fn clock(tick: Tick) -> String {
    let seconds = tick.0 / Ticks::SECOND.0;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Each upgrade once, with a label such as "vigour x2".
pub fn stacks(upgrades: &[Text]) -> Vec<(&str, String)> {
    let mut names: Vec<&str> = upgrades.iter().map(|name| &**name).collect();
    names.sort_unstable();
    let label = |same: &[&str]| {
        if same.len() > 1 { format!("{} x{}", same[0], same.len()) } else { same[0].to_owned() }
    };
    names.chunk_by(|a, b| a == b).map(|same| (same[0], label(same))).collect()
}

pub fn site(kind: ErrandKind) -> &'static str {
    match kind {
        ErrandKind::Ember => "the ember (its carrier is heard)",
        ErrandKind::Braziers => "a brazier (its flare is heard)",
        ErrandKind::Hunt => "the trail of the keyholder",
    }
}
