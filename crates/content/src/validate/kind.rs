//! An enemy kind has the means for everything that its file lists.

use std::mem::discriminant;

use skyholm_core::{Hp, Ticks};

use super::attack::check_attack;
use super::{FASTEST_BODY, Fault, POSITIVE, WIDEST_SEARCH, check_glyph, require};
use crate::impulse::Need;
use crate::{AttackSlot, BehaviourSpec, Class, Content, Form, Kind, Response, Usage};

impl Content {
    pub(super) fn check_kind(&self, kind: &Kind) -> Result<(), Fault> {
        check_glyph(kind.glyph)?;
        require(kind.health > Hp::ZERO, "health", POSITIVE)?;
        require(kind.reward <= 1_000_000, "reward", "must be at most 1000000")?;
        require(kind.turn > Ticks::ZERO, "turn", "must be at least 0.1")?;
        for (path, speed) in [("speed", Some(kind.speed)), ("alert_speed", kind.alert_speed)] {
            let possible = speed.is_none_or(|speed| speed.0 > 0.0 && speed <= FASTEST_BODY);
            require(possible, path, "must be more than 0 and at most 20: a cell a tick")?;
        }
        for module in kind.threat_modules(&self.rules) {
            let can_wait = module.threshold > Hp::ZERO && module.window > Ticks::ZERO;
            require(can_wait, "threat", "a threshold and a window must be more than 0")?;
        }
        if let Some(split) = &kind.split {
            require(split.count > 0, "split", "`count` must be more than 0")?;
            let child = self.kind_at("split", &split.into)?;
            require(
                child.split.is_none(),
                "split",
                format_args!("{} splits too, without end", child.name),
            )?;
        }
        require(
            kind.class != Class::Boss || kind.shoots(),
            "attacks",
            "a boss needs an attack that crosses sky",
        )?;
        require(
            kind.attacks.len() <= AttackSlot::COUNT,
            "attacks",
            format_args!("at most {}", AttackSlot::COUNT),
        )?;
        for (index, attack) in kind.attacks.iter().enumerate() {
            check_attack(&self.rules, attack)
                .map_err(|(field, cause)| (format!("attacks.{index}.{field}"), cause))?;
        }
        self.check_features(kind)?;
        self.check_selection(kind)?;
        for (index, impulse) in kind.impulses.iter().enumerate() {
            check_need(kind, impulse.name.need())
                .map_err(|cause| (format!("impulses.{index}"), cause.to_owned()))?;
        }
        for (index, spec) in kind.behaviours.iter().enumerate() {
            let path = format!("behaviours.{index}");
            let mut earlier = kind.behaviours[..index].iter().map(discriminant);
            require(earlier.all(|other| other != discriminant(spec)), &path, "is listed twice")?;
            check_means(kind, *spec).map_err(|cause| (path, cause.to_owned()))?;
        }
        Ok(())
    }

    fn check_features(&self, kind: &Kind) -> Result<(), Fault> {
        require(!kind.flies || kind.is_harmless(), "flies", "no hostile flies")?;
        require(
            kind.shield.is_none_or(|shield| shield.strength > Hp::ZERO),
            "shield",
            "`strength` must be more than 0",
        )?;
        require(
            kind.bands.is_none_or(|range| range <= WIDEST_SEARCH),
            "bands",
            format_args!("is at most {WIDEST_SEARCH}"),
        )?;
        if let Some(parasite) = &kind.parasite {
            let guest = self.kind_at("parasite", &parasite.kind)?;
            require(
                guest.parasite.is_none() && guest.split.is_none(),
                "parasite",
                format_args!("{} breeds too, without end", guest.name),
            )?;
        }
        let shares: Vec<f32> = kind.phases.iter().map(|phase| phase.health.0).collect();
        let is_ordered =
            shares.first().is_none_or(|first| *first >= 1.0) && shares.is_sorted_by(|a, b| a > b);
        require(is_ordered, "phases", "must go by falling `health`, from 1.0")?;
        let Some(recovery) = &kind.recovery else { return Ok(()) };
        require(
            recovery.instead.iter().all(|response| response.every != Some(0)),
            "recovery",
            "`every` must be more than 0",
        )?;
        recovery.responses().try_for_each(|response| {
            match response {
                Response::Flight => check_need(kind, Need::Retreat),
                Response::Unleash => needs(
                    has_usage(kind, Usage::Unleashed),
                    "needs an attack with `usage: Unleashed`",
                ),
                Response::Blink { warning, .. } => {
                    needs(warning > Ticks::ZERO, "a blink needs a `warning`")
                }
                Response::Rally { range } => {
                    needs(range <= WIDEST_SEARCH, "`range` is at most 300")
                }
                _ => Ok(()),
            }
            .map_err(|cause| ("recovery".to_owned(), cause.to_owned()))
        })
    }
}

