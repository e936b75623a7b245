//! Each tactic of the tactical style, in real fights: against a steady bot, or with its figure off.

use std::sync::Arc;

use skyholm_content::{DamageKind, Difficulty, Edit, EnemySpec, Map, PlayerSpec, Style};
use skyholm_core::{ActorId, Cell, EnemyId, Facing, Hp, PlayerId, Seed};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::{Phase, Status};
use skyholm_protocol::command::{Command, Input, Intervention};
use skyholm_protocol::decision::Reason;
use skyholm_protocol::event::{Event, EventKind};
use skyholm_seats::{Remark, Seats};

use super::{CONTENT, bot_input, play_bots, random_fight, start};
use crate::{Admissions, Course, Game, Setup};

/// A person, who stands still.
const ALLY: PlayerId = PlayerId(1);
const BOT: PlayerId = PlayerId(2);

const FIELD: &[&str] = &["...................."; 9];
const RUINS: &[&str] = &[
    "......   ...........",
    "....................",
    ".##.................",
    "....................",
    "....................",
    "....................",
    "...##...............",
    "...........#........",
    "......   ...........",
];

#[derive(Clone)]
struct Fight {
    rows: &'static [&'static str],
    class: &'static str,
    /// The ally's and the bot's.
    cells: [(i32, i32); 2],
    wounds: [f32; 2],
    enemies: Vec<EnemySpec>,
    /// Arrives after four seconds, when the others have done screaming.
    latecomer: Option<EnemySpec>,
    set: Vec<String>,
    ticks: u32,
}

struct Played {
    events: Vec<Event>,
    remarks: Vec<Remark>,
}

fn foe(kind: &str, x: i32, y: i32) -> EnemySpec {
    EnemySpec {
        kind: kind.into(),
        at: Cell::new(x, y),
        facing: Facing::West,
        ..EnemySpec::default()
    }
}

fn undying(kind: &str, x: i32, y: i32) -> EnemySpec {
    EnemySpec { invulnerable: true, ..foe(kind, x, y) }
}

fn dummy(kind: &str, x: i32, y: i32) -> EnemySpec {
    EnemySpec { rooted: true, ..undying(kind, x, y) }
}

impl Fight {
    /// Nobody's health changes much, so that it stays on one side of each figure.
    fn new(rows: &'static [&'static str], class: &'static str, enemies: Vec<EnemySpec>) -> Self {
        let set = [
            "rules.party.harm.normal=0.01",
            "rules.party.mending.per_second=0",
            "rules.bots.forbidden=[Decoy]",
        ];
        let (set, cells) = (set.map(String::from).into(), [(5, 4), (3, 4)]);
        Self { rows, class, cells, wounds: [0.0; 2], enemies, latecomer: None, set, ticks: 300 }
    }

    fn with(&self, change: &str) -> Self {
        let mut changed = self.clone();
        changed.set.push(change.to_owned());
        changed
    }

    fn play(&self, style: Style) -> Played {
        let player = |((x, y), class): ((i32, i32), &str)| PlayerSpec {
            at: Cell::new(x, y),
            class: Some(class.into()),
            ..PlayerSpec::default()
        };
        let setup = Setup {
            seed: Seed(1),
            difficulty: Difficulty::Normal,
            admissions: Admissions::Closed,
            map: Map::of_rows("test".into(), self.rows.iter().map(ToString::to_string).collect()),
            course: Course::Authored,
            players: self.cells.into_iter().zip(["ranger", self.class]).map(player).collect(),
            enemies: self.enemies.clone(),
            vehicles: Vec::new(),
        };
        let content = (**CONTENT).clone().changed(&self.set).unwrap();
        let (mut game, _) = Game::start(Arc::new(content), &setup).unwrap();
        let wounds = [ALLY, BOT].into_iter().zip(self.wounds).filter(|(_, amount)| *amount > 0.0);
        let hurt = |(id, amount): (PlayerId, f32)| {
            let (who, amount) = (id.into(), Hp::of(amount));
            Intervention::World(Edit::Hurt { who, amount, kind: DamageKind::Fire })
        };
        game.step(&Input { interventions: wounds.map(hurt).collect(), ..Input::default() });
        let mut seats = Seats::new(&game.players(), 1);
        seats.instruct_bots(&[style], None).unwrap();
        let mut events = play_bots(&mut game, &mut seats, 40);
        let mut input = bot_input(&game, &mut seats);
        input
            .interventions
            .extend(self.latecomer.clone().map(Edit::Spawn).map(Intervention::World));
        events.extend(game.step(&input));
        events.extend(play_bots(&mut game, &mut seats, self.ticks - 41));
        Played { events, remarks: seats.take_remarks() }
    }
}

