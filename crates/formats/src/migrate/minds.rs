//! The enemies' minds.

use serde_json::Value;

pub fn from_format_1(_: &mut Value) -> Result<(), String> {
    Ok(())
}
