//! Vaults, errands, the ground at the beacon, and the routes onward.

use skyholm_protocol::view::BeaconState;

use super::*;

fn yard(fields: &str) -> Desk {
    let (open, way) = (".".repeat(30), format!("@{}&", ".".repeat(28)));
    Desk::on_map(&format!(
        r#"(name: "yard", rows: ["{open}", "{open}", "{way}", "{open}", "{open}"], {fields})"#
    ))
}

#[test]
fn a_vault_pays_more_if_it_is_robbed_and_nothing_while_it_is_watched() {
    let guarded = |facing| {
        yard(&format!(
            r#"vaults: [(4, 2)], garrisons: [(kind: "duelist", at: (10, 2), facing: {facing}, rooted: true)]"#
        ))
    };
    let offers = |desk: &mut Desk| {
        (0..3)
            .take_while(|_| {
                !desk.me().offer.is_empty() && {
                    desk.keys("i1");
                    true
                }
            })
            .count()
    };

    let mut robbed = guarded("East");
    robbed.keys("Zllll");
    robbed.shows("robs a vault unnoticed");
    assert_eq!(offers(&mut robbed), 2);

    let mut stormed = guarded("West");
    stormed.keys("llll.");
    stormed.shows("stays sealed");
    stormed.order_until("opens a vault", "H");
    assert_eq!(offers(&mut stormed), 1);
}

#[test]
fn each_errand_seals_the_beacon_until_it_is_done() {
    for (errand, task, key, news) in [
        ("(kind: Ember, sites: [(9, 0)])", "Fetch the ember", "G", "Ember to the beacon"),
        (
            "(kind: Braziers, sites: [(9, 0), (16, 4)])",
            "Light the braziers",
            "G",
            "Light the beacon",
        ),
        (
            r#"(kind: Hunt, sites: [(12, 0)]), garrisons: [(kind: "fusilier", at: (12, 0))]"#,
            "Kill the keyholder",
            "H",
            "Light the beacon",
        ),
    ] {
        let mut desk = yard(&format!("errand: {errand}"));
        desk.shows(task);
        assert!(desk.play().view().beacon.awaits.is_some());
        desk.order_until(&format!("yard  {news}"), key);
        desk.order_until("use the beacon", "G");
    }
    let mut desk =
        Desk::on_map(r#"(name: "a", rows: ["@&......."], errand: (kind: Ember, sites: [(8, 0)]))"#);
    desk.keys("e");
    desk.shows("waits for the errand");
}

#[test]
fn the_ember_is_heard_where_a_sneaking_player_is_not() {
    let is_heard = |errand: &str| {
        let mut desk = yard(&format!(
            r#"garrisons: [(kind: "duelist", at: (11, 2), rooted: true)], {errand}"#
        ));
        desk.keys("Zl..........");
        desk.run().game.inspect().enemies[0].mind.target.is_some()
    };
    assert!(is_heard("errand: (kind: Ember, sites: [(2, 2)])") && !is_heard(""));
}

#[test]
fn the_beacon_charges_while_its_ground_is_held_and_drains_when_it_is_not() {
    let mut desk =
        Desk::on_map(r#"(name: "a", rows: ["&@........"], hold: (radius: 4.0, lasts: 20.0))"#);
    let held = |desk: &Desk| desk.play().view().charge.unwrap().held.0;
    desk.keys("...");
    assert_eq!(held(&desk), 0);
    desk.keys("e..........ll");
    let most = held(&desk);
    desk.keys("...");
    assert!(most >= 40 && held(&desk) == most - 12, "{most}, {}", held(&desk));
    desk.shows("draining");
}

#[test]
fn after_a_boss_either_of_two_routes_leads_to_what_it_promised() {
    let mut content = content();
    content
        .rules
        .party
        .classes
        .iter_mut()
        .for_each(|class| class.health = skyholm_core::Hp::of(9000.0));
    let mut desk =
        Desk::open(content.clone(), Title::new(Arc::new(content.clone()), false).new_game(Seed(3)));
    desk.press(KeyCode::F(1));
    let run = desk.app.play.as_mut().unwrap().session.run_mut().unwrap();
    while run.scene.view.beacon.state != BeaconState::Open {
        assert!(run.game.now().0 < 9000);
        run.beat();
    }
    desk.press(KeyCode::F(1));
    desk.order_until("use the beacon", "G");
    let save = desk.run().to_save();
    let mut maps = Vec::new();
    for (route, key) in content.routes_to(Seed(3), 2).into_iter().zip(["1", "2"]) {
        desk.app.start_session(crate::tui::session::Session::Local(Box::new(LocalGame::resume(
            save.clone(),
        ))));
        desk.keys("e");
        desk.shows(&route.name);
        desk.shows(&route.danger[..30]);
        desk.keys(key);
        let view = desk.play().view();
        assert_eq!((view.stage, view.beacon.awaits), (2, route.errand));
        maps.push(view.terrain.rows().to_vec());
    }
    assert_ne!(maps[0], maps[1]);
}
