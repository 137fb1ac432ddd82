//! How much a word changed between two periods, and how sure that is.
//!
//! The effect (see `features`) is a divergence between the periods' histograms over soft senses.
//! The test looks for any difference at all, which it finds on less evidence. Both leave out pairs
//! of uses from one document, and are compared with documents dealt out to the periods at random.

mod blocks;
mod drift;
mod fdr;
mod features;
mod permutation;

pub use blocks::documents_or_blocks;
pub use drift::{Drift, WordDrift};
pub use fdr::{FALSE_DISCOVERY_RATE, permutations_needed, q_values};

use crate::Vectors;
use crate::vectors::{add_scaled, dot};
use features::Histograms;
use permutation::Blocks;

/// The score is zero until the test statistic is this many deviations above chance.
const GATE: f64 = 2.3;

/// One word's unit-length uses in one period, and the document of each.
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
    /// From 0 to 1: the root of the effect, shrunk where evidence is thin.
    pub score: f64,
    /// A 95% interval for the root of the effect, widened if need be to hold the score.
    pub interval: (f64, f64),
    pub p: f64,
    /// No permutation reached the statistic, or too few did: more of them would lower `p`.
    pub p_is_capped: bool,
}

/// Each period needs at least one use.
pub fn assess(old: PeriodUses, new: PeriodUses, options: TestOptions) -> Evidence {
    let TestOptions {
        scale,
        max_permutations,
        seed,
    } = options;
    let both = Vectors::new(
        [old.vectors.values(), new.vectors.values()].concat(),
        old.vectors.width(),
    );
    let blocks_of =
        |features: &Vectors| Blocks::new(features, [old.documents, new.documents], seed);
    let documents = [old.documents, new.documents].concat();
    let test =
        blocks_of(&features::place_and_fit(&both, &documents, seed)).test(max_permutations, seed);

    let histograms = Histograms::of(&both, scale, seed);
    let blocks = blocks_of(&histograms.features);
    let measured = blocks.test(0, seed);
    let [old_mean, new_mean] = blocks.period_means();
    let mut difference = new_mean.clone();
    add_scaled(&mut difference, -1.0, &old_mean);
    // The statistic weighs bins by the pooled histogram, which no permutation changes. This turns
    // it into the divergence, which weighs both periods alike however many uses each has.
    let unit = f64::from(
        histograms.divergence(&old_mean, &new_mean) / dot(&difference, &difference).max(1e-12),
    );
    let (effect, noise) = (measured.excess * unit, measured.null_deviation * unit);

    // Sampling error has a part that grows with the effect, and a part that is there without one.
    let error = (blocks.variance_along(&difference) * unit * unit - noise * noise)
        .max(noise * noise)
        .sqrt();
    let is_real = (1.0 - (GATE * test.null_deviation / test.excess).powi(2)).max(0.0);
    let root = |value: f64| value.clamp(0.0, 1.0).sqrt();
    let score = match effect > 0.0 && test.excess > 0.0 {
        true => root(effect * is_real * effect / (effect + noise)),
        false => 0.0,
    };
    Evidence {
        effect,
        score,
        interval: (
            root(effect - 1.96 * error).min(score),
            root(effect + 1.96 * error),
        ),
        p: test.p,
        p_is_capped: test.p_is_capped,
    }
}
