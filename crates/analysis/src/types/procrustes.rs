//! Orthogonal Procrustes (Schönemann 1966): the rotation that lays one embedding over another.

use super::embedding::Embedding;
use crate::measures::cosine_distance;
use crate::vectors::Vectors;

/// Scales each vector to unit length, then moves the mean to the origin.
pub fn centre(embedding: &mut Embedding) {
    embedding.vectors.normalise();
    let mean = embedding.vectors.mean();
    for row in embedding.vectors.rows_mut() {
        row.iter_mut()
            .zip(&mean)
            .for_each(|(value, mean)| *value -= mean);
    }
}

/// `moving`, rotated so that the words it shares with `fixed` lie as close as they can.
/// `None` if they share none.
pub fn align(moving: &Embedding, fixed: &Embedding) -> Option<Embedding> {
    let width = fixed.vectors.width();
    let (mut from, mut to) = (Vectors::zeros(0, width), Vectors::zeros(0, width));
    for (source, target) in shared(moving, fixed) {
        from.push(source);
        to.push(target);
    }
    if from.is_empty() {
        return None;
    }
    let covariance = Vectors::product(from.matrix().transpose(), to.matrix());
    let wide = faer::Mat::from_fn(width, width, |row, column| {
        f64::from(covariance.row(row)[column])
    });
    let parts = wide.svd().ok()?;
    let rotation = parts.U() * parts.V().transpose();
    let rotation = faer::Mat::from_fn(width, width, |row, column| rotation[(row, column)] as f32);
    let rotated = Vectors::product(moving.vectors.matrix(), rotation.as_ref());
    Some(Embedding::new(moving.words().to_vec(), rotated))
}

/// The cosine distance of every word that two aligned embeddings share.
pub fn shared_distances(old: &Embedding, new: &Embedding) -> Vec<f64> {
    shared(old, new)
        .filter_map(|(old, new)| cosine_distance(old, new))
        .collect()
}

fn shared<'a>(
    left: &'a Embedding,
    right: &'a Embedding,
) -> impl Iterator<Item = (&'a [f32], &'a [f32])> {
    left.words()
        .iter()
        .filter_map(|word| left.vector(*word).zip(right.vector(*word)))
}
