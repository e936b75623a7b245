//! Which commands are legal, and which cells they reach.

mod reach;
mod senses;

pub use reach::{line_of_fire, reach_among, reach_of};
pub use senses::{VisionCone, earshot, gun_noise, noise, sound_of};
use skyholm_content::{Ability, AbilityForm, Content, Role};
use skyholm_core::terrain::{Line, Surface, Terrain};
use skyholm_core::{Cell, Facing, Metres, PlayerId, Tick, Ticks, VehicleId};
use skyholm_protocol::body::{PlayerBody, Status};
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::vehicle::{Attitude, Vehicle};
use skyholm_protocol::view::{Beacon, BeaconState, PartyView};

/// The rules for commands, shared by the simulation and by those who ask it beforehand.
pub struct Referee<'a> {
    pub content: &'a Content,
    pub terrain: &'a Terrain,
    pub now: Tick,
    pub party: &'a [PlayerBody],
    pub beacon: Beacon,
    pub vehicles: &'a [Vehicle],
    pub has_enemy: &'a dyn Fn(Cell) -> bool,
}

fn unless(refused: bool, refusal: Refusal) -> Result<(), Refusal> {
    if refused { Err(refusal) } else { Ok(()) }
}

impl Referee<'_> {
    pub fn check(&self, id: PlayerId, command: Command) -> Result<(), Refusal> {
        let (terrain, now) = (self.terrain, self.now);
        let me = self.party.iter().find(|p| p.id == id).ok_or(Refusal::Downed)?;
        let is_for_the_fallen = self.content.rules.party.crawl.is_some()
            && matches!(command, Command::Wait | Command::Step(_) | Command::Decoy(_));
        unless(!me.is_standing() && !is_for_the_fallen, Refusal::Downed)?;
        let kit = me.kit(self.content);
        let rooted = unless(me.statuses.has(Status::Rooted, now), Refusal::Rooted);
        unless(
            command != Command::Wait && me.statuses.has(Status::Stunned, now),
            Refusal::Stunned,
        )?;
        match command {
            Command::Wait | Command::Brace => Ok(()),
            Command::Step(_) if me.seat.is_some() => {
                rooted?;
                unless(me.seat.is_some_and(|seat| seat.role != Role::Driver), Refusal::NotDriving)
            }
            Command::Mount(vehicle) | Command::RideAlong(vehicle) => {
                rooted.and(self.check_mount(me, vehicle))
            }
            Command::Dismount => rooted.and(unless(me.seat.is_none(), Refusal::OnFoot)),
            Command::Step(facing) => rooted.and(self.check_step(me, facing)),
            Command::Fire(at) => self.check_fire(me, at),
            Command::Use(slot, at) => {
                let ability = kit.ability(slot).ok_or(Refusal::NoSuchAbility)?;
                unless(now < me.ready[slot.index()], Refusal::NotReady)?;
                self.check_aim(ability.form, me.at, at)?;
                unless(self.is_wasted(&ability, me.at, at), Refusal::NoEffect)
            }
            Command::Stance(_) => unless(me.seat.is_some(), Refusal::Seated),
            Command::Decoy(at) => {
                let range = self.content.rules.stealth.decoy.range;
                unless(now < me.decoy_ready(self.content), Refusal::NotReady)?;
                unless(at == me.at || !at.is_within(range, me.at), Refusal::OutOfRange)?;
                unless(!terrain.is_walkable(at) || !terrain.lob_clear(me.at, at), Refusal::NoArc)
            }
            Command::Choose(place) => {
                unless(usize::from(place) >= me.offer.len(), Refusal::NoOffer)
            }
            Command::Melee(facing) => {
                let to = me.at.step(facing);
                let is_crate = terrain.tile(to).surface == Surface::Crate && !facing.is_diagonal();
                unless(!is_crate && !terrain.melee_clear(me.at, to), Refusal::OutOfReach)
            }
            Command::Reload => unless(me.ammo >= kit.bursts(), Refusal::Full),
            Command::Wield(place) => {
                let wanted = me.kits(self.content).nth(place.into());
                unless(
                    wanted.is_none_or(|wanted| wanted.gun.name == kit.gun.name),
                    Refusal::NoSuchGun,
                )
            }
            Command::Dash(facing) => {
                let (distance, _) = kit.dash().ok_or(Refusal::NoSuchAbility)?;
                rooted?;
                unless(now < me.dash_ready, Refusal::NotReady)?;
                self.landing(me.at, facing, distance).map(drop).ok_or(Refusal::NoLanding)
            }

            Command::Revive(ally) => {
                let range = self.content.rules.party.revive.range;
                let near = |at: Cell| at.is_within(range, me.at) && terrain.sees(me.at, at);
                let found =
                    self.party.iter().any(|p| p.id == ally && !p.is_standing() && near(p.at));
                unless(!found, Refusal::NobodyToRevive)
            }
            Command::UseBeacon => self.check_beacon(me),
            Command::TakeRoute(place) => {
                self.check_beacon(me)?;
                let is_open = self.beacon.state == BeaconState::Open;
                unless(!is_open || usize::from(place) >= Content::ROUTES_OFFERED, Refusal::NoRoute)
            }
        }
    }

    /// A grenade or a slow shot is never refused for that, since it is meant for where they will be.
    fn is_wasted(&self, ability: &Ability, from: Cell, aim: Cell) -> bool {
        let cells = || reach_of(self.terrain, ability.form, from, aim);
        match ability.form {
            AbilityForm::Grenade { .. } | AbilityForm::Cloak { .. } => false,
            _ if ability.windup > Ticks::ZERO => false,
            AbilityForm::Heal { .. } => {
                let is_hurt = |body: &PlayerBody| body.health < body.max_health;
                !cells().into_iter().filter_map(|cell| self.standing_at(cell)).any(is_hurt)
            }
            _ => !cells().into_iter().any(self.has_enemy),
        }
    }

    fn check_step(&self, me: &PlayerBody, facing: Facing) -> Result<(), Refusal> {
        let to = me.at.step(facing);
        unless(self.now < me.step_ready, Refusal::Slowed)?;
        unless(!self.terrain.can_step(me.at, facing), Refusal::NoWay)?;
        let is_stuck = |ally: &PlayerBody| ally.statuses.is_held(self.now) || ally.seat.is_some();
        unless(
            self.standing_at(to).is_some_and(is_stuck) || (self.has_enemy)(to),
            Refusal::Occupied,
        )
    }

    fn check_fire(&self, me: &PlayerBody, at: Cell) -> Result<(), Refusal> {
        if let Some((seat, gun)) = me.seat.zip(me.mounted_gun(self.content)) {
            unless(self.now < self.vehicle(seat.vehicle)?.gun_ready, Refusal::NotReady)?;
            return self.check_aim(gun.form, me.at, at);
        }
        unless(me.ammo == 0, Refusal::Empty)?;
        self.check_aim(AbilityForm::Shot { range: me.kit(self.content).gun.range }, me.at, at)
    }

    fn check_beacon(&self, me: &PlayerBody) -> Result<(), Refusal> {
        unless(me.at.steps(self.beacon.at) > 1, Refusal::BeaconTooFar)?;
        unless(self.beacon.awaits.is_some(), Refusal::BeaconSealed)?;
        unless(self.beacon.state == BeaconState::Charging, Refusal::BeaconCharging)?;
        let is_idle = matches!(self.beacon.state, BeaconState::Dark | BeaconState::Open);
        unless(
            !is_idle && !self.beacon.blocked.is_some_and(|blockade| blockade.passage),
            Refusal::BeaconBusy,
        )
    }

    fn check_aim(&self, form: AbilityForm, from: Cell, at: Cell) -> Result<(), Refusal> {
        let terrain = self.terrain;
        let is_too_far = |range| at == from || !at.is_within(range, from);
        match form {
            AbilityForm::Shot { range } => unless(is_too_far(range), Refusal::OutOfRange),
            AbilityForm::Cone { .. } => unless(at == from, Refusal::OutOfRange),
            AbilityForm::Grenade { range, .. } => {
                unless(is_too_far(range), Refusal::OutOfRange)?;
                unless(!terrain.lob_clear(from, at), Refusal::NoArc)
            }
            AbilityForm::Spot { range, .. } => {
                unless(is_too_far(range), Refusal::OutOfRange)?;
                unless(!terrain.sees(from, at), Refusal::OutOfSight)
            }
            _ => Ok(()),
        }
    }

    fn vehicle(&self, id: VehicleId) -> Result<&Vehicle, Refusal> {
        self.vehicles.iter().find(|vehicle| vehicle.id == id).ok_or(Refusal::NoVehicle)
    }

    fn check_mount(&self, me: &PlayerBody, id: VehicleId) -> Result<(), Refusal> {
        let vehicle = self.vehicle(id)?;
        unless(
            vehicle.at != me.at && !self.terrain.melee_clear(me.at, vehicle.at),
            Refusal::NoVehicle,
        )?;
        if vehicle.has_enemies() {
            unless(vehicle.attitude == Attitude::Turtled, Refusal::Turtled)?;
            unless(vehicle.is_fast(self.content), Refusal::TooFast)
        } else if vehicle.has_players() {
            unless(vehicle.free_seats(self.content).next().is_none(), Refusal::NoSeat)
        } else {
            let is_stood_on = (self.has_enemy)(vehicle.at)
                || self.standing_at(vehicle.at).is_some_and(|other| other.id != me.id);
            unless(is_stood_on && vehicle.attitude != Attitude::Flipped, Refusal::Occupied)
        }
    }

    /// The furthest free ground that a dash reaches.
    pub fn landing(&self, from: Cell, facing: Facing, distance: Metres) -> Option<Cell> {
        let highest = self.terrain.level(from).0 + 1;
        let open = |cell| {
            let tile = self.terrain.tile(cell);
            !tile.surface.is_solid() && tile.level.0 <= highest
        };
        Line::both(from, from.step(facing))[0]
            .onward()
            .take_while(|&(left, entered)| {
                let sides = [Cell::new(left.x, entered.y), Cell::new(entered.x, left.y)];
                entered.is_within(distance, from) && open(entered) && sides.into_iter().any(open)
            })
            .map(|(_, entered)| entered)
            .filter(|cell| self.terrain.is_walkable(*cell))
            .filter(|cell| !(self.has_enemy)(*cell) && self.standing_at(*cell).is_none())
            .last()
    }

    fn standing_at(&self, cell: Cell) -> Option<&PlayerBody> {
        self.party.iter().find(|player| player.at == cell && player.is_standing())
    }
}

/// Whether the command is legal, as far as the party can tell.
pub fn check(
    view: &PartyView,
    content: &Content,
    id: PlayerId,
    command: Command,
) -> Result<(), Refusal> {
    let referee = Referee {
        content,
        terrain: &view.terrain,
        now: view.now,
        party: &view.players,
        beacon: view.beacon,
        vehicles: &view.vehicles,
        has_enemy: &|cell| view.enemy_at(cell).is_some(),
    };
    referee.check(id, command)
}
