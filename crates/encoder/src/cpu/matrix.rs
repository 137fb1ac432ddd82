//! A reusable matrix whose rows start on cache lines.

use bytemuck::Pod;

/// Rows are padded to a multiple of this many values, so that no kernel needs a tail case.
pub(crate) const BLOCK: usize = 64;

const CACHE_LINE: usize = 64;

/// Padding holds finite values of no meaning.
#[derive(Clone, Default)]
pub(crate) struct Matrix<T> {
    buffer: Vec<T>,
    start: usize,
    rows: usize,
    width: usize,
}

impl<T: Pod> Matrix<T> {
    #[cfg(any(test, target_arch = "x86_64"))]
    pub fn zeros(rows: usize, width: usize) -> Self {
        let mut matrix = Self {
            buffer: Vec::new(),
            start: 0,
            rows: 0,
            width: 0,
        };
        matrix.reshape(rows, width);
        matrix
    }

    /// Sets the shape and leaves the values unspecified.
    pub fn reshape(&mut self, rows: usize, width: usize) {
        (self.rows, self.width) = (rows, width);
        let needed = rows * self.stride() + CACHE_LINE;
        if self.buffer.len() < needed {
            self.buffer = vec![T::zeroed(); needed];
            self.start = self.buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        }
    }

    pub fn fill_from<'a>(&mut self, rows: impl ExactSizeIterator<Item = &'a [T]>, width: usize) {
        self.reshape(rows.len(), width);
        for (index, row) in rows.enumerate() {
            self.row_mut(index).copy_from_slice(row);
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn stride(&self) -> usize {
        self.width.next_multiple_of(BLOCK)
    }

    /// All rows, with their padding.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.buffer[self.start..][..self.rows * self.stride()]
    }

    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        let length = self.rows * self.stride();
        &mut self.buffer[self.start..][..length]
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        &self.values()[index * self.stride()..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [T] {
        let (stride, width) = (self.stride(), self.width);
        &mut self.values_mut()[index * stride..][..width]
    }
}
