//! Reads a value written as in a content file into the JSON shape that the same type serialises to.
//! RON's own `Value` would lose the names of variants.

use serde_json::{Map, Value};

const MAX_DEPTH: usize = 16;

pub(super) fn read(text: &str) -> Result<Value, String> {
    let mut reader = Reader { rest: text };
    let value = reader.value(0).filter(|_| reader.rest.trim().is_empty());
    value.ok_or_else(|| format!("`{text}` is not a value such as 2.5, West, (3, 4) or UpTo(30)"))
}

/// The inverse of [`read`].
pub(super) fn write(value: &Value) -> String {
    let listed = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) if !text.is_empty() && text.chars().all(is_wordy) => text.clone(),
        Value::String(text) if text.contains('\'') => format!("\"{}\"", text.replace('"', "'")),
        Value::String(text) => format!("'{text}'"),
        Value::Array(items) => format!("[{}]", listed(items.iter().map(write).collect())),
        Value::Object(fields) => match variant(value) {
            Some((name, inner)) if inner.is_object() && variant(inner).is_none() => {
                format!("{name}{}", write(inner))
            }
            Some((name, inner)) => format!("{name}({})", write(inner)),
            None => {
                let field = |(name, value)| format!("{name}: {}", write(value));
                format!("({})", listed(fields.iter().map(field).collect()))
            }
        },
        other => other.to_string().trim_end_matches(".0").to_owned(),
    }
}

/// A number as RON writes them, or else a name.
fn scalar(word: &str) -> Value {
    let number = ron::from_str::<i64>(word).map(Value::from).ok();
    let fraction =
        || ron::from_str::<f64>(word).ok().filter(|number| number.is_finite()).map(Value::from);
    let other = || if word == "None" { Some(Value::Null) } else { serde_json::from_str(word).ok() };
    number.or_else(other).or_else(fraction).unwrap_or_else(|| word.into())
}

fn is_wordy(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

/// The name and the contents of a value such as `Fight(range: 16)`.
pub(super) fn variant(value: &Value) -> Option<(&String, &Value)> {
    let only = value.as_object().filter(|fields| fields.len() == 1)?.iter().next();
    only.filter(|(name, _)| name.starts_with(char::is_uppercase))
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            return None;
        }
        if let Some(quote) = ['"', '\''].into_iter().find(|quote| self.take(*quote)) {
            let (text, rest) = self.rest.split_once(quote)?;
            self.rest = rest;
            return Some(text.into());
        }
        if self.take('[') {
            return self.entries(']', depth);
        }
        let word = self.word();
        if !self.take('(') {
            return (!word.is_empty()).then(|| scalar(word));
        }
        let inner = match self.entries(')', depth)? {
            whole if word.is_empty() => return Some(whole),
            Value::Array(mut items) if items.len() == 1 && word == "Some" => return items.pop(),
            Value::Array(mut items) if items.len() == 1 => items.remove(0),
            inner => inner,
        };
        Some(Value::Object(Map::from_iter([(word.to_owned(), inner)])))
    }

    /// A list, or a record if its entries are named.
    fn entries(&mut self, close: char, depth: usize) -> Option<Value> {
        let (mut items, mut fields) = (Vec::new(), Map::new());
        while !self.take(close) {
            let start = self.rest;
            let name = self.word();
            if self.take(':') {
                fields.insert(name.to_owned(), self.value(depth + 1)?);
            } else {
                self.rest = start;
                items.push(self.value(depth + 1)?);
            }
            if !self.take(',') && !self.rest.trim_start().starts_with(close) {
                return None;
            }
        }
        if fields.is_empty() { Some(items.into()) } else { items.is_empty().then(|| fields.into()) }
    }

    fn take(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|c: char| !c.is_alphanumeric() && !"_.+-".contains(c));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        word
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::read;

    #[test]
    fn values_take_the_shape_that_serde_gives_them() {
        assert_eq!(read("[Bullet, 'a b', 2.5, null]"), Ok(json!(["Bullet", "a b", 2.5, null])));
        assert_eq!(read("(3, Walk(to: (4, 1)))"), Ok(json!([3, {"Walk": {"to": [4, 1]}}])));
        assert_eq!(
            read("[.5, 1_000, 0x10, 2., None, Some(9)]"),
            Ok(json!([0.5, 1000, 16, 2.0, null, 9]))
        );
        assert_eq!(read("UpTo(30)"), Ok(json!({"UpTo": 30})));
    }

    #[test]
    fn broken_values_are_refused() {
        for bad in ["", "(1, 2", "1 2", "(a: 1, 2)", "'open", &"[".repeat(10_000)] {
            assert!(read(bad).is_err(), "{bad}");
        }
    }
}
