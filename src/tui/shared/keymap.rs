//! Which key stands for which action, as shipped and as `settings.ron` changes it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use skyholm_content::{InputError, unknown};
use skyholm_core::Facing;
use skyholm_formats::Settings;
use unicode_width::UnicodeWidthChar;

use super::action::{Action, FreeAction, PaneAction, TrialAction, TurnAction};

/// Each control's name, what it does, and its usual keys. Hints show the first.
const CONTROLS: &[(&str, Action, &str)] = {
    use Action::{Direction, Free, Turn};
    &[
        ("north", Direction(Facing::North), "Up k 8"),
        ("north_east", Direction(Facing::NorthEast), "u 9 PageUp"),
        ("east", Direction(Facing::East), "Right l 6"),
        ("south_east", Direction(Facing::SouthEast), "n 3 PageDown"),
        ("south", Direction(Facing::South), "Down j 2"),
        ("south_west", Direction(Facing::SouthWest), "b 1 End"),
        ("west", Direction(Facing::West), "Left h 4"),
        ("north_west", Direction(Facing::NorthWest), "y 7 Home"),
        ("wait", Turn(TurnAction::Wait), ". 5 Space Centre"),
        ("fire", Turn(TurnAction::Fire), "f"),
        ("aim", Turn(TurnAction::Aim), "a"),
        ("next_target", Turn(TurnAction::NextTarget), "Tab"),
        ("previous_target", Turn(TurnAction::PreviousTarget), "BackTab"),
        ("strike", Turn(TurnAction::Sword), "s"),
        ("reload", Turn(TurnAction::Reload), "r"),
        ("dash", Turn(TurnAction::Dash), "d"),
        ("brace", Turn(TurnAction::Brace), "c"),
        ("ability_1", Turn(TurnAction::Ability(0)), "w"),
        ("ability_2", Turn(TurnAction::Ability(1)), "t"),
        ("ability_3", Turn(TurnAction::Ability(2)), "g"),
        ("ability_4", Turn(TurnAction::Ability(3)), "v"),
        ("upgrade", Turn(TurnAction::Upgrade), "i"),
        ("use", Turn(TurnAction::Use), "e"),
        ("get_in", Turn(TurnAction::Mount), "E"),
        ("get_out", Turn(TurnAction::Dismount), "X"),
        ("look", Turn(TurnAction::Look), "x"),
        ("follow", Turn(TurnAction::Follow), "F"),
        ("lead", Turn(TurnAction::Lead), "L"),
        ("hold", Turn(TurnAction::HoldAndFire), "H"),
        ("wait_long", Turn(TurnAction::WaitLong), "W"),
        ("beacon", Turn(TurnAction::GoToBeacon), "G"),
        ("explore", Turn(TurnAction::Explore), "o"),
        ("call_off", Turn(TurnAction::CallOffOrders), "C"),
        ("take_back", Turn(TurnAction::TakeBack), "Bksp"),
        ("zoom", Free(FreeAction::Zoom), "z"),
        ("overview", Free(FreeAction::Overview), "M"),
        ("save", Free(FreeAction::Save), "S"),
        ("messages", Free(FreeAction::Messages), "m"),
        ("pane", Free(FreeAction::TogglePane), "D `"),
        ("inspect", Free(FreeAction::Inspect), "I"),
        ("next_enemy", Free(FreeAction::Pane(PaneAction::NextEnemy)), "]"),
        ("previous_enemy", Free(FreeAction::Pane(PaneAction::PreviousEnemy)), "["),
        ("next_page", Free(FreeAction::Pane(PaneAction::NextPage)), "p"),
        ("previous_page", Free(FreeAction::Pane(PaneAction::PreviousPage)), "P"),
        ("scroll_down", Free(FreeAction::Pane(PaneAction::ScrollDown)), ">"),
        ("scroll_up", Free(FreeAction::Pane(PaneAction::ScrollUp)), "<"),
        ("seat_1", Free(FreeAction::HandOver(0)), "F1"),
        ("seat_2", Free(FreeAction::HandOver(1)), "F2"),
        ("seat_3", Free(FreeAction::HandOver(2)), "F3"),
        ("seat_4", Free(FreeAction::HandOver(3)), "F4"),
        ("confirm", Action::Confirm, "Enter"),
        ("cancel", Action::Cancel, "Esc"),
        ("help", Action::Help, "?"),
        ("quit", Action::Quit, "q Q"),
        ("sneak", Turn(TurnAction::Sneak), "Z"),
        ("decoy", Turn(TurnAction::Decoy), "T"),
        ("all_hold", Turn(TurnAction::AllHold), "A"),
        ("tell_bots", Turn(TurnAction::Instruct), "B"),
        ("senses", Free(FreeAction::Senses), "V"),
        ("change_gun", Turn(TurnAction::ChangeGun), "R"),
        ("sheet", Free(FreeAction::Sheet), "@"),
        ("hint", Free(FreeAction::Trial(TrialAction::Hint)), "!"),
        ("rewind", Free(FreeAction::Trial(TrialAction::Rewind)), "U"),
        ("retry", Free(FreeAction::Trial(TrialAction::Retry)), "N"),
    ]
};

