//! The figures of `rules/` and `enemies/`, as `skyholm-aggro` takes them.

use std::borrow::Cow;

use skyholm_aggro::selection::{self, Blend, Context, Temperament};
use skyholm_aggro::threat::ThreatModule;
use skyholm_content::{
    Band, Choosing, Consideration, DamageKind, Kind, Mode, Module, Profile, Profiles, Rules,
};
use skyholm_core::{Hp, Metres, Tick, Ticks};
use smallvec::SmallVec;

pub type SelectionContext<'a> = Context<'a, Module, DamageKind>;

/// What all kinds select by, unless their own files say otherwise.
pub struct SelectionRules<'a> {
    shared: selection::Rules,
    profiles: Cow<'a, Profiles>,
}

impl SelectionRules<'_> {
    pub fn considerations<'a>(&'a self, choosing: Choosing<'a>) -> &'a [Consideration] {
        match choosing.mode {
            Mode::Utility(profile) => choosing.considerations.unwrap_or(self.profiles.of(profile)),
            _ => &[],
        }
    }

    fn of(&self, kind: &Kind) -> selection::Rules {
        let mut rules = self.shared;
        if let Some(hold) = kind.stickiness.hold {
            (rules.stickiness.hold, rules.plain_hold) = (hold.into(), hold.into());
        }
        rules.stickiness.fade = kind.stickiness.fade.map_or(rules.stickiness.fade, Into::into);
        rules.stickiness.rival =
            kind.stickiness.rival.map_or(rules.stickiness.rival, |share| share.0);
        rules.margin = kind.margin.map_or(rules.margin, |share| share.0);
        rules.aggressiveness_weight =
            kind.priority.aggressiveness.map_or(rules.aggressiveness_weight, |weight| weight.0);
        rules.contribution_weight =
            kind.priority.contribution.map_or(rules.contribution_weight, |weight| weight.0);
        rules
    }
}

pub fn selection_rules(Rules { aggro, threat, perception, .. }: &Rules) -> SelectionRules<'_> {
    let mut rules = selection::Rules::new(Ticks::RATE);
    rules.period = aggro.period.into();
    rules.margin = aggro.margin.0;
    rules.quantum = aggro.quantum.0;
    rules.plain_hold = aggro.plain_hold.into();
    rules.lockout = threat.lockout.into();
    rules.aggressiveness_weight = aggro.priority.aggressiveness.0;
    rules.contribution_weight = aggro.priority.contribution.0;
    rules.ledger_decay = aggro.ledger_decay.0;
    rules.top_damage_period = threat.top_damage.period.into();
    rules.top_damage_window = threat.top_damage.window.into();
    rules.point_blank = Metres::CELL.0;

    rules.stickiness.rival = aggro.stickiness.rival.0;
    rules.stickiness.hold = aggro.stickiness.hold.into();
    rules.stickiness.fade = aggro.stickiness.fade.into();

    let (to, from) = (&mut rules.aggressiveness, &aggro.aggressiveness);
    to.floor = from.floor.0;

    to.half_distance = from.half_distance.0;
    to.half_ledger = from.half_ledger;
    to.unreachable = from.unreachable.0;

    let (to, from) = (&mut rules.desirability, &aggro.desirability);
    to.floor = from.floor.0;
    to.staleness = from.staleness.0;
    to.memory = perception.memory.into();
    to.coarseness = from.coarseness.0;
    to.crowding = from.crowding.0;
    to.patience = from.patience.into();
    to.half_density = from.half_density.0;
    SelectionRules { shared: rules, profiles: aggro.resolved_profiles() }
}

/// Lends `select` the context of an enemy of this kind, at this health.
pub fn with_context<T>(
    (kind, health): (&Kind, Hp),
    content_rules: &Rules,
    rules: &SelectionRules<'_>,
    (now, stagger): (Tick, u32),
    select: impl FnOnce(&SelectionContext<'_>) -> T,
) -> T {
    let choosing = kind.choosing(health);
    let mode = match choosing.mode {
        // The melee profile differs only in its facts: its distances are by route.
        Mode::Utility(Profile::Default | Profile::Melee) => {
            selection::Mode::Utility(selection::Profile::Default)
        }
        Mode::Utility(Profile::Power) => selection::Mode::Utility(selection::Profile::Power),
        Mode::Nearest => selection::Mode::Nearest,
        Mode::DamageTable => selection::Mode::DamageTable,
        Mode::Scripted => selection::Mode::Scripted,
        Mode::None => selection::Mode::None,
    };
    let modules: SmallVec<[_; 3]> = kind.threat_modules(content_rules).map(threat_module).collect();
    let mut temperament = Temperament::new(mode, &modules);
    temperament.considerations = rules.considerations(choosing);
    if choosing.considerations.is_some() {
        temperament.blend = Blend::Average;
    }
    temperament.defers_overrides = kind.recovery.is_none();
    let rules = rules.of(kind);
    let mut context = Context::new(now.into(), &rules, &temperament);
    context.stagger = stagger;
    select(&context)
}

fn threat_module(from: skyholm_content::ThreatModule<'_>) -> ThreatModule<'_, Module, DamageKind> {
    let mut module = ThreatModule::new(from.module, from.threshold, from.window.into());
    module.beyond = from.beyond.map(|near| near.0);
    module.up_to = if let Band::UpTo(far) = from.band { Some(far.0) } else { None };
    module.kinds = from.kinds;
    module.is_raw = from.raw;
    module.first_hit_at_least = from.first_hit_at_least.map(Into::into);
    module.last_hit_at_most = from.last_hit_at_most.map(Into::into);
    module.ignores_current_target = from.ignores_current_target;
    module
}
