//! Content that takes the place of a running game's own.

use std::mem::discriminant;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Content, Kind};

/// Valid content, however it was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Arc<Content>")]
pub struct Tuning(pub Arc<Content>);

impl TryFrom<Arc<Content>> for Tuning {
    type Error = String;

    fn try_from(content: Arc<Content>) -> Result<Self, String> {
        content.validate().map_err(|flaw| flaw.to_string())?;
        Ok(Self(content))
    }
}

impl PartialEq for Tuning {
    fn eq(&self, other: &Self) -> bool {
        self.0.has_the_values_of(&other.0)
    }
}

impl Content {
    /// This content with all of `other`'s figures, and every kind still in its place.
    #[must_use]
    pub fn adopting(&self, other: &Self) -> Self {
        let mut content = Self { rules: other.rules.clone(), ..self.clone() };
        for kind in &other.kinds {
            content.put_kind(kind.clone());
        }
        for map in &other.maps {
            content.put_map(map.clone());
        }
        content
    }

    /// Whether every id that is good in `old` is good in this too.
    pub fn can_succeed(&self, old: &Self) -> bool {
        self.kinds.len() >= old.kinds.len()
    }

    /// Whether only figures differ, so that attacks and behaviours under way can go on.
    pub fn has_the_shape_of(&self, old: &Self) -> bool {
        self.kinds.iter().zip(&old.kinds).all(|(new, old)| shape(new) == shape(old))
    }
}

fn shape(kind: &Kind) -> impl PartialEq + use<> {
    let attacks: Vec<_> = kind.attacks.iter().map(|attack| discriminant(&attack.form)).collect();
    let behaviours: Vec<_> = kind.behaviours.iter().map(discriminant).collect();
    let responses = kind.recovery.iter().flat_map(super::Recovery::responses);
    let responses: Vec<_> = responses.map(|response| discriminant(&response)).collect();
    (attacks, behaviours, responses, kind.impulses.len(), kind.flies)
}
