//! The tokens that are out and the rules for them, in the terms of [`skyholm_aggro::tokens`].

use skyholm_aggro::tokens::{self, Claim, Refusal, Token, TokenRules};
use skyholm_content::{Content, TokenClass, Via};
use skyholm_core::{EnemyId, Ticks};
use skyholm_protocol::body::Windup;
use skyholm_protocol::decision::TokenRule;

use crate::Env;
use crate::queries::attacks::attack_of;
use crate::world::World;

const CLASSES: [TokenClass; 4] =
    [TokenClass::Tiny, TokenClass::Light, TokenClass::Heavy, TokenClass::Special];

pub struct HeldToken {
    pub holder: EnemyId,
    pub windup: Windup,
    pub token: Token,
}

/// Read off the attacks under way, so that no token can outlive its attack.
pub fn held_tokens(world: &World, content: &Content) -> Vec<HeldToken> {
    let held = |holder| {
        let (attack, windup) = attack_of(world, content, holder)?;
        let token = token_for(windup.via, windup.token, attack.precision);
        Some(HeldToken { holder, windup, token })
    };
    world.attackers().into_iter().filter_map(held).collect()
}

pub fn token_rules(env: Env<'_>) -> TokenRules {
    let figures = &env.content.rules.tokens;
    let limits = figures.limits.at(env.difficulty);
    let mut rules = TokenRules::new(Ticks::RATE);
    rules.pools = CLASSES.map(|class| limits.pools.of(class));
    rules.costs = CLASSES.map(|class| figures.cost.of(class).into());
    rules.bank = limits.bank.0;
    rules.refill = limits.refill.0 / Ticks::SECOND.0 as f32;
    rules.gap = figures.gap.into();
    rules.forced_heavy = limits.forced_heavy;
    rules.precision_reservations = figures.precision_reservations;
    rules.from_behind = figures.from_behind.0;
    rules.starving_after = figures.starving_after.into();
    rules
}

/// An ability has no class, and a script's attack needs none.
pub fn token_for(via: Via, class: Option<TokenClass>, is_precise: bool) -> Token {
    let mut token = Token::from(match (via, class.map(library_class)) {
        (Via::Request, Some(class)) => Claim::Request(class),
        (Via::Force, Some(class)) => Claim::Force(class),
        _ => Claim::Exempt,
    });
    token.is_precise = is_precise;
    token
}

fn library_class(class: TokenClass) -> tokens::TokenClass {
    match class {
        TokenClass::Tiny => tokens::TokenClass::Tiny,
        TokenClass::Light => tokens::TokenClass::Light,
        TokenClass::Heavy => tokens::TokenClass::Heavy,
        TokenClass::Special => tokens::TokenClass::Special,
    }
}

pub fn game_class(class: tokens::TokenClass) -> TokenClass {
    CLASSES[class as usize]
}

pub fn game_rule(rule: Refusal) -> TokenRule {
    match rule {
        Refusal::Protection => TokenRule::Protection,
        Refusal::Precision => TokenRule::Precision,
        Refusal::ParallelForced => TokenRule::ParallelForced,
        Refusal::RewardFreeze => TokenRule::RewardFreeze,
        Refusal::Pool => TokenRule::Pool,
        Refusal::Gap => TokenRule::Gap,
        Refusal::Bank => TokenRule::Bank,
        Refusal::Saving => TokenRule::Saving,
    }
}
