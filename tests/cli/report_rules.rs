//! Each detector's rule and its excuses, on made-up traces that have only the lasting fields.

use serde_json::{Value, json};

use crate::report::found;

const NOTHING: [&str; 0] = [];

/// P1, P2 and five enemies, who all see P1.
#[derive(Clone)]
struct Fight(Vec<Value>);

impl Fight {
    fn new() -> Self {
        let mut fight = Self(vec![json!({"tick": 0, "type": "begin", "format": 1, "seed": 1})]);
        for (x, id) in ["P1", "P2", "E1", "E2", "E3", "E4", "E5"].into_iter().enumerate() {
            let spawn = json!({"kind": "imp", "at": [2 * x, 0], "cause": "placed"});
            fight = fight.with([0], "spawn", id, &spawn);
            if id.starts_with('E') {
                fight = fight.with([0], "sight", id, &json!({"of": "P1", "seen": true}));
            }
        }
        fight
    }

    fn with(
        mut self,
        ticks: impl IntoIterator<Item = u32>,
        name: &str,
        id: &str,
        rest: &Value,
    ) -> Self {
        for tick in ticks {
            let mut line = rest.clone();
            (line["tick"], line["type"], line["id"]) = (tick.into(), name.into(), id.into());
            self.0.push(line);
        }
        self
    }

    fn turns(self, tick: u32, id: &str, [previous, target]: [&str; 2], reason: &str) -> Self {
        let candidates = ["P1", "P2"].map(|id| json!({"id": id, "eligible": true, "score": 0.5}));
        let previous = Some(previous).filter(|id| !id.is_empty());
        let select = json!({"previous": previous, "target": target, "reason": reason, "candidates": candidates});
        self.with([tick], "select", id, &select)
    }

    fn attacks(self, ticks: impl IntoIterator<Item = u32>, id: &str, phase: &str) -> Self {
        let attack = json!({"attack": 1, "target": "P1", "phase": phase, "aim": [0, 0]});
        self.with(ticks, "attack", id, &attack)
    }

    fn does(self, ticks: impl IntoIterator<Item = u32>, behaviour: &str) -> Self {
        self.with(ticks, "behaviour", "E1", &json!({"stack": ["root", behaviour]}))
    }

    fn findings(mut self, end: u32) -> Vec<String> {
        self.0.sort_by_key(|line| line["tick"].as_u64());
        self.0.push(json!({"tick": end, "type": "end", "hash": "0"}));
        found(&self.0.iter().map(Value::to_string).collect::<Vec<_>>().join("\n"), "")
    }
}

fn every(period: usize, from: u32, to: u32) -> impl Iterator<Item = u32> {
    (from..to).step_by(period)
}

#[test]
fn thrashing_is_quick_switches_of_its_own_choosing() {
    let switches = |ticks: &[u32], reason| {
        let pairs = [["P1", "P2"], ["P2", "P1"]].into_iter().cycle();
        let turn = |fight: Fight, (&tick, pair)| fight.turns(tick, "E2", pair, reason);
        ticks.iter().zip(pairs).fold(Fight::new(), turn).findings(900)
    };
    assert_eq!(switches(&[10, 30, 110, 130], "outscored"), ["thrashing E2 10 130"]);
    assert_eq!(
        switches(&[10, 20, 30, 40, 500, 510, 520, 530, 540], "melee_threat"),
        ["thrashing E2 500 540", "thrashing E2 10 40"]
    );
    assert_eq!(switches(&[10, 30, 110, 130], "taunt"), NOTHING);
    assert_eq!(switches(&[10, 90, 170, 250, 330, 410], "outscored"), NOTHING);
    assert_eq!(switches(&[10, 30, 400, 420], "outscored"), NOTHING);
}

#[test]
fn not_attacking_is_excused_by_a_stun_by_lost_sight_and_by_a_queue_that_moves() {
    let waits = |purpose| {
        let hold = json!({"purpose": purpose, "until": 999});
        Fight::new().turns(0, "E1", ["", "P1"], "first").with([0], "hold", "E1", &hold)
    };
    assert_eq!(waits("lane").findings(150), ["never_attacked E1 0 150"]);
    assert_eq!(waits("token").findings(150), ["never_attacked E1 0 150"]);
    assert_eq!(waits("token").attacks(every(12, 0, 150), "E2", "prepare").findings(150), NOTHING);
    assert_eq!(waits("lane").attacks(every(200, 50, 900), "E1", "prepare").findings(900), NOTHING);
    assert_eq!(
        waits("lane").attacks([50], "E1", "prepare").findings(400),
        ["never_attacked E1 50 400"]
    );
    let (stun, blind) =
        (json!({"status": "stunned", "until": 999}), json!({"of": "P1", "seen": false}));
    assert_eq!(waits("lane").with([40], "status", "E1", &stun).findings(150), NOTHING);
    assert_eq!(waits("lane").with([40], "sight", "E1", &blind).findings(150), NOTHING);
}

