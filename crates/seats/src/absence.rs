//! A seat outlasts its player: when a person drops out, it keeps their build for their return.

use serde::{Deserialize, Serialize};
use skyholm_protocol::body::PlayerBody;

use super::Role;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Absence {
    /// As it was when its person went.
    pub body: Box<PlayerBody>,
    pub is_ending: bool,
}

impl Absence {
    pub fn role(&self) -> Role {
        if self.is_ending { Role::Returning } else { Role::Away }
    }
}
