//! `--style`, and the bots' figures.

use crate::Desk;

const FIGHT: &str = "auto --class ranger,vanguard --seconds 120";

#[test]
fn a_style_is_for_every_seat_or_there_is_one_for_each() {
    let desk = Desk::new();
    let hash = |options: &str| desk.run(&format!("{FIGHT} {options}")).summary()["hash"].clone();
    assert_eq!(hash("--style tactical"), hash("--style tactical,tactical"));
    assert_eq!(hash(""), hash("--style steady,steady"));
    let mut mixed = ["steady", "steady,reckless", "reckless,steady", "tactical"]
        .map(|styles| hash(&format!("--style {styles}")).to_string());
    mixed.sort();
    assert!(mixed.windows(2).all(|pair| pair[0] != pair[1]), "{mixed:?}");
    for command in
        ["auto --players 3", "auto --players 3 --seeds 0..2", "--bots 3", "host --bots 1"]
    {
        desk.run(&format!("{command} --style steady,tactical")).refuses("2 styles", " bot");
    }
    desk.run("--players 1 --style tactical").refuses("--style", "has none");
    desk.run("auto --style steady,clever").refuses("clever", "tactical");
}

#[test]
fn the_bots_figures_are_reached_by_set_and_by_a_file_that_gives_only_some() {
    let desk = Desk::new();
    let hash = |options: &str| desk.run(&format!("{FIGHT} {options}")).summary()["hash"].clone();
    desk.write("mod/rules/bots.ron", "(engage: 4.0)");
    assert_ne!(hash("--set rules.bots.engage=4"), hash(""));
    assert_eq!(hash("--set rules.bots.engage=4"), hash("--content mod"));
    desk.write("mod/rules/bots.ron", "(\n hiding: (steps: 99),\n)");
    desk.run("check mod").refuses("bots.ron:2", "at most 16");
}

#[test]
fn a_bot_that_cannot_reach_a_downed_ally_says_so() {
    let desk = Desk::new();
    // There is room for one at the start, so the other lands across the gap, beside a mauler.
    let map = r#"(name: "gap", rows: ["@#      #..&"], garrisons: [(kind: "mauler", at: (10, 0), facing: West, invulnerable: true)])"#;
    desk.write("gap.ron", map)
        .run("auto --map gap.ron --class mystic,sapper --style tactical --seconds 60 --director off --set rules.party.harm.normal=50")
        .exits(0)
        .says("P1 cannot reach P2");
}

#[test]
fn a_scenario_may_give_a_bot_a_style() {
    let scenario = r#"(
        name: "A tank", map: Rows(["..............", "..............", ".............."]), seconds: 8.0,
        players: [(at: (4, 1), invulnerable: true, script: [(0.0, Taunt(enemy: 1, seconds: 6.0))]),
            (at: (2, 1), class: "vanguard", bot: true, style: Tactical)],
        enemies: [(kind: "hexer", at: (12, 1), facing: West, rooted: true, invulnerable: true)],
        expect: [Sees("select id=E1 target=P2 reason=taunt")],
        breaks: [("steady", ["players.1.style=Steady"])],
    )"#;
    let desk = Desk::new();
    desk.write("a.ron", scenario).run("sim a.ron --breaks").exits(0);
    desk.write("a.ron", scenario.replace("bot: true, ", ""));
    desk.run("sim a.ron").refuses("a.ron:4", "needs `bot: true`");
}

#[test]
fn bots_open_vaults_and_drive_when_no_person_leads() {
    let (desk, row) = (Desk::new(), ".".repeat(80));
    let places = r#"vaults: [(72, 0)], vehicles: [(kind: "wagon", at: (4, 1))]"#;
    desk.write("m.ron", format!(r#"(name: "m", rows: ["{row}", "@{row}&", "{row}"], {places})"#));
    for players in [1, 3] {
        let summary = desk
            .run(&format!(
                "auto --seeds 0..1 --map m.ron --director off --seconds 40 --players {players}"
            ))
            .summary();
        assert!(
            summary["cells_driven"].as_u64().unwrap() >= 40 * players && summary["vaults"] == 1,
            "{summary}"
        );
    }
}
