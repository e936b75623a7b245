//! The expiring pressure tasks that are made from guidance. Nothing here reads a true position.

use skyholm_content::Usage;
use skyholm_core::{Facing, PerPlayer, SquadId, Tick, Ticks};
use skyholm_protocol::encounter::{Briefing, Directive, Guidance, Task, TaskPurpose};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use super::{Fighter, Situation};

/// A squad that has more in it than a boss, and its task.
struct Squad<'a> {
    id: SquadId,
    fighters: &'a [Fighter],
    task: Option<Task>,
}

impl Squad<'_> {
    fn members(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().filter(|fighter| !fighter.is_boss)
    }
}

pub(super) fn assign(situation: &Situation<'_>, briefing: &mut Briefing, log: &mut Log) {
    let Briefing { guidance, tasks, .. } = briefing;
    let is_live = |task: &Task| guidance.iter().any(|fresh| fresh.player == task.guidance.player);
    let mut old = tasks.iter().peekable();
    let (mut squads, mut load) = (Vec::with_capacity(tasks.len()), PressureLoad::default());
    for fighters in situation.squads().filter(|all| all.iter().any(|fighter| !fighter.is_boss)) {
        let id = fighters[0].squad;
        while old.next_if(|(squad, _)| *squad < id).is_some() {}
        let task = old.next_if(|(squad, _)| *squad == id).map(|(_, task)| *task).filter(is_live);
        let squad = Squad { id, fighters, task };
        load.count(&squad, 1);
        squads.push(squad);
    }
    for squad in squads.iter_mut().filter(|squad| is_due(situation, guidance, squad)) {
        load.count(squad, -1);
        if let Some(task) = choose(situation, guidance, &load, squad) {
            squad.task = Some(task);
            let members = squad.members().map(|member| member.id).collect();
            log.push(EventKind::Task { squad: squad.id, members, task });
        }
        load.count(squad, 1);
    }
    tasks.clear();
    tasks.extend(squads.iter().filter_map(|squad| Some((squad.id, squad.task?))));
}

/// The first tick from `earliest` on which this squad may be given a new task. Squads have
/// different ones, so that they never all turn round at once.
fn next_reassignment(situation: &Situation<'_>, squad: SquadId, earliest: Tick) -> Tick {
    // Coprime with any likely stagger, so that neighbouring squads fall well apart.
    const SPREAD: u32 = 7;
    let period = situation.content.rules.director.task.stagger.0.max(1);
    let phase = squad.0.wrapping_mul(SPREAD) % period;
    earliest + Ticks((phase + period - earliest.0 % period) % period)
}

fn is_due(situation: &Situation<'_>, guidance: &[Guidance], squad: &Squad<'_>) -> bool {
    let now = situation.now;
    squad.task.is_none_or(|task| {
        let is_outdated = !guidance.contains(&task.guidance)
            || (task.purpose == TaskPurpose::BossSupport) != situation.boss_lives;
        now >= task.until || (is_outdated && next_reassignment(situation, squad.id, now) == now)
    })
}

/// What is already being sent at each player.
#[derive(Default)]
struct PressureLoad {
    density: PerPlayer<f32>,
    squads_by_sector: PerPlayer<[i32; 8]>,
}

impl PressureLoad {
    fn count(&mut self, squad: &Squad<'_>, sign: i32) {
        let sent_to = squad.task.map(|task| task.guidance.player);
        for member in squad.members() {
            if let Some(player) = member.target.or(sent_to) {
                *self.density.get_or(player, || 0.0) += sign as f32 * member.weight;
            }
        }
        if let Some(task) = squad.task {
            self.squads_by_sector.get_or(task.guidance.player, || [0; 8])[task.sector as usize] +=
                sign;
        }
    }
}

/// The nearest block that it can walk to, counting threat already there as distance.
fn choose(
    situation: &Situation<'_>,
    guidance: &[Guidance],
    load: &PressureLoad,
    squad: &Squad<'_>,
) -> Option<Task> {
    let (rules, terrain) = (&situation.content.rules.director, &situation.truth.terrain);
    let (old, leader) = (squad.task, squad.members().next()?);
    let cost = |guidance: &&Guidance| {
        let region = terrain.region(leader.at);
        let is_cut_off = region.is_none_or(|region| !terrain.reaches_into(region, guidance.block));
        let density = load.density.get(guidance.player).copied().unwrap_or(0.0);
        let is_change = old.is_some_and(|task| task.guidance.player != guidance.player);
        let metres = leader.at.distance(guidance.block.centre()).0
            + density * rules.task.distance_per_density.0
            + if is_change { rules.guidance.block.0 } else { 0.0 };
        (is_cut_off, metres.round() as i64)
    };
    let guidance = *guidance.iter().min_by_key(cost)?;

    let own_side = guidance.block.centre().bearing(leader.at).unwrap_or_default();
    let taken = load.squads_by_sector.get(guidance.player).copied().unwrap_or_default();
    let use_of = |sector: &Facing| {
        [-1, 0, 1].map(|turn| taken[sector.turned(turn) as usize]).iter().sum::<i32>()
    };
    let sector = [0, 2, -2].map(|turn| own_side.turned(turn)).into_iter().min_by_key(use_of)?;
    let purpose = if situation.boss_lives {
        TaskPurpose::BossSupport
    } else if sector == own_side {
        TaskPurpose::Assault
    } else {
        TaskPurpose::Flank
    };
    let until = next_reassignment(situation, squad.id, situation.now + rules.task.lifetime);
    Some(Task { purpose, guidance, sector, until })
}

/// A new squad with several ambushers in it is scripted to pounce together.
pub(super) fn ambushes(
    situation: &Situation<'_>,
    briefing: &Briefing,
    newest: Option<SquadId>,
) -> Vec<Directive> {
    let order = |fighters: &[Fighter]| {
        let ambushes = |fighter: &&Fighter| {
            situation.content[fighter.kind].kit(Usage::Ambush).next().is_some()
        };
        let members: Vec<_> = fighters.iter().filter(ambushes).map(|fighter| fighter.id).collect();
        let player = briefing.task(fighters[0].squad)?.guidance.player;
        (members.len() > 1).then_some(Directive::Ambush { members, player })
    };
    let known = situation.fighters.partition_point(|fighter| Some(fighter.squad) <= newest);
    situation.fighters[known..].chunk_by(|a, b| a.squad == b.squad).filter_map(order).collect()
}
