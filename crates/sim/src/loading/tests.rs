use serde_json::{Value, json};
use skyholm_content::{EnemySpec, PlayerSpec, VehicleSpec};
use skyholm_core::{Cell, Tick, from_tree, to_tree};
use skyholm_protocol::log::Log;

use crate::Sim;
use crate::testing::{CONTENT, at_tick, empty_stage};

/// A player, two enemies and a vehicle, in a row.
fn stored() -> Value {
    let (mut sim, env, log) = (empty_stage("......"), at_tick(0), &mut Log::new(Tick(0)));
    sim.join_party(env, &PlayerSpec::default(), log).unwrap();
    let fusilier =
        |x| EnemySpec { kind: "fusilier".into(), at: Cell::new(x, 0), ..EnemySpec::default() };
    sim.place_enemies(env, &[2, 3].map(fusilier), log).unwrap();
    let model = &CONTENT.rules.vehicles.models[0].name;
    let vehicle: VehicleSpec = from_tree(&json!({"kind": model, "at": [5, 0]})).unwrap();
    sim.park_vehicles(env, &[vehicle], log).unwrap();
    to_tree(&sim)
}

#[test]
fn a_sound_world_comes_back_as_it_was() {
    assert_eq!(to_tree(&from_tree::<Sim>(&stored()).unwrap()), stored());
}

#[test]
fn a_world_that_disagrees_with_itself_is_refused_with_the_reason() {
    let crew = "/world/vehicles/0/vehicle/crew";
    let driver = to_tree(&skyholm_content::Role::Driver);
    let flaws = [
        ("/fog/explored/width", json!(2_000_000_000), "not the size of the map"),
        ("/world/players/0/body/at", json!([6, 0]), "P1 is off the map"),
        ("/world/enemies/1/body/at", json!([0, -1]), "E2 is off the map"),
        ("/world/vehicles/0/vehicle/at", json!([30_000, 0]), "V1 is off the map"),
        ("/objective/beacon/at", json!([9, 9]), "the beacon is off the map"),
        ("/world/enemies/1/id", json!("E1"), "enemy id 1 is used twice"),
        ("/world/ids/enemies", json!(1), "enemy id 2 has not been given out"),
        ("/world/ids/attacks", json!(u32::MAX), "attack ids is too large"),
        (crew, json!([[driver, "E9"]]), "E9 cannot sit in V1"),
        (crew, json!([[driver, "E1"], [driver, "E1"]]), "E1 cannot sit in V1"),
    ];
    for (path, value, reason) in flaws {
        let mut tree = stored();
        *tree.pointer_mut(path).expect(path) = value;
        let error = from_tree::<Sim>(&tree).expect_err(path);
        assert!(error.contains(reason), "{path}: {error}");
    }
}
