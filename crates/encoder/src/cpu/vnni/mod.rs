//! The int8 product on VNNI, with rescaling and bias fused in. Integer sums are exact.
//!
//! The library's kernel repacks its input on every call and needs a second pass over the output,
//! which leaves it about a sixth short of the processor's peak.

#![allow(unsafe_code)]

mod product;
mod registers;

use product::Product;
use registers::{Avx512, AvxVnni, Registers};

use super::columns::Columns;
use super::matrix::Matrix;

/// One instruction multiplies and adds this many bytes in each lane.
const QUAD: usize = 4;

/// Proof that the processor has one form of the instructions.
#[derive(Clone, Copy)]
pub(crate) enum Supported {
    Avx512(Avx512),
    AvxVnni(AvxVnni),
}

impl Supported {
    /// The widest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let wide = Avx512::detect().map(Self::Avx512);
        wide.into_iter().chain(AvxVnni::detect().map(Self::AvxVnni))
    }
}

/// Weights in panels of neighbouring outputs, a row each, laid out in the order they are read.
pub(super) struct Panels(Supported, Matrix<u8>);

impl Panels {
    /// `weights` has `depth` signed bytes for each output; both counts are multiples of 64.
    pub fn new(supported: Supported, weights: &[u8], depth: usize) -> Self {
        let outputs = match supported {
            Supported::Avx512(_) => Avx512::PANEL,
            Supported::AvxVnni(_) => AvxVnni::PANEL,
        };
        Self(supported, pack(weights, depth, outputs))
    }

    pub fn multiply(
        &self,
        input: &Matrix<u8>,
        row_steps: &[f32],
        columns: &Columns,
        out: &mut Matrix<f32>,
    ) {
        #[target_feature(enable = "avx512f,avx512vnni")]
        fn on_avx512(registers: Avx512, product: Product, out: &mut Matrix<f32>) {
            product.write(registers, out);
        }
        #[target_feature(enable = "avx2,fma,avxvnni")]
        fn on_avx_vnni(registers: AvxVnni, product: Product, out: &mut Matrix<f32>) {
            product.write(registers, out);
        }
        let product = Product {
            input,
            row_steps,
            panels: &self.1,
            columns,
        };
        // SAFETY: `registers` is proof that its instructions exist.
        unsafe {
            match self.0 {
                Supported::Avx512(registers) => on_avx512(registers, product, out),
                Supported::AvxVnni(registers) => on_avx_vnni(registers, product, out),
            }
        }
    }
}

fn pack(weights: &[u8], depth: usize, width: usize) -> Matrix<u8> {
    let mut panels = Matrix::zeros((weights.len() / depth).div_ceil(width), depth * width);
    for (index, outputs) in weights.chunks(depth * width).enumerate() {
        let (panel, _) = panels.row_mut(index).as_chunks_mut::<QUAD>();
        for (output, source) in outputs.chunks_exact(depth).enumerate() {
            for (line, bytes) in panel.chunks_exact_mut(width).zip(source.as_chunks().0) {
                line[output] = *bytes;
            }
        }
    }
    panels
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::cpu::noise::noise;

    /// The instructions as Intel's manual defines them, in the tiles of another set of registers.
    #[derive(Clone, Copy)]
    struct Emulated<const LANES: usize, const ROWS: usize, const VECTORS: usize>;

    impl<const LANES: usize, const ROWS: usize, const VECTORS: usize> Registers
        for Emulated<LANES, ROWS, VECTORS>
    {
        type Integers = [i32; LANES];
        type Floats = [f32; LANES];
        const ROWS: usize = ROWS;
        const VECTORS: usize = VECTORS;

        fn splat(self, value: i32) -> [i32; LANES] {
            [value; LANES]
        }

        fn add_products(
            self,
            sums: [i32; LANES],
            [inputs, weights]: [[i32; LANES]; 2],
        ) -> [i32; LANES] {
            from_fn(|lane| {
                sums[lane] + dot(&inputs[lane].to_le_bytes(), &weights[lane].to_le_bytes())
            })
        }

        fn rescale(
            self,
            [sums, offsets]: [[i32; LANES]; 2],
            [steps, bias]: [[f32; LANES]; 2],
            row_step: f32,
        ) -> [f32; LANES] {
            from_fn(|i| ((sums[i] + offsets[i]) as f32 * steps[i]).mul_add(row_step, bias[i]))
        }
    }

    fn dot(inputs: &[u8], weights: &[u8]) -> i32 {
        let product = |(&a, &b): (&u8, &u8)| i32::from(a) * i32::from(b.cast_signed());
        inputs.iter().zip(weights).map(product).sum()
    }

    /// On bytes of the whole range, with every height of last tile and width of last panel.
    fn assert_exact(multiply: impl Fn(&[u8], &Matrix<u8>, &[f32], &Columns, &mut Matrix<f32>)) {
        let bytes = |count, seed| -> Vec<u8> {
            let byte = |value: &f32| (value * 1e3) as i32 as u8;
            noise(count, seed).iter().map(byte).collect()
        };
        for rows in 1..=17 {
            let (depth, outputs) = (64 * (1 + rows % 2), 64 * (1 + rows % 3));
            let (weights, mut input) = (bytes(depth * outputs, 1), Matrix::default());
            input.fill_from(bytes(rows * depth, 2).chunks_exact(depth), depth);
            let columns = Columns {
                offsets: bytes(outputs, 3).into_iter().map(i32::from).collect(),
                steps: noise(outputs, 4),
                bias: noise(outputs, 5),
            };
            let (row_steps, mut out) = (noise(rows, 6), Matrix::zeros(rows, outputs));
            multiply(&weights, &input, &row_steps, &columns, &mut out);
            for (row, &row_step) in row_steps.iter().enumerate() {
                for (column, weights) in weights.chunks_exact(depth).enumerate() {
                    let sum = dot(input.row(row), weights) + columns.offsets[column];
                    let exact = (sum as f32 * columns.steps[column])
                        .mul_add(row_step, columns.bias[column]);
                    assert_eq!(
                        out.row(row)[column],
                        exact,
                        "row {row} of {rows}, column {column}"
                    );
                }
            }
        }
    }

    fn assert_exact_on<R: Registers>(registers: R) {
        assert_exact(|weights, input, row_steps, columns, out| {
            let panels = &pack(weights, input.stride(), R::PANEL);
            Product {
                input,
                row_steps,
                panels,
                columns,
            }
            .write(registers, out);
        });
    }

    #[test]
    fn both_widths_are_exact_when_emulated_and_wherever_they_exist() {
        assert_exact_on(Emulated::<{ Avx512::LANES }, { Avx512::ROWS }, { Avx512::VECTORS }>);
        assert_exact_on(Emulated::<{ AvxVnni::LANES }, { AvxVnni::ROWS }, { AvxVnni::VECTORS }>);
        for supported in Supported::all() {
            assert_exact(|weights, input, row_steps, columns, out| {
                Panels::new(supported, weights, input.stride())
                    .multiply(input, row_steps, columns, out);
            });
        }
    }
}
