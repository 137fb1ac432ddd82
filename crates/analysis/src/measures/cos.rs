//! The cosine distance between the periods' mean vectors (Kutuzov and Giulianelli 2020).

use crate::vectors::Vectors;

pub fn cos(old: &Vectors, new: &Vectors) -> Option<f64> {
    cosine_distance(&old.mean(), &new.mean())
}

/// From 0 to 2; `None` if either vector has no direction.
pub fn cosine_distance(left: &[f32], right: &[f32]) -> Option<f64> {
    let lengths = (dot(left, left) * dot(right, right)).sqrt();
    (lengths > 0.0).then(|| (1.0 - dot(left, right) / lengths).clamp(0.0, 2.0))
}

pub(super) fn dot(left: &[f32], right: &[f32]) -> f64 {
    let pairs = left.iter().zip(right);
    pairs.map(|(a, b)| f64::from(*a) * f64::from(*b)).sum()
}