impl Played {
    fn count(&self, wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(&event.kind)).count()
    }

    fn attacks_on(&self, player: PlayerId) -> usize {
        self.count(|event| matches!(event, EventKind::Attack { target, phase: Phase::Release, .. } if *target == player))
    }

    fn turns_to_bot(&self, reason: Reason) -> usize {
        self.count(|event| {
            matches!(event, EventKind::Select { selection, .. }
                if selection.is_switch() && selection.target == Some(BOT) && selection.reason == reason)
        })
    }

    /// The enemies that the bot hit, once for each hit.
    fn victims(&self) -> impl Iterator<Item = EnemyId> {
        self.events.iter().filter_map(|event| match event.kind {
            EventKind::Damage { id, source, .. } if source == BOT.into() => id.enemy(),
            _ => None,
        })
    }

    fn recoveries(&self, wanted: BehaviourName) -> usize {
        self.count(
            |event| matches!(event, EventKind::Recovery { response, .. } if *response == wanted),
        )
    }

    fn revives(&self) -> bool {
        self.count(|event| matches!(event, EventKind::Revive { .. })) > 0
    }
}

#[test]
fn a_tank_taunts_and_draws_most_of_the_attacks() {
    for (rows, kind) in [(FIELD, "slinger"), (RUINS, "zealot"), (RUINS, "marksman")] {
        let fight = Fight::new(rows, "vanguard", (2..7).map(|y| dummy(kind, 12, y)).collect());
        let (steady, tactical) = (fight.play(Style::Steady), fight.play(Style::Tactical));
        assert!(tactical.turns_to_bot(Reason::Taunt) >= 3, "{kind}");
        assert!(tactical.attacks_on(ALLY) < steady.attacks_on(ALLY), "{kind}");
        assert!(tactical.attacks_on(BOT) > 3 * tactical.attacks_on(ALLY), "{kind}");
        let hurt = Fight { wounds: [0.0, 40.0], ..fight }.play(Style::Tactical);
        assert_eq!(hurt.turns_to_bot(Reason::Taunt), 0, "{kind}");
    }
}

#[test]
fn a_tank_passes_over_upgrades_that_shed_its_pursuers() {
    let mut setup = random_fight(1, 1, 0);
    setup.players[0].class = Some("vanguard".into());
    let game = start(&setup);
    let pick = |style, offer: [&str; 3]| {
        let (mut view, mut seats) = (game.view(), Seats::new(&game.players(), 0));
        view.players[0].offer = offer.map(Into::into).into();
        seats.instruct_bots(&[style], None).unwrap();
        seats.automatic_commands(&CONTENT, &view)[0].1
    };
    let shedding = ["smoke heel", "felt soles", "rime"];
    assert_eq!(pick(Style::Steady, shedding), Command::Choose(0));
    assert_eq!(pick(Style::Tactical, shedding), Command::Choose(2));
    assert_eq!(pick(Style::Tactical, ["momentum", "plating", "rime"]), Command::Choose(1));
}

#[test]
fn gunfire_pulls_enemies_off_a_weaker_ally() {
    for (rows, class, kind) in [(FIELD, "ranger", "slinger"), (RUINS, "vanguard", "zealot")] {
        let mut fight = Fight::new(rows, class, (2..7).map(|y| dummy(kind, 12, y)).collect())
            .with("rules.party.classes.0.abilities=[]")
            .with("rules.party.classes.2.abilities=[]")
            .with("rules.bots.targets.threatens_ally=0");
        fight.wounds = [10.0, 0.0];
        let pulling = fight.play(Style::Tactical);
        let idle = fight.with("rules.bots.pull.above=1");
        let idle = Fight { wounds: [10.0, 1.0], ..idle }.play(Style::Tactical);
        let pulls = |played: &Played| played.turns_to_bot(Reason::RangeThreat);
        assert!(pulls(&pulling) > pulls(&idle) + 1, "{class}");
        assert!(pulling.attacks_on(ALLY) < idle.attacks_on(ALLY), "{class}");
    }
}

