//! Why an enemy is doing what it is, and not attacking or moving.

use skyholm_content::Attack;
use skyholm_core::Tick;
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::body::{EnemyBody, Status};
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::decision_trace::{DecisionTrace, Hindrance};
use skyholm_protocol::snapshot::EnemyView;

use crate::TimelineFrame;

pub(super) fn behaviour(enemy: &EnemyView, decision_trace: &DecisionTrace, now: Tick) -> String {
    let stack: Vec<&str> = enemy.mind.stack.iter().map(|name| name.word()).collect();
    let how = match decision_trace.choices.len() {
        0 if enemy.body.is_busy(now) => "its attack takes this tick".to_owned(),
        0 => "an impulse, or the end of an attack, took this tick".to_owned(),
        _ => format!("the first on its list that applies, with danger at {:.2}", enemy.mind.danger),
    };
    format!("{}: {how}.", stack.join(" › "))
}

pub(super) fn attack(
    frame: &TimelineFrame,
    enemy: &EnemyView,
    decision_trace: &DecisionTrace,
) -> String {
    let (body, now) = (&enemy.body, frame.tick());
    if let Some(windup) = body.windup {
        let (name, left) =
            (&frame.content.attack(body.kind, windup.slot).name, windup.phase_ends.since(now));
        return format!(
            "It is attacking: {name} on {}, with {left} of {} left.",
            windup.target, windup.phase
        );
    }
    let hindered = |&(slot, hindrance): &(_, Option<Hindrance>)| {
        let attack = frame.content.attack(body.kind, slot);
        hindrance.map(|hindrance| hindered(frame, body, attack, hindrance)).ok_or(&attack.name)
    };
    let causes = decision_trace.attacks.iter().map(hindered).collect::<Result<Vec<_>, _>>();
    let broken_off =
        decision_trace.broken_off.map(|slot| &frame.content.attack(body.kind, slot).name);
    if let Some(name) = broken_off.filter(|_| !body.statuses.has(Status::Stunned, now)) {
        let by = if enemy.mind.stack.contains(&BehaviourName::Recovery) {
            "a recovery"
        } else {
            "a hit while it peeked"
        };
        return format!("Not attacking: {by} has just broken off its {name}.");
    }
    let cause = match (body.refused, causes) {
        _ if body.statuses.has(Status::Stunned, now) => "it is stunned".to_owned(),
        _ if now < body.recovers => {
            format!("it recovers from its last for {} more", body.recovers.since(now))
        }
        (Some(rule), _) => {
            format!("its bid for a token is refused: {}", refusal(frame, enemy, rule))
        }
        _ if enemy.mind.target.is_some()
            && decision_trace
                .attacks
                .iter()
                .any(|(_, hindrance)| *hindrance == Some(Hindrance::NoTarget)) =>
        {
            "it has been sent after a player who is under less threat".to_owned()
        }
        (_, Ok(causes)) if causes.is_empty() => match body.seat {
            Some(seat) => format!("the {}'s seat gives it no weapon", seat.role),
            None => "it has no ordinary attack".to_owned(),
        },
        (_, Ok(mut causes)) => {
            causes.dedup();
            causes.join("; ")
        }
        (_, Err(name)) => {
            let doing = enemy.mind.stack.last().map_or("root", |name| name.word());
            format!("{name} is ready, but `{doing}` makes no bid, or it is still turning to aim")
        }
    };
    format!("Not attacking: {cause}.")
}

fn hindered(
    frame: &TimelineFrame,
    body: &EnemyBody,
    attack: &Attack,
    hindrance: Hindrance,
) -> String {
    let (name, now) = (&attack.name, frame.tick());
    let name_of = |slot| &frame.content.attack(body.kind, slot).name;
    match hindrance {
        Hindrance::AwaitingPin(from) => {
            format!("waits {} for an ally to pin its target", from.since(now))
        }
        Hindrance::NoTarget => "it has no target".to_owned(),
        Hindrance::Unseen => {
            "it does not see its target, and aims only by its own sight".to_owned()
        }
        Hindrance::Reacting(until) => format!("it needs {} more to react", until.since(now)),
        Hindrance::Overheated => "its weapon is overheated".to_owned(),
        Hindrance::Cooldown(until) => format!("{name} is ready in {}", until.since(now)),
        Hindrance::LaterPhase(phase) => format!("{name} waits for phase {phase}"),
        Hindrance::Poised => format!("{name} waits until it is off balance"),
        Hindrance::Retired => format!("a phase has retired {name}"),
        Hindrance::MidAttack(slot) => format!("its {} ended on this tick", name_of(slot)),
        Hindrance::Frenzied => format!("in its frenzy it charges, and does not use {name}"),
        Hindrance::OtherWeapon(slot) if name_of(slot) == name => {
            format!("it is still bringing {name} to bear")
        }
        Hindrance::OtherWeapon(slot) => format!("it holds {}, and not {name}", name_of(slot)),
        Hindrance::UnderOrders => "it has orders to hold its fire".to_owned(),
        Hindrance::TooFar(far) => {
            format!("{name} reaches {}, and its target is at {far}", attack.max_range)
        }
        Hindrance::TooNear(far) => {
            format!("{name} needs {}, and its target is at {far}", attack.min_range)
        }
        Hindrance::NoLine => format!("{name} has no clear line"),
        Hindrance::AllyInBlast => format!("{name} would catch an ally"),
        Hindrance::NoRunUp => format!("{name} has no free run-up"),
    }
}

