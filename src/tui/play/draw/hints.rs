//! The row of keys that matter now.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_seats::{Progress, Role};

use crate::tui::play::mode::Mode;
use crate::tui::play::state::{Play, Scale};
use crate::tui::shared::text;
use crate::tui::shared::wording::AFTER_A_TRIAL;

/// A key, and what it does.
type Hint = (&'static str, &'static str);

const MOVE: Hint = ("{west}{south}{north}{east}", "move");
const PANE: Hint = ("{pane}", "debug");
const SEATS: Hint = ("{seat_1}-{seat_4}", "person/bot");
const BACK: Hint = ("{cancel}", "back");
const NEXT: Hint = ("{next_target}", "next enemy");
const ZOOM: Hint = ("{zoom}", "zoom");
const WAIT: Hint = ("{wait}", "wait");
const LOOK: Hint = ("{look}", "look");
const QUIT: Hint = ("{quit}", "save+quit");
const SNEAK: Hint = ("{sneak}", "sneak");
const DECOY: Hint = ("{decoy}", "decoy");
const BOTS: Hint = ("{tell_bots}", "bots");
const RELOAD: Hint = ("{reload}", "reload");

pub fn draw(play: &Play, area: Rect, screen: &mut Buffer) {
    let is_guest = play.session.run().is_none();
    let mut pairs = match play.session.deciding() {
        _ if is_guest && (play.scene().is_over() || play.session.disconnection().is_some()) => {
            vec![("{confirm}", "leave"), ("{messages}", "messages")]
        }
        _ if is_guest && play.scene().progress == Progress::Epilogue => vec![ZOOM],
        None if play.session.is_shared() && play.session.last_to_choose().is_some() => {
            vec![ZOOM, ("{messages}", "messages"), SEATS, QUIT]
        }
        _ if play.scene().is_over() && play.session.trial().is_some() => AFTER_A_TRIAL.to_vec(),
        _ if play.scene().is_over() => {
            vec![("{confirm}", "title"), ("{messages}", "messages"), PANE, ("{quit}", "quit")]
        }
        _ if play.scene().progress == Progress::Epilogue => vec![("{confirm}", "skip"), ZOOM, PANE],
        None if play.paused => {
            vec![("{confirm}", "go on"), ("{wait}", "one beat"), SEATS, PANE]
        }
        None => vec![("{cancel}", "stop"), SEATS, ZOOM, PANE],
        Some(_) => while_deciding(play),
    };
    if let (Some(me), Mode::Walk, false) =
        (play.session.deciding(), play.controls.mode, play.scale == Scale::Stage)
    {
        pairs = with_vehicle_keys(play, me, pairs);
    }
    if play.scene().seats.iter().all(|(_, role)| *role != Role::Bot) {
        pairs.retain(|pair| *pair != BOTS);
    }
    if play.session.deciding().is_some_and(|me| me.stance == Stance::Sneaking) {
        pairs.iter_mut().filter(|pair| **pair == SNEAK).for_each(|pair| pair.1 = "stand");
    }
    if play.view().beacon.awaits.is_some() {
        pairs.iter_mut().filter(|pair| pair.0 == "{beacon}").for_each(|pair| pair.1 = "to goal");
    }
    pairs.retain(|pair| pair.0 != "{beacon}" || play.session.has_beacon());
    if play.session.trial().is_some() {
        pairs.iter_mut().filter(|pair| **pair == QUIT).for_each(|pair| pair.1 = "trials");
    }
    if is_guest {
        pairs.retain(|pair| *pair != PANE);
        pairs.iter_mut().filter(|pair| **pair == QUIT).for_each(|pair| pair.1 = "leave");
    }
    if play.session.last_to_choose().is_some() && play.session.disconnection().is_none() {
        pairs.insert(0, ("{take_back}", "undo"));
    }
    pairs.push(("{help}", "help"));
    text::hints(&pairs, &play.keys, area, screen);
}

