//! The processor back end. Every operation treats each row alone, or each input alone, which is
//! why vectors do not depend on their batch.

mod activation;
mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod balance;
mod columns;
mod float_linear;
mod hadamard;
mod int8_linear;
mod isa;
mod layer_norm;
mod matrix;
#[cfg(test)]
mod noise;
mod quantise;
mod transpose;
#[cfg(target_arch = "x86_64")]
mod vnni;

use attention::Attend;
use float_linear::FloatLinear;
use int8_linear::{Int8Linear, Int8Scratch, Kernel};
use matrix::Matrix;

use crate::backend::{Attention, Backend, Dense, Norm};
use crate::checkpoint::Activation;
use crate::error::Result;
use crate::request::Precision;

pub(crate) struct Cpu {
    /// None for exact arithmetic.
    int8: Option<Kernel>,
}

pub(crate) enum Linear {
    Float(Vec<FloatLinear>),
    Int8(Int8Linear),
}

#[derive(Default)]
pub(crate) struct Scratch {
    int8: Int8Scratch,
    attention: attention::Scratch,
}

impl Cpu {
    pub fn new(precision: Precision, without_vnni: bool) -> Self {
        let fast = precision == Precision::Fast;
        Self {
            int8: fast.then(|| Kernel::best(without_vnni)),
        }
    }

    pub fn arithmetic(&self) -> &'static str {
        match self.int8 {
            None => "f32",
            Some(kernel) if kernel.may_saturate() => "int8 without VNNI",
            Some(_) => "int8",
        }
    }
}

impl Backend for Cpu {
    type States = Matrix<f32>;
    type Linear = Linear;
    type Norm = Norm;
    type Scratch = Scratch;

    /// Enough rows to hide the fetching of weights, few enough to stay in cache.
    fn batch_pieces(&self) -> usize {
        384
    }

    fn linear(&self, parts: Vec<Dense>) -> Result<Linear> {
        Ok(match self.int8 {
            Some(kernel) => Linear::Int8(Int8Linear::new(parts, kernel)),
            None => Linear::Float(parts.iter().map(FloatLinear::new).collect()),
        })
    }

    fn norm(&self, norm: Norm) -> Result<Norm> {
        Ok(norm)
    }

    fn upload(&self, values: &[f32], width: usize, out: &mut Self::States) -> Result<()> {
        out.fill_from(values.chunks_exact(width), width);
        Ok(())
    }

    fn download(&self, states: &Self::States) -> Result<Vec<f32>> {
        Ok((0..states.rows())
            .map(|row| states.row(row))
            .collect::<Vec<_>>()
            .concat())
    }

    fn gather(&self, states: &Self::States, rows: &[usize], out: &mut Self::States) -> Result<()> {
        out.fill_from(rows.iter().map(|&row| states.row(row)), states.width());
        Ok(())
    }

    fn project(
        &self,
        (input, activation): (&mut Self::States, Option<Activation>),
        linear: &Linear,
        first_part: usize,
        outs: &mut [Self::States],
        scratch: &mut Scratch,
    ) -> Result<()> {
        match linear {
            Linear::Int8(linear) => {
                linear.apply(input, activation, first_part, outs, &mut scratch.int8)
            }
            Linear::Float(parts) => {
                if let Some(activation) = activation {
                    activation::exact(activation, input.values_mut());
                }
                parts[first_part..]
                    .iter()
                    .zip(outs)
                    .for_each(|(part, out)| part.apply(input, out));
            }
        }
        Ok(())
    }

    fn attend(
        &self,
        projections: &[Self::States; 3],
        inputs: &[Attention],
        heads: usize,
        out: &mut Self::States,
        scratch: &mut Scratch,
    ) -> Result<()> {
        out.reshape(projections[0].rows(), projections[0].width());
        for input in inputs {
            isa::dispatch(Attend {
                projections,
                input,
                heads,
                out,
                scratch: &mut scratch.attention,
            });
        }
        Ok(())
    }

    fn normalise(
        &self,
        states: &mut Self::States,
        update: Option<&Self::States>,
        norm: &Norm,
    ) -> Result<()> {
        for row in 0..states.rows() {
            layer_norm::apply(
                states.row_mut(row),
                update.map(|update| update.row(row)),
                norm,
            );
        }
        Ok(())
    }
}
