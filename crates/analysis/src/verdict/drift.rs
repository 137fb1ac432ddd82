//! How far ordinary words move between two periods, and what counts as clearly more.
//!
//! Background words have too few uses each to be scored, but hundreds of them together show how
//! much of the distance between two uses of a word is owed to their periods.

use serde::{Deserialize, Serialize};

use super::fdr::FALSE_DISCOVERY_RATE;
use super::units::PeriodUses;
use crate::calibration::Calibration;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    /// How many background words could be measured.
    pub words: usize,
    /// About the root mean square of the scores of ordinary words.
    pub ordinary: f64,
    /// The score from which a significant word counts as changed.
    pub threshold: f64,
}

/// What one background word says of the drift.
#[derive(Clone, Copy, Debug)]
pub struct WordDrift {
    /// By what share its uses are further apart between periods than within them.
    excess: f64,
    weight: f64,
}

impl WordDrift {
    /// From unit-length vectors. None unless each period has uses from two documents.
    pub fn of(old: &PeriodUses, new: &PeriodUses, calibration: &Calibration) -> Option<Self> {
        let distance = |a: &PeriodUses, b: &PeriodUses| {
            let pairs =
                (0..a.vectors.len()).flat_map(|i| (0..b.vectors.len()).map(move |j| (i, j)));
            let independent = pairs.filter(|&(i, j)| a.units[i] != b.units[j]);
            crate::stats::mean(independent.map(|(i, j)| {
                f64::from(1.0 - crate::vectors::dot(a.vectors.row(i), b.vectors.row(j)))
            }))
        };
        let within = (distance(old, old)? + distance(new, new)?) / 2.0;
        let between = distance(old, new)?;
        let weight = old
            .vectors
            .len()
            .min(new.vectors.len())
            .min(calibration.drift_max_weight) as f64;
        Some(Self {
            excess: (between - within) / between.max(within).max(calibration.drift_least_distance),
            weight,
        })
    }
}

impl Drift {
    /// A winsorised mean, so that the few words that really changed do not pass for drift.
    pub fn of(words: &[WordDrift], calibration: &Calibration) -> Self {
        let Calibration {
            drift_max_excess: most,
            drift_prior,
            drift_prior_weight,
            threshold_range: [floor, ceiling],
            ..
        } = *calibration;
        let total: f64 = words.iter().map(|word| word.weight).sum();
        let term = |word: &WordDrift| word.weight / total * word.excess.clamp(-most, most);
        let mean: f64 = words.iter().map(term).sum();
        let variance: f64 = words
            .iter()
            .map(|word| (term(word) - word.weight / total * mean).powi(2))
            .sum();
        // Noise alone must not raise the bar where there is no drift.
        let measured = if mean > 0.0 {
            (mean - 2.0 * variance / mean).max(0.0)
        } else {
            0.0
        };
        let excess =
            (measured * total + drift_prior * drift_prior_weight) / (total + drift_prior_weight);
        let ordinary = excess.sqrt();
        Self {
            words: words.len(),
            ordinary,
            threshold: (calibration.drift_margin * ordinary).clamp(floor, ceiling),
        }
    }

    pub fn is_change(&self, score: f64, q: f64) -> bool {
        q <= FALSE_DISCOVERY_RATE && score > self.threshold
    }
}
