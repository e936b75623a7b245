//! Moving through a list, and keeping the chosen row in view.

/// The place `by` steps on from `index` in a ring of `count`.
pub fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The option `by` steps on from `current`, or else the first.
pub fn neighbour<T: Copy + PartialEq>(options: &[T], current: Option<T>, by: isize) -> Option<T> {
    let index = options.iter().position(|option| Some(*option) == current);
    options.get(index.map_or(0, |index| cycle(index, by, options.len()))).copied()
}

/// The first of `count` rows to show in `room`, so that the one at `place` is in the middle.
pub fn first_shown(place: usize, count: usize, room: usize) -> usize {
    place.saturating_sub(room / 2).min(count.saturating_sub(room))
}
