//! The menus, by which everything can be done with the mouse alone.

use strum::VariantArray;

use super::action::{Action, Column, MapLayer, Menu};
use super::state::Inspector;
use super::{findings, keys};

pub struct Entry {
    pub label: String,
    pub about: String,
    pub action: Action,
}

fn entry(label: impl Into<String>, about: impl Into<String>, action: Action) -> Entry {
    Entry { label: label.into(), about: about.into(), action }
}

/// An entry that shows the command that it runs, and so teaches it.
fn command(line: impl Into<String>, about: &str) -> Entry {
    let line = line.into();
    entry(line.clone(), about, Action::Command(line))
}

fn typed(start: &str, about: &str) -> Entry {
    entry(format!("{start}…"), about, Action::Type(start.to_owned()))
}

pub fn title(menu: Menu) -> &'static str {
    match menu {
        Menu::Everything => "Keys",
        Menu::Layers => "Map layers",
        Menu::Roster => "Sort and filter",
        Menu::Breakpoints => "Breakpoints",
        Menu::Experiments => "Experiments, from the next tick",
        Menu::Findings => "Findings, worst first",
        Menu::Kinds => "Spawn on the marked cell",
    }
}

pub fn entries(menu: Menu, inspector: &Inspector) -> Vec<Entry> {
    match menu {
        Menu::Everything => keys::table()
            .into_iter()
            .map(|(keys, about, action)| entry(keys, about, action))
            .collect(),
        Menu::Layers => {
            let toggle = |&layer: &MapLayer| {
                let tick = if inspector.panels.layers.contains(&layer) { '✓' } else { ' ' };
                entry(format!("[{tick}] {layer}"), layer.legend(), Action::Toggle(layer))
            };
            MapLayer::VARIANTS.iter().map(toggle).collect()
        }
        Menu::Roster => roster(inspector),
        Menu::Breakpoints => breakpoints(inspector),
        Menu::Experiments => experiments(inspector),
        Menu::Findings => findings::entries(&inspector.transport),
        Menu::Kinds => {
            let kinds = inspector.frame().content.kinds().iter();
            kinds.map(|kind| command(format!("spawn {}", kind.name), kind.class.word())).collect()
        }
    }
}

fn roster(inspector: &Inspector) -> Vec<Entry> {
    let sort = |column| entry(format!("sort {column}"), "again to reverse", Action::Sort(column));
    let mut entries: Vec<_> = Column::VARIANTS.iter().copied().map(sort).collect();
    entries.extend([
        command(format!("filter {}", inspector.player), "those after this player"),
        command("filter stranded", "by behaviour"),
        command("filter gone", "those that have vanished"),
    ]);
    entries
        .extend(inspector.life().map(|life| command(format!("filter {}", life.kind), "by kind")));
    entries
        .extend([typed("filter ", "by id, kind, squad, target, reason"), command("filter", "all")]);
    entries
}

fn breakpoints(inspector: &Inspector) -> Vec<Entry> {
    let mut entries = vec![typed("break ", "on any words of an event")];
    if let Some(id) = inspector.frame().watched {
        entries.extend([
            command(format!("break {id}"), "on whatever this enemy decides"),
            command(format!("break switch {id}"), "when it changes target"),
        ]);
    }
    entries.extend([
        command("break switch", "when any enemy does"),
        command("break threat", "on an event"),
        command("break outscored", "on a reason"),
        command("break retired", "when an enemy is retired"),
        command("break down", "when a player falls"),
    ]);
    entries.extend(
        inspector
            .transport
            .breakpoints
            .iter()
            .map(|set| command(format!("clear {set}"), "remove it")),
    );
    entries
}

fn experiments(inspector: &Inspector) -> Vec<Entry> {
    let player = inspector.player;
    let mut entries = vec![
        entry(format!("take over {player}"), "play on from here", Action::TakeOver),
        entry("spawn…", "an enemy, on the marked cell", Action::Menu(Menu::Kinds)),
    ];
    if let Some(id) = inspector.frame().enemy().map(|enemy| enemy.body.id) {
        entries.extend([
            command(format!("damage {id} 1 bullet {player}"), "a hit from this player"),
            command(format!("supply {player}"), "the damage that `why not` asks for"),
            command(format!("taunt {id} 4 {player}"), "for 4 s"),
            command(format!("stun {id} 2"), "for 2 s"),
            command(format!("move {id}"), "to the marked cell"),
        ]);
    }
    entries.extend([
        command(format!("move {player}"), "to the marked cell"),
        command(format!("damage {player} 10"), "from nobody"),
        command("bots", "let bots play instead of the recorded commands"),
        typed("set ", "a value, as lancer.sight=80"),
        entry("replay", "rewind 10 s under the edited values", Action::Replay),
        entry("undo", "the last experiment", Action::Undo),
        entry(
            "scenario…",
            "save this set-up",
            Action::Type(format!("scenario set-up-{}.ron", inspector.tick().0)),
        ),
        entry(
            "write…",
            "save this run as a trace",
            Action::Type("write experiment.jsonl.gz".to_owned()),
        ),
    ]);
    entries
}
