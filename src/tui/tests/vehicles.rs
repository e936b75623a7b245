//! Getting in, driving, gunning and hijacking, and what the screen says of each.

use skyholm_content::{Role, VehicleSpec};
use skyholm_core::{EnemyId, Facing, Hp, PlayerId, Speed, VehicleId};
use skyholm_formats::{Colours, Glyphs};
use skyholm_net::{GuestStatus, Replica, SeatOwner, UpdateEncoder};
use skyholm_protocol::vehicle::Attitude;
use skyholm_seats::Flash;

use super::coop::Pair;
use super::looks::{picture, reduced};
use super::*;

const PAN: &[&str] = &[
    "......................",
    "......................",
    "......................",
    ".@....................",
    "......................",
    "......................",
    ".....................&",
];

fn parked(kind: &str, x: i16, y: i16) -> VehicleSpec {
    VehicleSpec { kind: kind.into(), at: (x, y).into(), facing: Facing::East, flipped: false }
}

fn yard(rows: &[&str], vehicles: Vec<VehicleSpec>, garrisons: Vec<EnemySpec>) -> Desk {
    let mut content = content();
    content.rules.director.squads.clear();
    let rows = rows.iter().map(ToString::to_string).collect();
    let map = Map { garrisons, vehicles, ..Map::of_rows("yard".into(), rows) };
    Desk::open(content, new_game(map, 1, 0, 1))
}

impl Desk {
    fn log(&self) -> String {
        let messages = self.play().scene().journal.messages.iter();
        messages.map(|message| message.text.to_string() + "\n").collect()
    }

    #[track_caller]
    fn logged(&self, text: &str) {
        assert!(self.log().contains(text), "no {text:?} in\n{}", self.log());
    }

    #[track_caller]
    fn refuses(&mut self, key: &str, why: &str) {
        let before = self.now();
        self.keys(key);
        self.shows(why);
        assert_eq!(self.now(), before, "a refusal costs no time");
    }
}

#[test]
fn a_player_rights_a_wagon_tries_each_seat_and_gets_out() {
    let mut desk = yard(PAN, vec![VehicleSpec { flipped: true, ..parked("wagon", 3, 3) }], vec![]);
    desk.refuses("E", "No vehicle is beside you.");
    desk.refuses("X", "You are not in a vehicle.");
    for (key, texts) in [
        ("l", ["@1%Q", "Press E to right the wagon."]),
        ("E", ["@1QQ→", "The wagon is set upright."]),
        ("E", ["1Q→", "P1 gets into the wagon, as its driver."]),
        ("E", ["swivel gun 44 m ready", "P1 moves to the gunner's seat."]),
        ("l", ["E change seat  X get out", "Only the driver steers. Change seat with E."]),
        ("X", ["E get in", "P1 gets out of the wagon."]),
    ] {
        desk.keys(key);
        for text in texts {
            desk.shows(text);
        }
    }
    assert_eq!(desk.log().matches("gets out").count(), 1, "a change of seat is one line");
}

#[test]
fn a_vehicle_coasts_to_the_end_of_the_trail_that_was_shown() {
    for (kind, run_up) in [("sled", "ll"), ("wagon", "lll"), ("wagon", "llu"), ("sled", "lllll")] {
        let mut desk = yard(PAN, vec![parked(kind, 2, 3)], vec![]);
        desk.keys(&format!("E{run_up}"));
        let (view, content) = (desk.play().view(), desk.play().content());
        let (from, trail) = (view.players[0].at, view.vehicles[0].coasting(content, &view.terrain));
        let end = *trail.last().unwrap();
        desk.shows(&format!("rolls {}", from.distance(end)));
        // The arrow takes half of the first cell.
        assert_eq!(desk.screen().matches('°').count(), 2 * trail.len() - 1);
        desk.keys("......");
        assert_eq!(desk.play().view().players[0].at, end, "{kind} {run_up}");
        desk.shows(" 0 m/s");
    }
}

