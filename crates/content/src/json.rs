//! Content to and from JSON. Serde's code for it is large, so other crates call these functions
//! rather than compile their own.
//!
//! This crate is built unoptimised, and later crates reuse the generic code that it has compiled.
//! So it has a writer and a reader of its own, which no trace goes through.

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;
use skyholm_core::parse_tree;

use crate::Content;

fn text_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("content is plain data")
}

pub(crate) fn to_tree(value: &impl Serialize) -> Value {
    parse_tree(text_of(value).as_bytes()).unwrap_or_default()
}

impl Content {
    pub fn to_json(&self) -> Box<RawValue> {
        RawValue::from_string(text_of(self)).unwrap_or_default()
    }

    /// For `#[serde(serialize_with)]`, in a type that is written as JSON.
    pub fn embed<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(to)
    }

    /// It is not validated.
    pub fn from_json(json: &RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(json.get())
    }

    /// Reads and validates the copy that a save or a trace carries.
    pub fn from_tree(tree: &Value) -> Result<Self, String> {
        let content: Self = skyholm_core::from_tree(tree)?;
        content.validate().map_err(|flaw| flaw.to_string())?;
        Ok(content)
    }

    pub fn has_the_values_of(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || text_of(self) == text_of(other)
    }
}
