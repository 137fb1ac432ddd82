//! Describes each use so that the distance between two periods' means says what is wanted.

use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::{Par, Side};

use crate::calibration::Calibration;
use crate::neighbours::{anchors, share_out};
use crate::vectors::{Vectors, dot};

/// Each use shared out among the uses near it. A period's mean is then a histogram over soft senses.
pub(super) struct Histograms {
    /// Shares divided by the root of their bin's size, so that distance is χ² distance.
    pub features: Vectors,
    bin_roots: Vec<f32>,
}

impl Histograms {
    pub fn of(vectors: &Vectors, denoised: &Vectors, bandwidths: [f32; 2], seed: u64) -> Self {
        let chosen = anchors(vectors.len(), seed);
        let views = [denoised, vectors];
        let mut features = Vectors::zeros(vectors.len(), views.len() * chosen.len());
        for (index, (view, bandwidth)) in views.into_iter().zip(bandwidths).enumerate() {
            let similarities = view.dots(&view.select(chosen.iter().copied()));
            for (row, similarities) in features.rows_mut().zip(similarities.rows()) {
                let shares = &mut row[index * chosen.len()..][..chosen.len()];
                shares.copy_from_slice(similarities);
                share_out(shares, bandwidth);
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
        sum / 4.0
    }
}

/// Each use after whitening, with its local density, so that uses may either move or scatter. The
/// distance between means is then a regularised Hotelling statistic, in which the word's usual
/// polysemy does not drown a small new direction.
pub(super) fn whitened(
    vectors: &Vectors,
    documents: &[u64],
    calibration: &Calibration,
    seed: u64,
) -> Vectors {
    let mut offsets = vectors.clone();
    offsets.centre_groups(&vec![0; vectors.len()]);
    let (count, width) = (vectors.len() as f32, vectors.width());
    // The floors keep rounding error from being scaled up where all uses are alike.
    let spread = (dot(offsets.values(), offsets.values()) / count).max(1e-6);
    let mut covariance = Vectors::product(offsets.matrix().transpose(), offsets.matrix());
    covariance.values_mut().iter_mut().for_each(|value| {
        *value /= count * calibration.whitening_ridge + calibration.whitening_noise
    });
    (0..width).for_each(|axis| covariance.row_mut(axis)[axis] += spread);
    if let Ok(factors) = covariance.matrix().llt(Side::Lower) {
        solve_lower_triangular_in_place(
            factors.L(),
            offsets.matrix_mut().transpose_mut(),
            Par::Seq,
        );
    }

    let densities = densities(vectors, documents, calibration.density_neighbours, seed);
    let mean = densities.iter().sum::<f32>() / count;
    let variance = densities
        .iter()
        .map(|density| (density - mean).powi(2))
        .sum::<f32>()
        / count;
    let weight = (calibration.density_weight / variance.max(1e-6)).sqrt();
    let rows = offsets.rows().zip(densities);
    let features =
        rows.flat_map(|(row, density)| row.iter().copied().chain([weight * (density - mean)]));
    Vectors::new(features.collect(), width + 1)
}

/// Each use's mean cosine with its nearest neighbours in other documents.
fn densities(vectors: &Vectors, documents: &[u64], neighbours: usize, seed: u64) -> Vec<f32> {
    let chosen = anchors(vectors.len(), seed);
    let similarities = vectors.dots(&vectors.select(chosen.iter().copied()));
    let density = |(row, document): (&[f32], &u64)| {
        // Worst first.
        let mut nearest = vec![0.0f32; neighbours];
        for (&similarity, &other) in row.iter().zip(&chosen) {
            if similarity > nearest[0] && documents[other] != *document {
                nearest[0] = similarity;
                nearest.sort_unstable_by(f32::total_cmp);
            }
        }
        nearest.iter().sum::<f32>() / neighbours as f32
    };
    similarities.rows().zip(documents).map(density).collect()
}
