//! What a pattern can ask about an enemy, a player or the world, as a tick has left them.

use serde_json::{Value, json};
use skyholm_content::Role;
use skyholm_core::{ActorId, to_tree};
use skyholm_protocol::behaviour::{Demeanour, Failure, HoldPurpose};
use skyholm_protocol::body::{Phase, PlayerBody, Posture, Status};
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::encounter::{Pace, Task, TaskPurpose};
use skyholm_protocol::snapshot::{EnemyView, StrandingView};
use skyholm_protocol::vehicle::{Seat, Vehicle};
use skyholm_protocol::view::BeaconState;

use super::schema::Sort::{self, Actor, Cell, Flag, KindName, List, Number, OneOf, Record, Word};
use super::schema::{AREA, BEHAVIOUR, BLOCKADE, CANDIDATE, FACING, GUIDANCE, SENSOR, word};
use crate::Moment;

pub(super) type Reading<T> = fn(&Moment, &T) -> Value;
type Readings<T> = &'static [(&'static str, Sort, Reading<T>)];

const STATUSES: Sort = List(&Word(word::<Status>));
const BELIEF: Sort = Record(&[("id", Actor), ("at", Cell), ("sensor", SENSOR), ("age", Number)]);
const CHASE: Sort = Record(&[("id", Actor), ("spent", Number), ("barred", Flag)]);
const SEAT: Sort = Record(&[
    ("vehicle", Sort::Vehicle),
    ("role", Word(word::<Role>)),
    ("speed", Number),
    ("facing", FACING),
]);
const TASK: Sort = Record(&[
    ("purpose", Word(word::<TaskPurpose>)),
    ("guidance", GUIDANCE),
    ("sector", FACING),
    ("until", Number),
]);

pub(super) const ENEMY: Readings<EnemyView> = &[
    ("kind", KindName, |m, e| json!(m.content[e.body.kind].name)),
    ("squad", Sort::Squad, |_, e| json!(e.body.squad)),
    ("at", Cell, |_, e| json!(e.body.at)),
    ("facing", FACING, |_, e| json!(e.body.facing)),
    ("health", Number, |_, e| json!(e.body.health)),
    ("shield", Number, |_, e| json!(e.body.shield)),
    ("danger", Number, |_, e| json!(e.mind.danger)),
    ("posture", Word(word::<Posture>), |_, e| json!(e.body.posture)),
    ("demeanour", Word(word::<Demeanour>), |_, e| json!(e.mind.demeanour)),
    ("generator", Number, |_, e| json!(e.body.generator)),
    ("status", STATUSES, |m, e| e.body.statuses.active(m.now).map(Status::word).collect()),
    ("phase", Word(word::<Phase>), |_, e| json!(e.body.windup.map(|windup| windup.phase))),
    ("busy", Flag, |m, e| json!(e.body.is_busy(m.now))),
    ("refused", Word(word::<TokenRule>), |_, e| json!(e.body.refused)),
    ("links", List(&Actor), |_, e| json!(e.body.links)),
    ("shielded_by", Actor, |_, e| json!(e.body.shielded_by)),
    ("seat", SEAT, |m, e| seat(m, e.body.seat)),
    ("in_view", Flag, |m, e| json!(m.after.players.iter().any(|p| m.shows(p.at, e.body.at)))),
    ("spacing", Number, spacing),
    ("target", Actor, |_, e| json!(e.mind.target)),
    ("candidates", List(&CANDIDATE), |_, e| {
        // By way of text, as a `select` line is, so that the two compare equal.
        to_tree(&e.mind.selection.as_ref().map(|s| &s.1.candidates))
    }),
    ("sees", List(&Actor), |_, e| {
        e.mind.beliefs.iter().filter(|belief| belief.in_sight).map(|b| json!(b.player)).collect()
    }),
    ("beliefs", List(&BELIEF), beliefs),
    ("chases", List(&CHASE), chases),
    ("behaviour", List(&BEHAVIOUR), |_, e| json!(e.mind.stack)),
    ("hold", Word(word::<HoldPurpose>), |_, e| json!(e.mind.hold.map(|(purpose, _)| purpose))),
    ("goal", AREA, |_, e| json!(e.mind.goal)),
    ("claim", Cell, |m, e| json!(m.after.claims.iter().find(|c| c.1 == e.body.id).map(|c| c.0))),
    ("failure", Word(word::<Failure>), |_, e| json!(e.mind.failure)),
    ("task", TASK, |m, e| json!(task_of(m, e))),
    ("on_guard", Flag, |_, e| json!(e.mind.on_guard)),
    ("stranding", OneOf(&["free", "trying", "stranded"]), |_, e| match e.mind.stranding {
        StrandingView::Free => json!("free"),
        StrandingView::Trying { .. } => json!("trying"),
        StrandingView::Stranded => json!("stranded"),
    }),
];

