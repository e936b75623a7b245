//! Cuts the terminal's bytes into whole sequences, so that no part of one is ever played as keys.
//! crossterm's own reader has no timeout after an Esc, and knows nothing of the keypad.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

const ESC: u8 = 0x1b;
const PASTE_BEGINS: &[u8] = b"\x1b[200~";
const PASTE_ENDS: &[u8] = b"\x1b[201~";

/// Of a paste, which is more than any text field holds.
const MOST_PASTED: usize = 4096;

/// How long an Esc may be the start of a sequence, and how long the rest of one may take.
const AFTER_ESC: Duration = Duration::from_millis(40);
const WITHIN_SEQUENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// The last thing given out was an Esc that had waited in vain.
    follows_esc: bool,
}

impl Decoder {
    /// How long to wait for more before calling [`Self::give_up`].
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(AFTER_ESC),
            _ => Some(WITHIN_SEQUENCE),
        }
    }

    pub fn give_up(&mut self) -> Vec<Event> {
        self.follows_esc = std::mem::take(&mut self.pending) == [ESC];
        self.follows_esc.then(|| key(KeyCode::Esc)).into_iter().collect()
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        // Nobody types a bracket and more in one instant, so this is a sequence that lagged behind its Esc.
        if std::mem::take(&mut self.follows_esc) && matches!(bytes, [b'[' | b'O', _, ..]) {
            self.pending.push(ESC);
        }
        self.pending.extend(bytes);
        let (mut events, mut used) = (Vec::new(), 0);
        while let Some(length) = sequence_length(&self.pending[used..]) {
            events.extend(decode(&self.pending[used..used + length]));
            used += length;
        }
        self.pending.drain(..used);
        // Only its end is still to be looked for.
        if let Some(tail) =
            self.pending.len().checked_sub(PASTE_ENDS.len()).filter(|tail| *tail > MOST_PASTED)
        {
            self.pending.drain(MOST_PASTED..tail);
        }
        events
    }
}

/// Of the first sequence, if all of it has come.
fn sequence_length(bytes: &[u8]) -> Option<usize> {
    let length = match bytes {
        [] | [ESC] => return None,
        _ if bytes.starts_with(PASTE_BEGINS) => {
            bytes.windows(PASTE_ENDS.len()).position(|end| end == PASTE_ENDS)? + PASTE_ENDS.len()
        }
        // An old mouse report, and a function key of the Linux console.
        [ESC, b'[', b'M', ..] => 6,
        [ESC, b'[', b'[', ..] => 4,
        [ESC, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            2 + end + usize::from((0x40..0x7f).contains(&rest[end]))
        }
        [ESC, b'O', ..] => 3,
        [ESC, b'!'..=b'~', ..] => 2,
        [first, rest @ ..] => {
            let wanted = first.leading_ones().clamp(1, 4) as usize - 1;
            rest.iter().take(wanted).position(|byte| byte.leading_ones() != 1).unwrap_or(wanted) + 1
        }
    };
    (length <= bytes.len()).then_some(length)
}

fn decode(sequence: &[u8]) -> Option<Event> {
    if let Some(text) =
        sequence.strip_prefix(PASTE_BEGINS).and_then(|rest| rest.strip_suffix(PASTE_ENDS))
    {
        return Some(Event::Paste(String::from_utf8_lossy(text).into_owned()));
    }
    Some(match *sequence {
        [ESC] => key(KeyCode::Esc),
        [ESC, b'[', b'E' | b'G'] | [ESC, b'O', b'E'] => key(KeyCode::KeypadBegin),
        // The keypad in application mode.
        [ESC, b'O', b'M'] => key(KeyCode::Enter),
        [ESC, b'O', code @ b'j'..=b'y'] => key(KeyCode::Char(char::from(code - 0x40))),
        // A mouse report counts from 1, and the parser does not check that.
        [ESC, b'[', b'M', _, x, y] if x.min(y) <= b' ' => return None,
        [ESC, b'[', ref fields @ .., b'M' | b'm' | b'R'] if has_zero_place(fields) => return None,
        _ => {
            terminput_crossterm::to_crossterm(terminput::Event::parse_from(sequence).ok()??).ok()?
        }
    })
}

fn has_zero_place(fields: &[u8]) -> bool {
    let is_zero = |field: &[u8]| field.iter().all(|digit| *digit == b'0');
    fields.split(|byte| *byte == b';').skip(1).any(is_zero)
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `None` stands for a wait that runs out.
    fn events(parts: &[Option<&[u8]>]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        parts
            .iter()
            .flat_map(
                |part| if let Some(bytes) = part { decoder.feed(bytes) } else { decoder.give_up() },
            )
            .collect()
    }

    #[test]
    fn a_mouse_report_is_one_click_wherever_it_is_split() {
        let report = b"\x1b[<0;12;5M";
        let click = events(&[Some(report)]);
        assert!(matches!(click[..], [Event::Mouse(_)]));
        for cut in 1..report.len() {
            assert_eq!(events(&[Some(&report[..cut]), Some(&report[cut..])]), click);
        }
        let after_esc = [key(KeyCode::Esc), click[0].clone()];
        assert_eq!(events(&[Some(b"\x1b"), None, Some(&report[1..])]), after_esc);
        assert_eq!(events(&[Some(b"\x1b\x1b[<0;12;5M")]), after_esc);
        assert_eq!(events(&[Some(b"\x1b[<0;0;0M")]), []);
    }

    #[test]
    fn the_keypad_is_understood_in_every_mode() {
        let keys = events(&[Some(b"\x1b[E\x1b[G\x1bOE\x1bOu\x1bOq\x1bOM\x1b[99z.")]);
        let (centre, letter) = (KeyCode::KeypadBegin, KeyCode::Char);
        assert_eq!(
            keys,
            [centre, centre, centre, letter('5'), letter('1'), KeyCode::Enter, letter('.')]
                .map(key)
        );
    }

    #[test]
    fn a_paste_of_any_length_is_one_event() {
        let long = vec![b'f'; 100_000];
        let pasted =
            events(&[Some(b"\x1b[200~q"), Some(&long), Some(b"\x1b[20"), Some("1~ж".as_bytes())]);
        assert!(
            matches!(&pasted[..], [Event::Paste(text), last] if text.starts_with("qff") && *last == key(KeyCode::Char('ж')))
        );
    }
}