/// The controls after this one may be left without a key, since older settings may have taken theirs.
const LAST_ESSENTIAL: &str = "quit";

const NAMED_KEYS: [(&str, KeyCode); 17] = [
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Centre", KeyCode::KeypadBegin),
    ("Space", KeyCode::Char(' ')),
    ("Tab", KeyCode::Tab),
    ("BackTab", KeyCode::BackTab),
    ("Bksp", KeyCode::Backspace),
    ("Insert", KeyCode::Insert),
    ("Delete", KeyCode::Delete),
];

/// The keys of each of the [`CONTROLS`], in order.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<Vec<KeyCode>>);

impl Default for Keymap {
    fn default() -> Self {
        let codes = |keys: &str| keys.split(' ').filter_map(key_named).collect();
        Self(CONTROLS.iter().map(|(_, _, keys)| codes(keys)).collect())
    }
}

impl Keymap {
    /// A control that the settings name has just those keys, which others lose.
    pub fn new(settings: &Settings) -> Result<Self, InputError> {
        let mut keymap = Self::default();
        let mut claims: Vec<(KeyCode, &str)> = Vec::new();
        for (name, keys) in &settings.keys {
            let blame = |cause| settings.blame_binding(name, cause);
            let control = control_named(name).ok_or_else(|| blame(unknown_control(name)))?;
            let mut codes = Vec::new();
            for key in keys.split_whitespace() {
                let code = key_named(key).ok_or_else(|| blame(unknown_key(key)))?;
                if let Some((_, rival)) =
                    claims.iter().find(|claim| claim.0 == code && claim.1 != name)
                {
                    return Err(blame(format!("`{key}` is given to both `{rival}` and `{name}`")));
                }
                claims.push((code, name));
                codes.push(code);
            }
            for others in &mut keymap.0 {
                others.retain(|code| !codes.contains(code));
            }
            keymap.0[control] = codes;
        }
        let mut essential =
            keymap.0.iter().take(control_named(LAST_ESSENTIAL).map_or(0, |last| last + 1));
        let Some(bare) = essential.position(Vec::is_empty) else { return Ok(keymap) };
        let (name, usual) = (CONTROLS[bare].0, &Self::default().0[bare]);
        let taker =
            claims.iter().find(|(code, _)| usual.contains(code)).map_or(name, |claim| claim.1);
        Err(settings.blame_binding(taker, format!("`{name}` is left without a key; give it one")))
    }

    pub fn action(&self, key: KeyEvent) -> Option<Action> {
        let held = |modifier| key.modifiers.contains(modifier);
        // AltGr arrives as both together, and merely types a character.
        match (key.code, held(KeyModifiers::CONTROL), held(KeyModifiers::ALT)) {
            (KeyCode::Char('c'), true, false) => Some(Action::Interrupt),
            (KeyCode::Char('h'), true, false) => self.bound_to(KeyCode::Backspace),
            (KeyCode::Char('j'), true, false) => self.bound_to(KeyCode::Enter),
            (KeyCode::Char(_), true, false) => None,
            // Some terminals keep the first function keys for themselves.
            (KeyCode::Char(number @ '1'..='4'), false, true) => {
                self.bound_to(KeyCode::F(number as u8 - b'0'))
            }
            (code, ..) => self.bound_to(code),
        }
    }

