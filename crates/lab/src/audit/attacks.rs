//! Whether an attack was entitled to start, could be dodged, and could reach its victim.

use std::collections::BTreeMap;

use skyholm_content::{Attack, Form, TokenClass};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::{Basis, Phase};
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::snapshot::Snapshot;

use super::check::{AuditContext, Check, Rule};

impl<'a> AuditContext<'a> {
    pub(super) fn attack_named(&self, id: EnemyId, name: &str) -> Option<&'a Attack> {
        self.kind(id)?
            .attacks
            .iter()
            .chain(self.content.vehicle_attacks())
            .find(|attack| *attack.name == *name)
    }
}

pub(super) struct OwnSight {
    /// When each enemy gained the sight that it has of each player.
    since: BTreeMap<(EnemyId, PlayerId), Tick>,
    /// Where players stood before a blow moved them on this tick, as others still see them.
    shoved_from: BTreeMap<PlayerId, Cell>,
}

impl OwnSight {
    pub(super) fn new(world: &Snapshot) -> Self {
        let pairs = world.enemies.iter().flat_map(|enemy| {
            let seen = enemy.mind.beliefs.iter().filter(|belief| belief.in_sight);
            seen.map(|belief| ((enemy.body.id, belief.player), Tick(0)))
        });
        Self { since: pairs.collect(), shoved_from: BTreeMap::new() }
    }

    fn fault(
        &self,
        context: &AuditContext,
        id: EnemyId,
        target: PlayerId,
        form: Form,
    ) -> Option<String> {
        let (rules, from, to) =
            (&context.content.rules, context.cell_of(id)?, context.cell_of(target)?);
        let range = context.kind(id)?.sight(rules);
        let shows =
            |cell: &Cell| from.is_within(range, *cell) && context.after.terrain.sees(from, *cell);
        match self.since.get(&(id, target)).map(|since| context.now.since(*since)) {
            None => Some("it has no sight of them".to_owned()),
            Some(_) if !shows(&to) && !self.shoved_from.get(&target).is_some_and(shows) => {
                Some(format!("{to} cannot be seen from {from}"))
            }
            Some(seen) if form.is_ranged() && seen < rules.perception.reaction => {
                Some(format!("it has seen them for only {seen}"))
            }
            Some(_) => None,
        }
    }
}

impl Check for OwnSight {
    fn start_of_tick(&mut self, _: &mut AuditContext) {
        self.shoved_from.clear();
    }

    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        match *event_kind {
            EventKind::Sight { id, of, seen: true } => {
                self.since.insert((id, of), context.now);
            }
            EventKind::Sight { id, of, seen: false } => drop(self.since.remove(&(id, of))),
            EventKind::Move {
                id: ActorId::Player(id),
                from,
                how: Gait::Knockback | Gait::Pull,
                ..
            } => {
                self.shoved_from.entry(id).or_insert(from);
            }
            EventKind::Gone { id: ActorId::Enemy(id), .. } => {
                self.since.retain(|key, _| key.0 != id);
            }
            EventKind::Attack {
                id,
                ref name,
                target,
                phase: Phase::Prepare | Phase::Commit,
                basis,
                ..
            } => {
                let fault = match (context.attack_named(id, name).map(|attack| attack.form), basis)
                {
                    (None, _) => Some("its kind has no such attack".to_owned()),
                    (Some(form), Basis::Remembered) if form.is_indirect() => None,
                    (Some(Form::Shot { .. }), Basis::Remembered) if is_pinning(context, id) => None,
                    (Some(_), Basis::Remembered) => {
                        Some("only a lob or suppressing fire may go by memory".to_owned())
                    }
                    (Some(_), Basis::Decoy) => {
                        // A downed player's decoy stands for any of the party.
                        let decoy = (context.before.players.iter().chain(&context.after.players))
                            .filter(|body| body.id == target || !body.is_standing())
                            .find_map(|body| body.live_decoy(context.content, context.now));
                        decoy.is_none().then(|| "they have no decoy out".to_owned())
                    }
                    (Some(form), Basis::Seen) => self.fault(context, id, target, form),
                };
                if let Some(fault) = fault {
                    context
                        .report(Rule::OwnSight, format!("{id} aimed {name} at {target}: {fault}"));
                }
            }
            _ => {}
        }
    }
}

