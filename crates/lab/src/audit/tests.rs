//! Each test forges what a faulty game would report, beside the nearest thing that is allowed.

use std::sync::Arc;

use skyholm_content::{Content, DamageKind, Staged, TokenClass, Via};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Facing, Hp, PlayerId, Seed, Tick};
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::body::{Basis, Decoy, Phase, PlayerBody, Status};
use skyholm_protocol::encounter::{Guidance, Task, TaskPurpose};
use skyholm_protocol::event::{Arrival, Departure, Event, EventKind, Gait};
use skyholm_protocol::snapshot::Snapshot;
use skyholm_protocol::view::Telegraph;

use super::Audit;
use super::check::Rule;
use crate::{Moment, fixture, scenario_test};

const P1: PlayerId = PlayerId(1);
const E1: EnemyId = EnemyId(1);
const E2: EnemyId = EnemyId(2);
const LANCERS: [EnemyId; 2] = [EnemyId(3), EnemyId(4)];
/// Behind the wall.
const HIDDEN: EnemyId = EnemyId(5);

struct Forgery {
    content: Arc<Content>,
    world: Snapshot,
    audit: Audit,
    attacks: u32,
    basis: Basis,
}

impl Forgery {
    fn new() -> Self {
        let source = fixture::source(
            r#"(name: "t", seconds: 1.0, players: [(at: (0, 0))],
            map: Rows(["........#...", "........#...", "........#...", "...~....#..."]),
            enemies: [(kind: "fusilier", at: (2, 3)), (kind: "fusilier", at: (5, 0)),
                (kind: "lancer", at: (6, 1)), (kind: "lancer", at: (6, 2)), (kind: "behemoth", at: (10, 0))])"#,
        );
        let staged =
            Staged::read(&source, &skyholm_content::shipped().content().unwrap(), &[]).unwrap();
        let world = scenario_test::start(&staged, Seed(1)).unwrap().0.inspect();
        Self {
            content: staged.content,
            audit: Audit::new(&world),
            world,
            attacks: 0,
            basis: Basis::Seen,
        }
    }

    /// Everybody on P1's side of the wall has long seen them, and their protection is over.
    fn in_a_fight() -> Self {
        let mut forgery = Self::new();
        forgery.tick([E1, E2, LANCERS[0], LANCERS[1]].map(|id| EventKind::Sight {
            id,
            of: P1,
            seen: true,
        }));
        forgery.wait(30);
        forgery
    }

    fn change(&mut self, events: &[EventKind], edit: impl FnOnce(&mut Snapshot)) -> &mut Self {
        let (before, now) = (self.world.clone(), self.world.now);
        self.world.now = Tick(now.0 + 1);
        edit(&mut self.world);
        let events: Vec<_> =
            events.iter().map(|event_kind| Event { tick: now, kind: event_kind.clone() }).collect();
        let (content, after) = (&*self.content, &self.world);
        self.audit.watch(&Moment { content, now, before: &before, events: &events, after });
        self
    }

    fn tick<const N: usize>(&mut self, events: [EventKind; N]) -> &mut Self {
        self.change(&Vec::from(events), |_| ())
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |forgery, _| forgery.tick([]))
    }

    fn moves(&mut self, (x, y): (i32, i32), how: Gait) -> &mut Self {
        let (from, to) = (self.world.enemies[0].body.at, Cell::new(x, y));
        self.change(&[EventKind::Move { id: E1.into(), from, to, how }], |world| {
            world.enemies[0].body.at = to;
        })
    }

    fn attack(&mut self, id: EnemyId, phase: Phase, token: TokenClass, via: Via) -> &mut Self {
        self.attacks += u32::from(phase == Phase::Prepare);
        let kit = &self.content[self.world.enemy(id).unwrap().body.kind].attacks;
        // A lancer's first attack is its precision shot.
        let name = kit[usize::from(token != TokenClass::Heavy)].name.clone();
        let (attack, aim, basis) = (AttackId(self.attacks), Cell::new(0, 0), self.basis);
        let (target, token, cells) = (P1, Some(token), Vec::new());
        self.tick([EventKind::Attack {
            id,
            attack,
            name,
            target,
            phase,
            aim,
            basis,
            token,
            via,
            cells,
        }])
    }

    fn request(&mut self, id: EnemyId, token: TokenClass) -> &mut Self {
        self.attack(id, Phase::Prepare, token, Via::Request)
    }

    fn retires(&mut self, id: EnemyId, reward: u32) -> &mut Self {
        let gone = EventKind::Gone { id: id.into(), why: Departure::Retired, reward };
        self.change(&[gone], |world| world.enemies.retain(|enemy| enemy.body.id != id))
    }

    fn gives_e1_a_task(&mut self, hold: Option<(HoldPurpose, Tick)>) -> &mut Self {
        let guidance = Guidance { player: P1, block: Cell::new(0, 0).into() };
        let task = Task {
            purpose: TaskPurpose::Assault,
            guidance,
            sector: Facing::East,
            until: Tick(999),
        };
        self.world.director.briefing.tasks = vec![(self.world.enemies[0].body.squad, task)];
        self.world.enemies[0].mind.hold = hold;
        self
    }

    #[track_caller]
    fn is_clean(&mut self) -> &mut Self {
        assert!(self.audit.findings.is_empty(), "{:?}", self.audit.findings);
        self
    }

    #[track_caller]
    fn breaks(&self, rule: Rule, detail: &str) {
        let found = &self.audit.findings.first;
        assert!(
            found.iter().any(|finding| finding.rule == rule && finding.detail.contains(detail)),
            "{found:?}"
        );
    }
}

