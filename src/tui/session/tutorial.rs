//! The tutorial: the real game on a small map, with a lesson that moves on when it has been done.

use skyholm_content::{Action, Difficulty, Edit, EnemySpec, Map, PlayerSpec};
use skyholm_core::{ActorId, Cell, EnemyId, Facing, PlayerId, Seed, Ticks};
use skyholm_game::{Admissions, Course, Setup};
use skyholm_protocol::command::Intervention;
use skyholm_protocol::decision::Reason;
use skyholm_protocol::event::{Event, EventKind, Landing};

const ROWS: [&str; 11] = [
    "      .........    ........",
    "   ...............##.........",
    " .........o........#...........",
    " .........o.....................",
    ".................................",
    ".@...............................",
    ".................................",
    " .........o.....##..............",
    "  ........o.....##............&",
    "    .........    ............",
    "      .....        .......",
];
const PUPIL: PlayerId = PlayerId(1);
const ALLY: PlayerId = PlayerId(2);
/// How far from the pupil a lesson's enemy is put.
const ARMS_LENGTH: i32 = 7;

struct Lesson {
    title: &'static str,
    text: &'static str,
    /// It comes again if it dies before the lesson is learnt.
    enemy: Option<&'static str>,
    goal: Goal,
    /// Shown once the goal is met, for as long as the enemy lives.
    then: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Upgrade,
    Kill,
    Dodge(u8),
    Hide,
    Steal,
    OpenPane,
    Leave,
}

const LESSONS: [Lesson; 7] = [
    Lesson {
        title: "Moving",
        text: "You are @1. Time stands still until you act. Walk east with the arrow keys on to the cache, and take one of its upgrades.",
        enemy: None,
        goal: Goal::Upgrade,
        then: "",
    },
    Lesson {
        title: "Firing",
        text: "A skitter. Press {fire} to fire at the nearest enemy. When the gun is empty, {reload} reloads it.",
        enemy: Some("skitter"),
        goal: Goal::Kill,
        then: "",
    },
    Lesson {
        title: "Telegraphs",
        text: "Hold your fire, and wait with the {wait} key. Before a real attack lands, its cells are marked !!. Step off the marks, twice.",
        enemy: Some("lancer"),
        goal: Goal::Dodge(2),
        then: "Every attack but the smallest can be dodged so, and the price is a beat in which you do not fire. Now kill it.",
    },
    Lesson {
        title: "Cover",
        text: "A slinger's bolt follows you, so a sidestep is no use. Put rock or low cover (oo) between you. Beside low cover, {brace} crouches out of sight.",
        enemy: Some("slinger"),
        goal: Goal::Hide,
        then: "Enemies know only what they have seen and heard, and you can fire over cover that you stand beside. Now kill it.",
    },
    Lesson {
        title: "Stealing an enemy",
        text: "This one is after your ally: the 2 beside its letter says so. Hurt it enough at once and it turns on you. Fire at it.",
        enemy: Some("ironclad"),
        goal: Goal::Steal,
        then: "",
    },
    Lesson {
        title: "Asking why",
        text: "It has turned. Press {pane} for the debug pane, which says whom every enemy is after, and why it last changed its mind.",
        enemy: None,
        goal: Goal::OpenPane,
        then: "range_threat was your fire. {next_page} turns the pane's pages, and {pane} closes it. Now finish the ironclad.",
    },
    Lesson {
        title: "Done",
        text: "In a real run you can be hurt. Find the beacon, light it, and defeat what it calls. {help} lists every key. Press {confirm} for the title menu.",
        enemy: None,
        goal: Goal::Leave,
        then: "",
    },
];

#[derive(Default)]
pub struct Tutorial {
    lesson: usize,
    /// How often the goal has been met.
    progress: u8,
    enemy: Option<EnemyId>,
    has_ally: bool,
    /// The enemy that is to be stolen has come to the pupil by itself, and must be sent back.
    is_astray: bool,
}

