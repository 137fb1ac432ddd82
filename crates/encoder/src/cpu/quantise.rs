//! Rounds a row to 8 bits after a Hadamard rotation (as in QuaRot, Ashkboos et al. 2024).
//!
//! A few channels of a transformer are tens of times larger than the rest, and would use up the
//! whole 8-bit range. Rotating inputs and weights alike spreads them out and leaves their product
//! unchanged, up to the factor [`gain`]. Each rounded value is off by at most half a step.

use rten_simd::ops::{BitOps, FloatOps, NarrowSaturate, NumOps};
use rten_simd::{Isa, Simd, SimdOp};

use super::balance::Balance;
use super::hadamard;
use super::matrix::BLOCK;

/// The byte that stands for zero.
pub(super) const ZERO: u8 = 128;

/// The most steps from zero.
const LEVELS: f32 = 127.0;

/// By how much the rotation multiplies dot products between rows of this padded length.
pub(super) fn gain(length: usize) -> f32 {
    (if length.is_multiple_of(4 * BLOCK) {
        4 * BLOCK
    } else {
        BLOCK
    }) as f32
}

/// Balances `row`, rotates it and rounds it to `ZERO ± LEVELS` in `out`.
/// Returns the size of a step. All slices have one length, a multiple of [`BLOCK`].
pub(super) struct Quantise<'a> {
    pub row: &'a [f32],
    pub balance: &'a Balance,
    /// Whether steps must be so large that no pair of neighbours sums to more than `LEVELS + 1`.
    pub limits_pairs: bool,
    pub rotated: &'a mut [f32],
    pub out: &'a mut [u8],
}

impl SimdOp for Quantise<'_> {
    type Output = f32;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> f32 {
        let Self {
            row,
            balance,
            limits_pairs,
            rotated,
            out,
        } = self;
        hadamard::balance_and_rotate(row, balance, rotated);
        let largest = match gain(row.len()) > BLOCK as f32 {
            true => mix_blocks(isa, rotated),
            false => rotated
                .iter()
                .fold(0.0, |largest, value| value.abs().max(largest)),
        };

        let step_for = |levels: f32| largest.max(f32::MIN_POSITIVE * levels) / levels;
        let mut step = step_for(LEVELS);
        if limits_pairs {
            step = step_for(LEVELS * (LEVELS * step / largest_pair(rotated)).min(1.0));
        }
        let (floats, lanes) = (isa.f32(), isa.f32().len());
        let (per_step, zero) = (floats.splat(1.0 / step), floats.splat(f32::from(ZERO)));
        for (values, out) in rotated
            .chunks_exact(4 * lanes)
            .zip(out.chunks_exact_mut(4 * lanes))
        {
            let [a, b, c, d] = floats.load_many::<4>(values);
            let a = floats.to_int_round(floats.mul_add(a, per_step, zero));
            let b = floats.to_int_round(floats.mul_add(b, per_step, zero));
            let c = floats.to_int_round(floats.mul_add(c, per_step, zero));
            let d = floats.to_int_round(floats.mul_add(d, per_step, zero));
            let (low, high) = (
                isa.i32().narrow_saturate(a, b),
                isa.i32().narrow_saturate(c, d),
            );
            isa.u8().store(isa.i16().narrow_saturate(low, high), out);
        }
        step
    }
}

#[inline(always)]
fn largest_pair(values: &[f32]) -> f32 {
    // Magnitudes are ordered as their bits are, and the integers' maximum vectorises.
    let mut largest = 0;
    for [a, b] in values.as_chunks::<2>().0 {
        largest = largest.max((a + b).abs().to_bits());
    }
    f32::from_bits(largest)
}

/// The last two stages of the transform, among each four blocks. Returns the largest magnitude.
#[inline(always)]
fn mix_blocks<I: Isa>(isa: I, values: &mut [f32]) -> f32 {
    let ops = isa.f32();
    let mut largest = ops.zero();
    for group in values.chunks_exact_mut(4 * BLOCK) {
        for start in (0..BLOCK).step_by(ops.len()) {
            let at = [start, start + BLOCK, start + 2 * BLOCK, start + 3 * BLOCK];
            let (a, b) = (ops.load(&group[at[0]..]), ops.load(&group[at[1]..]));
            let (c, d) = (ops.load(&group[at[2]..]), ops.load(&group[at[3]..]));
            let (a, b, c, d) = (ops.add(a, b), ops.sub(a, b), ops.add(c, d), ops.sub(c, d));
            let mixed = [ops.add(a, c), ops.add(b, d), ops.sub(a, c), ops.sub(b, d)];
            for quarter in 0..4 {
                ops.store(mixed[quarter], &mut group[at[quarter]..]);
            }
            let low = ops.max(ops.abs(mixed[0]), ops.abs(mixed[1]));
            let high = ops.max(ops.abs(mixed[2]), ops.abs(mixed[3]));
            largest = ops.max(largest, ops.max(low, high));
        }
    }
    largest.to_array().into_iter().fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::noise::noise;

    #[test]
    fn rounds_the_product_with_a_hadamard_matrix() {
        for length in [64, 192, 768] {
            let (row, balance) = (
                &noise(length, 1),
                &Balance {
                    means: vec![0.0; length],
                    scales: noise(length, 2),
                },
            );
            let (rotated, out) = (&mut vec![0.0; length], &mut vec![0; length]);
            let step = Quantise {
                row,
                balance,
                limits_pairs: false,
                rotated,
                out,
            }
            .dispatch();
            let size = gain(length) as usize;
            for (i, &byte) in out.iter().enumerate() {
                let sign = |j: usize| (-1f32).powi(((i % size) & j).count_ones() as i32);
                let block = i / size * size;
                let exact: f32 = (0..size)
                    .map(|j| sign(j) * row[block + j] * balance.scales[block + j])
                    .sum();
                assert!(((f32::from(byte) - 128.0) * step - exact).abs() <= step * 0.501);
            }
        }
    }
}
