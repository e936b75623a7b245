//! A stage filled from the start, for stress tests and benchmarks.

use rand::RngExt;
use skyholm_content::{Content, EnemySpec};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Facing, Purpose, Seed, Tick};

use super::admission::pick;
use crate::sites::SQUAD_SPREAD;

/// `size` invulnerable enemies of the ordinary mix, in squads, over the ground joined to the party.
pub fn horde(
    content: &Content,
    terrain: &Terrain,
    party: &[Cell],
    size: usize,
    seed: Seed,
) -> Result<Vec<EnemySpec>, String> {
    let is_free =
        |cell: &Cell| !party.contains(cell) && party.iter().any(|at| terrain.is_joined(*at, *cell));
    let mut ground: Vec<Cell> = terrain.area().cells().filter(is_free).collect();
    if ground.len() < size {
        return Err(format!(
            "the ground joined to the party has room for {} enemies, not {size}",
            ground.len()
        ));
    }
    let mut random = seed.stream(Tick(0), 0, Purpose::Horde);
    let mut taken = terrain.no_cells();
    let mut horde = Vec::new();
    for squad in 0.. {
        if horde.len() == size {
            break;
        }
        let recipe = pick(&mut random, &content.rules.director.squads)
            .ok_or("the director's rules list no squads")?;
        let middle = ground.swap_remove(random.random_range(0..ground.len() as u32) as usize);
        let room = terrain
            .spread(middle)
            .take(SQUAD_SPREAD)
            .filter(|cell| is_free(cell) && !taken.contains(*cell));
        let members: Vec<_> = recipe.kinds.iter().zip(room).take(size - horde.len()).collect();
        for (kind, at) in members {
            taken.insert(at);
            let facing = pick(&mut random, &Facing::ALL).copied().unwrap_or_default();
            let (kind, squad) = (kind.clone(), Some(squad));
            horde.push(EnemySpec {
                kind,
                at,
                facing,
                squad,
                invulnerable: true,
                ..EnemySpec::default()
            });
        }
    }
    Ok(horde)
}
