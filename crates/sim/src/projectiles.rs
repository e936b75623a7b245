//! Shots, bolts and shells in flight. Each lives on its own, whatever becomes of its shooter.

use serde::{Deserialize, Serialize};
use skyholm_content::{Attack, DamageKind, Effect, Form, Residue, TokenClass};
use skyholm_core::terrain::Line;
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Hp, Metres, PlayerId, Speed, Tick, Ticks};
use skyholm_protocol::body::{Status, Windup, Zone};
use skyholm_protocol::event::{EventKind, Landing};
use skyholm_protocol::view::Telegraph;

use super::Turn;
use super::harm::Blow;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projectile {
    pub serial: AttackId,
    pub at: Cell,
    shooter: EnemyId,
    target: PlayerId,
    token: Option<TokenClass>,
    damage: Hp,
    kind: DamageKind,
    effects: Vec<Effect>,
    muzzle: Cell,
    /// The ends of its present straight stretch.
    from: Cell,
    aim: Cell,
    /// The cells still to cross, last first; or, for a shell, those that it will blast.
    cells: Vec<Cell>,
    course: Course,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Course {
    Level {
        speed: Speed,
        progress: Metres,
        tracks_until: Option<Tick>,
    },
    Arc {
        launched: Tick,
        lands: Tick,
        radius: Metres,
        flanking: u8,
    },
    /// What a burst has left on the ground.
    Residue {
        spilt: Tick,
        until: Tick,
    },
}

impl Projectile {
    /// A tracking bolt has no fixed cells to mark.
    pub fn telegraph(&self, now: Tick) -> Option<Telegraph> {
        let mut cells = self.cells.clone();
        let lands = match self.course {
            Course::Level { tracks_until: Some(_), .. } => return None,
            Course::Level { .. } => {
                cells.extend((self.at != self.muzzle).then_some(self.at));
                cells.reverse();
                now
            }
            Course::Arc { lands, .. } => lands,
            Course::Residue { spilt, .. } => {
                now + Ticks(
                    Ticks::SECOND.0
                        - 1
                        - (now.since(spilt).0 + Ticks::SECOND.0 - 1) % Ticks::SECOND.0,
                )
            }
        };
        Some(Telegraph {
            attack: self.serial,
            attacker: Some(self.shooter),
            from: self.aim.bearing(self.muzzle),
            target: self.target,
            token: self.token,
            cells,
            lands,
        })
    }

    pub fn zone(&self) -> Option<Zone> {
        let Course::Arc { lands, .. } = self.course else { return None };
        Some(Zone { centre: self.aim, cells: self.cells.clone(), lands })
    }

    pub fn is_residue(&self) -> bool {
        matches!(self.course, Course::Residue { .. })
    }

    fn of(shooter: EnemyId, muzzle: Cell, attack: &Attack, windup: Windup, course: Course) -> Self {
        Self {
            serial: windup.serial,
            at: muzzle,
            shooter,
            target: windup.target,
            token: windup.token,
            damage: attack.damage,
            kind: attack.kind,
            effects: attack.effects.clone(),
            muzzle,
            from: muzzle,
            aim: windup.aim,
            cells: Vec::new(),
            course,
        }
    }

    fn blow(&self, from: Cell) -> Blow<'_> {
        Blow {
            attack: Some(self.serial),
            effects: &self.effects,
            ..Blow::new(self.shooter.into(), from, self.damage, self.kind)
        }
    }
}

