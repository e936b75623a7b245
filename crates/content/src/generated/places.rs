//! Where a generated stage has its errand and its vaults: at its garrisons' posts, so that each is guarded.

use skyholm_core::Cell;
use skyholm_core::terrain::Terrain;
use skyholm_core::terrain::generate::Post;

use crate::{Errand, ErrandKind, PlaceRules};

/// At the posts that lie least out of the party's way, nearest to the start first.
pub fn errand(
    kind: ErrandKind,
    rules: &PlaceRules,
    posts: &[Post],
    terrain: &Terrain,
) -> Option<Errand> {
    let (start, beacon) = (terrain.party_start(), terrain.beacon());
    let site = |post: &Post| match kind {
        ErrandKind::Ember => post.lookout,
        ErrandKind::Braziers => post.stops[0],
        ErrandKind::Hunt => post.cells[0],
    };
    let mut sites: Vec<Cell> = posts.iter().map(site).collect();
    sites.sort_by_key(|site| site.steps(start) + site.steps(beacon));
    sites.truncate(if kind == ErrandKind::Braziers { rules.braziers.into() } else { 1 });
    sites.sort_by_key(|site| site.gap(start));
    (!sites.is_empty()).then_some(Errand { kind, sites })
}

/// A cache that a garrison stands over becomes the first. The rest are added at other posts.
pub fn vaults(
    wanted: usize,
    posts: &[Post],
    caches: &mut Vec<Cell>,
    errand: Option<&Errand>,
) -> Vec<Cell> {
    let is_guarded = |cache: &mut Cell| posts.iter().any(|post| post.cells[0].is_beside(*cache));
    let mut vaults: Vec<Cell> = caches.extract_if(.., is_guarded).take(wanted).collect();
    let is_spoken_for = |post: &&Post| {
        let sites = errand.iter().flat_map(|errand| &errand.sites);
        let mut taken = vaults.iter().chain(sites).chain(&*caches);
        taken.any(|cell| *cell == post.lookout || cell.steps(post.cells[0]) <= 1)
    };
    let more: Vec<Cell> =
        posts.iter().filter(|post| !is_spoken_for(post)).map(|post| post.lookout).collect();
    vaults.extend(more);
    vaults.truncate(wanted);
    vaults
}
