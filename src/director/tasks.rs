//! Guidance, and the expiring pressure tasks that are made from it.
//!
//! Only [`refresh_guidance`] reads a true position, and it keeps no more than the block.

use std::collections::BTreeMap;

use super::Situation;
use crate::base::{Facing, PerPlayer, SquadId, Tick, Ticks};
use crate::content::{Class, Usage};
use crate::protocol::{Briefing, Directive, Guidance, Head, Log, Task, TaskPurpose, What};

pub(super) fn refresh_guidance(situation: &Situation<'_>, briefing: &mut Briefing) {
    let rules = &situation.content.rules.director.guidance;
    let is_due = situation.now.is_every(rules.refresh, situation.mandate.began.0);
    let old = std::mem::take(&mut briefing.guidance);
    for player in situation.truth.standing() {
        let kept = old.iter().find(|guidance| !is_due && guidance.player == player.id).copied();
        let fresh = Guidance { player: player.id, block: player.at.block(rules.block) };
        briefing.guidance.push(kept.unwrap_or(fresh));
    }
}

fn squads<'a>(situation: &'a Situation<'_>) -> BTreeMap<SquadId, Vec<&'a Head>> {
    let mut squads = BTreeMap::<_, Vec<_>>::new();
    for head in situation.in_the_fight().filter(|head| situation.kind(head).class != Class::Boss) {
        squads.entry(head.squad).or_default().push(head);
    }
    squads
}

pub(super) fn assign(situation: &Situation<'_>, briefing: &mut Briefing, log: &mut Log) {
    let squads = squads(situation);
    let Briefing { guidance, tasks } = &mut *briefing;
    let is_live = |task: &Task| guidance.iter().any(|fresh| fresh.player == task.guidance.player);
    tasks.retain(|squad, task| squads.contains_key(squad) && is_live(task));

    let mut load = None;
    for (&squad, members) in &squads {
        if !is_due(situation, briefing, squad) {
            continue;
        }
        let load = load.get_or_insert_with(|| Load::of(situation, briefing));
        load.count(situation, briefing, squad, members, -1);
        let Some(task) = choose(situation, briefing, load, squad, members[0]) else { continue };
        briefing.tasks.insert(squad, task);
        load.count(situation, briefing, squad, members, 1);
        log.push(What::Task { squad, members: members.iter().map(|head| head.id).collect(), task });
    }
}

/// The first tick from `earliest` on which this squad may be given a new task. Squads have
/// different ones, so that they never all turn round at once.
fn next_turn(situation: &Situation<'_>, squad: SquadId, earliest: Tick) -> Tick {
    // Coprime with any likely stagger, so that neighbouring squads fall well apart.
    const SPREAD: u32 = 7;
    let period = situation.content.rules.director.task.stagger.0.max(1);
    let phase = squad.0.wrapping_mul(SPREAD) % period;
    earliest + Ticks((phase + period - earliest.0 % period) % period)
}

fn is_due(situation: &Situation<'_>, briefing: &Briefing, squad: SquadId) -> bool {
    let now = situation.now;
    briefing.tasks.get(&squad).is_none_or(|task| {
        let is_outdated = !briefing.guidance.contains(&task.guidance)
            || (task.purpose == TaskPurpose::BossSupport) != situation.boss_lives();
        now >= task.until || (is_outdated && next_turn(situation, squad, now) == now)
    })
}

/// What is already being sent at each player.
struct Load {
    density: PerPlayer<f32>,
    squads_by_sector: PerPlayer<[i32; 8]>,
}

impl Load {
    fn of(situation: &Situation<'_>, briefing: &Briefing) -> Self {
        let mut load =
            Self { density: PerPlayer::default(), squads_by_sector: PerPlayer::default() };
        for (squad, members) in squads(situation) {
            load.count(situation, briefing, squad, &members, 1);
        }
        load
    }

    fn count(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        squad: SquadId,
        members: &[&Head],
        sign: i32,
    ) {
        for head in members {
            if let Some(player) = situation.presses(head, briefing) {
                *self.density.get_or(player, || 0.0) += sign as f32 * situation.weight(head);
            }
        }
        if let Some(task) = briefing.tasks.get(&squad) {
            self.squads_by_sector.get_or(task.guidance.player, || [0; 8])[task.sector as usize] +=
                sign;
        }
    }
}

/// The nearest block that it can walk to, counting threat already there as distance.
fn choose(
    situation: &Situation<'_>,
    briefing: &Briefing,
    load: &Load,
    squad: SquadId,
    leader: &Head,
) -> Option<Task> {
    let (rules, terrain) = (&situation.content.rules.director, &situation.truth.terrain);
    let old = briefing.tasks.get(&squad);
    let cost = |guidance: &&Guidance| {
        let region = terrain.region(leader.at);
        let is_cut_off =
            region.is_none_or(|region| terrain.cells_of(region, guidance.block).next().is_none());
        let density = load.density.get(guidance.player).copied().unwrap_or(0.0);
        let is_change = old.is_some_and(|task| task.guidance.player != guidance.player);
        let metres = leader.at.distance(guidance.block.centre()).0
            + density * rules.task.distance_per_density.0
            + if is_change { rules.guidance.block.0 } else { 0.0 };
        (is_cut_off, metres.round() as i64)
    };
    let guidance = *briefing.guidance.iter().min_by_key(cost)?;

    let own_side = guidance.block.centre().bearing(leader.at).unwrap_or_default();
    let taken = load.squads_by_sector.get(guidance.player).copied().unwrap_or_default();
    let use_of = |sector: &Facing| {
        [-1, 0, 1].map(|turn| taken[sector.turned(turn) as usize]).iter().sum::<i32>()
    };
    let sector = [0, 2, -2].map(|turn| own_side.turned(turn)).into_iter().min_by_key(use_of)?;
    let purpose = if situation.boss_lives() {
        TaskPurpose::BossSupport
    } else if sector == own_side {
        TaskPurpose::Assault
    } else {
        TaskPurpose::Flank
    };
    let until = next_turn(situation, squad, situation.now + rules.task.lifetime);
    Some(Task { purpose, guidance, sector, until })
}

/// A new squad with several ambushers in it is scripted to pounce together.
pub(super) fn ambushes(
    situation: &Situation<'_>,
    briefing: &Briefing,
    newest: Option<SquadId>,
) -> Vec<Directive> {
    let mut packs = BTreeMap::<_, Vec<_>>::new();
    for head in situation.in_the_fight().filter(|head| Some(head.squad) > newest) {
        if situation.kind(head).kit(Usage::Ambush).next().is_some() {
            packs.entry(head.squad).or_default().push(head.id);
        }
    }
    let order = |(squad, members): (SquadId, Vec<_>)| {
        let player = briefing.tasks.get(&squad)?.guidance.player;
        (members.len() > 1).then_some(Directive::Ambush { members, player })
    };
    packs.into_iter().filter_map(order).collect()
}
