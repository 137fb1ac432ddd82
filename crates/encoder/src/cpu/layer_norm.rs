//! Layer normalisation (Ba et al. 2016) of a row plus its update.

use rten_simd::{Isa, SimdOp};
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

use super::isa;
use crate::backend::Norm;

pub(super) fn apply(row: &mut [f32], update: Option<&[f32]>, norm: &Norm) {
    isa::dispatch(AddAndNormalise {
        row,
        update: update.unwrap_or_default(),
        norm,
    });
}

struct AddAndNormalise<'a> {
    row: &'a mut [f32],
    update: &'a [f32],
    norm: &'a Norm,
}

impl SimdOp for AddAndNormalise<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { row, update, norm } = self;
        for (value, update) in row.iter_mut().zip(update) {
            *value += update;
        }
        let count = row.len() as f32;
        let mean = Sum::new(row).eval(isa) / count;
        let variance = SumSquareSub::new(row, mean).eval(isa) / count;
        let options = NormalizeOptions {
            pre_scale_bias: mean,
            scale: 1.0 / (variance + norm.epsilon).sqrt(),
            element_scale: Some(&norm.scale),
            bias: 0.0,
            element_bias: Some(&norm.shift),
        };
        Normalize::new_mut(row, options).eval(isa);
    }
}
