//! The int8 product on AVX-512 VNNI, with rescaling and bias fused in. Integer sums are exact.
//!
//! The library's kernel repacks its input on every call and needs a second pass over the output,
//! which leaves it about a sixth short of the processor's peak.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::columns::Columns;
use super::isa;
use super::matrix::Matrix;

/// A tile's 8 × 3 sums, 3 weight vectors and an input fit the 32 registers.
const TILE_ROWS: usize = 8;
const VECTORS: usize = 3;
const LANES: usize = 16;
/// Outputs a panel. At BERT's width, a panel stays in the first-level cache.
const PANEL: usize = VECTORS * LANES;
/// One instruction multiplies and adds this many bytes in each lane.
const QUAD: usize = 4;

/// Proof that the processor has the instructions.
#[derive(Clone, Copy)]
pub(crate) struct Supported(());

impl Supported {
    pub fn detect() -> Option<Self> {
        (isa::has_avx512() && is_x86_feature_detected!("avx512vnni")).then_some(Self(()))
    }
}

/// Weights in panels of [`PANEL`] outputs, a row each, laid out in the order they are read.
pub(super) struct Panels(Matrix<u8>);

impl Panels {
    /// `weights` has `depth` signed bytes for each output; both counts are multiples of 64.
    pub fn new(_: Supported, weights: &[u8], depth: usize) -> Self {
        let mut panels = Matrix::zeros((weights.len() / depth).div_ceil(PANEL), depth * PANEL);
        for (index, outputs) in weights.chunks(depth * PANEL).enumerate() {
            let (panel, _) = panels.row_mut(index).as_chunks_mut::<QUAD>();
            for (output, source) in outputs.chunks_exact(depth).enumerate() {
                for (line, bytes) in panel.chunks_exact_mut(PANEL).zip(source.as_chunks().0) {
                    line[output] = *bytes;
                }
            }
        }
        Self(panels)
    }

    pub fn multiply(
        &self,
        input: &Matrix<u8>,
        row_steps: &[f32],
        columns: &Columns,
        out: &mut Matrix<f32>,
    ) {
        // SAFETY: panels are only built with proof that the instructions exist.
        unsafe { self.multiply_tiles(input, row_steps, columns, out) }
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn multiply_tiles(
        &self,
        input: &Matrix<u8>,
        row_steps: &[f32],
        columns: &Columns,
        out: &mut Matrix<f32>,
    ) {
        let (rows, depth, stride) = (input.rows(), input.stride(), out.stride());
        let tiles = rows.div_ceil(TILE_ROWS);
        // Weights come from main memory, so each panel's tiles share the fetching of the next.
        let fetch_step = (PANEL * QUAD).div_ceil(tiles).min(64);
        for index in 0..self.0.rows() {
            let (panel, first_column) = (self.0.row(index), index * PANEL);
            for first_row in (0..rows).step_by(TILE_ROWS) {
                let fetched = first_row / TILE_ROWS * fetch_step * (depth / QUAD);
                let tile = Tile {
                    input: &input.values()[first_row * depth..],
                    panel,
                    fetch: panel.as_ptr_range().end.wrapping_add(fetched),
                    fetch_step,
                    row_steps: &row_steps[first_row..],
                    columns,
                    first_column,
                    out: &mut out.values_mut()[first_row * stride + first_column..],
                    stride,
                };
                match rows - first_row {
                    1 => tile.run::<1>(),
                    2 => tile.run::<2>(),
                    3 => tile.run::<3>(),
                    4 => tile.run::<4>(),
                    5 => tile.run::<5>(),
                    6 => tile.run::<6>(),
                    7 => tile.run::<7>(),
                    _ => tile.run::<TILE_ROWS>(),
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
    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    fn run<const ROWS: usize>(self) {
        let depth = self.panel.len() / PANEL;
        // The last panel may reach past the outputs.
        let width = PANEL.min(self.stride - self.first_column);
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
                for vector in 0..VECTORS {
                    let out = self
                        .out
                        .as_ptr()
                        .wrapping_add(row * self.stride + vector * LANES);
                    _mm_prefetch::<_MM_HINT_T1>(out.cast());
                }
            }
            let mut sums = [[_mm512_setzero_si512(); VECTORS]; ROWS];
            let mut fetch = self.fetch;
            for quad in 0..depth / QUAD {
                _mm_prefetch::<_MM_HINT_T1>(fetch.cast());
                fetch = fetch.wrapping_add(self.fetch_step);
                let line = self.panel.as_ptr().add(quad * PANEL * QUAD);
                let weights = line.cast::<[__m512i; VECTORS]>().read_unaligned();
                for (row, sums) in sums.iter_mut().enumerate() {
                    let bytes = self.input.as_ptr().add(row * depth + quad * QUAD);
                    let bytes = _mm512_set1_epi32(bytes.cast::<i32>().read_unaligned());
                    for (sum, weights) in sums.iter_mut().zip(weights) {
                        *sum = _mm512_dpbusd_epi32(*sum, bytes, weights);
                    }
                }
            }
            for vector in 0..VECTORS {
                let column = vector * LANES;
                if column + LANES > width {
                    break;
                }
                let offset = _mm512_loadu_epi32(offsets.as_ptr().add(column));
                let step = _mm512_loadu_ps(steps.as_ptr().add(column));
                let bias = _mm512_loadu_ps(bias.as_ptr().add(column));
                for (row, sums) in sums.iter().enumerate() {
                    let sum = _mm512_cvtepi32_ps(_mm512_add_epi32(sums[vector], offset));
                    let row_step = _mm512_set1_ps(self.row_steps[row]);
                    let out = self.out.as_mut_ptr().add(row * self.stride + column);
                    _mm512_storeu_ps(
                        out,
                        _mm512_fmadd_ps(_mm512_mul_ps(sum, step), row_step, bias),
                    );
                }
            }
        }
    }
}
