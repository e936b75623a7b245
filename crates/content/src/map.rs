//! A map file, ours or the benchmark format of the Moving AI Lab.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::{GlyphError, Terrain};
use skyholm_core::{Cell, Text, words};

use super::{Content, EnemySpec, InputError, Source, VehicleSpec};
use crate::errand::{Errand, ErrandKind, Hold};

words! {
    /// Picks the screen's palette, and changes nothing in play.
    #[derive(Default)]
    pub enum Look {
        #[default]
        Meadow,
        Dunes,
        Frost,
        Ember,
        Salt,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    #[serde(default)]
    pub look: Look,
    pub rows: Vec<String>,
    /// Each gives an upgrade.
    #[serde(default)]
    pub caches: Vec<Cell>,
    /// Enemies that are there from the start in play. A scenario has them on request.
    #[serde(default)]
    pub garrisons: Vec<EnemySpec>,
    /// Likewise.
    #[serde(default)]
    pub vehicles: Vec<VehicleSpec>,
    /// Each gives a prize, once no alerted enemy watches it.
    #[serde(default)]
    pub vaults: Vec<Cell>,
    #[serde(default)]
    pub errand: Option<Errand>,
    #[serde(default)]
    pub hold: Option<Hold>,
}

impl Map {
    const MAX_SITES: usize = 16;

    pub fn of_rows(name: Text, rows: Vec<String>) -> Self {
        let (about, look) = (Text::default(), Look::default());
        Self {
            name,
            about,
            look,
            rows,
            caches: Vec::new(),
            garrisons: Vec::new(),
            vehicles: Vec::new(),
            vaults: Vec::new(),
            errand: None,
            hold: None,
        }
    }

    /// Reads either format, and checks the glyphs, the caches and the garrisons.
    pub fn read(source: &Source, content: &Content) -> Result<Self, InputError> {
        if Self::is_benchmark(source) {
            return read_benchmark(source);
        }
        let map: Self = source.parse()?;
        let terrain = map.terrain().map_err(|error| source.glyph_error(&["rows"], &error))?;
        let mut stocked = BTreeSet::new();
        for (index, &at) in map.caches.iter().enumerate() {
            let cause = if !terrain.is_walkable(at) {
                format!("a cache cannot lie at {at}: it is {}", terrain.tile(at).surface)
            } else if !stocked.insert(at) {
                format!("two caches lie at {at}")
            } else {
                continue;
            };
            return Err(source.error_in(&["caches", &index.to_string()], cause));
        }
        let mut manned = BTreeSet::new();
        for (index, enemy) in map.garrisons.iter().enumerate() {
            let taken = !manned.insert(enemy.at);
            let shared =
                if taken { Err(format!("two garrisons stand at {}", enemy.at)) } else { Ok(()) };
            shared
                .and_then(|()| enemy.check(content, &terrain))
                .map_err(|cause| source.error_in(&["garrisons", &index.to_string()], cause))?;
        }
        VehicleSpec::check_all(&map.vehicles, content, &terrain)
            .map_err(|(index, cause)| source.error_in(&["vehicles", &index.to_string()], cause))?;
        map.check_places(&terrain).map_err(|(path, cause)| source.blame(&path, cause))?;
        Ok(map)
    }

    /// The error has the path of the value at fault.
    fn check_places(&self, terrain: &Terrain) -> Result<(), (String, String)> {
        for (index, &at) in self.vaults.iter().enumerate() {
            if !terrain.is_walkable(at) {
                let cause =
                    format!("a vault cannot lie at {at}: it is {}", terrain.tile(at).surface);
                return Err((format!("vaults.{index}"), cause));
            }
        }
        let Some(Errand { kind, sites }) = &self.errand else { return Ok(()) };
        if !(1..=Self::MAX_SITES).contains(&sites.len()) {
            return Err((
                "errand".to_owned(),
                format!("an errand has 1 to {} sites", Self::MAX_SITES),
            ));
        }
        for (index, &at) in sites.iter().enumerate() {
            let cause = if !terrain.is_walkable(at) {
                format!("nobody can stand at {at}: it is {}", terrain.tile(at).surface)
            } else if *kind == ErrandKind::Hunt && self.garrisons.iter().all(|guard| guard.at != at)
            {
                format!("a hunt needs a garrison at {at}")
            } else {
                continue;
            };
            return Err((format!("errand.sites.{index}"), cause));
        }
        Ok(())
    }

    pub fn is_benchmark(source: &Source) -> bool {
        source
            .text()
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("type"))
    }

    /// Its garrisons, as they are placed.
    pub fn guards(&self) -> impl Iterator<Item = EnemySpec> {
        self.garrisons.iter().map(|spec| EnemySpec { garrison: true, ..spec.clone() })
    }

    pub fn terrain(&self) -> Result<Terrain, GlyphError> {
        Terrain::from_rows(&self.rows)
    }
}

fn read_benchmark(source: &Source) -> Result<Map, InputError> {
    let mut lines = source.text().lines().zip(1..).skip_while(|(line, _)| line.trim().is_empty());
    let (mut height, mut width) = (None, None);
    for (line, number) in lines.by_ref() {
        let side = |text: &str| match text.parse() {
            Ok(side) if (1..=Terrain::MAX_SIDE).contains(&side) => Ok(Some(side)),
            _ => {
                Err(source.error_at(number, format!("a side is 1 to {} cells", Terrain::MAX_SIDE)))
            }
        };
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] | [] => {}
            ["height", text] => height = side(text)?,
            ["width", text] => width = side(text)?,
            ["map"] => break,
            _ => {
                let cause = "expected `type octile`, `height N`, `width N` or `map`";
                return Err(source.error_at(number, cause));
            }
        }
    }
    let (Some(height), Some(width)) = (height, width) else {
        return Err(source.error_at(1, "the header needs `height N`, `width N` and `map`"));
    };
    let mut rows = Vec::new();
    for (line, number) in lines.filter(|(line, _)| !line.trim().is_empty()) {
        if rows.len() == height {
            return Err(source.error_at(number, format!("more rows than the height of {height}")));
        }
        rows.push(benchmark_row(line, width).map_err(|cause| source.error_at(number, cause))?);
    }
    if rows.len() < height {
        let cause = format!("the file ends after {} of {height} rows", rows.len());
        return Err(source.error_at(source.text().lines().count(), cause));
    }
    let map = Map::of_rows(source.stem().into(), rows);
    map.terrain().map_err(|error| source.error(error.to_string()))?;
    Ok(map)
}

fn benchmark_row(line: &str, width: usize) -> Result<String, String> {
    let glyph = |cell| match cell {
        '.' | 'G' | 'S' => Ok('.'),
        'T' => Ok('#'),
        '@' | 'O' | 'W' => Ok('~'),
        other => Err(format!("{other:?} is not a cell of this format; use one of `.GST@OW`")),
    };
    let row: String = line.trim_end().chars().map(glyph).collect::<Result<_, _>>()?;
    if row.len() == width {
        Ok(row)
    } else {
        Err(format!("this row has {} cells, but the width is {width}", row.len()))
    }
}
