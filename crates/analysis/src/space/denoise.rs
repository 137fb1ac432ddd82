//! Moves each use of a word towards the uses most like it: one step of mean shift (Fukunaga and
//! Hostetler 1975). What is peculiar to a sentence cancels, and what a sense shares remains.

use crate::calibration::Calibration;
use crate::neighbours::{self, anchors};
use crate::vectors::Vectors;

/// Takes and gives unit-length rows. It knows nothing of periods, so it cannot make a change.
pub fn denoised(vectors: &Vectors, calibration: &Calibration, seed: u64) -> Vectors {
    if vectors.is_empty() {
        return vectors.clone();
    }
    let chosen = anchors(vectors.len(), seed);
    let anchors = vectors.select(chosen.iter().copied());
    let mut weights = vectors.dots(&anchors);
    for (index, &row) in chosen.iter().enumerate() {
        weights.row_mut(row)[index] = f32::NEG_INFINITY;
    }
    for row in weights.rows_mut() {
        // The use itself gets the weight of its nearest neighbour, so that it never dominates,
        // unless it has none as near as two uses of a word usually are.
        let own = row
            .iter()
            .copied()
            .fold(1.0 - calibration.same_form_distance, f32::max);
        neighbours::weigh(row, own, calibration.bandwidth);
    }
    let mut moved = Vectors::product(weights.matrix(), anchors.matrix());
    for (moved, own) in moved.rows_mut().zip(vectors.rows()) {
        crate::vectors::add_scaled(moved, 1.0, own);
    }
    moved.normalise();
    moved
}
