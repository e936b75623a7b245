//! Where a host is, as people type it.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

const USUAL_PORT: u16 = 7745;

/// A machine's name or number, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    machine: String,
    port: u16,
}

impl Address {
    /// What to tell guests, of a host that listens here.
    pub(super) fn of_listener(bound: SocketAddr) -> Self {
        let machine = match bound.ip() {
            anywhere if anywhere.is_unspecified() => "THIS-MACHINE".to_owned(),
            number => number.to_string(),
        };
        Self { machine, port: bound.port() }
    }

    pub(super) fn resolve(&self) -> std::io::Result<Vec<SocketAddr>> {
        Ok((self.machine.as_str(), self.port).to_socket_addrs()?.collect())
    }
}

impl Default for Address {
    fn default() -> Self {
        Self { machine: Ipv4Addr::LOCALHOST.to_string(), port: USUAL_PORT }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        // The system would take a bare number for a machine, and 0 for every interface.
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self {
                port: text.parse().map_err(|_| "a port is 0 to 65535")?,
                ..Self::default()
            });
        }
        let is_bare = text.trim_matches(['[', ']']).parse::<Ipv6Addr>().is_ok();
        let (machine, port) = match text.rsplit_once(':').filter(|_| !is_bare) {
            Some((machine, port)) => (machine, port.parse().map_err(|_| "a port is 0 to 65535")?),
            None => (text, USUAL_PORT),
        };
        match machine.trim_matches(['[', ']']) {
            "" => Err("expected a machine and perhaps a port, such as 127.0.0.1:7745".to_owned()),
            machine => Ok(Self { machine: machine.to_owned(), port }),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { machine, port } = self;
        if machine.contains(':') {
            write!(f, "[{machine}]:{port}")
        } else {
            write!(f, "{machine}:{port}")
        }
    }
}
