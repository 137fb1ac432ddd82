//! The feed-forward non-linearity.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::{ApproxGelu, Gelu};

use super::isa;
use crate::checkpoint::Activation;

pub(super) fn exact(activation: Activation, values: &mut [f32]) {
    match activation {
        Activation::Gelu => Gelu {}.map_mut(values),
        Activation::TanhGelu => ApproxGelu {}.map_mut(values),
        Activation::Relu => values.iter_mut().for_each(|value| *value = value.max(0.0)),
    }
}

/// For values that are about to be rounded to 8 bits.
pub(super) fn fast(activation: Activation, values: &[f32], out: &mut [f32]) {
    match activation {
        Activation::Gelu => isa::dispatch(PolynomialInto { values, out }),
        _ => {
            out.copy_from_slice(values);
            exact(activation, out);
        }
    }
}

/// Over whole blocks.
struct PolynomialInto<'a> {
    values: &'a [f32],
    out: &'a mut [f32],
}

impl SimdOp for PolynomialInto<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let ops = isa.f32();
        for (values, out) in self
            .values
            .chunks_exact(ops.len())
            .zip(self.out.chunks_exact_mut(ops.len()))
        {
            ops.store(PolynomialGelu.eval(isa, ops.load(values)), out);
        }
    }
}

/// x Φ(x), with Φ a minimax odd polynomial that reaches 0 and 1 at ±3.75. Error below 0.0004.
struct PolynomialGelu;

impl SimdUnaryOp<f32> for PolynomialGelu {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        const EDGE: f32 = 3.75;
        const TERMS: [f32; 6] = [
            -1.338_344_1e-6,
            4.204_608e-5,
            -7.497_809e-4,
            8.428_494e-3,
            -6.374_995e-2,
            0.397_248_36,
        ];
        let ops = isa.f32();
        let floored = ops.max(x, ops.splat(-EDGE));
        let inside = ops.min(floored, ops.splat(EDGE));
        let square = ops.mul(inside, inside);
        let mut sum = ops.splat(1.843_961_5e-8);
        for term in TERMS {
            sum = ops.mul_add(sum, square, ops.splat(term));
        }
        ops.mul(floored, ops.mul_add(sum, inside, ops.splat(0.5)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomial_keeps_its_error_bound() {
        let mut rough: Vec<f32> = (-3000..3000).map(|step| step as f32 / 100.0).collect();
        let mut fine = rough.clone();
        fast(Activation::Gelu, &fine, &mut rough);
        exact(Activation::Gelu, &mut fine);
        assert!(rough.iter().zip(&fine).all(|(a, b)| (a - b).abs() < 4e-4));
    }
}
