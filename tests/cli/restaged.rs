//! The catalogue's cases hold with the map mirrored, and with every kind that fits the row's role.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use rayon::prelude::*;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Deserialize;
use serde_json::{Value, json};
use skyholm_content::{
    Attack, BehaviourSpec, Class, Content, Edit, Expect, Form, Kind, Mode, Scenario, Source, Usage,
};
use skyholm_core::{Facing, Metres, Seed, Ticks};
use skyholm_lab::ScenarioTest;

use crate::in_project;

static CONTENT: LazyLock<Content> = LazyLock::new(|| skyholm_content::shipped().content().unwrap());

/// A player's pace, in metres a second.
const WALK: f32 = 5.0;

/// Guidance blocks (12 cells) and hearing blocks (5) lie on a fixed grid, which a mirror keeps only
/// in a width that both divide.
const GRID: usize = 60;

fn read<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> T {
    let source = Source::of_bytes(name.as_ref(), text.as_bytes()).unwrap();
    source.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// The text of each case, by an id such as `k04`.
fn cases() -> BTreeMap<String, String> {
    let files = std::fs::read_dir(in_project("scenarios")).unwrap();
    let case = |path: &Path| {
        let (id, _) = path.file_name()?.to_str()?.split_once('-')?;
        id.strip_prefix(['p', 'k', 'm', 'g', 'r', 'l'])?.parse::<u8>().ok()?;
        Some((id.to_owned(), Source::read(path).unwrap().text().to_owned()))
    };
    files.filter_map(|file| case(&file.unwrap().path())).collect()
}

#[derive(Clone, Copy, Deserialize)]
enum Weapon {
    /// Any direct fire, bolts included.
    Shot,
    Bolt,
    Lob,
    /// A lunge or a charge.
    Lunge,
    Cone,
    Burst,
}

impl Weapon {
    fn is(self, attack: &Attack) -> bool {
        matches!(
            (self, attack.form),
            (Self::Shot, Form::Shot { .. } | Form::Bolt { .. })
                | (Self::Bolt, Form::Bolt { .. })
                | (Self::Lob, Form::Lob { .. })
                | (Self::Lunge, Form::Lunge | Form::Charge)
                | (Self::Cone, Form::Cone { .. })
                | (Self::Burst, Form::Burst { .. })
        )
    }
}

/// Something that a kind's data says of it, so that a new kind finds its own roles.
#[derive(Clone, Copy, Deserialize)]
enum Trait {
    /// Armed, and no boss.
    Ordinary,
    Grunt,
    Melee,
    Ranged,
    Shooter,
    Support,
    Boss,
    /// Among its ordinary attacks.
    Has(Weapon),
    /// No ordinary attack of its works from the next cell.
    Minimum,
    Precise,
    Bombards,
    Panics,
    Shielded,
    Splits,
    Bands,
    Nearest,
    ShortSighted,
    /// Slower than a player.
    Slow,
}

impl Trait {
    fn fits(self, kind: &Kind) -> bool {
        let is_ordinary = !kind.attacks.is_empty() && kind.class != Class::Boss;
        let mut behaviours = kind.behaviours.iter();
        match self {
            Self::Ordinary => is_ordinary,
            Self::Grunt => is_ordinary && kind.class <= Class::Common,
            Self::Melee => is_ordinary && !kind.shoots(),
            Self::Ranged => is_ordinary && kind.shoots(),
            Self::Shooter => is_ordinary && Self::Has(Weapon::Shot).fits(kind),
            Self::Support => kind.attacks.is_empty() && kind.links.is_some(),
            Self::Boss => kind.class == Class::Boss,
            Self::Has(weapon) => ordinary(kind).any(|attack| weapon.is(attack)),
            Self::Minimum => ordinary(kind).all(|attack| attack.min_range > Metres::CELL),
            Self::Precise => ordinary(kind).any(|attack| attack.precision),
            Self::Bombards => behaviours.any(|spec| matches!(spec, BehaviourSpec::Bombard { .. })),
            Self::Panics => behaviours.any(|spec| matches!(spec, BehaviourSpec::Retreat { .. })),
            Self::Shielded => kind.front_shield.is_some(),
            Self::Splits => kind.split.is_some(),
            Self::Bands => kind.bands.is_some(),
            Self::Nearest => kind.selection == Mode::Nearest,
            Self::ShortSighted => kind.sight(&CONTENT.rules) < CONTENT.rules.perception.sight,
            Self::Slow => top_speed(kind) < WALK,
        }
    }
}

fn ordinary(kind: &Kind) -> impl Iterator<Item = &Attack> {
    kind.kit(Usage::Ordinary).map(|(_, attack)| attack)
}

fn top_speed(kind: &Kind) -> f32 {
    kind.alert_speed.unwrap_or(kind.speed).0
}

/// Puts the kind's own names and figures in place of `{kind}`, `{step}` and the like.
fn fill(text: &str, kind: &Kind) -> String {
    let names = |weapon: Weapon| {
        let attacks = kind.attacks.iter().filter(|attack| weapon.is(attack));
        attacks.map(|attack| format!("'{}'", attack.name)).collect::<Vec<_>>().join("|")
    };
    // Steps fall on ticks, so the least time between two is rounded down.
    let step = |speed: f32| format!("{:.1}", (10.0 * Metres::CELL.0 / speed).floor() / 10.0);
    let turrets = kind.kit(Usage::Turret).map(|(_, attack)| attack);
    let cooldown = ordinary(kind).chain(turrets).map(|attack| attack.cooldown).min();
    let minimum = ordinary(kind).map(|attack| attack.min_range.0).reduce(f32::min);
    let figures = [
        ("{kind}", kind.name.to_string()),
        ("{shots}", names(Weapon::Shot)),
        ("{lobs}", names(Weapon::Lob)),
        ("{lunges}", names(Weapon::Lunge)),
        ("{step}", step(top_speed(kind))),
        ("{slowed_step}", step(top_speed(kind) / 2.0)),
        ("{cooldown}", cooldown.map_or(0.0, Ticks::seconds).to_string()),
        ("{minimum}", minimum.unwrap_or_default().to_string()),
    ];
    figures.iter().fold(text.to_owned(), |text, (mark, figure)| text.replace(mark, figure))
}

/// An entry of `recasts.ron`: one role in one case, and what must change for others to play it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Recast {
    case: String,
    /// The enemies that play the role, by number: those listed, and then those that the script spawns.
    parts: Vec<usize>,
    is: Vec<Trait>,
    not: Vec<Trait>,
    /// The kind's other ordinary attacks are taken away, since it would prefer them.
    only: Option<Weapon>,
    seconds: Option<Ticks>,
    /// Added to the case's own.
    set: Vec<String>,
    /// Passages of the case's file, and what replaces each.
    edits: Vec<(String, String)>,
    /// The first words of claims that are about the file's own cast.
    drop: Vec<String>,
    /// Added to the case's own.
    expect: Vec<Expect>,
}

