//! Finds what moves all words alike from period to period: spelling, OCR noise, genre.

use crate::vectors::{Vectors, add_scaled, dot};

/// A shift for each period, from fitting `vector = form + period` to the background. Comparing
/// each form with itself keeps a change of topics from passing for a shift.
pub fn period_shifts(
    background: &Vectors,
    forms: &[u32],
    periods: &[u32],
    period_count: usize,
    design_effect: f32,
) -> Vectors {
    let mut shifts = Vectors::zeros(period_count, background.width());
    // A form that stays within one period says nothing about periods.
    let mut first_period = vec![None; crate::labels::cluster_count(forms)];
    let mut is_shared = vec![false; first_period.len()];
    for (&form, &period) in forms.iter().zip(periods) {
        is_shared[form as usize] |= *first_period[form as usize].get_or_insert(period) != period;
    }
    let shared = || (0..forms.len()).filter(|&row| is_shared[forms[row] as usize]);
    let pick = |labels: &[u32]| shared().map(|row| labels[row]).collect::<Vec<_>>();
    let (mut residuals, forms, periods) = (background.select(shared()), pick(forms), pick(periods));

    let mut counts = Vec::new();
    for _ in 0..5 {
        residuals.centre_groups(&forms);
        let means;
        (means, counts) = residuals.centre_groups(&periods);
        shifts
            .rows_mut()
            .zip(means.rows())
            .for_each(|(shift, mean)| add_scaled(shift, 1.0, mean));
    }

    // Removing a shift that is only noise would plant a difference between the periods. So each
    // gets James-Stein shrinkage.
    let variance = dot(residuals.values(), residuals.values()) / residuals.len().max(1) as f32;
    for (shift, count) in shifts.rows_mut().zip(counts) {
        let noise = design_effect * variance / count.max(1) as f32;
        let kept = (1.0 - noise / dot(shift, shift).max(1e-12)).max(0.0);
        shift.iter_mut().for_each(|value| *value *= kept);
    }
    shifts
}