#[test]
fn steering_at_an_enemy_rams_it_and_steering_on_at_the_sky_is_refused() {
    let mut desk =
        yard(&[".@...", "....&"], vec![parked("wagon", 2, 0)], vec![guard("behemoth", 3, 0)]);
    desk.keys("Ell");
    desk.logged("P1 rams the behemoth");
    assert!(!desk.log().contains("P1 hits"), "{}", desk.log());

    let mut desk = yard(&[".@...", "....&"], vec![parked("sled", 2, 0)], vec![]);
    desk.keys("Ek");
    desk.refuses("k", "No vehicle crosses open sky. Turn, or get out (X).");
}

#[test]
fn the_seats_gun_fires_with_a_tracer_and_uses_no_ammunition() {
    let mut desk =
        yard(PAN, vec![parked("sled", 2, 3)], vec![dummy("mauler", 9, 3), dummy("mauler", 19, 5)]);
    let ammo = desk.play().view().players[0].ammo;
    desk.keys("Ef");
    let tracer = Flash::Tracer { from: (2, 3).into(), to: (9, 3).into() };
    assert!(desk.play().scene().journal.flashes.contains(&tracer));
    desk.logged("P1 hits the mauler");
    assert!(!desk.log().contains("uses needles"));
    assert_eq!(desk.play().view().players[0].ammo, ammo);
    desk.press(KeyCode::Tab);
    desk.shows("out of range");
    desk.refuses("f", "The range of the needles is 30 m.");
}

#[test]
fn a_mortar_shows_its_blast_first_and_a_standing_order_never_shells_the_party() {
    let mut desk = yard(PAN, vec![parked("crawler", 2, 3)], vec![dummy("mauler", 4, 3)]);
    desk.keys("E");
    desk.refuses("f", "Heavy mortar, 4 m: reaches the mauler, and P1 too!");
    assert!(desk.screen().matches('*').count() > 10);
    desk.keys("llllllf");
    assert_eq!(desk.play().view().grenades[0].centre, (10, 3).into());
    desk.keys("f");
    desk.refuses("f", "The heavy mortar is ready in 2");
    desk.press(KeyCode::Esc);
    desk.keys("c");
    desk.shows("#C");
    desk.logged("The crawler pulls in its legs.");

    let mut desk = yard(PAN, vec![parked("crawler", 2, 3)], vec![dummy("mauler", 4, 3)]);
    desk.keys("EH");
    desk.run_until(12);
    assert!(desk.now() >= 8 && desk.play().view().grenades.is_empty());
}

#[test]
fn a_player_who_shells_their_own_crawler_is_thrown_out() {
    let mut desk = yard(PAN, vec![parked("crawler", 2, 3)], vec![]);
    desk.keys("Ealf....");
    desk.logged("The crawler flips over!");
    desk.logged("P1 is thrown out of the crawler.");
}

#[test]
fn an_enemy_is_seen_to_get_in_and_can_be_hijacked() {
    let crawler = VehicleSpec { facing: Facing::West, ..parked("crawler", 14, 3) };
    let driver = EnemySpec {
        facing: Facing::West,
        invulnerable: true,
        garrison: false,
        ..guard("fusilier", 15, 3)
    };
    let mut desk = yard(PAN, vec![crawler], vec![driver]);
    while desk.play().view().ride_of(EnemyId(1)).is_none() {
        assert!(desk.now() < 80, "{}", desk.log());
        desk.keys(".");
    }
    desk.logged("The fusilier gets into the crawler, as its driver.");
    desk.shows("fC fusilier");
    desk.logged("Mount up!");
    desk.keys("x");
    desk.shows("driver: fusilier");
    desk.shows("Fusilier in the crawler");
    desk.keys("xD");
    desk.shows("fusilier V1d");
    desk.keys("ppp");
    desk.shows("seat     driver of crawler V1");
    desk.keys("D");
    while !desk.screen().contains("E hijack") {
        assert!(desk.now() < 300, "{}", desk.screen());
        let view = desk.play().view();
        let way = view.players[0].at.bearing(view.vehicles[0].at).unwrap();
        desk.press(KeyCode::Char(STEP_KEYS[way as usize]));
    }
    desk.keys("E");
    desk.logged("The fusilier is thrown out of the crawler.");
    desk.logged("P1 hijacks the crawler!");
}

