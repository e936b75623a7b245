//! Words RON's errors so that they name the field at fault, and the fix where there is a likely one.

use ron::error::{Error, Position, SpannedError};
use skyholm_core::closest;

use super::locate;

pub(super) fn explain(error: &SpannedError, text: &str) -> String {
    let (before, after) = text.split_at(offset_of(error.span.end, text));
    if text.trim().is_empty() {
        return "the file is empty".into();
    }
    if let Some(slip) = slip(error, before, after) {
        return slip;
    }
    let cause = match &error.code {
        Error::NoSuchStructField { found, expected, .. } => {
            return unknown("field", found, expected.iter().copied());
        }
        Error::NoSuchEnumVariant { found, expected, .. } => {
            return unknown("name", found, expected.iter().copied());
        }
        Error::InvalidValueForType { expected, .. } if expected == "a whole number" => WHOLE.into(),
        Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd
            if is_at_decimal_point(before, after) =>
        {
            WHOLE.into()
        }
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => WHOLE.into(),
        Error::IntegerOutOfBounds => "this whole number is negative, or too large".into(),
        Error::ExpectedBoolean => "must be `true` or `false`, in small letters".into(),
        Error::Message(_) | Error::InvalidValueForType { .. } | Error::ExpectedFloat => {
            error.code.to_string()
        }
        _ if after.starts_with('\u{a0}') => {
            return "this is a no-break space; type an ordinary one".into();
        }
        _ if after.starts_with(['“', '”']) => {
            return "this is a curly quote; type a straight one".into();
        }
        Error::SuggestRawIdentifier(found)
            if found.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            return format!(
                "`{found}` stands where a name belongs, such as a field's or `Ansi256`; a fraction takes a point, not a comma"
            );
        }
        Error::ExpectedIdentifier if after.starts_with('"') => "this name takes no quotes".into(),
        Error::ExpectedChar => "must be one character in single quotes".into(),
        Error::ExpectedString => return "text in double quotes belongs here".into(),
        Error::ExpectedComma => {
            return "a comma or a closing quote is missing, here or on the line before".into();
        }
        Error::ExpectedDifferentStructName { .. } | Error::ExpectedNamedStructLike(_) => {
            return "fields go between `(` and `)`, and the `(` is missing".into();
        }
        // The slip may lie between two fields, so neither is blamed.
        other => return other.to_string(),
    };
    match locate::last_field(before) {
        Some(field) => format!("`{field}`: {cause}"),
        None => cause,
    }
}

/// The slips of hand that the parser blames on something else.
fn slip(error: &SpannedError, before: &str, after: &str) -> Option<String> {
    let line =
        format!("{}{}", before.rsplit('\n').next()?, after.lines().next().unwrap_or_default());
    let is_syntax = !matches!(
        error.code,
        Error::Message(_)
            | Error::InvalidValueForType { .. }
            | Error::NoSuchStructField { .. }
            | Error::NoSuchEnumVariant { .. }
    );
    let word_start =
        before.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '.').len();
    let word: String = before[word_start..]
        .chars()
        .chain(after.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '%'))
        .collect();
    let number = word.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '%');
    let spaced_unit = || {
        ["s", "m", "m/s", "%"].into_iter().find(|unit| {
            before.trim_end().ends_with(|last: char| last.is_ascii_digit())
                && after.strip_prefix(unit).is_some_and(|rest| rest.starts_with([',', ')']))
        })
    };
    let (last, next) = (before.trim_end().chars().last(), after.trim_start().chars().next());
    Some(match &error.code {
        Error::ExceededRecursionLimit => {
            "brackets are nested too deeply here; one is probably never closed".into()
        }
        Error::InvalidEscape(_) => {
            "a `\\` in text starts an escape; write a path with `/`, or double the `\\`".into()
        }
        _ if !is_syntax => return None,
        _ if next == Some('#') || line.trim_start().starts_with('#') => {
            "a comment starts with `//`, not `#`".into()
        }
        Error::TrailingCharacters if next == Some(',') => {
            "no comma follows the last bracket; remove it".into()
        }
        Error::TrailingCharacters => {
            "the file goes on after its last bracket; one before this closes too much".into()
        }
        _ if last == Some(',') && next == Some(',') || line.contains(",,") => {
            "this comma is doubled; remove one".into()
        }
        _ if number.len() < word.len() && number.parse::<f64>().is_ok() => {
            format!(
                "a number takes no unit, since all are seconds and metres; write `{number}` for `{word}`"
            )
        }
        _ => format!(
            "a number takes no unit, since all are seconds and metres; remove the `{}`",
            spaced_unit()?
        ),
    })
}

const WHOLE: &str = "must be a whole number, with no decimal point";

/// The complaint about a name that is none of `names`.
pub fn unknown<'a>(what: &str, wrong: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.collect();
    match closest(wrong, names.iter().copied()) {
        Some(meant) => format!("unknown {what} `{wrong}`; did you mean `{meant}`?"),
        None => format!("unknown {what} `{wrong}`; use one of {}", names.join(", ")),
    }
}

/// RON reads `9.0` as the whole number 9, and then trips over the point.
fn is_at_decimal_point(before: &str, after: &str) -> bool {
    before.ends_with(|last: char| last.is_ascii_digit()) && after.starts_with('.')
}

fn offset_of(position: Position, text: &str) -> usize {
    let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let column = text[start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(at, _)| start + at)
}
