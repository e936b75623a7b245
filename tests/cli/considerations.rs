//! Target selection written as data: what it refuses, and that every input is one that was perceived.

use serde_json::Value;

use crate::Desk;

const GLEANER: &str = include_str!("../../enemies/gleaner.ron");
const HEALTH: &str = "(input: Health, weight: 3.0, curve: [(0.2, 1.0), (1.0, 0.0)])";
const INPUTS: [&str; 14] = [
    "Distance",
    "RouteDistance",
    "Nearness",
    "Exposure",
    "Damage",
    "Grudge",
    "TopDamage",
    "Healing",
    "Power",
    "Health",
    "Isolation",
    "Busy",
    "FacingAway",
    "Allies",
];

#[test]
fn a_bad_consideration_is_refused_with_its_line_and_cause() {
    let line_of = |text| GLEANER.lines().position(|line| line.contains(text)).unwrap() + 1;
    let refuses = |text: String, line: usize, cause| {
        Desk::new()
            .write("mod/enemies/gleaner.ron", text)
            .run("check mod")
            .refuses(&format!("gleaner.ron:{line}:"), cause);
    };
    for (entry, cause) in [
        ("(input: Health, weight: 3.0, curve: [(1.0, 0.0), (0.2, 1.0)])", "sorted"),
        ("(input: Health, weight: 3.0, curve: [])", "empty"),
        ("(input: Health, weight: 3.0, curve: [(0.0, NaN)])", "finite"),
        ("(input: Health, weight: 3.0, curve: [(inf, 1.0)])", "finite"),
        ("(input: Health, weight: 3.0, curve: [(0.0, 2.0)])", "0 to 1"),
        ("(input: Wealth, weight: 3.0)", "Wealth"),
        ("(input: Health, weight: -1.0)", "must be 0 to"),
        ("(input: Health, weight: NaN)", "must be 0 to"),
        ("(input: Distance, weight: 1.0)", "needs a `curve`"),
    ] {
        refuses(GLEANER.replace(HEALTH, entry), line_of(HEALTH), cause);
    }
    let weightless = ["3.0", "2.0", "0.5"].iter().fold(GLEANER.to_owned(), |text, weight| {
        text.replace(&format!("weight: {weight}"), "weight: 0.0")
    });
    refuses(weightless, line_of("considerations"), "sum to zero");
    refuses(GLEANER.replace("Utility(Melee)", "Nearest"), line_of("considerations"), "`Utility`");
}

/// What E1 makes of P2 at each selection. P2 is seen at first, and is then put behind `wall`.
fn weighings(wall: char, then: &str, edits: &str) -> Vec<Value> {
    let list = INPUTS
        .map(|input| format!("(input: {input}, weight: 1.0, curve: [(0.0, 0.0), (100.0, 1.0)])"))
        .join(", ");
    let row = format!(r#""....{wall}...................","#);
    let map = format!(
        r#"(name: "m", rows: [{} "........................"], caches: [(1, 1)])"#,
        row.repeat(7)
    );
    let scenario = format!(
        r#"(name: "twin", map: File("m.ron"), seconds: 12.0,
            set: ["gleaner.considerations=[{list}]", "gleaner.sight=60"],
            players: [(at: (20, 0), invulnerable: true), (at: (6, 3), class: "mystic", script: [(0.0, Fire(at: (0, 7))), {then}])],
            enemies: [(kind: "gleaner", at: (23, 2), facing: West, rooted: true)],
            script: [(1.0, Place(who: "P2", at: (2, 1))), {edits}])"#
    );
    let trace = Desk::new()
        .write("m.ron", map)
        .write("a.ron", scenario)
        .run("sim a.ron --trace -")
        .exits(0)
        .out;
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines
        .filter(|line| line["type"] == "select")
        .map(|line| line["candidates"][1].clone())
        .collect()
}

#[test]
fn nothing_that_a_hidden_player_does_changes_any_input() {
    let then = "(2.0, Step(West)), (3.0, Choose(0)), (4.0, Face(West)), (5.0, Use(ability: 2, at: (1, 1))), (7.0, Reload)";
    let edits = r#"(2.0, Hurt(who: "P2", amount: 20.0, kind: Fire))"#;
    let idle = "(1.0, Face(East))";
    let hidden = weighings('#', idle, "");
    assert!(
        hidden.len() > 10 && hidden[5]["considerations"].as_array().unwrap().len() == INPUTS.len()
    );
    assert_eq!(hidden, weighings('#', then, edits));

    // In the open, the same doings are noticed.
    let (idle, busy) = (weighings('.', idle, ""), weighings('.', then, edits));
    for input in [
        "Distance",
        "RouteDistance",
        "Nearness",
        "Healing",
        "Power",
        "Health",
        "Isolation",
        "Busy",
        "FacingAway",
    ] {
        let place = INPUTS.iter().position(|known| *known == input).unwrap();
        let read = |all: &[Value]| {
            all.iter().map(|one| one["considerations"][place]["input"].clone()).collect::<Vec<_>>()
        };
        assert_ne!(read(&idle), read(&busy), "{input}");
    }
}
