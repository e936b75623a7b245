//! The play screen in a pseudo-terminal: how soon it shows, answers and goes to sleep.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{Result, output_of, skyholm};

const SIZE: (u16, u16) = (160, 48);
/// A frame is whole once nothing more has come for this long.
const QUIET: Duration = Duration::from_millis(25);
/// Nobody types sooner than this after the first screen. The game writes its save meanwhile.
const FIRST_LOOK: Duration = Duration::from_millis(400);
const KEYS: usize = 1_000;

pub fn measure() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut starts = Vec::new();
    for seed in 0..10 {
        let flags = format!("--players 1 --bots 3 --seed {seed} --debug");
        starts.push(Screen::open(folder.path(), &flags)?.frame(Duration::from_secs(5))?);
    }
    println!(
        "first screen of a new game: at most {:.1?} of 10",
        starts.iter().max().ok_or("none")?
    );

    // Every round plays the same keys, so a key's middle time leaves out stalls of the machine.
    let rounds = [keys(folder.path())?, keys(folder.path())?, keys(folder.path())?];
    if rounds.iter().any(|round| round.len() != rounds[0].len()) {
        return Err("the rounds played different keys".into());
    }
    let middle_of = |key: usize| {
        let mut times = rounds.each_ref().map(|round| round[key]);
        times.sort();
        times[1]
    };
    print_ranks("the middle of three rounds", (0..rounds[0].len()).map(middle_of).collect());
    print_ranks("all rounds", rounds.concat());

    let mut idle = Screen::open(folder.path(), "--players 1 --bots 3 --debug")?;
    idle.frame(Duration::from_secs(5))?;
    std::thread::sleep(FIRST_LOOK);
    let before = idle.processor_time()?;
    std::thread::sleep(Duration::from_secs(5));
    println!(
        "processor time in 5 s of waiting for a key: {:?}",
        idle.processor_time()?.saturating_sub(before)
    );
    Ok(())
}

fn print_ranks(which: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    println!(
        "key to frame, {which}, of {}: median {median:.1?}, 99th percentile {high:.1?}, slowest {slowest:.1?}",
        times.len()
    );
}

fn keys(folder: &Path) -> Result<Vec<Duration>> {
    let mut answers = Vec::new();
    for seed in 0..200 {
        if answers.len() >= KEYS {
            break;
        }
        answers.extend(fight(folder, seed)?);
    }
    Ok(answers)
}

/// Takes a seat in the middle of a four-bot run, and plays until that player falls or nobody is near.
fn fight(folder: &Path, seed: u64) -> Result<Vec<Duration>> {
    let save = folder.join("fight.save");
    let flags = format!("auto --players 4 --seed {seed} --seconds {} --save", 40 + seed % 8 * 20);
    output_of(skyholm().args(flags.split(' ')).arg(&save))?;
    let mut screen = Screen::open(folder, "--load fight.save --debug --animation off")?;
    screen.frame(Duration::from_secs(5))?;
    std::thread::sleep(FIRST_LOOK);
    let mut answers = Vec::new();
    while answers.len() < 100 && screen.shows("P1's turn") && !screen.shows("No enemy in sight") {
        let fires = screen.shows(", clear shot") && !screen.shows("r reloads");
        screen.press(if fires { b"f" } else { b"." })?;
        answers.push(screen.frame(Duration::from_secs(5))?);
    }
    Ok(answers)
}

struct Screen {
    child: Box<dyn Child + Send + Sync>,
    _pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    asked: Instant,
}

impl Screen {
    fn open(folder: &Path, flags: &str) -> Result<Self> {
        let (cols, rows) = SIZE;
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() })?;
        let mut command = CommandBuilder::new(skyholm().get_program());
        command.args(flags.split(' '));
        command.cwd(folder);
        command.env("SKYHOLM_SAVE_DIR", folder);
        command.env("LC_ALL", "C.UTF-8");
        command.env("COLORTERM", "truecolor");
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader()?, mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send((Instant::now(), bytes[..count].to_vec())).ok();
            }
        });
        let side = |length| NonZeroU16::new(length).ok_or("no size");
        let (parser, keyboard) =
            (vt100::Parser::new(side(rows)?, side(cols)?, 0), pair.master.take_writer()?);
        let asked = Instant::now();
        Ok(Self {
            child: pair.slave.spawn_command(command)?,
            _pty: pair.master,
            keyboard,
            output,
            parser,
            asked,
        })
    }

    fn press(&mut self, key: &[u8]) -> Result<()> {
        self.asked = Instant::now();
        Ok(self.keyboard.write_all(key)?)
    }

    /// The time from the start, or the last key, to the last byte of what was drawn for it.
    fn frame(&mut self, at_most: Duration) -> Result<Duration> {
        loop {
            let (mut last, mut bytes) = self.output.recv_timeout(at_most)?;
            while let Ok((when, more)) = self.output.recv_timeout(QUIET) {
                last = when;
                bytes.extend(more);
            }
            self.parser.process(&bytes);
            if self.shows("Stage") {
                return Ok(last.saturating_duration_since(self.asked));
            }
        }
    }

    fn shows(&self, text: &str) -> bool {
        self.parser.screen().contents().contains(text)
    }

    /// Of all its threads. Linux only.
    fn processor_time(&self) -> Result<Duration> {
        let tasks = format!("/proc/{}/task", self.child.process_id().ok_or("no process")?);
        let mut total = Duration::ZERO;
        for task in std::fs::read_dir(tasks)? {
            let figures = std::fs::read_to_string(task?.path().join("schedstat"))?;
            total += Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?);
        }
        Ok(total)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
