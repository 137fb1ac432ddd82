//! The int8 product on AVX2, with rescaling and bias fused in. Integer sums are exact.
//!
//! `vpmaddubsw` gives sums of two products in 16 bits, and widening each takes a second
//! multiplication. Here a run of 32 inputs is first summed in 16 bits, as two interleaved halves.
//! By Cauchy-Schwarz that is safe if the Euclidean lengths of the inputs' and the weights' halves
//! have a product below 2¹⁵, which holds for most runs of rotated rows. The others are widened at
//! once. The inputs' offset would overflow too, but sums wrap, so starting at minus its share
//! cancels it.

#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use super::columns::Columns;
use super::isa;
use super::matrix::Matrix;
use super::quantise::ZERO;

const TILE_ROWS: usize = 4;
const VECTORS: usize = 2;
const LANES: usize = 8;
/// Outputs a panel.
const PANEL: usize = VECTORS * LANES;
/// The bytes that an output takes from one broadcast of the input, two for each half.
const QUAD: usize = 4;
const RUN: usize = 32;
/// Runs that are sorted into short and long at once, a bit each.
const GROUP: usize = 32;

/// A quad, or two 16-bit sums, for each output of a panel: one cache line.
type Line = [__m256i; VECTORS];
/// A run is stored as the sums of its halves' weights, and then the weights.
type Run = [Line; 1 + RUN / QUAD];

/// One run of each of a tile's rows.
type Inputs = [[[u8; QUAD]; RUN / QUAD]; TILE_ROWS];
type Sums = [Line; TILE_ROWS];

/// Proof that the processor has the instructions.
#[derive(Clone, Copy)]
pub(crate) struct Supported(());

impl Supported {
    pub fn detect() -> Option<Self> {
        isa::has_avx2().then_some(Self(()))
    }
}

/// Weights in panels of [`PANEL`] outputs, a row each, laid out in the order they are read.
pub(super) struct Panels {
    runs: Matrix<u8>,
    /// For each panel and run, the greatest squared length of an input's half that is safe.
    limits: Matrix<i32>,
}

impl Panels {
    /// `weights` has `depth` signed bytes for each output; both counts are multiples of 64.
    /// Neighbouring weights must not sum to more than 128.
    pub fn new(_: Supported, weights: &[u8], depth: usize) -> Self {
        // SAFETY: the caller has shown that the instructions exist.
        unsafe { Self::pack(weights, depth) }
    }

    pub fn multiply(
        &self,
        input: &Tiles,
        row_steps: &[f32],
        columns: &Columns,
        out: &mut Matrix<f32>,
    ) {
        // SAFETY: panels are only built with proof that the instructions exist.
        unsafe { self.multiply_tiles(input, row_steps, columns, out) }
    }