fn while_deciding(play: &Play) -> Vec<Hint> {
    match play.controls.mode {
        Mode::Aim(_) => vec![MOVE, NEXT, ("{fire}", "fire"), ZOOM, BACK],
        Mode::Ability(..)
            if play.readied().is_some_and(|ability| ability.form.range().is_none()) =>
        {
            vec![("{confirm} or the same key", "use"), BACK]
        }
        Mode::Ability(..) => vec![MOVE, NEXT, ("{confirm} or the same key", "use"), BACK],
        Mode::Upgrade(_) | Mode::Route(_) => {
            vec![
                ("{south}{north}", "choose"),
                ("{confirm} or a number", "take"),
                ("{cancel}", "later"),
            ]
        }
        Mode::Decoy(_) => vec![MOVE, ("{confirm} or the same key", "throw"), BACK],
        Mode::Post(_) => vec![MOVE, ("{confirm}", "hold there"), BACK],
        Mode::Instruct => vec![("1-5", "tell the bots"), BACK],
        Mode::Look(_) => vec![MOVE, NEXT, ("{confirm}", "travel there"), BACK],
        Mode::Dash | Mode::Sword => {
            let diagonals = ("{north_west}{north_east}{south_west}{south_east}", "diagonals");
            vec![(MOVE.0, "direction"), diagonals, BACK]
        }
        Mode::Walk if play.scale == Scale::Stage => {
            vec![
                ("{look}", "pick a place"),
                ("{beacon}", "to beacon"),
                ("{explore}", "explore"),
                BACK,
            ]
        }
        Mode::Walk if play.session.deciding().is_some_and(|me| !me.is_standing()) => {
            vec![(MOVE.0, "crawl"), DECOY, ("{wait_long}", "lie still"), SEATS, WAIT, LOOK, QUIT]
        }
        Mode::Walk if play.view().enemies.is_empty() => {
            let mut pairs = vec![MOVE, ("{beacon}", "to beacon"), ("{explore}", "explore")];
            if play.session.yet_to_choose().count() > 1 {
                pairs.extend([("{lead}", "lead"), ("{follow}", "follow")]);
            }
            pairs.extend([("{overview}", "map"), PANE, QUIT, WAIT, LOOK, ZOOM, RELOAD, SEATS]);
            pairs
        }
        Mode::Walk if play.view().is_unnoticed() => {
            let quiet = [
                MOVE,
                SNEAK,
                DECOY,
                ("{fire}", "fire"),
                ("{beacon}", "to beacon"),
                BOTS,
                WAIT,
                LOOK,
            ];
            [&quiet[..], &[PANE, ZOOM, QUIT]].concat()
        }
        Mode::Walk => {
            let hold = if play.session.yet_to_choose().count() > 1 {
                ("{all_hold}", "all hold")
            } else {
                ("{hold}", "hold")
            };
            let fight = [MOVE, ("{fire}", "fire"), RELOAD, ("{brace}", "brace"), hold];
            let rest = [
                PANE,
                ("{next_target}", "target"),
                BOTS,
                ("{senses}", "senses"),
                ("{aim}", "aim"),
                WAIT,
                LOOK,
                ZOOM,
                QUIT,
            ];
            [&fight[..], &rest].concat()
        }
    }
}

/// Puts the keys for a vehicle first, in place of those that a seat gives another meaning.
fn with_vehicle_keys(play: &Play, me: &PlayerBody, mut usual: Vec<Hint>) -> Vec<Hint> {
    let mut first = Vec::new();
    if let Some(vehicle) = play.situation(me).driven() {
        let turtles = play.content().model(vehicle.model).turtle.is_some();
        first.extend([(MOVE.0, "steer"), ("{brace}", if turtles { "turtle" } else { "brake" })]);
    }
    first.extend(play.situation(me).boarding().map(|(_, how)| ("{get_in}", how.words())));
    if me.seat.is_some() {
        first.push(("{get_out}", "get out"));
        usual.retain(|hint| ![MOVE.0, "{beacon}", "{explore}"].contains(&hint.0));
    }
    usual.retain(|hint| first.iter().all(|(key, _)| *key != hint.0));
    usual.retain(|hint| hint.0 != "{reload}" || me.mounted_gun(play.content()).is_none());
    [first, usual].concat()
}
