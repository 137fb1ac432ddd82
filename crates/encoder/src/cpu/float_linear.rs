//! A dense layer in f32.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::matrix::{BLOCK, Matrix};
use crate::backend::Dense;

pub(crate) struct FloatLinear {
    weights: PackedBMatrix<f32>,
    /// Padded with zeros, like the weights, to the stride of the output.
    bias: Vec<f32>,
    outputs: usize,
}

impl FloatLinear {
    pub fn new(dense: &Dense) -> Self {
        let outputs = dense.bias.len();
        let padded = outputs.next_multiple_of(BLOCK);
        let (mut weights, mut bias) = (dense.weights.clone(), dense.bias.clone());
        weights.resize(padded * dense.inputs, 0.0);
        bias.resize(padded, 0.0);
        let by_output = NdTensorView::from_data([padded, dense.inputs], &weights[..]);
        let weights = GemmExecutor::<f32>::new().prepack_b(by_output.transposed());
        Self {
            weights,
            bias,
            outputs,
        }
    }

    pub fn apply(&self, input: &Matrix<f32>, out: &mut Matrix<f32>) {
        out.reshape(input.rows(), self.outputs);
        let padded = NdTensorView::from_data([input.rows(), input.stride()], input.values());
        let left = GemmInputA::Unpacked(padded.slice((.., ..input.width())));
        let options = GemmOptions {
            bias: Some(BiasVector::Row(&self.bias)),
            ..Default::default()
        };
        GemmExecutor::<f32>::new()
            .gemm(
                out.values_mut(),
                left,
                GemmInputB::Packed(&self.weights),
                options,
            )
            .expect("shapes were checked on loading");
    }
}
