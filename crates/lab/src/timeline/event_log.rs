//! Every event line of a run, as text and packed, so that even a long run of a horde stays small.

use std::fmt::Write as _;
use std::io::{Read, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use skyholm_core::Tick;

/// Small enough to unpack for every picture.
const PAGE_BYTES: usize = 64 << 10;

/// A line is its tick, a space, and its JSON. No tick is split between pages.
#[derive(Clone, Default)]
pub struct EventLog {
    /// Each with its last tick.
    pages: Vec<(Tick, Arc<[u8]>)>,
    open: String,
}

impl EventLog {
    pub fn write<'a>(&mut self, tick: Tick, lines: impl IntoIterator<Item = &'a str>) {
        for line in lines {
            let _ = writeln!(self.open, "{} {line}", tick.0);
        }
        if self.open.len() >= PAGE_BYTES {
            let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
            if let Ok(page) = packer.write_all(self.open.as_bytes()).and_then(|()| packer.finish())
            {
                self.pages.push((tick, page.into()));
                self.open.clear();
            }
        }
    }

    /// In order, unpacking only as far as it is read.
    pub fn lines(
        &self,
        ticks: RangeInclusive<Tick>,
    ) -> impl DoubleEndedIterator<Item = (Tick, String)> {
        let page_of = |tick: &Tick| self.pages.partition_point(|(last, _)| last < tick);
        (page_of(ticks.start())..=page_of(ticks.end())).flat_map(move |page| {
            let text = self.page(page);
            let wanted = text.lines().filter_map(split).filter(|(tick, _)| ticks.contains(tick));
            wanted.map(|(tick, line)| (tick, line.to_owned())).collect::<Vec<_>>()
        })
    }

    /// Keeps the ticks before `end`.
    pub fn truncate(&mut self, end: Tick) {
        let page = self.pages.partition_point(|(last, _)| *last < end);
        let text = self.page(page);
        let is_kept = |line: &&str| split(line).is_some_and(|(tick, _)| tick < end);
        self.open = text.split_inclusive('\n').filter(is_kept).collect();
        self.pages.truncate(page);
    }

    /// Drops the pages that end before `tick`.
    pub fn forget_before(&mut self, tick: Tick) {
        self.pages.drain(..self.pages.partition_point(|(last, _)| *last < tick));
    }

    fn page(&self, number: usize) -> String {
        let Some((_, packed)) = self.pages.get(number) else { return self.open.clone() };
        let mut text = String::with_capacity(2 * PAGE_BYTES);
        DeflateDecoder::new(&packed[..]).read_to_string(&mut text).expect("it was packed here");
        text
    }
}

fn split(line: &str) -> Option<(Tick, &str)> {
    let (tick, text) = line.split_once(' ')?;
    Some((Tick(tick.parse().ok()?), text))
}
