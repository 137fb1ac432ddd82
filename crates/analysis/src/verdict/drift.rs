//! How far ordinary words move between two periods, and what counts as clearly more.
//!
//! Background words have too few uses each to be scored, but hundreds of them together show how
//! much of the distance between two uses of a word is owed to their periods.

use serde::{Deserialize, Serialize};

use super::{FALSE_DISCOVERY_RATE, PeriodUses};

/// However little ordinary words move, a score below this is too small to matter.
const SMALLEST_CHANGE: f64 = 0.05;
/// A change is at least this many times the ordinary score.
const MARGIN: f64 = 1.75;
/// A score this high is a change whatever other words do.
const HIGHEST_THRESHOLD: f64 = 0.6;
/// In formulaic text, uses are so alike that any difference would be a large share of their distance.
const LEAST_DISTANCE: f64 = 0.2;
/// No word counts for more than this, either way.
const MAX_EXCESS: f64 = 0.2;
/// A word's weight grows with its uses in the poorer period, up to this many.
const MAX_WEIGHT: usize = 5;
/// With few background words, the drift is drawn towards that of a century or so, as if by
/// words of this weight.
const PRIOR_EXCESS: f64 = 0.02;
const PRIOR_WEIGHT: f64 = 20.0;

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
    pub fn of(old: PeriodUses, new: PeriodUses, scale: f32) -> Option<Self> {
        let distance = |a: PeriodUses, b: PeriodUses| {
            let pairs =
                (0..a.vectors.len()).flat_map(|i| (0..b.vectors.len()).map(move |j| (i, j)));
            let independent = pairs.filter(|&(i, j)| a.documents[i] != b.documents[j]);
            crate::stats::mean(independent.map(|(i, j)| {
                f64::from(1.0 - crate::vectors::dot(a.vectors.row(i), b.vectors.row(j)))
            }))
        };
        let within = (distance(old, old)? + distance(new, new)?) / 2.0;
        let between = distance(old, new)?;
        let weight = old.vectors.len().min(new.vectors.len()).min(MAX_WEIGHT) as f64;
        Some(Self {
            excess: (between - within) / between.max(within).max(LEAST_DISTANCE * f64::from(scale)),
            weight,
        })
    }
}

impl Drift {
    /// Takes a weighted mean in which no word counts for much, so that the few that really changed
    /// do not pass for drift.
    pub fn of(words: &[WordDrift]) -> Self {
        let total: f64 = words.iter().map(|word| word.weight).sum();
        let term =
            |word: &WordDrift| word.weight / total * word.excess.clamp(-MAX_EXCESS, MAX_EXCESS);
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
        let excess = (measured * total + PRIOR_EXCESS * PRIOR_WEIGHT) / (total + PRIOR_WEIGHT);
        let ordinary = excess.sqrt();
        Self {
            words: words.len(),
            ordinary,
            threshold: (MARGIN * ordinary).clamp(SMALLEST_CHANGE, HIGHEST_THRESHOLD),
        }
    }

    pub fn is_change(&self, score: f64, q: f64) -> bool {
        q <= FALSE_DISCOVERY_RATE && score > self.threshold
    }
}