#[test]
fn it_peels_for_a_hurt_ally_with_a_taunt_or_a_stun() {
    for (rows, kind) in [(FIELD, "slinger"), (RUINS, "zealot")] {
        let enemies = (2..7).map(|y| dummy(kind, 12, y)).collect();
        let fight = Fight { wounds: [22.0, 0.0], ..Fight::new(rows, "ranger", enemies) };
        let taunts = |fight: &Fight| fight.play(Style::Tactical).turns_to_bot(Reason::Taunt);
        assert!(taunts(&fight) > 0, "{kind}");
        assert_eq!(taunts(&fight.with("rules.bots.peel.below=0")), 0, "{kind}");
    }
    // The jolt would be worth as much on the keeper, which is nearer the mystic and harms nobody.
    for (rows, kind) in [(FIELD, "duelist"), (RUINS, "lasher")] {
        let enemies = vec![dummy("keeper", 0, 0), dummy(kind, 6, 4)];
        let mut fight = Fight::new(rows, "mystic", enemies)
            .with("drop rules.party.classes.3.abilities.2")
            .with("drop rules.party.classes.3.abilities.0")
            .with("drop keeper.links")
            .with("keeper.behaviours=[Advance]");
        (fight.cells, fight.wounds) = ([(5, 4), (2, 0)], [22.0, 0.0]);
        fight = fight.with("rules.party.classes.3.abilities.0.damage.0=1");
        let stuns = |fight: &Fight| {
            fight.play(Style::Tactical).count(|event| {
                matches!(event, EventKind::Status { id, status: Status::Stunned, .. } if *id == EnemyId(2).into())
            })
        };
        assert!(stuns(&fight) > stuns(&fight.with("rules.bots.peel.below=0")), "{kind}");
    }
}

#[test]
fn a_healer_walks_to_a_wounded_ally() {
    for rows in [FIELD, RUINS] {
        // The slinger keeps it from merely following.
        let mut fight = Fight::new(rows, "mystic", vec![dummy("slinger", 17, 4)]);
        (fight.cells, fight.wounds, fight.ticks) = ([(2, 4), (10, 4)], [12.0, 0.0], 60);
        let heals =
            |style| fight.play(style).count(|event| matches!(event, EventKind::Heal { .. }));
        assert!(heals(Style::Steady) == 0 && heals(Style::Tactical) > 0);
    }
}

#[test]
fn it_shoots_a_support_before_what_is_nearer() {
    for (rows, support) in [(FIELD, "keeper"), (RUINS, "seer")] {
        let enemies = vec![dummy("zealot", 8, 2), dummy(support, 17, 5)];
        let fight = Fight::new(rows, "sapper", enemies)
            .with("rules.party.classes.1.abilities=[]")
            .with("rules.bots.kill_order.screamer=0");
        let comes_first = |fight: &Fight| {
            let played = fight.play(Style::Tactical);
            let on = |id| played.victims().filter(|victim| *victim == EnemyId(id)).count();
            on(2) > on(1)
        };
        assert!(comes_first(&fight), "{support}");
        assert!(!comes_first(&fight.with("rules.bots.kill_order.support=0")), "{support}");
    }
}

#[test]
fn it_shoots_a_screamer_before_what_is_nearer() {
    for (rows, kind) in [(FIELD, "slinger"), (RUINS, "zealot")] {
        // The mite is nearer, and draws the fire unless a scream counts for more.
        let enemies = vec![dummy("mite", 3, 0)];
        let mut fight = Fight::new(rows, "sapper", enemies)
            .with("rules.party.classes.1.abilities=[]")
            .with("rules.bots.kill_order.tracking=0")
            .with("rules.bots.targets.threatens_ally=0");
        (fight.latecomer, fight.ticks) = (Some(EnemySpec { rooted: true, ..foe(kind, 12, 3) }), 66);
        let is_silenced = |fight: &Fight| {
            fight.play(Style::Tactical).count(|event| matches!(event, EventKind::Gone { .. })) > 0
        };
        assert!(is_silenced(&fight), "{kind}");
        assert!(!is_silenced(&fight.with("rules.bots.kill_order.screamer=0")), "{kind}");
    }
}

#[test]
fn it_shoots_one_whose_bolts_follow_before_what_is_nearer() {
    for rows in [FIELD, RUINS] {
        let fight = Fight::new(rows, "sapper", vec![dummy("mite", 3, 0), dummy("slinger", 11, 3)])
            .with("rules.party.classes.1.abilities=[]")
            .with("rules.bots.kill_order.screamer=0");
        let first = |fight: &Fight| fight.play(Style::Tactical).victims().next();
        assert_eq!(first(&fight), Some(EnemyId(2)));
        assert_eq!(first(&fight.with("rules.bots.kill_order.tracking=0")), Some(EnemyId(1)));
    }
}

#[test]
fn it_spaces_its_fire_out_so_that_a_boss_does_not_escalate() {
    for (rows, boss) in [(FIELD, "titan"), (RUINS, "juggernaut")] {
        let fight = Fight::new(rows, "sapper", vec![dummy(boss, 13, 4)])
            .with("rules.party.classes.1.abilities=[]")
            .with("rules.party.classes.1.gun.damage=2")
            .with("juggernaut.threat.range.ignores_current_target=false")
            .with(&format!("{boss}.attacks.0.cooldown=60"));
        let fight = Fight { wounds: [0.0, 20.0], ..fight }.with("rules.bots.low_health=0");
        let (steady, tactical) = (fight.play(Style::Steady), fight.play(Style::Tactical));
        assert!(steady.recoveries(BehaviourName::Escalation) > 0, "{boss}");
        assert_eq!(tactical.recoveries(BehaviourName::Escalation), 0, "{boss}");
        assert!(tactical.victims().count() > 15, "{boss}");
    }
}