fn damage(id: impl Into<ActorId>, source: impl Into<ActorId>, from: Option<Cell>) -> EventKind {
    let (raw, attack) = (Hp::try_from(1.0).unwrap(), Some(AttackId(1)));
    let (id, source, kind) = (id.into(), source.into(), DamageKind::Bullet);
    EventKind::Damage { id, source, raw, dealt: raw, kind, health: Hp::ZERO, from, attack }
}

#[test]
fn a_move_needs_ground_under_it() {
    Forgery::new().moves((3, 3), Gait::Walk).breaks(Rule::Footing, "E1");
    Forgery::new().moves((4, 3), Gait::Dash).breaks(Rule::Footing, "E1");
    Forgery::new().moves((2, 2), Gait::Swap).breaks(Rule::Footing, "swap");
    Forgery::new()
        .change(&[], |world| world.enemies[0].body.at.y = 0)
        .breaks(Rule::Footing, "no move");
    Forgery::new().moves((10, 3), Gait::Placed).is_clean();
}

#[test]
fn nobody_outruns_their_kind() {
    let walk = |pause| {
        let mut forgery = Forgery::new();
        for cell in [(2, 2), (2, 1), (3, 1), (4, 1), (5, 1)] {
            forgery.moves(cell, Gait::Walk).wait(pause);
        }
        forgery
    };
    walk(4).is_clean();
    walk(2).breaks(Rule::Speed, "too soon");
    Forgery::new().moves((2, 2), Gait::Lunge).breaks(Rule::Speed, "lunge");
    let mut rooted = Forgery::new();
    rooted.world.enemies[0].body.statuses.extend(Status::Rooted, Tick(9));
    rooted.moves((2, 2), Gait::Walk).breaks(Rule::Speed, "rooted");
}

#[test]
fn ground_that_was_gained_at_full_speed_still_counts_when_slowed() {
    let walk = |slowed_for| {
        let mut forgery = Forgery::new();
        forgery.world.enemies[0].body.kind = forgery.content.kind_named("bulwark").unwrap();
        forgery.moves((1, 2), Gait::Walk).wait(5).moves((1, 1), Gait::Walk).wait(4);
        forgery.world.enemies[0].body.statuses.extend(Status::Slowed, Tick(99));
        forgery.wait(slowed_for).moves((2, 1), Gait::Walk);
        forgery
    };
    walk(2).is_clean();
    walk(1).breaks(Rule::Speed, "too soon");
}

#[test]
fn a_cell_holds_one_actor() {
    Forgery::new().moves((0, 0), Gait::Placed).breaks(Rule::Crowding, "P1 and E1");
}

#[test]
fn aimed_fire_needs_own_sight_for_the_reaction_time() {
    let sight = |id| [EventKind::Sight { id, of: P1, seen: true }];
    let light = TokenClass::Light;
    Forgery::new().wait(30).request(E1, light).breaks(Rule::OwnSight, "no sight");
    Forgery::new()
        .wait(30)
        .tick(sight(E1))
        .wait(1)
        .request(E1, light)
        .breaks(Rule::OwnSight, "only 0.2 s");
    Forgery::new().wait(30).tick(sight(E1)).wait(2).request(E1, light).is_clean();
    Forgery::new()
        .tick(sight(HIDDEN))
        .wait(30)
        .request(HIDDEN, light)
        .breaks(Rule::OwnSight, "cannot be seen");
}