impl Recast {
    fn fits(&self, kind: &Kind) -> bool {
        self.is.iter().all(|it| it.fits(kind)) && !self.not.iter().any(|it| it.fits(kind))
    }

    /// Nothing, if the file already has this kind in every part.
    fn stage(&self, text: &str, kind: &Kind) -> Option<Scenario> {
        let case = &self.case;
        let text = self.edits.iter().fold(text.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "{case} has no {old:?} to replace");
            text.replace(old, &fill(new, kind))
        });
        let mut scenario: Scenario = read(case, &text);

        let spawned = scenario.script.iter_mut().filter_map(|(_, edit)| match edit {
            Edit::Spawn(enemy) => Some(enemy),
            _ => None,
        });
        let mut enemies: Vec<_> = scenario.enemies.iter_mut().chain(spawned).collect();
        if !self.parts.is_empty()
            && self.parts.iter().all(|part| enemies[part - 1].kind == kind.name)
        {
            return None;
        }
        for part in &self.parts {
            enemies[part - 1].kind = kind.name.clone();
        }

        for (slot, attack) in kind.attacks.iter().enumerate().rev() {
            if attack.usage == Usage::Ordinary && self.only.is_some_and(|only| !only.is(attack)) {
                scenario.set.push(format!("drop {}.attacks.{slot}", kind.name));
            }
        }
        scenario.set.extend(self.set.iter().map(|change| fill(change, kind)));
        scenario.seconds = self.seconds.unwrap_or(scenario.seconds);
        for words in &self.drop {
            let is_meant = |it: &Expect| matches!(it, Expect::That(it, _) if it.starts_with(words));
            let place = scenario.expect.iter().position(is_meant);
            scenario.expect.remove(place.unwrap_or_else(|| panic!("{case} never says {words:?}")));
        }
        scenario.expect.extend(self.expect.iter().cloned());
        Some(scenario)
    }
}

