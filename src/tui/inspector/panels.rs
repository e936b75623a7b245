//! What the screen is set to show: the page, the map's layers and the timeline's zoom.

use std::collections::BTreeSet;

use skyholm_core::Ticks;
use strum::VariantArray;

use super::action::{Arrangement, MapLayer, Page, Way};
use crate::tui::shared::list::{cycle, neighbour};
use crate::tui::shared::scroll::Scroll;

/// How much of the run the timeline and the plots show at once.
const SPANS: [Ticks; 4] = [Ticks(600), Ticks(150), Ticks(3000), Ticks(u32::MAX)];

pub struct Panels {
    pub page: Page,
    pub scroll: Scroll,
    pub layers: BTreeSet<MapLayer>,
    pub arrangement: Arrangement,
    zoom: usize,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            page: Page::Why,
            scroll: Scroll::default(),
            layers: [MapLayer::Beliefs, MapLayer::Routes, MapLayer::Events].into(),
            arrangement: Arrangement::All,
            zoom: 0,
        }
    }
}

impl Panels {
    pub fn turn_to(&mut self, page: Page) {
        (self.page, self.scroll) = (page, Scroll::default());
        if matches!(self.arrangement, Arrangement::Map | Arrangement::Timeline) {
            self.arrangement = Arrangement::All;
        }
    }

    pub fn turn_page(&mut self, way: Way) {
        self.turn_to(neighbour(Page::VARIANTS, Some(self.page), way.sign()).unwrap_or(self.page));
    }

    pub fn toggle(&mut self, layer: MapLayer) {
        if !self.layers.remove(&layer) {
            self.layers.insert(layer);
        }
    }

    pub fn rearrange(&mut self) {
        let next = neighbour(Arrangement::VARIANTS, Some(self.arrangement), 1);
        self.arrangement = next.unwrap_or(self.arrangement);
    }

    pub fn span(&self) -> Ticks {
        SPANS[self.zoom]
    }

    pub fn next_span(&mut self) {
        self.zoom = cycle(self.zoom, 1, SPANS.len());
    }
}