    #[target_feature(enable = "avx2")]
    fn pack(weights: &[u8], depth: usize) -> Self {
        let mut limits = Matrix::default();
        longest_halves(weights, depth, PANEL, 0, &mut limits);
        for limit in limits.values_mut() {
            *limit = i32::from(i16::MAX).pow(2) / (*limit).max(1);
        }
        let mut runs = Matrix::zeros(limits.rows(), depth / RUN * size_of::<Run>());
        for (index, outputs) in weights.chunks_exact(PANEL * depth).enumerate() {
            let panel: &mut [Run] = bytemuck::cast_slice_mut(runs.row_mut(index));
            for (vector, outputs) in outputs.chunks_exact(LANES * depth).enumerate() {
                let (sources, _) = outputs.as_chunks::<RUN>();
                for (index, run) in panel.iter_mut().enumerate() {
                    let mut quads = [_mm256_setzero_si256(); LANES];
                    for (output, quads) in quads.iter_mut().enumerate() {
                        *quads = cast(sources[output * (depth / RUN) + index]);
                    }
                    for (line, quads) in run[1..].iter_mut().zip(transposed(quads)) {
                        line[vector] = quads;
                    }
                }
            }
            for [sums, lines @ ..] in panel {
                for (sum, weights) in lines.iter().flat_map(|line| (0..VECTORS).zip(*line)) {
                    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi8(1), weights);
                    sums[sum] = _mm256_add_epi16(sums[sum], pairs);
                }
            }
        }
        Self { runs, limits }
    }

    #[target_feature(enable = "avx2")]
    fn multiply_tiles(
        &self,
        input: &Tiles,
        row_steps: &[f32],
        columns: &Columns,
        out: &mut Matrix<f32>,
    ) {
        // Weights come from main memory, so each panel's tiles share the fetching of the next.
        let fetched = (self.runs.width() / size_of::<Line>()).div_ceil(input.runs.rows().max(1));
        let stride = out.stride();
        for index in 0..self.runs.rows() {
            let panel: &[Run] = bytemuck::cast_slice(self.runs.row(index));
            let mut fetch = panel.as_ptr_range().end.cast::<Line>();
            let first = index * PANEL;
            let [steps, bias] = [&columns.steps, &columns.bias]
                .map(|all| all[first..][..PANEL].as_chunks::<LANES>().0);
            let tiles = out
                .values_mut()
                .chunks_mut(TILE_ROWS * stride)
                .zip(row_steps.chunks(TILE_ROWS));
            for (tile, (out, row_steps)) in tiles.enumerate() {
                for _ in 0..fetched {
                    _mm_prefetch::<_MM_HINT_T1>(fetch.cast());
                    fetch = fetch.wrapping_add(1);
                }
                for row in 0..TILE_ROWS {
                    _mm_prefetch::<_MM_HINT_T1>(
                        out.as_ptr().wrapping_add(row * stride + first).cast(),
                    );
                }
                let inputs = bytemuck::cast_slice(input.runs.row(tile));
                let sums = sum_tile(
                    inputs,
                    groups(&input.lengths, tile),
                    panel,
                    groups(&self.limits, index),
                );
                for (row, (sums, &row_step)) in sums.iter().zip(row_steps).enumerate() {
                    let (out, _) = out[row * stride + first..][..PANEL].as_chunks_mut::<LANES>();
                    for (vector, &sum) in sums.iter().enumerate() {
                        // Not fused, so that the bits are those of the library's kernel.
                        let value = _mm256_mul_ps(_mm256_cvtepi32_ps(sum), cast(steps[vector]));
                        let value = _mm256_mul_ps(value, _mm256_set1_ps(row_step));
                        out[vector] = cast(_mm256_add_ps(value, cast(bias[vector])));
                    }
                }
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn transposed(rows: [__m256i; LANES]) -> [__m256i; LANES] {
    let [a, b, c, d, e, f, g, h] = rows;
    let ones = |x, y| (_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y));
    let twos = |x, y| (_mm256_unpacklo_epi64(x, y), _mm256_unpackhi_epi64(x, y));
    let fours = |x, y| {
        (
            _mm256_permute2x128_si256::<0x20>(x, y),
            _mm256_permute2x128_si256::<0x31>(x, y),
        )
    };
    let ((a, b), (c, d), (e, f), (g, h)) = (ones(a, b), ones(c, d), ones(e, f), ones(g, h));
    let ((a, b), (c, d), (e, f), (g, h)) = (twos(a, c), twos(b, d), twos(e, g), twos(f, h));
    let ((a, e), (b, f), (c, g), (d, h)) = (fours(a, e), fours(b, f), fours(c, g), fours(d, h));
    [a, b, c, d, e, f, g, h]
}

/// Inputs in tiles of [`TILE_ROWS`] rows, a row each, laid out in the order they are read.
#[derive(Default)]
pub(super) struct Tiles {
    runs: Matrix<u8>,
    /// For each tile and run, the greatest squared length of a half.
    lengths: Matrix<i32>,
}

impl Tiles {
    /// A short last tile keeps stale rows, whose sums are never used.
    pub fn fill(&mut self, _: Supported, input: &Matrix<u8>) {
        let depth = input.stride();
        self.runs
            .reshape(input.rows().div_ceil(TILE_ROWS), TILE_ROWS * depth);
        for (row, bytes) in input.values().chunks_exact(depth).enumerate() {
            let tile: &mut [Inputs] = bytemuck::cast_slice_mut(self.runs.row_mut(row / TILE_ROWS));
            for (inputs, run) in tile.iter_mut().zip(bytes.as_chunks::<RUN>().0) {
                inputs[row % TILE_ROWS] = cast(*run);
            }
        }
        // SAFETY: the caller has shown that the instructions exist.
        unsafe { longest_halves(input.values(), depth, TILE_ROWS, ZERO, &mut self.lengths) }
    }
}

/// For each `rows` rows and each run, the greatest squared length of a half, measured from `zero`.
#[target_feature(enable = "avx2")]
fn longest_halves(bytes: &[u8], depth: usize, rows: usize, zero: u8, longest: &mut Matrix<i32>) {
    longest.reshape((bytes.len() / depth).div_ceil(rows), depth / RUN);
    longest.values_mut().fill(0);
    for (index, row) in bytes.chunks_exact(depth).enumerate() {
        // Two runs at a time, so that one register holds the sums of both.
        let (longest, _) = longest.row_mut(index / rows).as_chunks_mut::<2>();
        let (runs, _) = row.as_chunks::<RUN>().0.as_chunks::<2>();
        for (longest, &[first, second]) in longest.iter_mut().zip(runs) {
            let (first, second) = (squares(first, zero), squares(second, zero));
            let sums = _mm256_add_epi32(
                _mm256_unpacklo_epi32(first, second),
                _mm256_unpackhi_epi32(first, second),
            );
            let sums = _mm_add_epi32(
                _mm256_castsi256_si128(sums),
                _mm256_extracti128_si256::<1>(sums),
            );
            let longer = _mm_max_epi32(sums, _mm_unpackhi_epi64(sums, sums));
            let before = _mm_cvtsi64_si128(cast(*longest));
            *longest = cast(_mm_cvtsi128_si64(_mm_max_epi32(longer, before)));
        }
    }
}

/// Sums of four squares, in which a run's halves alternate.
#[inline]
#[target_feature(enable = "avx2")]
fn squares(run: [u8; RUN], zero: u8) -> __m256i {
    let sizes = _mm256_abs_epi8(_mm256_sub_epi8(
        cast(run),
        _mm256_set1_epi8(zero.cast_signed()),
    ));
    let pairs = _mm256_maddubs_epi16(sizes, sizes);
    let low = _mm256_unpacklo_epi16(pairs, _mm256_setzero_si256());
    _mm256_add_epi32(low, _mm256_unpackhi_epi16(pairs, _mm256_setzero_si256()))
}

/// A row with its padding, which fills the last group.
fn groups(matrix: &Matrix<i32>, row: usize) -> &[[i32; GROUP]] {
    matrix.values()[row * matrix.stride()..].as_chunks().0
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum_tile(
    inputs: &[Inputs],
    lengths: &[[i32; GROUP]],
    panel: &[Run],
    limits: &[[i32; GROUP]],
) -> Sums {
    let mut sums = [[_mm256_setzero_si256(); VECTORS]; TILE_ROWS];
    for (group, (inputs, runs)) in inputs.chunks(GROUP).zip(panel.chunks(GROUP)).enumerate() {
        let lengths: [__m256i; GROUP / LANES] = cast(lengths[group]);
        let limits: [__m256i; GROUP / LANES] = cast(limits[group]);
        let mut too_long = 0;
        for index in 0..GROUP / LANES {
            let is_over = _mm256_cmpgt_epi32(lengths[index], limits[index]);
            too_long |= _mm256_movemask_ps(cast(is_over)).cast_unsigned() << (index * LANES);
        }
        // A loop for each kind of run, as a branch between them could not be predicted.
        let all = u32::MAX >> (GROUP - runs.len());
        for index in set_bits(all & !too_long) {
            add_in_16_bits(&inputs[index], &runs[index], &mut sums);
        }
        for index in set_bits(all & too_long) {
            add_in_32_bits(&inputs[index], &runs[index], &mut sums);
        }
    }
    sums
}

fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_in_16_bits(inputs: &Inputs, [weight_sums, lines @ ..]: &Run, sums: &mut Sums) {
    let mut starts = *weight_sums;
    for start in &mut starts {
        *start = _mm256_mullo_epi16(*start, _mm256_set1_epi16(-i16::from(ZERO)));
    }
    let mut halves = [starts; TILE_ROWS];
    add_products(inputs, lines, &mut halves, |half, pairs| {
        _mm256_add_epi16(half, pairs)
    });
    for (sum, &half) in sums
        .as_flattened_mut()
        .iter_mut()
        .zip(halves.as_flattened())
    {
        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(half, _mm256_set1_epi16(1)));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_in_32_bits(inputs: &Inputs, [weight_sums, lines @ ..]: &Run, sums: &mut Sums) {
    for sums in sums.iter_mut() {
        for (sum, &weights) in sums.iter_mut().zip(weight_sums) {
            *sum = _mm256_sub_epi32(
                *sum,
                _mm256_madd_epi16(weights, _mm256_set1_epi16(ZERO.into())),
            );
        }
    }
    add_products(inputs, lines, sums, |sum, pairs| {
        _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    });
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_products(
    inputs: &Inputs,
    lines: &[Line; RUN / QUAD],
    sums: &mut Sums,
    add: impl Fn(__m256i, __m256i) -> __m256i,
) {
    // Unrolled by hand, as the compiler leaves it a loop.
    macro_rules! for_quads {
        ($($quad:literal)*) => {$(
            for (row, sums) in inputs.iter().zip(sums.iter_mut()) {
                let bytes = _mm256_set1_epi32(cast(row[$quad]));
                for (sum, weights) in sums.iter_mut().zip(lines[$quad]) {
                    *sum = in_order(add(*sum, _mm256_maddubs_epi16(bytes, weights)));
                }
            }
        )*};
    }
    for_quads!(0 1 2 3 4 5 6 7);
}

/// Hides a running sum from the compiler, which would regroup its terms and run out of registers.
#[inline]
#[target_feature(enable = "avx2")]
fn in_order(mut sum: __m256i) -> __m256i {
    // SAFETY: the assembly is only a comment.
    unsafe { asm!("/* {} */", inout(ymm_reg) sum, options(nomem, nostack, preserves_flags)) };
    sum
}