fn is_pinning(context: &AuditContext, id: EnemyId) -> bool {
    // It may have taken the behaviour up on this tick, and not have outlived the tick.
    let taken_up = context.events.iter().find_map(|event| match &event.kind {
        EventKind::Behaviour { id: who, stack } if *who == id => Some(stack),
        _ => None,
    });
    let stack = taken_up.or(context.before.enemy(id).map(|enemy| &enemy.mind.stack));
    matches!(
        stack.and_then(|stack| stack.last()),
        Some(BehaviourName::SuppressingFire | BehaviourName::DestroyCover)
    )
}

pub(super) struct Rock;

impl Check for Rock {
    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        let EventKind::Damage { id, source, from, .. } = *event_kind else { return };
        // Only a script's hit, which is always a player's, comes from nowhere.
        let from = from.or_else(|| context.cell_of(source.enemy()?));
        if let (Some(from), Some(to)) = (from, context.cell_of(id))
            && !has_way_past_rock(&context.after.terrain, from, to)
        {
            context.report(Rule::Rock, format!("{source} hurt {id} from {from} to {to}"));
        }
    }
}

/// Whether open cells lead from one end to the other, less than a cell from the straight line.
/// That leeway is what a shot needs to hit somebody on its way to somewhere else.
fn has_way_past_rock(terrain: &Terrain, from: Cell, to: Cell) -> bool {
    let is_open = |cell: Cell| !terrain.tile(cell).surface.is_solid();
    let leads = |a: Cell, b: Cell| {
        a.is_beside(b) && (is_open(Cell::new(a.x, b.y)) || is_open(Cell::new(b.x, a.y)))
    };
    let steps = from.steps(to);
    let mut reached = vec![from];
    for step in 1..=steps {
        let along = |a: i32, b: i32, up: i32| a + ((b - a) * step + up).div_euclid(steps);
        let near =
            [0, steps - 1].map(|up| Cell::new(along(from.x, to.x, up), along(from.y, to.y, up)));
        let follows =
            |cell: &Cell| is_open(*cell) && reached.iter().any(|last| leads(*last, *cell));
        reached = near.into_iter().filter(follows).collect();
    }
    !reached.is_empty()
}

#[derive(Default)]
pub(super) struct Warning {
    /// For each attack above tiny: the warning that it owes, and when it gave it.
    owed: BTreeMap<AttackId, (Ticks, Option<Tick>)>,
}

impl Check for Warning {
    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        match *event_kind {
            EventKind::Attack { id, attack, ref name, phase, token, .. }
                if token != Some(TokenClass::Tiny) =>
            {
                let steps = context.attack_named(id, name).map_or(1, Attack::steps_to_escape);
                let fair = context.content.rules.combat.warning + Ticks::BEAT * (steps - 1);
                match phase {
                    Phase::Prepare => drop(self.owed.insert(attack, (fair, None))),
                    Phase::Commit => drop(self.owed.insert(attack, (fair, Some(context.now)))),
                    Phase::Release | Phase::Cancel => {}
                }
            }
            EventKind::Damage { id: ActorId::Player(id), source, attack: Some(attack), .. } => {
                let Some(&(fair, given)) = self.owed.get(&attack) else { return };
                let warning = given.map_or(Ticks::ZERO, |given| context.now.since(given));
                if warning < fair {
                    let detail = format!("{source} hit {id} after {warning}, and owed {fair}");
                    context.report(Rule::Warning, detail);
                }
            }
            _ => {}
        }
    }

    fn end_of_tick(&mut self, context: &mut AuditContext) {
        let is_winding = |attack: AttackId| {
            let mut windups = context.after.enemies.iter().filter_map(|enemy| enemy.body.windup);
            windups.any(|windup| windup.serial == attack)
        };
        self.owed.retain(|attack, (fair, given)| match given {
            Some(given) => context.now.since(*given) < *fair,
            None => is_winding(*attack),
        });
    }
}
