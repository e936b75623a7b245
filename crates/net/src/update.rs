//! A scene on its way to a guest: without what is secret, or what that guest has already.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use skyholm_content::Content;
use skyholm_core::Text;
use skyholm_core::terrain::Terrain;
use skyholm_seats::Scene;

use super::NetError;

/// Whose a seat is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatOwner {
    Host,
    Bot,
    /// For a guest.
    Open,
    Guest,
}

/// How things stand between a host and one guest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GuestStatus {
    /// In seat order.
    #[serde(rename = "chairs")]
    pub seat_owners: Vec<SeatOwner>,
    /// This guest's place among them.
    pub seat: usize,
    /// How many of its requests the scene takes account of.
    #[serde(rename = "heard")]
    pub acknowledged: u64,
    /// On the turn timer.
    pub time_left: Option<Duration>,
    /// The closing page, once the run is over.
    pub ending: Vec<Text>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Update {
    /// Its journal has only the new messages.
    scene: Scene,
    /// The terrain is as before, and the scene's is a stand-in.
    keeps_terrain: bool,
    /// As text, so that this crate compiles no reader or writer of its own for it.
    content: Option<Box<RawValue>>,
    #[serde(rename = "company")]
    status: GuestStatus,
}

/// The host's memory of what one guest has been sent.
#[derive(Default)]
pub struct UpdateEncoder {
    terrain: Option<Arc<Terrain>>,
    content: Option<Arc<Content>>,
    messages: usize,
}

impl UpdateEncoder {
    pub fn update(&mut self, scene: &Scene, content: &Arc<Content>, status: GuestStatus) -> Update {
        let known = std::mem::replace(&mut self.messages, scene.journal.written);
        let mut scene = Scene {
            seed: scene.seed.filter(|_| scene.is_over()),
            journal: scene.journal.since(known),
            ..scene.clone()
        };
        let keeps_terrain = !is_news(&mut self.terrain, &scene.view.terrain);
        if keeps_terrain {
            scene.view.terrain = Arc::new(Terrain::placeholder());
        }
        // A map lists its garrisons.
        let content = is_news(&mut self.content, content).then(|| content.without_maps().to_json());
        Update { scene, keeps_terrain, content, status }
    }
}

fn is_news<T>(sent: &mut Option<Arc<T>>, now: &Arc<T>) -> bool {
    sent.replace(now.clone()).is_none_or(|sent| !Arc::ptr_eq(&sent, now))
}

/// A guest's copy of the host's scene. It is always fit to draw.
pub struct Replica {
    pub scene: Scene,
    pub content: Arc<Content>,
    pub status: GuestStatus,
}

impl Replica {
    pub fn new(first: Update) -> Result<Self, NetError> {
        let content = first.new_content()?.filter(|_| !first.keeps_terrain);
        let content =
            content.ok_or_else(|| NetError::malformed("the rules or the map are missing"))?;
        first.check(&content)?;
        Ok(Self { scene: first.scene, content, status: first.status })
    }

    pub fn apply(&mut self, mut update: Update) -> Result<(), NetError> {
        if update.keeps_terrain {
            update.scene.view.terrain = self.scene.view.terrain.clone();
        }
        let content = update.new_content()?.unwrap_or_else(|| self.content.clone());
        update.check(&content)?;
        update.scene.journal.follow_on(std::mem::take(&mut self.scene.journal.messages));
        *self = Self { scene: update.scene, content, status: update.status };
        Ok(())
    }
}

impl Update {
    fn new_content(&self) -> Result<Option<Arc<Content>>, NetError> {
        let Some(json) = &self.content else { return Ok(None) };
        let content = Content::from_json(json).map_err(NetError::malformed)?;
        content.validate().map_err(NetError::malformed)?;
        Ok(Some(Arc::new(content)))
    }

    /// For what drawing takes on trust.
    fn check(&self, content: &Content) -> Result<(), NetError> {
        let (Scene { view, seats, .. }, GuestStatus { seat_owners, seat, .. }) =
            (&self.scene, &self.status);
        let living = view.enemies.iter().chain(&view.wildlife).map(|enemy| enemy.kind);
        let mut kinds = living.chain(view.corpses.iter().map(|corpse| corpse.kind));
        let (map, blank) = (view.terrain.area(), view.terrain.no_cells());
        let seat_of = |who| view.vehicles.iter().find_map(|vehicle| vehicle.seat_of(who));
        let is_misseated = view.players.iter().any(|body| body.seat != seat_of(body.id.into()));
        let flaws = [
            (*seat >= seats.len() || seat_owners.len() != seats.len(), "the seats do not add up"),
            (kinds.any(|kind| !content.has_kind(kind)), "an enemy is of no known kind"),
            (view.players.iter().any(|body| !map.contains(body.at)), "a player is off the map"),
            (
                view.vehicles.iter().any(|vehicle| !map.contains(vehicle.at)),
                "a vehicle is off the map",
            ),
            (
                view.players
                    .iter()
                    .filter_map(|body| body.decoy)
                    .any(|decoy| !map.contains(decoy.at)),
                "a decoy is off the map",
            ),
            (view.enemies.iter().any(|enemy| !map.contains(enemy.at)), "an enemy is off the map"),
            (
                view.sites
                    .iter()
                    .map(|site| site.at)
                    .chain([view.beacon.at])
                    .any(|at| !map.contains(at)),
                "a goal is off the map",
            ),
            (is_misseated, "a player and a vehicle differ over a seat"),
            (
                !blank.is_as_large_as(&view.visible) || !blank.is_as_large_as(&view.explored),
                "sight does not fit the map",
            ),
        ];
        flaws
            .into_iter()
            .find(|(holds, _)| *holds)
            .map_or(Ok(()), |(_, flaw)| Err(NetError::malformed(flaw)))
    }
}
