//! What the layers say to each other. Each view holds only what its reader may know:
//!
//! - a mind gets a [`percept`] and answers with an [`intent`];
//! - the director alone gets the truth of the [`encounter`], and answers with directives and tasks;
//! - seats and the play screen get the party's [`view`], and answer with a [`command`];
//! - the debug pane and the audit get a [`snapshot`] of everything, and answer nothing.
//!
//! All of them report what happens as an [`event`].

pub mod alarm;
pub mod behaviour;
pub mod body;
pub mod command;
pub mod decision;
pub mod decision_trace;
pub mod encounter;
pub mod event;
pub mod intent;
pub mod log;
pub mod percept;
pub mod snapshot;
pub mod tell;
pub mod vehicle;
pub mod view;
