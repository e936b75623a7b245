//! Bad input exits 2, and names the file, the line and the cause.

use crate::{Desk, EXAMPLE, example_with};

#[test]
fn a_faulty_scenario_is_refused_by_sim_and_by_check() {
    for (old, new, cause) in [
        ("rooted:", "routed:", "did you mean `rooted`"),
        ("\"fusilier\", at", "\"fusileer\", at", "did you mean \"fusilier\""),
        ("at: (13, 0)", "at: (14, 0)", "sky"),
        ("at: (13, 0)", "at: (9, 0)", "P1 and E1 both stand at (9, 0)"),
        ("Hit(enemy: 1", "Hit(enemy: 2", "E2 can never exist"),
        ("Walk(to: (4, 1))", "Walk(to: (4, 7))", "sky"),
        ("\"..............\"", "\"....?.........\"", "not a map glyph"),
        ("seconds: 12.0", "seconds: -1", "`seconds`: a time in seconds must be from 0"),
        ("seconds: 12.0", "Seconds: 12.0", "did you mean `seconds`"),
        ("at: (13, 0)", "at: (13.0, 0)", "`at`: must be a whole number"),
        ("Hit(enemy: 1", "Hit(enemy: 1.0", "`enemy`: must be a whole number"),
        ("seed: 1", "seed: 1.0", "`seed`: must be a whole number"),
        ("rooted: true", "rooted: True", "`rooted`: must be `true` or `false`"),
        ("seconds: 12.0", "seconds: 0", "at least 0.1"),
        ("seed: 1", "set: [\"rules.tokens.gapp=0\"]", "did you mean `gap`"),
        ("seed: 1", "set: [\"fusilier.attacks.0.commit=0.1\"]", "to dodge"),
        ("phase=release", "phase=relaese", "did you mean `release`"),
        ("drop players.1.script.1", "drop expect.0", "a break cannot change `expect`"),
    ] {
        let (desk, (text, place)) = (Desk::new(), example_with(old, new));
        desk.write("a.ron", text).run("sim a.ron").refuses(&place, cause);
        desk.run("check a.ron").refuses(&place, cause);
    }
}

#[test]
fn an_impossible_figure_is_refused_by_name() {
    let desk = Desk::new();
    desk.run("export mine").exits(0);
    for (file, field, old, zero_is_sound) in [
        ("enemies/lancer.ron", "health", "health: ", false),
        ("rules/threat.ron", "threshold", "threshold: ", false),
        ("rules/threat.ron", "lockout", "lockout: ", true),
        ("rules/upgrades.ron", "first", "first: ", false),
    ] {
        let text = desk.read(&format!("mine/{file}"));
        let (before, rest) = text.split_once(old).unwrap();
        let after = &rest[rest.find(',').unwrap()..];
        let place = format!("{file}:{}:", before.matches('\n').count() + 1);
        let zero = (!zero_is_sound).then_some("0");
        for figure in ["-1", "NaN", "inf", "99999999999"].into_iter().chain(zero) {
            let other = Desk::new();
            other.write(&format!("c/{file}"), format!("{before}{old}{figure}{after}"));
            other.run("roster --content c").refuses(&place, field);
        }
    }
}

#[test]
fn a_damaged_save_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.run("auto --seconds 1 --save good.save").exits(0);
    let good = desk.read("good.save");
    for (bad, cause) in [
        (good[..good.len() / 2].to_owned(), "truncated"),
        (good.replacen("\"now\":10", "\"now\":11", 1), "checksum"),
        (good.replacen("\"format\":2", "\"format\":3", 1), "newer"),
    ] {
        desk.write("bad.save", &bad)
            .run("auto --load bad.save --save bad.save")
            .refuses("bad.save", cause);
        desk.run("check bad.save").refuses("bad.save", cause);
        assert_eq!(desk.read("bad.save"), bad);
    }
    desk.run("auto --seconds 1 --save bad.save").refuses("bad.save", "newer");
}