#[test]
fn fire_at_a_decoy_needs_the_targets_own_or_a_downed_players() {
    let fires_with_an_ally_of = |health| {
        let mut forgery = Forgery::in_a_fight();
        let decoy = Some(Decoy { at: Cell::new(1, 1), thrown: forgery.world.now });
        let ally = PlayerBody {
            id: PlayerId(2),
            at: Cell::new(0, 2),
            health,
            decoy,
            ..forgery.world.players[0].clone()
        };
        forgery.world.players.push(ally);
        forgery.basis = Basis::Decoy;
        forgery.request(E1, TokenClass::Light);
        forgery
    };
    fires_with_an_ally_of(Hp::of(5.0)).breaks(Rule::OwnSight, "no decoy out");
    fires_with_an_ally_of(Hp::ZERO).is_clean();
}

#[test]
fn rock_stops_all_but_a_script() {
    Forgery::new()
        .tick([damage(P1, HIDDEN, Some(Cell::new(10, 0)))])
        .breaks(Rule::Rock, "E5 hurt P1");
    Forgery::new()
        .tick([damage(HIDDEN, P1, None), damage(E1, P1, Some(Cell::new(0, 0)))])
        .is_clean();
}

#[test]
fn requests_obey_protection_gap_pool_freeze_and_bank() {
    use TokenClass::{Light, Special, Tiny};
    Forgery::new().wait(29).request(E1, Tiny).breaks(Rule::Tokens, "protection");
    Forgery::in_a_fight()
        .request(E1, Light)
        .wait(10)
        .request(E2, Light)
        .breaks(Rule::Tokens, "gap");
    Forgery::in_a_fight().request(E1, Light).wait(11).request(E2, Light).is_clean();
    let mut pool = Forgery::in_a_fight();
    pool.request(E1, Special).wait(20).is_clean().request(E2, Special).breaks(Rule::Tokens, "pool");
    let mut freeze = Forgery::in_a_fight();
    freeze
        .tick([damage(LANCERS[0], P1, None)])
        .request(E1, Tiny)
        .breaks(Rule::Tokens, "reward_freeze");
    let mut bank = Forgery::in_a_fight();
    for _ in 0..30 {
        bank.request(E1, Tiny).attack(E1, Phase::Cancel, Tiny, Via::Request);
    }
    bank.breaks(Rule::Tokens, "bank");
}

#[test]
fn forced_attacks_obey_the_parallel_limit_and_the_reservation() {
    let both = |ids: [EnemyId; 2], via| {
        let mut forgery = Forgery::in_a_fight();
        for id in ids {
            forgery.attack(id, Phase::Prepare, TokenClass::Heavy, via);
        }
        forgery
    };
    both([E1, E2], Via::Force).breaks(Rule::Tokens, "parallel_forced");
    both([E1, E2], Via::Script).is_clean();
    both(LANCERS, Via::Script).breaks(Rule::Tokens, "precision");
}

#[test]
fn an_attack_above_tiny_leaves_time_to_dodge() {
    let hit_after = |ticks: u32, token| {
        let mut forgery = Forgery::in_a_fight();
        forgery.request(E1, token).attack(E1, Phase::Commit, token, Via::Request).wait(ticks - 1);
        forgery.tick([damage(P1, E1, Some(Cell::new(2, 3)))]);
        forgery
    };
    hit_after(5, TokenClass::Light).breaks(Rule::Warning, "after 0.5 s");
    hit_after(6, TokenClass::Light).is_clean();
    hit_after(1, TokenClass::Tiny).is_clean();
}

#[test]
fn admissions_and_retirements_happen_out_of_sight() {
    let admit = |x| {
        let (id, at, cause) = (EnemyId(9).into(), Cell::new(x, 1), Arrival::Director);
        [EventKind::Spawn { id, kind: "skitter".into(), at, cause, squad: None }]
    };
    Forgery::new().tick(admit(11)).is_clean().tick(admit(4)).breaks(Rule::Unseen, "E9");
    Forgery::new().retires(E1, 0).breaks(Rule::Unseen, "E1");
    Forgery::new().moves((10, 3), Gait::Placed).retires(E1, 0).is_clean();

    let mut glimpsed = Forgery::new();
    let (from, to) = (Cell::new(0, 0), Cell::new(10, 3));
    let leaves = EventKind::Move { id: P1.into(), from, to, how: Gait::Placed };
    glimpsed.wait(1).change(&[leaves], |world| world.players[0].at = to);
    glimpsed.wait(15).retires(E1, 0).breaks(Rule::Unseen, "E1");
}

#[test]
fn a_crate_hides_an_admission_until_the_moment_that_it_breaks() {
    let (id, at, cause) = (EnemyId(9).into(), Cell::new(11, 0), Arrival::Director);
    let admit = EventKind::Spawn { id, kind: "skitter".into(), at, cause, squad: None };
    let at = Cell::new(8, 0);
    let in_order = |events: [EventKind; 2]| {
        let mut forgery = Forgery::new();
        let rows = ["........x...", "........#...", "........#...", "...~....#..."];
        forgery.world.terrain = Arc::new(Terrain::from_rows(&rows.map(String::from)).unwrap());
        forgery.change(&events, |world| Arc::make_mut(&mut world.terrain).break_crate(at));
        forgery
    };
    in_order([admit.clone(), EventKind::CrateBroken { at }]).is_clean();
    in_order([EventKind::CrateBroken { at }, admit]).breaks(Rule::Unseen, "E9");
}

