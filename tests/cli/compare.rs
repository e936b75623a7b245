//! `skyholm compare`

use serde_json::Value;

use crate::Desk;

const SHORT: &str = "compare --players 2 --seconds 30";

fn measures(summary: &Value, variant: usize) -> &serde_json::Map<String, Value> {
    summary["variants"][variant]["measures"].as_object().unwrap()
}

#[test]
fn a_variant_equal_to_the_baseline_differs_by_exactly_nothing() {
    let desk = Desk::new();
    desk.run("export copy").exits(0);
    let same =
        "--set fusilier.sight=33 --variant fusilier.sight=33 --variant content=copy;style=steady";
    let summary = desk.run(&format!("{SHORT} --seeds 0..3 {same} --json")).summary();
    assert_eq!(summary["variants"][1]["name"], "content=copy;style=steady");
    for measures in [measures(&summary, 0), measures(&summary, 1)] {
        assert!(measures.len() > 30 && measures.contains_key("win_rate"));
        for (name, measure) in measures {
            assert_eq!(
                ["difference", "low", "high"].map(|key| measure[key].as_f64()),
                [Some(0.0); 3],
                "{name}"
            );
        }
    }
}

#[test]
fn each_side_is_what_auto_plays_with_the_same_options() {
    let desk = Desk::new();
    let variants =
        "--variant fusilier.health=30;skitter.health=30 --variant style=reckless,camping";
    let summary = desk.run(&format!("{SHORT} --seeds 4..7 {variants} --json")).summary();
    let mut rates = Vec::new();
    for (variant, side, options) in [
        (0, "baseline", ""),
        (0, "value", "--set fusilier.health=30 --set skitter.health=30"),
        (1, "value", "--style reckless,camping"),
    ] {
        let auto =
            desk.run(&format!("auto --players 2 --seconds 30 --seeds 4..7 {options}")).summary();
        let damage: f64 =
            auto["damage_taken"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
        let rate = measures(&summary, variant)["damage_taken_per_minute"][side].as_f64().unwrap();
        assert!(
            (rate - damage * 600.0 / auto["ticks"].as_f64().unwrap()).abs() < 1e-6,
            "{options}"
        );
        assert!(!rates.contains(&rate));
        rates.push(rate);
    }
}

#[test]
fn a_sweep_is_charted_in_order_and_noise_is_called_so() {
    let sweep =
        ["9", "1", "3"].map(|health| format!("--variant fusilier.health={health}")).join(" ");
    let ran = Desk::new().run(&format!("{SHORT} --seeds 0..3 {sweep}")).exits(0).says("is noise");
    let chart = ran.out.lines().skip_while(|line| !line.starts_with("win_rate by fusilier.health"));
    let steps: Vec<_> = chart.skip(1).map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(steps, ["1", "3", "9"]);
}

#[test]
fn a_range_that_is_split_and_joined_gives_the_same_answer() {
    let (desk, command) = (Desk::new(), format!("{SHORT} --variant style=reckless --json"));
    let whole = desk.run(&format!("{command} --seeds 0..5 --csv whole.csv")).summary();
    assert_eq!(desk.read("whole.csv").lines().count(), 1 + 2 * 5);
    desk.run(&format!("{command} --seeds 0..3 --csv a.csv")).exits(0);
    desk.run(&format!("{command} --seeds 2..5 --csv b.csv")).exits(0);
    let b = desk.read("b.csv");
    desk.write("b.csv", format!("\u{feff}{}  \r\n", b.replace('\n', " \r\n")));
    assert_eq!(desk.run("compare --join b.csv a.csv --json --csv both.csv").summary(), whole);
    assert_eq!(desk.read("both.csv"), desk.read("whole.csv"));

    desk.run(&format!("{command} --seeds 5..6 --difficulty hard --csv hard.csv")).exits(0);
    desk.run("compare --join a.csv hard.csv").refuses("hard.csv:2", "other options");
    let lines: Vec<_> = b.lines().collect();
    for (text, place, cause) in [
        (lines[..6].join("\n"), "bad.csv:4", "seed 4 has no row for `style=reckless`"),
        (lines[1..].join("\n"), "bad.csv:1", "headings"),
        (format!("{}\r\nbaseline,7\r\n", lines[0]), "bad.csv:2", "has 2 cells"),
        (b.replacen(",1,", ",NaN,", 1), "bad.csv:2", "`runs` is `NaN`"),
    ] {
        desk.write("bad.csv", text).run("compare --join bad.csv").refuses(place, cause);
    }
    desk.run("compare --join a.csv --csv a.csv").exits(2);
    desk.run("compare --join a.csv --csv -").refuses("-", "name a file");
    desk.run("compare --join a.csv --set lancer.sight=9").refuses("--set", "no effect");
}

#[test]
fn a_variant_is_text_in_a_spreadsheet() {
    let desk = Desk::new();
    desk.run("export mod").exits(0);
    desk.write("mod/enemies/@sum.ron", desk.read("mod/enemies/fusilier.ron"));
    desk.run("compare --content mod --seeds 0..2 --seconds 1 --variant @sum.health=2 --csv a.csv")
        .exits(0);
    assert!(desk.read("a.csv").contains("\n'@sum.health=2,"));
    let joined = desk.run("compare --join a.csv --json").summary();
    assert_eq!(joined["variants"][0]["name"], "@sum.health=2");
}

#[test]
fn a_bad_variant_is_refused_before_anything_is_played() {
    for (options, named, cause) in [
        ("--variant lancer", "`lancer`", "expected PATH=VALUE"),
        ("--variant lancer.sihgt=3", "--variant", "sight"),
        ("--variant style=brave", "style=brave", "steady"),
        ("--variant content=nowhere", "nowhere", "not a folder"),
    ] {
        Desk::new().run(&format!("compare --seeds 0..9000 {options}")).refuses(named, cause);
    }
    Desk::new()
        .run("compare --seeds 0..99999999999 --variant style=camping")
        .refuses("100000", "runs");
}

#[test]
fn one_part_of_a_measure_can_be_picked_and_a_sweep_is_drawn_beside_other_variants() {
    let variants =
        "--variant fusilier.sight=10 --variant difficulty=hard --variant fusilier.sight=60";
    let line = format!("{SHORT} --seeds 0..2 {variants} --measure attack_share.P2");
    let summary = Desk::new().run(&format!("{line} --json")).summary();
    assert_eq!(measures(&summary, 1).keys().collect::<Vec<_>>(), ["attack_share.P2"]);
    Desk::new().run(&line).exits(0).says("attack_share.P2 by fusilier.sight");
    let unmeasured =
        format!("{SHORT} --seeds 0..2 --variant style=tactical --measure minutes_per_stage");
    Desk::new().run(&unmeasured).exits(0).says("nothing to take those measures of");
}
