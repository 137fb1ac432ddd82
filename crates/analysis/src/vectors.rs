//! The matrix that every analysis takes.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

/// Vectors of one length, stored row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Vectors {
    values: Vec<f32>,
    width: usize,
}

impl Vectors {
    /// # Panics
    /// If `width` is zero or `values` does not hold whole rows.
    pub fn new(values: Vec<f32>, width: usize) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width));
        Self { values, width }
    }

    pub fn zeros(rows: usize, width: usize) -> Self {
        Self::new(vec![0.0; rows * width], width)
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn push(&mut self, row: &[f32]) {
        assert_eq!(row.len(), self.width);
        self.values.extend_from_slice(row);
    }

    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut chosen = Self::zeros(0, self.width);
        indices.into_iter().for_each(|i| chosen.push(self.row(i)));
        chosen
    }

    /// The mean row; zeros if there are no rows.
    pub fn mean(&self) -> Vec<f32> {
        let mut sums = vec![0.0f64; self.width];
        for row in self.rows() {
            for (sum, value) in sums.iter_mut().zip(row) {
                *sum += f64::from(*value);
            }
        }
        let count = self.len().max(1) as f64;
        sums.iter().map(|sum| (sum / count) as f32).collect()
    }

    /// Scales each row to unit length. A row of zeros stays as it is.
    pub fn normalise(&mut self) {
        for row in self.rows_mut() {
            let length = dot(row, row).sqrt();
            if length > 0.0 {
                row.iter_mut().for_each(|value| *value /= length);
            }
        }
    }

    /// Gram-Schmidt. A row that the earlier ones span becomes zeros.
    pub(crate) fn orthonormalise(&mut self) {
        for index in 0..self.len() {
            let (earlier, rest) = self.values.split_at_mut(index * self.width);
            let row = &mut rest[..self.width];
            let before = dot(row, row);
            // Twice is enough to undo the rounding error of the first pass (Kahan and Parlett).
            for axis in earlier.chunks_exact(self.width).cycle().take(2 * index) {
                add_scaled(row, -dot(row, axis), axis);
            }
            let left = dot(row, row);
            let scale = if left > 1e-10 * before {
                left.sqrt().recip()
            } else {
                0.0
            };
            row.iter_mut().for_each(|value| *value *= scale);
        }
    }

    /// The dot product of each row with each row of `other`, a row of results per row of `self`.
    pub fn dots(&self, other: &Self) -> Self {
        Self::product(self.matrix(), other.matrix().transpose())
    }

    pub(crate) fn matrix(&self) -> MatRef<'_, f32> {
        MatRef::from_row_major_slice(&self.values, self.len(), self.width)
    }

    pub(crate) fn matrix_mut(&mut self) -> MatMut<'_, f32> {
        let rows = self.len();
        MatMut::from_row_major_slice_mut(&mut self.values, rows, self.width)
    }

    pub(crate) fn product(left: MatRef<f32>, right: MatRef<f32>) -> Self {
        let mut out = Self::zeros(left.nrows(), right.ncols());
        out.add_product(left, right);
        out
    }

    pub(crate) fn add_product(&mut self, left: MatRef<f32>, right: MatRef<f32>) {
        matmul(self.matrix_mut(), Accum::Add, left, right, 1.0, Par::Seq);
    }

    /// The mean and the size of each group, for groups numbered from zero.
    pub fn group_means(&self, groups: &[u32]) -> (Self, Vec<usize>) {
        let mut sizes = vec![0; crate::labels::cluster_count(groups)];
        groups.iter().for_each(|&group| sizes[group as usize] += 1);
        let mut means = Self::zeros(sizes.len(), self.width);
        for (row, &group) in self.rows().zip(groups) {
            add_scaled(
                means.row_mut(group as usize),
                1.0 / sizes[group as usize] as f32,
                row,
            );
        }
        (means, sizes)
    }

    /// Takes from each row the row of `offsets` that its group names.
    pub fn subtract(&mut self, offsets: &Self, groups: &[u32]) {
        for (row, &group) in self.rows_mut().zip(groups) {
            add_scaled(row, -1.0, offsets.row(group as usize));
        }
    }

    /// Subtracts the [`group_means`](Self::group_means), and returns them.
    pub(crate) fn centre_groups(&mut self, groups: &[u32]) -> (Self, Vec<usize>) {
        let (means, sizes) = self.group_means(groups);
        self.subtract(&means, groups);
        (means, sizes)
    }
}

/// Sums in eight lanes, so that it vectorises.
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    sums.iter().sum::<f32>()
        + left_rest
            .iter()
            .zip(right_rest)
            .map(|(a, b)| a * b)
            .sum::<f32>()
}

pub(crate) fn add_scaled(sum: &mut [f32], factor: f32, values: &[f32]) {
    sum.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += factor * value);
}
