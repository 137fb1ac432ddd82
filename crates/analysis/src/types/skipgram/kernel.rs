//! One gradient step for a few context words against a group of output words.
//!
//! With contexts X and outputs O: G = rate · (label − σ(X Oᵀ)), then X += G O and ΔO = Gᵀ X.
//! The matrices are too small for a general product to pay for its packing.

use rten_simd::ops::NumOps;

use super::rows::Rows;

/// Output words per step: a word and five negatives. With their changes they fill 12 registers.
pub(super) const GROUP: usize = 6;

/// The dot product of each context with each output.
#[inline(always)]
pub(super) fn dots(
    ops: impl NumOps<f32>,
    window: &Rows,
    contexts: &[usize],
    outputs: &Rows,
    results: &mut Vec<[f32; GROUP]>,
) {
    results.clear();
    for context in contexts {
        let context = window.row(*context);
        let rows: [&[f32]; GROUP] = std::array::from_fn(|row| &outputs.row(row)[..context.len()]);
        let mut sums = [ops.zero(); GROUP];
        for block in 0..context.len() / ops.len() {
            let columns = block * ops.len()..(block + 1) * ops.len();
            let x = ops.load(&context[columns.clone()]);
            for row in 0..GROUP {
                sums[row] = ops.mul_add(x, ops.load(&rows[row][columns.clone()]), sums[row]);
            }
        }
        let mut totals = [0.0; GROUP];
        for row in 0..GROUP {
            totals[row] = ops.sum(sums[row]);
        }
        results.push(totals);
    }
}

/// Moves the contexts along their gradients, and replaces each output by its change.
#[inline(always)]
pub(super) fn update(
    ops: impl NumOps<f32>,
    window: &mut Rows,
    contexts: &[usize],
    outputs: &mut Rows,
    gradients: &[[f32; GROUP]],
) {
    let stride = window.stride;
    let (window, outputs) = (window.values_mut(), outputs.values_mut());
    for block in 0..stride / ops.len() {
        let column = block * ops.len();
        let (mut before, mut changes) = ([ops.zero(); GROUP], [ops.zero(); GROUP]);
        for row in 0..GROUP {
            before[row] = ops.load(&outputs[row * stride + column..][..ops.len()]);
        }
        for (context, gradient) in contexts.iter().zip(gradients) {
            let values = &mut window[context * stride + column..][..ops.len()];
            let x = ops.load(values);
            let mut moved = x;
            for row in 0..GROUP {
                let gradient = ops.splat(gradient[row]);
                moved = ops.mul_add(gradient, before[row], moved);
                changes[row] = ops.mul_add(gradient, x, changes[row]);
            }
            ops.store(moved, values);
        }
        for row in 0..GROUP {
            ops.store(
                changes[row],
                &mut outputs[row * stride + column..][..ops.len()],
            );
        }
    }
}
