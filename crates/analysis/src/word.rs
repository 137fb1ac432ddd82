//! What the method is told of a word.

use crate::vectors::Vectors;

/// Where a use stands.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub period: u32,
    pub document: u32,
    /// See [`permutation_units`](crate::verdict::permutation_units).
    pub unit: u64,
}

/// All that is known of a word without the model.
pub struct WordFacts {
    /// One for each use.
    pub places: Vec<Place>,
    /// The indices of the uses that have a vector.
    pub encoded: Vec<usize>,
    /// For each form, its occurrences in each period.
    pub form_counts: Vec<Vec<u64>>,
    /// For each period, the share of occurrences that look like a name.
    pub name_shares: Vec<f32>,
}

/// A word's vectors in a space, with the place of each.
pub struct WordVectors {
    pub vectors: Vectors,
    pub places: Vec<Place>,
}

impl WordVectors {
    pub fn rows_in(&self, period: usize) -> Vec<usize> {
        let is_in = |row: &usize| self.places[*row].period as usize == period;
        (0..self.places.len()).filter(is_in).collect()
    }

    pub fn periods(&self) -> Vec<u32> {
        self.places.iter().map(|place| place.period).collect()
    }

    pub(crate) fn units(&self) -> Vec<u64> {
        self.places.iter().map(|place| place.unit).collect()
    }
}
