//! Describes each use so that the distance between two periods' means says what is wanted.

use crate::Vectors;
use crate::neighbours::{anchors, share_out};
use crate::space::{Smoothing, denoise};
use crate::vectors::dot;

/// The cosine distance over which a use's share in another falls by a factor of e: among denoised
/// uses, which show senses, and among the uses as they are, which also show finer shades.
const BANDWIDTHS: [f32; 2] = [0.06, 0.12];
/// The variance given to how far a use lies from the centre, beside 1 for where it lies.
const SPREAD_WEIGHT: f32 = 0.1;

/// Each use shared out among the uses near it. A period's mean is then a histogram over soft senses.
pub(super) struct Histograms {
    /// Shares divided by the root of their bin's size, so that distance is χ² distance.
    pub features: Vectors,
    bin_roots: Vec<f32>,
}

impl Histograms {
    pub fn of(vectors: &Vectors, scale: f32, seed: u64) -> Self {
        let chosen = anchors(vectors.len(), seed);
        let views = [&denoise(vectors, Smoothing::Light, scale, seed), vectors];
        let mut features = Vectors::zeros(vectors.len(), views.len() * chosen.len());
        for (index, (view, bandwidth)) in views.into_iter().zip(BANDWIDTHS).enumerate() {
            let similarities = view.dots(&view.select(chosen.iter().copied()));
            for (row, similarities) in features.rows_mut().zip(similarities.rows()) {
                let shares = &mut row[index * chosen.len()..][..chosen.len()];
                shares.copy_from_slice(similarities);
                share_out(shares, bandwidth * scale);
            }
        }
        let bin_roots: Vec<f32> = features
            .mean()
            .iter()
            .map(|size| size.max(1e-12).sqrt())
            .collect();
        for row in features.rows_mut() {
            row.iter_mut()
                .zip(&bin_roots)
                .for_each(|(share, root)| *share /= root);
        }
        Self {
            features,
            bin_roots,
        }
    }

    /// Le Cam's divergence ½ Σ (p − q)² / (p + q) between two means of the features, averaged over
    /// both views: 0 if they are alike and 1 if they do not overlap.
    pub fn divergence(&self, old: &[f32], new: &[f32]) -> f32 {
        let bins = old.iter().zip(new).zip(&self.bin_roots);
        let sum: f32 = bins
            .map(|((old, new), root)| root * (old - new).powi(2) / (old + new).max(1e-12))
            .sum();
        sum / 2.0 / BANDWIDTHS.len() as f32
    }
}

/// Where each use lies and how far from the centre, so that a word's uses may either move or spread.
pub(super) fn place_and_spread(vectors: &Vectors) -> Vectors {
    let mut offsets = vectors.clone();
    offsets.centre_groups(&vec![0; vectors.len()]);
    let squares: Vec<f32> = offsets.rows().map(|row| dot(row, row)).collect();
    let count = squares.len() as f32;
    // The floors keep rounding error from being scaled up where all uses are alike.
    let spread = (squares.iter().sum::<f32>() / count).max(1e-6);
    let variance = squares
        .iter()
        .map(|square| (square - spread).powi(2))
        .sum::<f32>()
        / count;
    let weight = (SPREAD_WEIGHT / variance.max(1e-3 * spread * spread)).sqrt();

    let mut features = Vec::with_capacity(offsets.values().len() + squares.len());
    for (row, square) in offsets.rows().zip(&squares) {
        features.extend(row.iter().map(|offset| offset / spread.sqrt()));
        features.push(weight * (square - spread));
    }
    Vectors::new(features, vectors.width() + 1)
}
