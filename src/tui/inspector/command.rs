//! The command line. A command's words may come in any order, and what is left out is the watched
//! enemy, the picked player or the marked cell.

use std::path::Path;

use serde::de::DeserializeOwned;
use skyholm_content::{Action as Deed, DamageKind, Edit, Effect, EnemySpec, InputError};
use skyholm_core::{ActorId, Cell, Facing, Hp, PlayerId, Tick, Ticks, closest};
use skyholm_game::Game;
use skyholm_lab as lab;
use skyholm_lab::Breakpoint;
use skyholm_protocol::command::Intervention;
use skyholm_protocol::snapshot::Snapshot;
use skyholm_seats::Seats;

use super::{Action, Answer, Inspector, Page};
use crate::built_in::built_in;

/// Each name, and how it is used.
pub const COMMANDS: [(&str, &str); 20] = [
    ("go", "go TICK, or go 12.3s"),
    ("enemy", "enemy E7"),
    ("player", "player P2"),
    ("filter", "filter [WORD…]: an id, kind, squad, target, behaviour, reason, or gone"),
    ("sort", "sort interest, id, kind, target, score, reason, age or doing"),
    ("layer", "layer NAME"),
    ("break", "break WORD…: an event, an id, a reason, switch, or FIELD=VALUE"),
    ("clear", "clear [WORD…]: one breakpoint, or all"),
    ("spawn", "spawn KIND [X Y]"),
    ("damage", "damage [WHO] AMOUNT [KIND] [P2]"),
    ("stun", "stun [WHO] [SECONDS]"),
    ("root", "root [WHO] [SECONDS]"),
    ("taunt", "taunt [E7] [SECONDS] [P2]"),
    ("move", "move [WHO] [X Y]"),
    ("supply", "supply [P2]: the damage that `why not` asks for"),
    ("bots", "bots: they play instead of the recorded commands"),
    ("set", "set PATH=VALUE"),
    ("scenario", "scenario FILE"),
    ("write", "write FILE"),
    ("quit", "quit"),
];

/// A command's words, by what they are.
#[derive(Default)]
struct Words<'a> {
    actors: Vec<ActorId>,
    numbers: Vec<f64>,
    names: Vec<&'a str>,
}

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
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

    fn last_player(&self) -> Option<PlayerId> {
        self.actors.iter().rev().find_map(|actor| actor.player())
    }
}

fn named<T: DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(word.to_lowercase().into()).ok()
}

