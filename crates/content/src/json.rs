//! Content to and from JSON. Serde's code for it is large, so other crates call these functions
//! rather than compile their own.

use serde_json::value::RawValue;
use skyholm_core::text_of;

use crate::Content;

impl Content {
    pub fn to_json(&self) -> Box<RawValue> {
        serde_json::from_slice(&text_of(self)).unwrap_or_default()
    }

    /// It is not validated.
    pub fn from_json(json: &RawValue) -> serde_json::Result<Self> {
        serde_json::from_str(json.get())
    }
}
