//! Describes a word's uses so that the distance between two means says what is wanted.

use faer::Side;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::units::{Units, use_weights};
use crate::calibration::Calibration;
use crate::labels::number_labels;
use crate::neighbours::anchors;
use crate::vectors::{Vectors, add_scaled, dot};
use crate::word::{Place, WordVectors};

/// What a word's uses have beyond this many directions is noise, and would only slow the test.
const COMPONENTS: usize = 48;
/// The uses from other documents that a use's density is judged by.
const NEIGHBOURS: usize = 5;
/// Among fewer uses a density is mostly noise, and weighs less in proportion.
const USES_FOR_DENSITY: f32 = 200.0;
/// In a small sample the ridge is at least this many times the variance of an axis of noise.
const NOISE_AXES: f32 = 3.0;

/// With each stratum's own mean taken out, so that the mix of strata cannot make a difference.
pub(crate) fn within_strata(mut vectors: Vectors, places: &[Place]) -> Vectors {
    vectors.centre_groups(&number_labels(places.iter().map(|place| place.stratum)));
    vectors
}

/// The uses [`within_strata`], in the span of their leading principal axes, found by subspace
/// iteration (Halko, Martinsson and Tropp 2011).
pub(crate) fn principal_components(vectors: &Vectors, places: &[Place], seed: u64) -> Vectors {
    let centred = within_strata(vectors.clone(), places);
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

/// Each use's mean cosine with its nearest neighbours in other units.
fn densities(word: &WordVectors, seed: u64) -> Vec<f32> {
    let chosen = anchors(word.places.len(), seed);
    let cosines = word
        .vectors
        .dots(&word.vectors.select(chosen.iter().copied()));
    let density = |(row, place): (&[f32], &Place)| {
        // Worst first.
        let mut nearest = [0.0f32; NEIGHBOURS];
        for (&cosine, &other) in row.iter().zip(&chosen) {
            if cosine > nearest[0] && word.places[other].unit != place.unit {
                nearest[0] = cosine;
                nearest.sort_unstable_by(f32::total_cmp);
            }
        }
        nearest.iter().sum::<f32>() / NEIGHBOURS as f32
    };
    cosines.rows().zip(&word.places).map(density).collect()
}

/// A word's uses as they are, before any denoising.
pub(crate) struct Shades {
    pub components: Vectors,
    densities: Vectors,
}

impl Shades {
    pub fn of(word: &WordVectors, seed: u64) -> Self {
        Self {
            components: principal_components(&word.vectors, &word.places, seed),
            densities: within_strata(Vectors::new(densities(word, seed), 1), &word.places),
        }
    }

    /// The uses of some periods as the test sees them: whitened, and with their local density as one
    /// more axis, as uses of a kind that the model does not know scatter rather than move together.
    pub fn units(&self, word: &WordVectors, periods: &[usize], calibration: &Calibration) -> Units {
        let rows = word.rows_within(periods);
        let places: Vec<Place> = rows.iter().map(|&row| word.places[row]).collect();
        let mut weights = use_weights(&places, calibration.document_correlation);
        let total: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let densities = whitened(&self.densities.select(rows.iter().copied()), &weights, 1e-6);
        let axes = whitened(
            &self.components.select(rows),
            &weights,
            calibration.shade_ridge,
        );
        let weight = calibration.density_weight * (places.len() as f32 / USES_FOR_DENSITY).min(1.0);
        let values = axes
            .rows()
            .zip(densities.values())
            .flat_map(|(row, density)| row.iter().copied().chain([weight * density]));
        let features = Vectors::new(values.collect(), axes.width() + 1);
        Units::new(&features, &places, calibration.document_correlation)
    }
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
    // Among n uses, noise alone makes axes with 1/n of the variance each.
    let variance: f32 = (0..vectors.width())
        .map(|axis| covariance.row(axis)[axis])
        .sum();
    let ridge = ridge.max(NOISE_AXES * variance * dot(weights, weights));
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
