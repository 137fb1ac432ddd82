//! Turns one family of tests into verdicts, with the false discovery rate controlled.

use rayon::prelude::*;

use crate::findings::{Contrast, Figures};
use crate::verdict::{self, FALSE_DISCOVERY_RATE, FIRST_PERMUTATIONS, Sides};

/// Gives each scored contrast its `q` and its `changed`. `retest` takes a contrast's key, its sides
/// and a number of permutations, and gives a finer p.
pub(crate) fn control<'a, K: Send + Sync, E: Send>(
    contrasts: impl Iterator<Item = (K, &'a mut Contrast)>,
    retest: impl Fn(&K, &Sides, usize) -> Result<f64, E> + Sync,
) -> Result<(), E> {
    let mut tested: Vec<_> = contrasts
        .filter_map(|(key, Contrast { sides, figures, .. })| {
            Some((key, &*sides, figures.as_mut()?))
        })
        .collect();
    // The smallest p is 1 / permutations. If that could hold q above its bar, draw more.
    let is_at_floor = |figures: &Figures| {
        figures
            .p
            .is_some_and(|p| p < 3.5 / FIRST_PERMUTATIONS as f64)
    };
    let at_floor = tested.iter().filter(|(.., figures)| is_at_floor(figures));
    let needed = verdict::permutations_needed(tested.len(), at_floor.count());
    let held_up = tested
        .par_iter_mut()
        .filter(|(.., figures)| needed > FIRST_PERMUTATIONS && is_at_floor(figures));
    held_up.try_for_each(|(key, sides, figures)| {
        figures.p = Some(retest(key, sides, needed)?);
        Ok(())
    })?;
    let p_values: Vec<f64> = tested
        .iter()
        .filter_map(|(.., figures)| figures.p)
        .collect();
    for ((.., figures), q) in tested.iter_mut().zip(verdict::q_values(&p_values)) {
        figures.q = Some(q);
        figures.changed = q <= FALSE_DISCOVERY_RATE
            && figures
                .threshold
                .is_some_and(|threshold| figures.score > threshold);
    }
    Ok(())
}
