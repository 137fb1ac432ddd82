//! Groupings of rows. Labels are `u32`, numbered from zero.

use std::collections::HashMap;
use std::hash::Hash;

/// Numbers any values from zero, in order of first appearance.
pub fn number_labels<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<u32> {
    let mut numbers = HashMap::new();
    let number = |value| {
        let next = numbers.len() as u32;
        *numbers.entry(value).or_insert(next)
    };
    values.into_iter().map(number).collect()
}

/// The cluster of each point once the first `merges` of a tree have been made.
pub(crate) fn labels_after<T>(merges: &[kodama::Step<T>], points: usize) -> Vec<u32> {
    // Merge i makes node `points + i`. Going backwards hands each root down to its points.
    let mut roots: Vec<usize> = (0..points + merges.len()).collect();
    for (index, merge) in merges.iter().enumerate().rev() {
        roots[merge.cluster1] = roots[points + index];
        roots[merge.cluster2] = roots[points + index];
    }
    number_labels(&roots[..points])
}

/// One more than the highest label.
pub fn cluster_count(labels: &[u32]) -> usize {
    labels.iter().max().map_or(0, |last| *last as usize + 1)
}

/// Where each label first comes, for labels numbered in order of appearance.
pub fn first_rows(labels: &[u32]) -> impl Iterator<Item = usize> {
    let mut next = 0;
    (0..labels.len()).filter(move |&row| {
        let is_new = labels[row] == next;
        next += u32::from(is_new);
        is_new
    })
}
