//! The Walsh-Hadamard transform of each 64 neighbouring values. It needs shuffles within a
//! register, which the portable vector library does not have.

#![allow(unsafe_code)]

use super::balance::Balance;

type Block = [f32; super::matrix::BLOCK];

/// Sets `out` to the transform of the balanced `row`. Every path gives the same bits.
pub(super) fn balance_and_rotate(row: &[f32], balance: &Balance, out: &mut [f32]) {
    let inputs = [row, &balance.means, &balance.scales].map(|values| values.as_chunks().0);
    let out = out.as_chunks_mut().0;
    #[cfg(target_arch = "x86_64")]
    if super::isa::has_avx512() {
        // SAFETY: the instructions were just detected.
        return unsafe { avx512(inputs, out) };
    } else if super::isa::has_avx2() {
        // SAFETY: as above.
        return unsafe { avx2(inputs, out) };
    }
    portable(inputs, out);
}

fn portable([row, means, scales]: [&[Block]; 3], out: &mut [Block]) {
    for (((values, means), scales), out) in row.iter().zip(means).zip(scales).zip(out) {
        let mut block: Block =
            std::array::from_fn(|index| (values[index] - means[index]) * scales[index]);
        mix::<1>(&mut block);
        mix::<2>(&mut block);
        mix::<4>(&mut block);
        mix::<8>(&mut block);
        mix::<16>(&mut block);
        mix::<32>(&mut block);
        *out = block;
    }
}

/// One stage, with a constant distance so that it vectorises.
#[inline(always)]
fn mix<const DISTANCE: usize>(block: &mut Block) {
    for [low, high] in block.as_chunks_mut::<DISTANCE>().0.as_chunks_mut::<2>().0 {
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = (*a + *b, *a - *b);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn avx512([row, means, scales]: [&[Block]; 3], out: &mut [Block]) {
    use std::arch::x86_64::*;

    // SAFETY: a block is exactly four vectors.
    let load = |block: &Block| unsafe { std::mem::transmute::<Block, [__m512; 4]>(*block) };
    let signs = [0xaaaa, 0xcccc, 0xf0f0, 0xff00]
        .map(|minus| _mm512_mask_blend_ps(minus, _mm512_set1_ps(1.0), _mm512_set1_ps(-1.0)));
    for (((values, means), scales), out) in row.iter().zip(means).zip(scales).zip(out) {
        let (mut vectors, means, scales) = (load(values), load(means), load(scales));
        for ((vector, means), scales) in vectors.iter_mut().zip(means).zip(scales) {
            let x = _mm512_mul_ps(_mm512_sub_ps(*vector, means), scales);
            let x = _mm512_fmadd_ps(x, signs[0], _mm512_permute_ps::<0b10_11_00_01>(x));
            let x = _mm512_fmadd_ps(x, signs[1], _mm512_permute_ps::<0b01_00_11_10>(x));
            let x = _mm512_fmadd_ps(x, signs[2], _mm512_shuffle_f32x4::<0b10_11_00_01>(x, x));
            *vector = _mm512_fmadd_ps(x, signs[3], _mm512_shuffle_f32x4::<0b01_00_11_10>(x, x));
        }
        let mix = |a, b| (_mm512_add_ps(a, b), _mm512_sub_ps(a, b));
        let ((a, b), (c, d)) = (mix(vectors[0], vectors[1]), mix(vectors[2], vectors[3]));
        let ((a, c), (b, d)) = (mix(a, c), mix(b, d));
        // SAFETY: as for the load.
        *out = unsafe { std::mem::transmute::<[__m512; 4], Block>([a, b, c, d]) };
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn avx2([row, means, scales]: [&[Block]; 3], out: &mut [Block]) {
    use std::arch::x86_64::*;

    let load = |block: &Block| bytemuck::cast::<Block, [__m256; 8]>(*block);
    let signs = [
        _mm256_setr_ps(1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0),
        _mm256_setr_ps(1.0, 1.0, -1.0, -1.0, 1.0, 1.0, -1.0, -1.0),
        _mm256_setr_ps(1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, -1.0),
    ];
    for (((values, means), scales), out) in row.iter().zip(means).zip(scales).zip(out) {
        let (mut vectors, means, scales) = (load(values), load(means), load(scales));
        for ((vector, mean), scale) in vectors.iter_mut().zip(means).zip(scales) {
            let x = _mm256_mul_ps(_mm256_sub_ps(*vector, mean), scale);
            let x = _mm256_fmadd_ps(x, signs[0], _mm256_permute_ps::<0b10_11_00_01>(x));
            let x = _mm256_fmadd_ps(x, signs[1], _mm256_permute_ps::<0b01_00_11_10>(x));
            *vector = _mm256_fmadd_ps(x, signs[2], _mm256_permute2f128_ps::<1>(x, x));
        }
        for distance in [1, 2, 4] {
            let before = vectors;
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = match index & distance {
                    0 => _mm256_add_ps(before[index ^ distance], before[index]),
                    _ => _mm256_sub_ps(before[index ^ distance], before[index]),
                };
            }
        }
        *out = bytemuck::cast(vectors);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::noise::noise;

    #[test]
    fn all_paths_agree() {
        let (row, balance) = (
            noise(64, 1),
            Balance {
                means: noise(64, 2),
                scales: noise(64, 3),
            },
        );
        let (mut chosen, mut plain) = ([0.0; 64], [0.0; 64]);
        balance_and_rotate(&row, &balance, &mut chosen);
        portable(
            [&row, &balance.means, &balance.scales].map(|values| values.as_chunks().0),
            plain.as_chunks_mut().0,
        );
        assert_eq!(chosen, plain);
    }
}
