//! The world as plain data, by way of which it is saved and copied.

use std::fmt;

use serde::{Deserialize, Serialize};
use skyholm_core::{Area, EnemyId, PlayerId};

use super::{Actors, EnemyParts, PlayerParts};
use crate::components::{Assault, Body};
use crate::projectiles::Projectile;

impl Actors {
    fn save<E>(&self, enemies: E) -> Saved<E> {
        let player = |&id: &PlayerId| Some((id, (self.copy(id)?, self.copy(id)?, self.copy(id)?)));
        let mut in_front = Vec::new();
        self.each_enemy::<&Body>(|id, body| {
            in_front.extend(self.occupants.get(body.at).filter(|other| *other != id));
        });
        Saved {
            in_front,
            map: self.occupants.area(),
            players: self.players.keys().filter_map(player).collect(),
            enemies,
            projectiles: self
                .projectiles()
                .map(|projectile| Projectile::clone(&projectile))
                .collect(),
        }
    }

    fn saved_enemies(&self) -> impl Iterator<Item = SavedEnemy> {
        self.roll.iter().filter_map(|&(id, _)| {
            let (body, enemy) = self.enemy(id)?;
            Some((id, (body, enemy, self.copy(id)?, self.copy(id)?, self.copy(id)?), self.copy(id)))
        })
    }
}

type SavedEnemy = (EnemyId, EnemyParts, Option<Assault>);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Saved<E = Vec<SavedEnemy>> {
    map: Area,
    players: Vec<(PlayerId, PlayerParts)>,
    enemies: E,
    projectiles: Vec<Projectile>,
    /// Those who stand for a crew.
    in_front: Vec<EnemyId>,
}

/// Written one at a time, so that a horde is never in memory twice.
struct Enemies<'a>(&'a Actors);

impl Serialize for Enemies<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.saved_enemies())
    }
}

impl From<Saved> for Actors {
    fn from(saved: Saved) -> Self {
        let mut actors = Self::new(saved.map);
        for (id, parts) in saved.players {
            actors.add_player(id, parts);
        }
        for (id, parts, assault) in saved.enemies {
            actors.add_enemy(id, parts);
            if let Some(assault) = assault {
                actors.attach(id, (assault,));
            }
        }
        for id in saved.in_front {
            actors.bring_to_front(id);
        }
        for projectile in saved.projectiles {
            actors.add_projectile(projectile);
        }
        actors
    }
}

impl Serialize for Actors {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.save(Enemies(self)).serialize(to)
    }
}

impl Clone for Actors {
    fn clone(&self) -> Self {
        self.save(self.saved_enemies().collect::<Vec<_>>()).into()
    }
}

impl fmt::Debug for Actors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.save(self.saved_enemies().collect::<Vec<_>>()).fmt(f)
    }
}
