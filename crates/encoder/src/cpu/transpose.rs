//! Turns some columns of a matrix into rows.

#![allow(unsafe_code)]

use std::ops::Range;

use super::matrix::Matrix;

/// Gives `out` a row for each of `columns`, with its values in `rows`.
pub(super) fn transpose(
    source: &Matrix<f32>,
    rows: Range<usize>,
    columns: Range<usize>,
    out: &mut Matrix<f32>,
) {
    out.reshape(columns.len(), rows.len());
    #[cfg(target_arch = "x86_64")]
    if columns.len().is_multiple_of(16) && super::isa::has_avx512() {
        // SAFETY: the instructions were just detected.
        return unsafe { avx512(source, rows, columns, out) };
    } else if columns.len().is_multiple_of(4) {
        // SAFETY: every x86-64 processor has SSE.
        return unsafe { sse(source, rows, columns, out) };
    }
    let stride = out.stride();
    for (index, row) in rows.enumerate() {
        for (line, value) in out
            .values_mut()
            .chunks_exact_mut(stride)
            .zip(&source.row(row)[columns.clone()])
        {
            line[index] = *value;
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn avx512(source: &Matrix<f32>, rows: Range<usize>, columns: Range<usize>, out: &mut Matrix<f32>) {
    use std::arch::x86_64::*;

    let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
    let (source_stride, out_stride) = (source.stride(), out.stride());
    let (source, out) = (source.values(), out.values_mut());
    for first_row in rows.clone().step_by(16) {
        for first_column in columns.clone().step_by(16) {
            let mut block = [_mm512_setzero_ps(); 16];
            for (index, vector) in block.iter_mut().enumerate() {
                // A short block repeats its last row, which lands in the padding.
                let row = (first_row + index).min(rows.end - 1);
                let values = &source[row * source_stride + first_column..][..16];
                // SAFETY: the slice is one vector long.
                *vector = unsafe { _mm512_loadu_ps(values.as_ptr()) };
            }
            // Four perfect shuffles of sixteen rows transpose them.
            for _ in 0..4 {
                let before = block;
                for index in 0..8 {
                    block[2 * index] =
                        _mm512_permutex2var_ps(before[index], low, before[index + 8]);
                    block[2 * index + 1] =
                        _mm512_permutex2var_ps(before[index], high, before[index + 8]);
                }
            }
            for (index, vector) in block.into_iter().enumerate() {
                let line = (first_column - columns.start + index) * out_stride;
                let values = &mut out[line + first_row - rows.start..][..16];
                // SAFETY: as above.
                unsafe { _mm512_storeu_ps(values.as_mut_ptr(), vector) };
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse")]
fn sse(source: &Matrix<f32>, rows: Range<usize>, columns: Range<usize>, out: &mut Matrix<f32>) {
    let stride = out.stride();
    for first_row in rows.clone().step_by(4) {
        let line = |index: usize| {
            let row = source.row((first_row + index).min(rows.end - 1));
            row[columns.clone()].as_chunks::<4>().0
        };
        let lines = [line(0), line(1), line(2), line(3)];
        for (block, out) in out.values_mut().chunks_exact_mut(4 * stride).enumerate() {
            let load = |index: usize| bytemuck::cast(lines[index][block]);
            let (mut a, mut b, mut c, mut d) = (load(0), load(1), load(2), load(3));
            std::arch::x86_64::_MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
            for (index, vector) in [a, b, c, d].into_iter().enumerate() {
                let values: [f32; 4] = bytemuck::cast(vector);
                out[index * stride + first_row - rows.start..][..4].copy_from_slice(&values);
            }
        }
    }
}
