//! `skyholm report`

use std::path::Path;

use skyholm_content::InputError;
use skyholm_core::{Tick, text_of};
use skyholm_lab::TraceReport;
use skyholm_report::{Clip, Finding, Page, Report};

use super::args::ReportArgs;
use super::console::Console;
use super::files;
use super::status::{Error, Status};
use crate::cli::files::Output;

const MOST_LISTED: usize = 30;

pub fn report(args: &ReportArgs) -> Result<Status, Error> {
    let (from, to) = (args.from.unwrap_or_default(), args.to.unwrap_or(Tick::NEVER));
    if from > to {
        return Err(Error::Usage(format!("--from, {from}, is later than --to, {to}")));
    }
    args.html
        .as_ref()
        .map(|page| files::check_output(page, Output::Page, [&*args.trace]))
        .transpose()?;
    let mut clip = args.html.as_ref().map(|_| Clip::starting_at(from));
    let TraceReport { report, last, flaws } =
        skyholm_lab::report(&args.trace, from..=to, clip.as_mut())?;
    for flaw in flaws {
        Console::Error.line(format!("notice: {flaw}"))?;
    }
    if from > last {
        Console::Error.line(format!(
            "notice: {} ends at {last}, before --from; a tick is written as in 120t",
            args.trace.display()
        ))?;
    }
    if let Some((path, clip)) = args.html.as_deref().zip(clip.as_ref()) {
        write_page(path, args, &report, clip)?;
    }
    if args.json {
        Console::Output.line(String::from_utf8_lossy(&text_of(&report)))?;
    } else {
        for line in args.note.iter().cloned().chain(lines(&report)) {
            Console::Output.line(line)?;
        }
    }
    Ok(Status::Done)
}

fn write_page(path: &Path, args: &ReportArgs, report: &Report, clip: &Clip) -> Result<(), Error> {
    // The page is for others, who need not learn the folders of this machine.
    let title = &args.trace.file_name().unwrap_or_default().to_string_lossy();
    let page = Page { title, note: args.note.as_deref(), report, clip };
    Ok(std::fs::write(path, page.html()).map_err(|error| InputError::unwritable(path, &error))?)
}

fn lines(report: &Report) -> Vec<String> {
    let counts: Vec<_> =
        report.counts().iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    let counts = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
    let table = report.summary.table().into_iter().chain([("findings".to_owned(), counts)]);
    let mut lines: Vec<_> = table.map(|(label, figures)| format!("{label:<10}{figures}")).collect();
    for (rank, Finding { kind, from, to, text, .. }) in (1..=MOST_LISTED).zip(&report.findings) {
        lines.push(format!("{rank:>3}. {kind}, ticks {} to {}: {text}", from.0, to.0));
    }
    if let more @ 1.. = report.findings.len().saturating_sub(MOST_LISTED) {
        lines.push(format!("     and {more} more, which --json lists"));
    }
    lines
}
