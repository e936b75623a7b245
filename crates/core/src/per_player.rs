//! A map over the few players, kept in id order whatever order it was filled in.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::PlayerId;

/// Holds `INLINE` entries without an allocation. The ids lie apart from the values, so that a
/// look-up reads no value but the one that it wants.
#[derive(Clone, Debug, PartialEq)]
pub struct PerPlayer<T, const INLINE: usize = 4> {
    ids: SmallVec<[PlayerId; 4]>,
    values: SmallVec<[T; INLINE]>,
}

impl<T, const INLINE: usize> Default for PerPlayer<T, INLINE> {
    fn default() -> Self {
        Self { ids: SmallVec::new(), values: SmallVec::new() }
    }
}

impl<T, const INLINE: usize> PerPlayer<T, INLINE> {
    pub fn get(&self, id: PlayerId) -> Option<&T> {
        self.values.get(self.place(id)?)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut T> {
        self.place(id).and_then(|at| self.values.get_mut(at))
    }

    #[inline]
    pub fn get_or(&mut self, id: PlayerId, make: impl FnOnce() -> T) -> &mut T {
        let at = self.place(id).unwrap_or_else(|| self.insert(id, make()));
        &mut self.values[at]
    }

    #[cold]
    fn insert(&mut self, id: PlayerId, value: T) -> usize {
        let at = self.ids.partition_point(|other| *other < id);
        self.ids.insert(at, id);
        self.values.insert(at, value);
        at
    }

    pub fn retain(&mut self, mut keep: impl FnMut(PlayerId, &T) -> bool) {
        for at in (0..self.ids.len()).rev() {
            if !keep(self.ids[at], &self.values[at]) {
                self.ids.remove(at);
                self.values.remove(at);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, &T)> + Clone {
        self.ids.iter().copied().zip(&self.values)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (PlayerId, &mut T)> {
        self.ids.iter().copied().zip(&mut self.values)
    }

    fn place(&self, id: PlayerId) -> Option<usize> {
        self.ids.iter().position(|other| *other == id)
    }
}

impl<T: Serialize, const INLINE: usize> Serialize for PerPlayer<T, INLINE> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de>, const INLINE: usize> Deserialize<'de> for PerPlayer<T, INLINE> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut map = Self::default();
        for (id, value) in Vec::<(PlayerId, T)>::deserialize(from)? {
            map.get_or(id, || value);
        }
        Ok(map)
    }
}
