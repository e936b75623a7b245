//! Attack tokens: a crowd takes turns, so that it threatens a player without overwhelming them.
//!
//! Each player has a [`Distributor`]. On every tick, the enemies that want to attack that player
//! bid, and it grants or refuses each bid by a named rule. It does not track the tokens that are
//! out. You list those of the attacks under way, so none can outlive its attack.
//!
//! ```
//! use skyholm_aggro::tokens::{Bid, Claim, Distributor, Refusal, TokenClass, TokenRules};
//! use skyholm_aggro::{Tick, TickRate};
//!
//! let rules = TokenRules::new(TickRate::per_second(60));
//! let mut distributor = Distributor::new(&rules);
//! let slam = Claim::Request(TokenClass::Heavy);
//!
//! let bids = [Bid::new("far brute", slam, 0.3), Bid::new("near brute", slam, 0.9)];
//! let answers = distributor.grant(Tick(0), &rules, &[], &bids);
//! assert_eq!((answers[0].enemy, answers[0].refusal), ("near brute", None));
//! assert_eq!((answers[1].enemy, answers[1].refusal), ("far brute", Some(Refusal::Pool)));
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Tick, TickRate, Ticks};

/// How serious an attack is, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum TokenClass {
    /// A swipe or a stray shot.
    Tiny,
    /// An ordinary attack that can be dodged.
    Light,
    /// A hard hit with a long warning.
    Heavy,
    /// A grab, or whatever else takes control from the player.
    Special,
}

/// How an attack comes by its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// It is bound by every rule.
    Request(TokenClass),
    /// It skips the queue. Only protection and the limit on parallel forced attacks bind it.
    Force(TokenClass),
    /// It stands outside the system, as a scripted attack does.
    Exempt,
}

/// What an attack holds while it is being prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// How it came by it.
    pub claim: Claim,
    /// It also needs one of the player's precision reservations, as a sniper's shot does.
    pub is_precise: bool,
}

impl From<Claim> for Token {
    fn from(claim: Claim) -> Self {
        Self { claim, is_precise: false }
    }
}

/// One enemy's wish to attack on this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bid<Id> {
    /// Who bids.
    pub enemy: Id,
    /// For what.
    pub token: Token,
    /// From 0 to 1, by where it believes the player to be.
    pub nearness: f32,
    /// It sees the player's back, so they would not see the attack coming.
    pub is_from_behind: bool,
}

impl<Id> Bid<Id> {
    /// From in front of the player.
    pub fn new(enemy: Id, token: impl Into<Token>, nearness: f32) -> Self {
        Self { enemy, token: token.into(), nearness, is_from_behind: false }
    }
}

/// The first rule that forbids a bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Refusal {
    /// See [`Distributor::protection_ends`].
    Protection,
    /// Every precision reservation is taken.
    Precision,
    /// Too many big forced attacks are under way.
    ParallelForced,
    /// See [`Distributor::freeze_ends`].
    RewardFreeze,
    /// Every token of its class is out.
    Pool,
    /// The last attack above tiny began too recently.
    Gap,
    /// The bank cannot pay for it.
    Bank,
    /// The bank is saving up for a bid that is starving.
    Saving,
}

/// What became of one bid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer<Id> {
    /// Who bid.
    pub enemy: Id,
    /// `None` if it may attack.
    pub refusal: Option<Refusal>,
    /// It was refused by the same rule the last time, so a log need not say it again.
    pub is_repeat: bool,
}

