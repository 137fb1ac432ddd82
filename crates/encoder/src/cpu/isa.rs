//! Chooses the instruction set at run time.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::sync::LazyLock;

use rten_simd::SimdOp;

/// Instructions can be hidden, so that one processor can measure the paths of older ones.
#[cfg(target_arch = "x86_64")]
fn is_hidden(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| value == "1")
}

#[cfg(target_arch = "x86_64")]
pub(super) fn has_avx512() -> bool {
    static IS_HIDDEN: LazyLock<bool> = LazyLock::new(|| is_hidden("SENSEDRIFT_NO_AVX512"));
    is_x86_feature_detected!("avx512f") && !*IS_HIDDEN
}

#[cfg(target_arch = "x86_64")]
pub(super) fn has_avx_vnni() -> bool {
    has_avx2() && is_x86_feature_detected!("avxvnni") && !is_hidden("SENSEDRIFT_NO_AVX_VNNI")
}

#[cfg(target_arch = "x86_64")]
pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
}

/// The library's dispatch, except that it honours a hidden AVX-512.
pub(super) fn dispatch<Op: SimdOp>(op: Op) -> Op::Output {
    #[cfg(target_arch = "x86_64")]
    if !has_avx512()
        && let Some(isa) = rten_simd::isa::Avx2Isa::new()
    {
        #[target_feature(enable = "avx2,fma,f16c")]
        fn on_avx2<Op: SimdOp>(op: Op, isa: rten_simd::isa::Avx2Isa) -> Op::Output {
            op.eval(isa)
        }
        // SAFETY: `isa` is the library's proof that these instructions exist.
        return unsafe { on_avx2(op, isa) };
    }
    op.dispatch()
}