/// Swaps east and west.
struct Mirror {
    last_column: i64,
}

impl Mirror {
    /// It works on the JSON tree, where every default is spelt out and every cell has one of three names.
    fn of(scenario: &Scenario) -> Scenario {
        let mut tree = serde_json::to_value(scenario).unwrap();
        let rows: Vec<String> = serde_json::from_value(tree["map"]["Rows"].take()).unwrap();
        let width = rows.iter().map(String::len).max().unwrap().next_multiple_of(GRID);
        let flip = |row| format!("{row:~<width$}").chars().rev().collect::<String>();
        tree["map"]["Rows"] = rows.iter().map(flip).collect();

        let mirror = Self { last_column: width as i64 - 1 };
        for field in ["players", "enemies", "vehicles", "script"] {
            mirror.staging(field, &mut tree[field]);
        }
        mirror.expectations(&mut tree["expect"]);
        serde_json::from_value(tree).unwrap()
    }

    fn staging(&self, field: &str, value: &mut Value) {
        match value {
            Value::Array(cell) if matches!(field, "at" | "from" | "to") => {
                cell[0] = json!(self.last_column - cell[0].as_i64().unwrap());
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.staging("", item)),
            Value::Object(fields) => {
                fields.iter_mut().for_each(|(field, value)| self.staging(field, value));
                // A rectangle still runs from its left to its right.
                if field == "domain" {
                    let right = value["from"][0].take();
                    value["from"][0] = std::mem::replace(&mut value["to"][0], right);
                }
            }
            Value::String(word) => *word = Self::facing(word).to_owned(),
            _ => {}
        }
    }

    /// Any other word is left as it is.
    fn facing(word: &str) -> &str {
        let place = Facing::ALL.iter().position(|facing| facing.word() == word);
        place.map_or(word, |eighths| Facing::North.turned(-(eighths as i32)).word())
    }

    fn expectations(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.expectations(item)),
            Value::Object(fields) => fields.values_mut().for_each(|item| self.expectations(item)),
            Value::String(text) => {
                *text = text.split(' ').map(|it| self.clause(it)).collect::<Vec<_>>().join(" ");
            }
            _ => {}
        }
    }

    fn clause(&self, clause: &str) -> String {
        const SIGNS: [char; 4] = ['<', '>', '=', '!'];
        let Some(split) = clause.find(SIGNS) else { return clause.to_owned() };
        let (left, rest) = clause.split_at(split);
        let (sign, right) = rest.split_at(rest.len() - rest.trim_start_matches(SIGNS).len());
        // A block's top left corner becomes its top right.
        if let Some(block) = left.strip_suffix("block.from") {
            let (x, y) = right.trim_matches(['(', ')']).split_once(',').unwrap();
            let column = self.clause(&format!("{block}block.to.x={x}"));
            return format!("{column} {left}.y={y}");
        }
        let is_column = left.rsplit('.').next() == Some("x");
        let sign = match sign {
            "<" if is_column => ">",
            "<=" if is_column => ">=",
            ">" if is_column => "<",
            ">=" if is_column => "<=",
            sign => sign,
        };
        let value = |value: &str| match (value.parse::<i64>(), value.split_once("..")) {
            (Ok(x), _) if is_column => (self.last_column - x).to_string(),
            // The corners of a rectangle exchange columns, and keep their rows.
            (_, Some((from, to))) if value.starts_with('(') => {
                let [(x1, y1), (x2, y2)] = [from, to].map(|cell| cell.split_once(',').unwrap());
                self.cells(&format!("{x2},{y1}..{x1},{y2}"))
            }
            _ => self.cells(Self::facing(value)),
        };
        let right = right.split('|').map(value).collect::<Vec<_>>().join("|");
        format!("{}{sign}{right}", self.cells(left))
    }

    /// Every `(x,y)` in the text.
    fn cells(&self, text: &str) -> String {
        let flip = |piece: &str| {
            let (x, rest) = piece.split_once(',')?;
            Some(format!("{},{rest}", self.last_column - x.parse::<i64>().ok()?))
        };
        let pieces = text.split('(').map(|piece| flip(piece).unwrap_or_else(|| piece.to_owned()));
        pieces.collect::<Vec<_>>().join("(")
    }
}

