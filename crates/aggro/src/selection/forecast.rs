//! What each rival lacks, by the same rules that choose the target.

use super::score::{rival_stickiness, winner};
use super::{Beliefs, Candidate, Context, Mode, Reason, TargetSelector, Terms};
use crate::threat::{ThreatModule, kept_each_tick};
use crate::{Hp, Tick, Ticks};

/// What out-damaging is rounded up by, in points.
const SCRATCH: f32 = 0.1;
/// How many selections ahead are looked at.
const MOST_SELECTIONS: usize = 120;

/// The answer to "why not me?", for a debug view or a hint to the players.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast<Id, Cause, Name = &'static str> {
    /// The script or taunt that names its target, and when the last of them ends.
    pub forced: Option<(Reason<Name>, Tick)>,
    /// Whose override waits for the next selection.
    pub pending: Option<Id>,
    /// Its next routine selection.
    pub next_selection: Tick,
    /// Every player that was asked about, but for its target.
    pub rivals: Vec<Rival<Id, Cause, Name>>,
}

/// How far one player is from becoming the target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rival<Id, Cause, Name = &'static str> {
    /// Who.
    pub player: Id,
    /// Why they cannot be the target, if they cannot.
    pub cause: Option<Cause>,
    /// With no hold on the target.
    pub score: f32,
    /// What would beat the target by the margin, and every other rival.
    pub score_needed: f32,
    /// The selection that they would win if only time went by.
    pub wins_at: Option<Tick>,
    /// One for each threat module.
    pub pulls: Vec<Pull<Name>>,
}

/// The damage that would make one threat module override the target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pull<Name = &'static str> {
    /// The module's name.
    pub module: Name,
    /// The first tick on which no lockout, taunt or script would drop it.
    pub from: Tick,
    /// Beyond what the module has counted already.
    pub amount: Hp,
    /// The time that must lie between the first hit and the last.
    pub spread: Ticks,
    /// The amount is that of out-damaging the target, which is more than the threshold asks.
    pub out_damages: bool,
}

/// Works out what each of `players` would have to do to become the target. Call it after this
/// tick's [`TargetSelector::update`]. It changes nothing.
pub fn forecast<Id, Name, Kind, B>(
    selector: &TargetSelector<Id, Name, Kind>,
    context: &Context<'_, Name, Kind>,
    beliefs: &mut B,
    players: impl IntoIterator<Item = Id>,
) -> Forecast<Id, B::Cause, Name>
where
    Id: Copy + Ord,
    Name: Copy + PartialEq,
    Kind: Copy + PartialEq,
    B: Beliefs<Id>,
{
    let (now, rules, target) = (context.now, context.rules, selector.target());
    let forced_until = forced_until(selector, beliefs);
    let held_from = forced_until.unwrap_or(selector.held_from);

    let candidates = selector.candidates(context, beliefs);
    let after_holding = |held_for| {
        let stickiness = rival_stickiness(rules, held_for);
        candidates.iter().map(|rival| with_stickiness(rival, target, stickiness)).collect()
    };
    let unheld: Vec<_> = after_holding(Ticks(u32::MAX));
    let score_of =
        |id| unheld.iter().find(|other| Some(other.id) == id).map_or(0.0, |found| found.score);
    let rival = |player| {
        let others = unheld.iter().filter(|other| other.id != player).map(|other| other.score);
        let wins = |tick: &Tick| {
            let held_for = tick.since(held_from);
            !context.is_holding(held_for)
                && winner(&after_holding(held_for), target, rules) == Some(player)
        };
        let score = score_of(Some(player));
        let score_needed = others.fold(score_of(target) * (1.0 + rules.margin), f32::max);

        Rival {
            player,
            cause: beliefs.ineligibility(player),
            score,
            score_needed,
            wins_at: selections(context, now.max(held_from)).find(wins),
            pulls: pulls(selector, context, beliefs, player),
        }
    };
    Forecast {
        rivals: players.into_iter().filter(|player| Some(*player) != target).map(rival).collect(),
        forced: selector.forced_target(beliefs).map(|(_, reason)| reason).zip(forced_until),
        pending: selector.pending.map(|threat| threat.firing.source),
        next_selection: selections(context, now).next().unwrap_or(Tick::NEVER),
    }
}

