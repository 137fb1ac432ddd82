//! Scaled dot-product attention (Vaswani et al. 2017) for one input, in f32.
//!
//! A head's matrices are so small that a general product spends as long packing as multiplying.
//! Here a few queries at a time go from scores to output without leaving the first-level cache.

#![allow(unsafe_code)]

use std::f32::consts::LOG2_E;

use rten_simd::ops::{BitOps, FloatOps, IntOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp};

use super::matrix::Matrix;
use super::transpose::transpose;
use crate::backend::Attention;

/// Queries handled together.
const GROUP: usize = 6;
/// A multiple of every vector width.
const LANES: usize = 16;

#[derive(Default)]
pub(crate) struct Scratch {
    /// A row per channel.
    keys: Matrix<f32>,
    values: Matrix<f32>,
    scores: Matrix<f32>,
    mixed: Matrix<f32>,
}

pub(super) struct Attend<'a> {
    pub projections: &'a [Matrix<f32>; 3],
    pub input: &'a Attention,
    pub heads: usize,
    pub out: &'a mut Matrix<f32>,
    pub scratch: &'a mut Scratch,
}

impl SimdOp for Attend<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self {
            projections: [all_queries, all_keys, all_values],
            input,
            heads,
            out,
            scratch,
        } = self;
        let Scratch {
            keys,
            values,
            scores,
            mixed,
        } = scratch;
        let (length, size) = (input.keys.len(), out.width() / heads);
        let scale = 1.0 / (size as f32).sqrt();
        values.reshape(length, size);
        scores.reshape(GROUP, length);
        mixed.reshape(GROUP, size);

        for head in 0..heads {
            let channels = head * size..(head + 1) * size;
            transpose(all_keys, input.keys.clone(), channels.clone(), keys);
            for (index, row) in input.keys.clone().enumerate() {
                copy_scaled(
                    isa,
                    &all_values.row(row)[channels.clone()],
                    1.0,
                    values.row_mut(index),
                );
            }
            for first in input.queries.clone().step_by(GROUP) {
                let count = GROUP.min(input.queries.end - first);
                // A short group repeats its last query.
                let member = |index: usize| index.min(count - 1);
                let queries = std::array::from_fn(|index| {
                    &all_queries.row(first + member(index))[channels.clone()]
                });
                multiply(isa, queries, keys, scores);
                let totals = exponentiate(isa, scores, scale);
                multiply(
                    isa,
                    std::array::from_fn(|index| scores.row(index)),
                    values,
                    mixed,
                );
                for (index, total) in totals.into_iter().enumerate().take(count) {
                    copy_scaled(
                        isa,
                        mixed.row(index),
                        total.recip(),
                        &mut out.row_mut(first + index)[channels.clone()],
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn copy_scaled<I: Isa>(isa: I, source: &[f32], factor: f32, out: &mut [f32]) {
    let ops = isa.f32();
    let whole = source.len() / ops.len() * ops.len();
    for (source, out) in source
        .chunks_exact(ops.len())
        .zip(out.chunks_exact_mut(ops.len()))
    {
        ops.store(ops.mul(ops.load(source), ops.splat(factor)), out);
    }
    for (source, out) in source[whole..].iter().zip(&mut out[whole..]) {
        *out = source * factor;
    }
}

/// The softmax of each row times `scale`, short of dividing by its total, which is returned.
#[inline(always)]
fn exponentiate<I: Isa>(isa: I, scores: &mut Matrix<f32>, scale: f32) -> [f32; GROUP] {
    // Smaller weights make no difference, and would make denormal products, which are slow.
    const FLOOR: f32 = -70.0;
    let ops = isa.f32();
    let (length, stride) = (scores.width(), scores.stride());
    let mut totals = [0.0; GROUP];
    for (row, total) in scores
        .values_mut()
        .chunks_exact_mut(stride)
        .zip(&mut totals)
    {
        let (whole, tail) = row[..length.next_multiple_of(ops.len())]
            .split_at_mut((length - 1) / ops.len() * ops.len());
        let in_tail = ops.first_n_mask(length - whole.len());
        let last = ops.select(ops.load(tail), ops.splat(f32::MIN), in_tail);
        let mut highest = last;
        for values in whole.chunks_exact(ops.len()) {
            highest = ops.max(highest, ops.load(values));
        }
        let mut lanes = highest.to_array();
        let mut width = ops.len();
        while width > 1 {
            width /= 2;
            for lane in 0..width {
                lanes[lane] = if lanes[lane] > lanes[lane + width] {
                    lanes[lane]
                } else {
                    lanes[lane + width]
                };
            }
        }
        let (scale, shift, floor) = (
            ops.splat(scale * LOG2_E),
            ops.splat(-lanes[0] * scale * LOG2_E),
            ops.splat(FLOOR),
        );
        let mut sum = power_of_two(isa, ops.max(ops.mul_add(last, scale, shift), floor));
        ops.store(sum, tail);
        for values in whole.chunks_exact_mut(ops.len()) {
            let weights = power_of_two(
                isa,
                ops.max(ops.mul_add(ops.load(values), scale, shift), floor),
            );
            ops.store(weights, values);
            sum = ops.add(sum, weights);
        }
        *total = ops.sum(sum);
    }
    totals
}

/// For exponents from -100 to 1, by a Taylor series on the fraction. Relative error below 4e-6.
#[inline(always)]
fn power_of_two<I: Isa>(isa: I, exponent: I::F32) -> I::F32 {
    const TERMS: [f32; 5] = [
        9.618_129e-3,
        5.550_411e-2,
        0.240_226_5,
        std::f32::consts::LN_2,
        1.0,
    ];
    let (floats, integers) = (isa.f32(), isa.i32());
    let fraction = floats.sub(exponent, floats.round_ties_even(exponent));
    let mut power = floats.splat(1.333_355_8e-3);
    for term in TERMS {
        power = floats.mul_add(power, fraction, floats.splat(term));
    }
    let whole = integers.shift_left::<23>(floats.to_int_round(exponent));
    integers
        .add(power.reinterpret_cast(), whole)
        .reinterpret_cast()
}

#[inline(always)]
fn multiply<I: Isa>(isa: I, left: [&[f32]; GROUP], right: &Matrix<f32>, out: &mut Matrix<f32>) {
    let lanes = isa.f32().len();
    // Narrower instruction sets have too few registers for four vectors a row.
    let most = if lanes == LANES { 4 } else { 2 };
    for column in (0..right.width()).step_by(most * lanes) {
        match (right.width() - column).div_ceil(lanes).min(most) {
            1 => multiply_tile::<I, 1>(isa, left, right, column, out),
            2 => multiply_tile::<I, 2>(isa, left, right, column, out),
            3 => multiply_tile::<I, 3>(isa, left, right, column, out),
            _ => multiply_tile::<I, 4>(isa, left, right, column, out),
        }
    }
}

#[inline(always)]
fn multiply_tile<I: Isa, const VECTORS: usize>(
    isa: I,
    left: [&[f32]; GROUP],
    right: &Matrix<f32>,
    column: usize,
    out: &mut Matrix<f32>,
) {
    let ops = isa.f32();
    let (depth, stride, right) = (right.rows(), right.stride(), right.values());
    assert!(left.iter().all(|row| row.len() == depth) && column + VECTORS * ops.len() <= stride);
    let mut sums = [[ops.zero(); VECTORS]; GROUP];
    for inner in 0..depth {
        let mut line = [ops.zero(); VECTORS];
        for (vector, values) in line.iter_mut().enumerate() {
            // SAFETY: `right` has `depth` rows of `stride`, and the columns were checked above.
            *values = unsafe {
                ops.load_ptr(
                    right
                        .as_ptr()
                        .add(inner * stride + column + vector * ops.len()),
                )
            };
        }
        for (row, sums) in left.iter().zip(&mut sums) {
            // SAFETY: every row was checked to have `depth` values.
            let factor = ops.splat(unsafe { *row.get_unchecked(inner) });
            for (sum, values) in sums.iter_mut().zip(line) {
                *sum = ops.mul_add(factor, values, *sum);
            }
        }
    }
    let out = out.values_mut();
    for (row, sums) in sums.into_iter().enumerate() {
        for (vector, sum) in sums.into_iter().enumerate() {
            ops.store(sum, &mut out[row * stride + column + vector * ops.len()..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::noise::noise;

    #[test]
    fn matches_the_formula() {
        for (length, queries, size) in [(3, 3, 64), (70, 5, 26), (33, 33, 64)] {
            let width = 2 * size;
            let projections = &[1, 2, 3].map(|seed| {
                let mut matrix = Matrix::default();
                matrix.fill_from(noise((length + 1) * width, seed).chunks_exact(width), width);
                matrix
            });
            let input = &Attention {
                queries: 0..queries,
                keys: 1..length + 1,
            };
            let out = &mut Matrix::zeros(queries, width);
            Attend {
                projections,
                input,
                heads: 2,
                out,
                scratch: &mut Scratch::default(),
            }
            .dispatch();

            let [q, k, v] = projections;
            for (row, channel) in (0..queries).flat_map(|row| (0..width).map(move |c| (row, c))) {
                let head = channel / size * size..(channel / size + 1) * size;
                let weight = |key: usize| {
                    let dot: f32 = head.clone().map(|c| q.row(row)[c] * k.row(key)[c]).sum();
                    (dot / (size as f32).sqrt()).exp()
                };
                let total: f32 = input.keys.clone().map(weight).sum();
                let mixed: f32 = input
                    .keys
                    .clone()
                    .map(|key| weight(key) * v.row(key)[channel])
                    .sum();
                assert!((out.row(row)[channel] - mixed / total).abs() < 1e-5);
            }
        }
    }
}
