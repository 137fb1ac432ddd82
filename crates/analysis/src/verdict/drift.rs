//! How far ordinary words move between two periods, and what counts as clearly more.

use serde::{Deserialize, Serialize};

use super::FALSE_DISCOVERY_RATE;

/// A score below this is a small change of shares, however certain.
const SMALLEST_CHANGE: f64 = 0.2;
/// A change is at least this many times the ordinary score.
const MARGIN: f64 = 1.5;
/// With few ordinary words, their mean is pulled towards zero as if by this many more.
const PRIOR_WORDS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    /// How many background words were frequent enough to measure.
    pub words: usize,
    /// The score of their mean effect.
    pub ordinary: f64,
    /// The score from which a significant word counts as changed.
    pub threshold: f64,
}

impl Drift {
    pub fn from_effects(effects: &[f64]) -> Self {
        let mean = effects.iter().sum::<f64>() / (effects.len() as f64 + PRIOR_WORDS);
        let ordinary = mean.max(0.0).sqrt();
        Self {
            words: effects.len(),
            ordinary,
            threshold: SMALLEST_CHANGE.hypot(MARGIN * ordinary),
        }
    }

    pub fn is_change(&self, score: f64, q: f64) -> bool {
        q <= FALSE_DISCOVERY_RATE && score > self.threshold
    }
}
