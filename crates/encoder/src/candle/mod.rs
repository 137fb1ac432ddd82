//! The GPU back end, on candle.
//!
//! `fast` does the matrix products and attention in f16. The running states and their
//! normalisation stay in f32, since a few dimensions of XLM-R are so large that f16 would round
//! away what each layer adds to them.

mod attention;

use candle_core::{DType, Tensor};

use crate::backend::{Attention, Backend, Dense, Norm};
use crate::checkpoint::Activation;
use crate::device::Device;
use crate::error::{Error, Result};
use crate::request::Precision;

pub(crate) struct Candle {
    device: candle_core::Device,
    /// The type of the matrix products.
    float: DType,
}

pub(crate) struct Linear {
    /// A column for each output.
    weights: Tensor,
    bias: Tensor,
}

pub(crate) struct LayerNorm {
    scale: Tensor,
    shift: Tensor,
    epsilon: f32,
}

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Device(format!("the device failed: {error}"))
    }
}

impl Candle {
    pub fn new(device: Device, precision: Precision) -> Result<Self> {
        let device = match device {
            Device::Cuda(number) => candle_core::Device::new_cuda(number)?,
            Device::Metal => candle_core::Device::new_metal(0)?,
            Device::Cpu | Device::CandleCpu => candle_core::Device::Cpu,
        };
        let float = match precision {
            Precision::Fast => DType::F16,
            Precision::Exact => DType::F32,
        };
        Ok(Self { device, float })
    }

    fn vector(&self, values: &[f32]) -> Result<Tensor> {
        Ok(Tensor::new(values, &self.device)?)
    }
}

fn filled(states: &Option<Tensor>) -> &Tensor {
    states
        .as_ref()
        .expect("states are written before they are read")
}

impl Backend for Candle {
    type States = Option<Tensor>;
    type Linear = Vec<Linear>;
    type Norm = LayerNorm;
    type Scratch = attention::Plan;

    /// Enough to keep a large GPU busy, in about a gigabyte.
    fn batch_pieces(&self) -> usize {
        if self.device.is_cpu() { 1024 } else { 16_384 }
    }

    fn linear(&self, parts: Vec<Dense>) -> Result<Vec<Linear>> {
        let upload = |part: Dense| {
            let weights = self.vector(&part.weights)?.to_dtype(self.float)?;
            Ok(Linear {
                weights: weights.reshape((part.bias.len(), part.inputs))?.t()?,
                bias: self.vector(&part.bias)?.to_dtype(self.float)?,
            })
        };
        parts.into_iter().map(upload).collect()
    }

    fn norm(&self, norm: Norm) -> Result<LayerNorm> {
        Ok(LayerNorm {
            scale: self.vector(&norm.scale)?,
            shift: self.vector(&norm.shift)?,
            epsilon: norm.epsilon,
        })
    }

    fn upload(&self, values: &[f32], width: usize, out: &mut Self::States) -> Result<()> {
        *out = Some(self.vector(values)?.reshape(((), width))?);
        Ok(())
    }

    fn download(&self, states: &Self::States) -> Result<Vec<f32>> {
        let values: Vec<f32> = filled(states).flatten_all()?.to_vec1()?;
        if !values.iter().all(|value| value.is_finite()) {
            let reason = "this model overflows half precision: use --precision exact";
            return Err(Error::Device(reason.into()));
        }
        Ok(values)
    }

    fn gather(&self, states: &Self::States, rows: &[usize], out: &mut Self::States) -> Result<()> {
        let rows = Tensor::from_iter(rows.iter().map(|&row| row as u32), &self.device)?;
        *out = Some(filled(states).index_select(&rows, 0)?);
        Ok(())
    }

    fn project(
        &self,
        (input, activation): (&mut Self::States, Option<Activation>),
        linear: &Vec<Linear>,
        first_part: usize,
        outs: &mut [Self::States],
        _: &mut Self::Scratch,
    ) -> Result<()> {
        let input = filled(input).to_dtype(self.float)?;
        let input = match activation {
            None => input,
            Some(Activation::Gelu) => input.gelu_erf()?,
            Some(Activation::TanhGelu) => input.gelu()?,
            Some(Activation::Relu) => input.relu()?,
        };
        for (part, out) in linear[first_part..].iter().zip(outs) {
            *out = Some(input.matmul(&part.weights)?.broadcast_add(&part.bias)?);
        }
        Ok(())
    }

    fn attend(
        &self,
        projections: &[Self::States; 3],
        inputs: &[Attention],
        heads: usize,
        out: &mut Self::States,
        plan: &mut Self::Scratch,
    ) -> Result<()> {
        *out = Some(plan.attend(projections.each_ref().map(filled), inputs, heads)?);
        Ok(())
    }

    fn normalise(
        &self,
        states: &mut Self::States,
        update: Option<&Self::States>,
        norm: &LayerNorm,
    ) -> Result<()> {
        let mut sum = filled(states).clone();
        if let Some(update) = update {
            sum = (sum + filled(update).to_dtype(DType::F32)?)?;
        }
        let normalised = candle_nn::ops::layer_norm(&sum, &norm.scale, &norm.shift, norm.epsilon);
        *states = Some(normalised?);
        Ok(())
    }
}
