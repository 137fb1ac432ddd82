//! How much a word changed between two periods, and how sure that is.
//!
//! Each use is shared out among the uses near it, which gives each period a histogram over soft
//! senses. The effect is the Le Cam (symmetric χ²) divergence of the two histograms: 0 if they are
//! alike and 1 if they do not overlap. Pairs of uses from one document are left out of it, and
//! what remains is compared with the same figure for documents dealt out to the periods at random.

mod blocks;
mod drift;
mod fdr;
mod permutation;

pub use blocks::documents_or_blocks;
pub use drift::{Drift, WordDrift};
pub use fdr::{FALSE_DISCOVERY_RATE, permutations_needed, q_values};

use crate::Vectors;
use crate::neighbours::{anchors, share_out};
use crate::vectors::{add_scaled, dot};
use permutation::Blocks;

/// The cosine distance over which a use's share in another falls by a factor of e.
const BANDWIDTH: f32 = 0.06;
/// The effect counts only beyond this many of its deviations under no change.
const SHRINKAGE: f64 = 1.5;

/// One word's denoised, unit-length uses in one period, and the document of each.
#[derive(Clone, Copy)]
pub struct PeriodUses<'a> {
    pub vectors: &'a Vectors,
    pub documents: &'a [u64],
}

#[derive(Clone, Copy)]
pub struct TestOptions {
    /// See [`crate::space::distance_scale`].
    pub scale: f32,
    /// The test stops sooner once it is plain that `p` is not small.
    pub max_permutations: usize,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    /// The divergence. Its mean is zero without change, so it can be negative.
    pub effect: f64,
    /// From 0 to 1: the root of the effect, shrunk by its noise.
    pub score: f64,
    /// A 95% interval for the root of the effect.
    pub interval: (f64, f64),
    pub p: f64,
    /// No permutation reached the effect, or too few did: more of them would lower `p`.
    pub p_is_capped: bool,
}

/// Each period needs at least one use.
pub fn assess(old: PeriodUses, new: PeriodUses, options: TestOptions) -> Evidence {
    let both = Vectors::new(
        [old.vectors.values(), new.vectors.values()].concat(),
        old.vectors.width(),
    );
    let mut shares = both.dots(&both.select(anchors(both.len(), options.seed)));
    shares
        .rows_mut()
        .for_each(|row| share_out(row, BANDWIDTH * options.scale));

    // The test weighs the bins by the pooled histogram, which no permutation changes.
    let pooled: Vec<f32> = shares.mean().iter().map(|share| share.max(1e-12)).collect();
    let scales: Vec<f32> = pooled.iter().map(|share| share.sqrt().recip()).collect();
    for row in shares.rows_mut() {
        for ((share, mean), scale) in row.iter_mut().zip(&pooled).zip(&scales) {
            *share = (*share - mean) * scale;
        }
    }
    let blocks = Blocks::new(&shares, [old.documents, new.documents], options.seed);
    let test = blocks.test(options.max_permutations, options.seed);

    // The effect weighs both periods alike, however many uses each has.
    let [old_mean, new_mean] = blocks.period_means();
    let mut difference = new_mean.clone();
    add_scaled(&mut difference, -1.0, &old_mean);
    let balanced = |bin: usize| {
        let relative_size = 1.0 + (old_mean[bin] + new_mean[bin]) / 2.0 * scales[bin];
        difference[bin].powi(2) / relative_size.max(1e-6)
    };
    let rebalance =
        (0..pooled.len()).map(balanced).sum::<f32>() / dot(&difference, &difference).max(1e-12);
    let unit = f64::from(rebalance) / 4.0;

    // Sampling noise has a part that grows with the effect, and a part that is there without one.
    let null_variance = test.null_deviation.powi(2);
    let error = (blocks.variance_along(&difference) - null_variance)
        .max(null_variance)
        .sqrt();
    let root = |margin: f64| ((test.excess + margin) * unit).clamp(0.0, 1.0).sqrt();
    Evidence {
        effect: test.excess * unit,
        score: root(-SHRINKAGE * test.null_deviation),
        interval: (root(-1.96 * error), root(1.96 * error)),
        p: test.p,
        p_is_capped: test.p_is_capped,
    }
}
