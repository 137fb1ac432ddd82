//! What differs between VNNI on 512 bits and on 256.

use std::arch::x86_64::*;

use super::QUAD;
use crate::cpu::isa;

/// A value is proof that the processor has the instructions.
pub(super) trait Registers: Copy {
    /// Plain vectors of [`Self::LANES`] numbers, which are read from and written to memory.
    type Integers: Copy;
    type Floats: Copy;
    /// A tile's `ROWS × VECTORS` sums, its weight vectors and an input fit the registers.
    const ROWS: usize;
    const VECTORS: usize;
    const LANES: usize = size_of::<Self::Integers>() / QUAD;
    /// Outputs a panel. At BERT's width, a panel stays in the first-level cache.
    const PANEL: usize = Self::VECTORS * Self::LANES;

    fn splat(self, value: i32) -> Self::Integers;

    /// `vpdpbusd`: each lane gains the dot product of four unsigned inputs and four signed weights.
    fn add_products(
        self,
        sums: Self::Integers,
        inputs_and_weights: [Self::Integers; 2],
    ) -> Self::Integers;

    /// `(sum + offset) × step × row step + bias`, with the last two operations fused.
    fn rescale(
        self,
        sums_and_offsets: [Self::Integers; 2],
        steps_and_bias: [Self::Floats; 2],
        row_step: f32,
    ) -> Self::Floats;
}

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        (isa::has_avx512() && is_x86_feature_detected!("avx512vnni")).then_some(Self(()))
    }
}

impl Registers for Avx512 {
    type Integers = __m512i;
    type Floats = __m512;
    const ROWS: usize = 8;
    const VECTORS: usize = 3;

    #[inline(always)]
    fn splat(self, value: i32) -> __m512i {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm512_set1_epi32(value) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, [inputs, weights]: [__m512i; 2]) -> __m512i {
        // SAFETY: as above.
        unsafe { _mm512_dpbusd_epi32(sums, inputs, weights) }
    }

    #[inline(always)]
    fn rescale(
        self,
        [sums, offsets]: [__m512i; 2],
        [steps, bias]: [__m512; 2],
        row_step: f32,
    ) -> __m512 {
        // SAFETY: as above.
        unsafe {
            let sums = _mm512_cvtepi32_ps(_mm512_add_epi32(sums, offsets));
            _mm512_fmadd_ps(_mm512_mul_ps(sums, steps), _mm512_set1_ps(row_step), bias)
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct AvxVnni(());

impl AvxVnni {
    pub fn detect() -> Option<Self> {
        isa::has_avx_vnni().then_some(Self(()))
    }
}

impl Registers for AvxVnni {
    type Integers = __m256i;
    type Floats = __m256;
    const ROWS: usize = 6;
    const VECTORS: usize = 2;

    #[inline(always)]
    fn splat(self, value: i32) -> __m256i {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm256_set1_epi32(value) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, [inputs, weights]: [__m256i; 2]) -> __m256i {
        // SAFETY: as above.
        unsafe { _mm256_dpbusd_avx_epi32(sums, inputs, weights) }
    }

    #[inline(always)]
    fn rescale(
        self,
        [sums, offsets]: [__m256i; 2],
        [steps, bias]: [__m256; 2],
        row_step: f32,
    ) -> __m256 {
        // SAFETY: as above.
        unsafe {
            let sums = _mm256_cvtepi32_ps(_mm256_add_epi32(sums, offsets));
            _mm256_fmadd_ps(_mm256_mul_ps(sums, steps), _mm256_set1_ps(row_step), bias)
        }
    }
}
