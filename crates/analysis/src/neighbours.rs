//! Weighing uses by how near they are, in time that grows linearly with their number.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rten_simd::SimdUnaryOp;

const MAX_ANCHORS: usize = 500;

/// The rows that all are compared with, in order: every row, or a seeded sample if there are many.
pub(crate) fn anchors(rows: usize, seed: u64) -> Vec<usize> {
    let mut chosen = rand::seq::index::sample(
        &mut Pcg64Mcg::seed_from_u64(seed),
        rows,
        rows.min(MAX_ANCHORS),
    )
    .into_vec();
    chosen.sort_unstable();
    chosen
}

/// Turns similarities into weights, with 1 at `best` and falling by e for each `bandwidth` below.
pub(crate) fn weigh(similarities: &mut [f32], best: f32, bandwidth: f32) {
    // Far smaller weights would make denormal products, which are slow.
    const FLOOR: f32 = -20.0;
    let sharpness = bandwidth.recip();
    similarities
        .iter_mut()
        .for_each(|value| *value = ((*value - best) * sharpness).max(FLOOR));
    rten_vecmath::Exp {}.map_mut(similarities);
}

/// The weights of [`weigh`] scaled to sum to 1.
pub(crate) fn share_out(similarities: &mut [f32], bandwidth: f32) {
    let best = similarities
        .iter()
        .copied()
        .fold(f32::NEG_INFINITY, f32::max);
    weigh(similarities, best, bandwidth);
    let share = rten_simd::SimdOp::dispatch(rten_vecmath::Sum::new(similarities)).recip();
    similarities.iter_mut().for_each(|weight| *weight *= share);
}

/// The index of the highest similarity, and of equals the first.
pub(crate) fn nearest(similarities: &[f32]) -> usize {
    let best = (0..similarities.len()).min_by(|&a, &b| similarities[b].total_cmp(&similarities[a]));
    best.unwrap_or(0)
}
