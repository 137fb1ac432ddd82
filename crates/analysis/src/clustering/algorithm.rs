//! Ward or k-means, with k chosen by silhouette.

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand::seq::index::sample;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::distances::Distances;
use super::kmeans::kmeans;
use super::silhouette::silhouette;
use super::ward::Ward;
use crate::labels::{cluster_count, number_labels};
use crate::vectors::Vectors;

const MAX_CLUSTERS: usize = 10;
/// Distances take memory by the square. Uses beyond this many join the nearest cluster afterwards.
const MAX_CLUSTERED: usize = 4_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Algorithm {
    #[default]
    Ward,
    Kmeans,
}

impl Algorithm {
    /// A label per row, for the k from 2 to 10 with the best silhouette. Rows that cannot be
    /// split (fewer than three, or all alike) make one cluster.
    pub fn cluster(self, vectors: &Vectors, seed: u64) -> Vec<u32> {
        if vectors.len() <= MAX_CLUSTERED {
            return self.best_split(&Distances::between(vectors), seed);
        }
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let drawn = vectors.select(sample(&mut random, vectors.len(), MAX_CLUSTERED));
        nearest_centres(vectors, &drawn, &self.cluster(&drawn, seed))
    }

    fn best_split(self, distances: &Distances, seed: u64) -> Vec<u32> {
        let sizes = 2..=MAX_CLUSTERS.min(distances.len().saturating_sub(1));
        let splits: Vec<Vec<u32>> = match self {
            _ if distances.all_zero() => Vec::new(),
            Self::Ward => {
                let tree = Ward::new(distances);
                sizes.map(|k| tree.cut(k)).collect()
            }
            Self::Kmeans => sizes.map(|k| kmeans(distances, k, seed)).collect(),
        };
        let scored = splits
            .into_iter()
            .filter_map(|labels| Some((silhouette(distances, &labels)?, labels)));
        // `min_by` keeps the first of equals, which has the fewest clusters.
        let best = scored.min_by(|a, b| b.0.total_cmp(&a.0));
        best.map_or_else(|| vec![0; distances.len()], |(_, labels)| labels)
    }
}

fn nearest_centres(vectors: &Vectors, clustered: &Vectors, labels: &[u32]) -> Vec<u32> {
    let mut centres = Vectors::zeros(0, vectors.width());
    for cluster in 0..cluster_count(labels) {
        let members = (0..labels.len()).filter(|row| labels[*row] as usize == cluster);
        centres.push(&clustered.select(members).mean());
    }
    let squares = centres.dots(&centres);
    number_labels(vectors.dots(&centres).rows().map(|dots| {
        let distance = |centre: &usize| squares.row(*centre)[*centre] - 2.0 * dots[*centre];
        (0..dots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }))
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Ward => "ward",
            Self::Kmeans => "kmeans",
        })
    }
}

impl FromStr for Algorithm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "ward" => Ok(Self::Ward),
            "kmeans" | "k-means" => Ok(Self::Kmeans),
            _ => Err(format!(
                "`{text}` is not a clustering; choose ward or kmeans"
            )),
        }
    }
}