impl Tutorial {
    pub fn setup() -> Setup {
        let map = Map {
            caches: vec![Cell::new(7, 5)],
            ..Map::of_rows("Tutorial".into(), ROWS.map(String::from).into())
        };
        let pupil = PlayerSpec { at: Cell::new(1, 5), invulnerable: true, ..PlayerSpec::default() };
        let (seed, difficulty, admissions) = (Seed(1), Difficulty::Normal, Admissions::Closed);
        Setup {
            vehicles: Vec::new(),
            seed,
            difficulty,
            admissions,
            map,
            course: Course::Authored,
            players: vec![pupil],
            enemies: Vec::new(),
        }
    }

    /// The heading, and what to do now.
    pub fn instruction(&self) -> (String, &'static str) {
        let lesson = &LESSONS[self.lesson];
        let heading = format!("Lesson {} of {}: {}", self.lesson + 1, LESSONS.len(), lesson.title);
        (heading, if self.is_learnt() { lesson.then } else { lesson.text })
    }

    pub fn is_done(&self) -> bool {
        LESSONS[self.lesson].goal == Goal::Leave
    }

    /// What the lesson needs put on the map before the next beat.
    pub fn props(&mut self, pupil: Cell) -> Vec<Intervention> {
        let lesson = &LESSONS[self.lesson];
        let mut props = Vec::new();
        let side = if pupil.x < 20 { 1 } else { -1 };
        let at = Cell::new(pupil.x + side * ARMS_LENGTH, 5);
        if lesson.goal == Goal::Steal && !std::mem::replace(&mut self.has_ally, true) {
            let ally = PlayerSpec {
                at: Cell::new(at.x - side * 3, 6),
                invulnerable: true,
                ..PlayerSpec::default()
            };
            props.push(Intervention::World(Edit::Join(ally)));
        }
        if let Some(kind) = lesson.enemy.filter(|_| self.enemy.is_none()) {
            let facing = if side > 0 { Facing::West } else { Facing::East };
            props.push(Intervention::World(Edit::Spawn(EnemySpec {
                kind: kind.into(),
                at,
                facing,
                rooted: lesson.goal == Goal::Kill,
                ..EnemySpec::default()
            })));
        }
        if let Some(enemy) = self.enemy.filter(|_| std::mem::take(&mut self.is_astray)) {
            props.push(Intervention::Player(ALLY, Action::Script { enemy, seconds: Ticks::ONE }));
        }
        props
    }

    pub fn watch(&mut self, events: &[Event]) {
        for Event { kind: event_kind, .. } in events {
            let is_met = match (LESSONS[self.lesson].goal, event_kind) {
                (_, &EventKind::Spawn { id: ActorId::Enemy(id), .. }) => {
                    self.enemy = Some(id);
                    false
                }
                (goal, EventKind::Gone { id: ActorId::Enemy(_), .. }) => {
                    self.enemy = None;
                    goal == Goal::Kill
                }
                (Goal::Steal, EventKind::Select { selection, .. })
                    if selection.target == Some(PUPIL) =>
                {
                    let is_stolen = matches!(
                        selection.reason,
                        Reason::RangeThreat
                            | Reason::RangeFarThreat
                            | Reason::MeleeThreat
                            | Reason::Taunt
                    );
                    self.is_astray = !is_stolen;
                    is_stolen
                }
                (Goal::Upgrade, EventKind::Upgrade { .. })
                | (
                    Goal::Dodge(_),
                    EventKind::Impact { how: Landing::Spent | Landing::Terrain, .. },
                )
                | (
                    Goal::Hide,
                    EventKind::Impact { how: Landing::Terrain, .. }
                    | EventKind::Sight { seen: false, .. },
                ) => true,
                _ => false,
            };
            self.progress = self.progress.saturating_add(is_met.into());
        }
        self.move_on();
    }

    pub fn note_pane(&mut self) {
        if LESSONS[self.lesson].goal == Goal::OpenPane {
            self.progress = 1;
            self.move_on();
        }
    }

    fn is_learnt(&self) -> bool {
        self.progress >= if let Goal::Dodge(times) = LESSONS[self.lesson].goal { times } else { 1 }
    }

    fn move_on(&mut self) {
        if self.is_learnt() && (self.enemy.is_none() || LESSONS[self.lesson].then.is_empty()) {
            (self.lesson, self.progress) = (self.lesson + 1, 0);
        }
    }
}
