//! Which route a bot takes to the next stage.

use skyholm_content::{ErrandKind, Route, Style};
use skyholm_protocol::command::Command;

use crate::context::SeatContext;

/// A tactical bot goes where the vaults are, and a quiet one where there is least to fight. The
/// others have no preference.
pub fn pick_route(context: SeatContext<'_>, style: Style) -> Option<Command> {
    let known = &context.content.rules.stages.routes;
    let offered = context.view.routes.iter().zip(0..u8::MAX);
    let offered = offered
        .filter_map(|(name, place)| Some((known.iter().find(|route| route.name == *name)?, place)));
    let (_, place) = match style {
        Style::Tactical => offered.max_by_key(|(route, _)| route.vaults),
        Style::Quiet => offered.rev().min_by_key(|(route, _)| dangers(route)),
        _ => None,
    }?;
    context.allowed(Command::TakeRoute(place))
}

fn dangers(route: &Route) -> usize {
    let dangers = [route.errand.is_some(), route.errand == Some(ErrandKind::Hunt), route.sleepless];
    dangers.into_iter().filter(|holds| *holds).count()
}