    /// What to say of a key that stands for nothing.
    pub fn explain_dead_key(&self, key: KeyEvent) -> String {
        let is_small_bound =
            |letter: char| self.bound_to(KeyCode::Char(letter.to_ascii_lowercase())).is_some();
        let hint = match key.code.as_char() {
            _ if key.modifiers.contains(KeyModifiers::CONTROL) => "",
            Some(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
                " Is another alphabet on?"
            }
            Some(letter) if letter.is_ascii_uppercase() && is_small_bound(letter) => {
                " Is Caps Lock on?"
            }
            _ => "",
        };
        format!("That key does nothing.{hint} {{help}} lists the keys.")
    }

    /// Puts each control's key in place of its name in braces, as in `{fire} fires`.
    pub fn expand(&self, text: &str) -> String {
        let mut parts = text.split('{');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |spelt, part| {
            let known = part.split_once('}').and_then(|(name, rest)| {
                Some(
                    self.0[control_named(name)?]
                        .first()
                        .map_or("(no key)".to_owned(), |key| key_label(*key))
                        + rest,
                )
            });
            spelt + &known.unwrap_or_else(|| format!("{{{part}"))
        })
    }

    fn bound_to(&self, code: KeyCode) -> Option<Action> {
        self.0.iter().position(|keys| keys.contains(&code)).map(|index| CONTROLS[index].1)
    }
}

fn control_named(name: &str) -> Option<usize> {
    CONTROLS.iter().position(|control| control.0 == name)
}

fn unknown_control(name: &str) -> String {
    unknown("control", name, CONTROLS.iter().map(|control| control.0))
}

fn unknown_key(name: &str) -> String {
    let named = NAMED_KEYS.map(|(name, _)| name).join(", ");
    format!("unknown key `{name}`; use one character, F1 to F12, or one of {named}")
}

fn key_named(name: &str) -> Option<KeyCode> {
    let mut letters = name.chars();
    match (letters.next()?, letters.as_str()) {
        (letter, "") if letter.width() == Some(1) && !letter.is_control() => {
            Some(KeyCode::Char(letter))
        }
        ('F', number) => number.parse().ok().filter(|n| (1..=12).contains(n)).map(KeyCode::F),
        _ => NAMED_KEYS.iter().find(|(known, _)| *known == name).map(|(_, code)| *code),
    }
}

fn key_label(code: KeyCode) -> String {
    let named = NAMED_KEYS.iter().find(|(_, known)| *known == code).map(|(name, _)| *name);
    match code {
        KeyCode::Up => "↑".to_owned(),
        KeyCode::Down => "↓".to_owned(),
        KeyCode::Left => "←".to_owned(),
        KeyCode::Right => "→".to_owned(),
        _ => named.map_or_else(|| code.to_string(), str::to_owned),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_gives_each_control_its_key() {
        let page = include_str!("../../../docs/playing.md");
        for (name, action, keys) in CONTROLS {
            let first = keys.split(' ').next().unwrap();
            let is_in_a_series =
                matches!(action, Action::Direction(_)) || name.ends_with(['2', '3']);
            let place = page
                .split("\n\n")
                .flat_map(|part| part.split("\n|"))
                .find(|part| part.contains(&format!("`{name}`")));
            let key = match first {
                "BackTab" => "Shift-Tab".to_owned(),
                "Bksp" => "Backspace".to_owned(),
                _ if first.len() == 1 => format!("`{first}`"),
                _ => first.to_owned(),
            };
            assert!(
                is_in_a_series || place.is_some_and(|place| place.contains(&key)),
                "{name}: {place:?}"
            );
        }
    }
}
