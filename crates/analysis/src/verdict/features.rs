//! Describes a word's uses so that the distance between two means says what is wanted.

use faer::Side;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::vectors::{Vectors, add_scaled, dot};

/// What a word's uses have beyond this many directions is noise, and would only slow the test.
const COMPONENTS: usize = 48;

/// The centred uses in the span of their leading principal axes, found by subspace iteration
/// (Halko, Martinsson and Tropp 2011).
pub(crate) fn principal_components(vectors: &Vectors, seed: u64) -> Vectors {
    let mut centred = vectors.clone();
    centred.centre_groups(&vec![0; vectors.len()]);
    if vectors.width() <= COMPONENTS {
        return centred;
    }
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let start = (0..COMPONENTS * vectors.width()).map(|_| random.random_range(-1.0..1.0));
    let mut axes = Vectors::new(start.collect(), vectors.width());
    for _ in 0..3 {
        axes = Vectors::product(centred.dots(&axes).matrix().transpose(), centred.matrix());
        axes.orthonormalise();
    }
    centred.dots(&axes)
}

/// Whitening with Tikhonov's filter: an axis of variance v comes out with v² / (v² + ridge²). The
/// axes that part senses then count alike however common a sense is, and noise counts for little.
/// The `weights` sum to 1.
pub(crate) fn whitened(vectors: &Vectors, weights: &[f32], ridge: f32) -> Vectors {
    let mut mean = vec![0.0; vectors.width()];
    vectors
        .rows()
        .zip(weights)
        .for_each(|(row, &weight)| add_scaled(&mut mean, weight, row));
    let mut centred = vectors.clone();
    centred
        .rows_mut()
        .for_each(|row| add_scaled(row, -1.0, &mean));
    // Where all uses are alike, rounding error must not pass for a difference.
    if dot(centred.values(), centred.values()) < 1e-9 * vectors.len() as f32 {
        return Vectors::zeros(vectors.len(), vectors.width());
    }
    let mut weighted = Vectors::zeros(vectors.len(), vectors.width());
    for ((sum, row), &weight) in weighted.rows_mut().zip(centred.rows()).zip(weights) {
        add_scaled(sum, weight, row);
    }
    let covariance = Vectors::product(weighted.matrix().transpose(), centred.matrix());
    let Ok(eigen) = covariance.matrix().self_adjoint_eigen(Side::Lower) else {
        return centred;
    };
    let mut features = Vectors::product(centred.matrix(), eigen.U());
    let scale = |variance: &f32| (variance.max(0.0) / (variance * variance + ridge * ridge)).sqrt();
    let scales: Vec<f32> = eigen.S().column_vector().iter().map(scale).collect();
    for row in features.rows_mut() {
        row.iter_mut()
            .zip(&scales)
            .for_each(|(value, scale)| *value *= scale);
    }
    features
}
