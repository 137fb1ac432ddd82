//! How far apart the uses on two sides of a comparison are.
//!
//! After whitening, with both sides weighed alike, a quarter of the squared distance between their
//! means is the share of the side that a use's senses explain. That is Le Cam's divergence
//! ½ Σ (p − q)² / (p + q) between the sides' shares of senses, with no need to name the senses.

use super::features::whitened;
use super::test::Sides;
use super::units::{Units, use_weights};
use crate::vectors::{Vectors, add_scaled, dot};
use crate::word::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effect {
    /// Unbiased, so it can be negative.
    pub divergence: f64,
    /// The estimate's variance is the first, plus the second times the true divergence.
    pub variance: [f64; 2],
    /// The sum over both sides of one over their independent uses.
    pub inverse_uses: f64,
}

impl Effect {
    /// Each side needs two uses. `vectors` has a row for each of `places`.
    pub fn between(
        vectors: &Vectors,
        places: &[Place],
        sides: &Sides,
        ridge: f32,
        correlation: f32,
    ) -> Self {
        let (mut rows, mut chosen, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for side in sides {
            let found: Vec<usize> = (0..places.len())
                .filter(|&row| side.contains(&(places[row].period as usize)))
                .collect();
            let mut own: Vec<Place> = found.iter().map(|&row| places[row]).collect();
            // One document cannot be compared with itself, so its uses stand alone.
            if own.iter().all(|place| place.unit == own[0].unit) {
                own.iter_mut()
                    .zip(&found)
                    .for_each(|(place, &row)| place.unit = u64::MAX - row as u64);
            }
            let own_weights = use_weights(&own, correlation);
            let total: f32 = own_weights.iter().sum();
            weights.extend(own_weights.iter().map(|weight| weight / total / 2.0));
            rows.extend(found);
            chosen.extend(own);
        }
        let features = whitened(&vectors.select(rows), &weights, ridge);
        Self::of_units(&Units::new(&features, &chosen, correlation), sides)
    }

    fn of_units(units: &Units, sides: &Sides) -> Self {
        let members = sides.each_ref().map(|side| units.within(side));
        let means = members.each_ref().map(|members| units.mean_of(members));
        let mut difference = means[1].0.clone();
        add_scaled(&mut difference, -1.0, &means[0].0);
        // The covariance of that difference over samples of units is that of these rows.
        let mut errors = Vectors::zeros(0, difference.len());
        for (members, (mean, total)) in members.iter().zip(&means) {
            let share = |unit: usize| units.weights[unit] / total;
            let freedom = 1.0 - members.iter().map(|&unit| share(unit).powi(2)).sum::<f32>();
            for &unit in members {
                let scale = share(unit) / freedom.max(1e-6).sqrt();
                let error = units
                    .means
                    .row(unit)
                    .iter()
                    .zip(mean)
                    .map(|(value, mean)| scale * (value - mean));
                errors.push(&error.collect::<Vec<_>>());
            }
        }
        let covariance = Vectors::product(errors.matrix().transpose(), errors.matrix());
        let distance = dot(&difference, &difference);
        let trace = dot(errors.values(), errors.values());
        let along: f32 = errors.rows().map(|row| dot(row, &difference).powi(2)).sum();
        // As in an adjusted R²: what whitening gave to noise is missing from the rest.
        let kept = (1.0 - f64::from(trace) / 4.0).max(0.2);
        Self {
            divergence: f64::from(distance - trace) / 4.0 / kept,
            inverse_uses: means
                .iter()
                .map(|(_, weight)| f64::from(weight.recip()))
                .sum(),
            variance: [
                f64::from(dot(covariance.values(), covariance.values())) / 8.0 / (kept * kept),
                f64::from(along / distance.max(1e-12)),
            ],
        }
    }
}
