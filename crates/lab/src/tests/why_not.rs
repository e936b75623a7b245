//! Whatever "why not" says is missing is supplied, and the switch must happen.

use std::collections::BTreeSet;

use skyholm_content::{Action, Edit};
use skyholm_core::{Cell, EnemyId, Facing, Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::command::Intervention;

use super::{played, shipped};
use crate::{Plan, Playhead, Question, Recording, TimelineFrame, answers, fixture, remedy};

const E1: EnemyId = EnemyId(1);
const P2: PlayerId = PlayerId(2);

pub(super) fn frame(run: &Recording, tick: Tick, enemy: EnemyId) -> TimelineFrame {
    Playhead::at(&run.timeline, tick, Some(enemy)).frame
}

fn answer(run: &Recording, frame: &TimelineFrame, player: PlayerId) -> String {
    let mut all = answers(&run.timeline, frame).into_iter();
    all.find(|(question, _)| *question == Question::Rival(player)).unwrap().1
}

/// The run after `tick`, with these steps instead of its script.
pub(super) fn supplied(
    run: &mut Recording,
    tick: Tick,
    steps: Vec<(Tick, Intervention)>,
    until: Tick,
) -> Recording {
    let (timeline, game, _) = run.split(tick + Ticks::ONE).unwrap();
    let mut plan = Plan { until: until + Ticks::ONE, ..Plan::default() };
    for (tick, step) in steps {
        plan.add(tick, step);
    }
    let mut branch = Recording::new(timeline, game, plan);
    branch.load_through(Tick::NEVER);
    branch
}

pub(super) fn turned(
    run: &Recording,
    enemy: EnemyId,
    player: PlayerId,
    after: Tick,
) -> Option<Tick> {
    let switches = &run.timeline.lives()[&enemy].switches;
    switches
        .iter()
        .find(|switch| switch.tick > after && switch.target == Some(player))
        .map(|switch| switch.tick)
}

#[test]
fn the_damage_that_is_asked_for_turns_the_enemy_and_a_tenth_less_makes_no_threat() {
    let (mut cases, mut met) = (0, BTreeSet::new());
    for source in
        ["threat-", "select-taunt", "select-cloak", "select-script-"].into_iter().flat_map(shipped)
    {
        let (name, mut run) = (source.stem(), played(source));
        let enemies: Vec<EnemyId> = run.timeline.lives().keys().copied().collect();
        let ticks = (3..run.timeline.end().0).step_by(11).map(Tick);
        for (tick, enemy) in ticks.flat_map(|tick| enemies.iter().map(move |id| (tick, *id))) {
            let frame = frame(&run, tick, enemy);
            for player in frame
                .decision_trace
                .iter()
                .flat_map(|trace| &trace.rivals)
                .map(|rival| rival.player)
            {
                let Some(remedy) = remedy(&frame, player) else { continue };
                let said = answer(&run, &frame, player);
                let context = format!("{name}, {enemy} and {player} at {tick}: {said}");
                let branch = supplied(&mut run, tick, remedy.steps.clone(), remedy.by);
                assert!(turned(&branch, enemy, player, tick).is_some(), "{context}");
                cases += 1;
                let phrases = [
                    "out-damage",
                    "dropped for",
                    "spread over",
                    "taunt",
                    "script",
                    "cloaked",
                    "No evidence",
                ];
                met.extend(phrases.into_iter().filter(|phrase| said.contains(phrase)));
                if !said.contains("any evidence") {
                    check_nothing_less_would_do(&mut run, &frame, player, &context);
                }
            }
        }
    }
    assert!(cases > 100 && met.len() == 7, "{cases} cases, with {met:?}");
}

fn check_nothing_less_would_do(
    run: &mut Recording,
    frame: &TimelineFrame,
    player: PlayerId,
    said: &str,
) {
    let (mut remedy, mut total) = (remedy(frame, player).unwrap(), Hp::ZERO);
    let last = remedy.steps.len() - 1;
    for (place, (_, step)) in remedy.steps.iter_mut().enumerate() {
        let Intervention::Player(_, Action::Hit { amount, .. }) = step else { panic!("{step:?}") };
        total += *amount;
        if place == last {
            *amount = *amount - Hp::try_from(0.11).unwrap();
        }
    }
    assert!(said.contains(&format!("{total} more")), "{total} is supplied for {said}");
    if total > Hp::of(0.15) {
        let branch = supplied(run, frame.tick(), remedy.steps, remedy.by);
        let switches = &branch.timeline.lives()[&frame.watched.unwrap()].switches;
        let mut since = switches
            .iter()
            .filter(|switch| switch.tick > frame.tick() && switch.target == Some(player));
        assert!(
            since.all(|switch| !switch.sentence.contains("threshold")),
            "less is enough for {said}"
        );
    }
}

fn staged(kind: &str, rows: &str, second: &str) -> Recording {
    played(fixture::source(&format!(
        r#"(name: "t", map: Rows([{rows}]), seconds: 14.0,
            players: [(at: (2, 0), invulnerable: true), (invulnerable: true, {second})],
            enemies: [(kind: "{kind}", at: (12, 0), facing: West, rooted: true, invulnerable: true)])"#
    )))
}

