//! Before any behaviour runs: brings the blackboard up to date, and asks whether there is anyone
//! that this enemy could go after.

use skyholm_core::terrain::Surface;
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::encounter::Guidance;
use skyholm_protocol::log::Log;
use smallvec::SmallVec;

use crate::blackboard::{Blackboard, Prospect};
use crate::context::{BehaviourContext, Lead, Sniper};
use crate::navigation::{FlowFieldCache, NavigationState};
use crate::tactics::ambush::review_ambush;
use crate::tactics::chase::has_evidence_to_act_on;
use crate::tactics::combos::review_opening;
use crate::tactics::errand::review_errand;
use crate::tactics::wards::review_wards;
use crate::tactics::way_round::review_way_round;

/// It also fills in the context's `lead` and `sniper`.
pub fn assess(
    context: &mut BehaviourContext<'_>,
    blackboard: &mut Blackboard,
    navigation: &mut NavigationState,
    flow_fields: &mut FlowFieldCache,
    log: &mut Log,
) {
    let (rules, now, id) = (&context.rules.pursuit, context.now, context.body.id);
    review_ambush(context, blackboard);
    review_wards(context, blackboard, log);
    review_errand(context, blackboard);
    review_opening(context, blackboard);
    blackboard.recovery.expire(context.rules.threat.recovery_limit, now);
    let has_trail = context.target.is_some_and(|target| target.has_trail);
    blackboard.engagement.review(context.target.is_some(), has_trail, now);
    review_way_round(context, blackboard, navigation);
    if let Some(target) = context.target {
        blackboard.orders.alert(now);
        // Nor has a player closed on it who is found where it went to look.
        let is_found =
            target.is_in_sight() && blackboard.stack.get(1) == Some(&BehaviourName::Search);
        if is_found
            || (target.record.latest.is_exact()
                && !target.at.is_within(context.kind.personal_space(), context.body.at))
        {
            blackboard.engagement.stood_off = Some(target.at);
        }
    }

    // Its task may lag behind the guidance, and that block is not to be swept over and over.
    let guidance = context.briefing.guidance.iter().chain(context.task.map(|task| &task.guidance));
    blackboard.stranding.forget_sweeps(&guidance, rules, now);
    if !context.kind.flies && !context.reachable_target().is_ok_and(|target| target.is_in_sight()) {
        context.lead = context.lead.or_else(|| best_lead(context, blackboard, flow_fields));
        context.sniper = sniper(context, blackboard, flow_fields);
    }
    let hold = navigation.hold.map(|(purpose, _)| purpose);
    let prospect = prospect(context, blackboard, hold, flow_fields);
    blackboard.stranding.update(id, prospect, rules, log);
    // Pinned down, it makes its attempt from where it is, or steady fire would keep it for ever.
    if hold == Some(HoldPurpose::Cover) && blackboard.stranding.is_attempt_due(rules) {
        blackboard.stranding.count_attempt(id, rules, log);
    }
}

fn sniper(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    flow_fields: &mut FlowFieldCache,
) -> Option<Sniper> {
    let &BehaviourContext { world, body, knowledge, domain, .. } = context;
    let (player, when) = blackboard.hurt_by.filter(|(player, _)| world.is_standing(*player))?;
    let latest = &knowledge.record(player)?.latest;
    let is_out_of_reach = domain.is_some_and(|domain| !domain.contains(latest.at))
        || flow_fields.approach(world, body, knowledge, latest).is_none();
    is_out_of_reach.then_some(Sniper { player, at: latest.at, when })
}

fn prospect(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    hold: Option<HoldPurpose>,
    flow_fields: &mut FlowFieldCache,
) -> Prospect {
    let (kind, body) = (context.kind, context.body);
    let is_exempt = context.is_party_down() || blackboard.post.is_some() || kind.is_harmless();
    let is_unarmed = kind.attacks.is_empty();
    let has_work = if is_unarmed {
        blackboard.support.charge.is_some()
    } else {
        context.lead.is_some_and(|lead| !lead.swept)
            || has_evidence_to_act_on(context, blackboard, flow_fields)
    };
    let is_detained = matches!(hold, Some(HoldPurpose::Queue | HoldPurpose::Planning));
    // Old guidance that has led to nobody says nothing of whether there is a way.
    let awaits_word = context.briefing.is_old && !context.is_alert();
    let is_perched = || context.terrain.tile(body.at).surface == Surface::Cover;
    if is_exempt || has_work {
        Prospect::Some
    } else if context.is_held() || is_detained || awaits_word || is_perched() || body.seat.is_some()
    {
        Prospect::Excused
    } else if is_unarmed {
        Prospect::NoAlly
    } else {
        Prospect::None
    }
}

/// Its squad's block if that will do, else the nearest other; and only then one already swept.
fn best_lead(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    flow_fields: &mut FlowFieldCache,
) -> Option<Lead> {
    let mut lead_for = |guidance| lead_for(guidance, context, blackboard, flow_fields);
    let task = context.task.map(|task| task.guidance);
    let own = task.and_then(&mut lead_for);
    if own.is_some_and(|lead| !lead.swept) {
        return own;
    }
    let mut others = SmallVec::<[_; 4]>::from_slice(&context.briefing.guidance);
    others.retain(|other| task.is_none_or(|task| task.player != other.player));
    others.sort_by_key(|other| other.block.centre().gap(context.body.at));
    let mut swept: SmallVec<[_; 4]> = own.into_iter().collect();
    for guidance in others {
        match lead_for(guidance) {
            Some(lead) if !lead.swept => return Some(lead),
            lead => swept.extend(lead),
        }
    }
    swept.into_iter().min_by_key(|lead| blackboard.stranding.swept_at(lead.guidance.block))
}

pub fn lead_for(
    guidance @ Guidance { player, block }: Guidance,
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    flow_fields: &mut FlowFieldCache,
) -> Option<Lead> {
    let (world, body) = (context.world, context.body);
    // It need not search a block when it knows that the player is in it, and out of reach.
    let is_accounted_for = context.knowledge.record(player).is_some_and(|record| {
        let sighting = record.notes.sighting.filter(|_| !record.latest.is_exact());
        let evidence = sighting.unwrap_or(record.latest);
        evidence.is_exact()
            && block.contains(evidence.at)
            && flow_fields.approach(world, body, context.knowledge, &evidence).is_none()
    });
    if is_accounted_for
        || !world.is_standing(player)
        || blackboard.chases.is_barred(player, world.now)
    {
        return None;
    }
    let way_in = flow_fields.way_into(world, body, block)?;
    Some(Lead { guidance, way_in, swept: blackboard.stranding.swept_at(block).is_some() })
}
