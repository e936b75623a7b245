//! Follows the example in `docs/enemies.md`, reading each step from the page itself.

use crate::Desk;

const PAGE: &str = include_str!("../../docs/enemies.md");

#[test]
fn the_documented_example_makes_a_new_enemy_without_a_rebuild() {
    let (_, example) = PAGE.split_once("## Making a new enemy").unwrap();
    let (desk, mut copy, mut last) = (Desk::new(), "", None);
    for block in example.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", commands) => {
                for command in commands.lines() {
                    match command.split_whitespace().collect::<Vec<_>>()[..] {
                        ["cp", from, to] => {
                            desk.write(to, desk.read(from));
                            copy = to;
                        }
                        ["skyholm", ref args @ ..] => last = Some(desk.feed(args, "").exits(0)),
                        _ => panic!("cannot follow `{command}`"),
                    }
                }
            }
            ("diff", changes) => {
                let side = |mark| changes.lines().filter_map(move |line| line.strip_prefix(mark));
                for (old, new) in side('-').zip(side('+')) {
                    assert!(desk.read(copy).contains(old), "{copy} has no `{old}`");
                    desk.write(copy, desk.read(copy).replacen(old, new, 1));
                }
            }
            ("ron", scenario) => {
                desk.write("hornet-trial.ron", scenario);
            }
            (language, _) => panic!("cannot follow a block of `{language}`"),
        }
    }
    last.unwrap().says("1 of 1 scenarios passed");
    desk.run("sim hornet-trial.ron").refuses("hornet-trial.ron", "hornet");
}

#[test]
fn every_kind_is_documented() {
    for entry in std::fs::read_dir(crate::in_project("enemies")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        assert!(PAGE.contains(&format!("| {name} |")), "docs/enemies.md leaves out {name}");
    }
}
