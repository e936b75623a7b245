//! Safe ground to arrive on.

use skyholm_core::terrain::Field;
use skyholm_core::{Cell, Metres, Purpose};
use skyholm_protocol::encounter::{Briefing, PartyTruth};

use crate::Situation;
use crate::admission::pick;

/// A site is drawn from this many of the nearest safe cells.
const SITES: usize = 48;
/// A squad stands within this many cells of its site.
pub(super) const SQUAD_SPREAD: usize = 40;

/// How a newcomer is to come upon the party.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Approach {
    /// From the nearest hidden ground, as a boss does.
    Direct,
    /// From far enough off to be seen coming, and from ahead, since a party outwalks what is behind it.
    Intercept,
    /// From further off, and from any side, so that a party on the move may slip past it.
    Search,
}

/// Finds sites. What it keeps only saves work.
#[derive(Debug, Default)]
pub(super) struct Surveyor {
    /// The walk to the beacon, and the version of the terrain that it is for.
    to_beacon: Option<(usize, Field)>,
}

impl Surveyor {
    /// Free, unseen ground for `count` enemies, near the least pressed player who can be walked to.
    pub fn safe_ground(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        count: usize,
        approach: Approach,
    ) -> Option<Vec<Cell>> {
        let rules = &situation.content.rules;
        let mut beyond =
            |nearest| self.ground_beyond(situation, briefing, count, approach, nearest);
        let least = rules.director.admission.nearest;
        let preferred = match approach {
            Approach::Direct => least,
            Approach::Intercept => rules.alarm.waves.from,
            Approach::Search => rules.alarm.waves.search_from,
        };
        (preferred > least).then(|| beyond(preferred)).flatten().or_else(|| beyond(least))
    }

    fn ground_beyond(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        count: usize,
        approach: Approach,
        nearest: Metres,
    ) -> Option<Vec<Cell>> {
        let (rules, truth) = (&situation.content.rules.director.admission, situation.truth);
        let mut taken = truth.terrain.no_cells();
        for head in &truth.census {
            taken.insert(head.at);
        }
        let is_safe = |cell: &Cell| {
            let distances = || truth.players.iter().map(|player| player.at.distance(*cell));
            !taken.contains(*cell)
                && distances().all(|distance| distance >= nearest && distance.0 > 0.0)
                && distances().any(|distance| distance <= rules.furthest)
                && !truth.was_seen(*cell)
        };
        let mut players: Vec<_> =
            truth.standing().map(|p| (situation.pressure_on(p.id, briefing), p.at)).collect();
        players.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A party that camps on an islet is still met by squads on the mainland nearest to it.
        let mainland = truth
            .terrain
            .region(truth.beacon.at)
            .and_then(|land| truth.terrain.nearest_in(land, players.first()?.1));
        let searched = (rules.furthest.cells() as usize * 2 + 1).pow(2);
        let mut random = situation.settings.seed.stream(situation.now, 0, Purpose::Site);
        players.iter().map(|(_, at)| *at).chain(mainland).find_map(|start| {
            let safe = truth.terrain.spread(start).take(searched).filter(is_safe);
            let sites = if approach == Approach::Intercept
                && truth.terrain.is_joined(start, truth.beacon.at)
            {
                self.on_the_way(truth, start, safe.take(SITES * 6))
            } else {
                safe.take(SITES).collect()
            };
            let drawn = pick(&mut random, &sites).copied();
            drawn.into_iter().chain(sites).find_map(|site| {
                let cells: Vec<Cell> = truth
                    .terrain
                    .spread(site)
                    .take(SQUAD_SPREAD.max(count))
                    .filter(is_safe)
                    .take(count)
                    .collect();
                (cells.len() == count).then_some(cells)
            })
        })
    }

    /// The few of `cells` that are nearest to `from` and least out of the way to the beacon.
    fn on_the_way(
        &mut self,
        truth: &PartyTruth,
        from: Cell,
        cells: impl Iterator<Item = Cell>,
    ) -> Vec<Cell> {
        let (terrain, version) = (&*truth.terrain, truth.terrain.version());
        self.to_beacon.take_if(|(surveyed, _)| *surveyed != version);
        let (_, ahead) = self
            .to_beacon
            .get_or_insert_with(|| (version, Field::new(terrain, truth.beacon.at.into())));
        let mut behind = Field::new(terrain, from.into());
        let mut cells: Vec<Cell> = cells.collect();
        cells.sort_by_cached_key(|cell| {
            let (walked, left) =
                (behind.distance(terrain, *cell)?, ahead.distance(terrain, *cell)?);
            Some(walked + walked + left)
        });
        cells.truncate(SITES / 4);
        cells
    }
}
