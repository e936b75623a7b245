//! A support's choice of allies to shield, ranked as targets are.

use skyholm_content::Links;
use skyholm_core::Metres;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::{Ward, WardTerms};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::allies::Peer;
use crate::blackboard::{Blackboard, Support};
use crate::context::BehaviourContext;

/// Of a ward's score, beside its class weight.
const WOUNDS_WEIGHT: f32 = 0.3;
const NEARNESS_WEIGHT: f32 = 0.2;
/// Hysteresis: a newcomer must be clearly the better choice.
const LINKED_BONUS: f32 = 0.3;
/// The share of its range within which a support stops following.
pub const CLOSE: f32 = 0.6;
/// One that can walk makes no new link this close to the end of its range, where the ward's next
/// step would break it.
const SLACK: Metres = Metres(3.0);

/// Ranks the allies in range at each routine selection, and at once when a link has broken.
pub fn review_wards(context: &BehaviourContext<'_>, blackboard: &mut Blackboard, log: &mut Log) {
    let (body, is_on_guard) = (context.body, blackboard.post.is_some() && context.target.is_none());
    let (links, support) = (context.kind.links.filter(|_| !is_on_guard), &mut blackboard.support);
    support.is_off_duty = links.is_none();
    let Some(links) = links else { return };
    if context.is_party_down() {
        *support = Support::default();
        return;
    }
    let has_lost_one =
        support.wards.iter().any(|ward| ward.linked && !body.links.contains(&ward.id))
            || support.charge.is_some_and(|charge| context.allies.get(charge).is_none());
    if has_lost_one
        || blackboard.stack.is_empty()
        || context.now.is_every(context.rules.aggro.period, body.id.0)
    {
        let before = std::mem::replace(support, rank_wards(context, links));
        if support.links() != before.links() {
            log.push(EventKind::Wards { id: body.id, candidates: support.wards.to_vec() });
        }
    }
}

fn rank_wards(context: &BehaviourContext<'_>, links: Links) -> Support {
    let (terrain, body, at) = (context.terrain, context.body, context.body.at);
    let is_eligible = |peer: &Peer<'_>| {
        !(peer.stranded || peer.on_guard)
            && context.kind.may_shield(&context.world.content[peer.kind])
            && peer.body.shielded_by.is_none_or(|by| by == body.id)
    };
    let would_last = |ally: &EnemyBody| {
        body.links.contains(&ally.id)
            || context.is_held()
            || !terrain.is_joined(at, ally.at)
            || at.distance(ally.at).0 <= (links.range.0 - SLACK.0).max(links.range.0 * CLOSE)
    };
    let near = context
        .allies
        .near(body, links.range)
        .filter(|peer| is_eligible(peer) && would_last(peer.body));
    let mut ranked: Vec<_> = near.map(|peer| (score(context, peer.body), peer.body.at)).collect();
    ranked.sort_unstable_by(|(a, _), (b, _)| b.score.total_cmp(&a.score).then(a.id.cmp(&b.id)));
    let in_line = ranked.into_iter().filter(|(_, cell)| links.spans(terrain, at, *cell));
    let most = usize::from(links.most);
    let link = |(rank, (ward, _))| Ward { linked: rank < most, ..ward };
    let wards: Vec<Ward> = in_line.take(2 * most + 2).enumerate().map(link).collect();

    let is_reachable = |peer: &Peer<'_>| is_eligible(peer) && terrain.is_joined(at, peer.body.at);
    let nearest = || context.allies.nearest(body, is_reachable).map(|ally| ally.id);
    let charge = wards.first().map(|ward| ward.id).or_else(nearest);
    Support { charge, wards: wards.into(), is_off_duty: false }
}

fn score(context: &BehaviourContext<'_>, ally: &EnemyBody) -> Ward {
    let (rules, kind) = (&context.rules.aggro, &context.world.content[ally.kind]);
    let distance = context.body.at.distance(ally.at);
    let (worth, wounds) =
        (rules.class_weights.of(kind.class).0, 1.0 - ally.health.share_of(kind.health));
    let bonus = if context.body.links.contains(&ally.id) { LINKED_BONUS } else { 0.0 };
    let nearness = rules.aggressiveness.nearness_at(distance) * NEARNESS_WEIGHT;
    let adds = WardTerms { worth, wounds: wounds * WOUNDS_WEIGHT, nearness, loyalty: bonus };
    let score = adds.worth + adds.wounds + adds.nearness + adds.loyalty;
    Ward { id: ally.id, score, worth, wounds, distance, linked: false, adds }
}
