use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::{Metres, Stream};

fn terrain(rows: &[&str]) -> Terrain {
    Terrain::from_rows(&rows.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
}

fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

fn random_terrain(seed: u64, glyphs: &[u8]) -> Terrain {
    let mut random = Stream::seed_from_u64(seed);
    let mut glyph = || char::from(glyphs[random.random_range(0..glyphs.len())]);
    let rows: Vec<String> = (0..18).map(|_| (0..22).map(|_| glyph()).collect()).collect();
    Terrain::from_rows(&rows).unwrap()
}

fn ground(terrain: &Terrain) -> Vec<Cell> {
    terrain.area().cells().filter(|cell| terrain.is_walkable(*cell)).collect()
}

#[test]
fn unstated_levels_come_from_the_nearest_ground_and_the_lowest_wins_a_tie() {
    let land = terrain(&["2===1 = 3ox^"]);
    let levels: Vec<u8> = (0..12).map(|x| land.level(at(x, 0)).0).collect();
    assert_eq!(levels, [2, 2, 1, 1, 1, 0, 0, 0, 3, 3, 3, 3]);
}

#[test]
fn only_stairs_join_levels_and_only_by_straight_steps() {
    let land = terrain(&["../11/3", "...11"]);
    assert_eq!(land.walking_distance(at(1, 1), at(3, 1)), Some(2.0 + 2_f64.sqrt()));
    assert!(!land.joins(at(2, 0), at(3, 1)) && !land.joins(at(2, 1), at(3, 1)));
    assert!(!land.is_joined(at(4, 0), at(6, 0)), "a stair climbs one level, not two");
    assert!(!land.melee_clear(at(2, 0), at(3, 0)));
}

#[test]
fn nothing_passes_or_hits_round_a_corner() {
    let land = terrain(&[".#", ".."]);
    assert_eq!(land.walking_distance(at(0, 0), at(1, 1)), Some(2.0));
    assert!(!land.melee_clear(at(0, 0), at(1, 1)) && !land.shot_clear(at(0, 0), at(1, 1)));
    assert!(!land.blast(at(0, 0), Metres(3.0)).contains(&at(1, 1)));
}

#[test]
fn sight_shots_and_lobs_are_three_different_questions() {
    let ask = |row: &str| {
        let (land, from, to) = (terrain(&[row]), at(0, 0), at(row.len() as i32 - 1, 0));
        (land.sees(from, to), land.shot_clear(from, to), land.lob_clear(from, to))
    };
    assert_eq!(ask("..  .."), (true, true, true));
    assert_eq!(ask("...#.."), (false, false, true));
    assert_eq!(ask("...1.."), (false, false, true));
    assert_eq!(ask("....o."), (true, false, true));
    assert_eq!(ask(".o...."), (true, true, true));
    assert_eq!(ask(".....^"), (true, true, false));
    assert_eq!(ask("....11"), (true, true, true));
    assert_eq!(ask("...111"), (true, false, true));
    assert_eq!(ask("111..."), (true, false, true));
}

#[test]
fn a_broken_crate_opens_the_way_and_survives_saving() {
    let mut land = terrain(&["1x1"]);
    assert!(!land.is_joined(at(0, 0), at(2, 0)) && !land.sees(at(0, 0), at(2, 0)));
    land.break_crate(at(1, 0));
    let loaded: Terrain = serde_json::from_str(&serde_json::to_string(&land).unwrap()).unwrap();
    for land in [land, loaded] {
        assert_eq!(land.walking_distance(at(0, 0), at(2, 0)), Some(2.0));
    }
}

#[test]
fn cast_sight_is_symmetric_and_agrees_with_single_lines() {
    for seed in 0..4 {
        let land = random_terrain(seed, b"............ 112#xo");
        for from in ground(&land) {
            let cast = land.cast_sight(from, Metres(100.0));
            for to in ground(&land) {
                assert_eq!(cast.contains(to), land.sees(to, from), "seed {seed}: {from} {to}");
                assert!(!land.shot_clear(from, to) || land.sees(from, to));
            }
        }
    }
}

#[test]
fn cast_sight_stops_at_its_range_and_passes_a_crate_once_it_is_broken() {
    for (seed, range) in [(5, Metres(1.0)), (6, Metres(7.0)), (7, Metres(20.0))] {
        let mut land = random_terrain(seed, b"............ 112#xxx");
        let crates: Vec<_> =
            land.area().cells().filter(|cell| land.tile(*cell).surface == Surface::Crate).collect();
        for broken in crates.chunks(30) {
            for from in ground(&land).into_iter().step_by(5) {
                let cast = land.cast_sight(from, range);
                for to in ground(&land) {
                    let is_seen = to.is_within(range, from) && land.sees(from, to);
                    assert_eq!(cast.contains(to), is_seen, "seed {seed}: {from} {to}");
                }
            }
            for cell in broken {
                land.break_crate(*cell);
            }
        }
    }
}

struct Reference<'a>(&'a Terrain);

impl BaseMap for Reference<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        let point = self.index_to_point2d(index);
        self.0.tile(at(point.x, point.y)).surface.is_solid()
    }
}

impl Algorithm2D for Reference<'_> {
    fn dimensions(&self) -> Point {
        Point::new(self.0.area().to.x + 1, self.0.area().to.y + 1)
    }
}

#[test]
fn cast_sight_matches_the_reference_shadowcaster() {
    let land = random_terrain(9, b".......#");
    for from in ground(&land) {
        let ours = land.cast_sight(from, Metres(100.0));
        let theirs = FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(
            Point::new(from.x, from.y),
            50,
            &Reference(&land),
        );
        for to in ground(&land) {
            assert_eq!(ours.contains(to), theirs.contains(&Point::new(to.x, to.y)), "{from} {to}");
        }
    }
}

#[test]
fn a_field_gives_the_same_steps_however_far_it_has_been_worked_out() {
    let land = random_terrain(3, b"......#");
    let cells = ground(&land);
    let goal = Area::from(cells[cells.len() / 2]);
    let mut warm = Field::new(&land, goal);
    for &cell in cells.iter().rev() {
        let cold: Vec<_> = Field::new(&land, goal).downhill(&land, cell).collect();
        assert_eq!(warm.downhill(&land, cell).collect::<Vec<_>>(), cold);
    }
}

#[test]
fn the_longest_line_that_a_file_or_a_peer_can_name_ends_where_it_should() {
    let (from, to) = ((i16::MIN, i16::MAX).into(), (i16::MAX, i16::MIN).into());
    for line in super::Line::both(from, to) {
        assert_eq!(line.at(line.steps()), to);
    }
}
