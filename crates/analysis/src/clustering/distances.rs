//! Euclidean distances between all rows, computed once for every k that is tried.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

use crate::vectors::Vectors;

/// A squared distance below this share of the squared lengths is rounding error.
const ROUNDING: f64 = 1e-13;

pub struct Distances {
    values: Vec<f64>,
    count: usize,
}

impl Distances {
    pub fn between(vectors: &Vectors) -> Self {
        // In f32 the subtraction below would lose the distances between near-duplicates.
        let wide: Vec<f64> = vectors.values().iter().map(|v| f64::from(*v)).collect();
        let count = vectors.len();
        let rows = MatRef::from_row_major_slice(&wide, count, vectors.width());
        let mut values = vec![0.0; count * count];
        let dots = MatMut::from_row_major_slice_mut(&mut values, count, count);
        matmul(dots, Accum::Replace, rows, rows.transpose(), 1.0, Par::Seq);

        let squares: Vec<f64> = (0..count).map(|i| values[i * count + i]).collect();
        for (index, value) in values.iter_mut().enumerate() {
            let lengths = squares[index / count] + squares[index % count];
            let squared = lengths - 2.0 * *value;
            *value = if squared > ROUNDING * lengths {
                squared.sqrt()
            } else {
                0.0
            };
        }
        Self { values, count }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn row(&self, index: usize) -> &[f64] {
        &self.values[index * self.count..][..self.count]
    }

    pub(super) fn all_zero(&self) -> bool {
        self.values.iter().all(|value| *value == 0.0)
    }
}
