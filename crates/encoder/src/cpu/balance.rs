//! Shifts and scales a dense layer's input channels so that rounding costs least (after
//! SmoothQuant, Xiao et al. 2023). The layer's weights and bias undo both exactly.
//!
//! The large channels of a transformer are the same for any text, and mostly constant, so a short
//! probe of arbitrary pieces finds them.

use super::matrix::Matrix;
use crate::backend::Dense;

/// Maps a channel's value to `(value - mean) × scale`. Padding has a scale of zero.
pub(super) struct Balance {
    pub means: Vec<f32>,
    pub scales: Vec<f32>,
}

impl Balance {
    /// Scales each channel by the root of its weights' size over its own size.
    pub fn of_inputs(parts: &[Dense], probe: &Matrix<f32>) -> Self {
        let width = probe.width();
        // The opening piece is unlike all others.
        let rows = || (1..probe.rows()).map(|row| probe.row(row));
        let means = column_means(rows(), width, |value| value);
        let squares = column_means(rows(), width, |value| value * value);
        let weights = parts
            .iter()
            .flat_map(|part| part.weights.chunks_exact(width));
        let weight_squares = column_means(weights, width, |weight| weight * weight);

        // A channel that the probe left quiet may be loud on real text.
        let floor = 0.3 * squares.iter().sum::<f32>() / width as f32 + 1e-12;
        let scale = |(weight, input): (&f32, &f32)| ((weight + 1e-12) / (input + floor)).powf(0.25);
        let mut balance = Self {
            scales: weight_squares.iter().zip(&squares).map(scale).collect(),
            means,
        };
        balance.means.resize(probe.stride(), 0.0);
        balance.scales.resize(probe.stride(), 0.0);
        balance
    }

    /// What the weights need in order to match.
    pub fn for_weights(&self) -> Self {
        let invert = |&scale: &f32| if scale > 0.0 { 1.0 / scale } else { 0.0 };
        Self {
            means: vec![0.0; self.means.len()],
            scales: self.scales.iter().map(invert).collect(),
        }
    }
}

fn column_means<'a>(
    rows: impl Iterator<Item = &'a [f32]>,
    width: usize,
    term: impl Fn(f32) -> f32,
) -> Vec<f32> {
    let (mut sums, mut count) = (vec![0.0; width], 0.0);
    for row in rows {
        for (sum, &value) in sums.iter_mut().zip(row) {
            *sum += term(value);
        }
        count += 1.0;
    }
    sums.iter().map(|sum| sum / count).collect()
}