impl Inspector {
    pub(super) fn obey(&mut self, line: &str) -> Answer {
        let (name, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let Some((_, usage)) = COMMANDS.iter().find(|(known, _)| *known == name) else {
            return match closest(name, COMMANDS.map(|(name, _)| name)) {
                _ if name.is_empty() => Ok(()),
                _ if name == "q" => self.perform(Action::Close),
                Some(meant) => {
                    Err(format!("There is no command `{name}`; did you mean `{meant}`?"))
                }
                None => Err(format!("The commands are {}.", COMMANDS.map(|command| command.0).join(", "))),
            };
        };
        let (rest, usage) = (rest.trim(), format!("Use: {usage}"));
        match name {
            "go" => self.go_to(tick_named(rest).ok_or(usage)?),
            "enemy" => {
                let id = rest.parse().or_else(|_| format!("E{rest}").parse()).or(Err(usage))?;
                self.reel().lives().get(&id).ok_or(format!("There is no {id} in this run."))?;
                self.watch(id);
            }
            "player" => {
                self.player =
                    self.present(rest.parse().or(Err(usage.clone()))?)?.player().ok_or(usage)?;
            }
            "filter" => self.filter(rest),
            "sort" => self.roster.sort_by(named(rest).ok_or(usage)?),
            "layer" => {
                return self.perform(Action::Toggle(named(rest).ok_or("m lists the layers.")?));
            }
            "break" => self.set_breakpoint(rest.parse().or(Err(usage))?),
            "clear" => self.breakpoints.retain(|breakpoint| !rest.is_empty() && breakpoint.to_string() != rest),
            "set" => return self.tuner.set(rest).and_then(|()| self.take_up_edits()),
            "scenario" | "write" if rest.is_empty() => return Err(usage),
            "scenario" => return self.save(Path::new(rest), Self::write_set_up),
            "write" => return self.save(Path::new(rest), Self::write_trace),
            "bots" => return self.hand_to_bots(),
            "supply" => return self.supply(Words::of(rest).last_player().unwrap_or(self.player)),
            "quit" => return self.perform(Action::Close),
            _ => return self.intervene(name, &Words::of(rest), usage),
        }
        Ok(())
    }

    fn filter(&mut self, words: &str) {
        self.roster.words = words.split_whitespace().map(str::to_lowercase).collect();
        let listed: Vec<_> = self.rows().iter().map(|row| row.id).collect();
        if let Some(first) =
            listed.first().filter(|_| !listed.iter().any(|id| Some(*id) == self.frame().watched))
        {
            self.watch(*first);
        }
        self.turn_to(Page::Enemies);
    }

    fn set_breakpoint(&mut self, breakpoint: Breakpoint) {
        let (one, reel) = (std::slice::from_ref(&breakpoint), self.reel());
        let next = Breakpoint::hits(one, reel, self.tick() + Ticks::ONE..=reel.last()).next();
        self.say(match next.map(|hit| hit.tick) {
            Some(tick) => {
                format!("`{breakpoint}` is next hit at {tick}. Play stops there, and c goes there.")
            }
            None => format!("`{breakpoint}` is set, but nothing ahead matches it. C looks back."),
        });
        self.breakpoints.retain(|other| *other != breakpoint);
        self.breakpoints.push(breakpoint);
    }

    fn save(
        &mut self,
        path: &Path,
        write: fn(&mut Self, &Path) -> Result<(), InputError>,
    ) -> Answer {
        if path.exists() || path == Path::new("-") {
            return Err(format!("{} is taken. Give another name.", path.display()));
        }
        write(self, path).map_err(|error| error.to_string())?;
        self.say(format!("Saved to {}.", path.display()));
        Ok(())
    }

    fn write_set_up(&mut self, path: &Path) -> Result<(), InputError> {
        // On the first tick, the set-up is the run's own.
        let is_at_start = self.tick() == self.reel().first();
        let tick = if is_at_start { self.tick() } else { self.tick() + Ticks::ONE };
        lab::save_set_up(&mut self.recording, tick, path, &built_in().content()?)
    }

    fn write_trace(&mut self, path: &Path) -> Result<(), InputError> {
        self.recording.load_through(Tick::NEVER);
        self.recording.write(path)
    }

    fn hand_to_bots(&mut self) -> Answer {
        self.branch(self.tick() + Ticks::ONE, |game, plan| {
            plan.bots = Some((game.now(), Seats::new(&game.players(), 0)));
            Ok(())
        })?;
        self.say("Bots play from here.");
        Ok(())
    }

    fn supply(&mut self, player: PlayerId) -> Answer {
        let remedy = lab::remedy(self.frame(), player);
        let remedy = remedy
            .ok_or(format!("Damage alone would not turn it to {player}: see the `why` page."))?;
        self.branch(self.tick() + Ticks::ONE, |_, plan| {
            remedy.steps.into_iter().for_each(|(tick, step)| plan.add(tick, step));
            plan.until = plan.until.max(remedy.by + Ticks::ONE);
            Ok(())
        })?;
        self.go_to(remedy.by);
        Ok(())
    }

    fn intervene(&mut self, name: &str, words: &Words<'_>, usage: String) -> Answer {
        let watched = self.frame().watched.map(ActorId::from);
        let who =
            || self.present(words.actors.first().copied().or(watched).ok_or("Name an actor.")?);
        let player = || self.present(words.last_player().unwrap_or(self.player).into());
        let edit = Intervention::World;
        let intervention = match (name, &words.names[..]) {
            ("spawn", [_, ..]) => edit(self.spawn(&words.names.join(" "), words)?),
            ("move", []) => edit(Edit::Place { who: who()?, at: self.free_cell(words, false)? }),
            ("stun", []) => {
                edit(Edit::Afflict { who: who()?, effect: Effect::Stun(words.seconds()?) })
            }
            ("root", []) => {
                edit(Edit::Afflict { who: who()?, effect: Effect::Root(words.seconds()?) })
            }
            ("taunt", []) => {
                let enemy =
                    words.actors.iter().chain(&watched).find_map(|actor| actor.enemy()).ok_or(&usage)?;
                self.present(enemy.into())?;
                let deed = Deed::Taunt { enemy, seconds: words.seconds()? };
                Intervention::Player(player()?.player().ok_or(usage)?, deed)
            }
            ("damage", [] | [_]) => {
                let amount = Hp::try_from(*words.numbers.first().ok_or(&usage)?)?;
                let kind = words.names.first().map_or(Some(DamageKind::Bullet), |word| named(word));
                let kind =
                    kind.ok_or("The kinds of damage include bullet, laser, melee and fire.")?;
                match who()? {
                    ActorId::Enemy(enemy) => Intervention::Player(
                        player()?.player().ok_or(usage)?,
                        Deed::Hit { enemy, amount, kind },
                    ),
                    who @ ActorId::Player(_) => edit(Edit::Hurt { who, amount, kind }),
                }
            }
            _ => return Err(usage),
        };
        self.branch(self.tick() + Ticks::ONE, |game, plan| {
            check_doer(game, &intervention)?;
            plan.add(game.now(), intervention);
            Ok(())
        })?;
        self.say("Done, and the rest is played again. u undoes it.");
        Ok(())
    }

    /// It faces the picked player.
    fn spawn(&self, name: &str, words: &Words<'_>) -> Result<Edit, String> {
        let frame = self.frame();
        let kind = &frame.content[frame.content.kind_named(name)?];
        let at = self.free_cell(words, kind.flies)?;
        let player = frame.snapshot.players.iter().find(|body| body.id == self.player);
        let facing = player.and_then(|body| at.bearing(body.at)).unwrap_or(Facing::East);
        Ok(Edit::Spawn(EnemySpec { kind: kind.name.clone(), at, facing, ..EnemySpec::default() }))
    }

    fn present(&self, id: ActorId) -> Result<ActorId, String> {
        let is_there = self.frame().snapshot.cell_of(id).is_some();
        is_there.then_some(id).ok_or(format!("{id} is not there on this tick."))
    }

    fn free_cell(&self, words: &Words<'_>, flies: bool) -> Result<Cell, String> {
        let at = match words.numbers[..] {
            [x, y] => Cell::from((x as i16, y as i16)),
            [] => self.mark.ok_or("Mark a cell first, with x or a click, or give X and Y.")?,
            _ => return Err("A cell is two numbers, X and Y.".to_owned()),
        };
        let world: &Snapshot = &self.frame().snapshot;
        if !(world.terrain.is_walkable(at) || (flies && world.terrain.is_airspace(at))) {
            return Err(format!(
                "Nobody can stand at {at}: it is {}.",
                world.terrain.tile(at).surface
            ));
        }
        let occupant = world.occupants().find(|(cell, _)| *cell == at);
        occupant.map_or(Ok(at), |(_, id)| Err(format!("{id} stands at {at}.")))
    }
}

/// The game would let a downed player's deed pass in silence.
fn check_doer(game: &Game, intervention: &Intervention) -> Answer {
    let Intervention::Player(id, _) = intervention else { return Ok(()) };
    let is_standing = game.players().iter().any(|body| body.id == *id && body.is_standing());
    is_standing.then_some(()).ok_or(format!("{id} is down. p picks another player."))
}

fn tick_named(text: &str) -> Option<Tick> {
    match text.strip_suffix('s').or(Some(text).filter(|text| text.contains('.'))) {
        Some(seconds) => {
            Ticks::try_from(seconds.trim().parse::<f64>().ok()?).ok().map(|span| Tick(span.0))
        }
        None => text.parse().ok().map(Tick),
    }
}
