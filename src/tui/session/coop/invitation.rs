//! All that it takes to join a game.

use std::fmt;

use skyholm_net::{Address, JoinCode};

/// It is shown as the command that joins.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub address: Address,
    pub code: JoinCode,
    /// From 0.
    pub seat: Option<usize>,
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skyholm join {} --code {}", self.address, self.code)?;
        self.seat.map_or(Ok(()), |seat| write!(f, " --seat {}", seat + 1))
    }
}
