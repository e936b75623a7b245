//! The checks that span fields or files. Single figures check themselves as they are read.

use std::fmt;
use std::mem::discriminant;
use std::path::Path;

use unicode_width::UnicodeWidthChar;

use super::impulse::Need;
use super::{
    AbilityForm, AbilitySlot, Attack, AttackSlot, BehaviourSpec, Class, Content, Form, InputError,
    Kind, Layer, Model, Response, Role, Rules, TokenClass, Usage, Via,
};
use crate::base::{Hp, Metres, Speed, Ticks};

/// Something that parsed but cannot be played by.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// `enemies` or `rules`.
    folder: &'static str,
    file: String,
    fault: Fault,
}

/// The dotted path of a value within its file, and what is wrong with it.
type Fault = (String, String);

fn require(holds: bool, path: &str, cause: impl fmt::Display) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((path.to_owned(), cause.to_string())) }
}

impl Flaw {
    pub(super) fn in_layer(&self, layer: &Layer) -> InputError {
        let sources = if self.folder == "rules" { &layer.rules } else { &layer.enemies };
        let (path, cause) = &self.fault;
        match sources.iter().find(|source| source.stem().eq_ignore_ascii_case(&self.file)) {
            Some(source) => {
                source.error_in(&path.split('.').collect::<Vec<_>>(), format!("{path}: {cause}"))
            }
            // The file at fault is fine by itself, and another in the layer contradicts it.
            None => InputError::new(
                layer.rules.first().map_or(Path::new("content"), |s| s.path()),
                self,
            ),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}: {}", self.file, self.fault.0, self.fault.1)
    }
}

const POSITIVE: &str = "must be more than 0";
const FASTEST_BODY: Speed = Speed(20.0);
const WIDEST_SEARCH: Metres = Metres(300.0);

impl Content {
    pub fn validate(&self) -> Result<(), Flaw> {
        let rules = |file: &str, fault| Flaw { folder: "rules", file: file.to_owned(), fault };
        check_perception(&self.rules).map_err(|fault| rules("perception", fault))?;
        check_aggro(&self.rules).map_err(|fault| rules("aggro", fault))?;
        check_threat(&self.rules).map_err(|fault| rules("threat", fault))?;
        check_positioning(&self.rules).map_err(|fault| rules("positioning", fault))?;
        check_conduct(&self.rules).map_err(|fault| rules("conduct", fault))?;
        require(self.rules.upgrades.first > 0, "first", POSITIVE)
            .map_err(|fault| rules("upgrades", fault))?;
        check_party(&self.rules).map_err(|fault| rules("party", fault))?;
        self.check_director().map_err(|fault| rules("director", fault))?;
        check_vehicles(&self.rules).map_err(|fault| rules("vehicles", fault))?;
        self.check_stages().map_err(|fault| rules("stages", fault))?;
        self.kinds.iter().try_for_each(|kind| {
            let flaw = |fault| Flaw { folder: "enemies", file: kind.name.to_string(), fault };
            self.check_kind(kind).map_err(flaw)
        })
    }

    fn kind_at(&self, path: &str, name: &str) -> Result<&Kind, Fault> {
        self.kind_named(name).map(|id| &self[id]).map_err(|cause| (path.to_owned(), cause))
    }

    fn check_director(&self) -> Result<(), Fault> {
        let director = &self.rules.director;
        let block = director.guidance.block;
        require(
            (Metres::CELL..=Metres(64.0)).contains(&block),
            "guidance.block",
            "must be 2 to 64",
        )?;
        require(
            director.admission.nearest <= director.admission.furthest,
            "admission",
            "`nearest` is beyond `furthest`",
        )?;
        require(
            director.admission.furthest <= WIDEST_SEARCH,
            "admission.furthest",
            format_args!("is at most {WIDEST_SEARCH}"),
        )?;
        for (index, squad) in director.squads.iter().enumerate() {
            let path = format!("squads.{index}");
            require(!squad.kinds.is_empty(), &path, "a squad needs at least one kind")?;
            require(squad.cost.0 > 0.0, &path, "`cost` must be more than 0")?;
            require(
                squad.cost <= director.credits.ceiling,
                &path,
                "costs more than the credit ceiling",
            )?;
            squad.kinds.iter().try_for_each(|name| self.kind_at(&path, name).map(drop))?;
        }
        require(
            !director.bosses.is_empty(),
            "bosses",
            "needs a boss for each stage, and one stage",
        )?;
        director.bosses.iter().try_for_each(|name| {
            let is_boss = self.kind_at("bosses", name)?.class == Class::Boss;
            require(is_boss, "bosses", format_args!("{name} is not of the class Boss"))
        })
    }

