//! A map over a few players.

/// Kept in id order, so that the order in which it was filled decides nothing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct IdMap<Id, T>(Vec<(Id, T)>);

impl<Id, T> Default for IdMap<Id, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy + Ord, T> IdMap<Id, T> {
    pub fn get(&self, id: Id) -> Option<&T> {
        self.0.iter().find(|(key, _)| *key == id).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.0.iter_mut().find(|(key, _)| *key == id).map(|(_, value)| value)
    }

    pub fn get_or(&mut self, id: Id, make: impl FnOnce() -> T) -> &mut T {
        let place = self.0.iter().position(|(key, _)| *key == id).unwrap_or_else(|| {
            let place = self.0.partition_point(|(key, _)| *key < id);
            // Each of a horde has one of these, so spare room adds up.
            self.0.reserve_exact(1);
            self.0.insert(place, (id, make()));
            place
        });
        &mut self.0[place].1
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Id, &T) -> bool) {
        self.0.retain(|(id, value)| keep(*id, value));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> + Clone {
        self.0.iter().map(|(id, value)| (*id, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut T)> {
        self.0.iter_mut().map(|(id, value)| (*id, value))
    }
}
