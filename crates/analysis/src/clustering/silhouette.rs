//! The mean silhouette (Rousseeuw 1987).

use super::distances::Distances;
use crate::labels::cluster_count;

/// From -1 to 1; `None` with fewer than two clusters. A point alone in its cluster counts as 0.
pub fn silhouette(distances: &Distances, labels: &[u32]) -> Option<f64> {
    let mut sizes = vec![0.0; cluster_count(labels)];
    labels
        .iter()
        .for_each(|label| sizes[*label as usize] += 1.0);
    let mut total = 0.0;
    for (point, own) in labels.iter().enumerate() {
        let own = *own as usize;
        let mut sums = vec![0.0; sizes.len()];
        for (label, distance) in labels.iter().zip(distances.row(point)) {
            sums[*label as usize] += distance;
        }
        let others = (0..sizes.len()).filter(|other| *other != own && sizes[*other] > 0.0);
        let outside = others
            .map(|other| sums[other] / sizes[other])
            .reduce(f64::min)?;
        let inside = sums[own] / (sizes[own] - 1.0);
        if sizes[own] > 1.0 && inside.max(outside) > 0.0 {
            total += (outside - inside) / inside.max(outside);
        }
    }
    (!labels.is_empty()).then(|| total / labels.len() as f64)
}
