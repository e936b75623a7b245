//! Reads the commands that change the world. Their words may come in any order, and what is left
//! out is the watched enemy, the picked player or the marked cell.

use skyholm_content::{DamageKind, Edit, Effect, EnemySpec};
use skyholm_core::{ActorId, Cell, Facing, Hp, PlayerId, Ticks};
use skyholm_protocol::command::Intervention;
use skyholm_protocol::snapshot::Snapshot;
use strum::VariantArray;

use super::state::Inspector;

/// A command's words, by what they are.
#[derive(Default)]
pub struct Words<'a> {
    actors: Vec<ActorId>,
    numbers: Vec<f64>,
    names: Vec<&'a str>,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut words = Self::default();
        for word in text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()) {
            match (word.parse(), word.parse()) {
                (Ok(actor), _) => words.actors.push(actor),
                (_, Ok(number)) => words.numbers.push(number),
                _ => words.names.push(word),
            }
        }
        words
    }

    fn seconds(&self) -> Result<Ticks, String> {
        self.numbers.first().copied().unwrap_or(2.0).try_into()
    }

    pub fn last_player(&self) -> Option<PlayerId> {
        self.actors.iter().rev().find_map(|actor| actor.player())
    }
}

/// What a command that changes the world comes to.
pub fn intervention(
    inspector: &Inspector,
    name: &str,
    words: &Words<'_>,
    usage: String,
) -> Result<Intervention, String> {
    let watched = inspector.frame().watched.map(ActorId::from);
    let who =
        || present(inspector, words.actors.first().copied().or(watched).ok_or("Name an actor.")?);
    let player = || present(inspector, words.last_player().unwrap_or(inspector.player).into());
    let edit = Intervention::World;
    Ok(match (name, &words.names[..]) {
        ("spawn", [_, ..]) => edit(spawn(inspector, &words.names.join(" "), words)?),
        ("move", []) => edit(Edit::Place { who: who()?, at: free_cell(inspector, words, false)? }),
        ("stun", []) => edit(Edit::Afflict { who: who()?, effect: Effect::Stun(words.seconds()?) }),
        ("root", []) => edit(Edit::Afflict { who: who()?, effect: Effect::Root(words.seconds()?) }),
        ("taunt", []) => {
            let enemy = words
                .actors
                .iter()
                .chain(&watched)
                .find_map(|actor| actor.enemy())
                .ok_or(&usage)?;
            present(inspector, enemy.into())?;
            let deed = skyholm_content::Action::Taunt { enemy, seconds: words.seconds()? };
            Intervention::Player(player()?.player().ok_or(usage)?, deed)
        }
        ("damage", [] | [_]) => {
            let amount = Hp::try_from(*words.numbers.first().ok_or(&usage)?)
                .map_err(|error| error.to_string())?;
            let kind =
                words.names.first().map_or(Some(DamageKind::Bullet), |word| damage_kind(word));
            let kind = kind.ok_or("The kinds of damage include bullet, laser, melee and fire.")?;
            match who()? {
                ActorId::Enemy(enemy) => Intervention::Player(
                    player()?.player().ok_or(usage)?,
                    skyholm_content::Action::Hit { enemy, amount, kind },
                ),
                who @ ActorId::Player(_) => edit(Edit::Hurt { who, amount, kind }),
            }
        }
        _ => return Err(usage),
    })
}

/// It faces the picked player.
fn spawn(inspector: &Inspector, name: &str, words: &Words<'_>) -> Result<Edit, String> {
    let frame = inspector.frame();
    let kind = &frame.content[frame.content.kind_named(name)?];
    let at = free_cell(inspector, words, kind.flies)?;
    let player = frame.snapshot.players.iter().find(|body| body.id == inspector.player);
    let facing = player.and_then(|body| at.bearing(body.at)).unwrap_or(Facing::East);
    Ok(Edit::Spawn(EnemySpec { kind: kind.name.clone(), at, facing, ..EnemySpec::default() }))
}

pub fn present(inspector: &Inspector, id: ActorId) -> Result<ActorId, String> {
    let is_there = inspector.frame().snapshot.cell_of(id).is_some();
    is_there.then_some(id).ok_or(format!("{id} is not there on this tick."))
}

fn free_cell(inspector: &Inspector, words: &Words<'_>, flies: bool) -> Result<Cell, String> {
    let at = match words.numbers[..] {
        [x, y] => Cell::from((x as i16, y as i16)),
        [] => inspector.mark.ok_or("Mark a cell first, with x or a click, or give X and Y.")?,
        _ => return Err("A cell is two numbers, X and Y.".to_owned()),
    };
    let world: &Snapshot = &inspector.frame().snapshot;
    if !(world.terrain.is_walkable(at) || (flies && world.terrain.is_airspace(at))) {
        return Err(format!("Nobody can stand at {at}: it is {}.", world.terrain.tile(at).surface));
    }
    let occupant = world.occupants().find(|(cell, _)| *cell == at);
    occupant.map_or(Ok(at), |(_, id)| Err(format!("{id} stands at {at}.")))
}

fn damage_kind(word: &str) -> Option<DamageKind> {
    DamageKind::VARIANTS.iter().copied().find(|kind| kind.word() == word.to_lowercase())
}
