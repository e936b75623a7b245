//! Work that is kept only to save doing it again.

use std::ops::{Deref, DerefMut};

/// A copy starts cold, as a loaded game does, so copying a game never copies its caches.
#[derive(Debug, Default)]
pub struct Cache<T>(T);

impl<T: Default> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Deref for Cache<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Cache<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
