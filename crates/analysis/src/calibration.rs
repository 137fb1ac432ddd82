//! Every tuned constant of the default method. A run saves the ones that it used.

use serde::{Deserialize, Serialize};

/// Distances are cosine distances. Those of the default suit the built-in head.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Calibration {
    /// The ridge penalty of the form regression, as a share of the spellings' mean variance.
    pub form_ridge: f32,
    /// A form may move a vector by this share of its length for each deviation of spelling.
    pub form_reach: f32,
    /// Shrinkage of a form's mean: with this many uses it is centred by half.
    pub form_half_trust: f32,
    /// The design effect of background words, several of which share a sentence.
    pub background_design_effect: f32,
    /// How far apart two uses of one background form lie. Other spaces are scaled by this.
    pub same_form_distance: f32,

    /// Mean shift that keeps close senses apart, for the score and the clusters.
    pub light_bandwidth: f32,
    /// Mean shift for means of distances, such as APD, in which noise never cancels.
    pub strong_bandwidth: f32,
    /// A use with no neighbour within this distance is barely moved by mean shift.
    pub isolation: f32,

    /// Of the histograms over denoised uses, which show senses, and over the uses as they are.
    pub histogram_bandwidths: [f32; 2],
    /// The score is zero until the test statistic is this many null deviations above chance.
    pub gate: f64,

    /// The ridge of the test's whitening, as a share of a word's variance.
    pub whitening_ridge: f32,
    /// Among n uses the ridge grows by this many times 1/n, the variance that noise alone gives.
    pub whitening_noise: f32,
    /// The variance given to a use's local density, on the scale of the ridge.
    pub density_weight: f32,
    pub density_neighbours: usize,
    /// The intraclass correlation of uses in one document, for Kish's design effect.
    pub document_correlation: f32,
    /// A period with fewer documents has too few permutations, and is cut into stretches.
    pub min_documents: usize,
    pub stretches_per_period: usize,

    /// The threshold's floor and ceiling.
    pub threshold_range: [f64; 2],
    /// A change is at least this many times the ordinary score.
    pub drift_margin: f64,
    /// The least distance that an excess is a share of, as formulaic uses lie very close.
    pub drift_least_distance: f64,
    /// Each background word's excess is winsorised at this.
    pub drift_max_excess: f64,
    /// A background word's weight grows with its uses in the poorer period, up to this many.
    pub drift_max_weight: usize,
    /// The drift is shrunk towards this excess, that of a century or so.
    pub drift_prior: f64,
    pub drift_prior_weight: f64,

    /// Groups whose uses lie nearer than this on average are one sense.
    pub sense_cut: f32,
    /// A group is a sense if it has this share of the uses, and at least two.
    pub sense_min_share: f32,
    pub max_senses: usize,
    /// A sense is absent below this share of a period's uses.
    pub absent_share: f64,
    /// It is established from this share, and this many uses.
    pub established_share: f64,
    pub established_uses: u64,
    /// A single use is a stray if the sense is this many times commoner in the other period.
    pub stray_ratio: f64,
    /// A smaller move in a sense's share does not explain a change.
    pub notable_move: f64,

    /// The change in the share of uses as a name that is worth a caution.
    pub name_shift: f32,
    /// The total variation distance between two periods' forms that is worth a caution.
    pub form_shift: f64,
}

impl Calibration {
    pub const DEFAULT: Self = Self {
        form_ridge: 0.3,
        form_reach: 0.35,
        form_half_trust: 2.0,
        background_design_effect: 2.0,
        same_form_distance: 0.35,
        light_bandwidth: 0.065,
        strong_bandwidth: 0.115,
        isolation: 0.3,
        histogram_bandwidths: [0.06, 0.12],
        gate: 2.3,
        whitening_ridge: 0.025,
        whitening_noise: 6.0,
        density_weight: 0.025,
        density_neighbours: 5,
        document_correlation: 0.3,
        min_documents: 8,
        stretches_per_period: 40,
        threshold_range: [0.05, 0.6],
        drift_margin: 1.75,
        drift_least_distance: 0.2,
        drift_max_excess: 0.2,
        drift_max_weight: 5,
        drift_prior: 0.02,
        drift_prior_weight: 20.0,
        sense_cut: 0.15,
        sense_min_share: 0.03,
        max_senses: 12,
        absent_share: 0.03,
        established_share: 0.08,
        established_uses: 3,
        stray_ratio: 5.0,
        notable_move: 0.1,
        name_shift: 0.3,
        form_shift: 0.6,
    };

    /// For a space in which two uses of one form lie `distance` apart.
    pub(crate) fn scaled_to(self, distance: f32) -> Self {
        let scale = (distance / self.same_form_distance).max(1e-3);
        Self {
            same_form_distance: distance,
            light_bandwidth: self.light_bandwidth * scale,
            strong_bandwidth: self.strong_bandwidth * scale,
            isolation: self.isolation * scale,
            histogram_bandwidths: self.histogram_bandwidths.map(|width| width * scale),
            drift_least_distance: self.drift_least_distance * f64::from(scale),
            sense_cut: self.sense_cut * scale,
            ..self
        }
    }
}

impl Default for Calibration {
    fn default() -> Self {
        Self::DEFAULT
    }
}
