//! Binary and graded change from cluster sizes, as SemEval-2020 Task 1 defines them.

use serde::{Deserialize, Serialize};

use super::jsd::jsd;
use crate::labels::cluster_count;

/// How many uses each cluster has in two periods.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClusterCounts {
    pub old: Vec<u64>,
    pub new: Vec<u64>,
}

/// In one period, a cluster is absent with at most `k` uses and present with at least `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangeRule {
    pub k: u64,
    pub n: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BinaryChange {
    pub gain: bool,
    pub loss: bool,
}

impl ChangeRule {
    /// The shared task's rule for English, German and Swedish.
    pub const SEMEVAL: Self = Self { k: 2, n: 5 };

    /// The rule behind the DWUG releases, which scales with a period's uses, noise included.
    pub fn dwug(uses: usize) -> Self {
        let share = |share: f64| (share * uses as f64).round_ties_even() as u64;
        Self {
            k: share(0.01).clamp(1, 3),
            n: share(0.1).clamp(3, 5),
        }
    }
}

impl BinaryChange {
    pub fn any(self) -> bool {
        self.gain || self.loss
    }
}

impl ClusterCounts {
    /// Counts each period's labels, which number the clusters from zero.
    pub fn new(old: &[u32], new: &[u32]) -> Self {
        let clusters = cluster_count(old).max(cluster_count(new));
        let [old, new] = [old, new].map(|labels| {
            let mut counts = vec![0; clusters];
            labels.iter().for_each(|label| counts[*label as usize] += 1);
            counts
        });
        Self { old, new }
    }

    pub fn graded(&self) -> Option<f64> {
        jsd(&self.old, &self.new)
    }

    /// Whether a cluster is absent by one period's rule and present by the other's.
    pub fn binary(&self, [old, new]: [ChangeRule; 2]) -> BinaryChange {
        let sizes = || self.old.iter().zip(&self.new);
        BinaryChange {
            gain: sizes().any(|(before, after)| *before <= old.k && *after >= new.n),
            loss: sizes().any(|(before, after)| *before >= old.n && *after <= new.k),
        }
    }
}
