//! Getting about in a JSON tree.

use serde_json::{Map, Value};

/// Every value at a dotted path, where `*` is each entry of a list or a map. Nulls, and paths that
/// lead nowhere, are left out.
pub fn each<'a>(tree: &'a mut Value, path: &str) -> Vec<&'a mut Value> {
    let mut found = vec![tree];
    for step in path.split('.') {
        let children = |value: &'a mut Value| -> Vec<&'a mut Value> {
            match (value, step, step.parse::<usize>()) {
                (Value::Array(items), "*", _) => items.iter_mut().collect(),
                (Value::Object(fields), "*", _) => fields.values_mut().collect(),
                (Value::Array(items), _, Ok(place)) => items.get_mut(place).into_iter().collect(),
                (other, ..) => other.get_mut(step).into_iter().collect(),
            }
        };
        found = found.into_iter().flat_map(children).filter(|value| !value.is_null()).collect();
    }
    found
}

/// Removes a field. It is null if there was none.
pub fn take(record: &mut Value, field: &str) -> Value {
    record.as_object_mut().and_then(|fields| fields.remove(field)).unwrap_or_default()
}

/// Sets a field. What is not a record is left for the reader to refuse.
pub fn put(record: &mut Value, field: &str, value: Value) {
    if let Some(fields) = record.as_object_mut() {
        fields.insert(field.to_owned(), value);
    }
}

pub fn rename(record: &mut Value, old: &str, new: &str) {
    if record.get(old).is_some() {
        let value = take(record, old);
        put(record, new, value);
    }
}

/// Turns a tuple into a record with these fields.
pub fn name_fields(tuple: &mut Value, fields: &[&str]) {
    if let Some(items) = tuple.as_array_mut().filter(|items| items.len() == fields.len()) {
        let named = fields.iter().map(|field| (*field).to_owned()).zip(items.drain(..));
        *tuple = named.collect::<Map<_, _>>().into();
    }
}

/// The path of the first field that `stored` has and `understood` lacks.
pub fn first_unknown(stored: &Value, understood: &Value) -> Option<String> {
    let within = |step: &dyn std::fmt::Display, inner: &Value, known: Option<&Value>| match known {
        Some(known) => first_unknown(inner, known).map(|rest| format!("{step}.{rest}")),
        None => Some(step.to_string()),
    };
    match stored {
        Value::Object(fields) => {
            fields.iter().find_map(|(name, inner)| within(name, inner, understood.get(name)))
        }
        Value::Array(items) => (0..)
            .zip(items)
            .find_map(|(place, inner): (usize, _)| within(&place, inner, understood.get(place))),
        _ => None,
    }
}
