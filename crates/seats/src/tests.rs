//! Seats on hand-made views. The play screen's tests put them through whole games.

use std::sync::Arc;

use skyholm_content::TokenClass;
use skyholm_core::terrain::Terrain;
use skyholm_core::{AttackId, Cell, EnemyId, Facing, Hp, Tick};
use skyholm_protocol::alarm::AlarmView;
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{Phase, Posture, Statuses};
use skyholm_protocol::view::{Beacon, BeaconState, Blockade, SeenEnemy, Telegraph};

use super::*;

const P1: PlayerId = PlayerId(1);
const P2: PlayerId = PlayerId(2);
const FIELD: &[&str] = &["...........&"; 7];

struct Table {
    content: Content,
    view: PartyView,
    seats: Seats,
}

fn hp(points: f64) -> Hp {
    Hp::try_from(points).unwrap()
}

impl Table {
    fn new(rows: &[&str], party: &[(i32, i32)], people: usize) -> Self {
        let content = skyholm_content::shipped().content().unwrap();
        let rows: Vec<String> = rows.iter().map(ToString::to_string).collect();
        let terrain = Terrain::from_rows(&rows).unwrap();
        let class = content.class_named(None).unwrap();
        let body = |(&(x, y), id)| PlayerBody {
            class: class.name.clone(),
            health: hp(40.0),
            max_health: hp(40.0),
            ammo: class.gun.bursts,
            ..PlayerBody::blank(PlayerId(id), Cell::new(x, y))
        };
        let view = PartyView {
            vaults: Vec::new(),
            sites: Vec::new(),
            ember_carrier: None,
            charge: None,
            routes: Vec::new(),
            alarm: AlarmView::default(),
            bolts: Vec::new(),
            tells: Vec::new(),
            vehicles: Vec::new(),
            now: Tick(0),
            stage: 1,
            visible: terrain.no_cells(),
            explored: terrain.no_cells(),
            players: party.iter().zip(1..).map(body).collect(),
            enemies: Vec::new(),
            telegraphs: Vec::new(),
            projectiles: Vec::new(),
            beacon: Beacon {
                at: terrain.beacon(),
                state: BeaconState::Dark,
                blocked: None,
                awaits: None,
            },
            score: 0,
            next_upgrade: 1,
            caches: Vec::new(),
            wildlife: Vec::new(),
            corpses: Vec::new(),
            grenades: Vec::new(),
            terrain: Arc::new(terrain),
        };
        Self { seats: Seats::new(&view.players, people), content, view }
    }

    fn show(&mut self, kind: &str, x: i32, y: i32) -> &mut SeenEnemy {
        self.view.enemies.push(SeenEnemy {
            is_unaware: false,
            watches: [].into_iter().collect(),
            opening: None,
            whole: None,
            harm: 1.0,
            winding_up: None,
            fooled_by: None,
            id: EnemyId(self.view.enemies.len() as u32 + 1),
            kind: self.content.kind_named(kind).unwrap(),
            at: Cell::new(x, y),
            facing: Facing::West,
            health: hp(10.0),
            statuses: Statuses::default(),
            shield: Hp::ZERO,
            demeanour: Demeanour::Fighting,
            posture: Posture::Upright,
            blinking: None,
            front_shield: false,
            shielded: false,
            links: Vec::new(),
            aiming: None,
        });
        self.view.enemies.last_mut().unwrap()
    }

    fn mark(&mut self, token: TokenClass, cells: impl IntoIterator<Item = Cell>) {
        self.view.telegraphs.push(Telegraph {
            damage: Hp::of(4.0),
            attack: AttackId(self.view.telegraphs.len() as u32),
            attacker: None,
            from: None,
            target: P1,
            token: Some(token),
            cells: cells.into_iter().collect(),
            lands: Tick(self.view.now.0 + 3),
        });
    }

