//! Every tuned constant of the default method. A run saves the ones that it used.

use serde::{Deserialize, Serialize};

/// Distances are cosine distances. All are scaled to the space, by `same_form_distance`.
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
    /// How far apart two uses of one background form lie.
    pub same_form_distance: f32,

    /// Of the mean shift that denoises a word's uses.
    pub bandwidth: f32,
    /// The variance at which an axis of the denoised uses counts half as one between senses.
    pub sense_ridge: f32,
    /// The same among the uses as they are, for finer shades and for the test.
    pub shade_ridge: f32,
    /// The deviation that a use's local density has in the test, where a whitened axis has 1.
    pub density_weight: f32,
    /// The intraclass correlation of uses in one document, for Kish's design effect.
    pub document_correlation: f32,
    /// The mean of the prior on a score.
    pub usual_score: f64,
    /// The prior odds that a word does not differ at all, where ordinary words do not drift.
    pub odds_of_no_difference: f64,

    /// The least share of a new sense that counts as a change.
    pub least_share: f64,
    /// The most divergence in finer shades that drift explains, for each unit of ordinary words' excess.
    pub drift_in_shades: f64,
    /// A score this high is a change whatever other words do.
    pub highest_threshold: f64,
    /// A first sample grows if the threshold is within this share of the way to an end of its score's interval.
    pub doubt: f64,

    /// Groups whose uses lie nearer than this on average are one sense.
    pub sense_cut: f32,
    /// A sense is split where its uses lie this much further apart between the parts than within.
    pub sense_gap: f32,
    /// Uses that lie further than this from all the user's senses, on average, are a new one.
    pub new_sense_distance: f32,
    /// Another word names a sense only if it lies nearer than this.
    pub synonym_distance: f32,
    /// A sense is e times less likely for each such step of distance from its centre.
    pub confidence_scale: f32,
    /// A group is a sense if it has this share of the uses, and at least two.
    pub sense_min_share: f32,
    pub max_senses: usize,
    /// A sense that was rare is gained if its share grew this many times.
    pub arrival_ratio: f64,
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
        same_form_distance: 0.25,
        bandwidth: 0.09,
        sense_ridge: 0.016,
        shade_ridge: 0.005,
        density_weight: 1.5,
        document_correlation: 0.3,
        usual_score: 0.2,
        odds_of_no_difference: 4.0,
        least_share: 0.05,
        drift_in_shades: 9.0,
        highest_threshold: 0.6,
        doubt: 0.8,
        sense_cut: 0.06,
        sense_gap: 0.08,
        new_sense_distance: 0.35,
        synonym_distance: 0.48,
        confidence_scale: 0.03,
        sense_min_share: 0.03,
        max_senses: 12,
        arrival_ratio: 4.0,
        notable_move: 0.1,
        name_shift: 0.3,
        form_shift: 0.6,
    };

    /// Le Cam's divergence for the least new sense.
    pub(crate) fn least_divergence(&self) -> f64 {
        self.least_share / (2.0 - self.least_share)
    }

    /// The fewest of a word's `uses` that make a sense.
    pub(crate) fn smallest_sense(&self, uses: usize) -> usize {
        ((self.sense_min_share * uses as f32).round() as usize).max(2)
    }

    /// For a space in which two uses of one form lie `distance` apart.
    pub const fn scaled_to(self, distance: f32) -> Self {
        let scale = (distance / self.same_form_distance).max(1e-3);
        Self {
            same_form_distance: distance,
            bandwidth: self.bandwidth * scale,
            sense_ridge: self.sense_ridge * scale,
            shade_ridge: self.shade_ridge * scale,
            sense_cut: self.sense_cut * scale,
            sense_gap: self.sense_gap * scale,
            new_sense_distance: self.new_sense_distance * scale,
            synonym_distance: self.synonym_distance * scale,
            confidence_scale: self.confidence_scale * scale,
            ..self
        }
    }
}

impl Default for Calibration {
    fn default() -> Self {
        Self::DEFAULT
    }
}