fn place(at: Cell) -> Intervention {
    Intervention::World(Edit::Place { who: P2.into(), at })
}

#[test]
fn when_the_hold_is_all_that_is_missing_the_switch_comes_on_the_tick_that_is_named() {
    let mut run = staged("fusilier", r#""....................""#, "at: (0, 0)");
    let mut run = supplied(&mut run, Tick(9), vec![(Tick(10), place(Cell::new(10, 0)))], Tick(140));
    let said = answer(&run, &frame(&run, Tick(38), E1), P2);
    let tick = turned(&run, E1, P2, Tick(38)).unwrap();
    assert!(
        said.contains("hold has 3.2 s to run") && said.contains(&format!("wins at {tick}")),
        "{said}"
    );

    let run = supplied(&mut run, Tick(9), Vec::new(), Tick(140));
    assert!(answer(&run, &frame(&run, Tick(38), E1), P2).contains("even without it P2 scores"));
    assert_eq!(turned(&run, E1, P2, Tick(38)), None);
}

#[test]
fn evidence_and_a_route_are_missing_until_they_are_supplied() {
    // Behind it, P2 is nearer than P1 but unseen. The noise of steps is evidence.
    let mut run = staged("fusilier", r#""....................""#, "at: (16, 0)");
    let said = answer(&run, &frame(&run, Tick(120), E1), P2);
    assert!(said.contains("No evidence: P2 is outside its cone of vision"), "{said}");
    assert_eq!(turned(&run, E1, P2, Tick(0)), None);
    let step = Intervention::Player(P2, Action::Step(Facing::West));
    let heard = supplied(&mut run, Tick(120), vec![(Tick(121), step)], Tick(135));
    assert!(turned(&heard, E1, P2, Tick(120)).is_some());

    let rows = r#""..............", "~~~~~~~~~~~~~~", "~~~~~~~~~~~~~~", "..............""#;
    let mut run = staged("mauler", rows, "at: (10, 3)");
    let before = frame(&run, Tick(120), E1);
    assert!(answer(&run, &before, P2).contains("No route"), "{}", answer(&run, &before, P2));
    assert!(remedy(&before, P2).is_none() && turned(&run, E1, P2, Tick(0)).is_none());
    let joined =
        supplied(&mut run, Tick(120), vec![(Tick(121), place(Cell::new(10, 0)))], Tick(135));
    assert!(turned(&joined, E1, P2, Tick(120)).is_some());
}

#[test]
fn the_damage_that_is_asked_for_allows_for_a_keepers_link_and_the_players_own_threat() {
    for (upgrades, asked) in [("", "16.0"), (r#""war paint""#, "10.7")] {
        let mut run = played(fixture::source(&format!(
            r#"(name: "t", map: Rows(["................", "................"]), seconds: 10.0,
                players: [(at: (8, 0), invulnerable: true), (at: (1, 1), invulnerable: true, upgrades: [{upgrades}])],
                enemies: [(kind: "lancer", at: (13, 0), facing: West, rooted: true, squad: 1),
                          (kind: "keeper", at: (15, 1), facing: West, squad: 1)])"#
        )));
        let before = frame(&run, Tick(50), E1);
        let said = answer(&run, &before, P2);
        assert!(
            said.contains(&format!("{asked} more bullet")) && said.contains("E2, a keeper"),
            "{said}"
        );
        let remedy = remedy(&before, P2).unwrap();
        let branch = supplied(&mut run, Tick(50), remedy.steps, remedy.by);
        assert!(turned(&branch, E1, P2, Tick(50)).is_some(), "{said}");
        check_nothing_less_would_do(&mut run, &before, P2, &said);
    }
}
