//! How far a player is seen and heard. The world goes by these, and so do the screen's previews.

use skyholm_content::{AbilityForm, Content, Kind, Kit, Rules, Stat};
use skyholm_core::{Cell, Facing, Metres};
use skyholm_protocol::body::{PlayerBody, Posture, Stance};
use skyholm_protocol::command::Command;
use skyholm_protocol::percept::Sound;
use skyholm_protocol::view::SeenEnemy;

/// An enemy's eyes.
#[derive(Clone, Copy)]
pub struct VisionCone<'a> {
    pub kind: &'a Kind,
    pub at: Cell,
    pub facing: Facing,
    pub posture: Posture,
}

impl<'a> VisionCone<'a> {
    pub fn of(content: &'a Content, enemy: &SeenEnemy) -> Self {
        let &SeenEnemy { kind, at, facing, posture, .. } = enemy;
        Self { kind: &content[kind], at, facing, posture }
    }

    /// Whichever way it faced.
    #[inline]
    pub fn range(self, rules: &Rules, stance: Stance) -> Metres {
        match (self.posture, stance) {
            (Posture::Asleep, Stance::Upright) => Metres(1.5 * Metres::CELL.0),
            (Posture::Asleep, Stance::Sneaking) => Metres(0.0),
            (_, Stance::Upright) => self.kind.sight(rules),
            (_, Stance::Sneaking) => {
                Metres(self.kind.sight(rules).0 * rules.stealth.sneak.seen_from.0)
            }
        }
    }

    /// Whether it would see a player on `cell`, if nothing stood between.
    #[inline]
    pub fn holds(self, rules: &Rules, cell: Cell, stance: Stance) -> bool {
        self.at.distance(cell) <= self.range(rules, stance)
            && match stance {
                Stance::Upright => rules.perception.is_in_view(self.at, self.facing, cell),
                Stance::Sneaking => self.facing.cone_holds(rules.perception.cone, self.at, cell),
            }
    }
}

/// How far a player's sound carries. Nothing stops it.
pub fn earshot(rules: &Rules, kit: Kit<'_>, stance: Stance, sound: Sound) -> Metres {
    let hearing = &rules.perception.hearing;
    let loudness = match sound {
        Sound::Step if stance == Stance::Sneaking => rules.stealth.sneak.noise,
        Sound::Step | Sound::Blow => hearing.step,
        Sound::Gunfire => hearing.shot,
        Sound::Ability => hearing.ability,
        Sound::Engine => rules.vehicles.engine,
    };
    Metres(loudness.0 / kit.factor(Stat::Quiet))
}

/// How far the gun in their hands carries.
pub fn gun_noise(rules: &Rules, kit: Kit<'_>) -> Metres {
    Metres(kit.gun.noise.unwrap_or(rules.perception.hearing.shot).0 / kit.factor(Stat::Quiet))
}

/// A cloak makes none, or it would hide nobody.
pub fn sound_of(form: AbilityForm) -> Option<Sound> {
    match form {
        AbilityForm::Cloak { .. } => None,
        AbilityForm::Shot { .. } => Some(Sound::Gunfire),
        _ => Some(Sound::Ability),
    }
}

/// How far from the player this command would be heard.
pub fn noise(content: &Content, me: &PlayerBody, command: Command) -> Metres {
    let kit = me.kit(content);
    let sound = match command {
        Command::Step(_) if me.seat.is_some() => Some(Sound::Engine),
        Command::Step(_) => Some(Sound::Step),
        Command::Melee(_) | Command::Mount(_) | Command::RideAlong(_) => Some(Sound::Blow),
        Command::Fire(_) => match me.mounted_gun(content) {
            Some(gun) => sound_of(gun.form),
            None => return gun_noise(&content.rules, kit),
        },
        Command::Dash(_) => Some(Sound::Ability),
        Command::Use(slot, _) => kit.ability(slot).and_then(|ability| sound_of(ability.form)),
        _ => None,
    };
    sound.map_or(Metres(0.0), |sound| earshot(&content.rules, kit, me.stance, sound))
}