/// The limits on attacks against one player. The arrays are in the order of [`TokenClass`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TokenRules {
    /// The requested tokens that may be out at once. 2, 2, 1 and 1.
    pub pools: [u16; 4],
    /// What each takes from the bank. 1, 2, 4 and 5.
    pub costs: [f32; 4],
    /// The most that the bank holds. 10.
    pub bank: f32,
    /// What it gains on each tick. 2.8 a second.
    pub refill: f32,
    /// Between the starts of requested attacks above tiny. 1.2 s.
    pub gap: Ticks,
    /// The forced heavy attacks that may be under way at once. A forced special one is alone. 1.
    pub forced_heavy: u8,
    /// The precise attacks that may be under way at once. 1.
    pub precision_reservations: u8,
    /// Multiplies the strength of a bid from behind. 0.6.
    pub from_behind: f32,
    /// A bid that has waited this long outranks all later ones, and the bank saves up for it. 5 s.
    pub starving_after: Ticks,
    /// A wait outlives a break in bidding of up to this long. 1 s.
    pub wait_lapses: Ticks,
}

impl TokenRules {
    /// The figures that each field names.
    pub fn new(rate: TickRate) -> Self {
        Self {
            pools: [2, 2, 1, 1],
            costs: [1.0, 2.0, 4.0, 5.0],
            bank: 10.0,
            refill: 2.8 * rate.seconds(Ticks::ONE),
            gap: rate.ticks(1.2),
            forced_heavy: 1,
            precision_reservations: 1,
            from_behind: 0.6,
            starving_after: rate.ticks(5.0),
            wait_lapses: rate.second(),
        }
    }

    /// Never more than a full bank, or the attack could never be made.
    fn cost(&self, claim: Claim) -> f32 {
        match claim {
            Claim::Request(class) => self.costs[class as usize].min(self.bank),
            Claim::Force(_) | Claim::Exempt => 0.0,
        }
    }

    fn may_force(&self, class: TokenClass, held: &[Token]) -> bool {
        let forced = |class| count(held, Claim::Force(class));
        let (heavy, special) = (forced(TokenClass::Heavy), forced(TokenClass::Special));
        match class {
            TokenClass::Tiny | TokenClass::Light => true,
            TokenClass::Heavy => special == 0 && heavy < self.forced_heavy.into(),
            TokenClass::Special => special + heavy == 0,
        }
    }
}

fn count(held: &[Token], claim: Claim) -> usize {
    held.iter().filter(|token| token.claim == claim).count()
}

/// An enemy whose bid has been refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Wait {
    /// When it was first refused.
    pub since: Tick,
    last_bid: Tick,
    /// Its place in the latest round, if it bid in that one.
    rank: Option<u32>,
    /// `None` for an exempt attack.
    pub class: Option<TokenClass>,
    /// What refused it last.
    pub rule: Refusal,
}

/// Decides who may start an attack on one player.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Distributor<Id: Ord> {
    /// The budget that requested attacks spend.
    pub bank: f32,
    /// No requested attack above tiny starts before this.
    pub gap_ends: Tick,
    /// No requested attack starts before this. Set it to reward the player for a big kill.
    pub freeze_ends: Tick,
    /// Only exempt attacks start before this. Set it when the player arrives or is revived.
    pub protection_ends: Tick,
    waiting: BTreeMap<Id, Wait>,
}

impl<Id: Copy + Ord> Distributor<Id> {
    /// With a full bank.
    pub fn new(rules: &TokenRules) -> Self {
        let (gap_ends, freeze_ends, protection_ends) = (Tick(0), Tick(0), Tick(0));
        Self { bank: rules.bank, gap_ends, freeze_ends, protection_ends, waiting: BTreeMap::new() }
    }

