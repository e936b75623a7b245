//! A sweep of one value, drawn as each step's interval beside a line at no change.

use skyholm_lab::measures::{Difference, Measure, Verdict};

use super::Comparison;
use super::table::places_for;

const CHARTS: usize = 4;
const AXIS: usize = 45;

/// Nothing, unless the variants give several numbers to one path.
pub fn draw_sweep(comparisons: &[Comparison]) -> Vec<String> {
    let Some((path, steps)) = sweep_of(comparisons) else { return Vec::new() };
    let mut lines = Vec::new();
    for measure in most_telling(comparisons) {
        let points =
            steps.iter().filter_map(|(step, one)| Some((*step, difference_in(one, measure)?)));
        let points: Vec<_> = points.collect();
        let Some((_, Difference { baseline, .. })) = points.first() else { continue };
        let places = places_for(*baseline);
        lines.push(format!("{measure} by {path}; | is the baseline, {baseline:.places$}"));
        let spans = points.iter().map(|(_, difference)| span(difference));
        let axis =
            spans.fold((0.0_f64, 0.0_f64), |axis, span| (axis.0.min(span.0), axis.1.max(span.1)));
        for (step, difference) in points {
            let (value, verdict) = (difference.value, difference.verdict.word());
            lines.push(format!(
                "{step:>10} {value:>10.places$}  {}  {verdict}",
                bar(difference, axis)
            ));
        }
        lines.push(String::new());
    }
    lines
}

type Step<'a> = (f64, &'a Comparison<'a>);

/// The path, and its steps in rising order.
fn sweep_of<'a>(comparisons: &'a [Comparison]) -> Option<(&'a str, Vec<Step<'a>>)> {
    let sweep = |first: &'a Comparison| {
        let (path, _) = first.name.rsplit_once('=')?;
        let step = |one: &'a Comparison| {
            Some((one.name.strip_prefix(path)?.strip_prefix('=')?.trim().parse().ok()?, one))
        };
        let steps: Vec<Step> = comparisons.iter().filter_map(step).collect();
        (steps.len() > 1).then_some((path, steps))
    };
    let (path, mut steps) = comparisons.iter().find_map(sweep)?;
    steps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    Some((path, steps))
}

/// The first measure, and then those that some step moved most surely.
fn most_telling<'a>(comparisons: &'a [Comparison]) -> Vec<&'a Measure> {
    let all = || comparisons.iter().flat_map(|one| &one.measures);
    let surest = [Verdict::Clear, Verdict::Likely, Verdict::Noise]
        .into_iter()
        .flat_map(|verdict| all().filter(move |(_, difference)| difference.verdict == verdict));
    let mut chosen = Vec::new();
    for (measure, _) in all().take(1).chain(surest) {
        if chosen.len() < CHARTS && !chosen.contains(&measure) {
            chosen.push(measure);
        }
    }
    chosen
}

fn difference_in<'a>(comparison: &'a Comparison, wanted: &Measure) -> Option<&'a Difference> {
    let entry = comparison.measures.iter().find(|(measure, _)| measure == wanted);
    entry.map(|(_, difference)| difference)
}

fn span(difference: &Difference) -> (f64, f64) {
    difference.interval.unwrap_or((difference.amount(), difference.amount()))
}

fn bar(difference: &Difference, (least, most): (f64, f64)) -> String {
    let column = |amount: f64| {
        let share = if most > least { (amount - least) / (most - least) } else { 0.5 };
        (share.clamp(0.0, 1.0) * (AXIS - 1) as f64).round() as usize
    };
    let (low, high) = span(difference);
    let glyph = |at| match at {
        _ if at == column(difference.amount()) => 'o',
        _ if at == column(0.0) => '|',
        _ if (column(low)..=column(high)).contains(&at) => '-',
        _ => ' ',
    };
    (0..AXIS).map(glyph).collect()
}
