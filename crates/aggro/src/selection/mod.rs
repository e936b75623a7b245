//! Target selection: whom an enemy attacks, and why.
//!
//! Call [`TargetSelector::update`] on every tick. It selects once in each [`Rules::period`], and at
//! once when something calls for it. In order of precedence:
//!
//! 1. An ineligible player is never the target.
//! 2. A script names the target, and failing that the latest taunt.
//! 3. A [threat module](crate::threat) that a rival has fired overrides the target.
//! 4. A player who blocks the way becomes the target.
//! 5. The best score wins.
//!
//! Hysteresis keeps an enemy from dithering: after a change of target its rivals are held off for a
//! while, a rival must win by a margin, and one override locks out the next.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! use skyholm_aggro::selection::{Context, Facts, Mode, Profile, Reason, Rules, TargetSelector, Temperament};
//! use skyholm_aggro::{Tick, TickRate};
//!
//! let rules = Rules::new(TickRate::per_second(10));
//! let temperament: Temperament = Temperament::new(Mode::Utility(Profile::Default), &[]);
//! let mut selector = TargetSelector::default();
//! let mut beliefs = BTreeMap::from([("Ada", Facts::at(30.0))]);
//!
//! let mut switches = Vec::new();
//! for now in (0..120).map(Tick) {
//!     let update = selector.update(&Context::new(now, &rules, &temperament), &mut beliefs, []);
//!     let switch = update.decision.filter(|decision| decision.is_switch());
//!     switches.extend(switch.map(|decision| (now, decision.target, decision.reason)));
//!     // Bo comes much nearer at once, but has to wait out the hold.
//!     beliefs.insert("Bo", Facts::at(2.0));
//! }
//! assert_eq!(
//!     switches,
//!     [(Tick(0), Some("Ada"), Reason::First), (Tick(90), Some("Bo"), Reason::Outscored)]
//! );
//! ```

mod consideration;
mod decision;
mod forecast;
mod input;
mod rules;
mod score;
mod selector;

pub use consideration::{BadCurve, Blend, Consideration, Curve, Input, Weighed};
pub use decision::{Candidate, Decision, Losses, Outcome, Reason, Terms, Threat, Update, Utility};
pub use forecast::{Forecast, Pull, Rival, forecast, pulls};
pub use input::{Beliefs, Context, Facts, Mode, Profile, Stimulus, Temperament, Unknown};
pub use rules::{Aggressiveness, Desirability, Rules, Stickiness};
pub use selector::TargetSelector;