    /// Call on every tick, even with no bids, since it refills the bank. `held` has the tokens of the
    /// attacks under way on this player. The answers come best bid first, and bids of equal
    /// strength keep their order.
    pub fn grant(
        &mut self,
        now: Tick,
        rules: &TokenRules,
        held: &[Token],
        bids: &[Bid<Id>],
    ) -> Vec<Answer<Id>> {
        self.bank = (self.bank + rules.refill).min(rules.bank);
        self.waiting.retain(|_, wait| {
            wait.rank = None;
            now.since(wait.last_bid) <= rules.wait_lapses
        });
        let (mut held, mut saved) = (held.to_vec(), 0.0);
        let ranked = self.ranked(now, rules, bids);
        let answer = |(rank, (bid, since)): (u32, (&Bid<Id>, Tick))| {
            let (enemy, claim) = (bid.enemy, bid.token.claim);
            let Err(rule) = self.check(now, rules, &held, saved, bid.token) else {
                self.bank -= rules.cost(claim);
                if matches!(claim, Claim::Request(class) if class > TokenClass::Tiny) {
                    self.gap_ends = now + rules.gap;
                }
                held.push(bid.token);
                self.waiting.remove(&enemy);
                return Answer { enemy, refusal: None, is_repeat: false };
            };
            if saved <= 0.0 && now.since(since) >= rules.starving_after {
                saved = rules.cost(claim);
            }
            let class = match claim {
                Claim::Request(class) | Claim::Force(class) => Some(class),
                Claim::Exempt => None,
            };
            let wait = Wait { since, last_bid: now, rank: Some(rank), class, rule };
            let is_repeat = self.waiting.insert(enemy, wait).is_some_and(|last| last.rule == rule);
            Answer { enemy, refusal: Some(rule), is_repeat }
        };
        (0..).zip(ranked).map(answer).collect()
    }

    /// Those who were refused in the latest round, best bid first.
    pub fn queue(&self) -> Vec<(Id, Wait)> {
        let refused = self.waiting.iter().filter(|(_, wait)| wait.rank.is_some());
        let mut queue: Vec<_> = refused.map(|(enemy, wait)| (*enemy, *wait)).collect();
        queue.sort_by_key(|(_, wait)| wait.rank);
        queue
    }

    /// Call when an enemy leaves the game.
    pub fn withdraw(&mut self, enemy: Id) {
        self.waiting.remove(&enemy);
    }

    /// Each bid with when it began to wait: the starving by that, and then the rest by strength.
    fn ranked<'a>(
        &self,
        now: Tick,
        rules: &TokenRules,
        bids: &'a [Bid<Id>],
    ) -> Vec<(&'a Bid<Id>, Tick)> {
        let since = |bid: &Bid<Id>| self.waiting.get(&bid.enemy).map_or(now, |wait| wait.since);
        let mut ranked: Vec<_> = bids.iter().map(|bid| (bid, since(bid))).collect();
        ranked.sort_by_key(|&(bid, since)| {
            let waited = now.since(since);
            let side = if bid.is_from_behind { rules.from_behind } else { 1.0 };
            let strength = (bid.nearness + waited.share_of(rules.starving_after)) * side;
            let starving_since = if waited >= rules.starving_after { since } else { Tick::NEVER };
            // A positive float's bits order as it does.
            (starving_since, Reverse(strength.to_bits()))
        });
        ranked
    }

    /// `saved` is what the bank keeps back for a bid that is starving.
    fn check(
        &self,
        now: Tick,
        rules: &TokenRules,
        held: &[Token],
        saved: f32,
        Token { claim, is_precise }: Token,
    ) -> Result<(), Refusal> {
        let refuse_if = |is_refused: bool, rule| if is_refused { Err(rule) } else { Ok(()) };
        let reserved = held.iter().filter(|token| token.is_precise).count();
        refuse_if(claim != Claim::Exempt && now < self.protection_ends, Refusal::Protection)?;
        refuse_if(
            is_precise && reserved >= rules.precision_reservations.into(),
            Refusal::Precision,
        )?;
        match claim {
            Claim::Exempt => Ok(()),
            Claim::Force(class) => {
                refuse_if(!rules.may_force(class, held), Refusal::ParallelForced)
            }
            Claim::Request(class) => {
                refuse_if(now < self.freeze_ends, Refusal::RewardFreeze)?;
                refuse_if(count(held, claim) >= rules.pools[class as usize].into(), Refusal::Pool)?;
                refuse_if(class > TokenClass::Tiny && now < self.gap_ends, Refusal::Gap)?;
                refuse_if(self.bank < rules.cost(claim), Refusal::Bank)?;
                refuse_if(self.bank < rules.cost(claim) + saved, Refusal::Saving)
            }
        }
    }
}
