//! Removes what a use's vector owes to the spelling or inflection of its target.
//!
//! Centring each form would also erase a sense that comes with a form. So a regression first takes
//! out what the letters predict, and what is left is centred only as far as the letters differ.

use faer::Side;
use faer::linalg::solvers::Solve;

use crate::calibration::Calibration;
use crate::vectors::{Vectors, add_scaled, dot};

/// The forms of some uses.
pub struct Forms<'a> {
    /// Each form's standardised vector at layer 0.
    pub spellings: &'a Vectors,
    /// Each use's row in `spellings`. Every row has a use.
    pub of_use: &'a [u32],
}

pub struct FormCorrection {
    /// Maps a spelling to the vector that it predicts; a row per output.
    weights: Vectors,
}

impl FormCorrection {
    /// Learns from the background how a form's mean vector follows from its spelling.
    pub fn fit(background: &Vectors, forms: &Forms, calibration: &Calibration) -> Self {
        let (means, _) = background.group_means(forms.of_use);
        let (inputs, width) = (forms.spellings.matrix(), forms.spellings.width());
        let mut gram = Vectors::product(inputs.transpose(), inputs);
        let penalty =
            calibration.form_ridge * (0..width).map(|i| gram.row(i)[i]).sum::<f32>() / width as f32;
        (0..width).for_each(|i| gram.row_mut(i)[i] += penalty);
        let mut weights = Vectors::product(means.matrix().transpose(), inputs);
        // With no background the matrix is zero, and so are the weights.
        if let Ok(factors) = gram.matrix().llt(Side::Lower) {
            factors.solve_in_place(weights.matrix_mut().transpose_mut());
        }
        Self { weights }
    }

    /// Corrects the uses of one word.
    pub fn apply(&self, vectors: &mut Vectors, forms: &Forms, calibration: &Calibration) {
        if forms.spellings.len() < 2 {
            return;
        }
        let mean_spelling = forms
            .spellings
            .select(forms.of_use.iter().map(|&form| form as usize))
            .mean();
        let mut spellings = forms.spellings.clone();
        spellings
            .rows_mut()
            .for_each(|row| add_scaled(row, -1.0, &mean_spelling));

        let length = |row: &[f32]| dot(row, row).sqrt();
        let usual_length = vectors.rows().map(length).sum::<f32>() / vectors.len() as f32;
        let (mut leftovers, counts) = vectors.group_means(forms.of_use);
        let (mean, mut shifts) = (vectors.mean(), spellings.dots(&self.weights));
        for (form, (shift, leftover)) in shifts.rows_mut().zip(leftovers.rows_mut()).enumerate() {
            add_scaled(leftover, -1.0, &mean);
            add_scaled(leftover, -1.0, shift);
            let deviations = length(spellings.row(form)) / (spellings.width() as f32).sqrt();
            let allowed =
                calibration.form_reach * deviations * usual_length / length(leftover).max(1e-12);
            let trust = counts[form] as f32 / (counts[form] as f32 + calibration.form_half_trust);
            add_scaled(shift, trust.min(allowed), leftover);
        }
        vectors.subtract(&shifts, forms.of_use);
    }
}
