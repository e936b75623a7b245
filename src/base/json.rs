//! Every type goes to and from JSON by way of text. Each further writer or reader that serde is
//! handed compiles the whole game's state over again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn text_of<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    serde_json::to_vec(value).expect("our types are plain data, keyed by strings and numbers")
}

/// A hex digest of a value, whatever the layout of the text that it came from.
pub fn digest_of<T: Serialize + ?Sized>(value: &T) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&text_of(value)))
}

pub fn to_tree<T: Serialize>(value: &T) -> Value {
    serde_json::from_slice(&text_of(value)).unwrap_or_default()
}

/// The error has no line, since nobody has seen the text.
pub fn from_tree<T: DeserializeOwned>(tree: &Value) -> Result<T, String> {
    serde_json::from_str(&tree.to_string()).map_err(|error| {
        let message = error.to_string();
        message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
    })
}
