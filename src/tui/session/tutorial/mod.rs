//! The tutorial: the real game on a small map, with a lesson that moves on when it has been done.

mod lessons;

use lessons::{Goal, LESSONS};
use skyholm_content::{Action, AlarmLevel, Difficulty, Edit, EnemySpec, Map, PlayerSpec};
use skyholm_core::{ActorId, Cell, EnemyId, Facing, PlayerId, Seed, Ticks};
use skyholm_game::{Admissions, Course, Setup};
use skyholm_protocol::command::Intervention;
use skyholm_protocol::decision::Reason;
use skyholm_protocol::event::{Deed, Event, EventKind, Landing};
use skyholm_seats::{Choice, Order};

const ROWS: [&str; 11] = [
    "      .........    ........",
    "     .............##.........",
    "     .....o........#...........",
    "     .....o.....................",
    "...  ............................",
    ".@.  ............................",
    "...  ............................",
    "     .....o.....##..............",
    "     .....o.....##.............",
    "     ........    ............",
    "      .....        .......",
];

const PUPIL: PlayerId = PlayerId(1);
const ALLY: PlayerId = PlayerId(2);
/// How far from the pupil a lesson's enemy is put.
const ARMS_LENGTH: i32 = 7;

#[derive(Default)]
pub struct Tutorial {
    lesson: usize,
    /// How often the goal has been met.
    progress: u8,
    enemy: Option<EnemyId>,
    has_ally: bool,
    /// The enemy that is to be stolen has come to the pupil by itself, and must be sent back.
    is_astray: bool,
    has_felled_ally: bool,
    alarm: AlarmLevel,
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
        let at = Cell::new((pupil.x + side * ARMS_LENGTH).max(12), 5);
        if lesson.goal == Goal::Steal && !std::mem::replace(&mut self.has_ally, true) {
            let ally = PlayerSpec {
                at: Cell::new(at.x - side * 3, 6),
                invulnerable: true,
                ..PlayerSpec::default()
            };
            props.push(Intervention::World(Edit::Join(ally)));
        }
        if lesson.goal == Goal::Revive && !std::mem::replace(&mut self.has_felled_ally, true) {
            props.push(Intervention::Player(ALLY, Action::Down));
        }
        if let Some(kind) = lesson.enemy.filter(|_| self.enemy.is_none()) {
            let is_unwary = lesson.goal == Goal::Surprise;
            let facing = if (side > 0) == is_unwary { Facing::East } else { Facing::West };
            props.push(Intervention::World(Edit::Spawn(EnemySpec {
                kind: kind.into(),
                at,
                facing,
                rooted: matches!(lesson.goal, Goal::Kill | Goal::Ability),
                garrison: is_unwary,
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
                (_, EventKind::Gone { id: ActorId::Enemy(_), .. }) => {
                    self.enemy = None;
                    false
                }
                (_, EventKind::Alarm { level, .. }) => {
                    self.alarm = *level;
                    false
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
                | (Goal::Surprise, EventKind::Deed { deed: Deed::SilentStrike, .. })
                | (Goal::Kill, EventKind::Shot { .. })
                | (Goal::Ability, EventKind::Ability { .. })
                | (Goal::Revive, EventKind::Revive { .. })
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

    pub fn note_choices(&mut self, chosen: &[(PlayerId, Choice)]) {
        let order = match LESSONS[self.lesson].goal {
            Goal::HoldAndFire => Order::HoldAndFire,
            Goal::Calm => Order::Wait,
            _ => return,
        };
        self.progress |= u8::from(chosen.contains(&(PUPIL, Choice::Order(order))));
    }

    pub fn note_pane(&mut self) {
        if LESSONS[self.lesson].goal == Goal::OpenPane {
            self.progress = 1;
            self.move_on();
        }
    }

    fn is_learnt(&self) -> bool {
        match LESSONS[self.lesson].goal {
            Goal::Dodge(times) => self.progress >= times,
            Goal::Calm => self.progress > 0 && self.alarm.number() == 0,
            _ => self.progress > 0,
        }
    }

    fn move_on(&mut self) {
        if self.is_learnt() && (self.enemy.is_none() || LESSONS[self.lesson].then.is_empty()) {
            (self.lesson, self.progress) = (self.lesson + 1, 0);
        }
    }
}