pub(super) const PLAYER: Readings<PlayerBody> = &[
    ("kind", KindName, |_, _| json!("player")),
    ("at", Cell, |_, p| json!(p.at)),
    ("facing", FACING, |_, p| json!(p.facing)),
    ("health", Number, |_, p| json!(p.health)),
    ("status", STATUSES, |m, p| p.statuses.active(m.now).map(Status::word).collect()),
    ("standing", Flag, |_, p| json!(p.is_standing())),
    ("protected", Flag, |m, p| json!(m.now < p.protected_until)),
    ("seat", SEAT, |m, p| seat(m, p.seat)),
    ("ammo", Number, |_, p| json!(p.ammo)),
    ("marked", Flag, |m, p| json!(m.after.telegraphs.iter().any(|cue| cue.cells.contains(&p.at)))),
    ("hunters", List(&Actor), |m, p| {
        let hunters = m.after.enemies.iter().filter(|enemy| enemy.mind.target == Some(p.id));
        hunters.map(|enemy| json!(enemy.body.id)).collect()
    }),
];

pub(super) const WORLD: Readings<()> = &[
    ("enemies", List(&Actor), |m, ()| m.after.enemies.iter().map(|e| json!(e.body.id)).collect()),
    ("players", List(&Actor), |m, ()| m.after.players.iter().map(|p| json!(p.id)).collect()),
    ("population", Number, |m, ()| json!(m.after.director.population)),
    ("cap", Number, |m, ()| json!(m.after.director.cap)),
    ("credits", Number, |m, ()| json!(m.after.director.credits)),
    ("intensity", Number, |m, ()| json!(m.after.director.intensity)),
    ("pace", Word(word::<Pace>), |m, ()| json!(m.after.director.pace)),
    ("telegraphs", Number, |m, ()| json!(m.after.telegraphs.len())),
    ("projectiles", Number, |m, ()| json!(m.after.projectiles.len())),
    ("claims", Number, |m, ()| json!(m.after.claims.len())),
    ("tokens", Number, |m, ()| json!(m.after.distributors.iter().flat_map(|d| &d.held).count())),
    ("beacon", Word(word::<BeaconState>), |m, ()| json!(m.after.beacon.state)),
    ("blocked", BLOCKADE, |m, ()| json!(m.after.beacon.blocked)),
];

/// One field of an actor. Someone who left on this tick is read as they were before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActorField {
    enemy: Option<Reading<EnemyView>>,
    player: Option<Reading<PlayerBody>>,
}

impl ActorField {
    pub(super) fn named(name: &str) -> Option<(Self, Sort)> {
        let enemy = ENEMY.iter().find(|field| field.0 == name);
        let player = PLAYER.iter().find(|field| field.0 == name);
        let sort = enemy.map(|field| field.1).or(player.map(|field| field.1))?;
        Some((Self { enemy: enemy.map(|f| f.2), player: player.map(|f| f.2) }, sort))
    }

    /// Whether the field exists for enemies, or else for players.
    pub(super) fn suits(self, enemies: bool) -> bool {
        if enemies { self.enemy.is_some() } else { self.player.is_some() }
    }

    pub(super) fn read(self, moment: &Moment, id: ActorId) -> Option<Value> {
        match id {
            ActorId::Enemy(id) => Some(self.enemy?(moment, moment.enemy(id)?)),
            ActorId::Player(id) => Some(self.player?(moment, moment.player(id)?)),
        }
    }
}

fn seat(moment: &Moment, seat: Option<Seat>) -> Value {
    let described = |Seat { vehicle, role, .. }| {
        let Vehicle { speed, facing, .. } = moment.after.vehicle(vehicle)?;
        Some(json!({ "vehicle": vehicle, "role": role, "speed": speed, "facing": facing }))
    };
    json!(seat.and_then(described))
}

fn task_of<'a>(moment: &'a Moment, enemy: &EnemyView) -> Option<&'a Task> {
    moment.after.director.briefing.task(enemy.body.squad)
}

/// The distance to the nearest other enemy.
fn spacing(moment: &Moment, enemy: &EnemyView) -> Value {
    let others = moment.after.enemies.iter().filter(|other| other.body.id != enemy.body.id);
    json!(others.map(|other| other.body.at.distance(enemy.body.at).0).reduce(f32::min))
}

fn beliefs(moment: &Moment, enemy: &EnemyView) -> Value {
    let beliefs = enemy.mind.beliefs.iter().map(|belief| (belief.player, belief.latest));
    beliefs
        .map(|(id, latest)| {
            let age = moment.now.since(latest.observed);
            json!({ "id": id, "at": latest.at, "sensor": latest.sensor(), "age": age })
        })
        .collect()
}

fn chases(moment: &Moment, enemy: &EnemyView) -> Value {
    let allowances = enemy.mind.allowances.iter();
    allowances
        .map(|chase| {
            let barred = chase.barred_until.is_some_and(|until| moment.now < until);
            json!({ "id": chase.player, "spent": chase.spent, "barred": barred })
        })
        .collect()
}
