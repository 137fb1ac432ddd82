//! A permutation test over documents for the squared distance between two periods' means.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::labels::{cluster_count, number_labels};
use crate::vectors::Vectors;
use crate::vectors::{add_scaled, dot};

/// Beyond this many documents in a period they are pooled at random, to bound the cost.
const MAX_UNITS: usize = 250;
/// A difference this small is rounding error.
const TIE: f64 = 1e-7;
const BATCH: usize = 250;
/// The test ends once this many permutations have reached the statistic (Besag and Clifford 1991).
const ENOUGH_HITS: usize = 25;

/// The documents of both periods, old first.
pub(super) struct Units {
    means: Vectors,
    /// In independent uses.
    sizes: Vec<f32>,
    old_count: usize,
}

pub(crate) struct Test {
    /// The statistic less its mean over permutations.
    pub excess: f64,
    pub null_deviation: f64,
    pub p: f64,
    pub p_is_capped: bool,
}

impl Units {
    /// `features` has the old period's rows and then the new one's.
    pub fn new(features: &Vectors, documents: [&[u64]; 2], correlation: f32, seed: u64) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut units = Self {
            means: Vectors::zeros(0, features.width()),
            sizes: Vec::new(),
            old_count: 0,
        };
        let mut rows = features.rows();
        for labels in documents.map(number_labels) {
            let mut lengths = vec![0.0; cluster_count(&labels)];
            labels
                .iter()
                .for_each(|&label| lengths[label as usize] += 1.0);
            let mut unit_of: Vec<usize> =
                (0..lengths.len()).map(|index| index % MAX_UNITS).collect();
            unit_of.shuffle(&mut random);

            let mut sizes = vec![0.0; lengths.len().min(MAX_UNITS)];
            let mut sums = Vectors::zeros(sizes.len(), features.width());
            for (&label, row) in labels.iter().zip(&mut rows) {
                let (unit, length) = (unit_of[label as usize], lengths[label as usize]);
                // Kish's design effect, so that a long text on one topic does not drown the rest.
                let weight = 1.0 / (1.0 + correlation * (length - 1.0));
                add_scaled(sums.row_mut(unit), weight, row);
                sizes[unit] += weight;
            }
            for (sum, size) in sums.rows_mut().zip(&sizes) {
                sum.iter_mut().for_each(|value| *value /= size);
                units.means.push(sum);
            }
            units.old_count = units.sizes.len();
            units.sizes.extend(sizes);
        }
        units
    }

    fn periods(&self) -> [std::ops::Range<usize>; 2] {
        [0..self.old_count, self.old_count..self.sizes.len()]
    }

    /// Each unit of a period with its share of the period's uses.
    fn weighted(&self, period: std::ops::Range<usize>) -> impl Iterator<Item = (f32, &[f32])> {
        let total: f32 = self.sizes[period.clone()].iter().sum();
        period.map(move |unit| (self.sizes[unit] / total, self.means.row(unit)))
    }

    fn mean_of(&self, units: std::ops::Range<usize>) -> Vec<f32> {
        let mut mean = vec![0.0; self.means.width()];
        self.weighted(units)
            .for_each(|(share, row)| add_scaled(&mut mean, share, row));
        mean
    }

    pub fn period_means(&self) -> [Vec<f32>; 2] {
        self.periods().map(|period| self.mean_of(period))
    }

    /// The variance of the statistic over samples of documents, by the delta method.
    pub fn variance_along(&self, difference: &[f32]) -> f64 {
        let variance = |period| {
            let along: Vec<_> = self
                .weighted(period)
                .map(|(share, row)| (share, dot(row, difference)))
                .collect();
            let mean: f32 = along.iter().map(|(share, value)| share * value).sum();
            along
                .iter()
                .map(|(share, value)| f64::from(2.0 * share * (value - mean)).powi(2))
                .sum::<f64>()
        };
        self.periods().map(variance).iter().sum()
    }

    pub fn test(&self, max_permutations: usize, seed: u64) -> Test {
        let count = self.sizes.len();
        let (mut centred, centre) = (self.means.clone(), self.mean_of(0..count));
        centred
            .rows_mut()
            .for_each(|row| add_scaled(row, -1.0, &centre));
        let mut gram = centred.dots(&centred);
        (0..count).for_each(|unit| gram.row_mut(unit)[unit] = 0.0);
        let total: f32 = self.sizes.iter().sum();
        // Weights that take the mean of the `chosen` units less that of the rest.
        let contrast = |chosen: &[usize], weights: &mut [f32]| {
            let inside: f32 = chosen.iter().map(|&unit| self.sizes[unit]).sum();
            let outside = -(total - inside).recip();
            weights
                .iter_mut()
                .zip(&self.sizes)
                .for_each(|(weight, size)| *weight = size * outside);
            chosen
                .iter()
                .for_each(|&unit| weights[unit] = self.sizes[unit] / inside);
        };
        let statistics = |contrasts: &Vectors| -> Vec<f64> {
            let products = contrasts.dots(&gram);
            contrasts
                .rows()
                .zip(products.rows())
                .map(|(a, b)| f64::from(dot(a, b)))
                .collect()
        };

        let mut order: Vec<usize> = (0..count).collect();
        let mut actual = Vectors::zeros(1, count);
        contrast(&order[..self.old_count], actual.row_mut(0));
        let observed = statistics(&actual)[0];
        // A tie must not be lost to rounding.
        let bar = observed - 1e-4 * observed.abs() - TIE;

        let (mut random, mut contrasts) =
            (Pcg64Mcg::seed_from_u64(!seed), Vectors::zeros(BATCH, count));
        let mut draw = || {
            for weights in contrasts.rows_mut() {
                contrast(
                    order.partial_shuffle(&mut random, self.old_count).0,
                    weights,
                );
            }
            statistics(&contrasts)
        };
        // The null's moments come from a fixed number of draws, so the score never depends on
        // how finely p is needed.
        let null = [draw(), draw()].concat();
        let mean = null.iter().sum::<f64>() / null.len() as f64;
        let variance =
            null.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / null.len() as f64;

        let hits_in = |values: &[f64]| values.iter().filter(|&&value| value >= bar).count();
        let (mut hits, mut drawn) = (hits_in(&null), null.len());
        while hits < ENOUGH_HITS && drawn < max_permutations {
            hits += hits_in(&draw());
            drawn += BATCH;
        }
        Test {
            excess: if (observed - mean).abs() < TIE {
                0.0
            } else {
                observed - mean
            },
            null_deviation: variance.sqrt(),
            p: (hits + 1) as f64 / (drawn + 1) as f64,
            p_is_capped: hits < 3,
        }
    }
}
