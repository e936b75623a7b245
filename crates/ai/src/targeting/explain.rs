//! The selector's own explanations, in the words of the trace and the debug pane. Nothing is
//! worked out again here. The library and the trace are each promised to outside programs, so
//! they share no types and either can grow alone.

use skyholm_aggro::selection as aggro;
use skyholm_aggro::threat::ThreatTable;
use skyholm_content::{DamageKind, Mode, Module};
use skyholm_core::{Hp, Metres, PlayerId};
use skyholm_protocol::decision::{
    Candidate, Components, Firing, Ineligible, Reason, Selection, ThreatOutcome, Utility,
};
use skyholm_protocol::decision_trace::{DecisionTrace, Pull, Rival};
use skyholm_protocol::snapshot::ThreatWindow;

use super::rules::SelectionContext;
use crate::knowledge::Knowledge;

pub fn selection(
    decision: aggro::Decision<PlayerId, Ineligible, Module, DamageKind>,
    mode: Mode,
    knowledge: &Knowledge,
) -> Selection {
    let aggro::Decision { target, previous, hold_left, margin, .. } = decision;
    let lost = decision.candidates.iter().find(|candidate| Some(candidate.id) == previous);
    let reason = match (reason(decision.reason), lost.and_then(|lost| lost.cause)) {
        (Reason::Ineligible, Some(Ineligible::ChaseBarred)) => Reason::PursuitLimit,
        (reason, _) => reason,
    };
    Selection {
        target,
        previous,
        reason,
        candidates: decision.candidates.into_iter().map(|scored| candidate(scored, mode)).collect(),
        hold_left: hold_left.into(),
        margin,
        firing: decision.threat.as_ref().map(firing),
        evidence: target.and_then(|target| knowledge.record(target)).map(|record| record.latest),
    }
}

fn reason(reason: aggro::Reason<Module>) -> Reason {
    match reason {
        aggro::Reason::First => Reason::First,
        aggro::Reason::Kept => Reason::Kept,
        aggro::Reason::Outscored => Reason::Outscored,
        aggro::Reason::Threat(Module::Range) => Reason::RangeThreat,
        aggro::Reason::Threat(Module::RangeFar) => Reason::RangeFarThreat,
        aggro::Reason::Threat(Module::Melee) => Reason::MeleeThreat,
        aggro::Reason::Taunt => Reason::Taunt,
        aggro::Reason::Script => Reason::Script,
        aggro::Reason::Blocked => Reason::Blocked,
        aggro::Reason::Ineligible => Reason::Ineligible,
        _ => Reason::None,
    }
}

fn candidate(scored: aggro::Candidate<PlayerId, Ineligible>, mode: Mode) -> Candidate {
    let aggro::Candidate { id, cause, score, facts, terms, .. } = scored;
    let distance = Metres(facts.distance);
    let components = match (terms, mode) {
        (aggro::Terms::Utility(terms), Mode::Utility(profile)) => Components::Utility(Utility {
            profile,
            stickiness: terms.stickiness,
            priority: terms.priority,
            desirability: terms.desirability,
            aggressiveness: terms.aggressiveness,
            contribution: terms.contribution,
            distance,
            unreachable: !facts.is_reachable,
            nearness: terms.nearness,
            exposure: terms.exposure,
            ledger: terms.ledger,
            top_damage: terms.is_top_dealer,
            power: facts.power,
            evidence_age: facts.evidence_age.into(),
            coarse: facts.is_coarse,
            density: terms.density,
            waited: facts.waited.into(),
            considerations: terms.considerations,
            base: terms.base,
            losses: terms.losses,
        }),
        (aggro::Terms::Nearest, _) => Components::Nearest { distance },
        (aggro::Terms::DamageTable { damage, support }, _) => {
            Components::DamageTable { damage, support }
        }
        _ => Components::Unscored,
    };
    Candidate { id, eligible: cause.is_none(), cause, score, components }
}

pub fn firing(threat: &aggro::Threat<PlayerId, Module, DamageKind>) -> Firing {
    let outcome = match threat.outcome {
        aggro::Outcome::Override => ThreatOutcome::Override,
        aggro::Outcome::Deferred => ThreatOutcome::Deferred,
        aggro::Outcome::AlreadyTarget => ThreatOutcome::AlreadyTarget,
        aggro::Outcome::LockedOut => ThreatOutcome::LockedOut,
        aggro::Outcome::OutDamaged => ThreatOutcome::OutDamaged,
        aggro::Outcome::Ineligible => ThreatOutcome::Ineligible,
        aggro::Outcome::Taunted => ThreatOutcome::Taunted,
        aggro::Outcome::Scripted => ThreatOutcome::Scripted,
        _ => ThreatOutcome::Ignored,
    };
    let fired = threat.firing;
    Firing {
        module: fired.module,
        source: fired.source,
        amount: fired.amount,
        threshold: fired.threshold,
        outcome,
        span: fired.span.into(),
        kind: fired.kind,
        distance: Metres(fired.distance),
    }
}

pub fn note_forecast(
    forecast: aggro::Forecast<PlayerId, Ineligible, Module>,
    trace: &mut DecisionTrace,
) {
    let pull = |pull: &aggro::Pull<Module>| Pull {
        module: pull.module,
        from: pull.from.into(),
        amount: pull.amount,
        spread: pull.spread.into(),
        out_damages: pull.out_damages,
    };
    let rival = |rival: aggro::Rival<_, _, _>| Rival {
        player: rival.player,
        cause: rival.cause,
        score: rival.score,
        score_needed: rival.score_needed,
        wins_at: rival.wins_at.map(Into::into),
        pulls: rival.pulls.iter().map(pull).collect(),
    };
    trace.forced_target = forecast.forced.map(|(why, until)| (reason(why), until.into()));
    trace.pending = forecast.pending;
    trace.next_selection = forecast.next_selection.into();
    trace.rivals = forecast.rivals.into_iter().map(rival).collect();
}

/// What each module has counted from each player. A module with no hits has one empty window.
pub fn windows(
    table: &ThreatTable<PlayerId, DamageKind>,
    context: &SelectionContext<'_>,
) -> Vec<ThreatWindow> {
    let (mut windows, sources) = (Vec::new(), table.sources());
    for module in context.temperament.modules {
        let (threshold, window) = (module.threshold, module.window.into());
        let empty =
            ThreatWindow { module: module.name, source: None, amount: Hp::ZERO, threshold, window };
        let before = windows.len();
        windows.extend(sources.iter().filter_map(|&source| {
            let (amount, _) = table.counted(source, module, context.now)?;
            (amount > Hp::ZERO).then_some(ThreatWindow { source: Some(source), amount, ..empty })
        }));
        if windows.len() == before {
            windows.push(empty);
        }
    }
    windows
}
