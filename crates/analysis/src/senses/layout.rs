//! Where a word's uses lie among each other.

use crate::neighbours::anchors;
use crate::vectors::{Vectors, add_scaled, dot};

/// Each use's cosine distance from the nearest use with another of the `labels`; 0 if there is none.
pub fn novelty(vectors: &Vectors, labels: &[u32], seed: u64) -> Vec<f32> {
    if vectors.is_empty() {
        return Vec::new();
    }
    let chosen = anchors(vectors.len(), seed);
    let similarities = vectors.dots(&vectors.select(chosen.iter().copied()));
    let distance = |(row, label): (&[f32], &u32)| {
        let others = row
            .iter()
            .zip(&chosen)
            .filter(|(_, other)| labels[**other] != *label);
        others
            .map(|(similarity, _)| 1.0 - similarity)
            .reduce(f32::min)
            .unwrap_or(0.0)
            .max(0.0)
    };
    similarities.rows().zip(labels).map(distance).collect()
}

/// Each use's place on the first two principal axes.
pub fn map(vectors: &Vectors) -> Vec<[f32; 2]> {
    let mut rest = vectors.clone();
    rest.centre_groups(&vec![0; vectors.len()]);
    let [across, down] = [(); 2].map(|()| {
        let axis = principal_axis(&rest);
        let take_out = |row: &mut [f32]| {
            let along = dot(row, &axis);
            add_scaled(row, -along, &axis);
            along
        };
        rest.rows_mut().map(take_out).collect::<Vec<_>>()
    });
    across.into_iter().zip(down).map(Into::into).collect()
}

/// By power iteration.
pub(super) fn principal_axis(centred: &Vectors) -> Vec<f32> {
    let furthest = centred
        .rows()
        .max_by(|a, b| dot(a, a).total_cmp(&dot(b, b)));
    let mut axis = furthest.unwrap_or_default().to_vec();
    for _ in 0..12 {
        let mut next = vec![0.0; axis.len()];
        centred
            .rows()
            .for_each(|row| add_scaled(&mut next, dot(row, &axis), row));
        let length = dot(&next, &next).sqrt().max(1e-12);
        axis = next.iter().map(|value| value / length).collect();
    }
    axis
}
