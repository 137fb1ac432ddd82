//! Gives every dimension mean 0 and deviation 1 over a background of other words.

use crate::vectors::Vectors;

pub struct Standardiser {
    means: Vec<f32>,
    scales: Vec<f32>,
}

/// Shrinkage towards the mean variance, in vectors, so that a constant dimension does not blow up.
const PRIOR: f32 = 0.01;

impl Standardiser {
    /// With fewer than ten rows there is nothing to go by, and vectors are left as they are.
    pub fn fit(background: &Vectors) -> Self {
        let (count, width) = (background.len() as f32, background.width());
        if background.len() < 10 {
            return Self {
                means: vec![0.0; width],
                scales: vec![1.0; width],
            };
        }
        let means = background.mean();
        let mut squares = vec![0.0; width];
        for row in background.rows() {
            for ((square, value), mean) in squares.iter_mut().zip(row).zip(&means) {
                *square += (value - mean).powi(2);
            }
        }
        let typical = squares.iter().sum::<f32>() / (count * width as f32) + 1e-12;
        let scale = |square: &f32| ((square + PRIOR * typical) / count).sqrt().recip();
        Self {
            scales: squares.iter().map(scale).collect(),
            means,
        }
    }

    pub fn apply(&self, vectors: &mut Vectors) {
        for row in vectors.rows_mut() {
            for ((value, mean), scale) in row.iter_mut().zip(&self.means).zip(&self.scales) {
                *value = (*value - mean) * scale;
            }
        }
    }
}
