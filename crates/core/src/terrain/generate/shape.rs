//! The figures that give a stage its shape. `rules/stages.ron` explains each.

use serde::{Deserialize, Serialize};

use crate::{Metres, Share};

/// The least and the most, both included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Between<T>(pub T, pub T);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub columns: u16,
    pub rows: u16,
    pub walk: Between<Metres>,

    pub islands: u8,
    pub radius: Between<Metres>,
    pub channel: Metres,
    pub ragged: Share,
    pub pits: u8,
    pub islets: u8,

    pub wide_bridges: Share,
    pub spare_bridges: Share,

    pub highland: Share,
    pub terraces: u8,
    pub arena_level: u8,

    pub ruins: u8,
    pub decay: Share,
    pub rock_spacing: Metres,
    pub rock_length: Between<Metres>,
    pub crags: Share,
    pub cover_spacing: Metres,
    pub crates: Share,

    pub caches: Between<u8>,
    pub garrisons: Between<u8>,
    pub calm: Metres,
    #[serde(default = "default_post_spacing")]
    pub post_spacing: Metres,
    pub gulls: u8,
}

impl Shape {
    pub(super) fn size(&self) -> (i32, i32) {
        (self.columns.into(), self.rows.into())
    }
}

/// A length in cells, fractions and all.
pub(super) fn in_cells(length: Metres) -> f32 {
    length.0 / Metres::CELL.0
}

fn default_post_spacing() -> Metres {
    Metres(30.0)
}
