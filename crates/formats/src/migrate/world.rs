//! The world, the director and the seats.

use serde_json::Value;

pub fn from_format_1(_: &mut Value) {}