impl Turn<'_> {
    pub(super) fn launch(
        &mut self,
        shooter: EnemyId,
        muzzle: Cell,
        attack: &Attack,
        windup: Windup,
        marked: Vec<Cell>,
    ) {
        let level =
            |speed, tracks_until| Course::Level { speed, progress: Metres(0.0), tracks_until };
        let (course, mut cells) = match attack.form {
            Form::Shot { speed } => (level(speed, None), marked),
            Form::Bolt { speed, lifetime } => {
                let cells = self.sim.terrain.flight(muzzle, muzzle, windup.aim, 0).cells;
                (level(speed, Some(self.now + lifetime)), cells)
            }
            Form::Lob { flight, radius, flanking } => (
                Course::Arc { launched: self.now, lands: self.now + flight, radius, flanking },
                marked,
            ),
            _ => return,
        };
        cells.reverse();
        self.sim.actors.add_projectile(Projectile {
            cells,
            ..Projectile::of(shooter, muzzle, attack, windup, course)
        });
    }

    pub(super) fn spill(
        &mut self,
        id: EnemyId,
        at: Cell,
        attack: &Attack,
        windup: Windup,
        cells: Vec<Cell>,
    ) {
        let Some(Residue { lasts, damage }) = attack.leaves else { return };
        let course = Course::Residue { spilt: self.now, until: self.now + lasts };
        let residue = Projectile::of(id, at, attack, windup, course);
        self.sim.actors.add_projectile(Projectile {
            cells,
            damage,
            effects: Vec::new(),
            ..residue
        });
    }

    pub fn fly_projectiles(&mut self) {
        for mut projectile in self.sim.actors.take_projectiles() {
            let anyone_left = self.sim.actors.standing().next().is_some();
            match if anyone_left { self.fly(&mut projectile) } else { Some(Landing::Cleared) } {
                Some(how) => self.land(&projectile, how),
                None => self.sim.actors.add_projectile(projectile),
            }
        }
        if self.sim.actors.standing().next().is_none() {
            self.clear_projectiles(None);
        }
    }

    /// Those meant for one player, or all of them.
    pub(super) fn clear_projectiles(&mut self, meant_for: Option<PlayerId>) {
        for projectile in self.sim.actors.take_projectiles() {
            if meant_for.is_none_or(|player| player == projectile.target) {
                self.land(&projectile, Landing::Cleared);
            } else {
                self.sim.actors.add_projectile(projectile);
            }
        }
    }

    /// Moves it on by one tick, and says how it ended if it did.
    fn fly(&mut self, projectile: &mut Projectile) -> Option<Landing> {
        match projectile.course {
            Course::Arc { launched, lands, radius, flanking } => {
                let line = Line::both(projectile.muzzle, projectile.aim)[0];
                let flown =
                    self.now.since(launched).share_of(lands.since(launched).max(Ticks::ONE));
                projectile.at = line.at((line.steps() as f32 * flown) as i32);
                (self.now >= lands).then(|| self.burst(projectile, radius, flanking))
            }
            Course::Residue { spilt, until } => {
                if self.now > spilt && self.now.since(spilt).0.is_multiple_of(Ticks::SECOND.0) {
                    self.corrode(projectile);
                }
                (self.now >= until).then_some(Landing::Spent)
            }
            Course::Level { tracks_until: Some(until), .. } if self.now >= until => {
                Some(Landing::Spent)
            }
            Course::Level { speed, progress, tracks_until } => {
                if self.hits_player(projectile) {
                    return Some(Landing::Hit);
                }
                if tracks_until.is_some() {
                    self.steer(projectile);
                }
                let mut progress = Metres(progress.0 + speed.per_tick().0);
                let landing = self.fly_level(projectile, &mut progress);
                projectile.course = Course::Level { speed, progress, tracks_until };
                landing
            }
        }
    }

    fn fly_level(&mut self, projectile: &mut Projectile, progress: &mut Metres) -> Option<Landing> {
        while let Some(&next) = projectile.cells.last() {
            let length = projectile.at.distance(next);
            if *progress < length {
                return None;
            }
            progress.0 -= length.0;
            projectile.at = next;
            projectile.cells.pop();
            if self.hits_player(projectile) {
                return Some(Landing::Hit);
            }
        }
        let fell_short =
            projectile.from.steps(projectile.at) < projectile.from.steps(projectile.aim);
        if projectile.at.is_beside(projectile.aim) {
            self.dent_crate(projectile.aim, projectile.damage);
        }
        Some(if fell_short { Landing::Terrain } else { Landing::Spent })
    }

    fn burst(&mut self, shell: &Projectile, radius: Metres, flanking: u8) -> Landing {
        let is_hit = self.sim.actors.standing().any(|(_, body)| shell.cells.contains(&body.at));
        for centre in self.sim.terrain.barrage(shell.muzzle, shell.aim, radius, flanking) {
            // A crate may have broken since, and only the marked cells were warned of.
            let mut cells = self.sim.terrain.blast(centre, radius);
            cells.retain(|cell| shell.cells.contains(cell));
            self.blast(&cells, &shell.blow(centre), None);
        }
        if is_hit { Landing::Hit } else { Landing::Terrain }
    }

    fn corrode(&mut self, residue: &Projectile) {
        let standing =
            self.sim.actors.standing().filter(|(_, body)| residue.cells.contains(&body.at));
        for id in standing.map(|(id, _)| id).collect::<Vec<_>>() {
            self.strike(id.into(), &residue.blow(residue.at));
        }
    }

    /// The bolt follows the player; its shooter learns nothing by that.
    fn steer(&self, bolt: &mut Projectile) {
        let Some(target) = self.sim.actors.body(bolt.target) else { return };
        let can_follow = target.is_standing() && !target.statuses.has(Status::Cloaked, self.now);
        if can_follow && target.at != bolt.aim {
            (bolt.from, bolt.aim) = (bolt.at, target.at);
            bolt.cells = self.sim.terrain.flight(bolt.muzzle, bolt.at, target.at, 0).cells;
            bolt.cells.reverse();
        }
    }

    fn hits_player(&mut self, projectile: &Projectile) -> bool {
        let Projectile { at, from, aim, muzzle, .. } = *projectile;
        let victim = self.sim.actors.occupant(at).and_then(ActorId::player);
        let in_line = || at != muzzle && self.sim.terrain.is_in_line_of_fire(from, aim, at);
        let Some(victim) = victim.filter(|_| in_line()) else { return false };
        self.strike(victim.into(), &projectile.blow(from));

        true
    }

    fn land(&mut self, projectile: &Projectile, how: Landing) {
        let Projectile { shooter: id, serial: attack, at, .. } = *projectile;

        self.log.push(EventKind::Impact { id, attack, at, how });
    }
}
