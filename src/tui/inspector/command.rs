//! The command line.

use std::path::Path;

use skyholm_content::InputError;
use skyholm_core::{PlayerId, Tick, Ticks, closest};
use skyholm_game::Game;
use skyholm_lab::Plan;
use skyholm_protocol::command::Intervention;
use skyholm_seats::Seats;

use super::action::{Answer, Page};
use super::intervention::{Words, intervention, present};
use super::state::{Exit, Inspector};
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

pub fn execute(inspector: &mut Inspector, line: &str) -> Answer {
    let (name, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let Some((_, usage)) = COMMANDS.iter().find(|(known, _)| *known == name) else {
        return match closest(name, COMMANDS.map(|(name, _)| name)) {
            _ if name.is_empty() => Ok(()),
            _ if name == "q" => execute(inspector, "quit"),
            Some(meant) => Err(format!("There is no command `{name}`; did you mean `{meant}`?")),
            None => {
                Err(format!("The commands are {}.", COMMANDS.map(|command| command.0).join(", ")))
            }
        };
    };
    let (rest, usage) = (rest.trim(), format!("Use: {usage}"));
    match name {
        "go" => inspector.transport.go_to(tick_named(rest).ok_or(usage)?),
        "enemy" => {
            let id = rest.parse().or_else(|_| format!("E{rest}").parse()).or(Err(usage))?;
            inspector
                .timeline()
                .lives()
                .get(&id)
                .ok_or(format!("There is no {id} in this run."))?;
            inspector.transport.watch(id);
        }
        "player" => {
            inspector.player =
                present(inspector, rest.parse().or(Err(usage.clone()))?)?.player().ok_or(usage)?;
        }
        "filter" => filter(inspector, rest),
        "sort" => inspector.transport.roster.sort_by(rest.to_lowercase().parse().or(Err(usage))?),
        "layer" => {
            inspector.panels.toggle(rest.to_lowercase().parse().or(Err("m lists the layers."))?);
        }
        "break" => {
            let news = inspector.transport.set_breakpoint(rest.parse().or(Err(usage))?);
            inspector.notify(news);
        }
        "clear" => inspector
            .transport
            .breakpoints
            .retain(|breakpoint| !rest.is_empty() && breakpoint.to_string() != rest),
        "set" => {
            inspector.experiments.tuner.set(rest)?;
            let news = inspector.experiments.apply_edits(&mut inspector.transport)?;
            inspector.notify(news);
        }
        "scenario" | "write" if rest.is_empty() => return Err(usage),
        "scenario" => return save(inspector, Path::new(rest), write_set_up),
        "write" => return save(inspector, Path::new(rest), write_trace),
        "bots" => return hand_to_bots(inspector),
        "supply" => {
            return supply(inspector, Words::of(rest).last_player().unwrap_or(inspector.player));
        }
        "quit" => inspector.exit = Some(Exit::Close),
        _ => return intervene(inspector, name, &Words::of(rest), usage),
    }
    Ok(())
}

fn filter(inspector: &mut Inspector, words: &str) {
    inspector.transport.roster.words = words.split_whitespace().map(str::to_lowercase).collect();
    let listed: Vec<_> = inspector.transport.rows().iter().map(|row| row.id).collect();
    if let Some(first) =
        listed.first().filter(|_| !listed.iter().any(|id| Some(*id) == inspector.frame().watched))
    {
        inspector.transport.watch(*first);
    }
    inspector.panels.turn_to(Page::Enemies);
}

/// `write` gives whatever else there is to say.
fn save(
    inspector: &mut Inspector,
    path: &Path,
    write: fn(&mut Inspector, &Path) -> Result<String, InputError>,
) -> Answer {
    if path.exists() || path == Path::new("-") {
        return Err(format!("{} is taken. Give another name.", path.display()));
    }
    let remark = write(inspector, path).map_err(|error| error.to_string())?;
    inspector.notify(format!("{remark}Saved to {}.", path.display()));
    Ok(())
}

fn write_set_up(inspector: &mut Inspector, path: &Path) -> Result<String, InputError> {
    // On the first tick, the set-up is the run's own.
    let is_at_start = inspector.tick() == inspector.timeline().first();
    let tick = if is_at_start { inspector.tick() } else { inspector.tick() + Ticks::ONE };
    let recording = &mut inspector.transport.recording;
    let offered = skyholm_lab::save_set_up(recording, tick, path, &built_in().content()?)?;
    Ok(match (offered.expected, offered.commented_out) {
        (0, 0) => "No switch follows, so it expects nothing. ".to_owned(),
        (1, 0) => "It expects 1 switch. ".to_owned(),
        (kept, 0) => format!("It expects {kept} switches. "),
        (kept, lost) => format!("It expects {kept} of {} switches. ", kept + lost),
    })
}

fn write_trace(inspector: &mut Inspector, path: &Path) -> Result<String, InputError> {
    inspector.transport.recording.load_through(Tick::NEVER);
    inspector.transport.recording.write(path).map(|()| String::new())
}

fn hand_to_bots(inspector: &mut Inspector) -> Answer {
    branch_from_next_tick(inspector, |game, plan| {
        plan.bots = Some((game.now(), Seats::new(&game.players(), 0)));
        Ok(())
    })?;
    inspector.notify("Bots play from here.");
    Ok(())
}

fn supply(inspector: &mut Inspector, player: PlayerId) -> Answer {
    let remedy = skyholm_lab::remedy(inspector.frame(), player);
    let remedy =
        remedy.ok_or(format!("Damage alone would not turn it to {player}: see the `why` page."))?;
    branch_from_next_tick(inspector, |_, plan| {
        remedy.steps.into_iter().for_each(|(tick, step)| plan.add(tick, step));
        plan.until = plan.until.max(remedy.by + Ticks::ONE);
        Ok(())
    })?;
    inspector.transport.go_to(remedy.by);
    Ok(())
}

fn intervene(inspector: &mut Inspector, name: &str, words: &Words<'_>, usage: String) -> Answer {
    let intervention = intervention(inspector, name, words, usage)?;
    branch_from_next_tick(inspector, |game, plan| {
        check_doer(game, &intervention)?;
        plan.add(game.now(), intervention);
        Ok(())
    })?;
    inspector.notify("Done, and the rest is played again. u undoes it.");
    Ok(())
}

fn branch_from_next_tick(
    inspector: &mut Inspector,
    change: impl FnOnce(&Game, &mut Plan) -> Answer,
) -> Answer {
    let next = inspector.tick() + Ticks::ONE;
    inspector.experiments.branch(&mut inspector.transport, next, change)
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
