//! Moves each use of a word towards the uses most like it: one step of mean shift (Fukunaga and
//! Hostetler 1975). What is peculiar to a sentence cancels, and what a sense shares remains.

use crate::Vectors;
use crate::neighbours::{self, anchors};

/// A use weighs as much as its nearest neighbour, or as one this far away if that is more, so that
/// an isolated use stays where it is.
const ISOLATION: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub enum Smoothing {
    /// Keeps close senses apart, for the score and the clusters.
    Light,
    /// For means of distances, such as APD, in which noise never cancels.
    Strong,
}

impl Smoothing {
    /// The cosine distance over which a neighbour's weight falls by a factor of e.
    fn bandwidth(self) -> f32 {
        match self {
            Self::Light => 0.065,
            Self::Strong => 0.115,
        }
    }
}

/// Takes and gives unit-length rows. It knows nothing of periods, so it cannot make a change.
pub fn denoise(vectors: &Vectors, smoothing: Smoothing, scale: f32, seed: u64) -> Vectors {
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
        let own = row.iter().copied().fold(1.0 - ISOLATION * scale, f32::max);
        neighbours::weigh(row, own, smoothing.bandwidth() * scale);
    }
    let mut moved = Vectors::product(weights.matrix(), anchors.matrix());
    for (moved, own) in moved.rows_mut().zip(vectors.rows()) {
        crate::vectors::add_scaled(moved, 1.0, own);
    }
    moved.normalise();
    moved
}
