//! Has bots play audited runs, and counts the runs in which each on-foot behaviour and impulse
//! appears unprompted.
//!
//! `cargo run --example behaviour_census -- PROGRAM [RUNS]`. It fails on any audit finding, or if
//! fewer than 60 appear.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ENOUGH: usize = 60;

/// `None` is a run of generated stages.
const MAPS: [Option<&str>; 9] = [
    None,
    Some("aerie"),
    Some("bastion"),
    None,
    Some("causeway"),
    Some("crucible"),
    None,
    Some("rimewick"),
    Some("saltpan"),
];

/// The 82 that are counted. Recovery, pressure and the ways peculiar to one kind are not.
const ENTRIES: &str = "
    root null obey guard ready
    engage fight melee_charge surprise grenade_impulse stalk
    last_man_berserk stuck_with_plasma_grenade_berserk
    presearch presearch_uncover destroy_cover suppressing_fire grenade_uncover leap_on_cover
    search uncover investigate pursuit_sync pursuit postsearch coverme_investigate
    self_preservation cover cover_peek avoid evasion_impulse dive_impulse danger_cover_impulse
    danger_crouch_impulse proximity_melee proximity_self_preserve unreachable_enemy_cover
    scary_target_cover group_emerge
    retreat retreat_grenade flee cower low_shield_retreat scary_target_retreat leader_dead_retreat
    peer_dead_retreat danger_retreat proximity_retreat charge_when_cornered surprise_retreat
    overheated_weapon_retreat
    ambush coordinated_ambush proximity_ambush vulnerable_enemy_ambush nowhere_to_run_ambush
    postcombat post_postcombat check_friend shoot_corpse postcombat_approach
    alert idle wander flight_wander patrol fall_asleep
    swarm_root swarm_attack support_attack infect scatter eject_parasite husk_self_preservation
    juggernaut_flurry weapon_control
    formation scare_by_elite stunned cure_isolation deploy_turret";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (program, runs) = match &arguments[..] {
        [program] => (program, 200),
        [program, runs] => (program, runs.to_string_lossy().parse()?),
        _ => return Err("usage: behaviour_census PROGRAM [RUNS]".into()),
    };
    let mut counts: BTreeMap<_, _> = ENTRIES.split_whitespace().map(|name| (name, 0)).collect();
    let mut faulty = 0;
    for seed in 1..=runs {
        let (names, is_clean) = play(program, seed)?;
        faulty += usize::from(!is_clean);
        for (name, count) in &mut counts {
            *count += usize::from(names.contains(*name));
        }
    }
    for (name, count) in &counts {
        println!("{count:5}  {name}");
    }
    let seen = counts.values().filter(|count| **count > 0).count();
    println!("{seen} of {} appeared in {runs} runs, of which {faulty} failed", counts.len());
    if faulty == 0 && seen >= ENOUGH { Ok(()) } else { Err("the census falls short".into()) }
}

/// The names that one run showed, and whether it passed the audit.
fn play(program: &OsStr, seed: usize) -> Result<(BTreeSet<String>, bool)> {
    let map = MAPS[seed / 4 % MAPS.len()].map(|name| format!("--map {name}")).unwrap_or_default();
    let line = format!("auto --audit --seconds 180 --seed {seed} --players {} {map}", 1 + seed % 4);
    let output =
        Command::new(program).args(line.split_whitespace()).args(["--trace", "-"]).output()?;
    if !output.status.success() {
        eprintln!("{line}\n{}", String::from_utf8_lossy(&output.stderr));
    }
    let trace = String::from_utf8(output.stdout)?;
    let is_wanted = |line: &&str| {
        line.contains(r#""type":"behaviour""#) || line.contains(r#""type":"impulse""#)
    };
    let mut names = BTreeSet::new();
    for line in trace.lines().filter(is_wanted) {
        let event: Value = serde_json::from_str(line)?;
        let stack = event["stack"].as_array().into_iter().flatten();
        names.extend(stack.chain([&event["name"]]).filter_map(Value::as_str).map(str::to_owned));
    }
    Ok((names, output.status.success()))
}
