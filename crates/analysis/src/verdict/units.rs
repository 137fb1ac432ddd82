//! What is taken as independent: documents, or stretches of them where there are very few.

use std::collections::HashMap;

use crate::labels::{cluster_count, first_rows, number_labels};
use crate::vectors::{Vectors, add_scaled, dot};
use crate::word::Place;

/// A period needs three documents of a tenth of its largest one's length to be left uncut.
const COMPARABLE: (usize, u64) = (3, 10);
const STRETCHES_PER_PERIOD: u64 = 40;

/// The length of the stretches that a period's documents are cut into, given their lengths; none
/// if it has enough documents. Scraps beside a large text do not count.
fn stretch_length(mut lengths: Vec<u64>) -> Option<u64> {
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    let (needed, ratio) = COMPARABLE;
    let has_enough = lengths
        .get(needed - 1)
        .is_some_and(|length| length * ratio >= lengths[0]);
    (!has_enough).then(|| {
        lengths
            .iter()
            .sum::<u64>()
            .div_ceil(STRETCHES_PER_PERIOD)
            .max(1)
    })
}

/// The unit of each of a period's `passages`, given as a document and a position there, and whether
/// documents were cut. `ends` are the ends of some passages, from which lengths are judged.
pub fn permutation_units(passages: &[(u32, u64)], ends: &[(u32, u64)]) -> (Vec<u64>, bool) {
    let mut lengths = HashMap::<u32, u64>::new();
    for &(document, end) in ends {
        let length = lengths.entry(document).or_default();
        *length = end.max(*length);
    }
    let stretch = stretch_length(lengths.into_values().collect());
    let unit = |&(document, position): &(u32, u64)| {
        u64::from(document) | stretch.map_or(0, |length| position / length) << 32
    };
    let units: Vec<u64> = passages.iter().map(unit).collect();
    let is_cut = units.iter().any(|unit| unit >> 32 > 0);
    (units, is_cut)
}

/// The weight of each use. A unit's are divided by Kish's design effect, so that a long text on
/// one topic does not drown the rest.
pub(crate) fn use_weights(places: &[Place], correlation: f32) -> Vec<f32> {
    let labels = number_labels(places.iter().map(|place| place.unit));
    let mut sizes = vec![0.0; cluster_count(&labels)];
    labels.iter().for_each(|&unit| sizes[unit as usize] += 1.0);
    let weight = |&unit: &u32| 1.0 / (1.0 + correlation * (sizes[unit as usize] - 1.0));
    labels.iter().map(weight).collect()
}

/// A word's uses, averaged within each unit.
#[derive(Clone)]
pub struct Units {
    pub(crate) means: Vectors,
    /// In independent uses.
    pub(crate) weights: Vec<f32>,
    pub(crate) uses: Vec<usize>,
    pub(crate) places: Vec<Place>,
}

impl Units {
    /// `correlation` is the intraclass correlation of the uses in a unit.
    pub fn new(features: &Vectors, places: &[Place], correlation: f32) -> Self {
        let labels = number_labels(places.iter().map(|place| place.unit));
        let (means, uses) = features.group_means(&labels);
        let mut weights = vec![0.0; uses.len()];
        for (&unit, weight) in labels.iter().zip(use_weights(places, correlation)) {
            weights[unit as usize] += weight;
        }
        let places = first_rows(&labels).map(|row| places[row]).collect();
        Self {
            means,
            weights,
            uses,
            places,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(crate) fn within(&self, periods: &[usize]) -> Vec<usize> {
        (0..self.len())
            .filter(|&unit| periods.contains(&(self.places[unit].period as usize)))
            .collect()
    }

    /// How far each unit lies along the difference between two sets of them. Each is left out of the
    /// difference that it is measured on.
    pub(crate) fn along(&self, sides: &[Vec<usize>; 2]) -> Vec<f64> {
        let [(old, old_weight), (mut difference, new_weight)] =
            sides.each_ref().map(|side| self.mean_of(side));
        add_scaled(&mut difference, -1.0, &old);
        let mut own_shares = vec![0.0; self.len()];
        for (side, total) in sides.iter().zip([-old_weight, new_weight]) {
            side.iter()
                .for_each(|&unit| own_shares[unit] = self.weights[unit] / total);
        }
        let along =
            |(mean, own): (&[f32], f32)| f64::from(dot(mean, &difference) - own * dot(mean, mean));
        self.means.rows().zip(own_shares).map(along).collect()
    }

    /// The weighted mean of some units, and their weight.
    pub(crate) fn mean_of(&self, units: &[usize]) -> (Vec<f32>, f32) {
        let total: f32 = units.iter().map(|&unit| self.weights[unit]).sum();
        let mut mean = vec![0.0; self.means.width()];
        for &unit in units {
            add_scaled(&mut mean, self.weights[unit] / total, self.means.row(unit));
        }
        (mean, total)
    }
}
