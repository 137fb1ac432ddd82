//! Lloyd's k-means from k-means++ starts (Arthur and Vassilvitskii 2007).
//!
//! It works on the distances that the silhouette needs anyway: a word has fewer uses than a vector
//! has dimensions, so this is cheaper than moving centres. The squared distance from a point to a
//! centre is its mean squared distance to the members, less the cluster's variance.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::distances::Distances;
use crate::labels::number_labels;

const STARTS: usize = 10;
const MAX_ROUNDS: usize = 300;

/// The best of ten runs. There are fewer than `k` clusters if there are fewer different points.
pub fn kmeans(distances: &Distances, k: usize, seed: u64) -> Vec<u32> {
    if distances.len() == 0 {
        return Vec::new();
    }
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let k = k.max(1);
    let runs = (0..STARTS).map(|_| refine(distances, k, start(distances, k, &mut random)));
    let best = runs.min_by(|a, b| a.0.total_cmp(&b.0));
    number_labels(best.into_iter().flat_map(|(_, labels)| labels))
}

/// Labels by the nearest of `k` points, each drawn by its squared distance from those before.
fn start(distances: &Distances, k: usize, random: &mut impl Rng) -> Vec<usize> {
    let count = distances.len();
    let mut nearest = distances.row(random.random_range(0..count)).to_vec();
    let mut labels = vec![0; count];
    for cluster in 1..k {
        let mut left = random.random::<f64>() * nearest.iter().map(|d| d * d).sum::<f64>();
        let drawn = nearest.iter().position(|distance| {
            left -= distance * distance;
            left < 0.0
        });
        let Some(centre) = drawn else { break };
        for (point, distance) in distances.row(centre).iter().enumerate() {
            if *distance < nearest[point] {
                (nearest[point], labels[point]) = (*distance, cluster);
            }
        }
    }
    labels
}

/// Runs Lloyd's rounds, and returns the sum of squared distances to the centres with the labels.
fn refine(distances: &Distances, k: usize, mut labels: Vec<usize>) -> (f64, Vec<usize>) {
    let count = distances.len();
    // Per cluster and point, the sum of squared distances to the cluster's members.
    let mut sums = vec![vec![0.0; count]; k];
    let add = |sums: &mut [f64], point: usize, sign: f64| {
        for (sum, distance) in sums.iter_mut().zip(distances.row(point)) {
            *sum += sign * distance * distance;
        }
    };
    for (point, label) in labels.iter().enumerate() {
        add(&mut sums[*label], point, 1.0);
    }
    let mut inertia = 0.0;
    for _ in 0..MAX_ROUNDS {
        let (mut sizes, mut within) = (vec![0.0; k], vec![0.0; k]);
        for (point, label) in labels.iter().enumerate() {
            sizes[*label] += 1.0;
            within[*label] += sums[*label][point] / 2.0;
        }
        let to_centre = |point: usize, cluster: usize| {
            (sums[cluster][point] - within[cluster] / sizes[cluster]) / sizes[cluster]
        };
        inertia = 0.0;
        let mut moves = Vec::new();
        for (point, label) in labels.iter().enumerate() {
            let mut best = (to_centre(point, *label), *label);
            for cluster in (0..k).filter(|cluster| sizes[*cluster] > 0.0) {
                let distance = to_centre(point, cluster);
                if distance < best.0 {
                    best = (distance, cluster);
                }
            }
            inertia += best.0;
            moves.extend((best.1 != *label).then_some((point, best.1)));
        }
        if moves.is_empty() {
            break;
        }
        for (point, cluster) in moves {
            add(&mut sums[labels[point]], point, -1.0);
            add(&mut sums[cluster], point, 1.0);
            labels[point] = cluster;
        }
    }
    (inertia, labels)
}
