//! Reads the values of options.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::ops::Range;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use skyholm_core::{EnemyId, Seed, Ticks};
use strum::{VariantArray, VariantNames};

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

/// One of an enum's values, in any case, and with `-` or `_` between words.
pub fn word<T: VariantArray + VariantNames + Copy>(text: &str) -> Result<T, String> {
    let (names, wanted) = (<T as VariantNames>::VARIANTS, text.to_lowercase().replace('-', "_"));
    let place = names.iter().position(|name| *name == wanted);
    let place =
        place.ok_or_else(|| format!("use one of {}", names.join(", ").replace('_', "-")))?;
    Ok(<T as VariantArray>::VARIANTS[place])
}

pub fn one_of<T>() -> Word<T> {
    Word(PhantomData)
}

/// Reads a [`word`], and lists the values so that a shell completes them.
#[derive(Clone)]
pub struct Word<T>(PhantomData<T>);

impl<T: VariantArray + VariantNames + Copy + Send + Sync> TypedValueParser for Word<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        word::<T>.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(<T as VariantNames>::VARIANTS.iter().map(PossibleValue::new)))
    }
}

pub fn seconds(text: &str) -> Result<Ticks, String> {
    text.parse::<f64>().map_err(|_| "expected a number of seconds".to_owned())?.try_into()
}

pub fn enemy(text: &str) -> Result<EnemyId, String> {
    text.parse().map(EnemyId).or_else(|_| text.parse())
}
