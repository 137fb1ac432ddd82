//! What the test takes as independent.

use std::collections::HashMap;

use crate::calibration::Calibration;
use crate::vectors::Vectors;

/// One word's unit-length uses in one period, and the permutation unit of each.
pub struct PeriodUses {
    pub vectors: Vectors,
    pub units: Vec<u64>,
}

impl PeriodUses {
    pub(crate) fn of(vectors: &Vectors, units: &[u64], rows: &[usize]) -> Self {
        Self {
            vectors: vectors.select(rows.iter().copied()),
            units: rows.iter().map(|&row| units[row]).collect(),
        }
    }
}

/// The permutation unit of each passage of a period, given as its document and its position there:
/// the document, or a stretch of it if the period has very few. The flag says which.
pub fn permutation_units(passages: &[(u32, u64)], calibration: &Calibration) -> (Vec<u64>, bool) {
    let mut extents: HashMap<u32, (u64, u64)> = HashMap::new();
    for &(document, position) in passages {
        let (first, last) = extents.entry(document).or_insert((position, position));
        (*first, *last) = (position.min(*first), position.max(*last));
    }
    if extents.len() >= calibration.min_documents || extents.len() == passages.len() {
        return (
            passages
                .iter()
                .map(|&(document, _)| document.into())
                .collect(),
            false,
        );
    }
    let stretches = calibration.stretches_per_period.div_ceil(extents.len()) as u128;
    let stretch = |&(document, position): &(u32, u64)| {
        let (first, last) = extents[&document];
        let index = u128::from(position - first) * stretches / (u128::from(last - first) + 1);
        u64::from(document) | (index as u64 + 1) << 32
    };
    (passages.iter().map(stretch).collect(), true)
}
