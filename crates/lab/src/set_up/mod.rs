//! Writes a moment of a run out as a scenario: who stands where, whom they are after, and what is
//! done next. Wounds, cooldowns, seats and memories are not carried over.

mod switches;

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use skyholm_content::{Action, Content, Edit, InputError, Object, Parameters, Source, VehicleSpec};
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Tick, Ticks};
use skyholm_game::Game;
use skyholm_protocol::body::{PlayerBody, Stance, Status};
use skyholm_protocol::command::{Command, Input, Intervention};
use skyholm_protocol::decision::Reason;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};
use skyholm_protocol::vehicle::{Attitude, Vehicle};

use self::switches::Offered;
use super::{Plan, Recording, ScenarioTest};

const LONGEST: Ticks = Ticks(300);

/// The set-up with `tick` about to be played. It never replaces a file.
pub fn save_set_up(
    recording: &mut Recording,
    tick: Tick,
    path: &Path,
    built_in: &Content,
) -> Result<Offered, InputError> {
    recording.load_through(tick + LONGEST);
    let (_, game, plan) = recording.split(tick).map_err(|why| InputError::new(path, why))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let world = game.inspect();
    let writer = || Writer { game: &game, world: &world, plan: &plan, taken: BTreeSet::new() };
    let mut switches = writer().switches(recording.timeline.end());
    let draft = writer().scenario(&name, built_in, &switches);
    let rehearsal = ScenarioTest::load(Source::of_bytes(path, draft.as_bytes())?, built_in, &[])?;
    let mut commented_out = 0;
    if !switches.is_empty() {
        for (switch, verdict) in
            switches.iter_mut().zip(rehearsal.play(game.seed(), None)?.verdicts)
        {
            if verdict.failure.is_some() {
                switch.insert_str(0, "// In the run, but not here: ");
                commented_out += 1;
            }
        }
    }
    let text = writer().scenario(&name, built_in, &switches);
    std::fs::File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| InputError::unwritable(path, &error))?;
    Ok(Offered { expected: switches.len() - commented_out, commented_out })
}

fn ron(value: &impl Serialize) -> String {
    let one_line = PrettyConfig::new().compact_arrays(true).compact_structs(true);
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES);
    options.to_string_pretty(value, one_line).unwrap_or_default()
}

/// A field that holds a list, an entry to a line. Nothing if the list is empty.
fn list(name: &str, indent: usize, entries: &[String]) -> String {
    if entries.is_empty() {
        return String::new();
    }
    let pad = " ".repeat(indent);
    let lines =
        entries.iter().fold(String::new(), |all, entry| all + &format!("{pad}    {entry},\n"));
    format!("{name}[\n{lines}{pad}]")
}

struct Writer<'a> {
    game: &'a Game,
    world: &'a Snapshot,
    plan: &'a Plan,
    taken: BTreeSet<Cell>,
}

