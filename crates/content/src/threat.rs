//! Threat modules: the shared defaults, a kind's overrides, and how the two combine.

use serde::{Deserialize, Serialize};
use skyholm_core::{Hp, Metres, Ticks, words};

use super::{DamageKind, Kind, Rules};

words! {
    pub enum Module {
        Range,
        RangeFar,
        Melee,
    }
}

impl Module {
    pub const ALL: [Self; 3] = [Self::Range, Self::RangeFar, Self::Melee];
}

/// The far end of a module's band, which belongs to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Band {
    UpTo(Metres),
    Unlimited,
}

/// The parameters that a kind changes. Whatever is left out keeps its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModuleOverride {
    threshold: Option<Hp>,
    window: Option<Ticks>,
    band: Option<Band>,
    kinds: Option<Vec<DamageKind>>,
    raw: bool,
    first_hit_at_least: Option<Ticks>,
    last_hit_at_most: Option<Ticks>,
    ignores_current_target: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ThreatOverrides {
    range: ModuleOverride,
    melee: ModuleOverride,
    /// Modules that the kind lacks. No range module means no far one.
    without: Vec<Module>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModuleDefaults {
    pub(super) threshold: Hp,
    pub(super) window: Ticks,
    band: Band,
    /// Every kind, when left out.
    #[serde(default)]
    kinds: Option<Vec<DamageKind>>,
}

/// A module as one kind has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThreatModule<'a> {
    pub module: Module,
    pub threshold: Hp,
    pub window: Ticks,
    /// The near end of the band, which does not belong to it.
    pub beyond: Option<Metres>,
    pub band: Band,
    pub kinds: Option<&'a [DamageKind]>,
    /// Counts damage before mitigation.
    pub raw: bool,
    pub first_hit_at_least: Option<Ticks>,
    pub last_hit_at_most: Option<Ticks>,
    pub ignores_current_target: bool,
}

impl ModuleDefaults {
    pub fn counts(&self, kind: DamageKind) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
    }
}

impl<'a> ThreatModule<'a> {
    #[inline]
    fn new(module: Module, defaults: &'a ModuleDefaults, own: &'a ModuleOverride) -> Self {
        Self {
            module,
            threshold: own.threshold.unwrap_or(defaults.threshold),
            window: own.window.unwrap_or(defaults.window),
            beyond: None,
            band: own.band.unwrap_or(defaults.band),
            kinds: own.kinds.as_deref().or(defaults.kinds.as_deref()),
            raw: own.raw,
            first_hit_at_least: own.first_hit_at_least,
            last_hit_at_most: own.last_hit_at_most,
            ignores_current_target: own.ignores_current_target,
        }
    }

    /// Whether its band holds this distance.
    pub fn covers(&self, distance: Metres) -> bool {
        self.beyond.is_none_or(|near| distance > near) && self.band.holds(distance)
    }
}

impl Band {
    #[inline]
    fn holds(self, distance: Metres) -> bool {
        match self {
            Self::UpTo(far) => distance <= far,
            Self::Unlimited => true,
        }
    }
}

impl Kind {
    #[inline]
    pub fn threat_modules<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = ThreatModule<'a>> {
        Module::ALL.into_iter().filter_map(|module| self.threat_module(rules, module))
    }

    #[inline]
    fn threat_module<'a>(&'a self, rules: &'a Rules, module: Module) -> Option<ThreatModule<'a>> {
        let (own, defaults) = (&self.threat, &rules.threat);
        if own.without.contains(&module) {
            return None;
        }
        match module {
            Module::Range => Some(ThreatModule::new(module, &defaults.range, &own.range)),
            Module::Melee => Some(ThreatModule::new(module, &defaults.melee, &own.melee)),
            Module::RangeFar => {
                let near = self.threat_module(rules, Module::Range)?;
                let Band::UpTo(edge) = near.band else { return None };
                let far = if own.range == ModuleOverride::default() {
                    ThreatModule::new(module, &defaults.range_far, &own.range)
                } else {
                    let threshold = near.threshold + near.threshold;
                    ThreatModule { module, threshold, band: defaults.range_far.band, ..near }
                };
                let has_width = far.band.holds(edge) && far.band != near.band;
                has_width.then_some(ThreatModule { beyond: Some(edge), ..far })
            }
        }
    }
}
