//! One mind at a time, fed percepts by hand, so that each rule is held to its exact figure.

mod knowledge;
mod pursuit;
mod scores;
mod sharing;
mod stranding;
mod threat;

use std::sync::LazyLock;

use skyholm_content::{Content, DamageKind, Power};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, Facing, Grid, Hp, PerPlayer, PlayerId, Seed, SquadId, Tick};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::Selection;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, PlayerStatus, Sighting, Stimulus};
use skyholm_protocol::snapshot::MindView;

use crate::mind::Mind;
use crate::navigation::FlowFieldCache;
use crate::targeting::{PowerHistory, TargetScorer, Targeting, TargetingContext, selection_rules};

static CONTENT: LazyLock<Content> = LazyLock::new(|| skyholm_content::shipped().content().unwrap());

const E1: EnemyId = EnemyId(1);
const P1: PlayerId = PlayerId(1);
const P2: PlayerId = PlayerId(2);
const P3: PlayerId = PlayerId(3);

/// Two rows of ground, two of sky, and an islet beyond.
pub struct Field {
    content: &'static Content,
    pub now: Tick,
    pub terrain: Terrain,
    party: Vec<PlayerStatus>,
    occupants: Grid<Option<EnemyId>>,
}

impl Field {
    pub fn new(players: u32) -> Self {
        let rows = [".", ".", " ", " ", "."].map(|glyph| glyph.repeat(60));
        let terrain = Terrain::from_rows(&rows).unwrap();
        let status = |id| PlayerStatus {
            id: PlayerId(id),
            standing: true,
            cloaked: false,
            protected_until: Tick(0),
            power: Power(0.0),
        };
        let party = (1..=players).map(status).collect();
        Self { content: &CONTENT, now: Tick(1), occupants: terrain.grid(), terrain, party }
    }

    pub fn context(&self) -> AiContext<'_> {
        let Self { content, now, terrain, party, occupants } = self;
        AiContext { now: *now, seed: Seed(1), content, terrain, party, occupants, corpses: &[] }
    }
}

pub fn body(id: u32, kind: &str, squad: u32, x: i32) -> EnemyBody {
    let kind = CONTENT.kind_named(kind).unwrap();
    let blank = EnemyBody::blank(EnemyId(id), kind, SquadId(squad), at(x));
    EnemyBody { health: CONTENT[kind].health, ..blank }
}

/// E1, at the west end of the field. Its routine selections fall on ticks 1, 11, 21 and so on.
struct Subject {
    field: Field,
    body: EnemyBody,
    mind: Mind,
    density: PerPlayer<f32>,
    powers: PowerHistory,
    /// Whom it sees, on every tick until this is changed.
    sees: Vec<(PlayerId, Cell)>,
}

impl Subject {
    fn new(kind: &str, sees: &[(PlayerId, Cell)]) -> Self {
        let (field, body) = (Field::new(3), body(1, kind, 1, 0));
        let mind = Mind::new(&body, false, None, field.now);
        Self {
            field,
            body,
            mind,
            density: PerPlayer::default(),
            powers: PowerHistory::default(),
            sees: sees.to_vec(),
        }
    }

    fn percept(&self, stimuli: &[Stimulus]) -> Percept {
        let sighting = |&(player, at)| Sighting {
            player,
            at,
            facing: Facing::West,
            is_riding: false,
            is_decoy: false,
            appearance: None,
        };
        let seen = self.sees.iter().map(sighting).collect();
        Percept { seen, stimuli: stimuli.into(), ..Percept::blank(self.body.clone()) }
    }

    /// Plays one tick.
    fn feel(&mut self, stimuli: &[Stimulus]) -> Vec<EventKind> {
        let (percept, context) = (self.percept(stimuli), self.field.context());
        let mut log = Log::new(context.now);
        self.mind.sense(context, &percept, &mut log);
        let rules = &selection_rules(&context.content.rules);
        self.powers.update(context);
        let context = TargetingContext {
            world: context,
            rules,
            density: &self.density,
            powers: &self.powers,
        };
        self.mind.select_target(context, &percept, &mut FlowFieldCache::default(), &mut log);
        self.field.now.0 += 1;
        log.into_events().into_iter().map(|event| event.kind).collect()
    }

    /// Plays every tick before this one.
    fn wait_for(&mut self, tick: u32) -> &mut Self {
        while self.field.now.0 < tick {
            self.feel(&[]);
        }
        self
    }

    /// Lends `ask` a copy of its targeting.
    fn with_scorer<T>(&self, ask: impl FnOnce(&mut Targeting, &mut TargetScorer<'_>) -> T) -> T {
        let (rules, flow_fields) =
            (&selection_rules(&self.field.content.rules), &mut FlowFieldCache::default());
        let context = TargetingContext {
            world: self.field.context(),
            rules,
            density: &self.density,
            powers: &self.powers,
        };
        ask(
            &mut self.mind.targeting.clone(),
            &mut self.mind.scorer(context, &self.body, flow_fields),
        )
    }

    fn view(&self) -> MindView {
        self.mind.view(self.field.content, self.field.now, &self.body)
    }

    fn selection(&self) -> Selection {
        self.view().selection.unwrap().1
    }

    fn target(&self) -> Option<PlayerId> {
        self.mind.targeting.target()
    }
}

pub fn at(x: i32) -> Cell {
    Cell::new(x, 0)
}

fn hit(player: PlayerId, x: i32, points: f32, kind: DamageKind) -> Stimulus {
    let points = Hp::of(points);
    Stimulus::Hurt {
        player,
        from: at(x),
        struck_at: at(0),
        raw: points,
        dealt: points,
        kind,
        threat: None,
    }
}

pub fn shot(player: PlayerId, x: i32, points: f32) -> Stimulus {
    hit(player, x, points, DamageKind::Bullet)
}

fn taunt(player: PlayerId, x: i32, until: u32) -> Stimulus {
    Stimulus::Taunted { player, at: at(x), until: Tick(until) }
}
