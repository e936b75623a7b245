//! One fight, played by keys over the network: a guest dodges the first lance, takes the second
//! and stuns the lancer out of the third.

use serde_json::{Value, json};

use crate::party::{Player, host};
use crate::pty::Terminal;
use crate::wire::Proxy;

pub const DODGED: usize = 0;
pub const TAKEN: usize = 1;
pub const CANCELLED: usize = 2;

/// The tick, the seat from 0, and what was typed.
pub type Press = (u64, usize, &'static str);

pub struct Duel {
    pub presses: Vec<Press>,
    /// Each lance's marks, as the first guest was sent them.
    pub lances: Vec<Value>,
    pub proxies: Vec<Proxy>,
    pub trace: Vec<Value>,
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn tick_of(scene: &Value) -> u64 {
    scene["view"]["now"].as_u64().unwrap()
}

fn due(scene: &Value) -> Vec<usize> {
    let seats = items(&scene["seats"]).enumerate();
    seats.filter(|(_, seat)| seat[1] == "Due").map(|(place, _)| place).collect()
}

fn classes(seats: usize) -> String {
    vec!["mystic"; seats].join(",")
}

fn await_turn(terminal: &mut Terminal, tick: u64, seat: usize) {
    terminal.see(&format!("  {:.1} s", tick as f64 / 10.0));
    terminal.see(&format!("P{}'s turn", seat + 1));
}

/// A test types as fast as a held key repeats, so two keys that cancel out come between its presses.
fn tap(terminal: &mut Terminal, keys: &str) {
    terminal.press(&format!("VV{keys}"), "");
}

/// The hash that the same keys give at one keyboard.
pub fn hot_seat(seats: usize, presses: &[Press], last_tick: u64) -> Value {
    let mut game = Player::start(&format!("GAME --players {seats} --class {}", classes(seats)));
    for &(tick, seat, keys) in presses {
        await_turn(&mut game.terminal, tick, seat);
        tap(&mut game.terminal, keys);
    }
    game.terminal.see(&format!("  {:.1} s", last_tick as f64 / 10.0));
    game.terminal.press("q", "");
    game.terminal.ends("Saved", 0);
    game.trace().pop().unwrap()["hash"].clone()
}

pub fn over_the_network(seats: usize, latency: u64) -> Duel {
    let (host, invitation) =
        host(&format!("GAME --guests {} --class {}", seats - 1, classes(seats)));
    let mut proxies: Vec<_> = (1..seats).map(|_| Proxy::to(invitation.address, latency)).collect();
    let mut party = vec![host];
    party.extend(proxies.iter().map(|proxy| invitation.accept_through(proxy.address)));
    party[0].terminal.see("Everyone is here");
    party[0].terminal.press("\r", "");

    let (mut presses, mut lances) = (Vec::<Press>::new(), Vec::<Value>::new());
    loop {
        let played = presses.last().map(|(tick, ..)| *tick);
        let is_a_pause = |scene: &Value| {
            scene["progress"] == "Playing"
                && Some(tick_of(scene)) > played
                && !due(scene).is_empty()
        };
        let scenes: Vec<_> = proxies.iter_mut().map(|proxy| proxy.next_scene(is_a_pause)).collect();
        let (scene, tick) = (&scenes[0], tick_of(&scenes[0]));
        assert!(tick < 400, "the lancer has fired only {} times", lances.len());
        for player in &mut party {
            shows_the_cues(&mut player.terminal, scene, &proxies[0]);
        }
        if lances.len() > CANCELLED {
            break;
        }
        let lance = items(&scene["view"]["telegraphs"]).next();
        let lance = lance.filter(|lance| lances.iter().all(|old| old["attack"] != lance["attack"]));
        let keys = answer(scene, lance, lances.len());
        lances.extend(lance.cloned());
        // The last seat types first, and nobody waits for anybody.
        for &(_, seat, typed) in keys.iter().rev() {
            await_turn(&mut party[seat].terminal, tick, seat);
            tap(&mut party[seat].terminal, typed);
        }
        presses.extend(keys);
    }
    party[0].terminal.press("q", "");
    party[0].terminal.ends("Saved", 0);
    Duel { presses, lances, proxies, trace: party[0].trace() }
}

/// Everyone waits, unless a new lance calls for something else.
fn answer(scene: &Value, lance: Option<&Value>, number: usize) -> Vec<Press> {
    let players = &scene["view"]["players"];
    let marks: Vec<_> = lance.iter().flat_map(|lance| items(&lance["cells"])).cloned().collect();
    let mut taken: Vec<_> = items(players).map(|body| body["at"].clone()).collect();
    let keys = |seat: usize| {
        let (at, is_target) = (
            &players[seat]["at"],
            lance.is_some_and(|lance| lance["target"] == players[seat]["id"]),
        );
        let step = |(keys, x, y): (&'static str, i64, i64)| {
            (keys, json!([at[0].as_i64().unwrap() + x, at[1].as_i64().unwrap() + y]))
        };
        let typed = match number {
            DODGED if marks.contains(at) => {
                let steps = [("y", -1, -1), ("u", 1, -1), ("l", 1, 0), ("b", -1, 1), ("n", 1, 1)];
                let is_safe = |(_, to): &(_, Value)| !marks.contains(to) && !taken.contains(to);
                let (keys, to) = steps.map(step).into_iter().find(is_safe).unwrap();
                taken.push(to);
                keys
            }
            CANCELLED if is_target => "tt",
            _ => ".",
        };
        (tick_of(scene), seat, typed)
    };
    due(scene).into_iter().map(keys).collect()
}

/// The scene's marks, everyone's health and the latest hit are on this screen.
fn shows_the_cues(terminal: &mut Terminal, scene: &Value, proxy: &Proxy) {
    let view = &scene["view"];
    terminal.see(&format!("  {:.1} s", tick_of(scene) as f64 / 10.0));
    let marks = items(&view["telegraphs"]).flat_map(|mark| items(&mark["cells"])).count();
    terminal.wait_for(&format!("{marks} marked cells"), |screen| {
        let map = screen.rows(0, 50).skip(1).take(18);
        map.map(|row| row.chars().step_by(2).filter(|glyph| *glyph == '!').count()).sum::<usize>()
            == marks
    });
    for body in items(&view["players"]) {
        let (id, health) = (body["id"].as_str().unwrap(), body["health"].as_f64().unwrap().ceil());
        terminal.wait_for(&format!("{id} with {health} health"), |screen| {
            screen
                .rows(52, 15)
                .any(|row| row.starts_with(id) && row.contains(&format!(" {health}")))
        });
    }
    let last = proxy.scenes().flat_map(|scene| items(&scene["journal"]["messages"]));
    if let Some(hit) =
        last.filter(|message| message["text"].as_str().unwrap().contains(" hits P")).last()
        && hit["tick"].as_u64().unwrap() + 8 > tick_of(scene)
    {
        terminal.see(hit["text"].as_str().unwrap());
    }
}
