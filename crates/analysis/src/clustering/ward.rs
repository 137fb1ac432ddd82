//! Agglomerative clustering by Ward's criterion (Ward 1963).

use super::distances::Distances;
use crate::labels::labels_after;

/// The whole tree of merges, which can be cut into any number of clusters.
pub struct Ward {
    tree: kodama::Dendrogram<f64>,
    points: usize,
}

impl Ward {
    pub fn new(distances: &Distances) -> Self {
        let points = distances.len();
        let upper = (0..points).flat_map(|row| &distances.row(row)[row + 1..]);
        let mut condensed: Vec<f64> = upper.copied().collect();
        let tree = kodama::linkage(&mut condensed, points, kodama::Method::Ward);
        Self { tree, points }
    }

    pub fn cut(&self, clusters: usize) -> Vec<u32> {
        let merges = &self.tree.steps()[..self.points.saturating_sub(clusters.max(1))];
        labels_after(merges, self.points)
    }
}
