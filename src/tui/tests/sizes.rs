//! Every screen, at every small size and on both sides of each width at which the layout changes.

use super::coop::Pair;
use super::*;

fn survives_every_size(desk: &Desk) {
    let small = (1..=9).flat_map(|width| (1..=9).map(move |height| (width, height)));
    let widths = [31, 55, 56, 79, 119, 120, 160];
    let large = widths.into_iter().flat_map(|width| [1, 3, 8, 25].map(|height| (width, height)));
    for (width, height) in small.chain(large).chain([(1, 60), (2, 60), (500, 1)]) {
        let screen = desk.buffer(width, height);
        assert!(screen.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
    }
}

#[test]
fn the_menus_and_the_tutorial() {
    for keys in ["", "p", "s", "?", "t", "tD"] {
        let mut desk = Desk::open(content(), Start::Title);
        desk.keys(keys);
        survives_every_size(&desk);
    }
}

#[test]
fn play_in_each_of_its_modes() {
    let foes = vec![dummy("titan", 9, 1), dummy("fusilier", 8, 2)];
    let rows = ["............", "@...........", "...........&"];
    let mut desk = Desk::staged_with(&rows, &["sapper"], foes, vec![(1, 1).into()]);
    for keys in ["lf", "a", "x", "d", "w", "i", "m", "z", "M", "MD", "p", "p", "p", "p"] {
        desk.keys(keys);
        survives_every_size(&desk);
        if keys != "z" {
            desk.press(KeyCode::Esc);
        }
    }
}

#[test]
fn the_lobby_a_lost_host_and_the_end() {
    let desk = || Desk::staged(&["@.....", "......"], 2, vec![guard("mauler", 3, 0)]);
    let mut pair = Pair::gather(desk(), 1, None);
    survives_every_size(&pair.host);
    survives_every_size(&pair.guest);
    pair.host.app.close();
    pair.until(|pair| pair.guest.screen().contains("closed the lobby"));
    survives_every_size(&pair.guest);

    let mut desk = desk();
    while desk.app.reader.is_none() {
        desk.keys(".");
        desk.run_until(u32::MAX);
    }
    survives_every_size(&desk);
    desk.press(KeyCode::Esc);
    desk.shows("DEFEAT");
    survives_every_size(&desk);
}
