//! How well predictions agree with gold data.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

const RESAMPLES: usize = 2_000;

/// Spearman's ρ with ties at their mean rank; `None` if either side does not vary.
pub fn spearman(pairs: &[(f64, f64)]) -> Option<f64> {
    let left = centred_ranks(pairs.iter().map(|pair| pair.0));
    let right = centred_ranks(pairs.iter().map(|pair| pair.1));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let spread = (dot(&left, &left) * dot(&right, &right)).sqrt();
    (spread > 0.0).then(|| dot(&left, &right) / spread)
}

/// The middle 95% of ρ when the pairs are drawn again with replacement.
pub fn spearman_interval(pairs: &[(f64, f64)], seed: u64) -> Option<(f64, f64)> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut values: Vec<f64> = (0..RESAMPLES)
        .filter_map(|_| {
            let draw = |_| pairs[random.random_range(0..pairs.len())];
            spearman(&(0..pairs.len()).map(draw).collect::<Vec<_>>())
        })
        .collect();
    values.sort_by(f64::total_cmp);
    let tail = values.len() / 40;
    Some((*values.get(tail)?, values[values.len() - 1 - tail]))
}

fn centred_ranks(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sorted: Vec<(usize, f64)> = values.enumerate().collect();
    sorted.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut ranks = vec![0.0; sorted.len()];
    let mut below = 0;
    for tied in sorted.chunk_by(|a, b| a.1 == b.1) {
        let above = sorted.len() - below - tied.len();
        for (index, _) in tied {
            ranks[*index] = (below as f64 - above as f64) / 2.0;
        }
        below += tied.len();
    }
    ranks
}

/// `None` if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let add = |(sum, count), value| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
    (count > 0.0).then(|| sum / count)
}

/// Binary predictions against the truth; "positive" is "changed".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confusion {
    pub true_positives: usize,
    pub false_positives: usize,
    pub false_negatives: usize,
    pub true_negatives: usize,
}

impl Confusion {
    /// Counts pairs of a prediction and the truth.
    pub fn new(pairs: impl IntoIterator<Item = (bool, bool)>) -> Self {
        let mut counts = Self::default();
        for pair in pairs {
            match pair {
                (true, true) => counts.true_positives += 1,
                (true, false) => counts.false_positives += 1,
                (false, true) => counts.false_negatives += 1,
                (false, false) => counts.true_negatives += 1,
            }
        }
        counts
    }

    pub fn total(self) -> usize {
        self.true_positives + self.true_negatives + self.errors()
    }

    pub fn accuracy(self) -> f64 {
        share(self.total() - self.errors(), self.total())
    }

    /// The accuracy of always predicting the commoner class.
    pub fn majority_accuracy(self) -> f64 {
        let changed = self.true_positives + self.false_negatives;
        share(changed.max(self.total() - changed), self.total())
    }

    pub fn precision(self) -> f64 {
        share(
            self.true_positives,
            self.true_positives + self.false_positives,
        )
    }

    pub fn recall(self) -> f64 {
        share(
            self.true_positives,
            self.true_positives + self.false_negatives,
        )
    }

    pub fn f1(self) -> f64 {
        share(
            2 * self.true_positives,
            2 * self.true_positives + self.errors(),
        )
    }

    fn errors(self) -> usize {
        self.false_positives + self.false_negatives
    }
}

/// Zero out of zero is 0, as in scikit-learn.
fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
