//! What the method is told of a word.

use crate::vectors::Vectors;

/// Where a use stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub period: u32,
    pub document: u32,
    /// See [`permutation_units`](crate::verdict::permutation_units).
    pub unit: u64,
    pub year: Option<f64>,
    /// Periods are compared only within a stratum, whose share of them is held constant.
    pub stratum: u32,
    /// A group has a time line of its own.
    pub group: Option<u32>,
}

/// All that is known of a word without the model.
#[derive(Default)]
pub struct WordFacts {
    /// One for each sampled use.
    pub places: Vec<Place>,
    /// The indices of the uses that have a vector.
    pub encoded: Vec<usize>,
    /// For each use, whether another word is spelt like it.
    pub is_homograph: Vec<bool>,
    /// The occurrences in each period, before sampling.
    pub counts: Vec<u64>,
    /// The same for each group.
    pub group_counts: Vec<Vec<u64>>,
    /// The same for each form.
    pub form_counts: Vec<Vec<u64>>,
    /// For each period, the share of occurrences that look like a name.
    pub name_shares: Vec<f32>,
    /// False where the periods are groups, such as parties.
    pub periods_have_order: bool,
}

/// What each side of a comparison needs.
#[derive(Clone, Copy, Debug)]
pub struct Enough {
    pub occurrences: usize,
    /// Fewer than that where the sample is capped below it.
    pub sampled: usize,
}

impl Enough {
    /// `counts` and `sampled` are by period.
    pub fn within(self, periods: &[usize], counts: &[u64], sampled: &[usize]) -> bool {
        periods.iter().map(|&period| counts[period]).sum::<u64>() >= self.occurrences as u64
            && periods.iter().map(|&period| sampled[period]).sum::<usize>() >= self.sampled
    }

    /// Whether some cut of the periods leaves enough on both its sides.
    pub fn to_compare(self, counts: &[u64], sampled: &[usize]) -> bool {
        let periods: Vec<usize> = (0..counts.len()).collect();
        let first_cut =
            (1..periods.len()).find(|&cut| self.within(&periods[..cut], counts, sampled));
        first_cut.is_some_and(|cut| self.within(&periods[cut..], counts, sampled))
    }
}

/// A word's vectors in a space, with the place of each.
pub struct WordVectors {
    pub vectors: Vectors,
    pub places: Vec<Place>,
}

impl WordVectors {
    pub fn rows_in(&self, period: usize) -> Vec<usize> {
        self.rows_within(&[period])
    }

    pub fn rows_within(&self, periods: &[usize]) -> Vec<usize> {
        let is_in = |row: &usize| periods.contains(&(self.places[*row].period as usize));
        (0..self.places.len()).filter(is_in).collect()
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            vectors: self.vectors.select(rows.iter().copied()),
            places: rows.iter().map(|&row| self.places[row]).collect(),
        }
    }

    /// The uses in each of `count` periods.
    pub fn sampled(&self, count: usize) -> Vec<usize> {
        let mut sampled = vec![0; count];
        self.places
            .iter()
            .for_each(|place| sampled[place.period as usize] += 1);
        sampled
    }

    pub fn periods(&self) -> Vec<u32> {
        self.places.iter().map(|place| place.period).collect()
    }
}
