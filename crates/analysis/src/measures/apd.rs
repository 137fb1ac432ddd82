//! Average pairwise cosine distance (Sagi et al. 2009; Giulianelli et al. 2020).
//!
//! On unit vectors the mean dot product over all pairs is the dot product of the means, so no
//! exact measure here visits pairs.

use rand::SeedableRng;
use rand::seq::index::sample;
use rand_pcg::Pcg64Mcg;

use super::cos::dot;
use crate::vectors::Vectors;

/// The pairs that Laicher et al. (2021) draw within one period.
const SAMPLED_PAIRS: usize = 10_000;

/// The mean distance over every pair of an old and a new use.
pub fn apd(old: &Vectors, new: &Vectors) -> Option<f64> {
    (!old.is_empty() && !new.is_empty()).then(|| (1.0 - dot(&old.mean(), &new.mean())).max(0.0))
}

/// The mean distance over every pair of different uses: APD-OLD or APD-NEW.
pub fn apd_within(uses: &Vectors) -> Option<f64> {
    if uses.len() < 2 {
        return None;
    }
    let (count, mean) = (uses.len() as f64, uses.mean());
    let all_pairs = count * count * dot(&mean, &mean);
    let with_itself = dot(uses.values(), uses.values());
    Some((1.0 - (all_pairs - with_itself) / (count * (count - 1.0))).max(0.0))
}

/// APD after drawing from each period as many uses as the smaller one has.
pub fn apd_sampled(old: &Vectors, new: &Vectors, seed: u64) -> Option<f64> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let size = old.len().min(new.len());
    let mut draw = |uses: &Vectors| uses.select(sample(&mut random, uses.len(), size));
    apd(&draw(old), &draw(new))
}

/// The mean distance over at most 10,000 different pairs of uses.
pub fn apd_within_sampled(uses: &Vectors, seed: u64) -> Option<f64> {
    let pairs = uses.len() * uses.len().saturating_sub(1) / 2;
    if pairs <= SAMPLED_PAIRS {
        return apd_within(uses);
    }
    let distance = |pair: usize| {
        // Pairs are numbered row by row through the lower triangle.
        let row = (8 * pair + 1).isqrt().div_ceil(2);
        1.0 - dot(uses.row(row), uses.row(pair - row * (row - 1) / 2))
    };
    let drawn = sample(&mut Pcg64Mcg::seed_from_u64(seed), pairs, SAMPLED_PAIRS);
    Some((drawn.into_iter().map(distance).sum::<f64>() / SAMPLED_PAIRS as f64).max(0.0))
}