/// The damage with which a rival would take the enemy, by each of its threat modules. It is the
/// cheap part of a [`forecast`].
pub fn pulls<Id, Name, Kind, B>(
    selector: &TargetSelector<Id, Name, Kind>,
    context: &Context<'_, Name, Kind>,
    beliefs: &mut B,
    player: Id,
) -> Vec<Pull<Name>>
where
    Id: Copy + Ord,
    Name: Copy + PartialEq,
    Kind: Copy + PartialEq,
    B: Beliefs<Id>,
{
    let mut table_gap = 0.0;
    if context.temperament.mode == Mode::DamageTable {
        let table = selector.candidates(context, beliefs);
        let (own, others): (Vec<_>, Vec<_>) = table.iter().partition(|entry| entry.id == player);
        let to_beat = |entry: &Candidate<_, _>| {
            let margin =
                if Some(entry.id) == selector.target() { context.rules.margin } else { 0.0 };
            entry.score * (1.0 + margin)
        };
        table_gap = others.into_iter().map(to_beat).fold(0.0, f32::max)
            - own.first().map_or(0.0, |own| own.score);
    }
    let forced_until = forced_until(selector, beliefs);
    let modules = context.temperament.modules.iter();
    modules.map(|module| pull(selector, context, module, player, forced_until, table_gap)).collect()
}

/// When the last script or taunt that binds it ends.
fn forced_until<Id: Copy, Name, Kind>(
    selector: &TargetSelector<Id, Name, Kind>,
    beliefs: &mut impl Beliefs<Id>,
) -> Option<Tick> {
    let all_forced = selector.script.iter().chain(&selector.taunts);
    let binding = all_forced.filter(|forced| beliefs.ineligibility(forced.player).is_none());
    binding.map(|forced| forced.until).max()
}

fn with_stickiness<Id: Copy + PartialEq, Cause: Copy>(
    candidate: &Candidate<Id, Cause>,
    target: Option<Id>,
    stickiness: f32,
) -> Candidate<Id, Cause> {
    let mut candidate = candidate.clone();
    if let Terms::Utility(utility) = &mut candidate.terms
        && candidate.cause.is_none()
        && Some(candidate.id) != target
    {
        utility.stickiness = stickiness;
        candidate.score = utility.score();
    }
    candidate
}

fn pull<Id: Copy + Ord, Name: Copy + PartialEq, Kind: Copy + PartialEq>(
    selector: &TargetSelector<Id, Name, Kind>,
    context: &Context<'_, Name, Kind>,
    module: &ThreatModule<'_, Name, Kind>,
    player: Id,
    forced_until: Option<Tick>,
    table_gap: f32,
) -> Pull<Name> {
    let (now, table, target) = (context.now, selector.threat_table(), selector.target());
    let lockout_ends = target.and(selector.lockout_ends(context));
    let from = lockout_ends.max(forced_until).unwrap_or(now).max(now + Ticks::ONE);
    let first_hit = table.counted(player, module, from).map_or(from, |(_, first)| first);
    let spread = module.first_hit_at_least.unwrap_or_default() - from.since(first_hit);
    let fires = from + spread;
    let counted = table.counted(player, module, fires).map_or(Hp::ZERO, |(amount, _)| amount);
    let lacking = module.threshold - counted;
    let holder = target.filter(|_| forced_until.is_none());
    let behind = holder
        .and_then(|holder| selector.damage_to_beat(holder, module, context, fires))
        .map_or(Hp::ZERO, |held| {
            held + Hp::of(SCRATCH) - table.total(player, module, fires, fires)
        });
    // The whole table decays alike, and so does a gap in it.
    let kept = kept_each_tick(context.rules.ledger_decay, context.rules.rate);
    let table_gap = table_gap * kept.powf(fires.since(now).0 as f32);
    let behind = if table_gap > 0.0 { behind.max(Hp::of(table_gap + SCRATCH)) } else { behind };
    Pull {
        module: module.name,
        from,
        amount: lacking.max(behind),
        spread,
        out_damages: behind > lacking,
    }
}

/// Its routine selections after `after`.
fn selections<Name, Kind>(
    context: &Context<'_, Name, Kind>,
    after: Tick,
) -> impl Iterator<Item = Tick> + use<Name, Kind> {
    let (period, stagger) = (context.rules.period.max(Ticks::ONE), context.stagger);
    let mut soon = (1..=period.0).map(|ticks| after + Ticks(ticks));
    let first = soon.find(|tick| tick.is_every(period, stagger));
    std::iter::successors(first, move |tick| Some(*tick + period)).take(MOST_SELECTIONS)
}
