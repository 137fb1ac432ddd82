//! One word's score and test in one pair of periods.

use super::features::{Histograms, whitened};
use super::permutation::{Test, Units};
use super::units::PeriodUses;
use crate::calibration::Calibration;
use crate::vectors::{Vectors, add_scaled, dot};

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

/// A word's uses in two periods, each of which needs at least one.
pub struct PairTest<'a> {
    /// The old period's rows, and then the new one's.
    pub both: Vectors,
    units: [&'a [u64]; 2],
    calibration: &'a Calibration,
    seed: u64,
}

impl<'a> PairTest<'a> {
    pub fn new([old, new]: &'a [PeriodUses; 2], calibration: &'a Calibration, seed: u64) -> Self {
        let values = [old.vectors.values(), new.vectors.values()].concat();
        Self {
            both: Vectors::new(values, old.vectors.width()),
            units: [&old.units, &new.units],
            calibration,
            seed,
        }
    }

    fn by_unit(&self, features: &Vectors) -> Units {
        Units::new(
            features,
            self.units,
            self.calibration.document_correlation,
            self.seed,
        )
    }

    /// It stops before `max_permutations` once it is plain that `p` is not small.
    pub(crate) fn test(&self, max_permutations: usize) -> Test {
        let features = whitened(
            &self.both,
            &self.units.concat(),
            self.calibration,
            self.seed,
        );
        self.by_unit(&features).test(max_permutations, self.seed)
    }

    /// `denoised` is [`both`](Self::both) after [`denoised`](crate::senses::denoised).
    pub fn assess(&self, denoised: &Vectors, max_permutations: usize) -> Evidence {
        let (test, seed) = (self.test(max_permutations), self.seed);
        let histograms = Histograms::of(
            &self.both,
            denoised,
            self.calibration.histogram_bandwidths,
            seed,
        );
        let units = self.by_unit(&histograms.features);
        let measured = units.test(0, seed);
        let [old_mean, new_mean] = units.period_means();
        let mut difference = new_mean.clone();
        add_scaled(&mut difference, -1.0, &old_mean);
        // The statistic weighs bins by the pooled histogram, which no permutation changes. This turns
        // it into the divergence, which weighs both periods alike however many uses each has.
        let unit = f64::from(
            histograms.divergence(&old_mean, &new_mean) / dot(&difference, &difference).max(1e-12),
        );
        let (effect, noise) = (measured.excess * unit, measured.null_deviation * unit);

        // Sampling error has a part that grows with the effect, and a part that is there without one.
        let error = (units.variance_along(&difference) * unit * unit - noise * noise)
            .max(noise * noise)
            .sqrt();
        let is_real =
            (1.0 - (self.calibration.gate * test.null_deviation / test.excess).powi(2)).max(0.0);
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
}
