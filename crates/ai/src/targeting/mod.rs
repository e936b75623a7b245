//! Whom an enemy is after. `skyholm-aggro` holds the threat table and makes the choice; this module
//! tells it what the enemy believes, and puts its answers in the words of a trace.

mod explain;
mod phases;
mod power;
mod provocation;
mod rules;
mod scorer;

use std::sync::Arc;

pub use phases::PhaseScript;
pub use power::PowerHistory;
pub use rules::selection_rules;
use rules::with_context;
pub use scorer::{TargetScorer, TargetingContext};
use serde::{Deserialize, Serialize};
use skyholm_aggro::selection::{self, Beliefs, TargetSelector, forecast};
use skyholm_aggro::threat::Hit;
use skyholm_content::{DamageKind, Kind, Module, Rules};
use skyholm_core::{Hp, PlayerId, Tick};
use skyholm_protocol::decision::{Firing, Reason, Selection};
use skyholm_protocol::decision_trace::DecisionTrace;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Stimulus};
use skyholm_protocol::snapshot::MindView;
use skyholm_protocol::tell::Provocation;
use skyholm_protocol::view::SeenEnemy;

use crate::blackboard::Recovery;
use crate::knowledge::Knowledge;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Targeting {
    selector: TargetSelector<PlayerId, Module, DamageKind>,
    /// The latest, kept for the debug pane. Copies of the game share these two.
    selection: Option<Arc<(Tick, Selection)>>,
    last_switch: Option<Arc<(Tick, Selection)>>,
}

impl Targeting {
    pub fn target(&self) -> Option<PlayerId> {
        self.selector.target()
    }

    /// Runs the threat modules, and a selection if one is due. Returns the greatest firing.
    pub fn update(
        &mut self,
        scorer: &mut TargetScorer<'_>,
        stimuli: impl Iterator<Item = Stimulus>,
        has_detected: bool,
        blocker: Option<PlayerId>,
        log: &mut Log,
    ) -> Option<Firing> {
        let (TargetingContext { world, rules, .. }, id) = (scorer.context, scorer.body.id);
        let (kind, content_rules) = (scorer.kind(), &world.content.rules);
        let stimuli = stimuli
            .filter(|stimulus| heeds(kind, content_rules, stimulus))
            .filter_map(for_selector)
            .chain(has_detected.then_some(selection::Stimulus::Detected))
            .chain(blocker.map(selection::Stimulus::Blocked));
        let mut stimuli = stimuli.peekable();
        let is_settled = self.selector.is_idle()
            && stimuli.peek().is_none()
            && !world.now.is_every(content_rules.aggro.period, id.0)
            && self.target().is_none_or(|target| scorer.ineligibility(target).is_none());
        if is_settled {
            return None;
        }
        let update = with_context(
            (kind, scorer.body.health),
            content_rules,
            rules,
            (world.now, id.0),
            |context| self.selector.update(context, scorer, stimuli),
        );

        for threat in &update.threats {
            log.push(EventKind::Threat { id, firing: explain::firing(threat) });
        }
        if let Some(decision) = update.decision {
            let selection = explain::selection(decision, scorer.choosing().mode, scorer.knowledge);
            self.selection = Some(Arc::new((world.now, selection.clone())));
            if selection.is_switch() {
                self.last_switch.clone_from(&self.selection);
            }
            log.push(EventKind::Select { id, selection });
        }
        update.threats.first().map(explain::firing)
    }

    /// Whether nothing but a routine selection or new evidence could change anything.
    pub fn is_idle(&self) -> bool {
        self.selector.is_idle()
    }

    /// Whether a taunt or a script named its target at its last selection.
    pub fn is_forced(&self) -> bool {
        self.selection
            .as_deref()
            .is_some_and(|(_, last)| matches!(last.reason, Reason::Taunt | Reason::Script))
    }

    pub fn end_script(&mut self, now: Tick) {
        self.selector.end_script(now.into());
    }

    pub fn forget(&mut self, knowledge: &Knowledge) {
        self.selector.retain(|player| knowledge.record(player).is_some());
    }

    /// Notes how far each rival is from becoming the target. Call it after this tick's `update`.
    pub fn explain_rivals(&self, scorer: &mut TargetScorer<'_>, trace: &mut DecisionTrace) {
        let (TargetingContext { world, rules, .. }, id) = (scorer.context, scorer.body.id);
        let players = world.party.iter().map(|player| player.id);
        with_context(
            (scorer.kind(), scorer.body.health),
            &world.content.rules,
            rules,
            (world.now, id.0),
            |context| {
                explain::note_forecast(forecast(&self.selector, context, scorer, players), trace);
            },
        );
    }

    pub fn provocations(
        &self,
        world: AiContext<'_>,
        enemy: &SeenEnemy,
        recovery: Recovery,
    ) -> Vec<Provocation> {
        provocation::provocations(&self.selector, world, enemy, recovery)
    }

    pub fn view(&self, kind: (&Kind, Hp), rules: &Rules, now: Tick) -> MindView {
        let ahead = |end: Option<_>| end.map(Tick::from).filter(|end| *end > now);
        with_context(kind, rules, &selection_rules(rules), (now, 0), |context| MindView {
            target: self.target(),
            selection: self.selection.as_deref().cloned(),
            last_switch: self.last_switch.as_deref().cloned(),
            hold_ends: ahead(self.selector.hold_ends(context)),
            lockout_ends: ahead(self.selector.lockout_ends(context)),
            threats: explain::windows(self.selector.threat_table(), context),
            ..MindView::default()
        })
    }
}

/// Shooting cannot draw a kind that has no range module, by threat or by score. Nor can it tell
/// what hurt an ally, so it credits nobody with that.
fn heeds(kind: &Kind, rules: &Rules, stimulus: &Stimulus) -> bool {
    let is_gunfire = match *stimulus {
        Stimulus::Hurt { kind, .. } => {
            matches!(kind, DamageKind::Bullet | DamageKind::Plasma | DamageKind::Laser)
        }
        Stimulus::Witnessed { damage, .. } => damage > Hp::ZERO,
        _ => false,
    };
    !is_gunfire || kind.threat_modules(rules).any(|own| own.module == Module::Range)
}

fn for_selector(stimulus: Stimulus) -> Option<selection::Stimulus<PlayerId, DamageKind>> {
    use selection::Stimulus as To;
    Some(match stimulus {
        Stimulus::Hurt { player, from, struck_at, raw, dealt, kind, threat } => {
            let felt = |damage: Hp| threat.map_or(damage, |threat| damage.times(threat));
            let mut hit = Hit::new(player, felt(raw), kind, struck_at.distance(from).0);
            hit.dealt = felt(dealt);
            To::Hit(hit)
        }
        Stimulus::Witnessed { player, damage, support } => {
            To::Witnessed { player, damage, support }
        }
        Stimulus::Taunted { player, until, .. } => To::Taunted(player, until.into()),
        Stimulus::Scripted { player, until, .. } => To::Scripted(player, until.into()),
        Stimulus::Ambush { player, .. } => To::Scripted(player, Tick::NEVER.into()),
        _ => return None,
    })
}
