//! Word Usage Graphs (Schlechtweg et al. 2021): from judgments of pairs of uses to senses.

mod annealing;
mod merging;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::labels::{cluster_count, number_labels};

/// The middle of the scale from 1 (unrelated) to 4 (identical).
const NEUTRAL: f64 = 2.5;

/// How related one annotator found two uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgment {
    pub uses: [usize; 2],
    pub annotator: u32,
    /// `None` is "cannot decide".
    pub relatedness: Option<f64>,
}

/// Uses joined by their median judgment less 2.5.
#[derive(Clone, Debug)]
pub struct UsageGraph {
    /// Per use, its neighbours and weights. Each edge is listed from both ends.
    edges: Vec<Vec<(usize, f64)>>,
    /// Uses for which at least half the judgments are "cannot decide", or that have none.
    noise: Vec<bool>,
}

impl UsageGraph {
    /// An annotator who judged a pair several times counts once, with their own median.
    ///
    /// # Panics
    /// If a judgment names a use from `uses` up.
    pub fn new(uses: usize, judgments: &[Judgment]) -> Self {
        let mut pairs: BTreeMap<[usize; 2], BTreeMap<u32, Vec<f64>>> = BTreeMap::new();
        let mut decided_less_undecided = vec![0i64; uses];
        for judgment in judgments.iter().filter(|j| j.uses[0] != j.uses[1]) {
            let [a, b] = judgment.uses;
            for end in [a, b] {
                decided_less_undecided[end] += if judgment.relatedness.is_some() {
                    1
                } else {
                    -1
                };
            }
            if let Some(value) = judgment.relatedness {
                let pair = pairs.entry([a.min(b), a.max(b)]).or_default();
                pair.entry(judgment.annotator).or_default().push(value);
            }
        }
        let mut edges = vec![Vec::new(); uses];
        for ([a, b], annotators) in pairs {
            let weight = median(annotators.into_values().map(median).collect()) - NEUTRAL;
            edges[a].push((b, weight));
            edges[b].push((a, weight));
        }
        let noise = decided_less_undecided
            .iter()
            .map(|lead| *lead <= 0)
            .collect();
        Self { edges, noise }
    }

    /// The weight of negative edges within clusters plus that of positive edges between them.
    /// Uses with no cluster are left out.
    pub fn loss(&self, clusters: &[Option<u32>]) -> f64 {
        let mut loss = 0.0;
        for (from, edges) in self.edges.iter().enumerate() {
            for (to, weight) in edges.iter().filter(|(to, _)| *to > from) {
                if let (Some(a), Some(b)) = (clusters[from], clusters[*to]) {
                    loss += if a == b { -weight } else { *weight }.max(0.0);
                }
            }
        }
        loss
    }

    /// Correlation clustering: the senses with the lowest loss found, numbered from the largest.
    /// Noise has no cluster.
    pub fn cluster(&self, seed: u64) -> Vec<Option<u32>> {
        let mut edges = self.edges.clone();
        for (from, edges) in edges.iter_mut().enumerate() {
            edges.retain(|(to, _)| !self.noise[from] && !self.noise[*to]);
        }
        let labels = number_labels(annealing::cluster(&edges, seed));
        let mut sizes = vec![0; cluster_count(&labels)];
        for (label, noise) in labels.iter().zip(&self.noise) {
            sizes[*label as usize] += usize::from(!noise);
        }
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|label| Reverse(sizes[*label]));
        let mut ranks = vec![0; order.len()];
        (0..)
            .zip(order)
            .for_each(|(rank, label)| ranks[label] = rank);
        let ranked = labels.iter().map(|label| ranks[*label as usize]);
        ranked
            .zip(&self.noise)
            .map(|(rank, noise)| (!noise).then_some(rank))
            .collect()
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
