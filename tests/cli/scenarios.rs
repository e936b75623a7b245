//! Every shipped scenario holds, and every one can fail.

use crate::{Desk, in_project};

#[test]
fn every_scenario_holds_on_six_seeds_under_the_audit() {
    Desk::new()
        .feed(&["sim", &in_project("scenarios"), "--seeds", "6"], "")
        .exits(0)
        .says("on 6 seeds");
}

#[test]
fn every_scenario_declares_a_break_and_fails_under_each() {
    let ran = Desk::new().feed(&["sim", &in_project("scenarios"), "--breaks"], "").exits(0);
    let mut breaks: Vec<(&str, usize)> = Vec::new();
    for line in ran.out.lines() {
        match breaks.last_mut() {
            Some((_, count)) if line.starts_with("  ok    break ") => *count += 1,
            _ if line.starts_with(&in_project("scenarios")) => breaks.push((line, 0)),
            _ => {}
        }
    }
    assert_eq!(breaks.len(), std::fs::read_dir(in_project("scenarios")).unwrap().count());
    breaks.retain(|(_, count)| *count == 0);
    assert!(breaks.is_empty(), "these declare no break: {breaks:#?}");
}

#[test]
fn bots_pass_the_audit_on_every_map() {
    let maps = std::fs::read_dir(in_project("maps")).unwrap().map(|entry| entry.unwrap().path());
    let mut maps: Vec<_> = maps.filter(|path| path.extension().is_some()).collect();
    maps.sort();
    for (index, map) in maps.iter().enumerate() {
        let name = map.file_stem().unwrap().to_string_lossy();
        for players in [1 + index % 2, 3 + index % 2] {
            let line = format!(
                "auto --map {name} --players {players} --seed {players} --seconds 180 --audit"
            );
            assert_eq!(Desk::new().run(&line).summary()["findings"], 0, "{line}");
        }
    }
}

#[test]
fn the_pressure_cases_hold_with_the_alarm_at_each_level() {
    let cases = std::fs::read_dir(in_project("scenarios")).unwrap().map(|entry| entry.unwrap());
    let cases: Vec<_> = cases
        .filter(|case| case.file_name().to_string_lossy().starts_with("p0"))
        .map(|case| case.path().to_string_lossy().into_owned())
        .collect();
    assert_eq!(cases.len(), 8);
    for level in 1..=3 {
        let floor = format!("rules.alarm.floor={level}");
        let mut args = vec!["sim", "--seeds", "5", "--set", &floor];
        args.extend(cases.iter().map(String::as_str));
        Desk::new().feed(&args, "").exits(0);
    }
}
