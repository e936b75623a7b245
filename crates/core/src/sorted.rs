//! Lists that are kept in id order.

use std::cmp::Ordering;

/// Finds a number among items that are in rising order of theirs. Ids have few gaps, so a
/// guess or two nearly always does.
#[inline]
pub fn place_by_id<T>(items: &[T], wanted: u32, id_of: impl Fn(&T) -> u32) -> Option<usize> {
    let without_gaps = wanted.checked_sub(id_of(items.first()?))? as usize;
    match items.get(without_gaps) {
        Some(item) if id_of(item) == wanted => Some(without_gaps),
        _ => interpolate(items, wanted, id_of),
    }
}

fn interpolate<T>(items: &[T], wanted: u32, id_of: impl Fn(&T) -> u32) -> Option<usize> {
    let (mut from, mut to) = (0, items.len());
    for _ in 0..3 {
        let (first, last) = (id_of(items[from..to].first()?), id_of(items[from..to].last()?));
        let after_first = wanted.checked_sub(first).filter(|_| wanted <= last)?;
        let share = after_first as f32 / (last - first).max(1) as f32;
        let guess = (from + (share * (to - from - 1) as f32 + 0.5) as usize).min(to - 1);
        let found = id_of(&items[guess]);
        (from, to) = match found.cmp(&wanted) {
            Ordering::Equal => return Some(guess),
            Ordering::Less => (guess + 1, to.min(guess + 1 + (wanted - found) as usize)),
            Ordering::Greater => (from.max(guess.saturating_sub((found - wanted) as usize)), guess),
        };
    }
    items[from..to].binary_search_by_key(&wanted, id_of).ok().map(|at| from + at)
}

#[cfg(test)]
mod tests {
    use super::place_by_id;

    #[test]
    fn every_id_is_found_among_gaps_and_no_other() {
        let ids: Vec<u32> =
            (0..400).filter(|id| id % 7 != 3 && !(90..250).contains(id)).chain([9000]).collect();
        for wanted in 0..9002 {
            assert_eq!(place_by_id(&ids, wanted, |id| *id), ids.binary_search(&wanted).ok());
        }
        assert_eq!(place_by_id(&[], 1, |id: &u32| *id), None);
    }
}