    /// Plays a beat in which only steps and dashes have any effect.
    fn beat(&mut self, chosen: &[(PlayerId, Choice)]) -> Vec<Command> {
        let commands = self.seats.commands(&self.content, &self.view, chosen);
        for (id, command) in &commands {
            let (view, me) = (&self.view, self.view.player(*id).unwrap());
            let context = SeatContext {
                content: &self.content,
                view,
                party: &view.players,
                me,
                picked: None,
            };
            assert!(context.allowed(*command).is_some(), "{id} may not {command:?}");
            self.view.players = context.party_after(*command);
        }
        self.view.now.0 += 4;
        commands.into_iter().map(|(_, command)| command).collect()
    }

    fn comes_to(&mut self, wanted: Command, beats: usize) -> bool {
        (0..beats).any(|_| self.beat(&[]).contains(&wanted))
    }

    fn stops(&mut self) -> Vec<Stop> {
        self.seats.review(&self.content, &self.view).into_iter().map(|(_, stop)| stop).collect()
    }

    fn holding_in_combat() -> Self {
        let mut table = Self::new(FIELD, &[(1, 3)], 1);
        table.show("skitter", 9, 3);
        table.beat(&[(P1, Choice::Order(Order::HoldAndFire))]);
        table
    }
}

#[test]
fn a_bot_steps_off_a_mark_dashes_out_of_a_wide_one_and_braces_when_it_cannot() {
    let answer = |radius| {
        let mut table = Table::new(FIELD, &[(5, 3)], 0);
        table.mark(TokenClass::Heavy, Cell::new(5, 3).surroundings(radius).cells());
        table.beat(&[])[0]
    };
    assert!(matches!(answer(0), Command::Step(_)));
    assert!(matches!(answer(1), Command::Dash(_)));
    assert_eq!(answer(6), Command::Brace);
}

#[test]
fn a_bot_shoots_what_menaces_its_ally_before_what_is_nearer() {
    let mut table = Table::new(FIELD, &[(0, 0), (1, 1)], 1);
    table.view.players[1].ready.fill(Tick::NEVER);
    table.show("slinger", 6, 1);
    assert_eq!(table.beat(&[]), [Command::Fire(Cell::new(6, 1))]);
    table.show("fusilier", 9, 5).aiming = Some((P1, Phase::Prepare));
    assert_eq!(table.beat(&[]), [Command::Fire(Cell::new(9, 5))]);
}

#[test]
fn a_bot_walks_to_a_fallen_ally_and_revives_them() {
    let mut table = Table::new(FIELD, &[(0, 6), (9, 0)], 1);
    table.view.players[0].health = Hp::ZERO;
    assert!(table.comes_to(Command::Revive(P1), 10));
}

#[test]
fn bots_in_any_order_file_over_a_bridge_to_the_beacon() {
    let mut table = Table::new(&["....======..&"], &[(0, 0), (2, 0), (1, 0), (3, 0)], 0);
    assert!(table.comes_to(Command::UseBeacon, 9));
}

#[test]
fn a_bot_dashes_over_sky_or_breaks_a_crate_to_reach_the_beacon() {
    assert!(Table::new(&["....  ....&"], &[(0, 0)], 0).comes_to(Command::UseBeacon, 8));
    assert!(Table::new(&["....x....&"], &[(0, 0)], 0).comes_to(Command::Melee(Facing::East), 5));
}

#[test]
fn a_blocked_encounter_sends_a_bot_to_the_mark_or_to_the_passage() {
    let blocked = |fight_from, passage| {
        let mut table = Table::new(&["........&      ..."], &[(4, 0)], 0);
        table.view.beacon.state = BeaconState::Guarded;
        table.view.beacon.blocked = Some(Blockade { boss: EnemyId(1), fight_from, passage });
        (table.comes_to(Command::UseBeacon, 8), table.view.players[0].at)
    };
    assert_eq!(blocked(Cell::new(0, 0), false), (false, Cell::new(0, 0)));
    assert_eq!(blocked(Cell::new(16, 0), true), (true, Cell::new(7, 0)));
}

#[test]
fn a_follower_goes_round_a_wall_to_its_leader_and_stays() {
    let mut table =
        Table::new(&[".#.........", ".#########.", "..........."], &[(0, 0), (2, 0)], 2);
    table.beat(&[(P2, Choice::Order(Order::Follow))]);
    assert!(table.comes_to(Command::Wait, 25));
    let at = table.view.players[1].at;
    assert!(at.y == 2 && at.x <= 2, "stopped at {at}");
    assert_eq!(table.seats.roles(&table.content, &table.view)[0], (P1, Role::Due));
}

