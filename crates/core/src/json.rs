//! Every type goes to and from JSON by way of text. Each further writer or reader that serde is
//! handed compiles the whole game's state over again.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3Default;

/// Text as it is written. With a `digest`, it is digested piece by piece and not kept.
struct Spool {
    text: Vec<u8>,
    digest: Option<Xxh3Default>,
}

impl Spool {
    const PIECE: usize = 1 << 16;

    fn of<T: Serialize + ?Sized>(value: &T, digest: Option<Xxh3Default>) -> Self {
        let mut spool = Self { text: Vec::with_capacity(128), digest };
        serde_json::to_writer(&mut spool, value)
            .expect("our types are plain data, keyed by strings and numbers");
        spool.wind();
        spool
    }

    fn wind(&mut self) {
        if let Some(digest) = &mut self.digest {
            digest.update(&self.text);
            self.text.clear();
        }
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text.extend_from_slice(bytes);
        if self.text.len() >= Self::PIECE {
            self.wind();
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn text_of<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    Spool::of(value, None).text
}

/// A hex digest of a value, whatever the layout of the text that it came from.
pub fn digest_of<T: Serialize + ?Sized>(value: &T) -> String {
    let digest = Spool::of(value, Some(Xxh3Default::new())).digest.unwrap_or_default();
    format!("{:016x}", digest.digest())
}

pub fn to_tree<T: Serialize>(value: &T) -> Value {
    parse_tree(&text_of(value)).unwrap_or_default()
}

pub fn parse_tree(text: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(text)
}

/// The error has no line, since nobody has seen the text.
pub fn from_tree<T: DeserializeOwned>(tree: &Value) -> Result<T, String> {
    serde_json::from_str(&tree.to_string()).map_err(|error| {
        let message = error.to_string();
        message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
    })
}
