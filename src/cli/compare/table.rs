//! One variant against the baseline, as a table and in words.

use skyholm_lab::measures::{Difference, Measure, Subject, Verdict};

use super::Comparison;

const WIDTH: usize = 80;

pub fn draw(Comparison { name, measures }: &Comparison, seeds: usize) -> Vec<String> {
    let plural = if seeds == 1 { "" } else { "s" };
    let mut lines = vec![
        format!("{name}, against the baseline, on {seeds} seed{plural}"),
        row(["", "baseline", "value", "change", "95% interval", ""]),
    ];
    let mut heading = None;
    for (measure, difference) in measures {
        let is_first = heading.replace(measure.rate) != Some(measure.rate);
        let label = if measure.subject == Subject::Whole {
            measure.to_string()
        } else {
            lines.extend(is_first.then(|| measure.rate.word().to_owned()));
            format!("  {}", &measure.subject.to_string()[1..])
        };
        let Difference { baseline, value, interval, verdict } = *difference;
        let places = places_for(baseline.max(value));
        let interval = interval.map(|(low, high)| format!("{low:+.places$} to {high:+.places$}"));
        lines.push(row([
            &label,
            &format!("{baseline:.places$}"),
            &format!("{value:.places$}"),
            &format!("{:+.places$}", difference.amount()),
            interval.as_deref().unwrap_or("too few seeds"),
            verdict.word(),
        ]));
    }
    lines.push(String::new());
    for sentence in in_words(measures) {
        lines.extend(textwrap::wrap(&sentence, WIDTH).into_iter().map(String::from));
    }
    lines.push(String::new());
    lines
}

/// For when there is nothing to compare it with.
pub fn draw_baseline(measures: &[(Measure, Difference)], seeds: usize) -> Vec<String> {
    let line = |(measure, Difference { baseline, .. }): &(Measure, Difference)| {
        format!("{:<44} {baseline:>8.*}", measure.to_string(), places_for(*baseline))
    };
    let heading = format!("The baseline, on {seeds} seed{}", if seeds == 1 { "" } else { "s" });
    std::iter::once(heading).chain(measures.iter().map(line)).collect()
}

fn row([name, baseline, value, change, interval, verdict]: [&str; 6]) -> String {
    let row = format!("{name:<24} {baseline:>8} {value:>8} {change:>8} {interval:>19}  {verdict}");
    row.trim_end().to_owned()
}

/// Decimal places for three figures or so.
pub fn places_for(size: f64) -> usize {
    [100.0, 10.0, 1.0].iter().filter(|least| size < **least).count()
}

fn in_words(measures: &[(Measure, Difference)]) -> Vec<String> {
    let with = |verdict| {
        let measures = measures.iter().filter(|(_, difference)| difference.verdict == verdict);
        let moves = measures.map(|(measure, difference)| {
            format!("{measure} {}", if difference.amount() > 0.0 { "rose" } else { "fell" })
        });
        moves.collect::<Vec<_>>()
    };
    let (clear, likely) = (with(Verdict::Clear), with(Verdict::Likely));
    if measures.is_empty() {
        return vec!["These runs have nothing to take those measures of.".to_owned()];
    }
    if with(Verdict::Same).len() == measures.len() {
        return vec!["It changed none of these, on any seed.".to_owned()];
    }
    let mut sentences = Vec::new();
    if !clear.is_empty() {
        sentences.push(format!("Clear: {}.", clear.join(", ")));
    }
    if !likely.is_empty() {
        let warning = "One measure in twenty does that by chance, so try these on fresh seeds.";
        sentences.push(format!("Likely: {}. {warning}", likely.join(", ")));
    }
    if !with(Verdict::Noise).is_empty() {
        let which = if sentences.is_empty() { "Every" } else { "Every other" };
        sentences
            .push(format!("{which} difference is noise: these seeds cannot tell it from none."));
    }
    sentences
}
