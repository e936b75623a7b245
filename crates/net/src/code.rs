//! The code that a host shows, and that a guest must know.

use std::fmt;
use std::str::FromStr;

/// Crockford's base 32, which has no two signs that are easily confused.
const SIGNS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;

/// Forty bits, written like `7KQM-2XRD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JoinCode(u64);

impl JoinCode {
    pub(super) fn draw() -> std::io::Result<Self> {
        let bits = getrandom::u64().map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(Self(bits >> (64 - 5 * LENGTH)))
    }
}

impl FromStr for JoinCode {
    type Err = String;

    /// Case, blanks and hyphens do not matter, and neither does O for 0, or I or L for 1.
    fn from_str(text: &str) -> Result<Self, String> {
        let value = |sign: u8| {
            let meant = match sign.to_ascii_uppercase() {
                b'O' => b'0',
                b'I' | b'L' => b'1',
                other => other,
            };
            SIGNS.iter().position(|known| *known == meant)
        };
        let signs = text.bytes().filter(|sign| *sign != b'-' && !sign.is_ascii_whitespace());
        let values =
            signs.map(value).collect::<Option<Vec<_>>>().filter(|digits| digits.len() == LENGTH);
        let values = values.ok_or("a join code is eight letters and digits, such as 7KQM-2XRD")?;
        Ok(Self(values.into_iter().fold(0, |bits, value| bits << 5 | value as u64)))
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |place: usize| char::from(SIGNS[(self.0 >> (5 * place) & 31) as usize]);
        let signs: String = (0..LENGTH).rev().map(sign).collect();
        write!(f, "{}-{}", &signs[..LENGTH / 2], &signs[LENGTH / 2..])
    }
}
