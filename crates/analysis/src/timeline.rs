//! Whether periods follow each other in time, and how far apart they lie.

/// The years of each period's documents, in order. Empty unless the periods follow each other.
#[derive(Clone, Debug, Default)]
pub struct Timeline(Vec<Vec<f64>>);

impl Timeline {
    /// Periods follow each other if most documents of each are dated, and its upper quartile comes
    /// before the next one's lower. Groups such as parties do not.
    pub fn new(years_by_period: Vec<Vec<Option<f64>>>) -> Self {
        let dated = |years: Vec<Option<f64>>| {
            let mut known: Vec<f64> = years.iter().copied().flatten().collect();
            known.sort_by(f64::total_cmp);
            (2 * known.len() > years.len()).then_some(known)
        };
        let periods: Option<Vec<_>> = years_by_period.into_iter().map(dated).collect();
        let follows =
            |[old, new]: &[Vec<f64>; 2]| old[(old.len() - 1) * 3 / 4] < new[new.len() / 4];
        Self(
            periods
                .filter(|periods| periods.array_windows().all(follows))
                .unwrap_or_default(),
        )
    }

    pub fn is_dated(&self) -> bool {
        !self.0.is_empty()
    }

    /// The mean year of a period's documents.
    pub fn middle(&self, period: usize) -> Option<f64> {
        crate::stats::mean(self.0.get(period)?.iter().copied())
    }

    pub(crate) fn years(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flatten().copied()
    }

    /// The mean time between a document of one period and a document of another, or of the same.
    pub(crate) fn lag(&self, first: usize, second: usize) -> f64 {
        if first != second {
            return self
                .middle(first)
                .zip(self.middle(second))
                .map_or(0.0, |(a, b)| (a - b).abs());
        }
        // Gini's mean difference.
        let (years, count) = (&self.0[first], self.0[first].len() as f64);
        let terms = years
            .iter()
            .enumerate()
            .map(|(rank, year)| (2.0 * rank as f64 + 1.0 - count) * year);
        2.0 * terms.sum::<f64>() / (count * count)
    }

    /// To whole years, unless the texts span so few that months matter.
    pub(crate) fn rounded(&self, [year, low, high]: [f64; 3]) -> [f64; 3] {
        let [first, last] =
            [f64::min, f64::max].map(|pick| self.years().reduce(pick).unwrap_or(year));
        let steps = if last - first < 10.0 { 100.0 } else { 1.0 };
        [year, low, high].map(|year| (year.clamp(first, last) * steps).floor() / steps)
    }
}
