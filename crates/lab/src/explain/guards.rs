//! What lessens the damage that an enemy takes.

use skyholm_content::Response;
use skyholm_core::{Cell, Hp, Share, Tick};
use skyholm_protocol::body::Status;
use skyholm_protocol::snapshot::EnemyView;

use crate::TimelineFrame;

/// Each that a hit from that cell would meet on tick `then`, by name, with the share that it lets through.
pub(super) fn guards(
    frame: &TimelineFrame,
    EnemyView { body, .. }: &EnemyView,
    from: Cell,
    then: Tick,
) -> Vec<(String, Share)> {
    let (content, world) = (&frame.content, &frame.snapshot);
    let (kind, has) = (&content[body.kind], |status| body.statuses.has(status, then));
    let block =
        kind.recovery.iter().flat_map(skyholm_content::Recovery::responses).find_map(|response| {
            match response {
                Response::BlockCounter { lets_through, .. } if has(Status::Blocking) => {
                    Some(("its block".to_owned(), lets_through))
                }
                Response::StanceSwap { lets_through } if has(Status::Bolstered) => {
                    Some(("its stance".to_owned(), lets_through))
                }
                _ => None,
            }
        });
    let front = kind
        .front_shield
        .filter(|shield| {
            body.generator > Hp::ZERO && body.facing.cone_holds(shield.arc, body.at, from)
        })
        .map(|shield| ("its front shield".to_owned(), shield.lets_through));
    let link = body.shielded_by.and_then(|id| {
        let keeper = &content[world.enemy(id)?.body.kind];
        Some((format!("the link of {id}, a {}", keeper.name), keeper.links?.lets_through))
    });
    let hull = body.seat.and_then(|seat| world.vehicle(seat.vehicle)).map(|vehicle| {
        let model = content.model(vehicle.model);
        (format!("its {}", model.name), vehicle.lets_through(model, from))
    });
    [block, front, link, hull].into_iter().flatten().collect()
}
