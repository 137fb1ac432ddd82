//! The measures by name.

use std::cell::OnceCell;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::apd::{apd, apd_sampled, apd_within, apd_within_sampled};
use super::cluster_change::{BinaryChange, ChangeRule, ClusterCounts};
use super::cos::cos;
use crate::clustering::Algorithm;
use crate::vectors::Vectors;

/// A figure that can be computed for one word and one pair of periods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Measure {
    Apd,
    Cos,
    ApdOld,
    ApdNew,
    ApdSampled,
    ApdOldSampled,
    ApdNewSampled,
    /// The Jensen-Shannon distance between the periods' cluster sizes.
    Jsd(Algorithm),
    /// 1 if a cluster was gained or lost by SemEval's rule, else 0.
    Binary(Algorithm),
    Gain(Algorithm),
    Loss(Algorithm),
}

const NAMES: [(Measure, &str); 15] = [
    (Measure::Apd, "apd"),
    (Measure::Cos, "cos"),
    (Measure::ApdOld, "apd-old"),
    (Measure::ApdNew, "apd-new"),
    (Measure::ApdSampled, "apd-sampled"),
    (Measure::ApdOldSampled, "apd-old-sampled"),
    (Measure::ApdNewSampled, "apd-new-sampled"),
    (Measure::Jsd(Algorithm::Ward), "jsd"),
    (Measure::Binary(Algorithm::Ward), "binary"),
    (Measure::Gain(Algorithm::Ward), "gain"),
    (Measure::Loss(Algorithm::Ward), "loss"),
    (Measure::Jsd(Algorithm::Kmeans), "jsd-kmeans"),
    (Measure::Binary(Algorithm::Kmeans), "binary-kmeans"),
    (Measure::Gain(Algorithm::Kmeans), "gain-kmeans"),
    (Measure::Loss(Algorithm::Kmeans), "loss-kmeans"),
];

/// A name that is not a measure's.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a measure; choose from {names}", names = NAMES.map(|(_, name)| name).join(", "))]
pub struct UnknownMeasure(String);

impl Measure {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(measure, _)| measure)
    }

    /// The name on the command line: `apd-old`.
    pub fn name(self) -> &'static str {
        let named = NAMES.iter().find(|(measure, _)| *measure == self);
        named.expect("every measure has a name").1
    }

    /// The name in tables: `apd_old`.
    pub fn column(self) -> String {
        self.name().replace('-', "_")
    }

    /// Whether the only values are 0 and 1.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Binary(_) | Self::Gain(_) | Self::Loss(_))
    }

    /// The measure on unit-length rows, or `None` if there are too few of them.
    pub fn of(self, old: &Vectors, new: &Vectors, seed: u64) -> Option<f64> {
        Self::each_of(&[self], old, new, seed)[0]
    }

    /// Several measures in order, clustering at most once per algorithm.
    pub fn each_of(measures: &[Self], old: &Vectors, new: &Vectors, seed: u64) -> Vec<Option<f64>> {
        let clustered = [OnceCell::new(), OnceCell::new()];
        let counts = |algorithm: Algorithm| {
            clustered[algorithm as usize]
                .get_or_init(|| cluster_together(algorithm, old, new, seed))
                .as_ref()
        };
        let flag = |algorithm, pick: fn(BinaryChange) -> bool| {
            counts(algorithm).map(|counts| f64::from(pick(counts.binary([ChangeRule::SEMEVAL; 2]))))
        };
        let value = |measure: &Self| match *measure {
            Self::Apd => apd(old, new),
            Self::Cos => cos(old, new),
            Self::ApdOld => apd_within(old),
            Self::ApdNew => apd_within(new),
            Self::ApdSampled => apd_sampled(old, new, seed),
            Self::ApdOldSampled => apd_within_sampled(old, seed),
            Self::ApdNewSampled => apd_within_sampled(new, seed),
            Self::Jsd(algorithm) => counts(algorithm)?.graded(),
            Self::Binary(algorithm) => flag(algorithm, BinaryChange::any),
            Self::Gain(algorithm) => flag(algorithm, |change| change.gain),
            Self::Loss(algorithm) => flag(algorithm, |change| change.loss),
        };
        measures.iter().map(value).collect()
    }
}

/// Clusters both periods at once, so that a cluster means the same in each.
fn cluster_together(
    algorithm: Algorithm,
    old: &Vectors,
    new: &Vectors,
    seed: u64,
) -> Option<ClusterCounts> {
    if old.is_empty() || new.is_empty() {
        return None;
    }
    let both = Vectors::new([old.values(), new.values()].concat(), old.width());
    let labels = algorithm.cluster(&both, seed);
    let (old, new) = labels.split_at(old.len());
    Some(ClusterCounts::new(old, new))
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Measure {
    type Err = UnknownMeasure;

    fn from_str(text: &str) -> Result<Self, UnknownMeasure> {
        let name = text.trim().to_lowercase().replace('_', "-");
        Self::all()
            .find(|measure| measure.name() == name)
            .ok_or_else(|| UnknownMeasure(text.to_owned()))
    }
}

impl TryFrom<String> for Measure {
    type Error = UnknownMeasure;

    fn try_from(text: String) -> Result<Self, UnknownMeasure> {
        text.parse()
    }
}

impl From<Measure> for String {
    fn from(measure: Measure) -> Self {
        measure.name().to_owned()
    }
}
