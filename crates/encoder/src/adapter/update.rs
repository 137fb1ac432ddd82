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

/// Values that stay in registers while all their terms are added.
const HELD: usize = 64;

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
        let width = self.row.len();
        let (blocks, rest) = self.row.as_chunks_mut::<HELD>();
        for (index, block) in blocks.iter_mut().enumerate() {
            let mut held = *block;
            add_terms(&mut held, self.factors, &self.right[index * HELD..], width);
            *block = held;
        }
        if !rest.is_empty() {
            add_terms(rest, self.factors, &self.right[width - rest.len()..], width);
        }
    }
}

#[inline(always)]
fn add_terms(values: &mut [f32], factors: &[f32], lines: &[f32], stride: usize) {
    for (index, factor) in factors.iter().enumerate() {
        let line = &lines[index * stride..][..values.len()];
        for (value, term) in values.iter_mut().zip(line) {
            *value += factor * term;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_blocks_and_the_rest_get_the_naive_product() {
        let (rank, width) = (3, 2 * HELD + 5);
        let values = |count: usize| (0..count).map(|i| (i as f32).sin()).collect::<Vec<_>>();
        let update = Update {
            shape: vec![2, width],
            rank,
            left: values(2 * rank),
            right: values(rank * width),
            magnitudes: None,
        };
        let mut row = values(width);
        update.merge(1, &mut row);
        for (column, stored) in values(width).into_iter().enumerate() {
            let term = |i: usize| update.left[rank + i] * update.right[i * width + column];
            assert_eq!(row[column], (0..rank).fold(stored, |sum, i| sum + term(i)));
        }
    }
}