impl Writer<'_> {
    fn scenario(&mut self, name: &str, built_in: &Content, expect: &[String]) -> String {
        let (game, world, content) = (self.game, self.world, self.game.content());
        let players: Vec<_> = world.players.iter().map(|player| self.player(player)).collect();
        let enemies: Vec<_> = world.enemies.iter().map(|enemy| self.enemy(enemy)).collect();
        let edits = self.coming().filter_map(|(time, intervention)| match intervention {
            Intervention::World(edit) => {
                Some(format!("({time:.1}, {})", ron(&self.renumbered_edit(edit)?)))
            }
            _ => None,
        });
        let park = |&Vehicle { model, at, facing, attitude, .. }| {
            ron(&VehicleSpec {
                kind: content.model(model).name.clone(),
                at,
                facing,
                flipped: attitude == Attitude::Flipped,
            })
        };
        let own_kinds =
            content.kinds().iter().filter(|kind| built_in.kind_named(&kind.name).is_err());
        let changes = Parameters::of(built_in).changes_to(&Parameters::of(content));
        let fields = [
            format!("name: {}", ron(&name)),
            format!(
                "about: \"Set up from {} of a run on {}.\"",
                game.now(),
                game.stage_title().1.replace(['"', '\\'], "")
            ),
            list("map: Rows(", 4, &self.rows()) + ")",
            format!("seconds: {:.1}", self.span().seconds()),
            format!("seed: {}", game.seed().0),
            format!("difficulty: {:?}", game.difficulty()),
            format!("director: {}", game.admits()),
            list("players: ", 4, &players),
            list("enemies: ", 4, &enemies),
            list("vehicles: ", 4, &world.vehicles.iter().map(park).collect::<Vec<_>>()),
            list("script: ", 4, &edits.collect::<Vec<_>>()),
            list("kinds: ", 4, &own_kinds.map(ron).collect::<Vec<_>>()),
            list(
                "set: ",
                4,
                &changes.iter().map(|change| ron(&change.as_str())).collect::<Vec<_>>(),
            ),
            if expect.is_empty() { "expect: []".to_owned() } else { list("expect: ", 4, expect) },
        ];
        let mut text = "(\n".to_owned();
        for field in fields.iter().filter(|field| !field.is_empty()) {
            let _ = writeln!(text, "    {field},");
        }
        text + ")\n"
    }

    fn span(&self) -> Ticks {
        self.plan.until.since(self.game.now()).clamp(Ticks::SECOND * 10, LONGEST)
    }

    fn rows(&self) -> Vec<String> {
        let terrain = &self.world.terrain;
        let row = |(row, y): (&String, i32)| {
            let glyph = |(glyph, x)| match (Cell::new(x, y), terrain.level(Cell::new(x, y)).0) {
                (cell, _) if !terrain.broken_crates().contains(&cell) => glyph,
                (_, 0) => '.',
                (_, level) => char::from(b'0' + level),
            };
            ron(&row.chars().zip(0..).map(glyph).collect::<String>().as_str())
        };
        terrain.rows().iter().zip(0..).map(row).collect()
    }

    /// The nearest cell that a scenario may place someone on. The perched and the downed need one.
    fn footing(&mut self, at: Cell, flies: bool) -> Cell {
        let terrain = &self.world.terrain;
        let is_free =
            |cell: &Cell| (flies || terrain.is_walkable(*cell)) && !self.taken.contains(cell);
        let near =
            (0..8).flat_map(|steps| at.surroundings(steps).cells()).find(is_free).unwrap_or(at);
        self.taken.insert(near);
        near
    }

    fn player(&mut self, body: &PlayerBody) -> String {
        let mut fields = vec![
            format!("at: {}", self.footing(body.at, false)),
            format!("facing: {:?}", body.facing),
            format!("class: {}", ron(&&*body.class)),
        ];
        let content = self.game.content();
        let upgrades = body.upgrades.iter().filter_map(|name| content.upgrade_named(name).ok());
        let earned: f32 = upgrades.map(|upgrade| upgrade.power.0).sum();
        let names: Vec<_> = body.upgrades.iter().map(|name| ron(&&**name)).collect();
        let optional = [
            (self.game.is_invulnerable(body.id.into()), "invulnerable: true".to_owned()),
            (body.power.0 > earned, format!("power: {:.1}", body.power.0 - earned)),
            (!names.is_empty(), format!("upgrades: [{}]", names.join(", "))),
        ];
        fields.extend(optional.into_iter().filter(|field| field.0).map(|field| field.1));
        let steps = self
            .script(body)
            .into_iter()
            .map(|(time, action)| format!("({time:.1}, {})", ron(&action)));
        fields.extend(
            Some(list("script: ", 8, &steps.collect::<Vec<_>>()))
                .filter(|script| !script.is_empty()),
        );
        format!("({})", fields.join(", "))
    }

    /// A moment's script gives a hunter its target again, unless that is its first choice and in sight.
    fn script(&self, body: &PlayerBody) -> Vec<(f64, Action)> {
        let needs_telling = |EnemyView { mind, .. }: &&EnemyView| {
            let is_first =
                mind.last_switch.as_ref().is_some_and(|(_, switch)| switch.reason == Reason::First);
            let is_seen =
                mind.beliefs.iter().any(|belief| belief.player == body.id && belief.in_sight);
            mind.target == Some(body.id) && !(is_first && is_seen)
        };
        let hunters = self.world.enemies.iter().filter(needs_telling);
        let named =
            hunters.map(|hunter| Action::Script { enemy: hunter.body.id, seconds: Ticks::ONE });
        let opening =
            named.chain((!body.is_standing()).then_some(Action::Down)).map(|action| (0.0, action));
        let scripted = self.coming().filter_map(|(time, intervention)| match intervention {
            Intervention::Player(id, action) if *id == body.id => Some((time, *action)),
            _ => None,
        });
        let commanded = self.inputs().filter_map(|(time, input)| {
            Some((time, as_action(input.commands.iter().find(|command| command.0 == body.id)?.1)?))
        });
        let all = opening.chain(scripted).chain(commanded);
        let mut steps: Vec<_> =
            all.filter_map(|(time, action)| Some((time, self.renumbered(action)?))).collect();
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        steps
    }

    fn enemy(&mut self, EnemyView { body, mind }: &EnemyView) -> String {
        let kind = &self.game.content()[body.kind];
        let mut fields = vec![
            format!("kind: {}", ron(&&*kind.name)),
            format!("at: {}", self.footing(body.at, kind.flies)),
            format!("facing: {:?}", body.facing),
            format!("squad: {}", body.squad.0),
        ];
        let flags = [
            ("invulnerable", self.game.is_invulnerable(body.id.into())),
            ("rooted", body.statuses.has(Status::Rooted, self.game.now() + LONGEST)),
            ("garrison", mind.on_guard),
        ];
        fields.extend(flags.iter().filter(|flag| flag.1).map(|flag| format!("{}: true", flag.0)));
        fields.extend(
            mind.domain.map(|domain| format!("domain: (from: {}, to: {})", domain.from, domain.to)),
        );
        format!("({})", fields.join(", "))
    }

    /// Each with its time in the scenario.
    fn inputs(&self) -> impl Iterator<Item = (f64, &Input)> {
        let now = self.game.now();
        self.plan
            .inputs
            .range(now..now + self.span())
            .map(move |(tick, input)| (tick.since(now).seconds(), input))
    }

    fn coming(&self) -> impl Iterator<Item = (f64, &Intervention)> {
        self.inputs().flat_map(|(time, input)| {
            input.interventions.iter().map(move |intervention| (time, intervention))
        })
    }

    /// A scenario counts its actors from 1. `None` for one who is not in it from the start.
    fn id(&self, id: ActorId) -> Option<ActorId> {
        let (players, enemies) = (&self.world.players, &self.world.enemies);
        Some(match id {
            ActorId::Player(id) => {
                PlayerId(players.iter().position(|player| player.id == id)? as u32 + 1).into()
            }
            ActorId::Enemy(id) => {
                EnemyId(enemies.iter().position(|enemy| enemy.body.id == id)? as u32 + 1).into()
            }
        })
    }

    fn renumbered(&self, mut action: Action) -> Option<Action> {
        match action.object() {
            Some(Object::Enemy(id)) => *id = self.id((*id).into())?.enemy()?,
            Some(Object::Player(id)) => *id = self.id((*id).into())?.player()?,
            Some(Object::Vehicle(id)) => {
                id.0 = self.world.vehicles.iter().position(|vehicle| vehicle.id == *id)? as u32 + 1;
            }
            None => {}
        }
        Some(action)
    }

    fn renumbered_edit(&self, edit: &Edit) -> Option<Edit> {
        let mut edit = edit.clone();
        if let Edit::Place { who, .. } | Edit::Afflict { who, .. } | Edit::Hurt { who, .. } =
            &mut edit
        {
            *who = self.id(*who)?;
        }
        Some(edit)
    }
}

fn as_action(command: Command) -> Option<Action> {
    Some(match command {
        Command::Stance(Stance::Sneaking) => Action::Sneak,
        Command::Stance(Stance::Upright) => Action::Stand,
        Command::Decoy(at) => Action::Decoy { at },
        Command::Wield(place) => Action::Wield(place),
        Command::Mount(vehicle) | Command::RideAlong(vehicle) => Action::Mount { vehicle },
        Command::Dismount => Action::Dismount,
        Command::Wait => return None,
        Command::Step(facing) => Action::Step(facing),
        Command::Fire(at) => Action::Fire { at },
        Command::Melee(facing) => Action::Melee(facing),
        Command::Reload => Action::Reload,
        Command::Dash(facing) => Action::Dash(facing),
        Command::Brace => Action::Brace,
        Command::Use(ability, at) => Action::Use { ability, at: Some(at) },
        Command::Choose(place) => Action::Choose(place),
        Command::Revive(player) => Action::Revive { player },
        Command::UseBeacon | Command::TakeRoute(_) => Action::UseBeacon,
    })
}
