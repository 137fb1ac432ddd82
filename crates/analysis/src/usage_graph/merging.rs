//! Joining whole clusters, which single moves cannot do once it is cold.

use std::collections::{BTreeMap, BinaryHeap};

use super::annealing::{Edges, all_edges};

/// Joins the two clusters that pull each other most, for as long as that does not raise the loss.
/// A tie is settled for fewer senses.
pub(super) fn merge_clusters(edges: &Edges, labels: &mut [usize]) {
    let mut pulls: Vec<BTreeMap<usize, f64>> = vec![BTreeMap::new(); labels.len()];
    for (from, to, weight) in all_edges(edges).filter(|(a, b, _)| labels[*a] != labels[*b]) {
        *pulls[labels[from]].entry(labels[to]).or_default() += weight;
    }
    // Numbers that are not negative sort as their bits do.
    let candidate =
        |a: usize, b: usize, pull: f64| (pull >= 0.0).then(|| (pull.to_bits(), a.min(b), a.max(b)));
    let mut queue = BinaryHeap::new();
    for (a, own) in pulls.iter().enumerate() {
        queue.extend(
            own.range(a..)
                .filter_map(|(&b, &pull)| candidate(a, b, pull)),
        );
    }
    let mut successors: Vec<usize> = (0..labels.len()).collect();
    while let Some((pull, kept, joined)) = queue.pop() {
        let is_current = pulls[kept].get(&joined).map(|now| now.to_bits()) == Some(pull);
        if !is_current {
            continue;
        }
        successors[joined] = kept;
        for (other, pull) in std::mem::take(&mut pulls[joined]) {
            pulls[other].remove(&joined);
            if other != kept {
                let sum = pulls[kept].get(&other).unwrap_or(&0.0) + pull;
                pulls[kept].insert(other, sum);
                pulls[other].insert(kept, sum);
                queue.extend(candidate(kept, other, sum));
            }
        }
    }
    // A cluster only ever joins one with a lower label.
    for label in 0..successors.len() {
        successors[label] = successors[successors[label]];
    }
    labels
        .iter_mut()
        .for_each(|label| *label = successors[*label]);
}
