//! Reads the values of options.

use std::ops::Range;

use serde::de::DeserializeOwned;
use skyholm_core::{EnemyId, Seed, Ticks};

pub fn seed(text: &str) -> Result<Seed, String> {
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse().or_else(|_| text.parse().map(i64::cast_unsigned)),
    };
    number.map(Seed).map_err(|_| "a seed is a whole number that fits in 64 bits".to_owned())
}

pub fn seeds(text: &str) -> Result<Range<u64>, String> {
    let (first, end) = text.split_once("..").ok_or("expected two seeds, such as 0..100")?;
    let (first, end) = match end.strip_prefix('=') {
        Some(last) => (seed(first)?.0, seed(last)?.0.saturating_add(1)),
        None => (seed(first)?.0, seed(end)?.0),
    };
    (first < end)
        .then_some(first..end)
        .ok_or_else(|| "holds no seed: the second must be the greater".to_owned())
}

pub fn word<T: DeserializeOwned>(
    options: &'static str,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        serde_json::from_value(text.to_lowercase().replace('-', "_").into())
            .map_err(|_| format!("use one of {options}"))
    }
}

pub fn seconds(text: &str) -> Result<Ticks, String> {
    text.parse::<f64>().map_err(|_| "expected a number of seconds".to_owned())?.try_into()
}

pub fn enemy(text: &str) -> Result<EnemyId, String> {
    text.parse().map(EnemyId).or_else(|_| text.parse())
}
