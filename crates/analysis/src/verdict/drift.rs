//! How far ordinary words move with time, and what counts as clearly more.
//!
//! Background words have too few uses each to be scored. But the distance between two uses of one
//! form, regressed on the time between them, gives one rate for all of them: a linear variogram.

use rayon::prelude::*;

use super::test::Sides;
use crate::calibration::Calibration;
use crate::labels::cluster_count;
use crate::stats::mean;
use crate::timeline::Timeline;
use crate::vectors::Vectors;
use crate::word::Place;

/// No form lends more uses than this, so that a few common ones do not set the rate.
const MAX_USES: usize = 24;
/// The mean and the deviation of a prior on the excess at a typical lag: about that of a century.
/// It matters only where background words are few.
const PRIOR: f64 = 0.05;

pub struct Drift {
    /// How many background words could be measured.
    pub words: usize,
    /// By what share two uses lie further apart for each unit of lag.
    rate: f64,
    /// Between any two periods: in years, or else 1 if they differ.
    lags: Vec<Vec<f64>>,
}

/// Sums over one form's pairs of uses from different units, centred on the form's own means.
struct Moments {
    lag_by_distance: f64,
    lag_by_lag: f64,
    distance: f64,
    weight: f64,
}

impl Drift {
    /// From unit-length `vectors`, with the form and the place of each.
    pub fn of(
        vectors: &Vectors,
        forms: &[u32],
        places: &[Place],
        timeline: &Timeline,
        periods: usize,
    ) -> Self {
        // Two periods need no model of time.
        let in_years = timeline.is_dated() && periods > 2;
        let lag = |a: &Place, b: &Place| match in_years {
            true => Some((a.year? - b.year?).abs()),
            false => Some(f64::from(a.period != b.period)),
        };
        let mut by_form = vec![Vec::new(); cluster_count(forms)];
        forms
            .iter()
            .enumerate()
            .for_each(|(row, &form)| by_form[form as usize].push(row));
        let measure = |rows: Vec<usize>| {
            let count = rows.len().min(MAX_USES);
            let rows: Vec<usize> = (0..count)
                .map(|step| rows[step * rows.len() / count])
                .collect();
            let chosen = vectors.select(rows.iter().copied());
            let cosines = chosen.dots(&chosen);
            let pairs = (0..count)
                .flat_map(|a| (0..a).map(move |b| (a, b)))
                .filter_map(|(a, b)| {
                    let (first, second) = (&places[rows[a]], &places[rows[b]]);
                    Some((
                        lag(first, second).filter(|_| first.unit != second.unit)?,
                        1.0 - f64::from(cosines.row(a)[b]),
                    ))
                });
            Moments::of(&pairs.collect::<Vec<_>>(), count as f64)
        };
        let words: Vec<Moments> = by_form
            .into_par_iter()
            .filter(|rows| rows.len() > 2)
            .filter_map(measure)
            .collect();
        let between = |a: usize, b: usize| {
            if in_years {
                timeline.lag(a, b)
            } else {
                f64::from(a != b)
            }
        };
        Self {
            words: words.len(),
            rate: rate(&words, between(0, periods - 1)),
            lags: (0..periods)
                .map(|a| (0..periods).map(|b| between(a, b)).collect())
                .collect(),
        }
    }

    /// By what share two uses of an ordinary word lie further apart between these sides than within.
    pub fn excess(&self, [old, new]: &Sides) -> f64 {
        let lag = |these: &[usize], those: &[usize]| {
            let lags = these
                .iter()
                .flat_map(|&a| those.iter().map(move |&b| self.lags[a][b]));
            mean(lags).unwrap_or(0.0)
        };
        let gap = lag(old, new) - (lag(old, old) + lag(new, new)) / 2.0;
        (self.rate * gap).max(0.0)
    }

    /// The score of a word whose divergence is that excess, and that of the least new sense too.
    pub fn threshold(&self, sides: &Sides, calibration: &Calibration) -> f64 {
        let least = calibration.least_divergence() + self.excess(sides);
        least.sqrt().min(calibration.highest_threshold)
    }
}

impl Moments {
    /// A form weighs as its uses, not as their many pairs.
    fn of(pairs: &[(f64, f64)], uses: f64) -> Option<Self> {
        let lag = mean(pairs.iter().map(|pair| pair.0))?;
        let distance = mean(pairs.iter().map(|pair| pair.1))?;
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            pairs
                .iter()
                .map(|pair| term(pair.0 - lag, pair.1 - distance))
                .sum::<f64>()
                * uses
                / pairs.len() as f64
        };
        let moments = Self {
            lag_by_distance: sum(&|lag, distance| lag * distance),
            lag_by_lag: sum(&|lag, _| lag * lag),
            distance: distance * uses,
            weight: uses,
        };
        (moments.lag_by_lag > 0.0).then_some(moments)
    }
}

fn rate(words: &[Moments], longest_lag: f64) -> f64 {
    let sum = |term: &dyn Fn(&Moments) -> f64| words.iter().map(term).sum::<f64>();
    let (spread, weight) = (sum(&|word| word.lag_by_lag), sum(&|word| word.weight));
    let distance = sum(&|word| word.distance) / weight;
    if words.len() < 2 || distance <= 1e-6 {
        return PRIOR / longest_lag;
    }
    let slope = sum(&|word| word.lag_by_distance) / spread;
    // The slope's variance, clustered by form, as that of an excess at twice the lags' deviation.
    let residuals = sum(&|word| (word.lag_by_distance - slope * word.lag_by_lag).powi(2));
    let variance = 4.0 * residuals / (spread * weight * distance * distance);
    let (doubt, usual) = (
        variance / (PRIOR * PRIOR),
        PRIOR / (2.0 * (spread / weight).sqrt()),
    );
    (slope.max(0.0) / distance + doubt * usual) / (1.0 + doubt)
}
