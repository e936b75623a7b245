//! What `skyholm report` would find in the run, and the jumps to each.

use skyholm_lab::Review;
use skyholm_report::Finding;

use super::action::{Action, Answer};
use super::menu::Entry;
use super::state::Inspector;
use super::transport::Transport;

/// The run is only read for findings once they have been asked for.
#[derive(Default)]
pub struct Findings {
    review: Option<Review>,
    /// The rank of the one that was last jumped to, from 0.
    visited: Option<usize>,
}

impl Transport {
    pub fn ask_for_findings(&mut self) {
        self.findings.review.get_or_insert_default();
    }

    pub fn has_findings_to_gather(&self) -> bool {
        self.findings.review.as_ref().is_some_and(|review| !review.has_covered(self.timeline()))
    }

    /// It waits for the whole run, since a finding's rank depends on the others.
    pub fn gather_findings(&mut self) {
        if self.recording.is_loaded()
            && self.has_findings_to_gather()
            && let Some(review) = &mut self.findings.review
        {
            review.work(&self.recording.timeline);
        }
    }

    /// Worst first. The refusal says why there is none.
    fn ranked_findings(&self) -> Result<&[Finding], &'static str> {
        let is_ready = self.recording.is_loaded() && !self.has_findings_to_gather();
        match self.findings.review.as_ref().filter(|_| is_ready) {
            None => Err("The run is still being read for findings."),
            Some(review) if review.findings.is_empty() => Err("Nothing was found in this run."),
            Some(review) => Ok(&review.findings),
        }
    }
}

pub fn entries(transport: &Transport) -> Vec<Entry> {
    let entry = |(rank, finding): (usize, &Finding)| Entry {
        label: format!("{} {}", finding.kind, finding.from),
        about: finding.text.clone(),
        action: Action::Finding(rank),
    };
    match transport.ranked_findings() {
        Ok(findings) => findings.iter().enumerate().map(entry).collect(),
        Err(why) => {
            vec![Entry { label: String::new(), about: why.to_owned(), action: Action::Finding(0) }]
        }
    }
}

pub fn go_to(inspector: &mut Inspector, rank: usize) -> Answer {
    let transport = &mut inspector.transport;
    let findings = transport.ranked_findings()?;
    let (rank, count) = (rank % findings.len(), findings.len());
    let Finding { kind, id, enemy, from, to, text, .. } = findings[rank].clone();
    transport.findings.visited = Some(rank);
    transport.jump(from, Some(enemy));
    inspector.player = id.player().unwrap_or(inspector.player);
    inspector.notify(format!("{}/{count} {kind}, until tick {}: {text}", rank + 1, to.0));
    Ok(())
}

/// The rank after the one last jumped to. `None` until findings have been asked for.
pub fn next(transport: &Transport) -> Option<usize> {
    transport
        .findings
        .review
        .as_ref()
        .map(|_| transport.findings.visited.map_or(0, |rank| rank + 1))
}
