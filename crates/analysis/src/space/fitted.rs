//! A space, fitted to the ordinary words of the user's texts.

use super::denoise::denoised;
use super::form::{FormCorrection, Forms};
use super::period::period_shifts;
use super::standard::Standardiser;
use crate::calibration::Calibration;
use crate::labels::first_rows;
use crate::vectors::{Vectors, dot};

const LEAST_SCALE: f32 = 0.7;

/// Uses of ordinary words, as the model gave them.
pub struct Background<'a> {
    pub vectors: Vectors,
    /// Rows that are spelt alike have the same number.
    pub forms: &'a [u32],
    pub periods: &'a [u32],
    pub period_count: usize,
}

/// How far a space goes.
#[derive(Clone, Copy)]
pub enum Steps<'a> {
    Raw,
    Standard,
    /// With a head, and the forms of the background.
    Sense(&'a Vectors, &'a Forms<'a>),
}

pub struct Space {
    standardiser: Option<Standardiser>,
    sense: Option<SenseSteps>,
    /// With its distances scaled to this space.
    pub calibration: Calibration,
    /// At unit length.
    pub background: Vectors,
}

struct SenseSteps {
    head: Vectors,
    period_shifts: Vectors,
    correction: FormCorrection,
}

impl Space {
    pub fn fit(background: Background, steps: Steps, calibration: Calibration) -> Self {
        let Background {
            mut vectors,
            forms,
            periods,
            period_count,
        } = background;
        // One use of each form, so that the commonest words do not set the centre.
        let standardiser = (!matches!(steps, Steps::Raw))
            .then(|| Standardiser::fit(&vectors.select(first_rows(forms))))
            .inspect(|standardiser| standardiser.apply(&mut vectors));
        let mut sense = None;
        if let Steps::Sense(head, spelt) = steps {
            vectors = vectors.dots(head);
            let design_effect = calibration.background_design_effect;
            let mut period_shifts =
                period_shifts(&vectors, forms, periods, period_count, design_effect);
            period_shifts.push(&vec![0.0; head.len()]);
            vectors.subtract(&period_shifts, periods);
            sense = Some(SenseSteps {
                head: head.clone(),
                period_shifts,
                correction: FormCorrection::fit(&vectors, spelt, &calibration),
            });
        }
        vectors.normalise();
        // A head's distances mean sense by themselves, so formulaic text must not shrink the scale far.
        let least = sense
            .as_ref()
            .map_or(0.0, |_| LEAST_SCALE * calibration.same_form_distance);
        let measured = same_form_distance(&vectors, forms).map(|distance| distance.max(least));
        let mut scaled = measured.map_or(calibration, |distance| calibration.scaled_to(distance));
        // A dictionary comes no nearer because the corpus is uniform.
        if sense.is_some() {
            scaled.new_sense_distance = scaled
                .new_sense_distance
                .max(calibration.new_sense_distance);
        }
        Self {
            standardiser,
            sense,
            calibration: scaled,
            background: vectors,
        }
    }

    /// One word's uses in this space, at unit length. Only the sense space needs their `forms`. The
    /// period after the last stands for text from outside the corpus, such as a gloss.
    pub fn place(&self, mut vectors: Vectors, periods: &[u32], forms: Option<&Forms>) -> Vectors {
        if let Some(standardiser) = &self.standardiser {
            standardiser.apply(&mut vectors);
        }
        if let Some((steps, forms)) = self.sense.as_ref().zip(forms) {
            vectors = vectors.dots(&steps.head);
            vectors.subtract(&steps.period_shifts, periods);
            steps
                .correction
                .apply(&mut vectors, forms, &self.calibration);
        }
        vectors.normalise();
        vectors
    }

    /// Only then do the literature's measures take denoised uses.
    pub fn has_head(&self) -> bool {
        self.sense.is_some()
    }

    /// Placed uses as those measures take them.
    pub fn for_measures(&self, placed: &Vectors, seed: u64) -> Vectors {
        match self.has_head() {
            true => denoised(placed, &self.calibration, seed),
            false => placed.clone(),
        }
    }
}

/// The mean cosine distance between two unit-length uses of one form, if enough forms recur.
fn same_form_distance(background: &Vectors, forms: &[u32]) -> Option<f32> {
    let (means, counts) = background.group_means(forms);
    let (mut spread, mut freedom) = (0.0, 0);
    for (mean, &count) in means.rows().zip(&counts).filter(|(_, count)| **count > 1) {
        spread += count as f32 * (1.0 - dot(mean, mean));
        freedom += count - 1;
    }
    (freedom >= 10).then(|| spread / freedom as f32)
}
