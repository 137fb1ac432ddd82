//! The product's loops, for registers of any width. They are inlined into a caller that enables
//! the instructions.

use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

use super::QUAD;
use super::registers::Registers;
use crate::cpu::columns::Columns;
use crate::cpu::matrix::Matrix;

/// An array's length cannot come from a trait, so the compiler is left to drop unused vectors.
const MOST_VECTORS: usize = 3;

pub(super) struct Product<'a> {
    pub input: &'a Matrix<u8>,
    pub row_steps: &'a [f32],
    pub panels: &'a Matrix<u8>,
    pub columns: &'a Columns,
}

impl Product<'_> {
    #[inline(always)]
    pub fn write<R: Registers>(self, registers: R, out: &mut Matrix<f32>) {
        const { assert!(R::ROWS <= 8 && R::VECTORS <= MOST_VECTORS) };
        let (rows, depth, stride) = (self.input.rows(), self.input.stride(), out.stride());
        let tiles = rows.div_ceil(R::ROWS);
        // Weights come from main memory, so each panel's tiles share the fetching of the next.
        let fetch_step = (R::PANEL * QUAD).div_ceil(tiles).min(64);
        for index in 0..self.panels.rows() {
            let (panel, first_column) = (self.panels.row(index), index * R::PANEL);
            for first_row in (0..rows).step_by(R::ROWS) {
                let fetched = first_row / R::ROWS * fetch_step * (depth / QUAD);
                let tile = Tile {
                    input: &self.input.values()[first_row * depth..],
                    panel,
                    fetch: panel.as_ptr_range().end.wrapping_add(fetched),
                    fetch_step,
                    row_steps: &self.row_steps[first_row..],
                    columns: self.columns,
                    first_column,
                    out: &mut out.values_mut()[first_row * stride + first_column..],
                    stride,
                };
                match (rows - first_row).min(R::ROWS) {
                    1 => tile.run::<R, 1>(registers),
                    2 => tile.run::<R, 2>(registers),
                    3 => tile.run::<R, 3>(registers),
                    4 => tile.run::<R, 4>(registers),
                    5 => tile.run::<R, 5>(registers),
                    6 => tile.run::<R, 6>(registers),
                    7 => tile.run::<R, 7>(registers),
                    8 => tile.run::<R, 8>(registers),
                    _ => unreachable!("a tile has one to eight rows"),
                }
            }
        }
    }
}

struct Tile<'a> {
    input: &'a [u8],
    panel: &'a [u8],
    /// Only ever prefetched, so it may point anywhere.
    fetch: *const u8,
    fetch_step: usize,
    row_steps: &'a [f32],
    columns: &'a Columns,
    first_column: usize,
    out: &'a mut [f32],
    stride: usize,
}

impl Tile<'_> {
    #[inline(always)]
    fn run<R: Registers, const ROWS: usize>(self, registers: R) {
        let depth = self.panel.len() / R::PANEL;
        // The last panel may reach past the outputs.
        let width = R::PANEL.min(self.stride - self.first_column);
        let outputs = self.first_column..self.first_column + width;
        let offsets = &self.columns.offsets[outputs.clone()];
        let (steps, bias) = (
            &self.columns.steps[outputs.clone()],
            &self.columns.bias[outputs],
        );
        assert!(self.input.len() >= ROWS * depth && self.row_steps.len() >= ROWS);
        assert!(self.out.len() >= (ROWS - 1) * self.stride + width);

        // SAFETY: the slices and assertions above bound every load and store, and none needs
        // alignment.
        unsafe {
            for row in 0..ROWS {
                for column in (0..R::PANEL).step_by(16) {
                    let out = self.out.as_ptr().wrapping_add(row * self.stride + column);
                    _mm_prefetch::<_MM_HINT_T1>(out.cast());
                }
            }
            let mut sums = [[registers.splat(0); MOST_VECTORS]; ROWS];
            let mut fetch = self.fetch;
            for quad in 0..depth / QUAD {
                _mm_prefetch::<_MM_HINT_T1>(fetch.cast());
                fetch = fetch.wrapping_add(self.fetch_step);
                let line = self
                    .panel
                    .as_ptr()
                    .add(quad * R::PANEL * QUAD)
                    .cast::<R::Integers>();
                for (row, sums) in sums.iter_mut().enumerate() {
                    let bytes = self.input.as_ptr().add(row * depth + quad * QUAD);
                    let bytes = registers.splat(bytes.cast::<i32>().read_unaligned());
                    for (vector, sum) in sums[..R::VECTORS].iter_mut().enumerate() {
                        *sum = registers
                            .add_products(*sum, [bytes, line.add(vector).read_unaligned()]);
                    }
                }
            }
            for vector in 0..R::VECTORS {
                let column = vector * R::LANES;
                if column + R::LANES > width {
                    break;
                }
                let offset = offsets
                    .as_ptr()
                    .add(column)
                    .cast::<R::Integers>()
                    .read_unaligned();
                let step = steps
                    .as_ptr()
                    .add(column)
                    .cast::<R::Floats>()
                    .read_unaligned();
                let bias = bias
                    .as_ptr()
                    .add(column)
                    .cast::<R::Floats>()
                    .read_unaligned();
                for (row, sums) in sums.iter().enumerate() {
                    let values = registers.rescale(
                        [sums[vector], offset],
                        [step, bias],
                        self.row_steps[row],
                    );
                    let out = self.out.as_mut_ptr().add(row * self.stride + column);
                    out.cast::<R::Floats>().write_unaligned(values);
                }
            }
        }
    }
}
