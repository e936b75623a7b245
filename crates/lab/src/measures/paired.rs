//! Paired differences with confidence intervals. Each pair is one seed, so what the two runs owe to
//! their map cancels out.

use distrs::{Normal, StudentsT};

/// The confidence of an interval.
const CONFIDENCE: f64 = 0.95;
/// A comparison has some fifty measures, so chance alone puts two or three outside their intervals.
/// It seldom puts any outside this one.
const STRICT_CONFIDENCE: f64 = 0.999;

/// One run's part in a ratio.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fraction {
    pub over: f64,
    pub under: f64,
}

impl Fraction {
    pub fn value(self) -> Option<f64> {
        (self.under > 0.0).then(|| self.over / self.under)
    }

    fn plus(self, times: f64, other: Self) -> Self {
        Self { over: self.over + times * other.over, under: self.under + times * other.under }
    }
}

/// The baseline's run of one seed, and the variant's.
pub type Pair = (Fraction, Fraction);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub baseline: f64,
    pub value: f64,
    /// The ends of the 95% interval of the difference, if there are seeds enough for one.
    pub interval: Option<(f64, f64)>,
    pub verdict: Verdict,
}

skyholm_core::words! {
    pub enum Verdict {
        /// Alike on every seed.
        Same,
        /// The interval holds zero.
        Noise,
        /// It does not, but among many measures that happens by chance.
        Likely,
        /// Even the 99.9% interval does not.
        Clear,
    }
}

impl Difference {
    pub fn amount(&self) -> f64 {
        self.value - self.baseline
    }

    fn new((baseline, value): (f64, f64), interval_at: impl Fn(f64) -> Option<(f64, f64)>) -> Self {
        let interval = interval_at(CONFIDENCE);
        let excludes_zero = |(low, high): (f64, f64)| low > 0.0 || high < 0.0;
        let verdict = if interval == Some((0.0, 0.0)) {
            Verdict::Same
        } else if interval_at(STRICT_CONFIDENCE).is_some_and(excludes_zero) {
            Verdict::Clear
        } else if interval.is_some_and(excludes_zero) {
            Verdict::Likely
        } else {
            Verdict::Noise
        };
        Self { baseline, value, interval, verdict }
    }
}

/// For a ratio of sums, such as damage over minutes: Student's t, with a jackknife standard error.
pub fn of_ratios(pairs: &[Pair]) -> Option<Difference> {
    let (baseline, variant) = totals(pairs);
    let values = (baseline.value()?, variant.value()?);
    if pairs.iter().all(|(a, b)| a == b) {
        return Some(Difference::new(values, |_| Some((0.0, 0.0))));
    }
    let without =
        |&(a, b): &Pair| Some(variant.plus(-1.0, b).value()? - baseline.plus(-1.0, a).value()?);
    let estimates: Option<Vec<f64>> = pairs.iter().map(without).collect();
    let (difference, n) = (values.1 - values.0, pairs.len() as f64);
    let error = estimates.map(|estimates| {
        let mean = estimates.iter().sum::<f64>() / n;
        let squares: f64 = estimates.iter().map(|estimate| (estimate - mean).powi(2)).sum();
        (squares * (n - 1.0) / n).sqrt()
    });
    Some(Difference::new(values, |confidence| {
        let margin = error? * StudentsT::ppf(f64::midpoint(1.0, confidence), n - 1.0);
        Some((difference - margin, difference + margin))
    }))
}

/// For runs that are each 0 or 1, where only a few seeds may differ: Bonett and Price's interval,
/// which adds one seed that went each way.
pub fn of_proportions(pairs: &[Pair]) -> Option<Difference> {
    let (baseline, variant) = totals(pairs);
    let n = pairs.len() as f64 + 2.0;
    let share = |count: usize| (count as f64 + 1.0) / n;
    let gained = share(pairs.iter().filter(|(a, b)| b.over > a.over).count());
    let lost = share(pairs.iter().filter(|(a, b)| b.over < a.over).count());
    let (centre, error) = (gained - lost, ((gained + lost - (gained - lost).powi(2)) / n).sqrt());
    Some(Difference::new((baseline.value()?, variant.value()?), |confidence| {
        let margin = error * Normal::ppf(f64::midpoint(1.0, confidence), 0.0, 1.0);
        Some(((centre - margin).max(-1.0), (centre + margin).min(1.0)))
    }))
}

fn totals(pairs: &[Pair]) -> Pair {
    pairs
        .iter()
        .fold(Pair::default(), |sum, pair| (sum.0.plus(1.0, pair.0), sum.1.plus(1.0, pair.1)))
}