fn refusal(frame: &TimelineFrame, enemy: &EnemyView, rule: TokenRule) -> String {
    let mut all = frame.snapshot.distributors.iter();
    let Some(distributor) =
        all.find(|distributor| distributor.waiting.iter().any(|wait| wait.0 == enemy.body.id))
    else {
        return rule.to_string();
    };
    let (player, left) = (distributor.player, |ends: Tick| ends.since(frame.tick()));
    let holders: Vec<_> =
        distributor.held.iter().map(|(id, class, _)| format!("{id} {class}")).collect();
    let holders = holders.join(", ");
    match rule {
        TokenRule::Protection => {
            format!("{player} is protected for {} more", left(distributor.protection_ends))
        }
        TokenRule::RewardFreeze => {
            format!("{player}'s kill freezes grants for {} more", left(distributor.freeze_ends))
        }
        TokenRule::Gap => {
            format!("the gap between attacks on {player} has {} to run", left(distributor.gap_ends))
        }
        TokenRule::Pool => format!("{player}'s pool of that class is in use ({holders})"),
        TokenRule::Precision => format!("{player}'s precision reservation is taken ({holders})"),
        TokenRule::ParallelForced => {
            format!("a forced attack on {player} is under way ({holders})")
        }
        TokenRule::Bank => {
            format!(
                "{player}'s bank holds only {:.1} of {:.1}",
                distributor.bank, distributor.bank_size
            )
        }
        TokenRule::Saving => format!("{player}'s bank is saving for a bid that has waited longer"),
    }
}

pub(super) fn motion(frame: &TimelineFrame, enemy: &EnemyView) -> String {
    let (EnemyView { body, mind }, now) = (enemy, frame.tick());
    let failure =
        mind.failure.map(|failure| format!(" Its last plan failed: {}.", failed(failure)));
    let state = match (hold(frame, enemy), mind.goal) {
        _ if body.is_busy(now) => "It stands for its attack.".to_owned(),
        (Some(hold), _) => hold,
        (None, Some(goal)) => {
            format!(
                "It is on its way to {}, {} off.",
                goal.centre(),
                body.at.distance(goal.centre())
            )
        }
        (None, None) => "It is taking a single step.".to_owned(),
    };
    state + &failure.unwrap_or_default()
}

pub(super) fn hold(frame: &TimelineFrame, enemy: &EnemyView) -> Option<String> {
    let (purpose, until) = enemy.mind.hold.filter(|(_, until)| frame.tick() <= *until)?;
    let why = match purpose {
        HoldPurpose::Mount => "it is getting into a vehicle or out of one, or lifting it",
        HoldPurpose::Steer => "it is bringing its vehicle round",
        HoldPurpose::Ride => "it rides in a vehicle that it does not drive",
        HoldPurpose::Lane => "it is in attack position, between attacks",
        HoldPurpose::Token => "it is in attack position, and waits for a token",
        HoldPurpose::Queue => "someone stands on its next step",
        HoldPurpose::Planning => "this tick's planning budget ran out before its turn",
        HoldPurpose::Controlled => return Some(controlled(&enemy.body, frame.tick())),
        HoldPurpose::Look => "it is looking about",
        HoldPurpose::Cover => "it is sheltering",
        HoldPurpose::Block => "it is holding up its guard",
        HoldPurpose::Barred => "every step would close on a player whose chase is barred",
        HoldPurpose::Ambush => "it lies in ambush",
        HoldPurpose::Support => "it is near enough to the ally that it serves",
        HoldPurpose::Guard => "it guards its post, and has no evidence of anyone",
        HoldPurpose::Stranded => "it is stranded, and waits for something to change",
        HoldPurpose::NoQuarry => "there is nobody that it could go after",
        HoldPurpose::Ready => "it is readying itself",
        HoldPurpose::InStep => "it waits for a comrade",
        HoldPurpose::Stalk => "it is shadowing its target",
        HoldPurpose::Cower => "it has fled, and cowers",
        HoldPurpose::Avoid => "it waits for a blast to go off",
        HoldPurpose::Blink => "it is warning of a blink",
        HoldPurpose::Deploy => "it is at its turret",
        HoldPurpose::Obey => "it has orders to wait",
        HoldPurpose::AllyInBlast => "its blast would catch an ally",
        HoldPurpose::Vigil => "it stands over the fallen",
    };
    // A hold may be renewed or end early, so its end is only when it is next reviewed.
    Some(format!(
        "Not moving: {why} (hold `{purpose}`, reviewed within {}).",
        until.since(frame.tick())
    ))
}

fn controlled(body: &EnemyBody, now: Tick) -> String {
    let left = |status| match body.statuses.ends(status) {
        Tick::NEVER => format!("{status} for good"),
        ends => format!("{status}, with {} left", ends.since(now)),
    };
    let running = [Status::Stunned, Status::Rooted]
        .into_iter()
        .filter(|status| body.statuses.has(*status, now));
    let state = running.map(left).reduce(|first, second| format!("{first}, and {second}"));
    format!(
        "Not moving: it is {} (hold `controlled`).",
        state.as_deref().unwrap_or("rooted or stunned")
    )
}

fn failed(failure: Failure) -> &'static str {
    match failure {
        Failure::NoRoute => "there is no route",
        Failure::NoLane => "no cell nearby would serve",
        Failure::Blocked => "its way is blocked",
        Failure::Claimed => "an ally has claimed the place",
        Failure::Deferred => "planning was deferred",
    }
}