#[test]
fn out_of_combat_an_order_stops_at_the_first_enemy() {
    let mut table = Table::new(FIELD, &[(1, 3)], 1);
    table.beat(&[(P1, Choice::Order(Order::Travel(Cell::new(9, 3))))]);
    assert_eq!(table.stops(), []);
    let kind = table.show("skitter", 9, 0).kind;
    assert_eq!(table.stops(), [Stop::FirstEnemy(kind)]);
}

#[test]
fn in_combat_small_things_do_not_stop_an_order() {
    let mut table = Table::holding_in_combat();
    table.show("fusilier", 9, 0);
    table.mark(TokenClass::Tiny, [Cell::new(1, 3)]);
    table.mark(TokenClass::Heavy, [Cell::new(2, 3)]);
    table.view.players[0].health = hp(32.1);
    assert_eq!(table.stops(), []);
}

#[test]
fn an_order_takes_a_free_sidestep_and_goes_on() {
    let mut table = Table::holding_in_combat();
    table.mark(TokenClass::Light, [Cell::new(1, 3)]);
    assert_eq!(table.stops(), []);
    let commands = table.seats.automatic_commands(&table.content, &table.view);
    assert!(matches!(commands[..], [(P1, Command::Step(_))]), "{commands:?}");
    assert_eq!(table.seats.order_of(P1), Some(Order::HoldAndFire));
}

#[test]
fn in_combat_a_mark_with_no_way_off_it_a_new_elite_or_a_wound_stops_an_order_once() {
    let changes: [fn(&mut Table) -> Stop; 3] = [
        |table| {
            table.mark(TokenClass::Light, table.view.terrain.area().cells());
            Stop::Marked
        },
        |table| Stop::NewElite(table.show("lancer", 9, 0).kind),
        |table| {
            table.view.players[0].health = hp(32.0);
            Stop::Wounded
        },
    ];
    for change in changes {
        let mut table = Table::holding_in_combat();
        let expected = change(&mut table);
        assert_eq!(table.stops(), [expected]);
        table.beat(&[(P1, Choice::Order(Order::HoldAndFire))]);
        assert_eq!(table.stops(), [], "{expected:?} again");
    }
}

#[test]
fn two_in_file_with_one_goal_do_not_trade_places_for_ever() {
    let corridor = |people| Table::new(&["......&"], &[(0, 0), (1, 0)], people);
    let mut people = corridor(2);
    let travel = Choice::Order(Order::Travel(Cell::new(6, 0)));
    people.beat(&[(P1, travel), (P2, travel)]);
    people.comes_to(Command::UseBeacon, 5);
    assert!(people.view.players.iter().all(|player| player.at.x > 3), "{:?}", people.view.players);

    // Bots that have long been in one place run for it, and wait for nobody.
    let mut bots = corridor(0);
    bots.view.now = Tick(1000);
    assert!(bots.comes_to(Command::UseBeacon, 8));
}

#[test]
fn a_quiet_bot_that_gets_nowhere_gives_up_sneaking_unless_a_fight_held_it_up() {
    let still_sneaks = |aiming| {
        let mut table = Table::new(FIELD, &[(0, 3)], 0);
        table.show("fusilier", 6, 3).aiming = aiming;
        let (mut quiet, mut routes) = (quiet::Infiltrator::default(), RouteCache::default());
        [Tick(0), Tick(0) + table.content.rules.bots.quiet.patience].map(|now| {
            table.view.now = now;
            let (view, party) = (&table.view, &table.view.players);
            let seen =
                SeatContext { content: &table.content, view, party, me: &party[0], picked: None };
            quiet.look(seen);
            quiet.head_for(seen, view.beacon.at, &mut routes).is_some()
        })
    };
    assert_eq!(still_sneaks(None), [true, false]);
    assert_eq!(still_sneaks(Some((P1, Phase::Prepare))), [true, true]);
}
