//! Feeds the events of a trace or a timeline to the detectors of `skyholm-report`.

use std::ops::RangeInclusive;
use std::path::Path;

use skyholm_content::InputError;
use skyholm_core::{Tick, Ticks};
use skyholm_formats::TraceReader;
use skyholm_protocol::event::EventKind;
use skyholm_report::{Analyser, Clip, Finding, Report};

use super::Timeline;
use super::salvage::{self, Salvaged};
use super::why::{Records, describe_selection};

pub struct TraceReport {
    pub report: Report,
    /// Of the last line that was read.
    pub last: Tick,
    /// The first line that was passed over as unreadable, and where the trace breaks off.
    pub flaws: Vec<InputError>,
}

/// Reads a trace once, a line at a time, and fills `clip` on the way.
pub fn report(
    path: &Path,
    ticks: RangeInclusive<Tick>,
    mut clip: Option<&mut Clip>,
) -> Result<TraceReport, InputError> {
    let mut trace = TraceReader::open_any_format(path)?;
    let mut analyser = Analyser::starting_at(*ticks.start());
    let (mut records, mut unreadable, mut last) = (Records::new(), None, Tick(0));
    let cut = loop {
        let line = match trace.next_line() {
            Ok(Some(line)) => line,
            Ok(None) => break None,
            // A bad line with good ones after it is damage, and no cut.
            Err(error) if matches!(trace.next_line(), Ok(Some(_))) => return Err(error),
            Err(error) => break Some(error),
        };
        last = line.tick;
        if line.tick > *ticks.end() {
            break None;
        }
        let salvaged = match trace.event(&line) {
            Ok(event) => event.map(|event| Salvaged { event, foreign: None }),
            Err(error) => salvage::read(&line.text).or_else(|| {
                unreadable.get_or_insert(error);
                None
            }),
        };
        if let Some(salvaged) = salvaged {
            analyser.note(&salvaged.event);
            if let Some(clip) = &mut clip {
                film(clip, &salvaged, &mut records);
            }
        }
    };
    let flaws = unreadable.into_iter().chain(cut).collect();
    Ok(TraceReport { report: analyser.report(last.min(*ticks.end())), last, flaws })
}

fn film(clip: &mut Clip, Salvaged { event, foreign }: &Salvaged, records: &mut Records) {
    clip.note(event);
    match event.kind {
        EventKind::Evidence { id, of, evidence, .. } => _ = records.insert((id, of), evidence),
        EventKind::Select { id, ref selection } if selection.is_switch() => {
            let why = describe_selection(id, event.tick, selection, foreign.as_deref(), records);
            clip.explain(id, event.tick, why);
        }
        _ => {}
    }
}

/// The findings of a timeline, gathered a stretch at a time so that no key has long to wait.
#[derive(Default)]
pub struct Review {
    analyser: Analyser,
    /// The first tick that has not been read.
    next: Tick,
    /// Worst first.
    pub findings: Vec<Finding>,
}

impl Review {
    const STRETCH: Ticks = Ticks(50);

    pub fn has_covered(&self, timeline: &Timeline) -> bool {
        self.next >= timeline.end()
    }

    pub fn work(&mut self, timeline: &Timeline) {
        let first = self.next.max(timeline.first());
        let last = (first + Self::STRETCH).min(timeline.last());
        for salvaged in timeline.lines(first..=last).filter_map(|(_, line)| salvage::read(&line)) {
            self.analyser.note(&salvaged.event);
        }
        self.next = last + Ticks::ONE;
        if self.has_covered(timeline) {
            self.findings = self.analyser.report(self.next).findings;
        }
    }
}
