//! A kind's full list of behaviours: those that every kind has, around its own.

use skyholm_content::{BehaviourSpec as Spec, Kind, Usage};

use super::{
    Behaviour, advance, ambush, approach, avoid, bombard, climb, fall_back, fight, flight,
    formation, idle, melee, orders, postcombat, presearch, recover, retreat, search, search_party,
    shelter, stand, support, swarm, turret, vehicle,
};

const BEFORE: [&dyn Behaviour; 12] = [
    &stand::Stunned,
    &climb::Perch,
    &recover::Recover,
    &ambush::Obey,
    &orders::Script,
    &vehicle::Flip,
    &vehicle::Enter,
    &idle::Guard,
    &vehicle::Assail(Usage::Board),
    &vehicle::Assail(Usage::Grapple),
    &approach::Frenzy,
    &approach::Stalk::UnderOrders,
];
const AFTER: [&dyn Behaviour; 4] =
    [&support::Withdraw, &stand::FindWay, &stand::Stranded, &stand::Alert];

/// The places of the behaviours to consider, in order. A crew's come after all the rest.
pub(super) fn places(kind: &Kind, is_seated: bool) -> impl Iterator<Item = usize> + use<> {
    let on_foot = BEFORE.len() + kind.behaviours.len() + AFTER.len();
    // Anyone can be stunned.
    std::iter::once(0).chain(if is_seated {
        on_foot..on_foot + vehicle::CREW.len()
    } else {
        1..on_foot
    })
}

/// Whether the behaviour at `index` is one that every kind puts before its own.
pub(super) fn is_common(index: usize) -> bool {
    index < BEFORE.len()
}

/// Hands `visit` the behaviour at `index`.
pub(super) fn with_behaviour<T>(
    kind: &Kind,
    index: usize,
    visit: impl FnOnce(&dyn Behaviour) -> T,
) -> T {
    let Some(own) = index.checked_sub(BEFORE.len()) else { return visit(BEFORE[index]) };
    let Some(&spec) = kind.behaviours.get(own) else {
        let after = own - kind.behaviours.len();
        return visit(
            AFTER.get(after).copied().unwrap_or_else(|| vehicle::CREW[after - AFTER.len()]),
        );
    };
    let behaviour: &dyn Behaviour = match spec {
        Spec::Avoid => &avoid::Avoid,
        Spec::Retreat { distance, cower, lurk } => &retreat::Retreat { distance, cower, lurk },
        Spec::Cover { duration, peek } => &shelter::Cover { duration, peek },
        Spec::Ready { time } => &approach::Ready { time },
        Spec::Stalk { range } => &approach::Stalk::Biding(range),
        Spec::Surprise { within } => &approach::Surprise { within },
        Spec::Burrow { within } => &approach::Burrow { within },
        Spec::Formation { within } => &formation::Formation { within },
        Spec::DeployTurret { setup, within } => &turret::DeployTurret { setup, within },
        Spec::Regroup => &fall_back::Regroup,
        Spec::Fight { range, too_close } => &fight::Fight { range, too_close },
        Spec::MeleeCharge => &melee::MeleeCharge,
        Spec::Bombard { range, window, crowded, patience } => {
            &bombard::Bombard { range, window, crowded, patience }
        }
        Spec::DestroyCover => &presearch::DestroyCover,
        Spec::LeapOnCover => &presearch::LeapOnCover,
        Spec::SuppressingFire { duration } => &presearch::SuppressingFire { duration },
        Spec::PairUp { cover } => &search_party::PairUp { cover },
        Spec::Uncover { range } => &search::Uncover { range },
        Spec::Investigate => &search::Investigate,
        Spec::Pursuit { spots } => &search::Pursuit { spots },
        Spec::Postsearch => &search_party::Postsearch,
        Spec::Postcombat => &postcombat::Postcombat,
        Spec::CureIsolation => &climb::CureIsolation,
        Spec::Infect { range } => &swarm::Infect { range },
        Spec::SupportAttack { range } => &swarm::SupportAttack { range },
        Spec::SwarmAttack => &swarm::SwarmAttack,
        Spec::FlightWander { range } => &flight::FlightWander { range },
        Spec::Support => &support::Support,
        Spec::Advance => &advance::Advance,
    };
    visit(behaviour)
}