/// What is wrong, if anything. The scenario is then left in a file, for `skyholm sim`.
fn fault(name: &str, mut scenario: Scenario) -> Option<String> {
    // They are written for the file's own cast and map.
    scenario.breaks.clear();
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    let text = options.to_string_pretty(&scenario, PrettyConfig::new().depth_limit(3)).unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.ron"));
    let source = Source::of_bytes(&path, text.as_bytes()).unwrap();
    let played = ScenarioTest::load(source, &CONTENT, &[])
        .and_then(|test| test.play(Seed(scenario.seed), None));
    let wrong: Vec<_> = match played {
        Ok(report) if report.passes() => return None,
        Ok(report) => {
            let failures = report.verdicts.iter().filter_map(|verdict| verdict.failure.clone());
            failures.chain(report.findings.first.iter().map(ToString::to_string)).collect()
        }
        Err(error) => vec![error.cause],
    };
    std::fs::write(&path, text).unwrap();
    Some(format!("{}\n    {}", path.display(), wrong.join("\n    ")))
}

#[track_caller]
fn assert_none(faults: &[String], runs: usize) {
    assert!(faults.is_empty(), "{} of {runs} runs fail:\n{}", faults.len(), faults.join("\n"));
}

/// A `Never` that is mirrored wrongly would hold all the same.
#[test]
fn the_mirror_turns_every_sort_of_clause() {
    let mut pattern =
        json!("E1 to.x<=8 at.x<P1.at.x at.y<4 at=(1,2)..(3,4) route(E1,(7,2))<5 facing=west");
    Mirror { last_column: 59 }.expectations(&mut pattern);
    assert_eq!(
        pattern,
        "E1 to.x>=51 at.x>P1.at.x at.y<4 at=(56,2)..(58,4) route(E1,(52,2))<5 facing=east"
    );
}

#[test]
fn every_case_holds_in_a_mirror() {
    let cases = cases();
    assert_eq!(cases.len(), 47, "all but L03, which needs a network");
    let fault = |(id, text): (&String, &String)| {
        fault(&format!("{id}-mirrored"), Mirror::of(&read(id, text)))
    };
    assert_none(&cases.par_iter().filter_map(fault).collect::<Vec<_>>(), cases.len());
}

#[test]
fn every_case_holds_both_ways_round_with_every_kind_that_fits_a_role() {
    let cases = cases();
    let recasts: Vec<Recast> = read("recasts.ron", include_str!("recasts.ron"));
    let mut runs = Vec::new();
    for (index, recast) in recasts.iter().enumerate() {
        let case = &recast.case;
        let number = recasts[..=index].iter().filter(|other| other.case == *case).count();
        let kinds: Vec<_> = CONTENT.kinds().iter().filter(|kind| recast.fits(kind)).collect();
        assert!(!kinds.is_empty(), "no kind fits entry {number} of {case}");
        for kind in kinds {
            if let Some(scenario) = recast.stage(&cases[case], kind) {
                let name = format!("{case}-{number}-{}", kind.name);
                runs.push((format!("{name}-mirrored"), Mirror::of(&scenario)));
                runs.push((name, scenario));
            }
        }
    }
    let count = runs.len();
    let faults = runs.into_par_iter().filter_map(|(name, scenario)| fault(&name, scenario));
    assert_none(&faults.collect::<Vec<_>>(), count);
}
