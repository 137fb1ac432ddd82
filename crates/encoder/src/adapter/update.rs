//! A low-rank update of a matrix (LoRA, Hu et al. 2022): `W + left × right`.

use rten_simd::{Isa, SimdOp};
use xxhash_rust::xxh3::Xxh3;

pub(crate) struct Update {
    /// That of the tensor which it updates.
    pub(super) shape: Vec<usize>,
    pub(super) rank: usize,
    /// `rank` factors for each row, the scaling included.
    pub(super) left: Vec<f32>,
    /// `rank` rows.
    pub(super) right: Vec<f32>,
    /// The length to which each updated row is scaled (DoRA, Liu et al. 2024).
    pub(super) magnitudes: Option<Vec<f32>>,
}

impl Update {
    /// Updates whole rows, from `first` on. A row's result does not depend on the others.
    pub fn merge(&self, first: usize, rows: &mut [f32]) {
        let width = self.right.len() / self.rank;
        for (index, row) in (first..).zip(rows.chunks_exact_mut(width)) {
            let (factors, right) = (&self.left[index * self.rank..][..self.rank], &self.right);
            AddProduct {
                factors,
                right,
                row,
            }
            .dispatch();
            if let Some(magnitudes) = &self.magnitudes {
                let length = row.iter().map(|value| value * value).sum::<f32>().sqrt();
                let scale = magnitudes[index] / length.max(1e-20);
                row.iter_mut().for_each(|value| *value *= scale);
            }
        }
    }

    pub(super) fn hash_into(&self, hash: &mut Xxh3) {
        for values in [&self.left, &self.right]
            .into_iter()
            .chain(&self.magnitudes)
        {
            hash.update(bytemuck::cast_slice(values));
        }
    }
}

/// Dispatched only so that the compiler may use the widest vectors.
struct AddProduct<'a> {
    factors: &'a [f32],
    right: &'a [f32],
    row: &'a mut [f32],
}

impl SimdOp for AddProduct<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) {
        for (factor, line) in self
            .factors
            .iter()
            .zip(self.right.chunks_exact(self.row.len()))
        {
            for (value, term) in self.row.iter_mut().zip(line) {
                *value += factor * term;
            }
        }
    }
}