#[test]
fn a_boarding_and_a_wreck_are_told() {
    let duelist = EnemySpec { facing: Facing::West, garrison: false, ..guard("duelist", 9, 3) };
    let mut desk = yard(PAN, vec![parked("wagon", 2, 3)], vec![duelist]);
    desk.keys("E");
    while desk.play().view().players[0].seat.is_some() {
        assert!(desk.now() < 200, "{}", desk.log());
        desk.keys(".");
    }
    desk.logged("P1 is thrown out of the wagon.");
    desk.logged("The duelist boards the wagon, and takes it!");

    let mut desk = yard(PAN, vec![parked("crawler", 2, 3), parked("sled", 8, 3)], vec![]);
    desk.keys("E");
    desk.keys(&"allllllf......".repeat(2));
    desk.logged("The sled is wrecked!");
    assert!(!desk.screen().contains("%V"));
}

#[test]
fn a_vehicle_out_of_sight_is_neither_drawn_nor_told_of() {
    let rows = [".@...#.....", ".....#.....", "....&#....."];
    let mut desk = yard(&rows, vec![parked("sled", 7, 1)], vec![]);
    desk.keys("E");
    assert!(!desk.screen().contains("VV"));
    let mut desk = yard(&rows, vec![parked("crawler", 2, 0), parked("sled", 9, 1)], vec![]);
    // Ground that has been seen can be shelled blind.
    desk.view().explored.insert((9, 1).into());
    desk.keys("Ealllllljlf....");
    assert_eq!(desk.run().game.inspect().vehicles[1].attitude, Attitude::Flipped);
    assert!(!desk.log().contains("sled"), "{}", desk.log());
}

/// No beat is played, and the figures on screen are set here.
fn tableau() -> Desk {
    let flipped = VehicleSpec { flipped: true, ..parked("sled", 5, 5) };
    let vehicles = vec![
        parked("wagon", 1, 3),
        parked("wagon", 10, 1),
        parked("crawler", 11, 5),
        flipped,
        parked("sled", 4, 1),
    ];
    let mut desk = yard(PAN, vehicles, vec![dummy("fusilier", 10, 1), dummy("zealot", 11, 5)]);
    let view = desk.view();
    let sitters = [PlayerId(1).into(), EnemyId(1).into(), EnemyId(2).into()];
    for (vehicle, sitter) in view.vehicles.iter_mut().zip(sitters) {
        vehicle.crew.push((Role::Driver, sitter));
    }
    (view.vehicles[0].speed, view.vehicles[0].health) = (Speed(10.0), Hp::of(20.0));
    (view.vehicles[1].facing, view.vehicles[2].attitude) = (Facing::SouthWest, Attitude::Turtled);
    view.players[0].seat = view.vehicles[0].seat_of(sitters[0]);
    desk
}

#[test]
fn every_state_of_a_vehicle_shows_without_colour() {
    let plain = reduced(tableau().buffer(80, 24), Colours::Mono, Glyphs::Ascii);
    insta::assert_snapshot!("80x24_mono_ascii", picture(&plain));
}

#[test]
fn a_guest_drives() {
    let mut pair = Pair::gather(yard(PAN, vec![parked("wagon", 2, 3)], vec![]), 0, None).begin();
    pair.guest.keys("E");
    pair.until_guest_sees("1Q→");
    pair.guest.keys("l");
    pair.until_guest_sees("east 3 m/s");
}

#[test]
fn a_guest_refuses_vehicles_that_do_not_add_up() {
    let verdict = |spoil: fn(&mut PartyView)| {
        let mut desk = tableau();
        spoil(desk.view());
        let status = GuestStatus {
            seat_owners: vec![SeatOwner::Guest],
            seat: 0,
            acknowledged: 0,
            time_left: None,
            ending: Vec::new(),
        };
        let update =
            UpdateEncoder::default().update(desk.play().scene(), desk.run().game.content(), status);
        Replica::new(update).err().map(|error| error.to_string()).unwrap_or_default()
    };
    assert_eq!(verdict(|_| ()), "");
    assert!(verdict(|view| view.vehicles[1].at.x = -1).contains("a vehicle is off the map"));
    assert!(verdict(|view| view.vehicles[0].id = VehicleId(9)).contains("differ over a seat"));
}