#[test]
fn a_damaged_trace_is_refused_on_its_line() {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron --trace t.jsonl").exits(0);
    let good = desk.read("t.jsonl");
    let lines: Vec<&str> = good.lines().collect();
    for (bad, place, cause) in [
        (lines[..20].join("\n"), "t.jsonl:20:", "cut off"),
        (good.replacen(lines[9], "nonsense", 1), "t.jsonl:10:", "not a trace line"),
        (good.replacen("\"format\":2", "\"format\":3", 1), "t.jsonl:1:", "newer"),
        (good.replacen("\"glyph\":\"f\"", "\"glyph\":\"g\"", 1), "t.jsonl:2:", "checksum"),
    ] {
        desk.write("t.jsonl", bad).run("verify t.jsonl").refuses(place, cause);
        desk.run("check t.jsonl").refuses(place, cause);
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron --trace ./a.ron").refuses("a.ron", "destroy");
    assert_eq!(desk.read("a.ron"), EXAMPLE);
}

#[test]
fn wrong_usage_says_what_to_do() {
    let desk = Desk::new();
    desk.run("auto --players 5").refuses("--players", "1..=4");
    desk.run("auto --seconds -1").refuses("--seconds", "must be from 0");
    desk.run("auto --difficulty tough").refuses("--difficulty", "merciless");
    desk.run("auto --map nowhere").refuses("nowhere", "unknown map");
    desk.run("auto --save no/such.save").refuses("such.save", "no such folder");
    desk.run("auto --content nowhere").refuses("nowhere", "not a folder");
    desk.run("--players 3 --bots 2").refuses("seats", "not 5");
    desk.run("sim missing.ron").refuses("missing.ron", "cannot be read");
    desk.run("sim .").refuses(".", "no scenarios");
}

#[test]
fn a_grenade_at_an_enemy_who_cannot_exist_is_refused() {
    let (text, place) =
        example_with("Hit(enemy: 1, amount: 1.0, kind: Bullet)", "ThrowAt(enemy: 900)");
    Desk::new().write("a.ron", text).run("sim a.ron").refuses(&place, "E900");
}

#[test]
fn a_misplaced_file_in_a_content_folder_is_pointed_out() {
    let (desk, slinger) = (Desk::new(), include_str!("../../enemies/slinger.ron"));
    desk.write("c/enemies/slinger.ron", slinger)
        .write("c/scenarios/a.ron", EXAMPLE)
        .write("c/a.ron", EXAMPLE);
    assert_eq!(desk.run("roster --content c").exits(0).err, "");
    for file in ["enemy/a.ron", "b.ron", "enemies/sub/a.ron", "enemies/a.ron.txt"] {
        desk.write(&format!("c/{file}"), slinger);
    }
    for command in ["roster --content c", "check c"] {
        assert_eq!(desk.run(command).exits(0).err.matches("is not used").count(), 4, "{command}");
    }
}

#[test]
fn settings_are_checked_and_slips_of_syntax_are_put_in_plain_words() {
    let desk = Desk::new();
    let check = |text: &str| desk.write("settings.ron", text).run("check settings.ron");
    check("(colours: Ansi256, keys: {\"fire\": \"F5\"})").exits(0).says("(settings)");
    for (text, cause) in [
        ("(keys: {\"fier\": \"F5\"})", "did you mean `fire`"),
        ("(colours: 256)", "`Ansi256`"),
        ("(colours: \"Mono\")", "no quotes"),
        ("(mouse: Off, # none\n)", "`//`"),
        ("(keys: {fire: \"f\"})", "double quotes"),
        ("(mouse: Off glyphs: Ascii)", "comma"),
    ] {
        check(text).refuses("settings.ron:1:", cause);
    }
}

#[test]
fn a_zero_that_would_disarm_or_blind_is_refused_by_name() {
    for (path, name) in [
        ("slinger.attacks.0.form.lifetime", "lifetime"),
        ("splinterbeast.split.count", "count"),
        ("rules.party.sight", "sight"),
        ("rules.party.classes.0.gun.range", "gun.range"),
    ] {
        Desk::new().run(&format!("roster --set {path}=0")).refuses(name, "must be");
    }
}

#[test]
fn why_speaks_of_no_time_after_the_trace_ends() {
    let desk = Desk::new();
    desk.run("auto --seconds 2 --trace t.jsonl").exits(0);
    desk.run("why t.jsonl --enemy E1 --tick 600").exits(0).says("by 2.0 s");
    desk.run("why t.jsonl --enemy E1 --tick 13").exits(0).says("by 1.3 s");
}

#[test]
fn the_line_at_fault_is_quoted_under_the_message() {
    let (text, place) = example_with("seconds:", "secnods:");
    let quoted = text.lines().find(|line| line.contains("secnods")).unwrap();
    for command in ["check a.ron", "sim a.ron"] {
        let err = Desk::new().write("a.ron", &text).run(command).exits(2).err;
        let (first, rest) = err.split_once('\n').unwrap();
        assert!(first.contains(&place) && first.contains("did you mean `seconds`"), "{err}");
        assert!(rest.contains(quoted) && rest.contains("^^^"), "{err}");
    }
}