fn needs(holds: bool, cause: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(cause) }
}

fn has_usage(kind: &Kind, usage: Usage) -> bool {
    kind.kit(usage).next().is_some()
}

fn check_need(kind: &Kind, need: Need) -> Result<(), &'static str> {
    let lists = |wanted: fn(&BehaviourSpec) -> bool| kind.behaviours.iter().any(wanted);
    match need {
        Need::Nothing => Ok(()),
        Need::Grenade => {
            needs(has_usage(kind, Usage::Grenade), "needs an attack with `usage: Grenade`")
        }
        Need::Flurry => {
            needs(has_usage(kind, Usage::Flurry), "needs an attack with `usage: Flurry`")
        }
        Need::Melee => needs(kind.has_melee(), "needs a melee attack"),
        Need::Cover => needs(
            lists(|spec| matches!(spec, BehaviourSpec::Cover { .. })),
            "needs the behaviour `Cover`",
        ),
        Need::Retreat => needs(
            lists(|spec| matches!(spec, BehaviourSpec::Retreat { .. })),
            "needs the behaviour `Retreat`",
        ),
    }
}

/// Whether the kind has what the behaviour works with.
fn check_means(kind: &Kind, spec: BehaviourSpec) -> Result<(), &'static str> {
    let has_gun =
        || kind.kit(Usage::Ordinary).any(|(_, attack)| matches!(attack.form, Form::Shot { .. }));
    match spec {
        BehaviourSpec::Support => needs(kind.links.is_some(), "needs `links`"),
        BehaviourSpec::FlightWander { .. } => needs(kind.flies, "needs `flies: true`"),
        BehaviourSpec::DeployTurret { .. } => {
            needs(has_usage(kind, Usage::Turret), "needs an attack with `usage: Turret`")
        }
        BehaviourSpec::DestroyCover | BehaviourSpec::SuppressingFire { .. } => {
            needs(has_gun(), "needs an attack of the form `Shot`")
        }
        BehaviourSpec::Avoid
        | BehaviourSpec::Retreat { .. }
        | BehaviourSpec::Cover { .. }
        | BehaviourSpec::Ready { .. }
        | BehaviourSpec::Stalk { .. }
        | BehaviourSpec::Surprise { .. }
        | BehaviourSpec::Burrow { .. }
        | BehaviourSpec::Formation { .. }
        | BehaviourSpec::Regroup
        | BehaviourSpec::Fight { .. }
        | BehaviourSpec::MeleeCharge
        | BehaviourSpec::Bombard { .. }
        | BehaviourSpec::LeapOnCover
        | BehaviourSpec::PairUp { .. }
        | BehaviourSpec::Uncover { .. }
        | BehaviourSpec::Investigate
        | BehaviourSpec::Pursuit { .. }
        | BehaviourSpec::Postsearch
        | BehaviourSpec::Postcombat
        | BehaviourSpec::CureIsolation
        | BehaviourSpec::Infect { .. }
        | BehaviourSpec::SupportAttack { .. }
        | BehaviourSpec::SwarmAttack
        | BehaviourSpec::Advance => Ok(()),
    }
}