    fn check_kind(&self, kind: &Kind) -> Result<(), Fault> {
        check_glyph(kind.glyph)?;
        require(kind.health > Hp::ZERO, "health", POSITIVE)?;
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
            recovery.instead.iter().all(|it| it.every != Some(0)),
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
            lists(|it| matches!(it, BehaviourSpec::Cover { .. })),
            "needs the behaviour `Cover`",
        ),
        Need::Retreat => needs(
            lists(|it| matches!(it, BehaviourSpec::Retreat { .. })),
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
        _ => Ok(()),
    }
}

fn check_attack(rules: &Rules, attack: &Attack) -> Result<(), Fault> {
    require(
        attack.token.is_none() == (attack.via == Via::Ability),
        "token",
        "is needed, except by `via: Ability`, which has none",
    )?;
    require(
        (Metres::CELL..=WIDEST_SEARCH).contains(&attack.max_range),
        "max_range",
        "must be 2 to 300",
    )?;
    require(attack.min_range <= attack.max_range, "min_range", "is beyond `max_range`")?;
    require(attack.prepare > Ticks::ZERO, "prepare", "must be at least 0.1")?;
    require(attack.commit > Ticks::ZERO, "commit", "must be at least 0.1")?;
    let takes_hold = matches!(attack.usage, Usage::Board | Usage::Grapple);
    require(
        !takes_hold || matches!(attack.form, Form::Strike | Form::Lunge),
        "form",
        "must be Strike or Lunge, to take hold of a vehicle",
    )?;
    let is_tiny = attack.token == Some(TokenClass::Tiny);
    match attack.form {
        Form::Shot { speed } => require(speed.0 >= 1.0, "form", "`speed` must be at least 1")?,
        Form::Bolt { speed, .. } => {
            require(speed.0 >= 1.0, "form", "`speed` must be at least 1")?;
            require(is_tiny, "token", "a tracking bolt cannot be sidestepped, so it must be Tiny")?;
        }
        Form::Cone { .. } => {
            require(attack.max_range <= Metres(20.0), "max_range", "of a cone is at most 20")?;
        }
        form => require(
            form.blast_radius().is_none_or(|radius| radius <= Metres(40.0)),
            "form",
            "`radius` is at most 40",
        )?,
    }
    let fair = rules.combat.warning + Ticks::BEAT * (attack.steps_to_escape() - 1);
    require(
        is_tiny || attack.warning() >= fair,
        "commit",
        format_args!("leaves {} to dodge, and this attack needs {fair}", attack.warning()),
    )
}

fn check_vehicles(rules: &Rules) -> Result<(), Fault> {
    let vehicles = &rules.vehicles;
    require(
        (1..=Model::MOST).contains(&vehicles.models.len()),
        "models",
        format_args!("has 1 to {} vehicles", Model::MOST),
    )?;
    for (path, range) in [("engine", vehicles.engine), ("crews.hail", vehicles.crews.hail)] {
        require(range <= WIDEST_SEARCH, path, format_args!("is at most {WIDEST_SEARCH}"))?;
    }
    vehicles.models.iter().enumerate().try_for_each(|(index, model)| {
        check_model(rules, model)
            .map_err(|(field, cause)| (format!("models.{index}.{field}"), cause))
    })
}

fn check_model(rules: &Rules, model: &Model) -> Result<(), Fault> {
    check_glyph(model.glyph)?;
    require(model.health > Hp::ZERO, "health", POSITIVE)?;
    require(
        model.seats.first() == Some(&Role::Driver) && model.seats.is_sorted_by(|a, b| a < b),
        "seats",
        "must be Driver, and then Gunner or Passenger or both",
    )?;
    require(
        model.speed.0 > 0.0 && model.speed <= FASTEST_BODY,
        "speed",
        "must be more than 0 and at most 20: a cell a tick",
    )?;
    require(model.acceleration.0 > 0.0, "acceleration", POSITIVE)?;
    require(model.braking.0 > 0.0, "braking", POSITIVE)?;
    require(model.turn > Ticks::ZERO, "turn", "must be at least 0.1")?;
    require(model.lifters > 0, "lifters", POSITIVE)?;
    require(model.gun.form.is_ranged(), "gun.form", "must be a Shot, a Bolt or a Lob")?;
    require(
        model.ram.form == Form::Charge && model.ram.usage == Usage::Ram,
        "ram",
        "needs `form: Charge` and `usage: Ram`",
    )?;
    let is_gun = matches!(model.players_gun.form, AbilityForm::Shot { range } | AbilityForm::Grenade { range, .. } if range <= WIDEST_SEARCH);
    require(
        is_gun,
        "players_gun.form",
        format_args!("must be a Shot or a Grenade, of at most {WIDEST_SEARCH}"),
    )?;
    [("gun", &model.gun), ("ram", &model.ram)].into_iter().try_for_each(|(name, attack)| {
        check_attack(rules, attack).map_err(|(field, cause)| (format!("{name}.{field}"), cause))
    })
}

