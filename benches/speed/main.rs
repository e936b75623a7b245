//! Skyholm beside two baselines, in one run and on one thread. `docs/performance.md` has the figures.
//!
//! `cargo bench --bench speed -- FOLDER [horde] [route] [screen] [batch]`, where the folder holds Moving AI
//! `.map` files, `den520d.map` among them, and their `.map.scen` files.

mod horde;
mod route;
mod screen;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let Some((folder, parts)) = arguments.split_first() else {
        println!("usage: cargo bench --bench speed -- FOLDER [horde] [route] [screen] [batch]");
        return Ok(());
    };
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    if is_wanted("horde") {
        horde::compare(&Path::new(folder).join("den520d.map"))?;
    }
    if is_wanted("route") {
        route::compare(Path::new(folder))?;
    }
    if is_wanted("screen") {
        screen::measure()?;
    }
    if is_wanted("batch") {
        batch()?;
    }
    Ok(())
}

fn skyholm() -> Command {
    Command::new(env!("CARGO_BIN_EXE_skyholm"))
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn batch() -> Result<()> {
    let on = |threads: &str| {
        let began = Instant::now();
        let flags = ["auto", "--seeds", "0..100", "--json"];
        output_of(skyholm().args(flags).env("RAYON_NUM_THREADS", threads))
            .map(|summary| (summary, began.elapsed().as_secs_f64()))
    };
    let ((alone, one), (shared, two)) = (on("1")?, on("2")?);
    if alone != shared {
        return Err("two threads gave other results than one".into());
    }
    println!("100 runs: {one:.1} s on one core, {two:.1} s on two: {:.2} times as fast", one / two);
    Ok(())
}
