//! The commands that take a player's beat, each checked before it is asked for.

use skyholm_core::terrain::Surface;
use skyholm_core::{Facing, PlayerId};
use skyholm_protocol::body::Stance;
use skyholm_protocol::command::{Command, Refusal};
use skyholm_seats::{Choice, Wish};

use super::situation::Situation;
use crate::tui::session::Session;

/// What a key asks of the session, in order. A refusal is a sentence, and costs no time.
pub type Answer = Result<Vec<(PlayerId, Wish)>, String>;

pub fn command(situation: Situation<'_>, command: Command) -> Answer {
    situation.check(command).map_err(|refusal| situation.explain(command, refusal))?;
    Ok(vec![(situation.me.id, Wish::Choose(Choice::Act(command)))])
}

/// Walking into an enemy or a crate strikes it.
pub fn bump(situation: Situation<'_>, facing: Facing) -> Command {
    let (view, to) = (situation.view(), situation.me.at.step(facing));
    let solid = view.enemy_at(to).is_some() || view.terrain.tile(to).surface == Surface::Crate;
    let blow = Command::Melee(facing);
    if solid && situation.check(blow).is_ok() { blow } else { Command::Step(facing) }
}

pub fn change_stance(situation: Situation<'_>) -> Answer {
    let other = match situation.me.stance {
        Stance::Upright => Stance::Sneaking,
        Stance::Sneaking => Stance::Upright,
    };
    command(situation, Command::Stance(other))
}

pub fn revive_or_use_beacon(situation: Situation<'_>) -> Answer {
    let explain = |why| situation.explain(Command::UseBeacon, why);
    command(situation, situation.usable().map_err(explain)?)
}

pub fn mount(situation: Situation<'_>) -> Answer {
    let none = || situation.explain(Command::Wait, Refusal::NoVehicle);
    command(situation, Command::Mount(situation.vehicle_in_reach().ok_or_else(none)?.id))
}

/// Turning to face a wall is allowed, but pressing on against it would only waste the beat.
pub fn steer(situation: Situation<'_>, way: Facing) -> Answer {
    let (terrain, ahead) = (&situation.view().terrain, situation.me.at.step(way));
    let faces_it = situation.driven().is_some_and(|vehicle| vehicle.facing == way);
    if faces_it && !terrain.roads().joins(situation.me.at, ahead) {
        let obstacle = match terrain.tile(ahead).surface {
            Surface::Sky => "open sky",
            Surface::Rock => "rock",
            Surface::Crate => "a crate",
            Surface::Cover => "low cover",
            Surface::Stairs => "stairs",
            _ if terrain.level(ahead) != terrain.level(situation.me.at) => "a ledge",
            _ => "a corner",
        };
        return Err(format!("No vehicle crosses {obstacle}. Turn, or get out ({{get_out}})."));
    }
    command(situation, Command::Step(way))
}

/// Undoes the last choice that was made at this keyboard on this beat.
pub fn take_back(session: &Session) -> Answer {
    let last = session.last_to_choose().ok_or("Nobody has chosen yet on this beat.")?;
    Ok(vec![(last, Wish::TakeBack)])
}

pub fn change_gun(situation: Situation<'_>) -> Answer {
    let (me, content) = (situation.me, situation.content());
    let guns: Vec<_> = me.kits(content).map(|kit| &kit.gun.name).collect();
    if guns.len() == 1 {
        return Err("You have no other gun. Upgrades and bosses give them.".to_owned());
    }
    let held = guns.iter().position(|name| **name == me.kit(content).gun.name).unwrap_or(0);
    command(situation, Command::Wield(((held + 1) % guns.len()) as u8))
}
