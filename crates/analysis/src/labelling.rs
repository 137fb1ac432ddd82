//! From graded scores to "changed" or "stable".

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::stats::mean;

/// Written `top:7`, `threshold:0.4` or `deviations:1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Labelling {
    /// The k highest scores; of equal scores, the earlier.
    Top(usize),
    /// Scores above a value.
    Threshold(f64),
    /// Scores above the mean plus this many standard deviations.
    Deviations(f64),
}

impl Labelling {
    pub fn label(self, scores: &[f64]) -> Vec<bool> {
        self.label_among(scores, scores)
    }

    /// Labels `scores`, taking the mean and deviation from `population`.
    pub fn label_among(self, scores: &[f64], population: &[f64]) -> Vec<bool> {
        let threshold = match self {
            Self::Top(k) => {
                let mut order: Vec<usize> = (0..scores.len()).collect();
                order.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
                let mut labels = vec![false; scores.len()];
                order.iter().take(k).for_each(|index| labels[*index] = true);
                return labels;
            }
            Self::Threshold(value) => value,
            Self::Deviations(times) => {
                let centre = mean(population.iter().copied()).unwrap_or(f64::INFINITY);
                let variance = mean(population.iter().map(|score| (score - centre).powi(2)));
                // The margin keeps equal scores from passing their own rounded mean.
                centre + times * variance.unwrap_or(0.0).sqrt() + 1e-12 * centre.abs()
            }
        };
        scores.iter().map(|score| *score > threshold).collect()
    }
}

impl fmt::Display for Labelling {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Top(k) => write!(out, "top:{k}"),
            Self::Threshold(value) => write!(out, "threshold:{value}"),
            Self::Deviations(times) => write!(out, "deviations:{times}"),
        }
    }
}

impl FromStr for Labelling {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
        let parsed = match text.split_once(':') {
            Some(("top", k)) => k.parse().ok().map(Self::Top),
            Some(("threshold", value)) => number(value).map(Self::Threshold),
            Some(("deviations", times)) => number(times).map(Self::Deviations),
            _ => None,
        };
        parsed.ok_or_else(|| {
            format!("`{text}` is not a labelling; write top:7, threshold:0.4 or deviations:1")
        })
    }
}

impl TryFrom<String> for Labelling {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Labelling> for String {
    fn from(labelling: Labelling) -> Self {
        labelling.to_string()
    }
}
