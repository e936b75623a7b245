//! Where to stand and how to get there: a claimed cell and a route, or a named failure.
//!
//! Long walks follow shared flow fields, which are free. Position queries and detours are paid for
//! from a planning budget that all minds share.

mod detour;
mod flow_fields;
mod holds;
mod navigator;
mod planner;
mod query;
mod reach;
mod state;
mod vantage;

pub use detour::plan_detour;
pub use flow_fields::FlowFieldCache;
pub use holds::{announce_hold, shift_if_restless};
pub use navigator::{Navigator, Progress, Steering};
pub use planner::Planner;
pub use query::Spot;
pub use reach::Visit;
pub use state::NavigationState;
