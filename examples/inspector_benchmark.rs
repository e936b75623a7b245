//! Times the inspector on a trace, through a pseudo-terminal, as a person would meet it.
//!
//!     cargo run --example inspector_benchmark -- target/release/skyholm TRACE
//!
//! It exits 1 if the first screen or a seek is too slow. Peak memory is read from `/proc`, where
//! there is one.

use std::error::Error;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const COLUMNS: NonZeroU16 = NonZeroU16::new(160).unwrap();
const ROWS: NonZeroU16 = NonZeroU16::new(48).unwrap();
const SEEKS: u64 = 200;
const FIRST_SCREEN: Duration = Duration::from_secs(2);
const SEEK: Duration = Duration::from_millis(50);

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Screen {
    keyboard: Box<dyn Write + Send>,
    output: Box<dyn Read + Send>,
    parser: vt100::Parser,
}

impl Screen {
    /// Types the keys, and waits until a row of the screen is as wanted. Returns that row.
    fn press(&mut self, keys: &str, row: u16, is_wanted: impl Fn(&str) -> bool) -> Outcome<String> {
        self.keyboard.write_all(keys.as_bytes())?;
        let mut bytes = [0; 1 << 14];
        loop {
            let text =
                self.parser.screen().rows(0, COLUMNS.get()).nth(row.into()).unwrap_or_default();
            if is_wanted(&text) {
                return Ok(text);
            }
            match self.output.read(&mut bytes) {
                Ok(count @ 1..) => self.parser.process(&bytes[..count]),
                _ => return Err(self.parser.screen().contents().trim().into()),
            }
        }
    }

    /// From the key to a whole new screen, whose last row is drawn last.
    fn seek(&mut self, tick: u64) -> Outcome<Duration> {
        let footer = ROWS.get() - 1;
        self.press(&format!("g{tick}"), footer, |row| row.contains(&format!("go {tick}")))?;
        let began = Instant::now();
        self.press("\r", footer, |row| row.contains("leave"))?;
        let took = began.elapsed();
        self.press("", 0, |header| header.contains(&format!(" {tick}/")))?;
        Ok(took)
    }
}

fn main() -> Outcome<ExitCode> {
    let [_, binary, trace] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: inspector_benchmark BINARY TRACE".into());
    };
    let saves = tempfile::TempDir::new()?;
    let pty = native_pty_system().openpty(PtySize {
        rows: ROWS.get(),
        cols: COLUMNS.get(),
        ..PtySize::default()
    })?;
    let mut command = CommandBuilder::new(std::path::absolute(binary)?);
    command.arg("inspect");
    command.arg(std::path::absolute(trace)?);
    command.env("SKYHOLM_SAVE_DIR", saves.path());
    command.env("TERM", "xterm-256color");
    let (keyboard, output) = (pty.master.take_writer()?, pty.master.try_clone_reader()?);
    let mut screen = Screen { keyboard, output, parser: vt100::Parser::new(ROWS, COLUMNS, 0) };

    let began = Instant::now();
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);
    screen.press("", ROWS.get() - 1, |row| row.contains("leave"))?;
    let first_screen = began.elapsed();
    screen.press("", 0, |header| !header.contains("loading"))?;
    let loaded = began.elapsed();

    let header = screen
        .press("g", ROWS.get() - 1, |row| row.contains(":go"))
        .and_then(|_| screen.press("\r", 0, |_| true))?;
    let last =
        header.rsplit('/').next().and_then(|rest| rest.split(' ').next()).unwrap_or_default();
    let ticks = last.parse::<u64>()? + 1;
    // A large prime stride scatters the seeks over the run, and over the keyframes.
    let mut round = || -> Outcome<Vec<Duration>> {
        (1..=SEEKS).map(|seek| screen.seek(seek * 104_729 % ticks)).collect()
    };
    let rounds = [round()?, round()?, round()?];
    let slowest_of_all = rounds.iter().flatten().max().copied().unwrap_or_default();
    // The middle one of three leaves out a stall of the machine, but no slow tick of the trace.
    let middle_of = |seek: usize| {
        let mut times = rounds.each_ref().map(|round| round[seek]);
        times.sort();
        times[1]
    };
    let mut seeks: Vec<_> = (0..rounds[0].len()).map(middle_of).collect();
    seeks.sort();
    let (median, slowest) = (seeks[seeks.len() / 2], seeks[seeks.len() - 1]);
    let megabytes = child.process_id().and_then(peak_megabytes);
    child.kill()?;
    child.wait()?;

    println!("{ticks} ticks: first screen {first_screen:.2?}, loaded {loaded:.2?}");
    println!("{SEEKS} seeks: median {median:.1?}, slowest {slowest:.1?}");
    println!("slowest in any one round: {slowest_of_all:.1?}");
    println!(
        "peak memory: {}",
        megabytes.map_or("unknown".to_owned(), |size| format!("{size} MB"))
    );
    let is_within = first_screen < FIRST_SCREEN && slowest < SEEK;
    Ok(if is_within { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000)
}
