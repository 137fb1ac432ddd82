//! From what was measured of a word to its score: shrunk where evidence is thin, never cut off.

use super::effect::Effect;
use crate::calibration::Calibration;
use crate::posterior::Posterior;

/// The steps in which the score's posterior is summed.
const GRID: usize = 1000;

pub(crate) struct Evidence {
    /// Among the denoised uses, which show senses.
    pub senses: Effect,
    /// Among the uses as they are. This also sees a new use that the model takes for an old sense,
    /// but topics and style too.
    pub shades: Effect,
    /// The most of that which ordinary drift can explain.
    pub ordinary_shades: f64,
    pub p: f64,
    /// Where the sides were the best of many: how many null deviations that gives for nothing.
    pub selection_bias: f64,
}

impl Evidence {
    /// The root of the divergence, and a 95% interval.
    pub fn score(&self, calibration: &Calibration) -> [f64; 3] {
        let Self { senses, shades, .. } = self;
        // Shades count as far as they exceed the senses and the drift, with a garrote of two deviations.
        let explained = senses.divergence.max(0.0)
            + self.ordinary_shades
            + self.selection_bias * shades.variance[0].sqrt();
        let beyond = (shades.divergence - explained).max(0.0);
        let trust =
            beyond.powi(2) / (beyond.powi(2) + 4.0 * shades.variance[0]).max(f64::MIN_POSITIVE);
        let (divergence, inverse_uses) = (senses.divergence + trust * beyond, senses.inverse_uses);

        let bias = self.selection_bias * senses.variance[0].sqrt();
        let posterior = |[null, growth]: [f64; 2]| {
            Posterior::new((0..GRID).map(|step| {
                let root = (step as f64 + 0.5) / GRID as f64;
                // The last term keeps the likelihood wider than a step.
                let variance = null + (growth + 1e-6) * root * root;
                let error = divergence - (root * root).hypot(bias);
                -0.5 * (error * error / variance + variance.ln()) - root / calibration.usual_score
            }))
        };
        // A word of many senses is noisier, so with its own variance its median would measure
        // polysemy. The score takes that of a word with two senses and as many uses.
        let usual = [
            inverse_uses.powi(2) / 8.0,
            inverse_uses * (1.0 - divergence).clamp(0.0, 1.0),
        ];
        let is_uniform = shades.variance[0] == 0.0 && divergence <= 0.0;
        let score = if is_uniform {
            0.0
        } else {
            posterior(usual).quantile(0.5) * self.differs(calibration).sqrt()
        };
        // A small sample may have missed a sense, so the interval never takes less.
        let own = |part: usize| {
            senses.variance[part]
                .max(trust * trust * shades.variance[part])
                .max(usual[part])
        };
        let own = posterior([0, 1].map(own));
        [
            score,
            own.quantile(0.025).min(score),
            own.quantile(0.975).max(score),
        ]
        .map(|steps| steps / GRID as f64)
    }

    /// The chance that the word differs at all, by Sellke, Bayarri and Berger's (2001) bound on the
    /// Bayes factor of `p`. Where ordinary words drift, nearly all do.
    fn differs(&self, calibration: &Calibration) -> f64 {
        let least = calibration.least_divergence();
        let odds = calibration.odds_of_no_difference * least / (least + self.ordinary_shades);
        let p = self.p.min(1.0 / std::f64::consts::E);
        1.0 / (1.0 - odds * std::f64::consts::E * p * p.ln())
    }
}
