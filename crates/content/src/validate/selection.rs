//! A kind can choose a target, and has what each of its phases names.

use super::{Fault, POSITIVE, require};
use crate::{Arsenal, Class, Consideration, Content, Input, Kind, Mode};

const MOST_CONSIDERATIONS: usize = 16;
const MOST_SUMMONED: usize = 16;
const HEAVIEST: f32 = 1_000_000.0;

impl Content {
    pub(super) fn check_selection(&self, kind: &Kind) -> Result<(), Fault> {
        check_own("considerations", kind.considerations.as_deref(), kind.selection)?;
        require(
            kind.priority.aggressiveness.is_none_or(|weight| weight.0 > 0.0),
            "priority.aggressiveness",
            POSITIVE,
        )?;
        for (index, attack) in kind
            .attacks
            .iter()
            .enumerate()
            .filter(|_| kind.phases.iter().any(|phase| !phase.retires.is_empty()))
        {
            let last = kind.phases.len();
            require(
                usize::from(attack.from_phase) <= last,
                &format!("attacks.{index}.from_phase"),
                format_args!("there are only {last} phases"),
            )?;
        }
        for (index, phase) in kind.phases.iter().enumerate() {
            let (path, health) =
                (|field| format!("phases.{index}.{field}"), kind.health * phase.health);
            check_own(
                &path("considerations"),
                phase.considerations.as_deref(),
                kind.choosing(health).mode,
            )?;
            for name in &phase.retires {
                let names = || kind.attacks.iter().map(|attack| &*attack.name);
                require(
                    names().any(|own| own == &**name),
                    &path("retires"),
                    crate::unknown("attack", name, names()),
                )?;
            }
            let shoots = Arsenal::of(kind, &self.rules, health)
                .attacks()
                .any(|(_, attack)| attack.form.is_ranged());
            require(
                shoots || kind.class != Class::Boss || phase.retires.is_empty(),
                &path("retires"),
                "leaves a boss no attack that crosses sky",
            )?;

            let path = path("summons");
            require(index > 0 || phase.summons.is_empty(), &path, "the first phase cannot summon")?;
            require(
                phase.summons.len() <= MOST_SUMMONED,
                &path,
                format_args!("at most {MOST_SUMMONED}"),
            )?;
            for name in &phase.summons {
                let helper = self.kind_at(&path, name)?;
                let is_plain = helper.class != Class::Boss
                    && helper.phases.iter().all(|phase| phase.summons.is_empty());
                require(is_plain, &path, format_args!("{name} is a boss, or summons too"))?;
            }
        }
        Ok(())
    }
}

fn check_own(path: &str, list: Option<&[Consideration]>, mode: Mode) -> Result<(), Fault> {
    let Some(list) = list else { return Ok(()) };
    require(matches!(mode, Mode::Utility(_)), path, "are only for a `selection` of `Utility`")?;
    check_considerations(path, list)
}

pub(super) fn check_considerations(path: &str, list: &[Consideration]) -> Result<(), Fault> {
    require(
        list.len() <= MOST_CONSIDERATIONS,
        path,
        format_args!("at most {MOST_CONSIDERATIONS}"),
    )?;
    for (index, one) in list.iter().enumerate() {
        require(
            (0.0..=HEAVIEST).contains(&one.weight),
            &format!("{path}.{index}.weight"),
            format_args!("must be 0 to {HEAVIEST}, not {}", one.weight),
        )?;
        let is_unbounded = matches!(
            one.input,
            Input::Distance
                | Input::RouteDistance
                | Input::Damage
                | Input::Healing
                | Input::Power
                | Input::Isolation
        );
        require(
            one.curve.is_some() || !is_unbounded,
            &format!("{path}.{index}"),
            "this input goes beyond 1, so it needs a `curve`",
        )?;
        let is_off_scale = one.curve.as_ref().is_some_and(|curve| {
            let is_level = |from, to| (curve.at(from) - curve.at(to)).abs() < f32::EPSILON;
            is_level(0.0, 0.5) && is_level(0.5, 1.0) && !is_level(1.0, HEAVIEST)
        });
        require(
            !is_off_scale || is_unbounded || one.input == Input::Allies,
            &format!("{path}.{index}.curve"),
            "this input runs from 0 to 1, and the curve changes only beyond that",
        )?;
    }
    require(
        list.iter().any(|one| one.weight > 0.0),
        path,
        "the weights sum to zero, so every player would score alike",
    )
}
