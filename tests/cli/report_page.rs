//! The page that `skyholm report --html` writes.

use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use crate::Desk;
use crate::report::old_trace;

const MARKUP: &str = "</script></div><img src=x onerror='document.body.remove()'>&amp;";

/// Of the behemoth's thrashing, with markup for its name, a row of its map and the note.
fn page(desk: &Desk) -> String {
    let trace = old_trace("behemoth")
        .replace("behemoth", MARKUP)
        .replace(r#""rows":["#, &format!(r#""rows":["{MARKUP}","#));
    let note = format!("{MARKUP}\n\"Twice\"");
    desk.write("t", trace).feed(&["report", "t", "--html", "p.html", "--note", &note], "").exits(0);
    desk.read("p.html")
}

#[test]
fn it_asks_for_nothing_else_and_holds_no_markup_from_outside() {
    let page = page(&Desk::new());
    assert!(page.contains("Content-Security-Policy\" content=\"default-src 'none';"));
    assert!(page.matches("&lt;img src=x").count() >= 4);
    assert_eq!(page.matches("</script>").count(), 1);
    for absent in ["<img", "://", "href=", "url(", "innerHTML"] {
        assert!(!page.contains(absent), "{absent}");
    }
}

#[test]
fn half_a_minute_of_a_crowded_fight_is_under_a_megabyte() {
    let desk = Desk::new();
    desk.run("auto --players 4 --horde 100 --seconds 60 --trace t").exits(0);
    desk.run("report t --html whole.html").exits(0);
    desk.run("report t --html clip.html --from 20 --to 50").exits(0);
    let (whole, clip) = (desk.read("whole.html"), desk.read("clip.html"));
    assert!(clip.contains("min=\"200\" max=\"500\"") && clip.contains(" turned from "));
    assert!(clip.len() < 1_000_000 && clip.len() < whole.len() * 3 / 4, "{}", clip.len());
}

#[test]
fn it_is_scrubbed_played_and_paused_in_a_browser() {
    if Command::new("chromium").arg("--version").output().is_err() {
        // Not by `eprintln!`, which is hidden for a test that passes.
        writeln!(std::io::stderr(), "skipped the test in a browser: no chromium is on PATH")
            .unwrap();
        return;
    }
    let desk = Desk::new();
    let driver = format!("<script>{}</script></body>", include_str!("report_page.js"));
    desk.write("driven.html", page(&desk).replace("</body>", &driver));
    let mut chromium = assert_cmd::Command::new("chromium");
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let output = chromium
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--virtual-time-budget=10000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", desk.path("profile").display()))
        .arg(desk.path("driven.html"))
        .output()
        .unwrap();
    let dump = String::from_utf8_lossy(&output.stdout);
    let body = dump.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    let seen = body.and_then(|(body, _)| serde_json::from_str::<Value>(body).ok());
    let seen =
        seen.unwrap_or_else(|| panic!("{dump}\n{}", String::from_utf8_lossy(&output.stderr)));
    let why = "E1 turned from P1 to P2 at 5.1 s: P2 dealt 2.0 plasma damage at once from 24 m \
               (threshold 2). It saw P2 at 5.1 s.";
    assert_eq!(
        seen,
        json!({
            "note": format!("{MARKUP}\n\"Twice\""),
            "picked": format!("E1 {MARKUP}: melee_charge"),
            "scrubbed": [why, "P2\t1.979\t1.979\t0.000"],
            "redrawn": true, "played": 90, "paused": 90, "jumped": 51, "bands": "1212121",
            "fetched": 0, "refused": [], "planted": 0,
        })
    );
}
