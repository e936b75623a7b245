//! Which map follows which.

use std::sync::Arc;

use skyholm_content::{Content, Difficulty, Edit, Map};
use skyholm_core::Seed;
use skyholm_protocol::command::{Input, Intervention};

use crate::{Admissions, Game, Setup};

const SEED: Seed = Seed(9);

/// The rows of each stage of a run, which is saved and loaded between them.
fn stages_from(content: &Content, map: Option<&Map>) -> Vec<Vec<String>> {
    let setup = Setup::choose(content, map.cloned(), 2, SEED, Difficulty::Normal).unwrap();
    let (mut game, _) = Game::start(Arc::new(content.clone()), &setup).unwrap();
    let interventions = vec![Intervention::World(Edit::NextStage)];
    let onward = Input { interventions, ..Input::default() };
    let play = |_| {
        let rows = game.view().terrain.rows().to_vec();
        game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        game.step(&onward);
        rows
    };
    (0..content.stage_count()).map(play).collect()
}

#[test]
fn a_run_with_no_map_plays_the_stages_of_its_seed() {
    let content = skyholm_content::shipped().content().unwrap();
    let stages: Vec<_> = (1..=4).map(|stage| content.generate(SEED, stage).unwrap().rows).collect();
    assert_eq!(stages_from(&content, None), stages);
}

#[test]
fn a_built_in_map_leads_to_the_others_and_any_other_repeats() {
    let content = skyholm_content::shipped().content().unwrap();
    let (maps, last) = (content.maps(), content.maps().len() - 1);
    let round = [last, 0, 1, 2].map(|index| maps[index].rows.clone());
    assert_eq!(stages_from(&content, maps.last()), round);
    let own = content.generate(SEED, 1).unwrap();
    assert_eq!(stages_from(&content, Some(&own)), vec![own.rows; 4]);
}

#[test]
fn with_the_director_off_each_stage_has_its_garrisons_and_nobody_else() {
    let content = Arc::new(skyholm_content::shipped().content().unwrap());
    let maps = content.maps();
    let setup = Setup::run(maps[0].clone(), 1, SEED, Difficulty::Normal).unwrap();
    let setup = Setup { admissions: Admissions::Garrisons, ..setup };
    let (mut game, _) = Game::start(content.clone(), &setup).unwrap();
    for map in &maps[..2] {
        for _ in 0..50 {
            game.step(&Input::default());
        }
        assert_eq!(game.inspect().enemies.len(), map.garrisons.len());
        game.step(&Input {
            interventions: vec![Intervention::World(Edit::NextStage)],
            ..Input::default()
        });
    }
}