fn check_glyph(glyph: char) -> Result<(), Fault> {
    let shows = glyph.width() == Some(1) && !glyph.is_whitespace();
    require(shows, "glyph", "must be a visible character, one column wide")
}

fn check_perception(rules: &Rules) -> Result<(), Fault> {
    let block = rules.perception.hearing.block;
    require((Metres::CELL..=Metres(64.0)).contains(&block), "hearing.block", "must be 2 to 64")?;
    require(rules.perception.memory > Ticks::ZERO, "memory", POSITIVE)
}

fn check_threat(rules: &Rules) -> Result<(), Fault> {
    let threat = &rules.threat;
    let modules =
        [("range", &threat.range), ("range_far", &threat.range_far), ("melee", &threat.melee)];
    modules.into_iter().try_for_each(|(name, module)| {
        require(module.threshold > Hp::ZERO, &format!("{name}.threshold"), POSITIVE)?;
        require(module.window > Ticks::ZERO, &format!("{name}.window"), POSITIVE)
    })
}

fn check_aggro(rules: &Rules) -> Result<(), Fault> {
    let (aggro, parts) = (&rules.aggro, &rules.aggro.aggressiveness);
    let weights = parts.nearness.0 + parts.exposure.0 + parts.ledger.0 + parts.top_damage.0;
    [
        ("quantum", aggro.quantum.0),
        ("priority.aggressiveness", aggro.priority.aggressiveness.0),
        ("aggressiveness.nearness", weights),
        ("aggressiveness.half_distance", parts.half_distance.0),
        ("aggressiveness.half_ledger", parts.half_ledger.points()),
        ("power.full_distance", aggro.power.full_distance.0),
        ("desirability.half_density", aggro.desirability.half_density.0),
    ]
    .into_iter()
    .try_for_each(|(path, divisor)| require(divisor > 0.0, path, POSITIVE))
}

fn check_positioning(rules: &Rules) -> Result<(), Fault> {
    let positioning = &rules.positioning;
    require(positioning.budget > 0, "budget", POSITIVE)?;
    require(positioning.search_cells > 0, "search_cells", POSITIVE)?;
    require(positioning.reassess > Ticks::ZERO, "reassess", POSITIVE)?;
    require(positioning.flank <= WIDEST_SEARCH, "flank", format_args!("is at most {WIDEST_SEARCH}"))
}

fn check_conduct(rules: &Rules) -> Result<(), Fault> {
    require(
        rules.conduct.comrades <= WIDEST_SEARCH,
        "comrades",
        format_args!("is at most {WIDEST_SEARCH}"),
    )
}

fn check_party(rules: &Rules) -> Result<(), Fault> {
    require(!rules.party.classes.is_empty(), "classes", "needs at least one class")?;
    require(rules.party.revive.health.0 > 0.0, "revive.health", POSITIVE)?;
    rules.party.classes.iter().enumerate().try_for_each(|(index, class)| {
        require(class.health > Hp::ZERO, &format!("classes.{index}.health"), POSITIVE)?;
        require(class.gun.bursts > 0, &format!("classes.{index}.gun.bursts"), POSITIVE)?;
        let far = format_args!("reaches at most {WIDEST_SEARCH}");
        require(class.gun.range <= WIDEST_SEARCH, &format!("classes.{index}.gun"), far)?;
        require(
            class.dash.as_ref().is_none_or(|dash| dash.distance <= WIDEST_SEARCH),
            &format!("classes.{index}.dash"),
            far,
        )?;
        let path = format!("classes.{index}.abilities");
        require(
            class
                .abilities
                .iter()
                .all(|it| it.form.range().is_none_or(|range| range <= WIDEST_SEARCH)),
            &path,
            far,
        )?;
        require(
            class.abilities.len() <= AbilitySlot::COUNT,
            &path,
            format_args!("at most {}", AbilitySlot::COUNT),
        )
    })
}
