//! A seat takes the place of its kind's own impulses, moods and recoveries.

use skyholm_content::Role;
use skyholm_protocol::behaviour::ImpulseName;

use crate::behaviour::Controls;
use crate::blackboard::Mood;
use crate::context::BehaviourContext;

pub fn follow_crew_impulses(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
    let Some((vehicle, model)) = context.mount() else { return };
    let (rules, now, blackboard) =
        (&context.rules.vehicles.crews, context.now, &mut *controls.blackboard);
    blackboard.morale.mood = Mood::Steady;
    (blackboard.recovery.provoked, blackboard.urges.attack) = (None, None);
    let crewing = &mut blackboard.crewing;
    if crewing.is_leaving {
        return;
    }
    let mut impulse = None;
    if context.is_driver() {
        let is_rested = crewing.shaken.is_none_or(|when| now.since(when) >= rules.cover_rest);
        let is_bruised = vehicle.bruises.0 >= model.shaken_by && context.is_news(vehicle.bruises.1);
        let is_exposed = vehicle.struck_behind.is_some_and(|when| context.is_news(when));
        if is_rested && (is_bruised || is_exposed) {
            crewing.shaken = Some(now);
            let name = if is_exposed {
                ImpulseName::ExposedRearCover
            } else {
                ImpulseName::DamageVehicleCover
            };
            impulse = model.turtle.is_none().then_some(name);
        }
    } else if vehicle.sitter(Role::Driver).is_none() {
        if context.body.seat.is_some_and(|seat| seat.role == Role::Passenger) {
            impulse = Some(ImpulseName::NoDriverExitVehicleImpulse);
        } else if context.is_in_blast(vehicle.at) || blackboard.morale.danger >= rules.bail_out.0 {
            impulse = Some(ImpulseName::DangerVehicleExitImpulse);
        }
        crewing.is_leaving = impulse.is_some();
    }
    // A vehicle that gets nowhere and hits nobody is no better than its own legs.
    crewing.is_leaving |=
        controls.navigator.state.still_for(now) >= context.rules.positioning.restless_after;
    if let Some(name) = impulse {
        controls.report_impulse(name);
    }
}