#[test]
fn a_loop_is_of_steps_or_behaviours_with_no_attack_and_no_patrol() {
    let step = |from, to| json!({"from": [from, 0], "to": [to, 0], "how": "walk"});
    let pacing = Fight::new().with(every(20, 10, 130), "move", "E1", &step(4, 5)).with(
        every(20, 20, 130),
        "move",
        "E1",
        &step(5, 4),
    );
    assert_eq!(pacing.clone().findings(200), ["looping E1 10 120"]);
    assert_eq!(pacing.clone().attacks(every(50, 5, 130), "E1", "release").findings(200), NOTHING);
    assert_eq!(pacing.does([0], "idle").findings(200), NOTHING);
    let dithering =
        |end| Fight::new().does(every(14, 0, end), "cover").does(every(14, 7, end), "uncover");
    assert_eq!(dithering(80).findings(200), ["looping E1 0 77"]);
    assert_eq!(dithering(40).findings(200), NOTHING);
}

#[test]
fn a_pile_on_needs_a_crowd_and_a_player_who_stands_free() {
    let crowd = |ids: &[&str], reason| {
        ids.iter().fold(Fight::new(), |fight, id| fight.turns(20, id, ["", "P1"], reason))
    };
    let four = ["E1", "E2", "E3", "E4"];
    assert_eq!(crowd(&four, "first").findings(200), ["pile_on P1 20 200"]);
    assert_eq!(crowd(&four, "first").findings(80), NOTHING);
    assert_eq!(crowd(&four[..3], "first").findings(200), NOTHING);
    assert_eq!(crowd(&four, "taunt").findings(200), NOTHING);
    assert_eq!(crowd(&four, "first").turns(50, "E5", ["", "P2"], "first").findings(200), NOTHING);
    assert_eq!(crowd(&four, "first").with([50], "down", "P2", &json!({})).findings(200), NOTHING);
}

#[test]
fn friendly_fire_is_blamed_on_the_enemy_that_dealt_it() {
    let hit = |victim, source| {
        let damage =
            json!({"source": source, "raw": 5.0, "dealt": 5.0, "kind": "explosive", "attack": 1});
        Fight::new().with([30, 60], "damage", victim, &damage).findings(100)
    };
    assert_eq!(hit("E2", "E1"), ["friendly_fire E1 30 60"]);
    for (victim, source) in [("P1", "E1"), ("E1", "P1"), ("P1", "P2"), ("E1", "E1")] {
        assert_eq!(hit(victim, source), NOTHING);
    }
}

#[test]
fn firing_on_an_ally_outranks_allies_who_walk_into_a_blast_and_one_of_those_is_excused() {
    let shell = |fight: Fight, tick, id, marked: u32| {
        let commit = json!({"attack": tick, "name": "shell", "target": "P1", "phase": "commit", "aim": [0, 0],
            "basis": "seen", "token": null, "via": "force", "cells": [[marked, 0]]});
        let damage = json!({"source": id, "dealt": 5.0, "attack": tick});
        fight.with([tick], "attack", id, &commit).with([tick + 9], "damage", "E5", &damage)
    };
    let fight = shell(shell(Fight::new(), 10, "E1", 11), 30, "E2", 12);
    assert_eq!(fight.clone().findings(100), ["friendly_fire E2 30 39"]);
    let again = shell(shell(fight, 50, "E1", 11), 60, "E2", 11);
    assert_eq!(again.findings(100), ["friendly_fire E2 30 69", "friendly_fire E1 10 59"]);
    let burst = json!({"why": "burst", "reward": 0});
    assert_eq!(
        shell(Fight::new(), 30, "E2", 12).with([39], "gone", "E2", &burst).findings(100),
        NOTHING
    );
}

#[test]
fn what_starts_and_comes_to_nothing_is_futile_unless_a_player_broke_it() {
    let engaged = Fight::new().turns(0, "E1", ["", "P1"], "first");
    let broken = engaged.clone().attacks([10, 40, 70], "E1", "prepare").attacks(
        [15, 45, 75],
        "E1",
        "cancel",
    );
    assert_eq!(broken.clone().findings(200), ["futile E1 10 75"]);
    assert_eq!(broken.clone().attacks([50], "E1", "release").findings(200), NOTHING);
    let dodge = json!({"from": [0, 0], "to": [0, 1], "how": "dash"});
    assert_eq!(broken.clone().with([44], "move", "P1", &dodge).findings(200), NOTHING);
    let stun = json!({"status": "stunned", "until": 55});
    assert_eq!(broken.with([45], "status", "E1", &stun).findings(200), NOTHING);

    let turrets =
        |fight: Fight| fight.does([10, 40, 70], "deploy_turret").does([25, 55, 85], "uncover");
    assert_eq!(turrets(engaged.clone()).findings(200), ["futile E1 10 85"]);
    assert_eq!(turrets(engaged).attacks([50], "E1", "release").findings(200), NOTHING);
    assert_eq!(turrets(Fight::new()).findings(200), NOTHING);
}
