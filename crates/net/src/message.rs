//! Everything that a host and a guest say to each other.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use skyholm_core::Text;
use skyholm_seats::Request;

use super::Update;

/// Every release begins its greeting with these fields, and understands [`ToGuest::Refused`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    protocol: u32,
    /// A guest previews by its own code, so the rules must be the same too.
    release: Text,
}

impl Version {
    pub fn ours() -> Self {
        Self { protocol: 1, release: env!("CARGO_PKG_VERSION").into() }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Skyholm {:.20} (protocol {})", self.release, self.protocol)
    }
}

/// A guest's first message.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    #[serde(flatten)]
    pub version: Version,
    pub code: String,
    /// From 0. With none, the host picks.
    pub seat: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToHost {
    Request(Request),
    /// The answer to a ping, which shows that all before it has been read.
    Pong,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest {
    /// First, with how long either side waits for the other.
    Welcome {
        #[serde(rename = "patience")]
        timeout: Duration,
    },
    Update(Box<Update>),
    /// A request was not granted, and play goes on.
    Declined(Text),
    Ping,
    /// Last: this guest is turned away, and why.
    Refused(Text),
    /// Last: the host is leaving, and what became of the run.
    Farewell(Text),
}
