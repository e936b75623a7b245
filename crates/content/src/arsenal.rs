//! The attacks that an enemy picks its ground by.

use skyholm_core::terrain::{Region, Terrain};
use skyholm_core::{Cell, Hp, Metres};
use smallvec::SmallVec;

use super::{Attack, AttackSlot, Kind, Rules, Usage};

/// Some of a kind's ordinary attacks. A counter, a grenade or a later phase's attack is never
/// among them, or it would stand where it cannot fight.
#[derive(Clone, Copy)]
pub struct Arsenal<'a> {
    kind: &'a Kind,
    sight: Metres,
    /// A bit for each attack in the kind's list.
    slots: u8,
}

impl<'a> Arsenal<'a> {
    /// All that an enemy of this kind may use at this health.
    #[inline]
    pub fn of(kind: &'a Kind, rules: &Rules, health: Hp) -> Self {
        let (all, phase) =
            (Self { kind, sight: kind.sight(rules), slots: u8::MAX }, kind.phase(health));
        all.only(|_, attack| {
            attack.usage == Usage::Ordinary
                && attack.from_phase <= phase
                && !attack.desperate
                && !kind.has_retired(attack, health)
        })
    }

    #[inline]
    pub fn only(self, keep: impl Fn(AttackSlot, &Attack) -> bool) -> Self {
        let kept = self.attacks().filter(|(slot, attack)| keep(*slot, attack));
        Self { slots: kept.fold(0, |slots, (slot, _)| slots | 1 << slot.0), ..self }
    }

    #[inline]
    pub fn attacks(self) -> impl Iterator<Item = (AttackSlot, &'a Attack)> {
        let all = (0..).map(AttackSlot).zip(&self.kind.attacks);
        all.filter(move |(slot, _)| self.slots & 1 << slot.0 != 0)
    }

    /// The quickest of its ranged attacks, and of the rest. It does most of its fighting with these.
    #[inline]
    pub fn staples(self) -> Self {
        self.only(|_, attack| {
            let mut alike = self
                .attacks()
                .filter(|(_, other)| other.form.is_ranged() == attack.form.is_ranged());
            alike.all(|(_, other)| other.cooldown >= attack.cooldown)
        })
    }

    /// Tells it from the other arsenals of its kind.
    #[inline]
    pub fn key(self) -> u8 {
        self.slots
    }

    /// Nearer than this, it has nothing to attack with.
    #[inline]
    pub fn min_range(self) -> Metres {
        self.attacks().map(|(_, attack)| attack.min_range).reduce(Metres::min).unwrap_or_default()
    }

    /// Whether, standing at `from`, it could see someone at `to` and attack them.
    #[inline]
    pub fn threatens(self, terrain: &Terrain, from: Cell, to: Cell) -> bool {
        from.is_within(self.sight, to)
            && self.attacks().any(|(_, attack)| attack.reaches(terrain, from, to))
            && terrain.sees(from, to)
    }

    /// The cell of `region` nearest to `target` from which it threatens that cell.
    #[inline]
    pub fn vantage(self, terrain: &Terrain, region: Region, target: Cell) -> Option<Cell> {
        let ranges = self.attacks().map(|(_, attack)| attack.max_range);
        let reach = ranges.fold(Metres(0.0), Metres::max).min(self.sight).cells();
        let within = |steps: i32| {
            let mut cells: SmallVec<[Cell; 9]> =
                terrain.cells_of(region, target.surroundings(steps)).collect();
            cells.sort_by_key(|cell| cell.gap(target));
            cells.into_iter().find(|cell| self.threatens(terrain, *cell, target))
        };
        // The answer is nearly always close by, so the long search comes last.
        [1, reach.min(6), reach].into_iter().find_map(within)
    }
}