#[test]
fn retiring_pays_nothing_and_is_not_for_bosses() {
    Forgery::new().moves((10, 3), Gait::Placed).retires(E1, 3).breaks(Rule::Retirement, "reward");
    Forgery::new().retires(HIDDEN, 0).breaks(Rule::Retirement, "boss");
}

#[test]
fn claims_links_and_cues_go_with_their_owner() {
    let (ghost, at) = (EnemyId(9), Cell::new(1, 1));
    Forgery::new()
        .change(&[], |world| world.claims.push((at, ghost)))
        .breaks(Rule::Leftovers, "claim");
    Forgery::new()
        .change(&[], |world| world.enemies[0].body.links.push(ghost))
        .breaks(Rule::Leftovers, "link");
    let (attack, attacker, cells) = (AttackId(1), Some(ghost), vec![at]);
    let cue = Telegraph {
        attack,
        attacker,
        from: None,
        target: P1,
        token: None,
        cells,
        lands: Tick(9),
        damage: Hp::ZERO,
    };
    let mut shell = Forgery::new();
    (shell.world.telegraphs, shell.world.projectiles) = (vec![cue], vec![(attack, at)]);
    shell
        .wait(1)
        .is_clean()
        .change(&[], |world| world.projectiles.clear())
        .breaks(Rule::Leftovers, "cue");
}

#[test]
fn standing_needs_a_purpose_and_an_end() {
    Forgery::new().wait(200).is_clean();
    Forgery::new().gives_e1_a_task(None).wait(30).breaks(Rule::Purpose, "E1");
    let hold = Some((HoldPurpose::Lane, Tick(999)));
    Forgery::new().gives_e1_a_task(hold).wait(100).is_clean().wait(2).breaks(Rule::HoldLimit, "E1");
    let mut stunned = Forgery::new();
    stunned.world.enemies[0].body.statuses.extend(Status::Stunned, Tick(999));
    stunned.gives_e1_a_task(None).wait(200).is_clean();
}

#[test]
fn a_step_that_is_begun_within_the_limit_on_holds_may_end_after_it() {
    let sets_off = || {
        let mut forgery = Forgery::new();
        forgery.gives_e1_a_task(Some((HoldPurpose::Barred, Tick(999)))).wait(98);
        forgery.gives_e1_a_task(None).wait(6);
        forgery
    };
    sets_off().moves((2, 2), Gait::Walk).is_clean();
    sets_off().wait(24).breaks(Rule::Purpose, "E1");
    let hold = Some((HoldPurpose::Lane, Tick(999)));
    sets_off().gives_e1_a_task(hold).wait(1).breaks(Rule::HoldLimit, "E1");
}

#[test]
fn a_walker_that_was_slowed_as_it_set_off_is_given_longer() {
    Forgery::new().gives_e1_a_task(None).wait(25).breaks(Rule::Purpose, "E1");
    let mut slowed = Forgery::new();
    slowed.world.enemies[0].body.statuses.extend(Status::Slowed, Tick(15));
    slowed.gives_e1_a_task(None).wait(25).is_clean().wait(10).breaks(Rule::Purpose, "E1");
}

#[test]
fn a_queue_has_to_be_behind_an_ally_or_to_end() {
    let queues = |place: usize| {
        let mut forgery = Forgery::new();
        forgery.world.director.briefing.tasks.clear();
        forgery.world.enemies[place].mind.hold = Some((HoldPurpose::Queue, Tick(999)));
        forgery
    };
    queues(2).wait(200).is_clean();
    queues(0)
        .wait(60)
        .moves((2, 2), Gait::Walk)
        .wait(39)
        .is_clean()
        .wait(1)
        .breaks(Rule::Queue, "E1");
    queues(0).wait(60).tick([EventKind::Attempt { id: E1, number: 1 }]).wait(60).is_clean();
}

#[test]
fn four_quick_alternating_walks_are_dithering() {
    let pace = |walks, pause| {
        let mut forgery = Forgery::new();
        for cell in [(2, 2), (2, 3)].into_iter().cycle().take(walks) {
            forgery.moves(cell, Gait::Walk).wait(pause);
        }
        forgery
    };
    pace(4, 5).breaks(Rule::Dithering, "E1");
    pace(3, 5).is_clean();
    pace(8, 20).is_clean();
}