#[test]
fn hurt_it_draws_no_counter_and_it_keeps_its_blade_from_one_that_answers_any_blow() {
    let counters = |fight: &Fight, style| fight.play(style).recoveries(BehaviourName::DodgeCounter);
    let mut lancer = Fight::new(FIELD, "sapper", vec![dummy("lancer", 13, 4)])
        .with("rules.party.classes.1.abilities=[]");
    lancer.wounds = [0.0, 20.0];
    let mut burrower = Fight::new(RUINS, "vanguard", vec![dummy("burrower", 2, 4)])
        .with("rules.party.classes.2.abilities=[]")
        .with("burrower.recovery.ignores=[Range]");
    burrower.ticks = 100;
    for fight in [lancer, burrower] {
        assert!(counters(&fight, Style::Steady) > 0, "{}", fight.class);
        assert_eq!(counters(&fight, Style::Tactical), 0, "{}", fight.class);
        assert!(fight.play(Style::Tactical).victims().count() > 5, "{}", fight.class);
    }
}

#[test]
fn hurt_it_gets_out_of_sight_of_those_who_shoot_at_it() {
    const PILLARS: &[&str] =
        &["..............", "..............", "..............", "....#.........", "....#........."];
    for (rows, kind, cells) in
        [(PILLARS, "slinger", [(0, 3), (5, 1)]), (RUINS, "zealot", [(0, 2), (4, 4)])]
    {
        let mut fight = Fight::new(rows, "sapper", vec![dummy(kind, 12, 3)])
            .with("rules.party.classes.1.abilities=[]")
            .with("rules.bots.low_health=0");
        (fight.cells, fight.wounds) = (cells, [0.0, 27.0]);
        let (hiding, bold) = (
            fight.play(Style::Tactical),
            fight.with("rules.bots.hiding.below=0").play(Style::Tactical),
        );
        let losses = |played: &Played| {
            played.count(|event| matches!(event, EventKind::Sight { of: BOT, seen: false, .. }))
        };
        assert!(losses(&hiding) > losses(&bold), "{kind}");
        assert!(hiding.attacks_on(BOT) < bold.attacks_on(BOT), "{kind}");
    }
}

#[test]
fn it_chains_dashes_to_a_downed_ally_or_says_once_that_it_cannot() {
    const STONES: &[&str] = &["&...  ...  ...   ...."];
    const CORNER: &[&str] = &["&...  ...", "", "", "      ...x...  ...."];
    let down = |rows, class, ally| Fight {
        cells: [ally, (1, 0)],
        wounds: [100.0, 0.0],
        ..Fight::new(rows, class, Vec::new())
    };
    for fight in [down(STONES, "ranger", (20, 0)), down(CORNER, "vanguard", (18, 3))] {
        let tactical = fight.play(Style::Tactical);
        assert!(tactical.revives() && tactical.remarks.is_empty(), "{}", fight.class);
        assert!(!fight.play(Style::Steady).revives());
    }
    for fight in [down(STONES, "mystic", (20, 0)), down(&["&...  ...      ..."], "ranger", (17, 0))]
    {
        let played = fight.play(Style::Tactical);
        let said: Vec<_> = played.remarks.iter().map(ToString::to_string).collect();
        assert_eq!(said, ["P2 cannot reach P1 to revive them."]);
    }
    // A revive reaches over one cell of sky.
    assert!(down(&["&...... ..."], "mystic", (8, 0)).play(Style::Tactical).revives());
}

#[test]
fn tactical_bots_play_the_same_after_a_load() {
    for seed in 0..3 {
        let mut setup = random_fight(seed, 4, 30);
        setup.enlist(&CONTENT, &[]).unwrap();
        let mut game = start(&setup);
        let mut seats = Seats::new(&game.players(), 0);
        seats.instruct_bots(&[Style::Tactical], None).unwrap();
        let events = play_bots(&mut game, &mut seats, 120);
        assert!(events.iter().any(|event| matches!(
            event.kind,
            EventKind::Damage { source: ActorId::Player(_), .. }
        )));
        let mut loaded: Seats =
            serde_json::from_str(&serde_json::to_string(&seats).unwrap()).unwrap();
        for _ in 0..120 {
            let input = bot_input(&game, &mut seats);
            assert_eq!(bot_input(&game, &mut loaded), input);
            game.step(&input);
        }
    }
}
