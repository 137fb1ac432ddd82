//! Matrices laid out for vector instructions, and shared between workers row by row.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Values in a cache line, and in the widest vector register.
const LINE: usize = 16;

/// Rows padded with zeros to whole cache lines, and aligned to them.
pub(super) struct Rows {
    values: Vec<f32>,
    start: usize,
    pub stride: usize,
}

/// Rows with a lock each. A lock is held only to copy a row or add to it.
pub(super) struct SharedRows<'a>(Vec<Mutex<&'a mut [f32]>>);

impl Rows {
    pub fn zeros(rows: usize, width: usize) -> Self {
        let stride = width.next_multiple_of(LINE);
        let mut values = vec![0.0f32; rows * stride + LINE];
        let start = values
            .as_ptr()
            .align_offset(LINE * size_of::<f32>())
            .min(LINE);
        values.truncate(start + rows * stride);
        Self {
            values,
            start,
            stride,
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[self.start + row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[self.start + row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.start..]
    }

    pub fn share(&mut self) -> SharedRows<'_> {
        let stride = self.stride;
        SharedRows(
            self.values_mut()
                .chunks_exact_mut(stride)
                .map(Mutex::new)
                .collect(),
        )
    }
}

impl<'a> SharedRows<'a> {
    #[inline(always)]
    pub fn lock(&self, row: u32) -> MutexGuard<'_, &'a mut [f32]> {
        self.0[row as usize]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
