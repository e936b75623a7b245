//! Films the real game in a pseudo-terminal, and writes the README's animated picture.
//!
//!     cargo build && cargo run --example capture -- target/debug/skyholm docs/screen.svg

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write as _;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const COLUMNS: NonZeroU16 = NonZeroU16::new(100).unwrap();
const ROWS: NonZeroU16 = NonZeroU16::new(28).unwrap();
/// Of one character, in pixels.
const WIDTH: u16 = 9;
const HEIGHT: u16 = 18;
const FRAME_SECONDS: f64 = 0.45;
const FRAMES: usize = 44;
/// A screen is whole once nothing more has come for this long.
const SETTLED: Duration = Duration::from_millis(200);

const GAME: &str = "--seed 7 --players 0 --bots 2 --animation off --colours full --glyphs unicode";

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Camera {
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Camera {
    fn press(&mut self, keys: &str) -> Outcome<()> {
        self.keyboard.write_all(keys.as_bytes())?;
        let mut bytes = self.output.recv_timeout(SETTLED * 50)?;
        while let Ok(more) = self.output.recv_timeout(SETTLED) {
            bytes.extend(more);
        }
        self.parser.process(&bytes);
        Ok(())
    }

    fn shows(&self, text: &str) -> bool {
        self.parser.screen().contents().contains(text)
    }
}

fn main() -> Outcome<()> {
    let [_, binary, picture] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: capture BINARY PICTURE".into());
    };
    let saves = tempfile::TempDir::new()?;
    let pty = native_pty_system().openpty(PtySize {
        rows: ROWS.get(),
        cols: COLUMNS.get(),
        ..PtySize::default()
    })?;
    let mut command = CommandBuilder::new(std::path::absolute(binary)?);
    command.args(GAME.split(' '));
    command.env("SKYHOLM_SAVE_DIR", saves.path());
    let mut child = pty.slave.spawn_command(command)?;
    let (mut reader, (sender, output)) = (pty.master.try_clone_reader()?, mpsc::channel());
    std::thread::spawn(move || {
        let mut bytes = [0; 1 << 14];
        while let Ok(count @ 1..) = reader.read(&mut bytes) {
            sender.send(bytes[..count].to_vec()).ok();
        }
    });
    let mut camera = Camera {
        keyboard: pty.master.take_writer()?,
        output,
        parser: vt100::Parser::new(ROWS, COLUMNS, 0),
    };

    // Bots play. The first key pauses them, and each `.` then plays a beat.
    camera.parser.process(&camera.output.recv()?);
    camera.press("x")?;
    while !camera.shows("aiming at") {
        camera.press(".")?;
    }
    let mut frames = Vec::new();
    for frame in 0..FRAMES {
        camera.press(if frame == FRAMES / 2 { "D" } else { "." })?;
        frames.push((0..ROWS.get()).map(|row| row_of(camera.parser.screen(), row)).collect());
    }
    child.kill()?;
    child.wait()?;
    Ok(std::fs::write(picture, film(&frames)?)?)
}

/// Runs of one colour, as rectangles and then as text.
fn row_of(screen: &vt100::Screen, row: u16) -> String {
    let hex = |colour| match colour {
        vt100::Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "#888".to_owned(),
    };
    let cells = (0..COLUMNS.get()).filter_map(|column| {
        let cell = screen.cell(row, column)?;
        let (ink, paper) = (hex(cell.fgcolor()), hex(cell.bgcolor()));
        let (ink, paper) = if cell.inverse() { (paper, ink) } else { (ink, paper) };
        Some((column * WIDTH, cell.contents().trim().to_owned(), ink, paper))
    });
    let (mut cells, mut parts): (Vec<_>, _) = (cells.collect(), Vec::new());
    for run in cells.chunk_by(|a, b| a.3 == b.3) {
        let (x, width, paper) = (run[0].0, run.len() as u16 * WIDTH, &run[0].3);
        parts.push(format!(r#"<path d="M{x} 0h{width}v{HEIGHT}H{x}" fill="{paper}"/>"#));
    }
    cells.retain(|cell| !cell.1.is_empty());
    cells.sort_by(|a, b| a.2.cmp(&b.2));
    for run in cells.chunk_by(|a, b| a.2 == b.2) {
        let places: Vec<_> = run.iter().map(|cell| cell.0.to_string()).collect();
        let text: String =
            run.iter().map(|cell| cell.1.replace('&', "&amp;").replace('<', "&lt;")).collect();
        parts.push(format!(
            r#"<text x="{}" y="14" fill="{}">{text}</text>"#,
            places.join(" "),
            run[0].2
        ));
    }
    parts.concat()
}

/// The frames stand in a column, which is pulled past in steps. A row that recurs is drawn once.
fn film(frames: &[Vec<String>]) -> Outcome<String> {
    let (width, height) = (COLUMNS.get() * WIDTH, usize::from(ROWS.get() * HEIGHT));
    let (mut known, mut rows, mut uses) = (BTreeMap::new(), String::new(), String::new());
    for (place, row) in frames.iter().flatten().enumerate() {
        let next = known.len();
        let id = *known.entry(row).or_insert(next);
        if id == next {
            writeln!(rows, r#"<g id="r{id}">{row}</g>"#)?;
        }
        write!(uses, r##"<use href="#r{id}" y="{}"/>"##, place * usize::from(HEIGHT))?;
    }
    let (count, seconds, length) =
        (frames.len(), frames.len() as f64 * FRAME_SECONDS, frames.len() * height);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" shape-rendering=\"crispEdges\">\n\
         <style>text{{font:15px 'DejaVu Sans Mono',Menlo,Consolas,monospace}}\
         #film{{animation:run {seconds:.1}s steps({count}) infinite}}@keyframes run{{to{{transform:translateY(-{length}px)}}}}</style>\n\
         <defs>\n{rows}</defs>\n<g id=\"film\">{uses}</g>\n</svg>\n"
    ))
}
