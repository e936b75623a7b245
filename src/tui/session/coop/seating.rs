//! Which seats are for guests, and which of them a newcomer gets.

use std::time::Duration;

use skyholm_net::{Address, SeatOwner};
use skyholm_seats::{Progress, Role, Scene};

pub struct Hosting {
    pub address: Address,
    /// The seats at the host's own keyboard.
    pub people: usize,
    /// With none, the rest of the people's seats, and at least one.
    pub guests: Option<usize>,
    pub timer: Option<Duration>,
    /// How long a connection may be silent.
    pub timeout: Duration,
}

/// People's seats go to the host first and then to guests. Bots give up theirs if those run short.
pub fn assign_seats(scene: &Scene, hosting: &Hosting) -> Result<Vec<SeatOwner>, String> {
    let is_bot = |seat: &usize| scene.seats[*seat].1 == Role::Bot;
    let (bots, people): (Vec<_>, Vec<_>) = (0..scene.seats.len()).partition(is_bot);
    let (own, seats) = (hosting.people, scene.seats.len());
    let guests = hosting.guests.unwrap_or(people.len().saturating_sub(own).max(1));
    if own + guests > seats {
        return Err(format!(
            "the party has {seats} seats, too few for {own} here and {guests} more"
        ));
    }
    let mut seat_owners = vec![SeatOwner::Bot; seats];
    for (place, seat) in people.into_iter().chain(bots).enumerate().take(own + guests) {
        seat_owners[seat] = if place < own { SeatOwner::Host } else { SeatOwner::Open };
    }
    Ok(seat_owners)
}

/// Whoever comes without naming a seat is most likely the one who dropped out.
pub fn seat_for(
    scene: &Scene,
    seat_owners: &[SeatOwner],
    wanted: Option<usize>,
) -> Result<usize, String> {
    if matches!(scene.progress, Progress::Epilogue | Progress::Over(_)) {
        return Err("the run is over".to_owned());
    }
    let open = (0..seat_owners.len()).filter(|seat| seat_owners[*seat] == SeatOwner::Open);
    let fitting = open.filter(|seat| wanted.is_none_or(|wanted| wanted == *seat));
    fitting.min_by_key(|seat| scene.seats[*seat].1 != Role::Away).ok_or_else(|| match wanted {
        Some(seat) => format!("seat {} is not free", seat.saturating_add(1)),
        None => "every seat is taken".to_owned(),
    })
}
